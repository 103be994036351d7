//! Tests of the built binary, from outside.

mod answers;
mod census;
mod depth_first;
mod disk;
mod experiments;
#[cfg(target_os = "linux")]
mod faults;
mod files;
mod grids;
mod inputs;
mod questions;
mod refusals;
mod sandbox;
mod tiles;
