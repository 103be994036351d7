//! `statewalk pancake`.

use domains::Word;
use domains::pancake::{Gap, Pancakes, Stack};
use lab::{Error, Exit, Instance, Lab, Task};

pub const HELP: &str = "\
The default engine is idastar, and the heuristic is gap.

Examples:
  statewalk pancake '3 1 2'
  statewalk pancake 5 2 7 4 1 6 3 --all";

#[derive(clap::Args)]
pub struct Args {
    /// The sizes from 1 up, top first
    #[arg(required = true)]
    stack: Vec<String>,
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let stack: Stack = args.stack.join(" ").parse().map_err(Error::new)?;
    if stack.height() <= u64::CAPACITY {
        solve::<u64>(&stack, task)
    } else {
        solve::<u128>(&stack, task)
    }
}

fn solve<W: Word>(stack: &Stack, task: &Task) -> Result<Exit, Error> {
    let pancakes = Pancakes::<W>::new(stack).map_err(Error::new)?;
    Lab::new()
        .reversible()
        .undirected()
        .parallel()
        .heuristic("gap", Gap::to_goal())
        .heuristic_from_start("gap", |_| Gap::from_start())
        .default_engines(&["idastar"])
        .show_with_display()
        .run_one(task, Instance::new(stack, pancakes))
}
