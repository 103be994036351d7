//! Solving and checking instances, and reporting on them.

mod batch;
mod check;
mod report;
mod solve;
mod watch;

pub(crate) use batch::Batch;
pub(crate) use check::{Check, check};
pub(crate) use report::{Amount, Report};
pub(crate) use solve::solve;
pub(crate) use watch::Watch;
