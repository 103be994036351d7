//! `statewalk grid`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use domains::grid::{
    Cell, JumpMap, Jumps, Manhattan, Maze, Octile, Route, Scenario, StraightRoute, TollRoute,
    parse_scenarios,
};
use lab::{Error, Exit, Instance, Lab, PathStyle, Task};
use search::Condition;
use search::stores::Dense;

use crate::files::{MAX_FILE_BYTES, note_on};
use crate::map_picture;
use crate::walk::{Distance, Walk};

pub const HELP: &str = "\
A straight step costs 1 and a diagonal one √2, and no corner may be cut. The default engine is
astar, and the heuristic is octile, or manhattan without diagonal steps.

Examples:
  statewalk grid maze.txt --svg maze.svg
  statewalk grid arena.map --from 1,11 --to 40,30 --svg search.svg
  statewalk grid arena.map --from 1,11 --to 40,30 --moves 4 --count
  statewalk grid arena.map --scen arena.map.scen --no-paths";

/// Room for the largest map that may be read, with any line ends.
const MAX_MAP_BYTES: usize = 300 << 20;
/// A file may name another map on every line.
const MAX_OTHER_MAPS: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// A maze of # and . or spaces, a grid of numbers, or a Moving AI .map file
    map: PathBuf,
    /// The first cell, with 0,0 at the top left [default: the one marked S]
    #[arg(long, value_name = "X,Y")]
    from: Option<Cell>,
    /// The last cell [default: the one marked E or G]
    #[arg(long, value_name = "X,Y")]
    to: Option<Cell>,
    /// Solve each query of a Moving AI .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// The directions that a step may take [default: 8 on a Moving AI map, else 4]
    #[arg(long)]
    moves: Option<Moves>,
    /// What a move is [default: jumps for one path if no engine is named, else cells]
    #[arg(long)]
    model: Option<Model>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Moves {
    /// No diagonals
    #[value(name = "4")]
    Four,
    /// Diagonals too
    #[value(name = "8")]
    Eight,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Model {
    /// From corner to corner: the same cost, much sooner
    Jumps,
    /// One step
    Cells,
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let maze = lab::read_file(&args.map, MAX_MAP_BYTES, str::parse::<Maze>)?;
    maze.note().into_iter().for_each(|note| note_on(&args.map, note));
    let usual_moves = if maze.has_header() { Moves::Eight } else { Moves::Four };
    let (map, moves) = (maze.map(), args.moves.unwrap_or(usual_moves));
    let model = choose_model(args.model, moves, &maze, task)?;
    let jump_map = (model == Model::Jumps).then(|| JumpMap::new(map));
    let instance = |from: Cell, to: Cell| {
        let walk = match (&jump_map, moves) {
            (Some(jump_map), _) => Jumps::new(jump_map, from, to).map(Walk::by_jumps),
            (None, Moves::Four) if maze.has_costs() => {
                TollRoute::new(&maze, from, to).map(Walk::with_tolls)
            }
            (None, Moves::Eight) if maze.has_costs() => {
                TollRoute::new(&maze, from, to).map(TollRoute::with_diagonals).map(Walk::with_tolls)
            }
            (None, Moves::Four) => StraightRoute::new(map, from, to).map(Walk::straight),
            (None, Moves::Eight) => Route::new(map, from, to).map(Walk::by_cells),
        };
        let walk = walk.map_err(|cause| Error::in_file(&args.map, cause));
        walk.map(|walk| Instance::new(format_args!("{from} to {to}"), walk))
    };
    let lab = lab(model, moves);
    let Some(file) = &args.scen else {
        let end = |given: Option<Cell>, marked: Result<Cell, domains::Error>, flag| {
            let lacking =
                |cause| Error::in_file(&args.map, format_args!("{cause}; give {flag} X,Y"));
            given.map_or(marked.map_err(lacking), Ok)
        };
        let (from, to) =
            (end(args.from, maze.start(), "--from")?, end(args.to, maze.goal(), "--to")?);
        return lab.run_one(task, instance(from, to)?);
    };
    let scenarios = lab::read_file(file, MAX_FILE_BYTES, |text| {
        let scenarios = parse_scenarios(text)?;
        scenarios.iter().try_for_each(|scenario| scenario.route(map).map(drop)).map(|()| scenarios)
    })?;
    note_other_maps(&scenarios, file, &args.map);
    let published = |scenario: &Scenario| {
        let (instance, length) = (instance(scenario.start(), scenario.goal())?, scenario.length());
        // Lengths are for eight moves, to two decimals or six digits, and 0 stands for none.
        Ok(match moves == Moves::Eight && length > 0.0 {
            true => instance.with_published_cost(length, 0.006_f64.max(6e-6 * length)),
            false => instance,
        })
    };
    lab.run_each(task, scenarios.iter().map(published))
}

fn choose_model(
    asked: Option<Model>,
    moves: Moves,
    maze: &Maze,
    task: &Task,
) -> Result<Model, Error> {
    let counts_moves = |engine: &str| engine.ends_with("bfs");
    let against_jumps = if moves == Moves::Four {
        Some("need diagonal steps, which only --moves 8 allows")
    } else if maze.has_costs() {
        Some("pass over the costs of cells")
    } else if !task.wants_one_path() {
        Some("skip cells and ties, which --all, --count, --limit, --best and --closest need")
    } else if task.engines().any(counts_moves) {
        Some("differ in length, so BFS would find the fewest jumps and not the fewest steps")
    } else {
        None
    };
    match (asked, against_jumps) {
        (Some(Model::Jumps), Some(why)) => {
            Err(Error::new(format_args!("jumps {why}: use --model cells")))
        }
        (Some(model), _) => Ok(model),
        (None, None) if task.engines().next().is_none() => Ok(Model::Jumps),
        (None, _) => Ok(Model::Cells),
    }
}

fn lab<'a>(model: Model, moves: Moves) -> Lab<'a, Walk<'a>, Dense> {
    let mut lab = Lab::dense().transpositions(super::TRANSPOSITIONS);
    if model == Model::Cells {
        lab = lab.reversible().parallel();
    }
    let names: &[_] = if moves == Moves::Four { &["manhattan", "octile"] } else { &["octile"] };
    for &name in names {
        let manhattan = |end| (name == "manhattan").then_some(end);
        let back = Distance(Octile::from_start(), manhattan(Manhattan::from_start()));
        lab = lab.heuristic(name, Distance(Octile::to_goal(), manhattan(Manhattan::to_goal())));
        if model == Model::Cells {
            lab = lab.heuristic_from_start(name, move |_| back);
        }
    }
    lab.check(|checker| checker.enumerable())
        .heuristics_are(Condition::Consistent)
        .show_with_display()
        .show_steps(|_, path, steps| {
            let cells = path.states().windows(2).flat_map(|jump| jump[0].steps_to(jump[1]));
            cells.for_each(|(way, cell)| steps.push(way, cell));
        })
        .show_places(|_, cell| [cell.x(), cell.y()].map(f64::from))
        .path_style(PathStyle::States)
        .explain_unsolvable(|walk| walk.route.blocked_end().map(|end| format!("{end} is blocked")))
        .picture(map_picture::map)
}

/// A map's name without its folders and its endings, in lower case.
fn bare_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
    name.trim_end_matches(".gz").trim_end_matches(".map").into()
}

fn note_other_maps(scenarios: &[Scenario], file: &Path, map: &Path) {
    // Standard input and a pipe have no name to go by.
    if !map.is_file() {
        return;
    }
    let mut named = HashSet::from([bare_name(&map.to_string_lossy())]);
    let others = scenarios.iter().filter(|scenario| named.insert(bare_name(scenario.map_name())));
    for scenario in others.take(MAX_OTHER_MAPS) {
        let name: String = scenario.map_name().chars().take(200).collect();
        let (file, line, map) = (file.display(), scenario.line(), map.display());
        lab::note(format_args!("note: {file}: line {line}: the scenario is for {name}, not {map}"));
    }
}
