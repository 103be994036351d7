//! `statewalk graph`.

use std::path::PathBuf;

use domains::dimacs;
use lab::{Error, Exit, Instance, Lab, PathStyle, Task};
use search::Zero;

use crate::numbered::Numbered;

pub const HELP: &str = "\
The default engine is bidirectional-dijkstra, and the heuristic is zero. Negative weights need
--engine dp and a graph without cycles.

Examples:
  statewalk graph roads.gr 1 3000
  statewalk graph roads.gr 1 3000 --count
  statewalk graph roads.gr 1 20 --engine dijkstra --dot explored.dot";

/// The roads of the whole USA take 1.3 GiB.
const MAX_GRAPH_BYTES: usize = 2 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// A DIMACS .gr file
    file: PathBuf,
    /// The first node, from 1
    from: usize,
    /// The last node
    to: usize,
}

pub fn run(Args { file, from, to }: Args, task: &Task) -> Result<Exit, Error> {
    let graph = lab::read_file(&file, MAX_GRAPH_BYTES, dimacs::parse)?;
    let node = |number| dimacs::node(&graph, number).map_err(|cause| Error::in_file(&file, cause));
    let space = search::graph(&graph, node(from)?, node(to)?, |arc| *arc.weight());
    Lab::dense()
        .reversible()
        .parallel()
        .heuristic("zero", Zero)
        .heuristic_from_start("zero", |_| Zero)
        .default_engines(&["bidirectional-dijkstra", "dijkstra"])
        .path_style(PathStyle::States)
        .run_one(task, Instance::new(format_args!("{from} to {to}"), Numbered(space)))
}
