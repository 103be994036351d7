//! Passes of an ever wider beam, until one proves that nothing beats the best solution.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

use super::beam::Pass;
use super::sieve::Repeats;
use super::{least, stage_of};
use crate::model::{
    Cost, Error, Halt, Heuristic, StateSpace, beats, lesser, refuse_known_negative, text,
};
use crate::run::{Budget, Condition, Engine, Found, Guarantee, Solution};
use crate::storage::{Usage, keeps_layout};

/// The machine of the complete beam.
#[derive(Debug)]
pub struct Widening<H, T, C> {
    heuristic: H,
    pub(crate) first_width: usize,
    /// Each pass is this many times as wide as the last.
    pub(crate) factor: usize,
    pass: Pass<T, C>,
    width: usize,
    /// The layers that this pass has expanded, and those after which it next looks at a path.
    depth: usize,
    next_report: usize,
    next_inspection: usize,
}

keeps_layout!([H, T, C] Widening<H, T, C>);

impl<H, T, C> Widening<H, T, C> {
    pub(crate) fn new(heuristic: H, first_width: usize, factor: usize) -> Self {
        let (pass, width, depth, next_report, next_inspection) = Default::default();
        Self { heuristic, first_width, factor, pass, width, depth, next_report, next_inspection }
    }
}

impl<S: StateSpace, H: Heuristic<S>> Engine<S> for Widening<H, S::State, S::Cost> {
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        if self.first_width == 0 || self.factor < 2 {
            let problem =
                "a complete beam must begin with a width of at least 1, and widen by at least 2";
            return Err(Error::Setting(problem.into()).into());
        }
        refuse_known_negative(space)?;
        begin_pass(self, space, self.first_width, budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        loop {
            let is_proved = finish_pass(self, space, budget);
            // A pass that was stopped may have a solution too.
            if is_proved.as_ref().err().is_none_or(|halt| halt.stop_reason().is_some()) {
                report(&mut self.pass, space, budget)?;
            }
            if is_proved? {
                let guarantee = Guarantee::Optimal(Condition::Admissible);
                return Ok(budget.incumbent().map(|best| Solution { guarantee, ..best.clone() }));
            }
            begin_pass(self, space, self.width.saturating_mul(self.factor), budget)?;
        }
    }

    fn usage(&self) -> Usage {
        self.pass.usage()
    }
}

fn begin_pass<S: StateSpace>(
    it: &mut Widening<impl Heuristic<S>, S::State, S::Cost>,
    space: &S,
    width: usize,
    budget: &mut Budget<'_, S>,
) -> Result<(), Halt> {
    let has_stages = budget.settings.stages
        && space.starts().into_iter().all(|start| space.stage(&start).is_some());
    let repeats = if has_stages { Repeats::Impossible } else { Repeats::Reopened };
    (it.width, it.depth, it.next_report, it.next_inspection) = (width, 0, 0, 128);
    it.pass.start(space, &it.heuristic, repeats, budget.incumbent().map(Solution::cost), budget)
}

/// Searches on with one width, and says whether that leaves no better solution to be found.
fn finish_pass<S: StateSpace>(
    it: &mut Widening<impl Heuristic<S>, S::State, S::Cost>,
    space: &S,
    budget: &mut Budget<'_, S>,
) -> Result<bool, Halt> {
    let pass = &mut it.pass;
    loop {
        let in_beam = pass.cut(space, it.width, budget)?;
        if !pass.is_mid_layer() {
            // A better path goes through the beam, or through a state that was cut from it.
            let Some(open) = [in_beam, pass.least_lost()].into_iter().flatten().reduce(lesser)
            else {
                return Ok(true);
            };
            let bound = least(pass.incumbent(), open);
            if !budget.overflows().may_undercut(bound) {
                budget.prove(bound);
            }
            if pass
                .incumbent()
                .zip(budget.lower_bound())
                .is_some_and(|(best, bound)| !beats(bound, best))
            {
                return Ok(true);
            }
        }
        if in_beam.is_none() {
            return Ok(false);
        }
        // Replaying a long path at each of its layers would take quadratic time.
        if pass.has_solution() && it.depth >= it.next_report {
            report(pass, space, budget)?;
            it.next_report = it.depth + it.depth / 256;
        }
        // In a finite space, a pass goes on for ever only round a cycle that gains or that its
        // stages deny. Every long enough path then shows the fault, so one is looked at.
        if it.depth >= it.next_inspection
            && (S::Cost::MAXIMISES || pass.sieve.repeats == Repeats::Impossible)
        {
            inspect(pass, space, &pass.sample_path(space)?)?;
            it.next_inspection *= 8;
        }
        pass.expand(space, &it.heuristic, budget)?;
        it.depth += 1;
    }
}

fn report<S: StateSpace>(
    pass: &mut Pass<S::State, S::Cost>,
    space: &S,
    budget: &mut Budget<'_, S>,
) -> Result<(), Halt> {
    let Some(solution) = pass.take_solution(space)? else { return Ok(()) };
    inspect(pass, space, &solution.states).map(|()| budget.improve(solution))
}

/// Fails if a path skips a stage, or goes round a cycle that gains.
fn inspect<S: StateSpace>(
    pass: &Pass<S::State, S::Cost>,
    space: &S,
    states: &[S::State],
) -> Result<(), Halt> {
    if pass.sieve.repeats != Repeats::Impossible {
        return if S::Cost::MAXIMISES { refuse_repeats(states) } else { Ok(()) };
    }
    for pair in states.windows(2) {
        let (from, to) = (stage_of(space, &pair[0])?, stage_of(space, &pair[1])?);
        if to != from.wrapping_add(1) {
            return Err(Error::StageSkipped { state: text(&pair[1]), from, to }.into());
        }
    }
    Ok(())
}

/// A path comes back to a state only for less than before, so a repeat is a cycle that gains.
fn refuse_repeats<T: Eq + Hash + Debug>(states: &[T]) -> Result<(), Halt> {
    let mut seen = HashMap::new();
    match states.iter().enumerate().find_map(|(at, state)| Some(seen.insert(state, at)?..=at)) {
        Some(cycle) => {
            Err(Error::NegativeCycle { states: states[cycle].iter().map(text).collect() }.into())
        }
        None => Ok(()),
    }
}
