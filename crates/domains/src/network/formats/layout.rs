//! Where the rows of an edge list have what.

use std::borrow::Cow;

use input::{Column, Decimal, Error, Header, Numbers, Row, Table, is_number, quote};

use super::cells::{arrow, entry, has_arrow, has_dictionaries};
use super::columns;
use super::direction::Direction;

/// How many rows show what a column holds.
const SAMPLE: usize = 100;

pub(super) struct Layout {
    pub(super) header: Option<Header>,
    pub(super) ends: [usize; 2],
    weight: Option<usize>,
    reverse: Option<usize>,
    /// The columns in which a negative or missing cost closes the way forward, and backward.
    gates: Option<[usize; 2]>,
    direction: Option<Direction>,
    /// The weight's key, if its cell is a dictionary of networkx.
    key: Option<String>,
    /// The most cells that a row may have.
    width: usize,
    has_arrows: bool,
    /// Whether tabs are repeated just to line up the columns.
    has_gaps: bool,
    pub(super) notes: Vec<String>,
}

pub(super) struct Edge<'a> {
    pub(super) names: [Cow<'a, str>; 2],
    /// Forward and backward, where it can be taken that way.
    pub(super) weights: [Option<Decimal>; 2],
    pub(super) is_weighed: bool,
}

/// The table of `text`, in which an arrow is a cell of its own.
pub(super) fn table(text: &str) -> Table<'_> {
    let spaced = Table::separated_by(text, b' ');
    if spaced.peek(1).iter().any(has_arrow) { spaced } else { Table::new(text) }
}

impl Layout {
    /// The layout with these columns of the ends and the weight, and perhaps more after them.
    pub(super) fn fixed(table: &Table<'_>, ends: [usize; 2], weight: Option<usize>) -> Self {
        let first = table.peek(1).pop().unwrap_or_default();
        Self {
            header: None,
            ends,
            weight,
            reverse: None,
            gates: None,
            direction: None,
            key: None,
            width: usize::MAX,
            has_arrows: table.separator() == b' ' && has_arrow(&first),
            has_gaps: table.separator() == b'\t' && first.get(1).is_none(),
            notes: Vec::new(),
        }
    }

    /// The layout that the user has chosen. It reads past any header.
    pub(super) fn chosen(table: &mut Table<'_>, columns: &[Column]) -> Result<Self, Error> {
        if let ([tail, head, key], true) = (columns, has_dictionaries(table)) {
            let layout = Self::fixed(table, [tail.place(None)?, head.place(None)?], Some(2));
            let key = if key.is_heading() { key.to_string() } else { "weight".into() };
            return Ok(Self { key: Some(key), ..layout });
        }
        let (header, places) = table.choose(columns, columns::names_ends)?;
        let layout = Self::fixed(table, [places[0], places[1]], places.get(2).copied());
        Ok(match header.or_else(|| unknown_header(table)) {
            Some(header) => layout.under(header, &table.peek(SAMPLE)),
            None => Self { has_gaps: false, ..layout },
        })
    }

    /// Reads past a header that names the ends of an edge.
    pub(super) fn named_header(table: &mut Table<'_>) -> Option<Header> {
        let has_numbers = table.peek(2).last().is_some_and(|row| row.filled().all(is_number));
        let has_arrows = table.peek(1).iter().any(has_arrow);
        table.find_header(|header| {
            !has_arrows
                && columns::names_ends(header)
                && (has_numbers || !columns::may_be_nodes(header))
        })
    }

    /// The layout that a header declares, which it reads past.
    pub(super) fn headed(table: &mut Table<'_>, header: Header) -> Result<Self, Error> {
        let (rows, ends) = (table.peek(SAMPLE), columns::ends(&header)?);
        let direction = Direction::find(&header, &rows).map(|direction| direction.column);
        let mut used = Vec::from_iter(ends.into_iter().chain(direction));
        let weight = columns::weight(&header, &used, &rows)?;
        let mut layout = Self::fixed(table, ends, weight).under(header.clone(), &rows);
        used.extend(
            weight
                .into_iter()
                .chain(layout.gates.into_iter().flatten().filter(|&at| Some(at) != weight)),
        );
        let unweighed = if weight.is_none() { ", so each edge weighs 1" } else { "" };
        layout.notes.extend(header.note_on_unused(&used).map(|note| note + unweighed));
        if !columns::names_ends(&header) {
            let [tail, head] = ends.map(|end| quote(&header.headings()[end]));
            let line = header.line();
            layout.notes.push(format!(
                "line {line} is taken for a header, with edges from {tail} to {head}"
            ));
        }
        if let Some(weight) = weight.filter(|_| !columns::names_weight(&header)) {
            layout
                .notes
                .push(format!("{} is taken for the weight", quote(&header.headings()[weight])));
        }
        Ok(layout)
    }

    fn under(self, header: Header, rows: &[Row<'_>]) -> Self {
        let reverse = self.weight.and_then(|weight| columns::reverse(&header, weight));
        Self {
            reverse,
            gates: self.weight.zip(reverse).map(Into::into).or(columns::both_ways(&header)),
            direction: Direction::find(&header, rows),
            width: header.headings().len(),
            has_gaps: false,
            header: Some(header),
            ..self
        }
    }

    /// The layout of a file without a header: two names, and perhaps a weight.
    pub(super) fn plain(table: &Table<'_>) -> Result<Self, Error> {
        let (mut layout, mut rows) = (Self::fixed(table, [0, 1], Some(2)), table.peek(SAMPLE));
        if layout.has_arrows {
            return Ok(layout);
        }
        layout.key = has_dictionaries(table).then(|| "weight".into());
        rows.iter_mut().filter(|_| layout.has_gaps).for_each(Row::close_gaps);
        let has_more = |row: &&Row<'_>| row.cells().iter().skip(3).any(|cell| is_number(cell));
        if let Some(row) = rows.iter().find(has_more) {
            let cause =
                "there is a number after the third column, and no header says which is the weight";
            return Err(Error::columns(cause).at(row.line()));
        }
        layout.width = rows.iter().map(|row| row.cells().len()).fold(3, usize::max);
        if layout.width > 3 {
            layout.notes.push("read the first three columns, and not the text after them".into());
        }
        if columns::are_timestamps(&rows, 2) {
            layout.notes.push("the third column looks like timestamps, but is summed".into());
        }
        Ok(layout)
    }

    pub(super) fn says_direction(&self) -> bool {
        self.direction.is_some() || self.gates.is_some()
    }

    pub(super) fn has_weights(&self) -> bool {
        self.weight.is_some()
    }

    /// The two names in `row`.
    pub(super) fn names<'a>(&self, row: &mut Row<'a>) -> Result<[Cow<'a, str>; 2], Error> {
        if self.has_arrows {
            return arrow(row).map(|(names, ..)| names);
        }
        if self.has_gaps {
            row.close_gaps();
        }
        if let Some(extra) = row.cells().get(self.width) {
            let what = if self.header.is_some() { "the header has" } else { "the first rows have" };
            return Err(Error::expected(&format!("no more cells than {what}"), Some(extra)));
        }
        match self.ends.map(|end| row.cells().get(end).filter(|name| !name.is_empty())) {
            [Some(tail), Some(head)] => Ok([tail.clone(), head.clone()]),
            [tail, head] => {
                Err(Error::expected("the names of two nodes", tail.or(head).map(|name| &**name)))
            }
        }
    }

    #[inline]
    pub(super) fn edge<'a>(
        &self,
        row: &mut Row<'a>,
        numbers: &mut Numbers,
    ) -> Result<Edge<'a>, Error> {
        let (names, mut ways, mut cell) = match self.has_arrows {
            true => arrow(row)?,
            false => (self.names(row)?, [true, false], self.weight.and_then(|at| row.get(at))),
        };
        if let Some(key) = &self.key {
            cell = cell.map_or(Ok(None), |dictionary| entry(dictionary, key))?;
        }
        let mut weigh = |cell: Option<&str>| match cell {
            None => Ok(Some(Decimal::new(1, 0))),
            Some(cell) if input::is_infinite(cell) => Ok(None),
            _ => numbers.read(cell, "a number as the weight", row.line()).map(Some),
        };
        let mut weights = [weigh(cell)?; 2];
        if let Some(reverse) = self.reverse {
            weights[1] = weigh(row.get(reverse))?;
        }
        if let Some(gates) = self.gates {
            for (way, cell) in ways.iter_mut().zip(gates.map(|gate| row.get(gate))) {
                *way = cell.is_some() && weigh(cell)?.is_some_and(|cost| !cost.is_negative());
            }
        } else if let Some(direction) = self.direction {
            ways = direction.of(row)?;
        }
        let weights = [0, 1].map(|way| weights[way].filter(|_| ways[way]));
        Ok(Edge { names, weights, is_weighed: cell.is_some() })
    }
}

/// Reads past a first row that has words where the next has a number, or that speaks of weights.
pub(super) fn unknown_header(table: &mut Table<'_>) -> Option<Header> {
    let rows = table.peek(2);
    let first = rows.first().filter(|row| !has_arrow(row) && !has_dictionaries(table))?;
    let is_word =
        |cell: &str| !is_number(cell) && !cell.starts_with(|first: char| first.is_ascii_digit());
    let is_above_number = rows.get(1).is_some_and(|row| row.filled().any(is_number));
    let names_weight = first.cells().len() < SAMPLE && columns::names_weight(&Header::of(first));
    let is_header = match first.cells().len() {
        0 | 1 => false,
        // Such a header lacks a column, or has none for the number below it.
        2 => {
            names_weight
                && is_above_number
                && rows[1].cells().len() == 2
                && first.cells()[1].len() > 1
        }
        _ => names_weight || is_above_number,
    };
    (is_header && first.filled().all(is_word)).then(|| table.take_header())?
}
