//! Any petgraph graph as a state space.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use foldhash::HashSet;
use petgraph::Direction::Incoming;
use petgraph::visit::{EdgeRef, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeIndexable};

use crate::model::{Cost, Enumerable, Error, Failure, Indexed, Reversible, StateSpace, is_nan};

/// The paths between two nodes of a petgraph graph, made by [`graph`].
///
/// States are node ids and actions are edge ids. It is [`Enumerable`], so `.dense()` works, and it
/// is [`Reversible`] if the graph can list incoming edges.
#[derive(Clone)]
pub struct GraphSpace<G: IntoEdges, F, C> {
    graph: G,
    from: G::NodeId,
    to: G::NodeId,
    weight: F,
    suspect: Option<(G::NodeId, C)>,
    /// An end that is absent. Several of petgraph's types panic when they are asked about such a
    /// node, so the space then has neither a start nor a goal.
    failure: Failure,
    /// The graph's nodes, once [`between`](Self::between) has needed them.
    nodes: Arc<OnceLock<HashSet<G::NodeId>>>,
}

/// Makes a state space of a petgraph graph, where an edge costs `weight(edge)`.
///
/// It reads every weight once, so that an engine refuses a NaN or a negative one that it cannot
/// take even if the search would never meet it. [`GraphSpace::between`] asks of other ends without
/// reading them again.
///
/// If an end is not in the graph, every search fails with an [`Error::Setting`] that names it.
///
/// ```
/// use petgraph::graph::DiGraph;
/// use search::{Dijkstra, graph};
///
/// let roads = DiGraph::<(), u32>::from_edges([(0, 1, 4), (1, 2, 4), (0, 2, 9)]);
/// let trip = graph(&roads, 0.into(), 2.into(), |edge| *edge.weight());
/// assert_eq!(Dijkstra::new().dense().solve(&trip)?.cost(), Some(8));
/// assert_eq!(Dijkstra::new().solve(&trip.between(2.into(), 0.into()))?.cost(), None);
/// assert!(Dijkstra::new().solve(&trip.between(7.into(), 7.into())).is_err());
/// # Ok::<(), search::Error>(())
/// ```
pub fn graph<G, F, C>(graph: G, from: G::NodeId, to: G::NodeId, weight: F) -> GraphSpace<G, F, C>
where
    G: IntoEdges<NodeId: Debug> + IntoNodeIdentifiers,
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
    let failure = absent_end([from, to], |end| graph.node_identifiers().any(|node| node == *end));
    GraphSpace { graph, from, to, weight, suspect, failure, nodes: Arc::default() }
}

fn absent_end<N: Debug>(ends: [N; 2], is_present: impl Fn(&N) -> bool) -> Failure {
    let absent = ends.iter().find(|end| !is_present(end));
    Failure::known(absent.map(|end| Error::Setting(format!("the graph has no node {end:?}"))))
}

impl<G, F: Clone, C: Copy> GraphSpace<G, F, C>
where
    G: IntoEdges<NodeId: Eq + Hash + Debug> + IntoNodeIdentifiers,
{
    /// The same graph with other ends, which are checked as [`graph`] checks them. The first call
    /// makes a set of the nodes, and later ones take constant time.
    #[must_use]
    pub fn between(&self, from: G::NodeId, to: G::NodeId) -> Self {
        let nodes = self.nodes.get_or_init(|| self.graph.node_identifiers().collect());
        let failure = absent_end([from, to], |end| nodes.contains(end));
        Self { from, to, weight: self.weight.clone(), failure, nodes: self.nodes.clone(), ..*self }
    }
}

impl<G: IntoEdges, F, C> GraphSpace<G, F, C> {
    /// The same space, if both its ends are in the graph. It tells now what a search would tell.
    ///
    /// # Errors
    ///
    /// [`Error::Setting`], which names an end that is absent.
    pub fn checked(self) -> Result<Self, Error> {
        self.failure.error().cloned().map_or(Ok(self), Err)
    }

    fn if_present(&self, end: G::NodeId) -> Option<G::NodeId> {
        self.failure.error().is_none().then_some(end)
    }
}

debug_fields!([G: IntoEdges<NodeId: Debug>, F, C] GraphSpace<G, F, C>, from, to);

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
        self.if_present(self.from)
    }

    #[inline]
    fn is_goal(&self, node: &G::NodeId) -> bool {
        *node == self.to
    }

    #[inline]
    fn successors(&self, node: &G::NodeId, mut emit: impl FnMut(G::EdgeId, G::NodeId, C)) {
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

    fn failure(&self) -> Option<&Failure> {
        Some(&self.failure)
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
        self.if_present(self.to)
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
