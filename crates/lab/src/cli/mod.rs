//! Arguments, and the life of a process.

mod contradictions;
mod invocation;
mod options;
mod program;
mod standalone;

pub use options::{Compare, Settings, Solve, Task};
pub(crate) use options::{Kind, Tuning};
pub use program::{Exit, program};
