//! What the headings of an edge list mean.

use input::{Error, Header, Role, Row, is_number};

/// The tails' and the heads' columns. The first pair that a header has is taken.
const ENDS: [[Role; 2]; 2] = [
    [
        Role::named(&[
            "source",
            "from",
            "src",
            "origin",
            "orig",
            "node1",
            "fromnode",
            "fromnodeid",
        ]),
        Role::named(&["target", "to", "dst", "dest", "destination", "node2", "tonode", "tonodeid"]),
    ],
    [
        Role::named(&["start", "tail", "u", "parent"]),
        Role::named(&["end", "head", "v", "child", "stop", "finish"]),
    ],
];

/// A column called just that holds the weights, whatever else there is.
const THE_WEIGHT: Role = Role::named(&["weight"]);
const WEIGHT: Role = Role::named(&["weight", "cost", "distance", "dist", "length", "value", "w"]);
/// Amounts that a path may sum too, so that they put a column of `WEIGHT` in doubt.
const MEASURE: Role = Role::named(&[
    "time", "duration", "hours", "minutes", "mins", "seconds", "km", "miles", "metres", "meters",
    "price", "fare", "toll", "len", "latency", "delay",
]);
const INDEX: Role = Role::named(&["id", "index", "edgeid", "gid", "fid", "unnamed0", "no", "row"]);
/// What describes an edge or its ends, and is no name of an end.
#[rustfmt::skip]
const DETAIL: Role = Role::named(&[
    "timestamp", "date", "datetime", "year", "month", "day", "since", "unix", "epoch", "ts", "created", "updated",
    "lat", "lon", "lng", "latitude", "longitude", "x", "y", "type", "kind", "class", "category", "colour", "color",
]);
const LABEL: Role = Role::named(&[
    "id", "key", "index", "idx", "osmid", "gid", "fid", "uid", "code", "ref", "unnamed", "label",
    "name", "note", "notes", "remark", "remarks", "comment", "geometry", "timeset",
]);
const REVERSE: Role = Role::named(&["reverse"]);

/// Whether `header` has columns for both ends of an edge.
pub(super) fn names_ends(header: &Header) -> bool {
    named_ends(header).is_some()
}

fn named_ends(header: &Header) -> Option<[Vec<usize>; 2]> {
    let find = |role: &Role| {
        let is_name =
            |&at: &usize| [DETAIL, MEASURE, WEIGHT].iter().all(|r| !header.mentions(at, r));
        Vec::from_iter(header.find(role).into_iter().filter(is_name))
    };
    let is_pair = |[tails, heads]: &[Vec<usize>; 2]| {
        !tails.is_empty() && !heads.is_empty() && tails.iter().all(|at| !heads.contains(at))
    };
    ENDS.iter()
        .map(|roles| roles.each_ref().map(find))
        .find(is_pair)
        .or_else(|| numbered_ends(header))
}

/// Two neighbouring columns such as `city1` and `city2`, or `stop_a` and `stop_b`, among others.
fn numbered_ends(header: &Header) -> Option<[Vec<usize>; 2]> {
    let stem = |at: usize, marks: [&str; 2]| {
        let (last, stem) = header.words(at).split_last()?;
        let is_name = !stem.is_empty() && !header.mentions(at, &DETAIL);
        (is_name && marks.contains(&last.as_str())).then_some(stem)
    };
    let is_pair = |&at: &usize| {
        stem(at, ["1", "a"]).is_some_and(|first| stem(at + 1, ["2", "b"]) == Some(first))
    };
    let width = header.headings().len();
    (0..width).filter(|_| width > 2).find(is_pair).map(|at| [vec![at], vec![at + 1]])
}

/// Whether `header` is two words that are as likely to be nodes, such as `start` and `end`.
pub(super) fn may_be_nodes(header: &Header) -> bool {
    header.headings().len() == 2 && !header.has(&ENDS[0][0])
}

/// Whether a heading of `header` speaks of weights.
pub(super) fn names_weight(header: &Header) -> bool {
    header.has(&WEIGHT) || header.has(&MEASURE)
}

/// The columns of the tails and the heads: those that are named so, or else the first two that may
/// hold names.
pub(super) fn ends(header: &Header) -> Result<[usize; 2], Error> {
    let unclear = |cause: &str| Err(Error::columns(cause).at(header.line()));
    if let Some([tails, heads]) = named_ends(header) {
        let ends = [header.only(tails, "the first node")?, header.only(heads, "the second node")?];
        // An arc's head is its end, but a knowledge graph's is its start.
        let is_turned = header.words(ends[1]) == ["head"] && ends[1] < ends[0];
        return if is_turned {
            unclear("an edge may lead to its head or from it")
        } else {
            Ok(ends)
        };
    }
    let is_amount = |at| header.is(at, &WEIGHT) || header.is(at, &MEASURE);
    let is_other = |at| header.words(at).is_empty() || header.is(at, &INDEX) || is_amount(at);
    let mut names = (0..header.headings().len()).filter(|&at| !is_other(at));
    match [names.next(), names.next()] {
        [Some(tail), Some(head)]
            if header.mentions(tail, &INDEX) && !header.mentions(head, &INDEX) =>
        {
            unclear("the first column may number the edges, or hold nodes")
        }
        [Some(tail), Some(head)] => Ok([tail, head]),
        _ => unclear("the header has no two columns for the nodes of an edge"),
    }
}

/// The column of the weights, among those that are not `taken`, judged with the first `rows`.
pub(super) fn weight(
    header: &Header,
    taken: &[usize],
    rows: &[Row<'_>],
) -> Result<Option<usize>, Error> {
    let is_free = |at: &usize| !taken.contains(at) && !header.mentions(*at, &REVERSE);
    let those = |test: &dyn Fn(usize) -> bool| {
        Vec::from_iter((0..header.headings().len()).filter(is_free).filter(|&at| test(at)))
    };
    let is_plainly_none = |at| {
        let is_label =
            header.mentions(at, &LABEL) || header.mentions(at, &DETAIL) || are_timestamps(rows, at);
        header.words(at).is_empty() || (is_label && !header.mentions(at, &WEIGHT))
    };
    // A price with its sign is to be refused as a weight, and not left out.
    let is_sum = |cell: &str| is_number(cell.trim_matches(['$', '€', '£', '%', ' ']));
    let has_numbers = |at| rows.iter().filter_map(|row| row.get(at)).any(is_sum);
    let is_amount = |at| header.mentions(at, &WEIGHT) || header.mentions(at, &MEASURE);
    let mut columns = those(&|at| header.is(at, &THE_WEIGHT));
    if columns.is_empty() {
        columns = those(&|at| both_ways(header).is_some_and(|[forward, _]| forward == at));
    }
    if columns.is_empty() {
        // A number of lanes beside a length is no weight, but beside a time it may be.
        let is_named = !those(&|at| header.mentions(at, &WEIGHT)).is_empty();
        columns =
            those(&|at| !is_plainly_none(at) && (is_amount(at) || (!is_named && has_numbers(at))));
    }
    (!columns.is_empty()).then(|| header.only(columns, "the weight")).transpose()
}

/// Whether the first rows have dates in `column`, or Unix times from 1990 to 2040.
pub(super) fn are_timestamps(rows: &[Row<'_>], column: usize) -> bool {
    let is_unix =
        |number: f64| [1.0, 1e3].iter().any(|unit| (6.3e8..2.2e9).contains(&(number / unit)));
    let is_date =
        |cell: &str| matches!(cell.as_bytes(), [b'1' | b'2', _, _, _, b'-', _, _, b'-', ..]);
    let is_time = |cell: &str| is_date(cell) || cell.parse().is_ok_and(is_unix);
    !rows.is_empty() && rows.iter().all(|row| row.get(column).is_some_and(is_time))
}

/// The column of the weights against the direction, as `reverse_cost` is for `cost`.
pub(super) fn reverse(header: &Header, weight: usize) -> Option<usize> {
    let columns = || 0..header.headings().len();
    let wanted = format!("reverse{}", header.words(weight).concat());
    let own = columns().find(|&at| header.words(at).concat() == wanted);
    own.or_else(|| {
        columns().find(|&at| header.is(at, &REVERSE_COST) && both_ways(header).is_none())
    })
}

const COST: Role = Role::named(&["cost"]);
const REVERSE_COST: Role = Role::named(&["reversecost"]);

/// The columns of pgRouting's costs each way, in which a negative one closes its way.
pub(super) fn both_ways(header: &Header) -> Option<[usize; 2]> {
    let column = |role| (0..header.headings().len()).find(|&at| header.is(at, role));
    Some([column(&COST)?, column(&REVERSE_COST)?])
}
