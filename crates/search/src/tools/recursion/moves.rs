//! A state's moves as a fold shows them.

use std::fmt::Debug;
use std::slice;

use crate::machines::memoized::Edge;

/// A move with its action and its state, and the place of that state's value.
pub(super) type Noted<A, C, T> = Edge<(A, T), C, u32>;

/// A move out of a state, with the value of the state that it leads to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Move<'a, A, C, V, T = ()> {
    /// The move's action.
    pub action: &'a A,
    /// The move's own cost.
    pub cost: C,
    /// The value of the state that it leads to.
    pub value: &'a V,
    /// The state that it leads to. Only a [`Fold`](crate::Fold) keeps it.
    pub state: &'a T,
}

impl<'a, A, C: Copy, V, T> Move<'a, A, C, V, T> {
    #[inline]
    pub(super) fn of(edge: &'a Noted<A, C, T>, values: &'a [V]) -> Self {
        let (action, state) = &edge.note;
        Self { action, cost: edge.cost, value: &values[edge.value as usize], state }
    }
}

/// The moves out of a state in the model's order, as [`fold`](crate::fold) shows them.
pub struct Moves<'a, A, C, V, T = ()> {
    pub(super) edges: slice::Iter<'a, Noted<A, C, T>>,
    pub(super) values: &'a [V],
}

impl<'a, A, C: Copy, V, T> Iterator for Moves<'a, A, C, V, T> {
    type Item = Move<'a, A, C, V, T>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some(Move::of(self.edges.next()?, self.values))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.edges.size_hint()
    }
}

impl<A, C, V, T> Clone for Moves<'_, A, C, V, T> {
    fn clone(&self) -> Self {
        Self { edges: self.edges.clone(), values: self.values }
    }
}

impl<A, C: Copy, V, T> ExactSizeIterator for Moves<'_, A, C, V, T> {}

debug_fields!([A, C, V, T] Moves<'_, A, C, V, T>);
