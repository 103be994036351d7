//! One file a subcommand: its arguments, and what it tells `lab` of its puzzle.

pub mod graph;
pub mod grid;
pub mod knapsack;
pub mod tsp;
pub mod tsptw;

/// The bytes of a depth-first engine's table, for a puzzle in which many paths lead to one state.
pub const TRANSPOSITIONS: usize = 256 << 20;

/// The engines for a tour whose state is wide. No other would finish one, and each takes time to build.
const WIDE_ENGINES: u64 =
    lab::engines(&["complete-beam", "parallel-beam", "beam", "astar", "branch-and-bound"]);

/// Does `task` for the instances of some files.
fn run_files<S: search::StateSpace, const ENGINES: u64>(
    lab: lab::Lab<'_, S, search::stores::Hashed, ENGINES>,
    task: &lab::Task,
    instances: Vec<lab::Instance<S>>,
) -> Result<lab::Exit, lab::Error> {
    match <[_; 1]>::try_from(instances) {
        Ok([instance]) => lab.run_one(task, instance),
        Err(instances) => lab.run_each(task, instances.into_iter().map(Ok)),
    }
}
