//! `statewalk tiles`.

use std::path::PathBuf;

use domains::Word;
use domains::tiles::{
    Board, Goal, LinearConflict, Manhattan, Partition, Patterns, Size, Tiles, parse_boards,
};
use file_commands::files::MAX_FILE_BYTES;
use lab::{Error, Exit, Instance, Lab, Task};
use search::{Condition, Heuristic, TableBuilder};

pub const HELP: &str = "\
The default engine is idastar. The heuristics are manhattan, linear-conflict and pdb; the default
is linear-conflict, or pdb if the boards look hard enough to repay building its tables. pdb:7-8
gives the sizes of the tables' groups of tiles, and pdb:1+2+3+4/5+6+7+8 the groups themselves.

Examples:
  statewalk tiles '8 6 7 2 5 4 3 0 1'
  statewalk tiles '4 1 2 / 5 _ 3' --engine astar --all
  statewalk tiles '2 8 3 1 6 4 7 x 5' --goal '1 2 3 8 x 4 7 6 5' --heavy
  statewalk tiles --boards korf100.txt --goal blank-first --heuristic pdb:7-8 --tables tables";

#[derive(clap::Args)]
pub struct Args {
    /// The tiles row by row, with 0, _ or x for the blank
    #[arg(required_unless_present = "boards")]
    board: Vec<String>,
    /// Solve each board of a file
    #[arg(long, value_name = "FILE", conflicts_with = "board")]
    boards: Option<PathBuf>,
    /// Rows and columns, such as 3x4, if the board is not square
    #[arg(long)]
    size: Option<Size>,
    /// The board to reach; or blank-last or blank-first, for the tiles in order
    #[arg(long, default_value = "blank-last")]
    goal: String,
    /// Let a slide cost its tile's number
    #[arg(long)]
    heavy: bool,
}

/// The boards with their names, and a goal for each size among them.
struct Queries {
    boards: Vec<(String, Board)>,
    goals: Vec<Board>,
}

impl Queries {
    fn read(args: &Args) -> Result<Self, Error> {
        let boards = match &args.boards {
            Some(file) => {
                let listed =
                    lab::read_file(file, MAX_FILE_BYTES, |text| parse_boards(text, args.size))?;
                let named = listed.iter().map(|entry| {
                    let by_line = || format!("line {}", entry.line());
                    (entry.name().map_or_else(by_line, |n| n.to_string()), entry.board().clone())
                });
                named.collect()
            }
            None => {
                let board = Board::parse(&args.board.join(" "), args.size).map_err(Error::new)?;
                vec![(board.to_string(), board)]
            }
        };
        let mut goals: Vec<Board> = Vec::new();
        for size in boards.iter().map(|(_, board)| board.size()) {
            if goals.iter().all(|goal| goal.size() != size) {
                goals.push(read_goal(&args.goal, size)?);
            }
        }
        Ok(Self { boards, goals })
    }

    fn goal(&self, board: &Board) -> &Board {
        self.goals.iter().find(|goal| goal.size() == board.size()).expect("each size has a goal")
    }
}

fn read_goal(text: &str, size: Size) -> Result<Board, Error> {
    match (text.parse(), Board::parse(text, Some(size))) {
        (Ok(goal), _) => Ok(Board::solved(size, goal)),
        (_, Ok(board)) => Ok(board),
        (_, Err(cause)) if text.contains(|letter: char| letter.is_ascii_digit()) => {
            Err(Error::new(format_args!("--goal, for a {size} board: {cause}")))
        }
        _ => Err(Error::new(format_args!(
            "--goal takes blank-last, blank-first or a board, not {text:?}"
        ))),
    }
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let queries = Queries::read(&args)?;
    if queries.goals.iter().all(|goal| goal.size().cells() <= u64::CAPACITY) {
        solve::<u64>(&queries, &args, task)
    } else {
        solve::<u128>(&queries, &args, task)
    }
}

fn solve<W: Word>(queries: &Queries, args: &Args, task: &Task) -> Result<Exit, Error> {
    let space = |board: &Board| {
        let tiles = Tiles::<W>::between(board, queries.goal(board)).map_err(Error::new)?;
        Ok::<_, Error>(if args.heavy { tiles.heavy() } else { tiles })
    };
    let spaces = queries.boards.iter().filter_map(|(_, board)| space(board).ok());
    let is_hard = spaces.filter(Tiles::is_solvable).map(effort).sum::<f64>() >= 1.0;
    let mut lab = Lab::new()
        .reversible()
        .undirected()
        .parallel()
        .incremental("manhattan", Manhattan::to_goal())
        .incremental("linear-conflict", LinearConflict::to_goal())
        .heuristic_from_start("linear-conflict", |_| LinearConflict::from_start())
        .heuristic_from_start("manhattan", |_| Manhattan::from_start())
        .heuristics_are(Condition::Consistent)
        .default_engines(&["idastar"])
        .default_heuristic(if is_hard { "pdb" } else { "linear-conflict" })
        .show_with_display();
    let partitioned = task.heuristics().filter(|name| name.starts_with("pdb:"));
    for name in std::iter::once("pdb").chain(partitioned) {
        // Groups that do not fit a board are refused before any table is built.
        for goal in &queries.goals {
            partition(&space(goal)?, name)?;
        }
        let build = move |tiles: &Tiles<W>, builder: &mut TableBuilder<'_>| {
            Patterns::build_for(&partition(tiles, name)?, builder)
        };
        lab = lab.table_incremental(name, Tiles::size, build);
    }
    let instance = |(name, board): &(String, Board)| match board.can_reach(queries.goal(board)) {
        true => Ok(Instance::new(name, space(board)?)),
        false => Ok(Instance::unsolvable(name, why_unsolvable(board))),
    };
    match &queries.boards[..] {
        [board] if args.boards.is_none() => lab.run_one(task, instance(board)?),
        boards => lab.run_each(task, boards.iter().map(instance)),
    }
}

/// The groups of the heuristic `name`, which is `pdb` or `pdb:GROUPS`.
fn partition<W: Word>(tiles: &Tiles<W>, name: &str) -> Result<Partition, search::Error> {
    let Some(groups) = name.strip_prefix("pdb:") else { return Ok(Partition::standard(tiles)) };
    Partition::parse(tiles, groups)
        .map_err(|cause| search::Error::Setting(format!("{name:?}: {cause}")))
}

/// A guess at the time of a search with linear conflicts, where building the tables takes 1.
fn effort<W: Word>(tiles: Tiles<W>) -> f64 {
    let estimate =
        f64::from(LinearConflict::to_goal().estimate(&tiles, &tiles.start()).unwrap_or(0));
    let (mean_tile, hard_from) = match tiles.is_heavy() {
        // Their many distinct costs take IDA* many more passes.
        true => (tiles.size().cells() as f64 / 2.0, 32.0),
        false => (1.0, 44.0),
    };
    1.4_f64.powf(estimate / mean_tile - hard_from)
}

fn why_unsolvable(board: &Board) -> String {
    let why = "no slides can put these tiles in that order";
    match [Goal::BlankLast, Goal::BlankFirst].into_iter().find(|&other| board.is_solvable(other)) {
        Some(other) => format!("{why}, but the board can be solved with --goal {other}"),
        None => why.into(),
    }
}
