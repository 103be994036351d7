//! What is built on the engines and their machines.

mod calls;
mod census;
#[cfg(feature = "check")]
pub mod check;
#[cfg(feature = "disk")]
mod disk;
mod k_best;
mod pattern_database;
mod recursion;

pub use calls::{astar, bfs, count_paths, dijkstra, distances, maximise, reach};
pub use census::{Census, Layers, Tally};
#[cfg(feature = "disk")]
pub use disk::{Disk, DiskProgress, Packed};
pub use k_best::KBest;
pub use pattern_database::{Abstraction, PatternDatabase, TableBuilder, TableCost};
#[cfg(feature = "memo")]
pub use recursion::{ByIndex, Memo, MemoLayout, Recurse};
pub use recursion::{Fold, Folded, Move, Moves, fold, try_fold};
