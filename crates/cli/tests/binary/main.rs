//! Tests of the built binary, from outside.

mod answers;
mod census;
#[cfg(target_os = "linux")]
mod faults;
mod files;
mod refusals;
mod sandbox;
