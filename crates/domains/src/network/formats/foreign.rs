//! Formats that are not read, and must not be taken for an edge list.

use input::{Error, Row, Table, is_number};

/// How each format's first line begins, in lower case and without spaces.
const BANNERS: [(&str, &[&str]); 8] = [
    ("GML", &["graph[", "creator\""]),
    ("Pajek", &["*vertices", "*network"]),
    ("JSON", &["{\"", "{'", "[[", "[{", "[\"", "[("]),
    ("LEDA", &["leda.graph"]),
    ("SteinLib", &["33d32945"]),
    ("TNTP", &["<numberof"]),
    ("TSPLIB", &["name:", "type:tsp", "type:atsp", "dimension:"]),
    ("UCINET", &["dln="]),
];

/// How many rows of a matrix are looked at.
const SAMPLE: usize = 20;

/// Refuses a format that begins in a way of its own.
pub(in crate::network) fn refuse(text: &str) -> Result<(), Error> {
    let is_comment =
        |line: &str| ["#", "%", "//", "/*", "* ", "*/"].iter().any(|c| line.starts_with(c));
    let mut lines = input::lines(text).map(|(_, line)| line).filter(|line| !is_comment(line));
    let mut next =
        || String::from_iter(lines.next().unwrap_or("").chars().take(200)).to_lowercase();
    let (first, second) = (next(), next());
    let (word, packed) = (first.split([' ', '\t', '{']).next(), first.replace([' ', '\t'], ""));
    let begins = |starts: &[&str]| starts.iter().any(|start| packed.starts_with(start));
    let format = match (word.unwrap_or(""), &*packed) {
        _ if begins(&["<?xml", "<graphml", "<gexf", "<!"]) => {
            let has = |tag| input::lines(text).take(50).any(|(_, line)| line.contains(tag));
            [("<graphml", "GraphML"), ("<gexf", "GEXF")]
                .iter()
                .find(|(tag, _)| has(tag))
                .map_or("XML", |(_, name)| name)
        }
        ("digraph" | "graph" | "strict", _) if first.contains('{') || second.starts_with('{') => {
            "DOT"
        }
        (_, "graph") if second.starts_with('[') => "GML",
        (_, "{" | "[") => "JSON",
        _ => match BANNERS.iter().find(|(_, starts)| begins(starts)) {
            // A name such as `type:3` may begin an edge, but a key is followed by a space.
            Some(("TSPLIB", _)) if !first.contains(": ") => return Ok(()),
            Some((format, _)) => format,
            None => return Ok(()),
        },
    };
    Err(Error::invalid(format!("this is {format}, which is not read; save it as an edge list")))
}

/// Refuses an adjacency matrix or a METIS file, which only their shape gives away.
pub(super) fn refuse_shape(table: &Table<'_>) -> Result<(), Error> {
    let rows = table.peek(SAMPLE + 1);
    let below = rows.get(1..).unwrap_or_default();
    let format = if is_labelled_matrix(&rows) || [&rows[..], below].into_iter().any(is_matrix) {
        "an adjacency matrix"
    } else if is_metis(table.clone()).is_some() {
        "METIS"
    } else {
        return Ok(());
    };
    Err(Error::columns(format!("this looks like {format}, which is not read as one")))
}

/// Whether the first row lists the names that the others begin with.
fn is_labelled_matrix(rows: &[Row<'_>]) -> bool {
    let [header, rows @ ..] = rows else { return false };
    let names = rows.iter().map(|row| row.get(0));
    let lists = |corner| header.cells().iter().skip(corner).map(|name| Some(&**name));
    let is_listed = |corner| names.clone().zip(lists(corner)).all(|(one, other)| one == other);
    let has_a_row_each = |corner| rows.len() == lists(corner).count().min(SAMPLE);
    let is_full = |corner| rows.iter().all(|row| row.cells().len() == lists(corner).count() + 1);
    let is_clear = |corner| header.get(0).is_none() || (is_full(corner) && rows.len() > 2);
    rows.len() > 1 && (0..2).any(|at| is_listed(at) && has_a_row_each(at) && is_clear(at))
}

/// Whether the rows are, or begin, a square of numbers with nothing on its diagonal.
fn is_matrix(rows: &[Row<'_>]) -> bool {
    let side = rows.first().map_or(0, |row| row.cells().len());
    let is_nothing = |cell: &str| input::is_infinite(cell) || cell.parse() == Ok(0.0);
    let fits = |(at, row): (usize, &Row<'_>)| {
        row.cells().len() == side
            && row.filled().all(is_number)
            && row.get(at).is_some_and(is_nothing)
    };
    side > 2 && rows.len() >= side.min(SAMPLE) && rows.iter().enumerate().all(fits)
}

/// Whether counts of nodes and edges lead a list of neighbours for each node, and the lists agree.
fn is_metis(table: Table<'_>) -> Option<()> {
    let whole =
        |row: &Row<'_>| row.filled().map(|cell| cell.parse().ok()).collect::<Option<Vec<u64>>>();
    let mut rows = table.map(|row| row.ok().and_then(|row| Some((row.line(), whole(&row)?))));
    let (first_line, header) = rows.next()??;
    let &[nodes, edges, ref rest @ ..] = &header[..] else { return None };
    let code = rest.first().copied().unwrap_or(0);
    [0, 1, 10, 11, 100, 101, 110, 111].contains(&code).then_some(())?;
    let leading = (code / 10 % 10 * rest.get(1).unwrap_or(&1)).saturating_add(code / 100);
    let (mut ends, mut count, mut balances) = (0, 0, [0_u64; 2]);
    for row in rows {
        let (line, numbers) = row.filter(|_| count < nodes)?;
        count += 1;
        for &other in numbers.iter().skip(leading as usize).step_by(1 + code as usize % 10) {
            (1..=nodes).contains(&other).then_some(())?;
            ends += 1;
            // A node without neighbours has a blank line, but blank lines may be mere spacing.
            for (balance, node) in balances.iter_mut().zip([count, (line - first_line) as u64]) {
                *balance = balance.wrapping_add(mix(node, other)).wrapping_sub(mix(other, node));
            }
        }
    }
    (count > 1 && Some(ends) == edges.checked_mul(2) && balances.contains(&0)).then_some(())
}

fn mix(first: u64, second: u64) -> u64 {
    let mixed = (first.rotate_left(32) ^ second).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
