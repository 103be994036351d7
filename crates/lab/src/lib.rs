//! A command line and a research bench for any state space.
//!
//! Tell a [`Lab`] what a puzzle can do, and give it some named instances:
//!
//! ```
//! # use search::space;
//! fn main() -> std::process::ExitCode {
//!     let moves = |&n: &u32| [("add 1", n + 1, 1), ("double", 2 * n, 1)];
//!     let reach = |goal| space(1, moves, move |&n| n == goal);
//!     lab::Lab::new().main([("ten", reach(10)), ("hundred", reach(100))])
//! }
//! ```
//!
//! That program has limits, progress, Ctrl-C and exit codes, and takes all of these:
//!
//! ```text
//! reach ten --engine bfs --all --json
//! reach hundred --timeout 2s --stats --dot explored.dot --svg path.svg
//! reach --check
//! reach compare --engines bfs,dijkstra --csv runs.csv --plot runs.svg
//! ```
//!
//! | To | Use |
//! |---|---|
//! | add engines, heuristics and ways to show a path | the methods of [`Lab`] |
//! | compile fewer engines | [`Lab::only`] |
//! | test such a program | [`Lab::capture`] |
//! | take arguments of your own | [`program`], [`Solve`], [`Compare`], [`Lab::run_one`] |
//! | read instances from a file | [`read_file`], [`Lab::run_each`] |
//! | draw a picture of your own | [`Lab::picture`], [`Svg`] |
//! | run something that is no search for a path | [`Settings`], [`progress`], [`note`] |

mod catalog;
mod cli;
mod commands;
mod error;
mod export;
mod instance;
mod io;
mod lab;
mod report;

pub use catalog::{ALL_ENGINES, NamedEngine, Setup, Tables, engines};
/// The version of clap that [`program`] and the argument types are built on.
pub use clap;
pub use cli::{Compare, Exit, Settings, Solve, Task, program};
pub use error::Error;
pub use export::{Scene, Svg};
pub use instance::Instance;
pub use io::{note, print, printable, progress, read_file};
pub use lab::Lab;
pub use report::{PathStyle, Steps};
