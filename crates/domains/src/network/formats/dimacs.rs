//! The formats of the DIMACS Challenges: `p sp` with arcs, and `p edge` with edges.

use foldhash::HashSet;
use input::{Decimal, Error, Numbers};

use crate::network::arcs::Arcs;
use crate::network::graph::{MAX_ARCS, MAX_NODES, Network};
use crate::text;

const HEADER: &str = "the header `p sp NODES ARCS`";

/// What headers call a problem on an undirected graph.
const EDGES: &[&str] = &["edge", "edges", "col"];

/// Whether the text has a header. One of another problem counts, so as to be refused as that.
pub(in crate::network) fn is_declared(text: &str) -> bool {
    let first = uncommented(text).next().map_or("", |(_, line)| line);
    let header: Vec<&str> = text::fields(first).take(4).collect();
    let is = |place: usize, words: &[&str]| is_one_of(header.get(place).copied(), words);
    let is_count = |field: &&str| field.parse::<u64>().is_ok();
    let has_counts = header.len() == 4 && header[2..].iter().all(is_count);
    is(0, &["p"]) && ((has_counts && !is_count(&header[1])) || is(1, &["sp", "edge"]))
}

pub(in crate::network) fn read(text: &str, places: Option<u32>) -> Result<Network, Error> {
    let mut lines = uncommented(text);
    let (header_line, header) = lines.next().ok_or_else(|| Error::expected(HEADER, None))?;
    let (has_edges, nodes, count) = read_header(header).map_err(|error| error.at(header_line))?;
    // The header is only a claim, but the text cannot hold more arcs than its length allows.
    let mut arcs = Arcs::numbered(nodes, count.min(text.len() / "a 1 1 1\n".len()), places)?;
    let (mut numbers, mut seen, mut found) = (Numbers::default(), HashSet::default(), 0);
    // An `n` line gives a node a value, which no path depends on.
    for (number, line) in lines.filter(|(_, line)| !(has_edges && line.starts_with(['n', 'N']))) {
        let mut add = || {
            let ([tail, head], weight) = read_line((number, line), has_edges, nodes, &mut numbers)?;
            if !has_edges {
                return arcs.add_row([tail, head], [weight, None]);
            }
            // Many such files give each edge in both directions.
            let is_new = seen.insert((tail.min(head) as u32, tail.max(head) as u32, weight));
            arcs.add_row([tail, head], [weight.filter(|_| is_new); 2])
        };
        add().map_err(|error| error.at(number))?;
        found += 1;
        if found > count && !has_edges {
            let cause = format!("there are more arcs than the {count} that the header gives");
            return Err(Error::invalid(cause).at(number));
        }
    }
    // Headers of edges count the lines, or the edges, or each edge from both of its ends.
    if found != count && !(has_edges && [seen.len(), 2 * seen.len()].contains(&count)) {
        let what = if has_edges { "edges" } else { "arcs" };
        let cause = format!("the header gives {count} {what}, but {found} follow");
        return Err(Error::invalid(cause).at(header_line));
    }
    numbers.finish()?;
    arcs.finish()
}

pub(super) fn uncommented(text: &str) -> impl Iterator<Item = (usize, &str)> {
    input::lines(text).filter(|(_, line)| !line.starts_with(['c', 'C']))
}

#[inline]
pub(super) fn is_one_of(field: Option<&str>, words: &[&str]) -> bool {
    field.is_some_and(|field| words.iter().any(|word| field.eq_ignore_ascii_case(word)))
}

/// Whether the graph has edges and not arcs, and the two counts.
fn read_header(line: &str) -> Result<(bool, usize, usize), Error> {
    let mut fields = text::fields(line);
    let (mark, problem) = (fields.next(), fields.next());
    let has_edges = is_one_of(problem, EDGES);
    if !is_one_of(mark, &["p"]) || !(has_edges || is_one_of(problem, &["sp"])) {
        return Err(Error::expected(HEADER, Some(line)));
    }
    let nodes = text::count(fields.next(), "the number of nodes", MAX_NODES)?;
    let arcs = text::natural(fields.next(), "the number of arcs", MAX_ARCS)?;
    text::no_more(fields.next()).map(|()| (has_edges, nodes, arcs))
}

/// The two ends, and the weight unless it is infinite.
#[inline]
fn read_line(
    (number, line): (usize, &str),
    is_edge: bool,
    nodes: usize,
    numbers: &mut Numbers,
) -> Result<([usize; 2], Option<Decimal>), Error> {
    let mut fields = line.split_ascii_whitespace();
    if !is_one_of(fields.next(), &[if is_edge { "e" } else { "a" }]) {
        let what = if is_edge { "an edge `e NODE NODE`" } else { "an arc `a TAIL HEAD WEIGHT`" };
        return Err(Error::expected(what, Some(line)));
    }
    let tail = text::ordinal(fields.next(), "the arc's tail", nodes)?;
    let head = text::ordinal(fields.next(), "the arc's head", nodes)?;
    let weight = match fields.next() {
        None if is_edge => Some(Decimal::new(1, 0)),
        Some(field) if input::is_infinite(field) => None,
        field => Some(numbers.read(field, "a number as the weight", number)?),
    };
    text::no_more(fields.next()).map(|()| ([tail, head], weight))
}
