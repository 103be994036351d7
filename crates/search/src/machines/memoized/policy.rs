//! What the memoized machine computes.

use crate::model::{Halt, StateSpace};
use crate::storage::{Handle, Layout, Usage};

/// What a state is worth, given what its moves lead to.
pub(crate) trait Policy<S: StateSpace, K: Layout> {
    type Value: Copy;
    /// What it keeps of a state's moves so far.
    type Partial;
    /// What it wants to know of a move, besides the cost and the value.
    type Note: Clone;
    /// Whether [`decides`](Self::decides) is to be asked.
    const MAY_DECIDE: bool = false;

    fn note(action: S::Action, next: &S::State) -> Self::Note;

    /// The value of a goal that ends a path.
    fn goal(&mut self, state: &S::State) -> Result<Self::Value, Halt>;

    fn begin(&mut self, space: &S, state: &S::State) -> Self::Partial;

    /// Takes in a state's next move, in the model's order.
    fn add(
        &mut self,
        partial: &mut Self::Partial,
        edge: Edge<Self::Note, S::Cost, Self::Value>,
    ) -> Result<(), Halt>;

    /// Whether the moves of `state` after the last that was added need no value.
    fn decides(&mut self, _state: &S::State) -> bool {
        false
    }

    fn end(&mut self, state: &S::State, partial: Self::Partial) -> Result<Self::Value, Halt>;

    /// Hears of each state once it has its value, and so after all that it leads to.
    #[inline]
    fn finished(&mut self, _: Handle<S::State, K>, _: Self::Value) -> Result<(), Halt> {
        Ok(())
    }

    /// What it holds, if a state owns up to `heap` bytes and the machine keeps `notes` notes.
    fn usage(&self, heap: usize, notes: usize) -> Usage;
}

pub(crate) struct Edge<X, C, V> {
    pub(crate) note: X,
    pub(crate) cost: C,
    pub(crate) value: V,
}
