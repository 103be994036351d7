//! `compare`: several engines on the same instances. Only this file and `fingerprint` see a
//! puzzle's types.

mod dispute;
mod experiment;
mod fingerprint;
#[cfg_attr(not(unix), path = "one_job.rs")]
mod jobs;
mod plot;
mod recorder;
mod resume;
mod row;
mod standings;
mod stored;
mod summary;
mod table;
mod terms;

use std::io::Write;

use search::{Cost, Limits, Observer, SolutionOf, StateSpace, Stats};

use self::dispute::Ranking;
use self::experiment::{Contest, Experiment};
use self::fingerprint::fingerprint;
use self::recorder::Recorder;
use self::resume::Earlier;
use self::row::{Entrant, Row, Trial};
use super::Batch;
use crate::catalog::{Choice, Menu, Puzzle, Question, Resources, Runner};
use crate::report::{AnyCost, Notation, Report};
use crate::{Compare, Error, Exit, Instance};

pub(crate) fn compare<S: StateSpace>(
    puzzle: &Puzzle<'_, S>,
    options: &Compare,
    batch: &mut Batch<'_, S>,
    out: &mut dyn Write,
) -> Result<Exit, Error> {
    let ranking =
        Ranking { maximises: Notation::of::<S::Cost>(0).is_gain, rounds: S::Cost::ROUNDS };
    compare_on(
        &mut TypedField { puzzle, batch, options },
        &puzzle.catalog.menu,
        options,
        ranking,
        out,
    )
}

/// The instances behind a trait, so that an experiment is set up by code that is compiled once.
trait Field {
    /// Shows `earlier` an instance that it has not seen, if there is one.
    fn look_ahead(&mut self, earlier: &mut Earlier) -> Result<bool, Error>;
    fn contest_each(
        &mut self,
        choices: &[Choice],
        resources: &Resources,
        experiment: &mut Experiment<'_>,
    ) -> Result<Exit, Error>;
}

fn compare_on(
    field: &mut dyn Field,
    menu: &Menu,
    options: &Compare,
    ranking: Ranking,
    out: &mut dyn Write,
) -> Result<Exit, Error> {
    let (mut entrants, mut choices) = (Vec::new(), Vec::new());
    for engine in &options.engines {
        let choice = menu.choose(engine.trim(), options.heuristic.as_deref(), &options.tuning)?;
        let heuristic = menu.heuristic_name(&choice).unwrap_or_default().into();
        entrants.push(Entrant { name: engine.trim().into(), heuristic });
        choices.push(choice);
    }
    let terms = terms::of(options);
    let mut earlier = Earlier::read(options, &terms)?;
    while earlier.awaits_instances() && field.look_ahead(&mut earlier)? {}
    let resources = &options.settings.resources(&options.tuning);
    let mut experiment = Experiment::new(options, (&entrants, terms), earlier, ranking, out)?;
    let listing = field.contest_each(&choices, resources, &mut experiment);
    experiment.finish(listing)
}

struct TypedField<'f, 'a, 'b, S: StateSpace> {
    puzzle: &'f Puzzle<'a, S>,
    batch: &'f mut Batch<'b, S>,
    options: &'f Compare,
}

impl<S: StateSpace> Field for TypedField<'_, '_, '_, S> {
    fn look_ahead(&mut self, earlier: &mut Earlier) -> Result<bool, Error> {
        let Some(instance) = self.batch.look_ahead()? else { return Ok(false) };
        earlier.meet(&instance.name, &fingerprint(instance, &self.puzzle.show));
        Ok(true)
    }

    fn contest_each(
        &mut self,
        choices: &[Choice],
        resources: &Resources,
        experiment: &mut Experiment<'_>,
    ) -> Result<Exit, Error> {
        let (puzzle, options, limits) =
            (self.puzzle, self.options, &self.options.settings.limits());
        let mut runners = Vec::new();
        choices.iter().for_each(|&choice| runners.push(Runner::new(puzzle, choice)));
        self.batch.for_each(&mut |instance, turn| {
            let (runners, costs) = (&mut runners[..], Vec::new());
            let mut contest =
                TypedContest { puzzle, options, limits, resources, runners, instance, costs };
            experiment.run((&instance.name, instance.published), turn, &mut contest)?;
            Ok(Exit::Success)
        })
    }
}

struct TypedContest<'c, 'p, 'a, S: StateSpace> {
    puzzle: &'p Puzzle<'a, S>,
    options: &'c Compare,
    limits: &'c Limits,
    resources: &'c Resources,
    runners: &'c mut [Runner<'p, 'a, S>],
    instance: &'c Instance<S>,
    costs: Vec<S::Cost>,
}

impl<S: StateSpace> TypedContest<'_, '_, '_, S> {
    fn recorder<'r>(&self, planned: Row, prefix: Option<&'r str>) -> Recorder<'r> {
        let notation = self.puzzle.show.notation(self.instance.space.as_ref().ok());
        let planned = Row { note: self.instance.note.clone().unwrap_or_default(), ..planned };
        Recorder::start(
            planned,
            notation,
            self.instance.published,
            self.options.settings.json,
            prefix,
        )
    }
}

impl<S: StateSpace> Contest for TypedContest<'_, '_, '_, S> {
    fn fingerprint(&self) -> String {
        fingerprint(self.instance, &self.puzzle.show)
    }

    fn prepare(&mut self, engine: usize, planned: &Row) -> Option<Trial> {
        let notation = Notation::of::<S::Cost>(0);
        let report = match &self.instance.space {
            Err((status, why)) => Ok(Report::without_search(*status, why, notation)),
            Ok(space) => match self.runners[engine].prepare(space, self.resources).err()? {
                search::Error::Stopped(why) => Ok(Report::while_building(why, notation)),
                fault => Err(fault),
            },
        };
        Some(self.recorder(planned.clone(), None).finish(report))
    }

    fn search(&mut self, engine: usize, planned: Row, prefix: Option<&str>) -> Trial {
        let space =
            self.instance.space.as_ref().expect("an instance without a space ends in prepare");
        let (mut recorder, runner) = (self.recorder(planned, prefix), &mut self.runners[engine]);
        let run = runner.search(space, Question::default(), self.limits, &mut recorder);
        let mut cost = None;
        let mut trial = recorder.finish(run.map(|run| {
            cost = run.answer.map(|answer| answer.claim().0);
            run.report
        }));
        trial.typed = cost.map(|_| self.costs.len());
        self.costs.extend(cost);
        trial
    }

    fn release(&mut self, engine: usize) {
        self.runners[engine].release();
    }

    fn beats(&self, a: usize, b: usize) -> bool {
        self.costs[a] < self.costs[b] && !self.costs[a].ties(self.costs[b])
    }
}

impl<S: StateSpace> Observer<S> for Recorder<'_> {
    fn wants_states(&self) -> bool {
        false
    }

    fn progress(&mut self, stats: &Stats, bound: Option<S::Cost>) {
        self.note_progress(stats, bound.as_ref().map(|bound| bound as &dyn AnyCost));
    }

    fn improved(&mut self, solution: &SolutionOf<S>, bound: Option<S::Cost>) {
        self.note_solution(&solution.cost(), bound.as_ref().map(|bound| bound as &dyn AnyCost));
    }
}
