//! `statewalk tsp`.

use std::path::PathBuf;

use domains::Column;
use domains::tsp::{CheapestIncoming, OneTree, Roads, SpanningTree, State, Tour, Tsp, WideState};
use lab::{ALL_ENGINES, Error, Exit, Instance, Lab, PathStyle, Task};
use search::stores::Hashed;
use search::{Condition, Dp, Heuristic};

use super::{TRANSPOSITIONS, WIDE_ENGINES, run_files};
use crate::files::{MAX_FILE_BYTES, noted, with_advice};

pub const HELP: &str = "\
A tour leaves city 1, and is printed as the cities that it enters. The default engine is
complete-beam. The heuristics are one-tree (the default), spanning-tree and cheapest-incoming.

Examples:
  statewalk tsp gr17.tsp
  statewalk tsp cities.csv
  statewalk tsp br17.atsp --engine dp
  statewalk tsp berlin52.tsp --timeout 1s";

/// DP visits every state, so it is best with an array. Past this, no array can index them all.
const MAX_DENSE_CITIES: usize = 27;

const COLUMNS: &str = "X,Y";

#[derive(clap::Args)]
pub struct Args {
    /// A TSPLIB file, a table of coordinates, or a matrix of distances
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The columns of a table's coordinates, by heading or by number from 1
    #[arg(long, value_name = COLUMNS, value_delimiter = ',')]
    columns: Vec<Column>,
}

pub fn run(Args { files, columns }: Args, task: &Task) -> Result<Exit, Error> {
    let read =
        |text: &str| Roads::read(text, &columns).map_err(|error| with_advice(error, COLUMNS));
    let all = files.iter().map(|file| lab::read_file(file, MAX_FILE_BYTES, read));
    let all = all.collect::<Result<Vec<_>, _>>()?;
    let most = all.iter().map(Roads::cities).max().unwrap_or(0);
    if most > State::MAX_CITIES {
        return solve(lab::<WideState, WIDE_ENGINES>(), task, &files, all);
    }
    let mut lab = lab::<State, ALL_ENGINES>();
    if most <= MAX_DENSE_CITIES {
        lab = lab
            .with_engine(lab::NamedEngine::finding_all("dp", |_| Dp::new().dense()))
            .check(|checker| checker.enumerable());
    }
    solve(lab, task, &files, all)
}

fn lab<T: Tour, const ENGINES: u64>() -> Lab<'static, Tsp<T>, Hashed, ENGINES> {
    // One type for all three, so that each engine is compiled once. They take far longer than a call.
    let boxed = |heuristic: Box<dyn Heuristic<Tsp<T>> + Send + Sync>| heuristic;
    Lab::only::<ENGINES>()
        .staged()
        .parallel_heuristic("one-tree", boxed(Box::new(OneTree::new())))
        .parallel_heuristic("spanning-tree", boxed(Box::new(SpanningTree::new())))
        .parallel_heuristic("cheapest-incoming", boxed(Box::new(CheapestIncoming::new())))
        .heuristics_are(Condition::Consistent)
        .transpositions(TRANSPOSITIONS)
        .default_engines(&["complete-beam"])
        .decimal_places(|tsp: &Tsp<T>| tsp.roads().decimals())
        .show_with_display()
        .show_actions(|tsp, &city| tsp.roads().name(city).map_or(city.to_string(), String::from))
        .path_style(PathStyle::Actions)
}

fn solve<T: Tour, const ENGINES: u64>(
    lab: Lab<'_, Tsp<T>, Hashed, ENGINES>,
    task: &Task,
    files: &[PathBuf],
    all: Vec<Roads>,
) -> Result<Exit, Error> {
    let instance = |(file, roads): (&PathBuf, Roads)| {
        let notes = roads.notes().to_vec();
        let tsp = Tsp::on(roads).map_err(|cause| Error::in_file(file, cause))?;
        Ok(noted(Instance::new(file.display(), tsp), &notes))
    };
    run_files(lab, task, files.iter().zip(all).map(instance).collect::<Result<_, Error>>()?)
}
