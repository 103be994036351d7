//! A petgraph space whose nodes and arcs have the numbers of their DIMACS file.

use petgraph::graph::{EdgeIndex, NodeIndex};
use search::{Indexed, Reversible, StateSpace};

/// An engine's errors quote states by `Debug`, so the states themselves must count from 1.
pub struct Numbered<S>(pub S);

#[inline]
fn number(node: NodeIndex) -> u32 {
    node.index() as u32 + 1
}

#[inline]
fn node(number: u32) -> NodeIndex {
    NodeIndex::new(number as usize - 1)
}

impl<S: StateSpace<State = NodeIndex, Action = EdgeIndex>> StateSpace for Numbered<S> {
    type State = u32;
    type Action = usize;
    type Cost = S::Cost;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        self.0.starts().into_iter().map(number)
    }

    #[inline]
    fn is_goal(&self, state: &u32) -> bool {
        self.0.is_goal(&node(*state))
    }

    #[inline]
    fn successors(&self, state: &u32, mut emit: impl FnMut(usize, u32, S::Cost)) {
        self.0
            .successors(&node(*state), |arc, next, cost| emit(arc.index() + 1, number(next), cost));
    }

    fn suspect_cost(&self) -> Option<(u32, S::Cost)> {
        self.0.suspect_cost().map(|(tail, cost)| (number(tail), cost))
    }
}

impl<S: Reversible<State = NodeIndex, Action = EdgeIndex>> Reversible for Numbered<S> {
    fn goals(&self) -> impl IntoIterator<Item = u32> {
        self.0.goals().into_iter().map(number)
    }

    #[inline]
    fn predecessors(&self, state: &u32, mut emit: impl FnMut(u32, S::Cost)) {
        self.0.predecessors(&node(*state), |previous, cost| emit(number(previous), cost));
    }
}

impl<S: Indexed<State = NodeIndex, Action = EdgeIndex>> Indexed for Numbered<S> {
    fn index_count(&self) -> usize {
        self.0.index_count()
    }

    #[inline]
    fn index(&self, state: &u32) -> usize {
        self.0.index(&node(*state))
    }
}
