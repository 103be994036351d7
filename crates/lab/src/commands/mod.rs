//! What can be done with instances: solving, checking and comparing.

mod batch;
mod check;
mod clock;
mod compare;
mod job;
mod listing;
mod plan;
mod solve;
mod watch;

pub(crate) use batch::Batch;
use watch::Watch;

use std::io::Write;

use search::StateSpace;

use crate::catalog::Puzzle;
use crate::cli::Kind;
use crate::io::clear_progress;
use crate::{Error, Exit, Task};

#[inline(never)]
pub(crate) fn run<S: StateSpace>(
    puzzle: &Puzzle<'_, S>,
    task: &Task,
    batch: &mut Batch<'_, S>,
    out: &mut dyn Write,
) -> Result<Exit, Error> {
    task.refuse_contradictions()?;
    let result = match &task.0 {
        Kind::Solve(options) if options.check => check::check(puzzle, options, batch, out),
        Kind::Solve(options) => solve::solve(puzzle, options, batch, out),
        Kind::Compare(options) => compare::compare(puzzle, options, batch, out),
    };
    clear_progress();
    result
}
