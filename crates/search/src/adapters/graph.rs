//! Any petgraph graph as a state space.

use std::fmt::{self, Debug};
use std::hash::Hash;

use petgraph::Direction::Incoming;
use petgraph::visit::{EdgeRef, IntoEdges, IntoEdgesDirected, NodeIndexable};

use crate::cost::is_nan;
use crate::{Cost, Enumerable, Indexed, Reversible, StateSpace};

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
}

/// Makes a state space of a petgraph graph, where an edge costs `weight(edge)`.
///
/// It reads every weight once, so that an engine refuses a NaN or a negative one that it cannot
/// take even if the search would never meet it. [`GraphSpace::between`] asks of other ends without
/// reading them again.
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
    GraphSpace { graph, from, to, weight, suspect }
}

impl<G: IntoEdges, F: Clone, C: Copy> GraphSpace<G, F, C> {
    /// The same graph with other ends.
    #[must_use]
    pub fn between(&self, from: G::NodeId, to: G::NodeId) -> Self {
        Self { from, to, weight: self.weight.clone(), ..*self }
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
        for edge in self.graph.edges(*node) {
            emit(edge.id(), far_end(edge, *node), (self.weight)(edge));
        }
    }

    fn suspect_cost(&self) -> Option<(G::NodeId, C)> {
        self.suspect
    }
}

/// petgraph's graph types differ in which end of an undirected edge they call its source.
#[inline]
fn far_end<E: EdgeRef<NodeId: PartialEq>>(edge: E, near: E::NodeId) -> E::NodeId {
    if edge.target() == near { edge.source() } else { edge.target() }
}

impl<G, F, C> Reversible for GraphSpace<G, F, C>
where
    G: IntoEdgesDirected<NodeId: Eq + Hash + Debug, EdgeId: Debug>,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    fn goals(&self) -> impl IntoIterator<Item = G::NodeId> {
        [self.to]
    }

    #[inline]
    fn predecessors(&self, node: &G::NodeId, mut emit: impl FnMut(G::NodeId, C)) {
        for edge in self.graph.edges_directed(*node, Incoming) {
            emit(far_end(edge, *node), (self.weight)(edge));
        }
    }
}

impl<G: IntoEdges + NodeIndexable, F, C> Indexed for GraphSpace<G, F, C>
where
    Self: StateSpace<State = G::NodeId>,
{
    fn index_count(&self) -> usize {
        self.graph.node_bound()
    }

    #[inline]
    fn index(&self, node: &G::NodeId) -> usize {
        self.graph.to_index(*node)
    }
}

impl<G: IntoEdges + NodeIndexable, F, C> Enumerable for GraphSpace<G, F, C>
where
    Self: StateSpace<State = G::NodeId>,
{
    fn state_at(&self, index: usize) -> G::NodeId {
        self.graph.from_index(index)
    }
}
