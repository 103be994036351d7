//! Describe a state space once, then run any search engine on it.

#![allow(dead_code)]
mod cost;
mod heuristic;
mod space;

pub use cost::{Cost, Scalar};
pub use heuristic::{Estimate, Heuristic, Max, Sum, Zero, estimate};
pub use space::{Enumerable, Indexed, Reversible, Staged, StateSpace, Undirected};
