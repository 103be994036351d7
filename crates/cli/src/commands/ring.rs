//! `statewalk ring`.

use std::convert::Infallible;
use std::path::PathBuf;

use file_commands::files::{MAX_FILE_BYTES, note_on};
use lab::{Error, Exit, Instance, Lab, Task};
use ring::{
    Cheapest, Dial, EveryOccurrence, Input, Move, Nearest, Plan, Puzzle, SingleSteps, State,
};
use search::{Indexed, StateSpace};

use crate::ring_model::AnyModel;
use crate::ring_picture;

pub const HELP: &str = "\
Turning the dial one place costs 1, and so does a press. The default engine is layered.

Examples:
  statewalk ring godding gd
  statewalk ring 'ring = \"godding\", key = \"gd\"'
  statewalk ring godding godding --all
  statewalk ring godding dog --svg plan.svg
  statewalk ring --ring-file ring.txt --key-file key.txt --no-paths";

/// How much of a dial is shown after each step.
const SHOWN_LETTERS: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// The letters round the dial, clockwise from the top, or LeetCode's whole text
    ring: Option<String>,
    /// The letters to spell
    key: Option<String>,
    /// Read RING from a file
    #[arg(long, value_name = "FILE")]
    ring_file: Option<PathBuf>,
    /// Read KEY from a file
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// What a move is [default: nearest; cheapest for all plans; steps for BFS and --best]
    #[arg(long)]
    model: Option<Model>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Model {
    /// Turn to the nearest wanted letter on either side, and press
    Nearest,
    /// Turn to any wanted letter, and press
    Every,
    /// Turn one place, or press
    Steps,
    /// A turn or a press of some cheapest plan
    Cheapest,
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let named = args.model;
    let input = read_input(args)?;
    let dial = Dial::new(input.ring()).map_err(Error::new)?;
    let puzzle = match Puzzle::new(input.ring(), input.key()) {
        Err(missing @ ring::Error::MissingLetter(_)) => Err(missing),
        puzzle => Ok(puzzle.map_err(Error::new)?),
    };
    let (puzzle, model, limits) = (puzzle.as_ref(), choose_model(named, task), task.limits());
    let name = reading(&dial, 0);

    let space = match (puzzle, model) {
        (Err(missing), _) => Err(Instance::unsolvable(&name, missing)),
        (Ok(puzzle), Model::Nearest) => Ok(AnyModel::Nearest(Nearest::new(puzzle))),
        (Ok(puzzle), Model::Every) => Ok(AnyModel::Every(EveryOccurrence::new(puzzle))),
        (Ok(puzzle), Model::Steps) => match SingleSteps::new(puzzle) {
            steps if fits_array(steps.index_count(), task) => Ok(AnyModel::Steps(steps)),
            steps => {
                let lab = Lab::new().parallel().default_engines(&["bfs"]);
                return solve(lab, &dial, &input, task, Instance::new(name, steps));
            }
        },
        (Ok(puzzle), Model::Cheapest) => match Cheapest::new_with(puzzle, &limits) {
            Err(ring::Error::Search(search::Error::Stopped(reason))) => {
                Err(Instance::stopped(&name, reason))
            }
            cheapest => Ok(AnyModel::Cheapest(cheapest.map_err(Error::new)?)),
        },
    };
    let instance = space.map_or_else(|ended| ended, |space| Instance::new(&name, space));
    let lab = match model {
        Model::Nearest | Model::Every => Lab::dense().staged().default_engines(&["layered", "dp"]),
        Model::Steps => Lab::dense().parallel().default_engines(&["bfs"]),
        Model::Cheapest => Lab::dense().default_engines(&["dp"]),
    };
    solve(lab, &dial, &input, task, instance)
}

/// The model that was `named`, unless it cannot answer `task` in full.
fn choose_model(named: Option<Model>, task: &Task) -> Model {
    let (needed, why) = if task.engines().any(|engine| engine.ends_with("bfs")) {
        // The fewest moves are the least cost only where every move costs 1.
        (Model::Steps, "BFS needs --model steps")
    } else if task.wants_one_path() {
        return named.unwrap_or(Model::Nearest);
    } else if !task.wants_all_paths() {
        (Model::Steps, "only --model steps has the plans that cost more than the least")
    } else if task.engines().any(|engine| engine == "layered") {
        // It finds one path in any model, and the lab says so.
        return Model::Nearest;
    } else if named == Some(Model::Steps) {
        return Model::Steps;
    } else {
        (Model::Cheapest, "this model drops some of the cheapest plans; --model cheapest has all")
    };
    if named.is_some_and(|named| named != needed) {
        lab::note(format_args!("note: {why}, so that is used"));
    }
    needed
}

/// Whether a dense store can number `states`, and would keep within the limit on memory.
fn fits_array(states: usize, task: &Task) -> bool {
    let node_bytes = if task.engines().all(|engine| engine == "bfs") { 8 } else { 16 };
    let fits = |memory: usize| states <= memory / node_bytes;
    states < i32::MAX as usize && task.limits().memory().is_none_or(fits)
}

fn solve<'a, S, K>(
    lab: Lab<'a, S, K>,
    dial: &'a Dial,
    input: &Input,
    task: &Task,
    instance: Instance<S>,
) -> Result<Exit, Error>
where
    S: StateSpace<State = State, Action = Move, Cost = u64> + 'a,
    K: lab::Tables<S>,
{
    let letters = input.key().chars().count();
    lab.closest_by(move |_, state| (letters - state.spelled()) as u64)
        .show_with_display()
        .show_states(|_, state: &State| reading(dial, state.position()))
        .show_steps(|_, path, steps| {
            for step in Plan::new(dial, path.actions()).steps() {
                steps.push(step, reading(dial, step.position()));
                if steps.is_cut() {
                    break;
                }
            }
        })
        .picture(|scene| {
            let (first, others) = (scene.path(), scene.best_paths().iter().skip(1));
            let first = first.as_ref().map_or(&[][..], |path| path.actions());
            let plans: Vec<_> =
                [first].into_iter().chain(others.map(|path| path.actions())).collect();
            ring_picture::dials(dial, &plans)
        })
        .run_one(task, input.note().into_iter().fold(instance, Instance::with_note))
}

fn reading(dial: &Dial, position: usize) -> String {
    let more = (dial.letters().len() > SHOWN_LETTERS).then_some('…');
    let letters: String = dial.reading(position).take(SHOWN_LETTERS).chain(more).collect();
    lab::printable(&letters).into_owned()
}

fn read_input(args: Args) -> Result<Input, Error> {
    if let Args { ring: Some(text), key: None, ring_file: None, key_file: None, .. } = &args
        && text.contains('=')
    {
        return Input::parse(text).map_err(Error::new);
    }
    let mut typed = args.ring.into_iter().chain(args.key);
    let ring = letters("ring", args.ring_file, &mut typed)?;
    let key = letters("key", args.key_file, &mut typed)?;
    match typed.next() {
        None => Ok(Input::new(&ring, &key)),
        _ => Err(Error::new("give the ring and the key once each: as an argument or as a file")),
    }
}

/// The letters in `file`, or else the next argument.
fn letters(
    what: &str,
    file: Option<PathBuf>,
    typed: &mut impl Iterator<Item = String>,
) -> Result<String, Error> {
    let Some(file) = file else {
        let missing = || Error::new(format!("the {what} is missing: give it, or --{what}-file"));
        return typed.next().ok_or_else(missing);
    };
    lab::read_file(&file, MAX_FILE_BYTES, |text| {
        let text = text.strip_suffix('\n').unwrap_or(text);
        let text = text.strip_suffix('\r').unwrap_or(text);
        if text.is_empty() {
            note_on(&file, "the file has no letters");
        } else if text.contains(['\n', '\r']) || text.trim() != text {
            note_on(&file, "its padding and inner line ends are letters");
        }
        Ok::<_, Infallible>(text.to_owned())
    })
}
