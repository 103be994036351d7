//! `statewalk tsp`.

use std::path::PathBuf;

use domains::tsp::{CheapestIncoming, OneTree, SpanningTree, Tsp};
use lab::{Error, Exit, Instance, Lab, PathStyle, Task};
use search::{Condition, Dp};

use super::{TRANSPOSITIONS, run_files};
use crate::files::MAX_FILE_BYTES;

pub const HELP: &str = "\
A tour leaves city 1, and is printed as the cities that it enters. The default engine is
complete-beam. The heuristics are one-tree (the default), spanning-tree and cheapest-incoming.

Examples:
  statewalk tsp gr17.tsp
  statewalk tsp br17.atsp --engine dp
  statewalk tsp berlin52.tsp --timeout 1s";

/// DP visits every state, so it is best with an array. Past this, no array can index them all.
const MAX_DENSE_CITIES: usize = 27;

#[derive(clap::Args)]
pub struct Args {
    /// A TSPLIB file of the type TSP or ATSP
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(Args { files }: Args, task: &Task) -> Result<Exit, Error> {
    let read = |file| lab::read_file(file, MAX_FILE_BYTES, Tsp::parse_with_decimals);
    let tours = files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let mut lab = Lab::new()
        .staged()
        .heuristic("one-tree", OneTree::new())
        .heuristic("spanning-tree", SpanningTree::new())
        .heuristic("cheapest-incoming", CheapestIncoming::new())
        .heuristics_are(Condition::Consistent)
        .transpositions(TRANSPOSITIONS)
        .default_engines(&["complete-beam"])
        .decimal_places(Tsp::decimals)
        .show_with_display()
        .path_style(PathStyle::Actions);
    if tours.iter().all(|tsp| tsp.cities() <= MAX_DENSE_CITIES) {
        lab = lab
            .with_engine(lab::NamedEngine::finding_all("dp", |_| Dp::new().dense()))
            .check(|checker| checker.enumerable());
    }
    let instance = |(file, tsp): (&PathBuf, Tsp)| {
        let note = tsp.note().map(String::from);
        Ok(note.into_iter().fold(Instance::new(file.display(), tsp), Instance::with_note))
    };
    run_files(lab, task, files.iter().zip(tours).map(instance))
}
