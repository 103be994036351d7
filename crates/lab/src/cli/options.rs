//! The flags that every puzzle shares.
//!
//! Each struct names its group, which would otherwise clash with a subcommand `Solve` or `Compare`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Command, FromArgMatches, value_parser};
use search::{Limits, Outcome};

use crate::catalog::{Resources, Tuning};
use crate::io::{cancel_flag, printable_lines};
use crate::report::{Notation, Report, Text};
use crate::{Error, Exit, PathStyle};

/// The flags for limits and for the form of a report. [`Solve`] and [`Compare`] include them.
///
/// Flatten them into a command whose answer is not a path:
///
/// ```
/// use search::Bfs;
///
/// #[derive(clap::Parser)]
/// struct Arguments {
///     #[command(flatten)]
///     settings: lab::Settings,
/// }
///
/// fn main() -> std::process::ExitCode {
///     lab::program(|Arguments { settings }| {
///         let clock = search::space(0, |&hour: &u8| [((), (hour + 5) % 12, 1)], |_| false);
///         let outcome = Bfs::new().distances_with(&clock, &settings.limits(), None)?;
///         let hours = outcome.stats().stored();
///         settings.report(&outcome, format_args!("{hours} hours"), [("hours", hours.into())])
///     })
/// }
/// ```
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
#[group(id = "lab::Settings")]
pub struct Settings {
    /// Print JSON: one object a line
    #[arg(long, help_heading = "Output")]
    pub(crate) json: bool,
    /// Print the work that each search did
    #[arg(long, help_heading = "Output")]
    pub(crate) stats: bool,
    /// Stop a search after this long, such as 300ms or 2min
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, help_heading = "Limits")]
    timeout: Option<Duration>,
    /// Stop a search after this many expansions
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_expansions: Option<u64>,
    /// Stop a search whose tables pass this size
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes, default_value = "4GiB", help_heading = "Limits")]
    max_memory: usize,
}

fn parse_bytes(text: &str) -> Result<usize, String> {
    let bytes = parse_size::parse_size(text).map_err(|_| "expected a size such as 300MiB")?;
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}

fn parse_count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number of at least 1")
}

impl Settings {
    /// The limits that were asked for. Under [`program`](crate::program), Ctrl-C cancels a search
    /// that has them, and a second Ctrl-C ends the process.
    pub fn limits(&self) -> Limits {
        let limits = self.limits_on_tables();
        match self.max_expansions {
            Some(expansions) => limits.with_expansions(expansions),
            None => limits,
        }
    }

    /// Whether `--json` was given, so that nothing but the report may go to stdout.
    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Whether `--stats` was given.
    pub fn shows_stats(&self) -> bool {
        self.stats
    }

    pub(crate) fn resources(&self, tuning: &Tuning) -> Resources {
        Resources { limits: self.limits_on_tables(), tables: tuning.tables.clone() }
    }

    /// The expansions that fill a heuristic's tables are not those of the search.
    fn limits_on_tables(&self) -> Limits {
        let limits = Limits::none().with_memory(self.max_memory).with_cancel(cancel_flag());
        match self.timeout {
            Some(time) => limits.with_time(time),
            None => limits,
        }
    }

    /// Prints `text` and how `outcome` ended, or with `--json` the usual object and `keys` besides.
    ///
    /// # Errors
    ///
    /// If stdout cannot be written.
    pub fn report<R, C: search::Cost>(
        &self,
        outcome: &Outcome<R, C>,
        text: impl Display,
        keys: impl IntoIterator<Item = (&'static str, serde_json::Value)>,
    ) -> Result<Exit, Error> {
        let mut report = Report::of(outcome, Notation::of::<C>(0));
        report.extra = keys.into_iter().collect();
        crate::print(self.render(report, &text.to_string()).map_err(Error::of_stdout)?)?;
        Ok(outcome.status().into())
    }

    fn render(&self, mut report: Report, text: &str) -> io::Result<String> {
        let mut out = Vec::new();
        if self.json {
            report.write_json(&mut out, None, None)?;
        } else {
            let text = Some(printable_lines(text)).filter(|_| !text.is_empty());
            for line in text.into_iter().chain(report.stop_line()) {
                writeln!(out, "{line}")?;
            }
            let (style, shows_stats) = (PathStyle::default(), self.stats);
            Text { out: &mut out, name: None, style, known: None, shows_stats }.end(&report)?;
        }
        Ok(String::from_utf8_lossy(&out).into_owned())
    }
}

/// The flags of a search, to flatten into a command's arguments. [`program`](crate::program) shows
/// how.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
#[group(id = "lab::Solve")]
pub struct Solve {
    /// The engine, such as bfs, astar, weighted-astar:1.5 or beam:1000
    #[arg(long, value_name = "NAME", help_heading = "Search")]
    pub(crate) engine: Option<String>,
    /// The heuristic, for an engine that uses one
    #[arg(long, value_name = "NAME", help_heading = "Search")]
    pub(crate) heuristic: Option<String>,
    /// Find one path
    #[arg(long, help_heading = "Search")]
    pub(crate) one: bool,
    /// List every optimal path
    #[arg(long, help_heading = "Search")]
    pub(crate) all: bool,
    /// Count the optimal paths, and list none
    #[arg(long, help_heading = "Search")]
    pub(crate) count: bool,
    /// Count the optimal paths, and list the first N
    #[arg(long, value_name = "N", help_heading = "Search")]
    pub(crate) limit: Option<u64>,
    /// List the K cheapest paths that repeat no state
    #[arg(long, value_name = "K", value_parser = parse_count, help_heading = "Search")]
    pub(crate) best: Option<usize>,
    /// Take only a path that costs at most C
    #[arg(long, value_name = "C", allow_negative_numbers = true, help_heading = "Search")]
    pub(crate) max_cost: Option<String>,
    /// Without a solution, give the path to the state of the least estimate. The search then gets half of --timeout
    #[arg(long, help_heading = "Search")]
    pub(crate) closest: bool,
    #[command(flatten)]
    pub(crate) tuning: Tuning,
    /// Look for mistakes in the model and its heuristics, instead of solving
    #[arg(long, help_heading = "Search")]
    pub(crate) check: bool,
    /// The most states that --check explores
    #[arg(
        long,
        value_name = "N",
        default_value_t = 100_000,
        requires = "check",
        help_heading = "Search"
    )]
    pub(crate) check_states: usize,
    #[command(flatten)]
    pub(crate) settings: Settings,
    /// Print costs without their paths
    #[arg(long, help_heading = "Output")]
    pub(crate) no_paths: bool,
    /// Draw the answer
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(crate) svg: Option<PathBuf>,
    /// Save what was explored, for Graphviz
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(crate) dot: Option<PathBuf>,
    /// Save what was explored, for the Posthoc visualiser (name it *.trace.json)
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(crate) trace: Option<PathBuf>,
}

impl Solve {
    pub(crate) fn demands_all(&self) -> bool {
        self.all || self.count || self.limit.is_some()
    }
}

/// The flags of a comparison of engines, to flatten into a command's arguments as [`Solve`] is.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
#[group(id = "lab::Compare")]
pub struct Compare {
    /// The engines, separated by commas. ENGINE@HEURISTIC gives one its own heuristic
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        required = true,
        help_heading = "Search"
    )]
    pub(crate) engines: Vec<String>,
    /// The heuristic, for the engines that use one
    #[arg(long, value_name = "NAME", help_heading = "Search")]
    pub(crate) heuristic: Option<String>,
    #[command(flatten)]
    pub(crate) tuning: Tuning,
    /// Make each run N times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..), help_heading = "Experiment")]
    pub(crate) repeat: u32,
    /// Make N runs at a time, each with the limits to itself
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1024), help_heading = "Experiment")]
    pub(crate) jobs: u32,
    /// Keep the finished rows of --csv, and make only the other runs
    #[arg(long, requires = "csv", help_heading = "Experiment")]
    pub(crate) resume: bool,
    #[command(flatten)]
    pub(crate) settings: Settings,
    /// Save a row for each run, as it ends
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(crate) csv: Option<PathBuf>,
    /// Save a CSV row for each better solution
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(crate) curves: Option<PathBuf>,
    /// Draw charts of what each engine found and proved, and of the work that it took, as SVG
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(crate) plot: Option<PathBuf>,
}

/// What to do with instances. It is made from [`Solve`] or [`Compare`], so that one function can
/// serve both commands. The default is to solve with no flags.
///
/// ```
/// assert_eq!(lab::Task::default().engines().count(), 0);
/// ```
#[derive(Clone, Debug)]
pub struct Task(pub(crate) Kind);

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Solve(Solve),
    Compare(Compare),
}

impl Task {
    /// The engines that were asked for by name, without their parameters and heuristics.
    pub fn engines(&self) -> impl Iterator<Item = &str> {
        self.spellings().iter().filter_map(|engine| engine.trim().split([':', '@']).next())
    }

    /// The heuristics that were asked for by name, with `--heuristic` or after an engine's `@`.
    pub fn heuristics(&self) -> impl Iterator<Item = &str> {
        let shared = match &self.0 {
            Kind::Solve(solve) => &solve.heuristic,
            Kind::Compare(compare) => &compare.heuristic,
        };
        let own = self.spellings().iter().filter_map(|engine| engine.trim().split_once('@'));
        shared.as_deref().into_iter().chain(own.map(|(_, heuristic)| heuristic))
    }

    /// Whether `--all`, `--count` or `--limit` was given, so that a model must keep every tie.
    pub fn wants_all_paths(&self) -> bool {
        matches!(&self.0, Kind::Solve(solve) if solve.demands_all())
    }

    /// Whether one best path is all that is asked for, so that a model may skip the others and the
    /// states that are not on it. That is not so with `--all`, `--count`, `--limit`, `--best` or
    /// `--closest`.
    pub fn wants_one_path(&self) -> bool {
        !matches!(&self.0, Kind::Solve(solve) if solve.demands_all() || solve.closest || solve.best.is_some())
    }

    /// The limits of each search, for work that comes before one.
    pub fn limits(&self) -> Limits {
        match &self.0 {
            Kind::Solve(solve) => solve.settings.limits(),
            Kind::Compare(compare) => compare.settings.limits(),
        }
    }

    pub(crate) fn refuse_contradictions(&self) -> Result<(), Error> {
        match &self.0 {
            Kind::Solve(solve) => solve.refuse_contradictions(),
            Kind::Compare(_) => Ok(()),
        }
    }

    fn spellings(&self) -> &[String] {
        match &self.0 {
            Kind::Solve(solve) => solve.engine.as_slice(),
            Kind::Compare(compare) => &compare.engines,
        }
    }
}

impl Default for Task {
    fn default() -> Self {
        let no_flags = Solve::augment_args(Command::new("")).get_matches_from([""]);
        Solve::from_arg_matches(&no_flags).expect("no flag is required").into()
    }
}

impl From<Solve> for Task {
    fn from(solve: Solve) -> Self {
        Self(Kind::Solve(solve))
    }
}

impl From<Compare> for Task {
    fn from(compare: Compare) -> Self {
        Self(Kind::Compare(compare))
    }
}
