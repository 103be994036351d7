//! `statewalk pancake`.

use std::path::PathBuf;

use domains::Word;
use domains::pancake::{Flip, Gap, MAX_PANCAKES, Pancakes, Stack, TallPancakes, parse_stacks};
use file_commands::files::MAX_FILE_BYTES;
use lab::{Error, Exit, Instance, Lab, Task};
use search::{Condition, InPlace, Incremental, Reversible, Undirected};

pub const HELP: &str = "\
The default engine is idastar. The heuristic is gap, or gap:K to ignore the K smallest pancakes.

Examples:
  statewalk pancake '3 1 2'
  statewalk pancake 50 20 70 40 10 60 30 --all
  statewalk pancake --stacks stacks.txt --engine parallel-idastar --no-paths";

#[derive(clap::Args)]
pub struct Args {
    /// Up to 128 different sizes, top first
    #[arg(required_unless_present = "stacks", allow_negative_numbers = true)]
    stack: Vec<String>,
    /// Solve the stack on each line of a file
    #[arg(long, value_name = "FILE", conflicts_with = "stack")]
    stacks: Option<PathBuf>,
}

enum Stacks {
    One(Stack),
    /// Each with the number of its line.
    Listed(Vec<(usize, Stack)>),
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let stacks = match &args.stacks {
        Some(file) => Stacks::Listed(lab::read_file(file, MAX_FILE_BYTES, parse_stacks)?),
        None => Stacks::One(args.stack.join(" ").parse().map_err(Error::new)?),
    };
    let fits = |stack: &Stack| stack.height() <= u64::CAPACITY;
    let all_fit = match &stacks {
        Stacks::One(stack) => fits(stack),
        Stacks::Listed(stacks) => stacks.iter().all(|(_, stack)| fits(stack)),
    };
    if all_fit {
        solve(stacks, Pancakes::<u64>::new, Pancakes::show, task)
    } else {
        solve(stacks, |stack| Ok(TallPancakes::new(stack)), TallPancakes::show, task)
    }
}

fn solve<S>(
    stacks: Stacks,
    space: fn(&Stack) -> Result<S, domains::Error>,
    show: fn(&S, &S::State) -> String,
    task: &Task,
) -> Result<Exit, Error>
where
    S: InPlace<State: Send + Sync, Action = Flip, Cost = u16, Undo: Send + Sync>,
    S: Reversible + Undirected + Sync,
    Gap: Incremental<S, Parts = ()>,
{
    let mut lab = Lab::new()
        .reversible()
        .undirected()
        .parallel()
        .heuristics_are(Condition::Consistent)
        .default_engines(&["idastar"])
        .show_states(show)
        .show_actions(|_, flip| flip.to_string());
    for name in std::iter::once("gap").chain(task.heuristics()) {
        if let Some(ignored) = ignored(name)? {
            lab = lab
                .incremental(name, Gap::to_goal().ignoring(ignored))
                .heuristic_from_start(name, move |_| Gap::from_start().ignoring(ignored));
        }
    }
    let instance = |name, stack| Ok(Instance::new(name, space(&stack).map_err(Error::new)?));
    match stacks {
        Stacks::One(stack) => lab.run_one(task, instance(stack.to_string(), stack)?),
        Stacks::Listed(stacks) => lab.run_each(
            task,
            stacks.into_iter().map(|(line, stack)| instance(format!("line {line}"), stack)),
        ),
    }
}

/// How many pancakes the heuristic `name` ignores, if it is a gap heuristic.
fn ignored(name: &str) -> Result<Option<usize>, Error> {
    let Some(count) = name.strip_prefix("gap:") else { return Ok((name == "gap").then_some(0)) };
    match count.parse() {
        Ok(count @ 0..=MAX_PANCAKES) => Ok(Some(count)),
        _ => Err(Error::new(format_args!(
            "{name:?}: gap takes a whole number from 0 to {MAX_PANCAKES}"
        ))),
    }
}
