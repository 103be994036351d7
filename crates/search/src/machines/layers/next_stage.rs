//! Where the states of the next stage meet, so that each keeps only its cheapest label.

use std::fmt::Debug;
use std::hash::Hash;
use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::{Label, Link};
use crate::model::{Cost, Halt, StateSpace};
use crate::run::Budget;
use crate::storage::{DenseStage, Front, Layout, Stage, Storage, Usage, Vacancy, grow};

/// A search uses one of these stores: the last if it goes `BY_KEY`, and else that of its layout.
#[derive(Debug)]
pub(super) struct NextStage<T, C, K> {
    hashed: Stage<T, Label<C>>,
    dense: DenseStage<T, Label<C>>,
    undominated: Front<T, C, Link>,
    layout: PhantomData<K>,
}

default_fields!([T, C, K] NextStage<T, C, K> { hashed, dense, undominated, layout });

/// Which of two labels is cheaper cannot be predicted, so choose without a branch.
#[inline(always)]
fn keep_cheaper<C: Cost>(known: &mut Label<C>, label: Label<C>, is_new: bool) {
    let is_cheaper = is_new | (label.cost < known.cost);
    known.cost = select_unpredictable(is_cheaper, label.cost, known.cost);
    known.link = select_unpredictable(is_cheaper, label.link, known.link);
}

impl<T: Clone + Eq + Hash + Debug, C: Cost, K: Layout> NextStage<T, C, K> {
    pub(super) fn reset(&mut self) {
        self.hashed.clear();
        self.dense.clear();
        self.undominated.reset();
    }

    pub(super) fn usage(&self, by_key: bool) -> Usage {
        match (by_key, K::IS_DENSE) {
            (true, _) => self.undominated.usage(),
            (_, true) => self.dense.usage(),
            _ => self.hashed.usage(),
        }
    }

    /// The cost at which `state`, or one that dominates it, has been offered.
    pub(super) fn cost_of<S: StateSpace<State = T>>(&self, space: &S, state: &T) -> Option<C>
    where
        K: Storage<S>,
    {
        let label =
            if K::IS_DENSE { self.dense.get(K::key(space, state)) } else { self.hashed.get(state) };
        label.map(|label| label.cost).or_else(|| self.undominated.cost_of(space, state, true))
    }

    #[inline(always)]
    pub(super) fn offer<S: StateSpace<State = T, Cost = C>, const BY_KEY: bool>(
        &mut self,
        space: &S,
        (state, label): (T, Label<C>),
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt>
    where
        K: Storage<S>,
    {
        if BY_KEY {
            let key = budget.key_of(space, &state);
            self.undominated.offer(space, (state, key), label.cost, |_, _| Ok(Some(label.link)))
        } else if K::IS_DENSE {
            let merge = |known: &mut Label<_>| keep_cheaper(known, label, known.is_vacant());
            self.dense.offer::<S, K>(space, state, merge, |usage| budget.check(usage))
        } else {
            let heap = space.heap_bytes(&state);
            self.hashed.offer(state, heap, label, |known| keep_cheaper(known, label, false))
        }
    }

    /// Puts its states in place of those of `stage`, and returns the heap memory that they own.
    /// `held` is what the search holds elsewhere.
    pub(super) fn finish<S: StateSpace<State = T>, const BY_KEY: bool>(
        &mut self,
        space: &S,
        (stage, held): (&mut Vec<(T, Label<C>)>, Usage),
        budget: &mut Budget<'_, S>,
    ) -> Result<usize, Halt> {
        if const { !BY_KEY } {
            return if K::IS_DENSE {
                self.dense.finish(stage)
            } else {
                Ok(self.hashed.finish(stage))
            };
        }
        let front = &mut self.undominated;
        let more = front.len().saturating_sub(stage.len()) * size_of::<(T, Label<C>)>();
        let usage = held + front.usage() + Usage::new(0, more);
        if more > 0 {
            budget.check(usage)?;
        }
        front.sweep(space, &mut || budget.check(usage))?;
        stage.clear();
        grow::reserve(stage, front.len())?;
        stage.extend(
            front.drain().map(|(_, it)| (it.state, Label { cost: it.cost, link: it.data })),
        );
        Ok(stage.iter().map(|(state, _)| space.heap_bytes(state)).sum())
    }
}
