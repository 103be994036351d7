//! The life of a process: its arguments, Ctrl-C and its exit code.

use std::process::ExitCode;

use search::Status;

use super::invocation;
use crate::error::Cause;
use crate::io::{clear_progress, handle_signals, return_large_blocks};
use crate::{Error, note};

/// How a run ended. Each is an exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Exit {
    /// 0: solved. For many instances, each was solved or proved unsolvable.
    Success = 0,
    /// 1: proved unsolvable.
    Unsolvable = 1,
    /// 2: bad input or a faulty model, which has been reported.
    Fault = 2,
    /// 3: stopped by a limit or by Ctrl-C.
    Stopped = 3,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Success,
            Status::Unsolvable => Self::Unsolvable,
            Status::Stopped(_) => Self::Stopped,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// The `main` of a program with arguments of its own: parses them, handles Ctrl-C, calls `run`,
/// and reports its error. A closed pipe ends the program quietly, with code 0, unless a comparison
/// is saving files. A handler that the program has set for a signal stays in charge, and a signal
/// that is ignored stays so.
///
/// ```
/// use lab::{Instance, Lab, Solve};
///
/// #[derive(clap::Parser)]
/// struct Arguments {
///     #[arg(default_value_t = 100)]
///     goal: u32,
///     #[command(flatten)]
///     solve: Solve,
/// }
///
/// fn main() -> std::process::ExitCode {
///     lab::program(|Arguments { goal, solve }| {
///         let moves = |&n: &u32| [("add 1", n + 1, 1), ("double", 2 * n, 1)];
///         let reach = search::space(1, moves, |&n| n == goal);
///         Lab::new().run_one(&solve.into(), Instance::new(goal, reach))
///     })
/// }
/// ```
pub fn program<P: clap::Parser>(run: impl FnOnce(P) -> Result<Exit, Error>) -> ExitCode {
    supervise(|| run(invocation::parse().map_err(Error::of_usage)?))
}

pub(crate) fn supervise(run: impl FnOnce() -> Result<Exit, Error>) -> ExitCode {
    handle_signals();
    return_large_blocks();
    let result = run();
    clear_progress();
    result.unwrap_or_else(report).into()
}

fn report(error: Error) -> Exit {
    match error.0 {
        Cause::ClosedPipe => return Exit::Success,
        Cause::Usage(help) if !help.use_stderr() => {
            return help.print().map_or_else(|e| report(Error::of_stdout(e)), |()| Exit::Success);
        }
        // It quotes the arguments, which may hold control characters.
        Cause::Usage(refusal) => note(refusal),
        Cause::Message(message) => note(format_args!("error: {message}")),
    }
    Exit::Fault
}
