//! The one builder that every engine is made with, and the search that runs in slices.

mod builder;
mod questions;
mod search;

pub use builder::Solver;
pub use search::{OwnedSearch, Search};
