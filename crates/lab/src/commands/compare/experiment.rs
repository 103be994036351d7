//! The order of a comparison's runs, and what becomes of each. It is compiled once for all puzzles.

use std::any::Any;
use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::dispute::{Ranking, Typed};
use super::jobs::{self, Jobs};
use super::plot;
use super::resume::{Archive, Earlier};
use super::row::{Ending, Entrant, Row, Slot, Trial};
use super::standings::{Standing, Standings};
use super::table::Table;
use crate::commands::batch::Turn;
use crate::instance::Published;
use crate::io::{OutputFile, clear_progress, is_cancelled};
use crate::{Compare, Error, Exit, note, progress};

/// The engines and one instance, without the puzzle's types. An engine is its place in the list.
pub(super) trait Contest {
    fn fingerprint(&self) -> String;

    /// Builds the engine's tables if need be. If there is to be no search, it gives the run.
    fn prepare(&mut self, engine: usize, planned: &Row) -> Option<Trial>;

    /// Searches, with `prefix` before its progress, or without any progress.
    fn search(&mut self, engine: usize, planned: Row, prefix: Option<&str>) -> Trial;

    /// Frees the engine's buffers.
    fn release(&mut self, engine: usize);

    /// Whether one of the costs that [`Trial::typed`] refers to beats another.
    fn beats(&self, a: usize, b: usize) -> bool;
}

/// An instance that still has runs to end.
#[derive(Default)]
struct Open {
    published: Option<Published>,
    /// The runs that have ended, and the engine of each.
    trials: Vec<Trial>,
    engines: Vec<usize>,
}

pub(super) struct Experiment<'a> {
    options: &'a Compare,
    entrants: &'a [Entrant],
    terms: Row,
    ranking: Ranking,
    archive: Archive,
    table: Table<'a>,
    standings: Standings<'a>,
    plot: Option<OutputFile>,
    jobs: Jobs,
    /// How many runs may be under way at once.
    width: usize,
    open: BTreeMap<usize, Open>,
    instances: usize,
    /// The engines of which it has been said that they did not start.
    excused: HashSet<usize>,
    disputed: usize,
    exit: Exit,
}

impl<'a> Experiment<'a> {
    pub(super) fn new(
        options: &'a Compare,
        (entrants, terms): (&'a [Entrant], Row),
        earlier: Earlier,
        ranking: Ranking,
        out: &'a mut dyn Write,
    ) -> Result<Self, Error> {
        let [csv, curves, plot] =
            OutputFile::open_all([&options.csv, &options.curves, &options.plot])?;
        let engines = entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        Ok(Self {
            options,
            entrants,
            ranking,
            archive: Archive::open(options, (entrants, &terms), earlier, [csv, curves])?,
            terms,
            table: Table::new(out, options),
            standings: Standings { engines, maximises: ranking.maximises, instances: Vec::new() },
            plot,
            jobs: Jobs::default(),
            width: options.jobs as usize,
            open: BTreeMap::new(),
            instances: 0,
            excused: HashSet::new(),
            disputed: 0,
            exit: Exit::Success,
        })
    }

    /// Makes or starts each run on the next instance that is not already finished.
    pub(super) fn run(
        &mut self,
        (name, published): (&str, Option<Published>),
        turn: &Turn<'_>,
        contest: &mut dyn Contest,
    ) -> Result<(), Error> {
        let (instance, entrants) = (self.instances, self.entrants);
        self.instances += 1;
        self.open.insert(instance, Open { published, ..Open::default() });
        let fingerprint = self.options.csv.as_ref().map(|_| contest.fingerprint());
        // Engines take turns, so that a change in the machine's load falls on all alike.
        let rounds =
            (1..=self.options.repeat).map(|repeat| (0..entrants.len()).map(move |at| (at, repeat)));
        for (engine, repeat) in rounds.flatten() {
            let planned = Row {
                instance: name.into(),
                engine: entrants[engine].name.clone(),
                heuristic: entrants[engine].heuristic.clone(),
                repeat,
                fingerprint: fingerprint.clone().unwrap_or_default(),
                ..self.terms.clone()
            };
            let slot = Slot { instance, engine };
            if let Some(trial) = self.archive.take(&planned) {
                self.count(slot, trial, &|a, b| contest.beats(a, b));
                continue;
            }
            self.wait_for_all_but(self.width - 1, turn)?;
            if is_cancelled() {
                self.exit = self.exit.worse(Exit::Stopped);
                break;
            }
            let Some(trial) = self.attempt(slot, planned, turn, contest)? else { continue };
            if trial.row.peak_bytes > self.kept_bytes() || trial.row.status == Ending::Error {
                contest.release(engine);
            }
            turn.make_way();
            self.record(slot, trial, &|a, b| contest.beats(a, b))?;
        }
        if is_cancelled() && self.jobs.len() == 0 {
            self.settle(instance, &|a, b| contest.beats(a, b));
        }
        Ok(())
    }

    /// The most that an engine keeps for its next run. Quick runs would otherwise mostly allocate.
    /// What all the idle engines keep is a small part of the limit on memory.
    fn kept_bytes(&self) -> u64 {
        const MOST: u64 = 64 << 20;
        let limit = self.terms.max_memory.map_or(u64::MAX, |bytes| bytes as u64);
        MOST.min(limit / 32 / self.entrants.len() as u64)
    }

    /// Makes a run, or starts it as a job.
    fn attempt(
        &mut self,
        slot @ Slot { engine, .. }: Slot,
        planned: Row,
        turn: &Turn<'_>,
        contest: &mut dyn Contest,
    ) -> Result<Option<Trial>, Error> {
        match catch_unwind(AssertUnwindSafe(|| contest.prepare(engine, &planned))) {
            Ok(None) => {}
            Ok(trial) => return Ok(trial),
            Err(panic) => return Ok(Some(panicked(planned, &*panic))),
        }
        if self.width > 1
            && let Some(obstacle) = jobs::obstacle()
        {
            note(format_args!("note: the runs are made one at a time, since {obstacle}"));
            self.width = 1;
            self.wait_for_all_but(0, turn)?;
        }
        let mut search = |planned: Row, prefix: Option<&str>| {
            catch_unwind(AssertUnwindSafe(|| contest.search(engine, planned.clone(), prefix)))
                .unwrap_or_else(|panic| panicked(planned, &*panic))
        };
        if self.width == 1 {
            let prefix = format!("{turn}{}: ", planned.engine);
            return Ok(Some(search(planned, Some(&prefix))));
        }
        self.jobs
            .start(slot, planned, &mut |planned| search(planned, None))
            .map_err(job_failure)?;
        Ok(None)
    }

    fn wait_for_all_but(&mut self, most: usize, prefix: &dyn Display) -> Result<(), Error> {
        while self.jobs.len() > most {
            progress(format_args!("{prefix}{} running", self.jobs.len()));
            if let Some((slot, trial)) = self.jobs.wait().map_err(job_failure)? {
                clear_progress();
                self.record(slot, trial, &|_, _| false)?;
            }
        }
        Ok(())
    }

    /// Saves a run that has just ended, and shows it.
    fn record(&mut self, slot: Slot, trial: Trial, typed: Typed<'_>) -> Result<(), Error> {
        self.archive.add(&trial)?;
        let Row { instance, engine, reason, .. } = &trial.row;
        if trial.row.status == Ending::Error {
            note(format_args!("error: {instance}: {engine}: {}", trial.row.note));
        }
        if trial.row.never_started() && reason != "cancelled" && self.excused.insert(slot.engine) {
            let limit = if reason == "time" { "--timeout" } else { "--max-memory" };
            note(format_args!(
                "note: {engine} did not start on {instance}: building its tables used up {limit}"
            ));
        }
        trial.remark.iter().for_each(|remark| note(format_args!("note: {instance}: {remark}")));
        self.table.add(&trial).map_err(Error::of_stdout)?;
        self.count(slot, trial, typed);
        Ok(())
    }

    fn count(&mut self, slot: Slot, trial: Trial, typed: Typed<'_>) {
        self.exit = self.exit.worse(trial.row.exit());
        let open = self.open.entry(slot.instance).or_default();
        open.engines.push(slot.engine);
        open.trials.push(trial);
        if open.trials.len() == self.entrants.len() * self.options.repeat as usize {
            self.settle(slot.instance, typed);
        }
    }

    /// Sets the runs of one instance beside each other.
    fn settle(&mut self, instance: usize, typed: Typed<'_>) {
        let open = self.open.remove(&instance).filter(|open| !open.trials.is_empty());
        let Some(Open { published, trials, engines }) = open else { return };
        if let Some(dispute) = self.ranking.dispute(&trials, typed) {
            note(format_args!("error: ENGINES DISAGREE on {}: {dispute}", trials[0].row.instance));
            self.disputed += 1;
            self.exit = Exit::Fault;
        }
        let standing = Standing::new((&engines, &trials), published, self.ranking, typed);
        self.standings.instances.push(standing);
    }

    /// Waits for the last runs, even if `listing` the instances failed, and sums up.
    pub(super) fn finish(mut self, listing: Result<Exit, Error>) -> Result<Exit, Error> {
        if listing.is_ok() || !self.table.is_broken() {
            self.wait_for_all_but(0, &"")?;
        }
        let exit = listing?;
        while let Some(&instance) = self.open.keys().next() {
            self.settle(instance, &|_, _| false);
        }
        self.archive.finish()?;
        if let Some(file) = self.plot.as_mut().filter(|_| !self.standings.instances.is_empty()) {
            let svg = plot::draw(&self.standings, self.options.repeat)?;
            file.write(|out| out.write_all(svg.as_bytes()))?;
        }
        clear_progress();
        self.table.finish(&self.standings).map_err(Error::of_stdout)?;
        if self.options.resume {
            self.archive.account();
        }
        if let disputed @ 1.. = self.disputed {
            let advice = "a heuristic, the model or an engine is wrong, and --check may say which";
            note(format_args!("error: ENGINES DISAGREE on {disputed} of the instances: {advice}"));
        }
        Ok(exit.worse(self.exit))
    }
}

fn panicked(planned: Row, panic: &(dyn Any + Send)) -> Trial {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref().copied()).unwrap_or("no message");
    Trial::failed(planned, format_args!("it panicked: {message}"))
}

fn job_failure(cause: io::Error) -> Error {
    Error::new(format_args!("--jobs: {cause}"))
}
