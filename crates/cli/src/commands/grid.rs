//! `statewalk grid`.

use std::path::PathBuf;

use domains::grid::{Cell, Map, Octile, Route, Scenario, parse_scenarios};
use lab::{Error, Exit, Instance, Lab, PathStyle, Task};

use super::MAX_FILE_BYTES;
use crate::pictures;

pub const HELP: &str = "\
A straight step costs 1 and a diagonal one √2, and no corner may be cut. The default engine is
astar, and the heuristic is octile.

Examples:
  statewalk grid arena.map --from 1,11 --to 40,30 --svg search.svg
  statewalk grid arena.map --scen arena.map.scen --no-paths";

/// Room for the largest map that may be read, with any line ends.
const MAX_MAP_BYTES: usize = 300 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A Moving AI .map file
    map: PathBuf,
    /// The first cell, with 0,0 at the top left
    #[arg(long, value_name = "X,Y", required_unless_present = "scen")]
    from: Option<Cell>,
    /// The last cell
    #[arg(long, value_name = "X,Y", required_unless_present = "scen")]
    to: Option<Cell>,
    /// Solve each query of a Moving AI .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let map = lab::read_file(&args.map, MAX_MAP_BYTES, str::parse::<Map>)?;
    let lab = Lab::dense()
        .reversible()
        .parallel()
        .check(|checker| checker.enumerable())
        .heuristic("octile", Octile::to_goal())
        .heuristic_from_start("octile", |_| Octile::from_start())
        .show_with_display()
        .path_style(PathStyle::States)
        .explain_unsolvable(|route: &Route<'_>| {
            route.blocked_end().map(|end| format!("{end} is blocked"))
        })
        .picture(pictures::map);
    if let Some((from, to)) = args.from.zip(args.to) {
        let route = Route::new(&map, from, to).map_err(|cause| Error::in_file(&args.map, cause))?;
        return lab.run_one(task, instance(route));
    }
    let routes = lab::read_file(args.scen.unwrap_or_default(), MAX_FILE_BYTES, |text| {
        let route = |scenario: &Scenario| scenario.route(&map);
        parse_scenarios(text)?.iter().map(route).collect::<Result<Vec<_>, _>>()
    })?;
    lab.run_each(task, routes.into_iter().map(instance).map(Ok))
}

fn instance(route: Route<'_>) -> Instance<Route<'_>> {
    Instance::new(format!("{} to {}", route.start(), route.goal()), route)
}
