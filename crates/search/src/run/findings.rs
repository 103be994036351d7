//! What a search has proved and found so far, and the outcome that follows from it.

use crate::model::{Cost, Error, Failure, Halt, StateSpace, StopReason, refuse_disorder};
use crate::run::{Budget, Condition, Guarantee, Outcome, OutcomeOf, Overflows, SolutionOf, Status};

/// What a search has established. It outlives a budget when the search is run in slices.
pub(crate) struct Findings<S: StateSpace> {
    pub(super) lower_bound: Option<S::Cost>,
    pub(super) best: Option<SolutionOf<S>>,
    /// The rules of the model that have been used.
    pub(super) assumed: Condition,
    pub(super) cap: Option<S::Cost>,
    /// The least that a path may cost which the cap has cut.
    pub(super) least_cut: Option<S::Cost>,
    pub(super) overflows: Overflows<S::State, S::Cost>,
    /// The cheapest move out of the layer that a breadth-first search under a cap is expanding.
    pub(super) cheapest_step: Option<S::Cost>,
    /// Whether the engine takes negative costs, and has left the cap to one that assumes none.
    pub(crate) doubts_cap: bool,
    /// Whether the engine cannot prune by the cap, and leaves the search to one that can.
    pub(crate) declines_cap: bool,
}

default_fields!([S: StateSpace] Findings<S> {
    lower_bound, best, assumed: Condition::Always, cap, least_cut, overflows, cheapest_step,
    doubts_cap, declines_cap,
});

impl<S: StateSpace> Budget<'_, S> {
    /// Notes that no solution costs less than `bound`.
    #[inline(always)]
    pub fn prove(&mut self, bound: S::Cost) {
        if self.findings.lower_bound.is_none_or(|proved| bound > proved) {
            self.findings.lower_bound = Some(bound);
        }
    }

    /// The best bound that has been proved, unless a path that overflowed may lie below it, or one
    /// with a negative cost that the engine would take.
    pub(crate) fn lower_bound(&self) -> Option<S::Cost> {
        self.findings
            .lower_bound
            .filter(|&bound| !self.findings.doubts_cap && self.is_certain(bound))
    }

    fn is_certain(&self, bound: S::Cost) -> bool {
        bound.keeps_order() && !self.findings.overflows.may_undercut(bound)
    }

    /// Keeps `solution` as the one to return if the search stops, and tells the observer, unless
    /// it is over the cap or no better than the one that is kept.
    pub fn improve(&mut self, mut solution: SolutionOf<S>) {
        let best = self.findings.best.as_ref().map(|best| best.cost);
        if best.is_some_and(|best| best < solution.cost) || self.is_over_cap(solution.cost) {
            return;
        }
        solution.guarantee = solution.guarantee.given(self.findings.assumed);
        if best != Some(solution.cost) {
            self.show_solution(&solution);
        }
        self.findings.best = Some(solution);
    }

    /// The solution that [`improve`](Self::improve) has kept.
    pub(crate) fn incumbent(&self) -> Option<&SolutionOf<S>> {
        self.findings.best.as_ref()
    }

    /// Fails if an answer of this cost claims more than is certain.
    pub(crate) fn confirm(&self, cost: S::Cost, guarantee: Guarantee) -> Result<(), Halt> {
        match guarantee {
            Guarantee::Optimal(_) | Guarantee::WithinFactor(..) if !self.is_certain(cost) => {
                refuse_disorder(cost).and(Err(Error::Overflow.into()))
            }
            _ => Ok(()),
        }
    }

    /// The outcome of a search for one path.
    pub(crate) fn conclude(
        &mut self,
        space: &S,
        mut result: Result<Option<SolutionOf<S>>, Halt>,
    ) -> Result<OutcomeOf<S>, Error> {
        if let Ok(Some(path)) = &mut result {
            path.guarantee = path.guarantee.given(self.findings.assumed);
            if let Err(halt) = self.confirm(path.cost, path.guarantee) {
                result = Err(halt);
            }
        }
        let mut outcome = self.finish(space, result)?;
        if outcome.status != Status::Solved {
            outcome.answer = self.findings.best.clone();
        }
        Ok(outcome)
    }

    /// The outcome of `result`: solved for `Some`, unsolvable for `None` unless a path was cut, and
    /// stopped or an error for a [`Halt`].
    #[inline]
    pub(crate) fn finish<R>(
        &mut self,
        space: &S,
        result: Result<Option<R>, Halt>,
    ) -> Result<Outcome<R, S::Cost>, Error> {
        let (answer, halt) = result.map_or_else(|halt| (None, Some(halt)), |answer| (answer, None));
        let (status, lower_bound) = self.status(space, answer.is_some(), halt)?;
        Ok(Outcome { status, answer, lower_bound, stats: self.stats() })
    }

    #[inline(never)]
    fn status(
        &mut self,
        space: &S,
        is_solved: bool,
        halt: Option<Halt>,
    ) -> Result<(Status, Option<S::Cost>), Halt> {
        Failure::of(space)?;
        let Findings { cap, least_cut, ref overflows, .. } = self.findings;
        overflows.refuse_fatal()?;
        match halt {
            None if is_solved => Ok((Status::Solved, None)),
            Some(halt) => {
                Ok((Status::Stopped(halt.stop_reason().ok_or(halt)?), self.lower_bound()))
            }
            None if overflows.is_empty() && least_cut.is_none() => Ok((Status::Unsolvable, None)),
            None if !overflows.is_empty() && cap.is_none_or(|cap| overflows.may_undercut(cap)) => {
                Err(Error::Overflow.into())
            }
            None => {
                // Every path goes through one of the cuts.
                let bound = least_cut.filter(|&bound| self.is_certain(bound));
                Ok((Status::Stopped(StopReason::Cost), bound.or(cap)))
            }
        }
    }
}
