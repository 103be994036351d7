//! The three stores in which the next stage can gather.

use std::hint::select_unpredictable;

use super::{Label, Link};
use crate::model::{Cost, Halt, StateSpace};
use crate::run::Budget;
use crate::storage::{DenseStage, Front, Stage, Storage, Usage, Vacancy, grow};

type Labelled<S> = Vec<(<S as StateSpace>::State, Label<<S as StateSpace>::Cost>)>;

/// Where the states of the next stage meet, so that each keeps only its cheapest label.
pub(crate) trait NextStage<S: StateSpace, K> {
    fn usage(&self) -> Usage;

    /// The cost at which `state`, or one that dominates it, has been offered.
    fn cost_of(&self, space: &S, state: &S::State) -> Option<S::Cost>;

    fn offer(
        &mut self,
        space: &S,
        state: S::State,
        label: Label<S::Cost>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt>;

    /// Puts its states in place of those of `stage`, and returns the heap memory that they own.
    /// `held` is what the search holds elsewhere.
    fn finish(
        &mut self,
        space: &S,
        stage: &mut Labelled<S>,
        held: Usage,
        budget: &mut Budget<'_, S>,
    ) -> Result<usize, Halt>;
}

/// Which of two labels is cheaper cannot be predicted, so choose without a branch.
#[inline(always)]
fn keep_cheaper<C: Cost>(known: &mut Label<C>, label: Label<C>, is_new: bool) {
    let is_cheaper = is_new | (label.cost < known.cost);
    known.cost = select_unpredictable(is_cheaper, label.cost, known.cost);
    known.link = select_unpredictable(is_cheaper, label.link, known.link);
}

impl<S: StateSpace, K> NextStage<S, K> for Stage<S::State, Label<S::Cost>> {
    fn usage(&self) -> Usage {
        self.usage()
    }

    fn cost_of(&self, _: &S, state: &S::State) -> Option<S::Cost> {
        self.get(state).map(|label| label.cost)
    }

    #[inline(always)]
    fn offer(
        &mut self,
        space: &S,
        state: S::State,
        label: Label<S::Cost>,
        _: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let heap = space.heap_bytes(&state);
        self.offer(state, heap, label, |known| keep_cheaper(known, label, false))
    }

    fn finish(
        &mut self,
        _: &S,
        stage: &mut Labelled<S>,
        _: Usage,
        _: &mut Budget<'_, S>,
    ) -> Result<usize, Halt> {
        Ok(self.finish(stage))
    }
}

impl<S: StateSpace, K: Storage<S>> NextStage<S, K> for DenseStage<S::State, Label<S::Cost>> {
    fn usage(&self) -> Usage {
        self.usage()
    }

    fn cost_of(&self, space: &S, state: &S::State) -> Option<S::Cost> {
        self.get(K::key(space, state)).map(|label| label.cost)
    }

    #[inline(always)]
    fn offer(
        &mut self,
        space: &S,
        state: S::State,
        label: Label<S::Cost>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let merge = |known: &mut Label<_>| keep_cheaper(known, label, known.is_vacant());
        self.offer::<S, K>(space, state, merge, |usage| budget.check(usage))
    }

    fn finish(
        &mut self,
        _: &S,
        stage: &mut Labelled<S>,
        _: Usage,
        _: &mut Budget<'_, S>,
    ) -> Result<usize, Halt> {
        self.finish(stage)
    }
}

impl<S: StateSpace, K> NextStage<S, K> for Front<S::State, S::Cost, Link> {
    fn usage(&self) -> Usage {
        self.usage()
    }

    fn cost_of(&self, space: &S, state: &S::State) -> Option<S::Cost> {
        self.cost_of(space, state, true)
    }

    #[inline(always)]
    fn offer(
        &mut self,
        space: &S,
        state: S::State,
        label: Label<S::Cost>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let key = budget.key_of(space, &state);
        self.offer(space, (state, key), label.cost, |_, _| Ok(Some(label.link)))
    }

    fn finish(
        &mut self,
        space: &S,
        stage: &mut Labelled<S>,
        held: Usage,
        budget: &mut Budget<'_, S>,
    ) -> Result<usize, Halt> {
        let more = self.len().saturating_sub(stage.len()) * size_of::<(S::State, Label<S::Cost>)>();
        let usage = held + self.usage() + Usage::new(0, more);
        if more > 0 {
            budget.check(usage)?;
        }
        self.sweep(space, &mut || budget.check(usage))?;
        stage.clear();
        grow::reserve(stage, self.len())?;
        stage.extend(
            self.drain()
                .map(|(_, entry)| (entry.state, Label { cost: entry.cost, link: entry.data })),
        );
        Ok(stage.iter().map(|(state, _)| space.heap_bytes(state)).sum())
    }
}
