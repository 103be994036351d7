//! `statewalk ring`.

use std::convert::Infallible;
use std::path::PathBuf;

use lab::{Error, Exit, Instance, Lab, Task};
use ring::{Dial, EveryOccurrence, Move, Nearest, Plan, Puzzle, SingleSteps, State};
use search::Indexed;
use search::stores::Dense;

use super::MAX_FILE_BYTES;
use crate::pictures;

pub const HELP: &str = "\
Turning the dial one place costs 1, and so does a press. The default engine is layered.

Examples:
  statewalk ring godding gd
  statewalk ring godding dog --svg plan.svg
  statewalk ring --ring-file ring.txt --key-file key.txt --no-paths";

/// How much of a dial is shown after each step.
const SHOWN_LETTERS: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// The letters round the dial, clockwise from the top
    ring: Option<String>,
    /// The letters to spell
    key: Option<String>,
    /// Read RING from a file
    #[arg(long, value_name = "FILE")]
    ring_file: Option<PathBuf>,
    /// Read KEY from a file
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// What a move is [default: nearest, or steps for BFS]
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
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let mut typed = args.ring.into_iter().chain(args.key);
    let ring = letters("ring", args.ring_file, &mut typed)?;
    let key = letters("key", args.key_file, &mut typed)?;
    if typed.next().is_some() {
        return Err(Error::new("give the ring and the key once each: as an argument or as a file"));
    }
    let dial = Dial::new(&ring).map_err(Error::new)?;
    let puzzle = match Puzzle::new(&ring, &key) {
        Err(missing @ ring::Error::MissingLetter(_)) => Err(missing),
        puzzle => Ok(puzzle.map_err(Error::new)?),
    };
    let (name, puzzle) = (reading(&dial, 0), puzzle.as_ref());

    // The fewest moves are the least cost only where every move costs 1.
    let counts_moves = task.engines().any(|engine| engine.ends_with("bfs"));
    if counts_moves && args.model.is_some_and(|model| model != Model::Steps) {
        lab::note("note: BFS needs --model steps, so that is used");
    }
    let model = if counts_moves { Model::Steps } else { args.model.unwrap_or(Model::Nearest) };
    let staged_engines = &["layered", "dp"];
    match model {
        Model::Nearest => (lab(&dial).staged().default_engines(staged_engines))
            .run_one(task, instance(name, puzzle.map(Nearest::new))),
        Model::Every => (lab(&dial).staged().default_engines(staged_engines))
            .run_one(task, instance(name, puzzle.map(EveryOccurrence::new))),
        Model::Steps => (lab(&dial).parallel().default_engines(&["bfs"]))
            .run_one(task, instance(name, puzzle.map(SingleSteps::new))),
    }
}

fn instance<S>(name: String, model: Result<S, &ring::Error>) -> Instance<S> {
    match model {
        Ok(model) => Instance::new(name, model),
        Err(why) => Instance::unsolvable(name, why),
    }
}

fn lab<'a, S>(dial: &'a Dial) -> Lab<'a, S, Dense>
where
    S: Indexed<State = State, Action = Move, Cost = u64> + 'a,
{
    Lab::dense()
        .show_with_display()
        .show_states(|_, state: &State| reading(dial, state.position()))
        .show_steps(|_, path, steps| {
            for step in Plan::new(dial, path.actions()).steps() {
                steps.push(step, reading(dial, step.position()));
            }
        })
        .picture(|scene| {
            pictures::dials(dial, scene.path().as_ref().map_or(&[], |path| path.actions()))
        })
}

fn reading(dial: &Dial, position: usize) -> String {
    let more = (dial.letters().len() > SHOWN_LETTERS).then_some('…');
    let letters: String = dial.reading(position).take(SHOWN_LETTERS).chain(more).collect();
    lab::printable(&letters).into_owned()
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
        let file = file.display();
        if text.is_empty() {
            lab::note(format_args!("note: {file}: the file has no letters"));
        } else if text.contains(['\n', '\r']) || text.trim() != text {
            lab::note(format_args!("note: {file}: its padding and inner line ends are letters"));
        }
        Ok::<_, Infallible>(text.to_owned())
    })
}
