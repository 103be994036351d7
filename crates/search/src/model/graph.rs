//! Any petgraph graph as a state space.

use std::fmt::{self, Debug};
use std::hash::Hash;

use petgraph::Direction::Incoming;
use petgraph::visit::{EdgeRef, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeIndexable};

use crate::model::{Cost, Enumerable, Error, Indexed, Reversible, StateSpace, is_nan};

/// The paths between two nodes of a petgraph graph, made by [`graph`].
///
/// States are node ids and actions are edge ids. It is [`Enumerable`], so `.dense()` works, and it
/// is [`Reversible`] if the graph can list incoming edges.
#[derive(Clone, Copy)]
pub struct GraphSpace<G: IntoEdges, F, C> {
    graph: G,
    from: G::NodeId,
    to: G::NodeId,
    weight: F,
    suspect: Option<(G::NodeId, C)>,
    /// Whether `from` is known to be on no edge. It may then be absent, and several of petgraph's
    /// types panic when they are asked about such a node.
    is_isolated: bool,
}

/// Makes a state space of a petgraph graph, where an edge costs `weight(edge)`.
///
/// It reads every weight once, so that an engine refuses a NaN or a negative one that it cannot
/// take even if the search would never meet it. [`GraphSpace::between`] asks of other ends without
/// reading them again.
///
/// An end that is not in the graph counts as a node without edges, since `IntoEdges` cannot tell
/// the two apart. [`GraphSpace::checked`] refuses it.
///
/// ```
/// use petgraph::graph::DiGraph;
/// use search::{Dijkstra, Engine, graph};
///
/// let roads = DiGraph::<(), u32>::from_edges([(0, 1, 4), (1, 2, 4), (0, 2, 9)]);
/// let trip = graph(&roads, 0.into(), 2.into(), |edge| *edge.weight());
/// assert_eq!(Dijkstra::new().dense().solve(&trip)?.cost(), Some(8));
/// assert_eq!(Dijkstra::new().solve(&trip.between(2.into(), 0.into()))?.cost(), None);
/// # Ok::<(), search::Error>(())
/// ```
pub fn graph<G, F, C>(graph: G, from: G::NodeId, to: G::NodeId, weight: F) -> GraphSpace<G, F, C>
where
    G: IntoEdges,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    let mut suspect = None;
    if C::SIGNED {
        for edge in graph.edge_references() {
            let cost = weight(edge);
            if is_nan(cost) || (cost < C::ZERO && suspect.is_none()) {
                suspect = Some((edge.source(), cost));
            }
        }
    }
    let is_isolated =
        !graph.edge_references().any(|edge| edge.source() == from || edge.target() == from);
    GraphSpace { graph, from, to, weight, suspect, is_isolated }
}

impl<G: IntoEdges, F: Clone, C: Copy> GraphSpace<G, F, C> {
    /// The same graph with other ends, in constant time. Call [`checked`](Self::checked) on the
    /// result if `from` may be absent, which makes a `Csr`, an `adj::List` or the index of a
    /// `GraphMap` panic.
    #[must_use]
    pub fn between(&self, from: G::NodeId, to: G::NodeId) -> Self {
        let is_isolated = self.is_isolated && from == self.from;
        Self { from, to, weight: self.weight.clone(), is_isolated, ..*self }
    }
}

impl<G: IntoEdges<NodeId: Debug> + IntoNodeIdentifiers, F, C> GraphSpace<G, F, C> {
    /// The same space, once both its ends have been found among the graph's nodes.
    ///
    /// # Errors
    ///
    /// [`Error::Setting`], which names an end that is absent.
    pub fn checked(self) -> Result<Self, Error> {
        let is_absent = |&end: &G::NodeId| !self.graph.node_identifiers().any(|node| node == end);
        match [self.from, self.to].into_iter().find(is_absent) {
            Some(end) => Err(Error::Setting(format!("the graph has no node {end:?}"))),
            None => Ok(self),
        }
    }
}

impl<G: IntoEdges<NodeId: Debug>, F, C> Debug for GraphSpace<G, F, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphSpace")
            .field("from", &self.from)
            .field("to", &self.to)
            .finish_non_exhaustive()
    }
}

impl<G, F, C> StateSpace for GraphSpace<G, F, C>
where
    G: IntoEdges<NodeId: Eq + Hash + Debug, EdgeId: Debug>,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    type State = G::NodeId;
    type Action = G::EdgeId;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = G::NodeId> {
        [self.from]
    }

    #[inline]
    fn is_goal(&self, node: &G::NodeId) -> bool {
        *node == self.to
    }

    #[inline]
    fn successors(&self, node: &G::NodeId, mut emit: impl FnMut(G::EdgeId, G::NodeId, C)) {
        if self.is_isolated && *node == self.from {
            return;
        }
        let mut leaving = None;
        for mut edge in self.graph.edges(*node) {
            let mut next = edge.target();
            if edge.source() != *node {
                next = edge.source();
                edge = as_stored(self.graph, edge, &mut leaving);
            }
            emit(edge.id(), next, (self.weight)(edge));
        }
    }

    fn suspect_cost(&self) -> Option<(G::NodeId, C)> {
        self.suspect
    }
}

/// A `MatrixGraph` lists an incoming edge with its ends swapped, and so its reversal lists every
/// edge. This finds the edge as it really is, among those `leaving` the node, which it fills in.
#[cold]
fn as_stored<G: IntoEdges>(
    graph: G,
    swapped: G::EdgeRef,
    leaving: &mut Option<Vec<G::EdgeRef>>,
) -> G::EdgeRef {
    let leaves = |edge: &G::EdgeRef| edge.source() == swapped.target();
    let leaving = leaving.get_or_insert_with(|| graph.edge_references().filter(leaves).collect());
    let is_same =
        |edge: &&G::EdgeRef| edge.target() == swapped.source() && is_same_weight(**edge, swapped);
    leaving.iter().find(is_same).copied().unwrap_or(swapped)
}

/// Tells parallel edges apart, which their ids may not do once the ends are swapped.
fn is_same_weight<E: EdgeRef>(one: E, other: E) -> bool {
    std::ptr::eq(one.weight(), other.weight())
}

impl<G, F, C> Reversible for GraphSpace<G, F, C>
where
    G: IntoEdgesDirected<NodeId: Eq + Hash + Debug, EdgeId: Debug>,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    fn goals(&self) -> impl IntoIterator<Item = G::NodeId> {
        // Nothing enters an absent node, and it must not be asked for its index.
        let is_entered = self.graph.edges_directed(self.to, Incoming).next().is_some();
        (is_entered || self.to == self.from).then_some(self.to)
    }

    #[inline]
    fn predecessors(&self, node: &G::NodeId, mut emit: impl FnMut(G::NodeId, C)) {
        for edge in self.graph.edges_directed(*node, Incoming) {
            if edge.target() == *node {
                emit(edge.source(), (self.weight)(edge));
            } else {
                // A `MatrixGraph` has swapped the ends, so ask for the edge as `successors` does.
                let is_same =
                    |real: &G::EdgeRef| real.target() == *node && is_same_weight(*real, edge);
                let real = self.graph.edges(edge.target()).find(is_same);
                emit(edge.target(), (self.weight)(real.unwrap_or(edge)));
            }
        }
    }
}

impl<G: IntoEdges + NodeIndexable, F, C> Indexed for GraphSpace<G, F, C>
where
    Self: StateSpace<State = G::NodeId>,
{
    fn index_count(&self) -> usize {
        self.graph.node_bound() + usize::from(self.is_isolated)
    }

    #[inline]
    fn index(&self, node: &G::NodeId) -> usize {
        match self.is_isolated && *node == self.from {
            true => self.graph.node_bound(),
            false => self.graph.to_index(*node),
        }
    }
}

impl<G: IntoEdges + NodeIndexable, F, C> Enumerable for GraphSpace<G, F, C>
where
    Self: StateSpace<State = G::NodeId>,
{
    fn state_at(&self, index: usize) -> G::NodeId {
        match self.is_isolated && index == self.graph.node_bound() {
            true => self.from,
            false => self.graph.from_index(index),
        }
    }
}
