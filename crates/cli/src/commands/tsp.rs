//! `statewalk tsp`.

use std::path::PathBuf;

use domains::tsp::{CheapestIncoming, SpanningTree, Tsp};
use lab::{Error, Exit, Instance, Lab, PathStyle, Task};
use search::Dp;

use super::MAX_FILE_BYTES;

pub const HELP: &str = "\
A tour leaves city 1, and is printed as the cities that it enters. The default engine is astar.
The heuristics are spanning-tree (the default) and cheapest-incoming.

Examples:
  statewalk tsp gr17.tsp
  statewalk tsp br17.atsp --engine dp
  statewalk tsp bayg29.tsp --engine anytime-astar --timeout 1s";

/// DP visits every state, so it is best with an array. Past this, no array can index them all.
const MAX_DENSE_CITIES: usize = 27;

#[derive(clap::Args)]
pub struct Args {
    /// A TSPLIB file of the type TSP or ATSP
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(Args { files }: Args, task: &Task) -> Result<Exit, Error> {
    let read = |file| lab::read_file(file, MAX_FILE_BYTES, str::parse::<Tsp>);
    let tours = files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let mut lab = Lab::new()
        .staged()
        .heuristic("spanning-tree", SpanningTree::new())
        .heuristic("cheapest-incoming", CheapestIncoming::new())
        .show_with_display()
        .path_style(PathStyle::Actions);
    if tours.iter().all(|tsp| tsp.cities() <= MAX_DENSE_CITIES) {
        lab =
            lab.solve_all_engine("dp", || Dp::new().dense()).check(|checker| checker.enumerable());
    }
    let instances = files.iter().zip(tours).map(|(file, tsp)| Instance::new(file.display(), tsp));
    match <[_; 1]>::try_from(instances.collect::<Vec<_>>()) {
        Ok([instance]) => lab.run_one(task, instance),
        Err(instances) => lab.run_each(task, instances.into_iter().map(Ok)),
    }
}
