//! The ways in which a search can fail or be cut short.

use std::fmt::{self, Debug};

use crate::model::{Cause, Cost, is_nan};

/// A fault in a model, or a question that has no answer.
///
/// States and costs are held as their `Debug` text, so that an error borrows nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A move's cost is NaN.
    #[error("a move at {state} has a cost of NaN")]
    #[non_exhaustive]
    NanCost {
        /// The state that was being expanded.
        state: String,
    },
    /// A move's cost is negative, and the engine cannot take that.
    #[error("a move at {state} has the negative cost {cost}, which this engine cannot take")]
    #[non_exhaustive]
    NegativeCost {
        /// The state that was being expanded.
        state: String,
        /// The move's cost.
        cost: String,
    },
    /// A heuristic gave NaN.
    #[error("the heuristic gives NaN for {state}")]
    #[non_exhaustive]
    NanEstimate {
        /// The state that was estimated.
        state: String,
    },
    /// A heuristic exceeded the cost of a path that the engine had found.
    #[error("the heuristic overestimates at {state}")]
    #[non_exhaustive]
    Overestimate {
        /// The state that was estimated.
        state: String,
    },
    /// A sum did not fit the cost type, and the answer may depend on it.
    #[error("overflow: a path that may be the answer costs more than the cost type can hold")]
    Overflow,
    /// A recursion, a count of paths or memoized DP met a cycle.
    #[error("this search needs a space without cycles, but met the cycle {}", show_cycle(.states))]
    #[non_exhaustive]
    Cycle {
        /// The states of the cycle in order, with the first repeated at the end.
        states: Vec<String>,
    },
    /// A start leads to a cycle of negative cost, or of positive gain, so no path is the best.
    #[error("no path is the best, since each round of this cycle makes it better: {}", show_cycle(.states))]
    #[non_exhaustive]
    NegativeCycle {
        /// The states of the cycle in order, with the first repeated at the end.
        states: Vec<String>,
    },
    /// The optimal paths touch a cycle of zero cost, so they can be listed but not counted.
    #[error("the optimal paths touch a zero-cost cycle, so they can be listed but not counted")]
    ZeroCostCycle,
    /// The model did not repeat what it had said before.
    #[error(
        "the path cannot be replayed at {state}: the model's moves, goals or indexes change \
         between calls, as when it keeps its own set of visited states, or its predecessors do not \
         mirror its successors"
    )]
    #[non_exhaustive]
    Replay {
        /// The last state that the replay reached, or "the start".
        state: String,
    },
    /// [`Indexed::index`](crate::Indexed::index) gave a number that is too large.
    #[error("the index of {state} is {index}, but index_count is {count}")]
    #[non_exhaustive]
    IndexOutOfRange {
        /// The state that was indexed.
        state: String,
        /// Its index.
        index: usize,
        /// What every index must be below.
        count: usize,
    },
    /// [`Indexed::index`](crate::Indexed::index) gave two states one number.
    #[error("{state} has the index {index}, and so has another state")]
    #[non_exhaustive]
    IndexCollision {
        /// The second of the two.
        state: String,
        /// Their index.
        index: usize,
    },
    /// [`Enumerable::state_at`](crate::Enumerable::state_at) gave a state of another index.
    #[error("state_at({index}) gives {state}, which has another index")]
    #[non_exhaustive]
    NotInverse {
        /// The state that it gave.
        state: String,
        /// The index that it was given.
        index: usize,
    },
    /// A space that is said to be [`Undirected`](crate::Undirected) is not.
    #[error("the space is said to be undirected, but a move into {state} cannot be undone")]
    #[non_exhaustive]
    OneWay {
        /// The state that the move leads to.
        state: String,
    },
    /// A move did not lead to the next stage.
    #[error("a move from stage {from} leads to {state} in stage {to}, not to the next stage")]
    #[non_exhaustive]
    StageSkipped {
        /// The state that the move leads to.
        state: String,
        /// The stage that the move leaves.
        from: usize,
        /// The stage that it enters.
        to: usize,
    },
    /// A saved table, or its folder, cannot be read or written.
    #[error("{}: {cause}", .path.display())]
    #[non_exhaustive]
    File {
        /// The file or the folder.
        path: std::path::PathBuf,
        /// What failed, and the system's reason.
        cause: String,
    },
    /// An engine was given a setting that it cannot work with.
    #[error("{0}")]
    Setting(String),
    /// The model failed. Its own error is the [source](std::error::Error::source).
    #[error("the model failed: {}", .0.to_string())]
    Model(#[source] Cause),
    /// A failure of an engine that is not part of this crate.
    #[error("{0}")]
    Other(String),
    /// A call that returns no [`Outcome`](crate::Outcome) could not finish.
    #[error("the search stopped: {0}")]
    Stopped(StopReason),
}

impl Error {
    /// The failure of a model or a recurrence, with `error` as its source.
    pub fn model(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Model(Cause(error.into().into()))
    }
}

fn show_cycle(states: &[String]) -> String {
    const SHOWN: usize = 20;
    match states {
        [.., last] if states.len() > SHOWN => {
            let moves = states.len() - 1;
            format!("{} -> ... -> {last} ({moves} moves)", states[..SHOWN].join(" -> "))
        }
        _ => states.join(" -> "),
    }
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopReason {
    /// It reached the limit on expansions.
    Expansions,
    /// It reached the limit on time.
    Time,
    /// It reached the limit on memory.
    Memory,
    /// The system refused it more memory.
    Allocation,
    /// It needed more node ids, or a larger index, than the 2,147,483,646 that a store has.
    NodeIds,
    /// The cancel flag was set.
    Cancelled,
    /// The engine discards states, and those that it kept led to no goal.
    Pruned,
    /// No path is within the cap of a [`Capped`](crate::Capped) engine, and a dearer one may exist.
    Cost,
    /// A census has counted the last layer that its limits allow.
    Depth,
    /// The disk is full. The search can go on once there is room.
    DiskFull,
}

impl StopReason {
    /// Whether a search can go on from here, under other limits.
    pub(crate) fn is_pause(self) -> bool {
        matches!(self, Self::Expansions | Self::Time | Self::Memory | Self::Cancelled)
    }
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Expansions => "the limit on expansions was reached",
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Allocation => "the system has no more memory to give",
            Self::NodeIds => "there are more states than a store can number",
            Self::Cancelled => "it was cancelled",
            Self::Pruned => "the states that were not pruned lead to no goal",
            Self::Cost => "no path is within the cap on cost",
            Self::Depth => "the limit on depth was reached",
            Self::DiskFull => "the disk is full",
        })
    }
}

/// Why an engine leaves its loop early. An engine passes it up with `?`, and
/// [`Engine::solve`](crate::Engine::solve) turns it into a stopped outcome or an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Halt(Box<Error>);

impl From<Error> for Halt {
    #[cold]
    fn from(error: Error) -> Self {
        Self(Box::new(error))
    }
}

impl From<StopReason> for Halt {
    #[cold]
    fn from(reason: StopReason) -> Self {
        Error::Stopped(reason).into()
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        *halt.0
    }
}

impl Halt {
    /// The reason, if this is a stop and not a fault.
    pub fn stop_reason(&self) -> Option<StopReason> {
        match *self.0 {
            Error::Stopped(reason) => Some(reason),
            _ => None,
        }
    }

    /// Whether this is a stop that a search can go on from.
    pub(crate) fn is_pause(&self) -> bool {
        self.stop_reason().is_some_and(StopReason::is_pause)
    }

    /// The fault of a move out of `state` whose `cost` is NaN, or else negative.
    #[cold]
    pub fn bad_cost<C: Cost>(state: &impl Debug, cost: C) -> Self {
        let state = text(state);
        if is_nan(cost) {
            Error::NanCost { state }.into()
        } else {
            Error::NegativeCost { state, cost: text(&cost) }.into()
        }
    }

    #[cold]
    pub(crate) fn replay(state: &impl Debug) -> Self {
        Error::Replay { state: text(state) }.into()
    }

    #[cold]
    pub(crate) fn index(state: &impl Debug, index: usize, count: usize) -> Self {
        Error::IndexOutOfRange { state: text(state), index, count }.into()
    }
}

#[cold]
pub(crate) fn text(value: &impl Debug) -> String {
    format!("{value:?}")
}

/// Keeps a failure out of a model's `emit` callback, which cannot return one.
#[derive(Default)]
pub(crate) struct FirstFailure(Option<Halt>);

impl FirstFailure {
    #[inline(always)]
    pub(crate) fn note(&mut self, result: Result<(), Halt>) {
        if let Err(halt) = result {
            self.0 = Some(earlier(self.0.take(), halt));
        }
    }

    #[inline(always)]
    pub(crate) fn into_result(self) -> Result<(), Halt> {
        self.0.map_or(Ok(()), Err)
    }
}

#[cold]
#[inline(never)]
fn earlier(first: Option<Halt>, second: Halt) -> Halt {
    first.unwrap_or(second)
}

/// An iterator over what `next` gives, which ends at its first `None` or error.
pub(crate) fn until_error<I>(
    mut next: impl FnMut() -> Result<Option<I>, Halt>,
) -> impl Iterator<Item = Result<I, Error>> {
    let mut ended = false;
    std::iter::from_fn(move || {
        let item = if ended { None } else { next().map_err(Error::from).transpose() };
        ended = !matches!(item, Some(Ok(_)));
        item
    })
}
