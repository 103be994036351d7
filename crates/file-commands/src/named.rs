//! A trip through a graph whose nodes and arcs are called what their file calls them.

use std::fmt;
use std::sync::OnceLock;

use domains::network::{Network, Trip};
use petgraph::graph::NodeIndex;
use search::{Indexed, Reversible, StateSpace};

/// The one graph of this process. Errors and the checker quote states by `Debug`, so a node must
/// find its own name, and a reference in each would make it four times as large.
static NETWORK: OnceLock<Network> = OnceLock::new();

/// Makes `network` the graph that names every [`Node`].
pub fn install(network: Network) -> &'static Network {
    NETWORK.get_or_init(|| network)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(pub NodeIndex);

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&NETWORK.get().ok_or(fmt::Error)?.name(self.0))
    }
}

/// An action is the arc's place in the file, from 1.
pub struct Named {
    network: &'static Network,
    trip: Trip<'static>,
    /// If this is not empty, it has the least cost of each node of the cheapest paths, and only the
    /// arcs of those paths are moves.
    least: Vec<Option<i64>>,
}

impl Named {
    pub fn new(network: &'static Network, from: NodeIndex, to: NodeIndex) -> Self {
        Self { network, trip: network.trip(from, to), least: Vec::new() }
    }

    /// Keeps only the cheapest paths, given the `least` cost of each node that the start reaches.
    pub fn only_cheapest(mut self, least: Vec<Option<i64>>) -> Self {
        self.least = least;
        let mut kept = vec![None; self.least.len()];
        let mut pending = Vec::from_iter(self.goals());
        while let Some(node) = pending.pop() {
            let at = node.0.index();
            if kept[at].is_none() {
                kept[at] = self.least[at];
                self.predecessors(&node, |previous, _| pending.push(previous));
            }
        }
        Self { least: kept, ..self }
    }

    #[inline]
    fn keeps(&self, tail: NodeIndex, head: NodeIndex, cost: i64) -> bool {
        let Some(&before) = self.least.get(tail.index()) else { return true };
        let after = before.and_then(|before| before.checked_add(cost));
        after.is_some() && after == self.least[head.index()]
    }
}

impl StateSpace for Named {
    type State = Node;
    type Action = usize;
    type Cost = i64;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        self.trip.starts().into_iter().map(Node)
    }

    #[inline]
    fn is_goal(&self, node: &Node) -> bool {
        self.trip.is_goal(&node.0)
    }

    #[inline]
    fn successors(&self, node: &Node, mut emit: impl FnMut(usize, Node, i64)) {
        self.trip.successors(&node.0, |arc, next, cost| {
            if self.keeps(node.0, next, cost) {
                emit(self.network.place(arc), Node(next), cost);
            }
        });
    }

    fn suspect_cost(&self) -> Option<(Node, i64)> {
        self.trip.suspect_cost().map(|(tail, cost)| (Node(tail), cost))
    }
}

impl Reversible for Named {
    fn goals(&self) -> impl IntoIterator<Item = Node> {
        self.trip.goals().into_iter().map(Node)
    }

    #[inline]
    fn predecessors(&self, node: &Node, mut emit: impl FnMut(Node, i64)) {
        self.trip.predecessors(&node.0, |previous, cost| {
            if self.keeps(previous, node.0, cost) {
                emit(Node(previous), cost);
            }
        });
    }
}

impl Indexed for Named {
    fn index_count(&self) -> usize {
        self.trip.index_count()
    }

    #[inline]
    fn index(&self, node: &Node) -> usize {
        self.trip.index(&node.0)
    }
}
