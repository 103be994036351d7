//! `statewalk knapsack`.

use std::path::PathBuf;

use domains::knapsack::{Dantzig, Knapsack};
use lab::{Error, Exit, Instance, Lab, PathStyle, Task};
use search::Condition;

use super::{TRANSPOSITIONS, run_files};
use crate::files::MAX_FILE_BYTES;

pub const HELP: &str = "\
Items count from 1, and are decided on in order of profit for their weight.
The default engine is complete-beam, and the heuristic is dantzig.

Examples:
  printf '3 10\\n40 4\\n30 6\\n50 3\\n' | statewalk knapsack -
  statewalk knapsack knapPI_3_10000_1000_1 --no-paths --stats
  statewalk knapsack knapPI_1_100_1000_1 --engine branch-and-bound";

#[derive(clap::Args)]
pub struct Args {
    /// The number of items and the capacity, then a line with each item's profit and weight
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(Args { files }: Args, task: &Task) -> Result<Exit, Error> {
    let read = |file: &PathBuf| {
        Ok(Instance::new(file.display(), lab::read_file(file, MAX_FILE_BYTES, str::parse)?))
    };
    let lab = Lab::new()
        .staged()
        .dominance()
        .bound("dantzig", Dantzig::new())
        .heuristics_are(Condition::Consistent)
        .transpositions(TRANSPOSITIONS)
        .default_engines(&["complete-beam"])
        .decimal_places(Knapsack::decimals)
        .show_states(Knapsack::show)
        .show_actions(|_, choice| choice.to_string())
        .path_style(PathStyle::Actions);
    run_files(lab, task, files.iter().map(read))
}
