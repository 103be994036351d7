//! Shortest-path graphs in the `.gr` format of the 9th DIMACS Challenge.
//!
//! A file has `c` comments, one line `p sp NODES ARCS`, and a line `a TAIL HEAD WEIGHT` for each
//! arc. Arcs may repeat, and weights may be negative. [`Network`] reads
//! these files too, and the undirected `p edge`.
//!
//! ```
//! use domains::dimacs;
//! use search::{Dijkstra, graph};
//!
//! let roads = dimacs::parse("p sp 3 3\na 1 2 4\na 2 3 1\na 1 3 7")?;
//! let (from, to) = (dimacs::node(&roads, 1)?, dimacs::node(&roads, 3)?);
//! let trip = graph(&roads, from, to, |arc| *arc.weight());
//! assert_eq!(Dijkstra::new().solve(&trip)?.cost(), Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use petgraph::graph::NodeIndex;

use crate::Error;
use crate::network::Network;
pub use crate::network::{Graph, MAX_ARCS, MAX_NODES};

/// Reads a `.gr` file.
///
/// # Errors
///
/// If a line is malformed or a weight is not whole, the arcs are more or fewer than the header says,
/// or the header asks for more than [`MAX_NODES`] or [`MAX_ARCS`].
pub fn parse(text: &str) -> Result<Graph, Error> {
    Network::parse_whole_arcs(text)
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
