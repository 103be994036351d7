//! One chosen engine, kept from instance to instance.

use std::path::Path;
use std::rc::{Rc, Weak};
use std::time::Duration;

use search::{
    Capped, Cost, Engine, Heuristic, Limits, Observer, Outcome, SolutionOf, SolveAll, StateSpace,
};

use super::menu::{Choice, Needs, Rules};
use super::named::{AnyEngine, Setup};
use super::prepared::Prepared;
use super::puzzle::Puzzle;
use super::tuning::Resources;
use crate::report::{Answer, Notation, Report};

/// What a search is to find. The default is one path.
#[derive(Clone, Copy, Default)]
pub(crate) struct Question<'a> {
    pub(crate) wants_all: bool,
    /// The number of paths to rank.
    pub(crate) best: Option<usize>,
    pub(crate) wants_closest: bool,
    pub(crate) max_cost: Option<&'a str>,
    pub(crate) disk: Option<&'a Path>,
}

/// Zero, for an engine without a heuristic. Unlike [`search::Zero`] it compiles for a gain, where
/// the menu offers nothing that would follow it.
struct Uninformed;

impl<S: StateSpace> Heuristic<S> for Uninformed {
    fn estimate(&self, _: &S, _: &S::State) -> Option<S::Cost> {
        Some(S::Cost::ZERO)
    }
}

/// How one search ended.
pub(crate) struct Run<S: StateSpace> {
    pub(crate) report: Report,
    pub(crate) answer: Option<Answer<S>>,
}

pub(crate) struct Runner<'p, 'a, S: StateSpace> {
    puzzle: &'p Puzzle<'a, S>,
    choice: Choice,
    /// The heuristic and the rules that `solver` was made with.
    prepared: Weak<Prepared<'a, S>>,
    rules: Rules,
    solver: Option<AnyEngine<'a, S>>,
}

impl<'p, 'a, S: StateSpace> Runner<'p, 'a, S> {
    pub(crate) fn new(puzzle: &'p Puzzle<'a, S>, choice: Choice) -> Self {
        Self { puzzle, choice, prepared: Weak::new(), rules: Rules::default(), solver: None }
    }

    /// Frees the engine's buffers.
    pub(crate) fn release(&mut self) {
        self.solver = None;
    }

    /// Builds the heuristic if need be, and makes the engine. Call it before each
    /// [`search`](Self::search). [`search::Error::Stopped`] means that the building was stopped.
    #[inline(never)]
    pub(crate) fn prepare(
        &mut self,
        space: &S,
        resources: &Resources,
    ) -> Result<(), search::Error> {
        let (catalog, choice) = (&self.puzzle.catalog, self.choice);
        let (entry, mut prepared) = (&catalog.menu.engines[choice.engine], None);
        if let Some(place) = choice.heuristic {
            let prepared = prepared.insert(catalog.prepare(place, space, resources)?);
            if self.prepared.as_ptr() != Rc::as_ptr(prepared) {
                (self.prepared, self.solver) = (Rc::downgrade(prepared), None);
            }
            if entry.needs == Needs::BothHeuristics {
                catalog.backward(place, space);
            }
        }
        let rules = rules_of(space, catalog.demanded).and(choice.allowed);
        if std::mem::replace(&mut self.rules, rules) == rules && self.solver.is_some() {
            return Ok(());
        }
        let prepared = prepared.as_deref();
        let make =
            catalog.engines[choice.engine].as_ref().or_else(|| prepared?.engine(&entry.name));
        let make =
            make.ok_or_else(|| lacks_engine(&entry.name, catalog.menu.heuristic_name(&choice)))?;
        self.solver = Some(make(&Setup {
            parameter: choice.parameter,
            reopens: choice.reopens,
            rules,
            depth_first_rules: catalog.demanded.and(choice.allowed),
            transpositions: catalog.transpositions,
            heuristic: match prepared {
                Some(prepared) => Rc::clone(&prepared.heuristic),
                None => Rc::new(Uninformed),
            },
            backward: Rc::clone(&catalog.backward),
        }));
        Ok(())
    }

    /// Why the engine cannot give the closest path, if it cannot. Ask before its first search.
    pub(crate) fn refusal_of_closest(&mut self, space: &S) -> Option<String> {
        match self.solver.as_mut()?.engine().closest(space, &Uninformed) {
            Err(search::Error::Setting(why)) => Some(why),
            _ => None,
        }
    }

    #[inline(never)]
    pub(crate) fn search(
        &mut self,
        space: &S,
        question: Question<'_>,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> Result<Run<S>, search::Error> {
        let notation = self.puzzle.show.notation(Some(space));
        let cap = question.max_cost.map_or(Ok(None), |cap| notation.read_cap(cap))?;
        let prepared = self.prepared.upgrade();
        let heuristic = prepared.as_ref().map(|prepared| &*prepared.heuristic);
        if let Some(count) = question.best {
            let rank = self.puzzle.catalog.k_best.expect("the menu has offered it");
            let heuristic = heuristic.unwrap_or(&Uninformed);
            return Ok(Run::ranked(
                rank(space, heuristic, cap, count, limits, observer)?,
                notation,
            ));
        }
        if let Some((folder, make)) = question.disk.zip(self.puzzle.on_disk.as_ref()) {
            // It shows a progress of its own.
            let outcome =
                make(folder, space, self.rules.symmetry).solve_with(space, limits, None)?;
            return Ok(Run::of(outcome.map(Answer::One), notation));
        }
        // Finding the closest state can take as long as the search did.
        let half_time = limits.time().filter(|_| question.wants_closest).map(|time| time / 2);
        let limits = &half_time.into_iter().fold(limits.clone(), Limits::with_time);
        let observer = Some(observer);
        let (mut capped_one, mut capped_all);
        let (outcome, engine): (Outcome<_, _>, &dyn Engine<S>) =
            match self.solver.as_mut().expect("the runner has been prepared") {
                AnyEngine::All(engine) if question.wants_all => {
                    let mut engine: &mut dyn SolveAll<S> = &mut **engine;
                    if let Some(cap) = cap {
                        capped_all = Capped::new(engine, cap);
                        engine = &mut capped_all;
                    }
                    (engine.solve_all_with(space, limits, observer)?.map(Answer::All), engine)
                }
                solver => {
                    let mut engine = solver.engine();
                    if let Some(cap) = cap {
                        capped_one = Capped::new(engine, cap);
                        engine = &mut capped_one;
                    }
                    (engine.solve_with(space, limits, observer)?.map(Answer::One), engine)
                }
            };

        let mut run = Run::of(outcome, notation);
        if let Some(distance) = self.puzzle.distance.as_deref().or(heuristic)
            && question.wants_closest
            && run.answer.is_none()
        {
            let left = left_for_closest(limits, run.report.stats.elapsed(), engine.usage().bytes());
            match engine.closest_with(space, distance, &left) {
                Err(search::Error::Stopped(why)) => {
                    run.report.add_note(&format!("the closest state was not found: {why}"));
                }
                closest => run.answer = closest?.map(Answer::Closest),
            }
        }
        Ok(run)
    }
}

impl<S: StateSpace> Run<S> {
    #[inline(never)]
    fn of(outcome: Outcome<Answer<S>, S::Cost>, notation: Notation) -> Self {
        let (mut report, answer) = (Report::of(&outcome, notation), outcome.into_best());
        if let Some((cost, guarantee)) = answer.as_ref().map(Answer::claim) {
            (report.cost, report.guarantee) = (Some(notation.amount(&cost)), Some(guarantee));
        }
        Self { report, answer }
    }

    fn ranked(outcome: Outcome<Vec<SolutionOf<S>>, S::Cost>, notation: Notation) -> Self {
        let mut run = Self::of(outcome.map(Answer::Ranked), notation);
        let paths = run.answer.as_ref().map_or(&[][..], Answer::held);
        run.report.costs = Some(paths.iter().map(|path| notation.amount(&path.cost())).collect());
        run
    }
}

/// The rules that are `demanded`, and those that the model gives for a start.
fn rules_of<S: StateSpace>(space: &S, demanded: Rules) -> Rules {
    space.starts().into_iter().fold(demanded, |rules, start| Rules {
        dominance: rules.dominance || space.dominance_key(&start).is_some(),
        symmetry: rules.symmetry || space.canonical(&start).is_some(),
    })
}

/// The other half of the time, and what a search under `limits` has left over. A search that was
/// cancelled, or that used up its expansions or its memory, still gets to name its closest state.
fn left_for_closest(limits: &Limits, spent: Duration, held: usize) -> Limits {
    let time = limits.time().map(|half| half + half.saturating_sub(spent));
    let memory = limits.memory().map(|all| all.saturating_sub(held).max(all / 16));
    let left = time.into_iter().fold(Limits::none(), Limits::with_time);
    memory.into_iter().fold(left, Limits::with_memory)
}

fn lacks_engine(engine: &str, heuristic: Option<&str>) -> search::Error {
    let heuristic = heuristic.unwrap_or_default();
    search::Error::Setting(format!("{engine} cannot follow the heuristic {heuristic}"))
}
