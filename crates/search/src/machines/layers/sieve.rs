//! Which successors of a beam's layer become candidates for the next.

use std::fmt::Debug;
use std::hash::Hash;

use super::{Label, Link};
use crate::model::{
    Cost, Forward, Halt, Heuristic, StateSpace, beats, checked, least, refuse_negative,
};
use crate::run::Budget;
use crate::storage::{Front, Usage, covers, hash};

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

/// A state of a layer, and its cost.
pub(super) type Member<T, C> = (T, C, Prospect<C>);

/// A move out of a layer: its action, its end, its cost and its link.
pub(super) type Child<T, A, C> = (A, T, C, Link);

/// The candidates that have some of the keys. No two parts need to know of each other, and the
/// alignment keeps their threads off each other's cache lines.
#[derive(Debug)]
#[repr(align(128))]
pub(super) struct Part<T, C> {
    pub(super) candidates: Front<T, C, Prospect<C>>,
    pub(super) sieve: Sieve<T, C>,
}

/// What decides whether a state is worth a place among the candidates.
#[derive(Debug)]
pub(super) struct Sieve<T, C> {
    pub(super) repeats: Repeats,
    pub(super) earlier: Front<T, C, ()>,
    /// The cost of the best path that this part knows of.
    pub(super) incumbent: Option<C>,
    /// That path's last move, until the pass takes it.
    pub(super) goal: Option<Label<C>>,
    /// The least that a path may cost which this part has dropped as a repeat.
    pub(super) least_lost: Option<C>,
}

default_fields!([T, C] Part<T, C> { candidates, sieve });
default_fields!([T, C] Sieve<T, C> {
    repeats: Repeats::Impossible, earlier, incumbent, goal, least_lost,
});

/// Which of so many `parts` has `state`, and every state that it can be compared with.
#[inline(always)]
pub(super) fn part_of<S: StateSpace>(
    space: &S,
    state: &S::State,
    parts: usize,
    budget: &mut Budget<'_, S>,
) -> usize {
    if parts == 1 {
        return 0;
    }
    // A front goes by the low half. The product spreads hashes whose high halves are alike.
    let hash = budget.key_of(space, state).unwrap_or_else(|| hash(state));
    (((hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) * parts as u64) >> 32) as usize
}

impl<T, C> Part<T, C> {
    pub(super) fn usage(&self) -> Usage {
        self.candidates.usage() + self.sieve.earlier.usage()
    }
}

impl<T: Clone + Eq + Hash + Debug, C: Cost> Part<T, C> {
    /// Offers the end of a move out of `parent`.
    #[inline(always)]
    pub(super) fn follow<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S>,
        (state, cost, estimate): (&T, C, C),
        (action, next, step, link): Child<T, S::Action, C>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        refuse_negative(state, step)?;
        // An action leads to a state of the class, but not to its canonical form.
        let by_class = budget.settings.symmetry;
        let estimate = |next: &T| match by_class {
            true => heuristic.estimate(space, next),
            false => heuristic.estimate_after(space, state, estimate, &action, next),
        };
        if cost.checked_add(step).is_none() && estimate(&next).is_none() {
            return Ok(());
        }
        let Some(cost) = budget.extend::<Forward>(cost, step, &next) else { return Ok(()) };
        self.offer(space, next, Label { cost, link }, estimate, budget)
    }

    /// Duplicates and dominated states are turned away before their estimate is worked out.
    #[inline(always)]
    pub(super) fn offer<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        state: T,
        label: Label<C>,
        estimate: impl FnOnce(&T) -> Option<C>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let (Self { candidates, sieve }, Label { cost, link }) = (self, label);
        if space.is_goal(&state) {
            if sieve.incumbent.is_none_or(|best| cost < best) && !budget.is_over_cap(cost) {
                (sieve.incumbent, sieve.goal) = (Some(cost), Some(label));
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
                if sieve.repeats != Repeats::Impossible && sieve.is_repeat(space, state, key, cost)
                {
                    return Ok(None);
                }
                let estimate = known.map_or_else(|| estimate(state), |known| Some(known.estimate));
                let Some(estimate) = checked(state, estimate)? else { return Ok(None) };
                let is_wanted = budget
                    .bound::<Forward>(cost, estimate, state)
                    .is_some_and(|bound| sieve.may_improve(bound));
                Ok(is_wanted.then_some(Prospect { estimate, link }))
            },
        )
    }
}

impl<T: Clone + Eq + Hash + Debug, C: Cost> Sieve<T, C> {
    #[inline]
    pub(super) fn may_improve(&self, bound: C) -> bool {
        self.incumbent.is_none_or(|incumbent| beats(bound, incumbent))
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
            self.least_lost = Some(least(self.least_lost, cost));
        }
        true
    }
}
