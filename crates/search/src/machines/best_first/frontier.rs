//! The open and the closed states of a best-first search.

use super::order::Order;
use crate::machines::{Ancestry, Tree};
use crate::model::StateSpace;
use crate::run::Condition;
use crate::storage::{Handle, Layout, Node, NodeId, PriorityQueue, Store, Undominated, Usage};

/// A best-first search in progress, with priorities `P` and estimates `E`. A node is flagged while
/// its state is closed.
pub struct Frontier<T, C, P, E, K: Layout> {
    pub(crate) store: Store<T, Node<C>, K>,
    pub(crate) open: PriorityQueue<P, E, K::Token<T>>,
    /// The states that have been closed together. A pause may fall among their expansions.
    pub(super) batch: Vec<Closed<T, C, E, K>>,
    pub(super) expanded: usize,
    pub(super) undominated: Undominated<T, C, K>,
    /// Whether every best path is wanted, and then the ties.
    pub(super) wants_all: bool,
    pub(super) ancestry: Ancestry,
    pub(crate) reopens: bool,
    /// How often a closed state has been opened again.
    pub(super) reopened: usize,
    pub(super) by_class: bool,
    /// Whether nearly equal priorities may leave the queue out of order.
    pub(super) may_be_rough: bool,
    /// The best goal so far, in a search for gains that goes on past goals.
    pub(super) passed: Option<(NodeId, C)>,
}

pub(crate) type FrontierOf<S, O, K> = Frontier<
    <S as StateSpace>::State,
    <S as StateSpace>::Cost,
    <O as Order<S>>::Priority,
    <O as Order<S>>::Estimate,
    K,
>;

pub(super) type Closed<T, C, E, K> = (Handle<T, K>, Label<C, E>);

/// What is known of a state that has been closed.
#[derive(Clone, Copy)]
pub(crate) struct Label<C, E> {
    pub(crate) id: NodeId,
    pub(crate) cost: C,
    pub(crate) estimate: E,
}

debug_fields!([T, C, P, E, K: Layout] Frontier<T, C, P, E, K>, store, open);

default_fields!([T, C, P, E, K: Layout] Frontier<T, C, P, E, K> {
    store, open, batch, expanded, undominated, ancestry, reopens, reopened, by_class, wants_all,
    may_be_rough, passed,
});

impl<T, C, P, E, K: Layout> Frontier<T, C, P, E, K> {
    pub(crate) fn usage(&self) -> Usage {
        let handles = self.store.handle_usage(self.open.len() + self.undominated.len());

        self.store.usage()
            + self.open.usage()
            + handles
            + self.undominated.usage()
            + self.ancestry.usage()
    }

    /// What the heuristic must be.
    pub(super) fn condition(&self) -> Condition {
        if self.reopens { Condition::Admissible } else { Condition::Consistent }
    }

    /// Whether states have been closed and are still to be expanded.
    #[inline(always)]
    pub(crate) fn is_mid_batch(&self) -> bool {
        !self.batch.is_empty()
    }

    pub(crate) fn tree<'a, S: StateSpace<State = T>>(&'a self, space: &'a S) -> Tree<'a, S, C, K> {
        Tree { store: &self.store, space, by_class: self.by_class }
    }
}
