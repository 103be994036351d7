//! Arguments, and the life of a process.

mod contradictions;
mod invocation;
mod options;
mod program;

pub(crate) use options::Kind;
pub use options::{Compare, Settings, Solve, Task};
pub(crate) use program::supervise;
pub use program::{Exit, program};
