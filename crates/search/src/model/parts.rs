//! The rules and the capabilities that a space of closures can be given.

use std::hash::Hash;

use super::forwarding::Part;
use crate::model::{InPlace, Indexed, Reversible, Space, StateSpace, Undirected};

// The crate does not export these, so they are free to change.
#[derive(Clone, Debug)]
pub struct Reverse<T, F>(Vec<T>, F);
#[derive(Clone, Debug)]
pub struct Index<F>(usize, F);
#[derive(Clone, Debug)]
pub struct TwoWay;
#[derive(Clone, Debug)]
pub struct Applies<L, F, B>(L, F, B);
#[derive(Clone, Debug)]
pub struct Stages<F>(F);
#[derive(Clone, Debug)]
pub struct Dominates<K, F>(K, F);
#[derive(Clone, Debug)]
pub struct Classes<F>(F);
#[derive(Clone, Debug)]
pub struct Sizes<F>(F);
#[derive(Clone, Debug)]
pub struct Anywhere;

impl<T, S: StateSpace<State = T>, P> Space<S, P> {
    fn with<Q>(self, part: Q) -> Space<Self, Q> {
        Space { base: self, part }
    }

    /// Makes the space [`Reversible`], given all its goals and the `(previous, cost)` moves into a
    /// state.
    pub fn reversible<J: IntoIterator<Item = (T, S::Cost)>, F: Fn(&T) -> J>(
        self,
        goals: impl IntoIterator<Item = T>,
        predecessors: F,
    ) -> Space<Self, Reverse<T, F>> {
        self.with(Reverse(goals.into_iter().collect(), predecessors))
    }

    /// Makes the space [`Indexed`], given an index below `count` for each state.
    pub fn indexed<F: Fn(&T) -> usize>(self, count: usize, index: F) -> Space<Self, Index<F>> {
        self.with(Index(count, index))
    }

    /// Makes the space [`Undirected`]: it promises that every move can be undone by one move.
    pub fn undirected(self) -> Space<Self, TwoWay> {
        self.with(TwoWay)
    }

    /// Gives each state its [`stage`](StateSpace::stage).
    pub fn staged<F: Fn(&T) -> usize>(self, stage: F) -> Space<Self, Stages<F>> {
        self.with(Stages(stage))
    }

    /// Says, of two states with the same `key`, whether the first
    /// [`dominates`](StateSpace::dominates) the second.
    pub fn dominance<Key: Hash + Eq, K: Fn(&T) -> Key, F: Fn(&T, &T) -> bool>(
        self,
        key: K,
        dominates: F,
    ) -> Space<Self, Dominates<K, F>> {
        self.with(Dominates(key, dominates))
    }

    /// Gives each state its [`canonical`](StateSpace::canonical) form.
    pub fn symmetric<F: Fn(&T) -> T>(self, canonical: F) -> Space<Self, Classes<F>> {
        self.with(Classes(canonical))
    }

    /// Gives each state the [size of its class](StateSpace::class_size), for a census.
    pub fn with_class_size<F: Fn(&T) -> u64>(self, size: F) -> Space<Self, Sizes<F>> {
        self.with(Sizes(size))
    }

    /// Lets a path end in any state. It still goes no further than a goal.
    ///
    /// ```
    /// use search::{Dp, Gain, space};
    ///
    /// let deals = space(0, |&day: &usize| [((), day + 1, Gain([18, -5][day]))], |&day| day == 2);
    /// assert_eq!(Dp::new().solve(&deals.ending_anywhere())?.cost(), Some(Gain(18)));
    /// # Ok::<(), search::Error>(())
    /// ```
    pub fn ending_anywhere(self) -> Space<Self, Anywhere> {
        self.with(Anywhere)
    }
}

/// Makes `space` an [`InPlace`] one, given its `(action, cost)` moves after a last action, and how
/// to make one and take it back. What `apply` returns is handed to `undo`.
pub fn in_place<S, J, U, L, F, B>(
    space: S,
    actions: L,
    apply: F,
    undo: B,
) -> Space<S, Applies<L, F, B>>
where
    S: StateSpace,
    J: IntoIterator<Item = (S::Action, S::Cost)>,
    L: Fn(&S::State, Option<&S::Action>) -> J,
    F: Fn(&mut S::State, &S::Action) -> U,
    B: Fn(&mut S::State, &S::Action, U),
{
    Space { base: space, part: Applies(actions, apply, undo) }
}

impl<S: StateSpace> Part<S> for () {}
impl<S: StateSpace> Part<S> for TwoWay {}
impl<S: StateSpace, F> Part<S> for Index<F> {}
impl<S: StateSpace, T, F> Part<S> for Reverse<T, F> {}
impl<S: StateSpace, L, F, B> Part<S> for Applies<L, F, B> {}

impl<S: StateSpace, F: Fn(&S::State) -> usize> Part<S> for Stages<F> {
    #[inline]
    fn stage(&self, _: &S, state: &S::State) -> Option<usize> {
        Some(self.0(state))
    }
}

impl<S: StateSpace, Key: Hash + Eq, K, F> Part<S> for Dominates<K, F>
where
    K: Fn(&S::State) -> Key,
    F: Fn(&S::State, &S::State) -> bool,
{
    #[inline]
    fn dominance_key(&self, _: &S, state: &S::State) -> Option<impl Hash + Eq> {
        Some(self.0(state))
    }

    #[inline]
    fn dominates(&self, _: &S, a: &S::State, b: &S::State) -> bool {
        self.1(a, b)
    }
}

impl<S: StateSpace, F: Fn(&S::State) -> S::State> Part<S> for Classes<F> {
    #[inline]
    fn canonical(&self, _: &S, state: &S::State) -> Option<S::State> {
        Some(self.0(state))
    }
}

impl<S: StateSpace, F: Fn(&S::State) -> u64> Part<S> for Sizes<F> {
    #[inline]
    fn class_size(&self, _: &S, state: &S::State) -> Option<u64> {
        Some(self.0(state))
    }
}

impl<S: StateSpace> Part<S> for Anywhere {
    #[inline]
    fn is_goal(&self, _: &S, _: &S::State) -> bool {
        true
    }

    #[inline]
    fn has_moves(&self, base: &S, state: &S::State) -> bool {
        base.passes_goals() || !base.is_goal(state)
    }

    #[inline]
    fn passes_goals(&self, _: &S) -> bool {
        true
    }
}

impl<S: StateSpace> Undirected for Space<S, TwoWay> {}

impl<S: StateSpace, F: Fn(&S::State) -> usize> Indexed for Space<S, Index<F>> {
    fn index_count(&self) -> usize {
        self.part.0
    }

    #[inline]
    fn index(&self, state: &S::State) -> usize {
        self.part.1(state)
    }
}

impl<S: StateSpace, J, F: Fn(&S::State) -> J> Reversible for Space<S, Reverse<S::State, F>>
where
    J: IntoIterator<Item = (S::State, S::Cost)>,
{
    fn goals(&self) -> impl IntoIterator<Item = S::State> {
        self.part.0.iter().cloned()
    }

    #[inline]
    fn predecessors(&self, state: &S::State, mut emit: impl FnMut(S::State, S::Cost)) {
        for (previous, cost) in self.part.1(state) {
            emit(previous, cost);
        }
    }
}

impl<S: StateSpace, J, U: Clone, L, F, B> InPlace for Space<S, Applies<L, F, B>>
where
    J: IntoIterator<Item = (S::Action, S::Cost)>,
    L: Fn(&S::State, Option<&S::Action>) -> J,
    F: Fn(&mut S::State, &S::Action) -> U,
    B: Fn(&mut S::State, &S::Action, U),
{
    type Undo = U;

    #[inline]
    fn actions(
        &self,
        state: &S::State,
        last: Option<&S::Action>,
        mut emit: impl FnMut(S::Action, S::Cost),
    ) {
        for (action, cost) in self.part.0(state, last) {
            emit(action, cost);
        }
    }

    #[inline]
    fn apply(&self, state: &mut S::State, action: &S::Action) -> U {
        self.part.1(state, action)
    }

    #[inline]
    fn undo(&self, state: &mut S::State, action: &S::Action, undo: U) {
        self.part.2(state, action, undo);
    }
}
