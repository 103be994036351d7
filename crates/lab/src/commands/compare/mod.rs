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
use crate::catalog::{Puzzle, Question, Resources, Runner};
use crate::report::{AnyCost, Notation, Report};
use crate::{Compare, Error, Exit, Instance};

pub(crate) fn compare<S: StateSpace>(
    puzzle: &Puzzle<'_, S>,
    options: &Compare,
    mut batch: Batch<'_, S>,
    out: &mut dyn Write,
) -> Result<Exit, Error> {
    let (menu, settings) = (&puzzle.catalog.menu, &options.settings);
    let (mut entrants, mut runners) = (Vec::new(), Vec::new());
    for engine in &options.engines {
        let choice = menu.choose(engine.trim(), options.heuristic.as_deref(), &options.tuning)?;
        let heuristic = menu.heuristic_name(&choice).unwrap_or_default().into();
        entrants.push(Entrant { name: engine.trim().into(), heuristic });
        runners.push(Runner::new(puzzle, choice));
    }
    let terms = terms::of(options);
    let mut earlier = Earlier::read(options, &terms)?;
    while earlier.awaits_instances()
        && let Some(instance) = batch.look_ahead()?
    {
        earlier.meet(&instance.name, &fingerprint(instance, &puzzle.show));
    }
    let (limits, resources) = (&settings.limits(), &settings.resources(&options.tuning));
    let maximises = Notation::of::<S::Cost>(0).is_gain;
    let ranking = Ranking { maximises, rounds: S::Cost::ROUNDS };
    let mut experiment = Experiment::new(options, (&entrants, terms), earlier, ranking, out)?;
    let listing = batch.for_each(|instance, turn| {
        let (runners, costs) = (&mut runners[..], Vec::new());
        let mut contest =
            TypedContest { puzzle, options, limits, resources, runners, instance, costs };
        experiment
            .run((&instance.name, instance.published), turn, &mut contest)
            .map(|()| Exit::Success)
    });
    experiment.finish(listing)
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
