//! Tests of the built binary, from outside.

mod answers;
#[cfg(target_os = "linux")]
mod faults;
mod files;
mod refusals;
mod sandbox;
