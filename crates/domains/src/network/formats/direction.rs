//! Columns that give each edge's direction.

use input::{Error, Header, Role, Row};

/// The ways that an edge can be taken, forward and backward.
type Ways = [bool; 2];

type Meanings = &'static [(&'static str, Ways)];

const FORWARD: Ways = [true, false];
const BACKWARD: Ways = [false, true];
const BOTH: Ways = [true, true];

/// A column that gives each edge's direction, and what its cells mean.
#[derive(Clone, Copy)]
pub(super) struct Direction {
    pub(super) column: usize,
    meanings: Meanings,
}

const TYPES: Meanings = &[("directed", FORWARD), ("undirected", BOTH), ("mutual", BOTH)];
const WORDS: Meanings = &[("forward", FORWARD), ("backward", BACKWARD), ("both", BOTH)];

/// As in OpenStreetMap, where no value is no restriction.
#[rustfmt::skip]
const ONE_WAY: Meanings = &[
    ("yes", FORWARD), ("true", FORWARD), ("1", FORWARD), ("y", FORWARD), ("-1", BACKWARD),
    ("no", BOTH), ("false", BOTH), ("0", BOTH), ("n", BOTH), ("", BOTH),
];

const TWO_WAY: Meanings = &[
    ("yes", BOTH),
    ("true", BOTH),
    ("1", BOTH),
    ("no", FORWARD),
    ("false", FORWARD),
    ("0", FORWARD),
];

const FLAGS: [(Role, Meanings); 2] = [
    (Role::named(&["oneway", "isoneway", "directed", "isdirected"]), ONE_WAY),
    (Role::named(&["twoway", "bidirectional", "isbidirectional", "undirected"]), TWO_WAY),
];

/// Most columns of these names hold something else, such as kinds of roads.
const TYPE: Role = Role::named(&["type", "edgetype", "direction"]);

impl Direction {
    pub(super) fn find(header: &Header, rows: &[Row<'_>]) -> Option<Self> {
        let headed = |(role, meanings): (Role, Meanings)| {
            let columns = (0..header.headings().len()).filter(move |&at| header.is(at, &role));
            columns.map(move |column| Self { column, meanings })
        };
        let types = [(TYPE, TYPES), (TYPE, WORDS)].into_iter().flat_map(headed);
        let is_used = |direction: &Self| rows.iter().any(|row| direction.of(row).is_ok());
        FLAGS.into_iter().flat_map(headed).chain(types.filter(is_used)).next()
    }

    pub(super) fn of(self, row: &Row<'_>) -> Result<Ways, Error> {
        crate::text::choice(row.get(self.column).unwrap_or(""), "a direction", self.meanings)
    }
}
