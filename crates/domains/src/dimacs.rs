//! Shortest-path graphs in the `.gr` format of the 9th DIMACS Challenge.
//!
//! A file has `c` comments, one line `p sp NODES ARCS`, and a line `a TAIL HEAD WEIGHT` for each
//! arc. Arcs may repeat, and weights may be negative.
//!
//! ```
//! use domains::dimacs;
//! use search::{Dijkstra, Engine, graph};
//!
//! let roads = dimacs::parse("p sp 3 3\na 1 2 4\na 2 3 1\na 1 3 7")?;
//! let (from, to) = (dimacs::node(&roads, 1)?, dimacs::node(&roads, 3)?);
//! let trip = graph(&roads, from, to, |arc| *arc.weight());
//! assert_eq!(Dijkstra::new().solve(&trip)?.cost(), Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::num::IntErrorKind;

use petgraph::graph::{DiGraph, NodeIndex};

use crate::{Error, text};

/// The most nodes in a graph: enough for the roads of the whole USA.
pub const MAX_NODES: usize = 25_000_000;

/// The most arcs in a graph.
pub const MAX_ARCS: usize = 100_000_000;

/// A graph as [`parse`] gives it. The file's node `n` has the index `n - 1`, and so has its
/// `n`-th arc.
pub type Graph = DiGraph<(), i64>;

/// Reads a `.gr` file.
///
/// # Errors
///
/// If a line is malformed, the arcs are more or fewer than the header says, or the header asks for
/// more than [`MAX_NODES`] or [`MAX_ARCS`].
pub fn parse(text: &str) -> Result<Graph, Error> {
    let mut lines = text::lines(text).filter(|(_, line)| !line.starts_with(['c', 'C']));
    let (header_line, header) = lines.next().ok_or_else(|| text::expected(HEADER, None))?;
    let (nodes, arcs) = read_header(header).map_err(|error| error.at(header_line))?;

    // The header is only a claim, but the text cannot hold more arcs than its length allows.
    let mut graph = Graph::with_capacity(nodes, arcs.min(text.len() / "a 1 1 1\n".len()));
    for _ in 0..nodes {
        graph.add_node(());
    }
    for (number, line) in lines {
        let (tail, head, weight) = read_arc(line, nodes).map_err(|error| error.at(number))?;
        if graph.edge_count() == arcs {
            let cause = format!("there are more arcs than the {arcs} that the header gives");
            return Err(Error::invalid(cause).at(number));
        }
        graph.add_edge(NodeIndex::new(tail), NodeIndex::new(head), weight);
    }
    if graph.edge_count() < arcs {
        let cause = format!("the header gives {arcs} arcs, but {} follow", graph.edge_count());
        return Err(Error::invalid(cause).at(header_line));
    }
    Ok(graph)
}

/// The node that the file calls `number`.
///
/// # Errors
///
/// If the graph has no such node.
pub fn node(graph: &Graph, number: usize) -> Result<NodeIndex, Error> {
    let count = graph.node_count();
    if !(1..=count).contains(&number) {
        let cause = format!("there is no node {number}: the nodes are 1 to {count}");
        return Err(Error::invalid(cause));
    }
    Ok(NodeIndex::new(number - 1))
}

const HEADER: &str = "the header `p sp NODES ARCS`";

fn read_header(line: &str) -> Result<(usize, usize), Error> {
    let mut fields = text::fields(line);
    for word in ["p", "sp"] {
        if !fields.next().is_some_and(|field| field.eq_ignore_ascii_case(word)) {
            return Err(text::expected(HEADER, Some(line)));
        }
    }
    let nodes = text::count(fields.next(), "the number of nodes", MAX_NODES)?;
    let arcs = text::natural(fields.next(), "the number of arcs", MAX_ARCS)?;
    text::no_more(fields.next())?;
    Ok((nodes, arcs))
}

fn read_arc(line: &str, nodes: usize) -> Result<(usize, usize, i64), Error> {
    let mut fields = text::fields(line);
    if !matches!(fields.next(), Some("a" | "A")) {
        return Err(text::expected("an arc `a TAIL HEAD WEIGHT`", Some(line)));
    }
    let tail = text::ordinal(fields.next(), "the arc's tail", nodes)?;
    let head = text::ordinal(fields.next(), "the arc's head", nodes)?;
    let weight = read_weight(fields.next())?;
    text::no_more(fields.next())?;
    Ok((tail, head, weight))
}

fn read_weight(field: Option<&str>) -> Result<i64, Error> {
    let digits = field.unwrap_or_default();
    digits.parse::<i64>().map_err(|error| {
        let limit = match error.kind() {
            IntErrorKind::PosOverflow => i64::MAX,
            IntErrorKind::NegOverflow => i64::MIN,
            _ => return text::expected("a whole number as the arc's weight", field),
        };
        Error::limit("the arc's weight", text::quote(digits), limit)
    })
}
