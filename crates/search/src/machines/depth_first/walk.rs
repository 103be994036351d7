//! What a depth-first search needs of its way of making moves.

use crate::model::{Halt, StateSpace};
use crate::storage::Usage;

/// The current path, and the state at its end.
pub trait Walk: Default {
    /// A move that waits to be made.
    type Move;
    /// What is still needed of a move once it is made.
    type Made;

    /// Whether each state of the path is a copy, as a recursion needs.
    const COPIES: bool;
    /// Whether the last move may rule out the next.
    const PRUNES: bool;

    fn clear(&mut self);

    /// What it holds, if a state owns `heap` bytes and this many moves are `waiting`.
    fn usage(&self, waiting: usize, heap: usize) -> Usage;
}

/// A state to expand, and how it was reached.
#[derive(Debug)]
pub struct Place<'a, T, M, C> {
    pub(super) state: &'a T,
    /// The state before it, or itself at a start.
    pub(super) before: &'a T,
    pub(super) made: &'a M,
    pub(super) estimate: C,
}

/// A [`Walk`] through the space `S`, estimated by `H`.
pub trait Walker<S: StateSpace, H>: Walk {
    /// The move into a start. No other may be waiting.
    fn begin(&mut self, space: &S, heuristic: &H, start: S::State) -> Self::Move;

    /// Backs up to the parent of `depth` and makes the move. If that leads to a state of the
    /// path, it also gives the depth of that.
    fn enter(
        &mut self,
        space: &S,
        depth: usize,
        next: Self::Move,
    ) -> Result<(Self::Made, Option<usize>), Halt>;

    /// The last move, to be made again after a pause.
    fn again(&self, made: Self::Made) -> Self::Move;

    /// Makes a move out of `state` on a copy, and leaves the path alone.
    fn make(space: &S, state: &S::State, next: Self::Move) -> (S::State, Self::Made);

    /// The move that [`make`](Self::make) was given.
    fn unmake(state: S::State, made: Self::Made) -> Self::Move;

    fn state(&self) -> &S::State;

    /// What [`children`](Self::children) needs as the state before.
    fn before(&self) -> &S::State;

    /// Calls `visit(move, cost, estimate)` for the moves out of `place` that are worth a look, and
    /// counts all. `prunes` lets the last move rule some out.
    fn children(
        space: &S,
        heuristic: &H,
        place: Place<'_, S::State, Self::Made, S::Cost>,
        prunes: bool,
        visit: impl FnMut(Self::Move, S::Cost, S::Cost) -> Result<(), Halt>,
    ) -> Result<usize, Halt>;

    /// Remembers the path, in time proportional to what has changed.
    fn save(&mut self) -> Result<(), Halt>;

    /// The states of the path as it is, or as it was saved.
    fn states(&self, space: &S, saved: bool) -> Vec<S::State>;
}
