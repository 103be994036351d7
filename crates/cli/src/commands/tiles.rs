//! `statewalk tiles`.

use std::path::PathBuf;

use domains::Word;
use domains::tiles::{Board, Goal, LinearConflict, Manhattan, Patterns, Size, Tiles, parse_boards};
use lab::{Error, Exit, Instance, Lab, Task};
use search::{Heuristic, Limits};

use super::MAX_FILE_BYTES;

pub const HELP: &str = "\
The default engine is idastar. The heuristics are manhattan, linear-conflict and pdb; the default
is linear-conflict, or pdb if the boards look hard enough to repay building its tables.

Examples:
  statewalk tiles '8 6 7 2 5 4 3 0 1'
  statewalk tiles '4 1 2 / 5 _ 3' --engine astar --all
  statewalk tiles --boards korf100.txt --goal blank-first --heuristic pdb --no-paths";

#[derive(clap::Args)]
pub struct Args {
    /// The tiles row by row, with 0 or _ for the blank
    #[arg(required_unless_present = "boards")]
    board: Vec<String>,
    /// Solve the board on each line of a file
    #[arg(long, value_name = "FILE", conflicts_with = "board")]
    boards: Option<PathBuf>,
    /// Rows and columns, such as 3x4, if the board is not square
    #[arg(long)]
    size: Option<Size>,
    /// Where the blank ends: blank-last or blank-first
    #[arg(long, default_value = "blank-last")]
    goal: Goal,
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let boards = match &args.boards {
        Some(file) => {
            let listed =
                lab::read_file(file, MAX_FILE_BYTES, |text| parse_boards(text, args.size))?;
            let named = listed.iter().map(|entry| {
                let name = entry.name().map(|name| name.to_string());
                (name.unwrap_or_else(|| format!("line {}", entry.line())), entry.board().clone())
            });
            named.collect()
        }
        None => {
            let board = Board::parse(&args.board.join(" "), args.size).map_err(Error::new)?;
            vec![(board.to_string(), board)]
        }
    };
    if boards.iter().all(|(_, board)| board.size().cells() <= u64::CAPACITY) {
        solve::<u64>(&boards, &args, task)
    } else {
        solve::<u128>(&boards, &args, task)
    }
}

fn solve<W: Word>(boards: &[(String, Board)], args: &Args, task: &Task) -> Result<Exit, Error> {
    let goal = args.goal;
    let space = |board: &Board| Tiles::<W>::new(board, goal).map_err(Error::new);
    let spaces = boards.iter().filter_map(|(_, board)| space(board).ok());
    let is_hard = spaces.filter(Tiles::is_solvable).map(effort).sum::<f64>() >= 1.0;
    let lab = Lab::new()
        .reversible()
        .undirected()
        .parallel()
        .heuristic("manhattan", Manhattan::to_goal())
        .heuristic("linear-conflict", LinearConflict::to_goal())
        .lazy_heuristic("pdb", Tiles::size, |tiles, limits| patterns(tiles.size(), goal, limits))
        .heuristic_from_start("linear-conflict", |_| LinearConflict::from_start())
        .heuristic_from_start("manhattan", |_| Manhattan::from_start())
        .default_engines(&["idastar"])
        .default_heuristic(if is_hard { "pdb" } else { "linear-conflict" })
        .show_with_display();
    let instance = |(name, board): &(String, Board)| match board.is_solvable(goal) {
        true => Ok(Instance::new(name, space(board)?)),
        false => Ok(Instance::unsolvable(name, why_unsolvable(board))),
    };
    match boards {
        [board] if args.boards.is_none() => lab.run_one(task, instance(board)?),
        _ => lab.run_each(task, boards.iter().map(instance)),
    }
}

/// A guess at the time of a search with linear conflicts, where building the tables takes 1.
fn effort<W: Word>(tiles: Tiles<W>) -> f64 {
    let estimate = LinearConflict::to_goal().estimate(&tiles, &tiles.start()).unwrap_or(0);
    1.4_f64.powi(i32::from(estimate) - 44)
}

fn patterns(size: Size, goal: Goal, limits: &Limits) -> Result<Patterns, search::Error> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let outcome = Patterns::build_with(size, goal, threads, limits, |filled, entries| {
        lab::progress(format_args!(
            "building pattern databases: {}%",
            100 * filled / entries.max(1)
        ));
    })?;
    Ok(outcome.finished()?.expect("building ends with the tables or with a stop"))
}

fn why_unsolvable(board: &Board) -> String {
    let why = "no slides can put these tiles in that order";
    match [Goal::BlankLast, Goal::BlankFirst].into_iter().find(|&other| board.is_solvable(other)) {
        Some(other) => format!("{why}, but the board can be solved with --goal {other}"),
        None => why.into(),
    }
}
