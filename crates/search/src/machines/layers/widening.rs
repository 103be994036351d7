//! Passes of an ever wider beam, until one proves that nothing beats the best solution.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

use super::pass::Pass;
use super::sieve::Repeats;
use super::stage_of;
use crate::model::{
    Cost, Error, Halt, Heuristic, StateSpace, beats, least, refuse_known_negative, text,
};
use crate::run::{Budget, Condition, Engine, Found, Guarantee, Solution};
use crate::storage::{Usage, keeps_layout};

/// Who makes the candidates of a layer's successors.
pub trait Crew<S: StateSpace, H> {
    /// Gets ready for a search, and says into how many parts to divide the candidates.
    fn begin(&mut self) -> Result<usize, Halt>;

    fn expand(
        &mut self,
        pass: &mut Pass<S::State, S::Cost>,
        space: &S,
        heuristic: &H,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt>;
}

/// The calling thread.
#[derive(Debug)]
pub struct Alone;

impl<S: StateSpace, H: Heuristic<S>> Crew<S, H> for Alone {
    fn begin(&mut self) -> Result<usize, Halt> {
        Ok(1)
    }

    fn expand(
        &mut self,
        pass: &mut Pass<S::State, S::Cost>,
        space: &S,
        heuristic: &H,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        pass.expand(space, heuristic, budget)
    }
}

/// The machine of the complete beam, whose layers are expanded by the [`Crew`] `X`.
#[derive(Debug)]
pub struct Widening<H, T, C, X> {
    heuristic: H,
    crew: X,
    pub(crate) first_width: usize,
    /// Each pass is this many times as wide as the last.
    pub(crate) factor: usize,
    pass: Pass<T, C>,
    progress: Progress,
}

/// How far a pass has come.
#[derive(Debug)]
struct Progress {
    width: usize,
    /// The layers that it has expanded, and those after which it next looks at a path.
    depth: usize,
    next_report: usize,
    next_inspection: usize,
}

impl Progress {
    fn new(width: usize) -> Self {
        Self { width, depth: 0, next_report: 0, next_inspection: 128 }
    }
}

/// Behind `dyn`, it lets the passes be compiled once for all heuristics and crews.
type Expand<'a, S, T, C> =
    &'a mut dyn FnMut(&mut Pass<T, C>, &mut Budget<'_, S>) -> Result<(), Halt>;

keeps_layout!([H, T, C, X] Widening<H, T, C, X>);

impl<H, T, C, X> Widening<H, T, C, X> {
    pub(crate) fn new(heuristic: H, crew: X) -> Self {
        let (pass, progress) = (Pass::default(), Progress::new(1));
        Self { heuristic, crew, first_width: 1, factor: 4, pass, progress }
    }
}

impl<S: StateSpace, H: Heuristic<S>, X: Crew<S, H>> Engine<S>
    for Widening<H, S::State, S::Cost, X>
{
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        if self.first_width == 0 || self.factor < 2 {
            let problem =
                "a complete beam must begin with a width of at least 1, and widen by at least 2";
            return Err(Error::Setting(problem.into()).into());
        }
        refuse_known_negative(space)?;
        let has_stages = budget.settings.stages
            && space.starts().into_iter().all(|start| space.stage(&start).is_some());
        let repeats = if has_stages { Repeats::Impossible } else { Repeats::Reopened };
        self.pass.reset(self.crew.begin()?, repeats, budget.settings.symmetry);
        self.progress = Progress::new(self.first_width);
        self.pass.start(space, &self.heuristic, budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let Self { heuristic, crew, pass, progress, .. } = self;
        loop {
            let is_proved = finish_pass(pass, progress, space, budget, &mut |pass, budget| {
                crew.expand(pass, space, heuristic, budget)
            });
            // A pass that was stopped may have a solution too.
            if is_proved.as_ref().err().is_none_or(|halt| halt.stop_reason().is_some()) {
                report(pass, space, budget)?;
            }
            if is_proved? {
                let guarantee = Guarantee::Optimal(Condition::Admissible);
                return Ok(budget.incumbent().map(|best| Solution { guarantee, ..best.clone() }));
            }
            *progress = Progress::new(progress.width.saturating_mul(self.factor));
            pass.incumbent = budget.incumbent().map(Solution::cost);
            pass.start(space, heuristic, budget)?;
        }
    }

    fn usage(&self) -> Usage {
        self.pass.usage()
    }
}

/// Searches on with one width, and says whether that leaves no better solution to be found.
fn finish_pass<S: StateSpace>(
    pass: &mut Pass<S::State, S::Cost>,
    it: &mut Progress,
    space: &S,
    budget: &mut Budget<'_, S>,
    expand: Expand<'_, S, S::State, S::Cost>,
) -> Result<bool, Halt> {
    loop {
        let in_beam = pass.cut(space, it.width, budget)?;
        if !pass.is_mid_layer() {
            // A better path goes through the beam, or through a state that was cut from it.
            let Some(open) = in_beam.map(|beam| least(pass.least_lost, beam)).or(pass.least_lost)
            else {
                return Ok(true);
            };
            let bound = least(pass.incumbent, open);
            if !budget.overflows().may_undercut(bound) {
                budget.prove(bound);
            }
            let both = pass.incumbent.zip(budget.lower_bound());
            if both.is_some_and(|(best, bound)| !beats(bound, best)) {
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
            && (S::Cost::MAXIMISES || pass.repeats == Repeats::Impossible)
        {
            inspect(pass, space, &pass.sample_path(space)?)?;
            it.next_inspection *= 8;
        }
        expand(pass, budget)?;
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
#[inline(never)]
fn inspect<S: StateSpace>(
    pass: &Pass<S::State, S::Cost>,
    space: &S,
    states: &[S::State],
) -> Result<(), Halt> {
    if pass.repeats != Repeats::Impossible {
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
