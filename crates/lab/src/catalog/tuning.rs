//! What the command line says of engines and heuristics, besides their names.

use std::path::PathBuf;

use clap::Args;
use search::Limits;

/// What building a heuristic may use.
pub(crate) struct Resources {
    pub(crate) limits: Limits,
    /// The folder of `--tables`.
    pub(crate) tables: Option<PathBuf>,
}

/// The switches of an engine, for one search or for a comparison.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
#[group(id = "lab::Tuning")]
pub(crate) struct Tuning {
    /// Keep the states that others dominate
    #[arg(long, help_heading = "Search")]
    pub(crate) no_dominance: bool,
    /// Keep symmetric states apart
    #[arg(long, help_heading = "Search")]
    pub(crate) no_symmetry: bool,
    /// Let weighted-astar expand no state twice: its factor then needs a consistent heuristic
    #[arg(long, help_heading = "Search")]
    pub(crate) no_reopening: bool,
    /// Save a heuristic's pattern databases in this folder, and load them from it next time
    #[arg(long, value_name = "DIR", help_heading = "Search")]
    pub(crate) tables: Option<PathBuf>,
}

impl Tuning {
    /// Those that were given and change what a search does. A saved comparison records them.
    pub(crate) fn switches(&self) -> impl Iterator<Item = &'static str> {
        let Self { no_dominance, no_symmetry, no_reopening, tables: _ } = *self;
        let switches = [
            ("--no-dominance", no_dominance),
            ("--no-symmetry", no_symmetry),
            ("--no-reopening", no_reopening),
        ];
        switches.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag))
    }
}
