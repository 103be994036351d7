//! Which successors of a beam's layer become candidates for the next.

use std::fmt::Debug;
use std::hash::Hash;

use super::{Label, Link, least};
use crate::model::{Cost, Forward, Halt, StateSpace, beats, checked};
use crate::run::Budget;
use crate::storage::{Front, covers};

/// What a pass does with a state that an earlier layer had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeats {
    /// There are none, so earlier layers are not kept.
    Impossible,
    Dropped,
    /// It goes on again if it is now cheaper.
    Reopened,
}

/// What a state of a layer holds besides its cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect<C> {
    pub(super) estimate: C,
    pub(super) link: Link,
}

/// What decides whether a state is worth a place among the candidates.
#[derive(Debug)]
pub(super) struct Sieve<T, C> {
    pub(super) repeats: Repeats,
    pub(super) earlier: Front<T, C, ()>,
    /// The cost of the best path known, from any pass.
    pub(super) incumbent: Option<C>,
    /// That path's last move, until it is taken.
    pub(super) goal: Option<Label<C>>,
    /// The least that a path may cost which this pass has lost.
    pub(super) least_lost: Option<C>,
}

impl<T, C> Default for Sieve<T, C> {
    fn default() -> Self {
        let (earlier, incumbent, goal, least_lost) = Default::default();
        Self { repeats: Repeats::Impossible, earlier, incumbent, goal, least_lost }
    }
}

impl<T: Clone + Eq + Hash + Debug, C: Cost> Sieve<T, C> {
    pub(super) fn reset(&mut self, repeats: Repeats, incumbent: Option<C>) {
        self.earlier.clear();
        (self.repeats, self.incumbent, self.goal) = (repeats, incumbent, None);
        self.least_lost = None;
    }

    #[inline]
    pub(super) fn may_improve(&self, bound: C) -> bool {
        self.incumbent.is_none_or(|incumbent| beats(bound, incumbent))
    }

    pub(super) fn lose(&mut self, bound: C) {
        self.least_lost = Some(least(self.least_lost, bound));
    }

    /// Duplicates and dominated states are turned away before their estimate is worked out.
    #[inline(always)]
    pub(super) fn offer<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        candidates: &mut Front<T, C, Prospect<C>>,
        state: T,
        label: Label<C>,
        estimate: impl FnOnce(&T) -> Option<C>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let Label { cost, link } = label;
        if space.is_goal(&state) {
            if self.incumbent.is_none_or(|best| cost < best) && !budget.is_over_cap(cost) {
                (self.incumbent, self.goal) = (Some(cost), Some(label));
            }
            if !(C::MAXIMISES && space.passes_goals()) {
                return Ok(());
            }
        }
        let key = budget.key_of(space, &state);
        candidates.offer(
            space,
            (state, key),
            cost,
            #[inline(always)]
            |state, known| {
                if self.repeats != Repeats::Impossible && self.is_repeat(space, state, key, cost) {
                    return Ok(None);
                }
                let estimate = known.map_or_else(|| estimate(state), |known| Some(known.estimate));
                let Some(estimate) = checked(state, estimate)? else { return Ok(None) };
                let is_wanted = budget
                    .bound::<Forward>(cost, estimate, state)
                    .is_some_and(|bound| self.may_improve(bound));
                Ok(is_wanted.then_some(Prospect { estimate, link }))
            },
        )
    }

    #[inline(never)]
    fn is_repeat<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        state: &T,
        key: Option<u64>,
        cost: C,
    ) -> bool {
        let drops = self.repeats == Repeats::Dropped;
        let rival = self.earlier.rivals(state, key).find(|rival| {
            (rival.cost <= cost && covers(space, key, &rival.state, state))
                || (drops && rival.state == *state)
        });
        let Some(earlier_cost) = rival.map(|rival| rival.cost) else { return false };
        if cost < earlier_cost {
            self.lose(cost);
        }
        true
    }
}
