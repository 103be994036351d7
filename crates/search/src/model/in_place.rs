//! Moves that change a state in place, and estimates that price a move before it is made.

use std::rc::Rc;
use std::sync::Arc;

use crate::model::{Heuristic, StateSpace};

/// A space whose moves can be listed without being made, and made and taken back in place.
///
/// Call `.in_place()` on a depth-first engine to use it. The engine then asks an [`Incremental`]
/// heuristic for the price of each action, and makes only the moves that pass its bound.
///
/// ```
/// use search::{InPlace, StateSpace};
///
/// /// Sort a row by swapping neighbours.
/// struct Swaps(Vec<u8>);
///
/// impl InPlace for Swaps {
///     type Undo = ();
///
///     fn actions(&self, row: &Vec<u8>, last: Option<&usize>, mut emit: impl FnMut(usize, u32)) {
///         (1..row.len()).filter(|at| Some(at) != last).for_each(|at| emit(at, 1));
///     }
///     fn apply(&self, row: &mut Vec<u8>, &at: &usize) {
///         row.swap(at - 1, at);
///     }
///     fn undo(&self, row: &mut Vec<u8>, &at: &usize, (): ()) {
///         row.swap(at - 1, at);
///     }
/// }
///
/// impl StateSpace for Swaps {
///     type State = Vec<u8>;
///     type Action = usize;
///     type Cost = u32;
///
///     fn starts(&self) -> impl IntoIterator<Item = Vec<u8>> {
///         [self.0.clone()]
///     }
///     fn is_goal(&self, row: &Vec<u8>) -> bool {
///         row.is_sorted()
///     }
///     fn successors(&self, row: &Vec<u8>, mut emit: impl FnMut(usize, Vec<u8>, u32)) {
///         self.actions(row, None, |at, cost| emit(at, self.applied(row, &at), cost));
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot make its moves in place",
    note = "implement `search::InPlace` for it: `actions`, `apply` and `undo`; or drop `.in_place()`"
)]
pub trait InPlace: StateSpace {
    /// What a move destroys and [`undo`](Self::undo) needs back: `()` if the action says it all.
    type Undo: Clone;

    /// Calls `emit(action, cost)` for the moves out of `state`, which `last` led to.
    ///
    /// Without `last`, these are the moves of [`successors`](StateSpace::successors). With it,
    /// leave out those that are pointless after it: its inverse, say, or one order of two moves
    /// that commute. From any state, some optimal path that repeats no state must remain. The
    /// checker tests that.
    ///
    /// An engine that also prunes by a transposition table, by dominance or by symmetry gives no
    /// `last`: each rule might drop the path that the other counts on.
    fn actions(
        &self,
        state: &Self::State,
        last: Option<&Self::Action>,
        emit: impl FnMut(Self::Action, Self::Cost),
    );

    /// Makes a move that [`actions`](Self::actions) gave for `state`.
    fn apply(&self, state: &mut Self::State, action: &Self::Action) -> Self::Undo;

    /// Takes back the move that [`apply`](Self::apply) made last.
    fn undo(&self, state: &mut Self::State, action: &Self::Action, undo: Self::Undo);

    /// A copy of `state` with the move made.
    #[inline]
    fn applied(&self, state: &Self::State, action: &Self::Action) -> Self::State {
        let mut child = state.clone();
        self.apply(&mut child, action);
        child
    }
}

/// A [`Heuristic`] that gives a child's estimate before the child exists.
///
/// [`incremental`](crate::incremental) makes one of closures. [`Zero`](crate::Zero), any
/// [`estimate`](crate::estimate) and any `dyn Heuristic` are incremental, the last two by making
/// the move on a copy; so are a [`Max`](crate::Max) and a [`Sum`](crate::Sum) of incremental parts.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot price a move of `{S}`, which a search in place needs",
    note = "implement `search::Incremental` for it, or pass it as `&heuristic as &dyn Heuristic<_>`"
)]
pub trait Incremental<S: InPlace>: Heuristic<S> {
    /// What pricing needs to know of a state besides its estimate, often `()`. The engine keeps one
    /// for each move that waits. Additive pattern databases would keep each table's entry here.
    type Parts: Clone;

    /// The parts of `state`, worked out afresh. It is not asked of a dead end.
    fn parts(&self, space: &S, state: &S::State) -> Self::Parts;

    /// What [`estimate`](Heuristic::estimate) and [`parts`](Self::parts) would give after `action`,
    /// given what they give for `state`; or `None` if it leads to a dead end.
    ///
    /// By default it makes the move on a copy.
    #[inline]
    fn price(
        &self,
        space: &S,
        state: &S::State,
        estimate: S::Cost,
        parts: &Self::Parts,
        action: &S::Action,
    ) -> Option<(S::Cost, Self::Parts)> {
        let _ = parts;
        let child = space.applied(state, action);
        let estimate = self.estimate_after(space, state, estimate, action, &child)?;
        Some((estimate, self.parts(space, &child)))
    }
}

impl<S: InPlace> Incremental<S> for dyn Heuristic<S> + '_ {
    type Parts = ();

    fn parts(&self, _: &S, _: &S::State) {}
}

impl<S: InPlace> Incremental<S> for dyn Heuristic<S> + Sync + '_ {
    type Parts = ();

    fn parts(&self, _: &S, _: &S::State) {}
}

macro_rules! incremental_pointers {
    ($($pointer:ty),*) => {$(
        impl<S: InPlace, H: Incremental<S> + ?Sized> Incremental<S> for $pointer {
            type Parts = H::Parts;

            #[inline]
            fn parts(&self, space: &S, state: &S::State) -> H::Parts {
                (**self).parts(space, state)
            }

            #[inline]
            fn price(
                &self,
                space: &S,
                state: &S::State,
                estimate: S::Cost,
                parts: &H::Parts,
                action: &S::Action,
            ) -> Option<(S::Cost, H::Parts)> {
                (**self).price(space, state, estimate, parts, action)
            }
        }
    )*};
}

incremental_pointers!(&H, Box<H>, Rc<H>, Arc<H>);
