//! The engines and heuristics that fit a puzzle, and how a name becomes one of them.

// Each of these imports only those before it.
mod tuning;

mod selection;

mod menu;

mod backward;

mod named;

mod prepared;

mod stock;

mod rows;

mod puzzle;

mod runner;

pub(crate) use menu::{Choice, Menu};
pub use named::{NamedEngine, Setup};
pub(crate) use prepared::{Prepare, lazily};
pub(crate) use puzzle::Puzzle;
pub(crate) use rows::Rows;
pub use rows::Tables;
pub(crate) use runner::{Question, Runner};
pub use selection::{ALL_ENGINES, engines};
pub(crate) use tuning::{Resources, Tuning};
