//! The answers other than one path: all the best paths, and the distance to every state.

mod distances;
mod optimal_paths;
mod solve_all;

pub use distances::{Distances, Flood};
pub use optimal_paths::{OptimalPaths, OptimalPathsOf, Paths};
pub(crate) use optimal_paths::{build_by_label, build_cheapest, refuse_absorbing};
pub(crate) use solve_all::FoundAll;
pub use solve_all::SolveAll;
