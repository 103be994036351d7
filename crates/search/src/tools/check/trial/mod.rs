//! Small spaces whose answers brute force knows, and the judging of an engine's outcome on them.
//!
//! [`engine`](super::engine()) and this crate's own tests share it, and it may change at any time.
//! Costs are [`Exact`] throughout, so only the space itself is compiled for each cost type.
#![allow(missing_docs, reason = "it is hidden from the manual")]

mod exact;
mod graph;
mod sketch;
mod space;
mod truth;
mod verdict;

pub use exact::{Exact, Kind, TrialCost};
pub use graph::{Graph, Move};
pub use sketch::Sketch;
pub use space::{Hint, Trial};
pub use truth::{Truth, Way};
pub use verdict::{Case, Path, Report, Verdict, judge_slices, survive};
