//! A budget cannot be shared, so each thread gets one of its own and hands back what it has noted.

use std::mem::take;

use crate::model::{Cost, StateSpace, lesser};
use crate::run::{Budget, Condition, Limits, Overflows, Settings};

/// What a thread must know to add costs and to use rules as its search does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share<C> {
    settings: Settings,
    cap: Option<C>,
}

/// The paths that a thread has cut, and the rules that it has used.
#[derive(Debug)]
pub(crate) struct Notes<T, C> {
    assumed: Condition,
    least_cut: Option<C>,
    overflows: Overflows<T, C>,
}

impl<C: Cost> Share<C> {
    pub(crate) fn budget<S: StateSpace<Cost = C>>(self, limits: &Limits) -> Budget<'_, S> {
        let mut budget = Budget::new(limits, None);
        (budget.settings, budget.findings.cap) = (self.settings, self.cap);
        budget
    }
}

impl<S: StateSpace> Budget<'_, S> {
    pub(crate) fn share(&self) -> Share<S::Cost> {
        Share { settings: self.settings, cap: self.cap() }
    }

    pub(crate) fn take_notes(&mut self) -> Notes<S::State, S::Cost> {
        let it = &mut self.findings;
        Notes { assumed: it.assumed, least_cut: it.least_cut, overflows: take(&mut it.overflows) }
    }

    pub(crate) fn add_notes(&mut self, notes: Notes<S::State, S::Cost>) {
        self.assume(notes.assumed);
        let it = &mut self.findings;
        it.least_cut = it.least_cut.into_iter().chain(notes.least_cut).reduce(lesser);
        it.overflows.merge(notes.overflows);
    }
}
