//! Which paths a depth-first search follows, and which goals it stops at.

use crate::model::{Cost, Heuristic, InPlace, Incremental, StateSpace, beats};
use crate::run::Budget;

pub(crate) trait Policy<C> {
    /// Whether the bound tightens as solutions are found. Children are then searched best first,
    /// and each is judged again when its turn comes.
    const IMPROVES: bool;
    /// Whether g + h bounds the paths that go on from a state.
    const BOUNDS: bool = true;

    /// Whether to follow a path of this g + h.
    fn admits<S: StateSpace<Cost = C>>(&mut self, total: C, budget: &mut Budget<'_, S>) -> bool;

    /// Whether to stop at a goal of this cost.
    fn accepts<S: StateSpace<Cost = C>>(&mut self, cost: C, budget: &mut Budget<'_, S>) -> bool;

    /// The cost to beat, if that is all that it asks.
    fn best(&self) -> Option<C> {
        None
    }
}

/// The limit of one pass of IDA*, and what it has cut off.
#[derive(Clone, Copy, Debug)]
pub struct Threshold<C> {
    pub(crate) limit: C,
    /// The least total that was over the limit, if there was `any`.
    least: C,
    any: bool,
}

impl<C: Cost> Threshold<C> {
    pub(crate) fn new(limit: C) -> Self {
        Self { limit, least: limit, any: false }
    }

    /// The limit of the next pass, unless this one has cut nothing off.
    pub(crate) fn next(&self) -> Option<C> {
        self.any.then_some(self.least)
    }

    /// Notes that a path of this total was cut off.
    #[inline(always)]
    pub(super) fn cut(&mut self, total: C) {
        if total < self.least || !self.any {
            std::hint::cold_path();
            (self.least, self.any) = (total, true);
        }
    }
}

impl<C: Cost> Policy<C> for Threshold<C> {
    const IMPROVES: bool = false;

    #[inline(always)]
    fn admits<S: StateSpace<Cost = C>>(&mut self, total: C, _: &mut Budget<'_, S>) -> bool {
        // Each total is compared with the one limit, so near-ties cannot add up.
        let is_over = beats(self.limit, total);
        if is_over {
            self.cut(total);
        }
        !is_over
    }

    /// A bound on a gain need not be zero at a goal, and a cost may tie with the limit but not with
    /// the cap.
    fn accepts<S: StateSpace<Cost = C>>(&mut self, cost: C, budget: &mut Budget<'_, S>) -> bool {
        self.admits(cost, budget) && !budget.is_over_cap(cost)
    }
}

/// The cost to beat in branch and bound. Until there is one, the cap takes its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Incumbent<C, const BOUNDED: bool>(pub(crate) Option<C>);

impl<C: Cost, const BOUNDED: bool> Policy<C> for Incumbent<C, BOUNDED> {
    const IMPROVES: bool = true;
    const BOUNDS: bool = BOUNDED || !C::MAXIMISES;

    #[inline(always)]
    fn admits<S: StateSpace<Cost = C>>(&mut self, total: C, budget: &mut Budget<'_, S>) -> bool {
        !Self::BOUNDS || self.accepts(total, budget)
    }

    #[inline(always)]
    fn accepts<S: StateSpace<Cost = C>>(&mut self, cost: C, budget: &mut Budget<'_, S>) -> bool {
        match self.0 {
            Some(best) => beats(cost, best),
            None => !budget.is_over_cap(cost),
        }
    }

    #[inline(always)]
    fn best(&self) -> Option<C> {
        self.0
    }
}

/// What stands in for the heuristic of an [`Incumbent`] that is not `BOUNDED`. It says zero, which
/// is no bound on a gain, so no other engine may have it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unbounded;

impl<S: StateSpace> Heuristic<S> for Unbounded {
    #[inline]
    fn estimate(&self, _: &S, _: &S::State) -> Option<S::Cost> {
        Some(S::Cost::ZERO)
    }
}

impl<S: InPlace> Incremental<S> for Unbounded {
    type Parts = ();

    fn parts(&self, _: &S, _: &S::State) {}

    #[inline]
    fn price(
        &self,
        _: &S,
        _: &S::State,
        _: S::Cost,
        (): &(),
        _: &S::Action,
    ) -> Option<(S::Cost, ())> {
        Some((S::Cost::ZERO, ()))
    }
}
