//! The order in which an engine takes up states.

mod entry;
pub(crate) mod heap;
mod priority;
mod radix;
mod sort;

pub use entry::{Entry, TieBreak};
pub use priority::PriorityQueue;
