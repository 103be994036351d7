//! `statewalk tsptw`.

use std::path::PathBuf;

use domains::tsptw::{CheapestArcs, Times, Tsptw};
use lab::{ALL_ENGINES, Error, Exit, Instance, Lab, PathStyle, Task};
use search::Condition;

use super::{TRANSPOSITIONS, WIDE_ENGINES, run_files};
use crate::files::{MAX_FILE_BYTES, noted};

pub const HELP: &str = "\
A tour leaves node 0 when it opens, and is printed as the nodes that it enters. Waiting is free.
The default engine is complete-beam, and the heuristic is cheapest-arcs.

Examples:
  statewalk tsptw n40w100.001.txt
  statewalk tsptw rc_204.1.txt --timeout 3s
  statewalk tsptw n20w20.001.txt --engine astar --no-dominance --stats";

#[derive(clap::Args)]
pub struct Args {
    /// The number of nodes, the matrix of travel times, and each node's earliest and latest time;
    /// or Solomon's columns
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(Args { files }: Args, task: &Task) -> Result<Exit, Error> {
    let all = files.iter().map(|file| lab::read_file(file, MAX_FILE_BYTES, str::parse));
    let all = all.collect::<Result<Vec<Times>, _>>()?;
    match all.iter().all(|times| times.nodes() <= Tsptw::<2>::CAPACITY) {
        true => solve::<2, ALL_ENGINES>(task, &files, all),
        false => solve::<4, WIDE_ENGINES>(task, &files, all),
    }
}

fn solve<const WORDS: usize, const ENGINES: u64>(
    task: &Task,
    files: &[PathBuf],
    all: Vec<Times>,
) -> Result<Exit, Error> {
    let instance = |(file, times): (&PathBuf, Times)| {
        let notes = times.notes().to_vec();
        let tsptw = Tsptw::with_times(times).map_err(|cause| Error::in_file(file, cause))?;
        Ok(noted(Instance::new(file.display(), tsptw), &notes))
    };
    let lab = Lab::only::<ENGINES>()
        .staged()
        .dominance()
        .parallel_heuristic("cheapest-arcs", CheapestArcs::new())
        .heuristics_are(Condition::Consistent)
        .transpositions(TRANSPOSITIONS)
        .default_engines(&["complete-beam"])
        .decimal_places(Tsptw::<WORDS>::decimals)
        .show_states(Tsptw::show)
        .path_style(PathStyle::Actions);
    run_files(lab, task, files.iter().zip(all).map(instance).collect::<Result<_, Error>>()?)
}
