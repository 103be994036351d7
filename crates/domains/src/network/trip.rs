//! The paths between two nodes, as a state space.

use petgraph::Direction::{self, Incoming, Outgoing};
use petgraph::graph::{EdgeIndex, NodeIndex};
use search::{Indexed, Reversible, StateSpace};

use super::graph::Network;

/// The paths between two nodes of a [`Network`], made by [`Network::trip`].
///
/// An action is an arc of [`Network::graph`], and a cost is in units of [`Network::decimals`].
#[derive(Clone, Copy, Debug)]
pub struct Trip<'a> {
    network: &'a Network,
    from: NodeIndex,
    to: NodeIndex,
}

impl Network {
    /// The state space of the paths between two nodes.
    pub fn trip(&self, from: NodeIndex, to: NodeIndex) -> Trip<'_> {
        Trip { network: self, from, to }
    }
}

impl Trip<'_> {
    /// Visits the arcs that leave or enter `node`, and the others that go both ways.
    #[inline]
    fn arcs(
        &self,
        node: NodeIndex,
        way: Direction,
        mut visit: impl FnMut(EdgeIndex, NodeIndex, i64),
    ) {
        let Network { graph, two_way, is_undirected, .. } = self.network;
        for side in [way, way.opposite()] {
            let mut next = graph.first_edge(node, side).unwrap_or(EdgeIndex::end());
            while let Some(arc) = graph.raw_edges().get(next.index()) {
                let far = if side == Outgoing { arc.target() } else { arc.source() };
                // A loop is on both sides, and is one move.
                if side == way || (far != node && (*is_undirected || two_way[next.index()])) {
                    visit(next, far, arc.weight);
                }
                next = arc.next_edge(side);
            }
            if !is_undirected && two_way.is_empty() {
                return;
            }
        }
    }
}

impl StateSpace for Trip<'_> {
    type State = NodeIndex;
    type Action = EdgeIndex;
    type Cost = i64;

    fn starts(&self) -> impl IntoIterator<Item = NodeIndex> {
        [self.from]
    }

    #[inline]
    fn is_goal(&self, node: &NodeIndex) -> bool {
        *node == self.to
    }

    #[inline]
    fn successors(&self, node: &NodeIndex, emit: impl FnMut(EdgeIndex, NodeIndex, i64)) {
        self.arcs(*node, Outgoing, emit);
    }

    fn suspect_cost(&self) -> Option<(NodeIndex, i64)> {
        self.network.negative
    }
}

impl Reversible for Trip<'_> {
    fn goals(&self) -> impl IntoIterator<Item = NodeIndex> {
        [self.to]
    }

    #[inline]
    fn predecessors(&self, node: &NodeIndex, mut emit: impl FnMut(NodeIndex, i64)) {
        self.arcs(*node, Incoming, |_, previous, weight| emit(previous, weight));
    }
}

/// One index for each node.
impl Indexed for Trip<'_> {
    fn index_count(&self) -> usize {
        self.network.graph.node_count()
    }

    #[inline]
    fn index(&self, node: &NodeIndex) -> usize {
        node.index()
    }
}
