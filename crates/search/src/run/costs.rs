//! The one place where costs are added. A path that overflows or passes the cap is cut, and the
//! outcome then claims only what the cut leaves certain.

use crate::model::{
    Cost, Direction, Error, Halt, StateSpace, beats, is_nan, least, refuse_disorder, total,
};
use crate::run::{Budget, Overflows};

impl<S: StateSpace> Budget<'_, S> {
    /// The sum of `cost` and `more`, or `None` if the path must be dropped because the sum does not
    /// fit or is over the [cap](crate::Capped). Use it for a move's cost and for an estimate alike.
    ///
    /// A search that then finds nothing stops for the cap, or fails with [`Error::Overflow`] if the
    /// dropped path may have been the answer. It takes later moves to cost no less than zero, unless
    /// they are gains, which it does not hold to the cap.
    #[inline(always)]
    pub fn add(&mut self, cost: S::Cost, more: S::Cost) -> Option<S::Cost> {
        let Some(sum) = cost.checked_add(more) else {
            self.set_aside([cost, more]);
            return None;
        };
        (S::Cost::MAXIMISES || !self.is_over_cap(sum)).then_some(sum)
    }

    /// Notes that a path was dropped because the sum of `terms` overflowed.
    pub(crate) fn set_aside(&mut self, terms: [S::Cost; 2]) {
        self.lose(None, terms, terms);
    }

    /// The cost of a path that goes on by `step` to `end`, unless it does not fit. The path then
    /// matters until a cheaper one to `end` is shown to [`review`](Self::review).
    #[inline(always)]
    pub(crate) fn extend<D: Direction<S>>(
        &mut self,
        cost: S::Cost,
        step: S::Cost,
        end: &S::State,
    ) -> Option<S::Cost> {
        let sum = cost.checked_add(step);
        if sum.is_none() {
            self.lose(Some((end.clone(), D::BACKWARD)), [cost, step], [cost, step]);
        }
        sum
    }

    /// As [`extend`](Self::extend), for a search that compares no bounds and so can go on after a
    /// gain has overflowed. It must call [`Overflows::refuse_if_signed`] after its review.
    #[inline(always)]
    pub(crate) fn extend_any(
        &mut self,
        cost: S::Cost,
        step: S::Cost,
        end: &S::State,
    ) -> Option<S::Cost> {
        let sum = cost.checked_add(step);
        if sum.is_none() {
            std::hint::cold_path();
            self.findings.overflows.add(Some((end.clone(), false)), [cost, step], [cost, step]);
        }
        sum
    }

    /// The least that a whole path through `end` can cost, unless that does not fit or is over the cap.
    #[inline(always)]
    pub(crate) fn bound<D: Direction<S>>(
        &mut self,
        cost: S::Cost,
        estimate: S::Cost,
        end: &S::State,
    ) -> Option<S::Cost> {
        let Some(sum) = total(cost, estimate) else {
            self.lose(Some((end.clone(), D::BACKWARD)), [cost, S::Cost::ZERO], [cost, estimate]);
            return None;
        };
        (!self.is_over_cap(sum)).then_some(sum)
    }

    #[cold]
    #[inline(never)]
    fn lose(&mut self, end: Option<(S::State, bool)>, reach: [S::Cost; 2], whole: [S::Cost; 2]) {
        self.findings.overflows.add(end, reach, whole);
        if S::Cost::MAXIMISES {
            // Further gains or losses could bring the path back in range, so nothing is certain.
            self.findings.overflows.is_fatal = true;
            self.check_at(0);
        }
    }

    /// Forgets the paths in direction `D` that overflowed, where `cost_of` their end is less.
    #[inline]
    pub(crate) fn review<D: Direction<S>>(
        &mut self,
        cost_of: &dyn Fn(&S::State) -> Option<S::Cost>,
    ) {
        if !self.findings.overflows.is_empty() {
            self.findings.overflows.review(D::BACKWARD, cost_of);
        }
    }

    /// The paths that have overflowed.
    pub(crate) fn overflows(&mut self) -> &mut Overflows<S::State, S::Cost> {
        &mut self.findings.overflows
    }

    /// The most that a path may cost, if the engine is [`Capped`](crate::Capped).
    #[inline]
    pub(crate) fn cap(&self) -> Option<S::Cost> {
        self.findings.cap
    }

    pub(crate) fn set_cap(&mut self, cap: S::Cost) -> Result<(), Halt> {
        if is_nan(cap) {
            return Err(Error::Setting("the cap on cost is NaN".into()).into());
        }
        self.findings.cap = Some(least(self.cap(), cap));
        refuse_disorder(cap)
    }

    /// Whether `bound`, the least that some paths cost, is over the cap by more than rounding. If
    /// so, they count as cut.
    #[inline(always)]
    pub(crate) fn is_over_cap(&mut self, bound: S::Cost) -> bool {
        let is_over = self.cap().is_some_and(|cap| beats(cap, bound));
        if is_over {
            std::hint::cold_path();
            self.findings.least_cut = Some(least(self.findings.least_cut, bound));
        }
        is_over
    }

    /// Whether a path has been cut, by the cap or by an overflow.
    pub(crate) fn has_cut(&self) -> bool {
        self.findings.least_cut.is_some() || !self.findings.overflows.is_empty()
    }

    /// Forgets the cuts, for a search that begins again.
    pub(crate) fn forget_cuts(&mut self) {
        (self.findings.least_cut, self.findings.overflows) = Default::default();
    }

    /// Notes a move from one layer of a breadth-first search to the next.
    pub(crate) fn note_step(&mut self, step: S::Cost) {
        self.findings.cheapest_step = Some(least(self.findings.cheapest_step, step));
    }

    /// Every path leaves the layer that has been expanded, so its cheapest step raises the bound.
    /// It says whether that is now over the cap.
    pub(crate) fn finish_layer(&mut self) -> bool {
        let Some(step) = self.findings.cheapest_step.take() else { return false };
        self.findings.doubts_cap = S::Cost::SIGNED;
        let bound = self.add(self.findings.lower_bound.unwrap_or(S::Cost::ZERO), step);
        bound.inspect(|&bound| self.prove(bound)).is_none()
    }
}
