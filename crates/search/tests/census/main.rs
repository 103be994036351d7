//! The census and `ParallelBfs`, against a plain breadth-first search.

mod counts;
mod faults;
mod net;
#[cfg(feature = "parallel")]
mod parallel_bfs;
