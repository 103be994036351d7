//! A beam of a fixed width.

use super::pass::Pass;
use super::sieve::Repeats;
use crate::model::{Cost, Error, Heuristic, StateSpace, StopReason, refuse_known_negative};
use crate::run::{Budget, Engine, Found};
use crate::storage::{Usage, keeps_layout};

/// One pass of a beam of a fixed width, to the first depth that has a goal.
#[derive(Debug)]
pub struct Narrow<H, T, C> {
    heuristic: H,
    width: usize,
    pass: Pass<T, C>,
}

keeps_layout!([H, T, C] Narrow<H, T, C>);

impl<H, T, C> Narrow<H, T, C> {
    pub(crate) fn new(heuristic: H, width: usize) -> Self {
        Self { heuristic, width, pass: Pass::default() }
    }
}

impl<S: StateSpace, H: Heuristic<S>> Engine<S> for Narrow<H, S::State, S::Cost> {
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        if self.width == 0 {
            return Err(Error::Setting("the beam's width must be at least 1".into()).into());
        }
        refuse_known_negative(space)?;
        self.pass.reset(1, Repeats::Dropped, budget.settings.symmetry);
        self.pass.start(space, &self.heuristic, budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let (pass, goes_on) = (&mut self.pass, S::Cost::MAXIMISES && space.passes_goals());
        while (goes_on || !pass.has_solution() || pass.is_mid_layer())
            && pass.cut(space, self.width, budget)?.is_some()
        {
            pass.expand(space, &self.heuristic, budget)?;
        }
        // The cap is to blame only if the beam itself lost no path.
        let is_overflow = budget.cap().is_none() && !budget.overflows().is_empty();
        let is_explained = is_overflow || (budget.has_cut() && pass.least_lost.is_none());
        match pass.take_solution(space)? {
            None if !is_explained => Err(StopReason::Pruned.into()),
            found => Ok(found),
        }
    }

    fn usage(&self) -> Usage {
        self.pass.usage()
    }
}
