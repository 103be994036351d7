//! A graph as a file gave it.

use std::borrow::Cow;

use input::{Error, quote};
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};

use super::names::{Names, composed};

/// The most nodes in a graph: enough for the roads of the whole USA.
pub const MAX_NODES: usize = 25_000_000;

/// The most arcs in a graph.
pub const MAX_ARCS: usize = 100_000_000;

/// The arcs of a file, in its order. If it numbers its nodes, node `n` has the index `n - 1`.
pub type Graph = DiGraph<(), i64>;

/// A graph as a file gave it.
#[derive(Clone, Debug, Default)]
pub struct Network {
    pub(super) graph: Graph,
    /// `None` if the nodes are numbered from 1, as in DIMACS.
    pub(super) names: Option<Names>,
    pub(super) decimals: u32,
    pub(super) is_undirected: bool,
    /// Whether each arc can be taken backward too. It is empty if all are alike.
    pub(super) two_way: Vec<bool>,
    /// The place of each arc's row. It is empty if each row gave one arc.
    pub(super) rows: Vec<u32>,
    pub(super) says_direction: bool,
    /// The tail and the weight of the first negative arc.
    pub(super) negative: Option<(NodeIndex, i64)>,
    pub(super) notes: Vec<String>,
}

impl Network {
    /// Lets each arc be taken either way. Two lines that join the same nodes stay two edges.
    #[must_use]
    pub fn undirected(self) -> Self {
        Self { is_undirected: true, two_way: Vec::new(), ..self }
    }

    /// Whether each arc can be taken either way.
    pub fn is_undirected(&self) -> bool {
        self.is_undirected
    }

    /// Whether the file said if its edges have a direction, as a bare edge list does not.
    pub fn says_direction(&self) -> bool {
        self.says_direction
    }

    /// The arcs in the order of the file. One that can be taken either way is there once.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The place among the file's edges, from 1, of the one that gave `arc`.
    #[inline]
    pub fn place(&self, arc: EdgeIndex) -> usize {
        self.rows.get(arc.index()).map_or(arc.index(), |&row| row as usize) + 1
    }

    /// The decimal places of a weight: with 2, the weight 125 stands for 1.25.
    pub fn decimals(&self) -> u32 {
        self.decimals
    }

    /// Whether some weight is below zero, which most engines refuse.
    pub fn has_negative_arc(&self) -> bool {
        self.negative.is_some()
    }

    /// Sentences for the user, on whatever in the file may not have been meant as it was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The node that the file calls `name`.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn node(&self, name: &str) -> Result<NodeIndex, Error> {
        let (count, missing) = (self.graph.node_count(), "there is no node");
        let cause = match (&self.names, name.parse()) {
            (Some(names), _) => match names.find(&composed(name.into())) {
                Some(number) => return Ok(number.into()),
                None => format!("{missing} {}", quote(name)),
            },
            (None, Ok(number)) if (1..=count).contains(&number) => {
                return Ok(NodeIndex::new(number - 1));
            }
            (None, Ok(number)) => format!("{missing} {number}: the nodes are 1 to {count}"),
            (None, Err(_)) => format!("{missing} {}: the nodes are 1 to {count}", quote(name)),
        };
        Err(Error::invalid(cause))
    }

    /// What the file calls `node`, which is empty if an edge list has no such node.
    pub fn name(&self, node: NodeIndex) -> Cow<'_, str> {
        match &self.names {
            Some(names) => names.get(node.index()).into(),
            None => (node.index() + 1).to_string().into(),
        }
    }
}
