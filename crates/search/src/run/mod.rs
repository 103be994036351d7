//! One run of a search: its settings and limits, its count of work, and how it ended.

mod bare;
mod budget;
mod costs;
mod engine;
mod findings;
mod guarantee;
mod limits;
mod observer;
mod outcome;
mod overflows;
mod replay;
mod rules;
#[cfg(feature = "parallel")]
mod shares;
mod solution;
mod stats;
mod threads;

pub(crate) use bare::BareBudget;
pub use budget::Budget;
pub use engine::Engine;
pub(crate) use engine::{Found, Nearest};
pub(crate) use findings::Findings;
pub use guarantee::{Condition, Guarantee};
pub use limits::Limits;
pub(crate) use limits::NO_LIMITS;
pub use observer::{Expansion, Observer, Progress};
pub use outcome::{Outcome, OutcomeOf, Status};
pub(crate) use overflows::{Overflows, least_of};
pub(crate) use replay::{ending_at_goal, replay, stands_for, walk, walk_back};
pub(crate) use rules::Settings;
#[cfg(feature = "parallel")]
pub(crate) use shares::{Notes, Share};
pub use solution::{Solution, SolutionOf};
pub use stats::Stats;
#[cfg(feature = "disk")]
pub(crate) use threads::{MAX_THREADS, refuse_thread_count};
pub(crate) use threads::{Task, Workers, run_in_slices};
