//! Tests of `lab` on puzzles of a user's own.

mod comparisons;
mod depth_first;
mod few_engines;
mod own_puzzle;
mod pruning;
mod questions;
mod walk;
