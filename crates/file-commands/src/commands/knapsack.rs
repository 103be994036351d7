//! `statewalk knapsack`.

use std::path::PathBuf;

use domains::knapsack::{Dantzig, Knapsack, Reader};
use domains::{Column, Decimal};
use lab::{Error, Exit, Instance, Lab, PathStyle, Task};
use search::Condition;

use super::{TRANSPOSITIONS, run_files};
use crate::files::{MAX_FILE_BYTES, noted, with_advice};

pub const HELP: &str = "\
Items count from 1, and are decided on in order of profit for their weight.
The default engine is complete-beam, and the heuristic is dantzig.

Examples:
  printf '3 10\\n40 4\\n30 6\\n50 3\\n' | statewalk knapsack -
  statewalk knapsack items.csv --capacity 15
  statewalk knapsack knapPI_3_10000_1000_1 --no-paths --stats
  statewalk knapsack knapPI_1_100_1000_1 --engine branch-and-bound";

const COLUMNS: &str = "VALUE,WEIGHT";

#[derive(clap::Args)]
pub struct Args {
    /// The number of items and the capacity, then a line with each item's value and weight; or a
    /// table with headed columns
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The weight that fits, in place of any that a file gives
    #[arg(long, value_name = "C")]
    capacity: Option<Decimal>,
    /// The columns of a table, by heading or by number from 1
    #[arg(long, value_name = COLUMNS, value_delimiter = ',')]
    columns: Vec<Column>,
}

pub fn run(Args { files, capacity, columns }: Args, task: &Task) -> Result<Exit, Error> {
    let reader = Reader::new().with_columns(columns);
    let reader = capacity.into_iter().fold(reader, Reader::with_capacity);
    let mut instances = Vec::new();
    for file in &files {
        let read = |text: &str| reader.read(text).map_err(|error| with_advice(error, COLUMNS));
        let knapsacks = lab::read_file(file, MAX_FILE_BYTES, read)?;
        let is_alone = knapsacks.len() == 1;
        for (place, knapsack) in (1..).zip(knapsacks) {
            let place = if is_alone { String::new() } else { format!(" #{place}") };
            let (name, notes) = (format!("{}{place}", file.display()), knapsack.notes().to_vec());
            instances.push(noted(Instance::new(name, knapsack), &notes));
        }
    }
    let lab = Lab::new()
        .staged()
        .dominance()
        .parallel_bound("dantzig", Dantzig::new())
        .heuristics_are(Condition::Consistent)
        .transpositions(TRANSPOSITIONS)
        .default_engines(&["complete-beam"])
        .decimal_places(Knapsack::decimals)
        .show_states(Knapsack::show)
        .show_actions(|_, choice| choice.to_string())
        .path_style(PathStyle::Actions);
    run_files(lab, task, instances)
}
