//! Tests of `lab` on puzzles of a user's own.

mod comparisons;
mod costs;
mod depth_first;
mod own_puzzle;
mod pruning;
mod questions;
mod walk;
