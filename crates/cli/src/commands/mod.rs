//! One file a subcommand: its arguments, and what it tells `lab` of its puzzle.

pub mod census;
pub mod generate;
pub mod graph;
pub mod grid;
pub mod knapsack;
pub mod ladder;
pub mod pancake;
pub mod ring;
pub mod tiles;
pub mod tsp;
pub mod tsptw;

/// The bytes of a depth-first engine's table, for a puzzle in which many paths lead to one state.
const TRANSPOSITIONS: usize = 256 << 20;

/// Does `task` for the instances of some files.
fn run_files<S: search::StateSpace>(
    lab: lab::Lab<'_, S>,
    task: &lab::Task,
    instances: Vec<lab::Instance<S>>,
) -> Result<lab::Exit, lab::Error> {
    match <[_; 1]>::try_from(instances) {
        Ok([instance]) => lab.run_one(task, instance),
        Err(instances) => lab.run_each(task, instances.into_iter().map(Ok)),
    }
}
