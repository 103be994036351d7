//! `statewalk census`.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use domains::Word;
use domains::pancake::Pancakes;
use domains::tiles::{Goal, Size, Tiles};
use lab::{Error, Exit, Settings};
use search::{
    Census, Cost, Disk, Enumerable, Layers, Limits, Observer, Outcome, Packed, Progress,
    StateSpace, Stats, Status, Undirected,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::words::{self, Words};

pub const HELP: &str = "\
It keeps two bits a state if that fits in --max-memory, and otherwise the last three layers.
With --disk it keeps them in a folder, and the same command goes on after a stop or a kill.
With --hosts, start it on each machine with the same file; rank 0 prints. Connections are
encrypted with a key file, which is made on first use: copy it to the other machines.

Examples:
  statewalk census pancake 10
  statewalk census ladder chaos --edits
  statewalk census tiles 4x4 --max-memory 1GiB
  statewalk census tiles 4x4 --disk layers --max-depth 26 --max-memory 128MiB
  statewalk census pancake 11 --hosts hosts.txt --rank 0";

/// The farthest states that are shown to people. JSON has all that the census kept.
const SHOWN: usize = 6;

/// Raise it when the moves or the bytes of a built-in puzzle change, so that old folders are refused.
const MODEL_VERSION: u8 = 1;

type Counted<S> = Result<Outcome<Layers<<S as StateSpace>::State>, <S as StateSpace>::Cost>, Error>;
/// Takes the distance and the count of a layer.
type Report<'a> = &'a mut dyn FnMut(usize, u64);

#[derive(Clone, Copy, clap::ValueEnum)]
enum Puzzle {
    Tiles,
    Pancake,
    Ladder,
}

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle
    puzzle: Puzzle,
    /// Rows by columns for tiles, such as 3x4, the number of pancakes, or the word for a ladder
    #[arg(value_name = "SIZE|WORD")]
    size: String,
    /// The threads of this process [default: one a core, or 1 with --hosts]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Keep the last three layers, even if two bits a state would fit
    #[arg(long, conflicts_with = "hosts")]
    hashed: bool,
    /// Keep the layers in this folder, and go on from those that it has
    #[arg(long, value_name = "DIR", conflicts_with_all = ["hosts", "hashed"])]
    disk: Option<PathBuf>,
    /// Stop after the layer at this distance
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
    /// Count on several processes: one host:port a line
    #[arg(long, value_name = "FILE", requires = "rank", help_heading = "Cluster")]
    hosts: Option<PathBuf>,
    /// This process's place among the hosts, from 0
    #[arg(long, value_name = "N", requires = "hosts", help_heading = "Cluster")]
    rank: Option<usize>,
    /// How long to wait for a process to join or to answer [default: 1min]
    #[arg(long, value_name = "TIME", requires = "hosts", help_heading = "Cluster")]
    #[arg(value_parser = humantime::parse_duration)]
    patience: Option<Duration>,
    /// The cluster's key, made if it is missing [default: statewalk/cluster.key in the user's
    /// configuration folder]
    #[arg(long, value_name = "FILE", requires = "hosts", help_heading = "Cluster")]
    key_file: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten, next_help_heading = "Ladder")]
    words: words::Args,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    match args.puzzle {
        Puzzle::Ladder if args.hosts.is_some() || args.disk.is_some() => Err(Error::new(
            "a word list is counted in the memory of one machine: leave out --hosts and --disk",
        )),
        Puzzle::Ladder => {
            let words = Words::load(&args.words, None)?;
            let query = words.query(&args.size, &args.size)?;
            count(args, &|&id| query.word(id).into(), &mut |limits, progress, report| {
                count_in_memory(args, &query, limits, progress, report)
            })
        }
        _ if args.words != words::Args::default() => {
            Err(Error::new("--dict, --words, --avoid and --edits are for `census ladder`"))
        }
        Puzzle::Tiles => {
            let size: Size = args.size.parse().map_err(Error::new)?;
            let name = format!("tiles {size}");
            match size.cells() <= u64::CAPACITY {
                true => count_named(args, &name, Tiles::<u64>::solved(size, Goal::BlankLast)),
                false => count_named(args, &name, Tiles::<u128>::solved(size, Goal::BlankLast)),
            }
        }
        Puzzle::Pancake => {
            let height: usize = args.size.trim().parse().map_err(|_| {
                Error::new(format_args!("expected a number of pancakes, found {:?}", args.size))
            })?;
            let name = format!("pancake {height}");
            match height <= u64::CAPACITY {
                true => count_named(args, &name, Pancakes::<u64>::solved(height)),
                false => count_named(args, &name, Pancakes::<u128>::solved(height)),
            }
        }
    }
}

fn count_named<S>(args: &Args, name: &str, space: Result<S, domains::Error>) -> Result<Exit, Error>
where
    S: Enumerable + Undirected + Sync,
    S::State: Display + Send + Sync + Serialize + DeserializeOwned + Packed,
{
    let space = &space.map_err(Error::new)?;
    count(args, &ToString::to_string, &mut |limits, progress, report| match (
        args.hosts.as_deref().zip(args.rank),
        &args.disk,
    ) {
        (Some(place), _) => count_together(args, place, name, space, limits, progress, report),
        (_, Some(folder)) => {
            let disk = Disk::new(folder, name, MODEL_VERSION).trust_rebuilt_program();
            let disk = disk.undirected_unchecked().with_threads(threads(args));
            let disk = disk.with_progress(|now| lab::progress(format_args!("{now}")));
            Ok(disk.count_with(space, limits, None, report)?)
        }
        _ => count_in_memory(args, space, limits, progress, report),
    })
}

fn threads(args: &Args) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    args.threads.unwrap_or_else(cores)
}

fn count_in_memory<S: Enumerable<State: Send + Sync> + Undirected + Sync>(
    args: &Args,
    space: &S,
    limits: &Limits,
    progress: &mut dyn Observer<S>,
    report: Report<'_>,
) -> Counted<S> {
    let census = Census::new(threads(args));
    // A little over two bits, for the lists of narrow layers.
    let fits = limits.memory().is_none_or(|bytes| space.index_count() / 15 * 4 + 1024 <= bytes);
    Ok(match fits && !args.hashed {
        true => census.dense().count_with(space, limits, Some(progress), report)?,
        false => census.count_with(space, limits, Some(progress), report)?,
    })
}

/// Runs `census`, and prints what it finds.
fn count<S: StateSpace>(
    args: &Args,
    show: &dyn Fn(&S::State) -> String,
    census: &mut dyn FnMut(&Limits, &mut dyn Observer<S>, Report<'_>) -> Counted<S>,
) -> Result<Exit, Error> {
    let (mut limits, is_json) = (args.settings.limits(), args.settings.is_json());
    if let Some(depth) = args.max_depth {
        limits = limits.with_census_depth(depth);
    }
    let prints = args.rank.is_none_or(|rank| rank == 0);
    let (mut finished, mut written) = (Vec::new(), Ok(()));
    let mut report = |distance, count| {
        finished.push(count);
        if prints && !is_json && written.is_ok() {
            written = lab::print(format_args!("{distance:>3} {count:>14}\n"))
                .inspect_err(|_| limits.cancel());
        }
    };
    let mut progress = Progress::new(|stats: &Stats| {
        let (seconds, expanded) = (stats.elapsed().as_secs_f64(), stats.expanded());
        lab::progress(format_args!("{seconds:.1} s, {expanded} states expanded"));
    });
    let ending = census(&limits, &mut progress, &mut report);
    written?;
    let outcome = ending.inspect_err(|_| {
        if prints && is_json && !finished.is_empty() {
            lab::note(format_args!("note: the layers that were finished: {finished:?}"));
        }
    })?;
    if prints {
        return print(&outcome, show, &args.settings);
    }
    if let Status::Stopped(reason) = outcome.status() {
        lab::note(format_args!("stopped: {reason}"));
    }
    Ok(outcome.status().into())
}

#[cfg(feature = "cluster")]
fn count_together<S: Enumerable<State: Serialize + DeserializeOwned> + Sync>(
    args: &Args,
    (hosts, rank): (&Path, usize),
    name: &str,
    space: &S,
    limits: &Limits,
    progress: &mut dyn Observer<S>,
    report: Report<'_>,
) -> Counted<S> {
    let hosts = lab::read_file(hosts, 1 << 20, str::parse)?;
    let mut cluster = cluster::Cluster::new(hosts, rank).map_err(Error::new)?;
    cluster = cluster.with_name(name).with_threads(args.threads.unwrap_or(1));
    let key_file = args.key_file.clone().map_or_else(cluster::Key::default_file, Ok);
    let key_file = key_file.map_err(Error::new)?;
    let is_new = !key_file.exists();
    cluster = cluster.with_key(cluster::Key::from_file(&key_file).map_err(Error::new)?);
    if is_new {
        lab::note(format_args!("note: made the key {key_file:?}; each machine needs a copy"));
    }
    cluster = cluster.with_notes(|note| lab::note(format_args!("note: {note}")));
    if let Some(patience) = args.patience {
        cluster = cluster.with_patience(patience);
    }
    let run = cluster.count(space, limits, Some(progress), report).map_err(Error::new)?;
    let [held, sent] = [run.states_held(), run.bytes_sent()];
    if args.settings.shows_stats() {
        lab::note(format_args!("rank {rank} held {held} states and sent {sent} bytes"));
    }
    Ok(run.into_outcome())
}

#[cfg(not(feature = "cluster"))]
fn count_together<S: Enumerable>(
    _: &Args,
    _: (&Path, usize),
    _: &str,
    _: &S,
    _: &Limits,
    _: &mut dyn Observer<S>,
    _: Report<'_>,
) -> Counted<S> {
    Err(Error::new("--hosts needs a statewalk that was built with `--features cluster`"))
}

fn print<T, C: Cost>(
    outcome: &Outcome<Layers<T>, C>,
    show: &dyn Fn(&T) -> String,
    settings: &Settings,
) -> Result<Exit, Error> {
    let counts = outcome.best().map_or(&[][..], Layers::counts);
    // The last layer of a census that stopped is not the farthest.
    let farthest = outcome.solution().map_or(&[][..], Layers::farthest);
    let farthest: Vec<_> = farthest.iter().map(show).collect();
    let total: u64 = counts.iter().sum();
    let text = match outcome.solution() {
        Some(_) => format!(
            "{total} states in all; among the farthest:\n  {}",
            farthest[..farthest.len().min(SHOWN)].join("\n  ")
        ),
        None => format!("{total} states so far"),
    };
    settings.report(outcome, text, [("layers", counts.into()), ("farthest", farthest.into())])
}
