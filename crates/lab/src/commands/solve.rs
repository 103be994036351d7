//! Solving instances with one engine.

use std::io::Write;

use search::{Condition, Limits, StateSpace, Status};

use super::Batch;
use super::batch::Turn;
use super::clock::Clock;
use super::job::{Job, TypedJob};
use super::listing::{Paths, digits};
use super::plan::Plan;
use super::watch::Commentary;
use crate::catalog::{Menu, Puzzle, Resources, Runner};
use crate::export::Exports;
use crate::instance::Published;
use crate::report::{Report, Role, Text};
use crate::{Error, Exit, Instance, PathStyle, Solve, note};

pub(crate) fn solve<S: StateSpace>(
    puzzle: &Puzzle<'_, S>,
    options: &Solve,
    batch: &mut Batch<'_, S>,
    out: &mut dyn Write,
) -> Result<Exit, Error> {
    let traits = Traits {
        menu: &puzzle.catalog.menu,
        all_paths_by_default: puzzle.all_paths_by_default,
        has_distance: puzzle.distance.is_some(),
        has_disk: puzzle.on_disk.is_some(),
        style: puzzle.show.style,
        known: puzzle.show.known,
    };
    Driver::lend(traits, options, batch.may_hold_several(), out, &mut |driver| {
        let mut runner = Runner::new(puzzle, driver.plan.choice);
        batch.for_each(&mut |instance, turn| {
            let (space, record) =
                (instance.space.as_ref(), driver.exports.new_record(puzzle.picture.is_some()));
            let mut job =
                TypedJob { puzzle, runner: &mut runner, space: space.ok(), record, answer: None };
            let Instance { name, note, published, .. } = instance;
            let published = published.map(|published| (name.as_str(), published));
            driver.solve(&mut job, space.err(), note.as_deref(), published, turn)
        })
    })
}

/// What the driver needs to know of a puzzle.
struct Traits<'a> {
    menu: &'a Menu,
    all_paths_by_default: bool,
    has_distance: bool,
    has_disk: bool,
    style: PathStyle,
    known: Option<Condition>,
}

struct Driver<'a> {
    plan: Plan<'a>,
    options: &'a Solve,
    limits: Limits,
    resources: Resources,
    exports: Exports,
    style: PathStyle,
    known: Option<Condition>,
    out: &'a mut dyn Write,
}

impl<'a> Driver<'a> {
    /// Makes a driver and lends it to `run`, so that a puzzle's own code need not drop one.
    fn lend(
        Traits { menu, all_paths_by_default, has_distance, has_disk, style, known }: Traits<'a>,
        options: &'a Solve,
        is_many: bool,
        out: &'a mut dyn Write,
        run: &mut dyn FnMut(&mut Self) -> Result<Exit, Error>,
    ) -> Result<Exit, Error> {
        if options.disk.is_some() && !has_disk {
            return Err(Error::new("this puzzle cannot be searched on disk: leave out --disk"));
        } else if options.disk.is_some() && is_many {
            return Err(Error::new("the folder of --disk holds one search: give one instance"));
        }
        let plan = Plan::new(menu, options, all_paths_by_default, has_distance)?;
        let (limits, resources) =
            (options.settings.limits(), options.settings.resources(&options.tuning));
        let exports = Exports::open(options, is_many)?;
        run(&mut Self { plan, options, limits, resources, exports, style, known, out })
    }

    fn solve(
        &mut self,
        job: &mut dyn Job,
        ending: Option<&(Status, String)>,
        remark: Option<&str>,
        published: Option<(&str, Published)>,
        turn: &Turn<'_>,
    ) -> Result<Exit, Error> {
        let (options, clock) = (self.options, Clock::start(self.limits.clone()));
        let mut report = match ending {
            Some((status, why)) => Report::without_search(*status, why, job.notation()),
            None => self.search(job, &clock, turn).map_err(|fault| turn.blame(fault))?,
        };
        if report.status == Status::Unsolvable {
            report.count = self.plan.question.wants_all.then(|| "0".into());
            report.note = report.note.or_else(|| job.why_unsolvable());
        }
        if let Some(wanted) = options.best {
            report.conclude_ranking(wanted, options.max_cost.is_some());
        }
        let count = job.count(&clock.left()).and_then(|count| {
            count.map(|count| digits(count, &clock).map_err(search::Error::Stopped)).transpose()
        });
        match count {
            Ok(count) => report.count = count.or(report.count),
            Err(search::Error::Stopped(why)) => report.stop(why, "the paths are not counted"),
            Err(why) => report.add_note(&why.to_string()),
        }
        remark.inspect(|remark| report.add_note(remark));
        if let Some((name, published)) = published
            && let Some(contradiction) = published.contradiction(&report)
        {
            note(format_args!("note: {name}: {contradiction}"));
        }
        // Files come first, since the reader of a long listing may leave before its end.
        let caption = report.headline(self.known).or(report.stop_line()).unwrap_or_default();
        job.export(&mut self.exports, caption)?;

        turn.make_way();
        let (role, most) = match options.closest && report.cost.is_none() {
            true => (Role::Closest, 1),
            false if options.count || options.no_paths => (Role::Solutions, 0),
            false if options.best.is_some() => (Role::Ranked, u64::MAX),
            false => (Role::Solutions, options.limit.unwrap_or(u64::MAX)),
        };
        let (paths, out) = (&mut Paths { job, clock: &clock, role, most }, &mut *self.out);
        let printed = match options.settings.json {
            true => report.write_json(out, turn.name, Some(paths)),
            false => {
                let (style, known, shows_stats) = (self.style, self.known, options.settings.stats);
                Text { out, name: turn.name, style, known, shows_stats }.write(&mut report, paths)
            }
        };
        printed.map_err(Error::of_stdout)?;
        Ok(report.status.into())
    }

    fn search(
        &mut self,
        job: &mut dyn Job,
        clock: &Clock,
        turn: &Turn<'_>,
    ) -> Result<Report, search::Error> {
        let notation = job.notation();
        match self.plan.prepare(job, &self.resources) {
            Err(search::Error::Stopped(why)) => return Ok(Report::while_building(why, notation)),
            prepared => prepared?,
        }
        let commentary =
            Commentary { prefix: turn, notation, known: self.known, reports_improvements: true };
        job.search(self.plan.question, &clock.left(), commentary).map_err(|mut fault| {
            if let search::Error::NegativeCost { cost, .. } = &mut fault {
                *cost = notation.scaled(cost).to_string();
            }
            match fault {
                // No other engine can be advised.
                search::Error::NegativeCost { .. } if self.options.best.is_some() => {
                    search::Error::Setting(format!("--best: {fault}"))
                }
                _ => fault,
            }
        })
    }
}
