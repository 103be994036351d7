//! A fold's functions as a policy of the memoized machine.

use std::mem::needs_drop;

use super::folded::Folded;
use super::moves::{Move, Moves, Noted};
use crate::machines::memoized::{Memoized, Policy, evaluate};
use crate::model::{Error, Halt, StateSpace, refuse_passing};
use crate::run::{Budget, Limits, Observer, Outcome};
use crate::storage::{Layout, Storage, Usage, grow};

/// What a move shows of the state that it leads to.
pub(super) trait Shown<T> {
    type State: Clone;
    /// Whether this is a [`Fold`](super::Fold), which may stop early.
    const IS_WHOLE: bool;

    fn of(state: &T) -> Self::State;
}

pub(super) struct Nothing;
pub(super) struct Whole;

impl<T> Shown<T> for Nothing {
    type State = ();
    const IS_WHOLE: bool = false;

    #[inline]
    fn of(_: &T) {}
}

impl<T: Clone> Shown<T> for Whole {
    type State = T;
    const IS_WHOLE: bool = true;

    #[inline]
    fn of(state: &T) -> T {
        state.clone()
    }
}

/// The user's closures as the machine's policy.
pub(super) struct Folding<S: StateSpace, V, L, F, D, W: Shown<S::State>> {
    leaf: L,
    combine: F,
    decides: D,
    values: Vec<V>,
    /// The moves so far of each state that is being evaluated.
    edges: Vec<Noted<S::Action, S::Cost, W::State>>,
}

impl<S: StateSpace, V, L, F, D, W: Shown<S::State>> Folding<S, V, L, F, D, W> {
    pub(super) fn new(leaf: L, combine: F, decides: D) -> Self {
        Self { leaf, combine, decides, values: Vec::new(), edges: Vec::new() }
    }

    #[inline(always)]
    fn keep(&mut self, value: V) -> Result<u32, Halt> {
        grow::push(&mut self.values, value).map(|()| (self.values.len() - 1) as u32)
    }

    pub(super) fn run<K: Storage<S>>(
        mut self,
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
    ) -> Result<Outcome<Folded<S::State, V, K>, S::Cost>, Error>
    where
        Self: Policy<S, K, Value = u32>,
    {
        Budget::run(space, limits, observer, |budget| {
            refuse_passing(space, "a fold")?;
            let mut machine = Memoized::default();
            machine.start(space, budget)?;
            evaluate(&mut machine, space, &mut self, budget)?;
            let mut seen = foldhash::HashSet::default();
            let starts = machine.starts().filter(|&place| seen.insert(place)).collect();
            Ok(Some(Folded { places: machine.store, values: self.values, starts }))
        })
    }
}

impl<S: StateSpace, K: Layout, V, L, F, D, W: Shown<S::State>> Policy<S, K>
    for Folding<S, V, L, F, D, W>
where
    L: FnMut(&S::State) -> Result<V, Error>,
    F: FnMut(&S::State, Moves<'_, S::Action, S::Cost, V, W::State>) -> Result<V, Error>,
    D: FnMut(&S::State, Move<'_, S::Action, S::Cost, V, W::State>) -> bool,
{
    type Value = u32;
    /// Where the state's moves begin in `edges`.
    type Partial = usize;
    type Note = (S::Action, W::State);
    const MAY_DECIDE: bool = W::IS_WHOLE;

    #[inline]
    fn note(action: S::Action, next: &S::State) -> Self::Note {
        (action, W::of(next))
    }

    #[inline]
    fn goal(&mut self, state: &S::State) -> Result<u32, Halt> {
        let value = (self.leaf)(state)?;
        self.keep(value)
    }

    #[inline]
    fn begin(&mut self, _: &S, _: &S::State) -> usize {
        self.edges.len()
    }

    #[inline(always)]
    fn add(
        &mut self,
        _: &mut usize,
        edge: Noted<S::Action, S::Cost, W::State>,
    ) -> Result<(), Halt> {
        grow::push(&mut self.edges, edge)
    }

    #[inline]
    fn decides(&mut self, state: &S::State) -> bool {
        self.edges.last().is_some_and(|last| (self.decides)(state, Move::of(last, &self.values)))
    }

    #[inline(always)]
    fn end(&mut self, state: &S::State, first: usize) -> Result<u32, Halt> {
        let moves = Moves { edges: self.edges[first..].iter(), values: &self.values };
        let value = (self.combine)(state, moves)?;
        self.edges.truncate(first);
        self.keep(value)
    }

    fn usage(&self, heap: usize, notes: usize) -> Usage {
        let copies = if needs_drop::<W::State>() { notes + self.edges.len() } else { 0 };
        Usage::of_slice(&self.values) + Usage::of_slice(&self.edges) + Usage::new(0, copies * heap)
    }
}
