//! A reference to a space is that space, and so is a space with a further part, but for that part.

use std::hash::Hash;

use super::parts::{Anywhere, Applies, Classes, Dominates, Index, Reverse, Sizes, Stages, TwoWay};
use crate::model::{
    Enumerable, Failure, InPlace, Indexed, Reversible, Space, StateSpace, Undirected,
};

/// What a part may change of its `base`.
pub trait Part<S: StateSpace> {
    #[inline]
    fn is_goal(&self, base: &S, state: &S::State) -> bool {
        base.is_goal(state)
    }

    #[inline]
    fn has_moves(&self, _base: &S, _: &S::State) -> bool {
        true
    }

    #[inline]
    fn canonical(&self, base: &S, state: &S::State) -> Option<S::State> {
        base.canonical(state)
    }

    #[inline]
    fn class_size(&self, base: &S, state: &S::State) -> Option<u64> {
        base.class_size(state)
    }

    #[inline]
    fn dominance_key(&self, base: &S, state: &S::State) -> Option<impl Hash + Eq> {
        base.dominance_key(state)
    }

    #[inline]
    fn dominates(&self, base: &S, a: &S::State, b: &S::State) -> bool {
        base.dominates(a, b)
    }

    #[inline]
    fn stage(&self, base: &S, state: &S::State) -> Option<usize> {
        base.stage(state)
    }

    #[inline]
    fn passes_goals(&self, base: &S) -> bool {
        base.passes_goals()
    }
}

/// A space as its base and its part.
trait Split<S, P> {
    fn base(&self) -> &S;
    fn part(&self) -> &P;
}

impl<S> Split<S, ()> for &S {
    #[inline(always)]
    fn base(&self) -> &S {
        self
    }

    #[inline(always)]
    fn part(&self) -> &() {
        &()
    }
}

impl<S, P> Split<S, P> for Space<S, P> {
    #[inline(always)]
    fn base(&self) -> &S {
        &self.base
    }

    #[inline(always)]
    fn part(&self) -> &P {
        &self.part
    }
}

/// Implements each trait for each of the types before it, by asking their base.
macro_rules! forward {
    ($([$($more:tt)*] $space:ty),+ => $name:ident $body:tt) => {$(
        impl<S: $name, $($more)*> $name for $space $body
    )+};
}

forward!([] &S, [P: Part<S>] Space<S, P> => StateSpace {
    type State = S::State;
    type Action = S::Action;
    type Cost = S::Cost;

    fn starts(&self) -> impl IntoIterator<Item = S::State> {
        self.base().starts()
    }

    #[inline]
    fn is_goal(&self, state: &S::State) -> bool {
        self.part().is_goal(self.base(), state)
    }

    #[inline(always)]
    fn successors(&self, state: &S::State, emit: impl FnMut(S::Action, S::State, S::Cost)) {
        if self.part().has_moves(self.base(), state) {
            self.base().successors(state, emit);
        }
    }

    #[inline]
    fn canonical(&self, state: &S::State) -> Option<S::State> {
        self.part().canonical(self.base(), state)
    }

    #[inline]
    fn class_size(&self, state: &S::State) -> Option<u64> {
        self.part().class_size(self.base(), state)
    }

    #[inline]
    fn dominance_key(&self, state: &S::State) -> Option<impl Hash + Eq> {
        self.part().dominance_key(self.base(), state)
    }

    #[inline]
    fn dominates(&self, a: &S::State, b: &S::State) -> bool {
        self.part().dominates(self.base(), a, b)
    }

    #[inline]
    fn stage(&self, state: &S::State) -> Option<usize> {
        self.part().stage(self.base(), state)
    }

    #[inline]
    fn passes_goals(&self) -> bool {
        self.part().passes_goals(self.base())
    }

    #[inline]
    fn failure(&self) -> Option<&Failure> {
        self.base().failure()
    }

    #[inline]
    fn heap_bytes(&self, state: &S::State) -> usize {
        self.base().heap_bytes(state)
    }

    fn suspect_cost(&self) -> Option<(S::State, S::Cost)> {
        self.base().suspect_cost()
    }
});

/// A part that adds no capability, and leaves the goals and the moves as they are.
pub trait Rule {}

impl<F> Rule for Stages<F> {}
impl<K, F> Rule for Dominates<K, F> {}
impl<F> Rule for Classes<F> {}
impl<F> Rule for Sizes<F> {}

forward!(
    [] &S, [F] Space<S, Index<F>>, [] Space<S, TwoWay>, [L, F, B] Space<S, Applies<L, F, B>>,
    [R: Rule + Part<S>] Space<S, R> => Reversible {
    fn goals(&self) -> impl IntoIterator<Item = S::State> {
        self.base().goals()
    }

    #[inline]
    fn predecessors(&self, state: &S::State, emit: impl FnMut(S::State, S::Cost)) {
        self.base().predecessors(state, emit);
    }
});

forward!(
    [] &S, [T, F] Space<S, Reverse<T, F>>, [] Space<S, TwoWay>, [L, F, B] Space<S, Applies<L, F, B>>,
    [R: Rule + Part<S>] Space<S, R>, [] Space<S, Anywhere> => Indexed {
    fn index_count(&self) -> usize {
        self.base().index_count()
    }

    #[inline]
    fn index(&self, state: &S::State) -> usize {
        self.base().index(state)
    }
});

forward!([] &S => Enumerable {
    #[inline]
    fn state_at(&self, index: usize) -> S::State {
        self.base().state_at(index)
    }
});

forward!(
    [] &S, [T, F] Space<S, Reverse<T, F>>, [F] Space<S, Index<F>>,
    [L, F, B] Space<S, Applies<L, F, B>>, [R: Rule + Part<S>] Space<S, R> => Undirected {}
);

forward!(
    [] &S, [T, F] Space<S, Reverse<T, F>>, [F] Space<S, Index<F>>, [] Space<S, TwoWay>,
    [R: Rule + Part<S>] Space<S, R> => InPlace {
    type Undo = S::Undo;

    #[inline]
    fn actions(&self, state: &S::State, last: Option<&S::Action>, emit: impl FnMut(S::Action, S::Cost)) {
        self.base().actions(state, last, emit);
    }

    #[inline]
    fn apply(&self, state: &mut S::State, action: &S::Action) -> S::Undo {
        self.base().apply(state, action)
    }

    #[inline]
    fn undo(&self, state: &mut S::State, action: &S::Action, undo: S::Undo) {
        self.base().undo(state, action, undo);
    }
});
