//! Every optimal path at once, as a graph.

mod build;
mod count;
mod list;
mod near_ties;
mod range;
mod shape;

pub(crate) use build::{build_by_label, build_cheapest, refuse_absorbing};
pub use list::Paths;

use self::shape::Shape;

use crate::model::{Cost, StateSpace};
use crate::run::{Guarantee, Outcome, Solution};

/// Every optimal path of a search, held as the graph of the states and moves on them.
///
/// Its size is that of the graph, however many paths there are. Paths are ordered by the order in
/// which the model emits its starts and successors. Parallel moves make different paths.
///
/// Where a cycle of zero cost touches an optimal path, the paths are those that repeat no state.
/// They can be listed but not counted, and [`states`](Self::states) and [`moves`](Self::moves)
/// include the cycle.
///
/// ```
/// use search::{Bfs, space};
///
/// let stairs = space(0, |&n: &u8| [("one", n + 1, 1), ("two", n + 2, 1)], |&n| n == 5);
/// let paths = Bfs::new().solve_all(&stairs)?.into_solution().unwrap();
/// assert_eq!(paths.count()?, 3_u8.into());
/// assert_eq!(paths.nth(2_u8)?.unwrap().actions(), ["two", "two", "one"]);
/// for path in &paths {
///     assert_eq!(path.cost(), 3);
/// }
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct OptimalPaths<T, A, C> {
    shape: Shape,
    states: Vec<T>,
    /// The action and the cost of each edge.
    actions: Vec<A>,
    costs: Vec<C>,
    cost: C,
    dearest: C,
    guarantee: Guarantee,
}

/// The [`OptimalPaths`] of the space `S`.
pub type OptimalPathsOf<S> =
    OptimalPaths<<S as StateSpace>::State, <S as StateSpace>::Action, <S as StateSpace>::Cost>;

impl<T, A, C: Cost> OptimalPaths<T, A, C> {
    /// The cost of the paths. Paths of the fewest moves may differ in cost, and this is the least.
    pub fn cost(&self) -> C {
        self.cost
    }

    pub(crate) fn dearest_cost(&self) -> C {
        self.dearest
    }

    /// What the engine promises of each path.
    pub fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    /// The states that lie on an optimal path. Without a zero-cost cycle, each comes before those
    /// that it leads to.
    pub fn states(&self) -> &[T] {
        &self.states
    }

    /// The places in [`states`](Self::states) where the paths begin.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = usize> {
        self.shape.starts.iter().map(|&start| start as usize)
    }

    /// The moves that lie on an optimal path, as `(from, action, to, cost)`, with `from` and `to`
    /// as places in [`states`](Self::states).
    pub fn moves(&self) -> impl Iterator<Item = (usize, &A, usize, C)> {
        (0..self.states.len()).flat_map(move |from| {
            let edges = self.shape.edges_of(from);
            edges
                .map(move |edge| (from, &self.actions[edge], self.shape.to(edge), self.costs[edge]))
        })
    }
}

impl<T: Clone, A: Clone, C: Cost> OptimalPaths<T, A, C> {
    /// Lists the paths lazily.
    pub fn iter(&self) -> Paths<'_, T, A, C> {
        Paths::new(self)
    }

    /// The graph itself. Its node indexes are the places in [`states`](Self::states), and an
    /// edge's weight is its action and its cost.
    #[cfg(feature = "petgraph")]
    pub fn to_petgraph(&self) -> petgraph::graph::DiGraph<T, (A, C)> {
        use petgraph::graph::{DiGraph, NodeIndex};

        let mut graph = DiGraph::with_capacity(self.states.len(), self.actions.len());
        for state in &self.states {
            graph.add_node(state.clone());
        }
        for (from, action, to, cost) in self.moves() {
            graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), (action.clone(), cost));
        }
        graph
    }

    fn solution(
        &self,
        start: u32,
        edges: impl ExactSizeIterator<Item = usize>,
    ) -> Solution<T, A, C> {
        let (mut states, mut actions) =
            (Vec::with_capacity(edges.len() + 1), Vec::with_capacity(edges.len()));
        let mut cost = C::ZERO;
        states.push(self.states[start as usize].clone());
        for edge in edges {
            states.push(self.states[self.shape.to(edge)].clone());
            actions.push(self.actions[edge].clone());
            // Building the graph has shown that every path's cost fits.
            cost = cost.checked_add(self.costs[edge]).unwrap_or(cost);
        }
        Solution { states, actions, cost, guarantee: self.guarantee }
    }
}

impl<'a, T: Clone, A: Clone, C: Cost> IntoIterator for &'a OptimalPaths<T, A, C> {
    type Item = Solution<T, A, C>;
    type IntoIter = Paths<'a, T, A, C>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T, A, C: Cost> Outcome<OptimalPaths<T, A, C>, C> {
    /// The cost of the paths that a solved search found.
    pub fn cost(&self) -> Option<C> {
        self.solution().map(OptimalPaths::cost)
    }
}
