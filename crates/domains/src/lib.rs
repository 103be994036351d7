//! The benchmark domains of heuristic search, each a plain model for the engines of [`search`].
//!
//! | Module | Problem | Heuristics |
//! |---|---|---|
//! | [`tiles`] | sliding tiles, up to 5x5 or 3x8 | Manhattan, linear conflict, pattern databases |
//! | [`pancake`] | sorting a stack by flips | gap |
//! | [`grid`] | mazes, and Moving AI maps and scenarios | octile, Manhattan |
//! | [`tsp`] | shortest tours | cheapest incoming edge, spanning tree, one-tree |
//! | [`tsptw`] | tours with time windows | cheapest arcs |
//! | [`knapsack`] | the 0/1 knapsack | Dantzig's bound |
//! | [`dimacs`] | DIMACS graphs, as petgraph graphs | |
//! | [`network`] | edge lists and other files of graphs | |
//!
//! Every heuristic here is consistent. None is tied to one query, so one engine can serve a whole
//! file of them.
//!
//! Parsers take text, with any line ends, a byte-order mark, blank lines or padding. They never
//! panic: bad input is an [`Error`] that gives the line and the cause.

pub mod dimacs;
pub mod grid;
pub mod knapsack;
pub mod network;
pub mod pancake;
pub mod tiles;
pub mod tsp;
pub mod tsptw;

mod end;
mod permutation;
mod rounding;
mod set;
mod text;
mod word;

pub use input::{Column, Decimal, Error, ErrorKind};
pub use word::Word;
