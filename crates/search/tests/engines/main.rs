//! Every engine against brute force, and each rule that the engines keep.

mod bellman_ford;
mod calls;
mod convoy;
mod depth_first;
mod k_best;
mod layers;
mod limits;
mod memory;
mod numbers;
#[cfg(feature = "parallel")]
mod parallel_beam;
mod partial;
mod petgraph_types;
mod plunges;
mod pruning;
mod random;
mod rules;
#[cfg(feature = "saved-tables")]
mod saved_tables;
mod slices;
mod table;
mod toy;
mod traps;
mod trip;
mod work;
