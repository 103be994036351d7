//! What the checker reports.

use std::fmt;

/// How much of a space the checker saw without finding a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub(super) states: usize,
    pub(super) complete: bool,
}

impl Coverage {
    /// The number of states explored from the starts.
    pub fn states(&self) -> usize {
        self.states
    }

    /// Whether those are all that the starts lead to.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (states, plural) = (self.states, if self.states == 1 { "" } else { "s" });
        if self.complete {
            write!(f, "no mistake in the whole space of {states} state{plural}")
        } else {
            write!(
                f,
                "no mistake in the first {states} state{plural}, which are only a part of the space"
            )
        }
    }
}

/// A kind of mistake in a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// Equal states hash differently, or a state is not equal to its clone.
    HashAndEq,
    /// Starts, successors or the goal test change between calls, or between equal states.
    Unstable,
    /// A move's cost is negative.
    NegativeCost,
    /// A move's cost or an estimate is NaN.
    Nan,
    /// An estimate at a goal is not zero.
    NotZeroAtGoal,
    /// An estimate exceeds the cost of a path, or claims a dead end where there is a path.
    Overestimate,
    /// An estimate changes along a move by more than the move costs.
    Inconsistent,
    /// `estimate_after` disagrees with `estimate`.
    Incremental,
    /// `goals` disagrees with `is_goal`.
    Goals,
    /// A move is not among the predecessors of the state that it reaches.
    MissingPredecessor,
    /// A predecessor has no such move.
    FalsePredecessor,
    /// An index is not below `index_count`.
    IndexOutOfRange,
    /// Two states have one index.
    IndexCollision,
    /// `state_at` does not invert `index`.
    IndexNotInverted,
    /// A move does not lead to the next stage.
    StageSkipped,
    /// A move cannot be undone.
    OneWayMove,
}

/// A mistake in a model, with the state that shows it and the moves that reach that state.
///
/// `Debug` prints the same words as `Display`, so that `unwrap` in a test is readable.
#[derive(Clone, PartialEq, Eq)]
pub struct Counterexample(pub(super) Box<Details>);

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Details {
    pub(super) fault: Fault,
    pub(super) problem: String,
    pub(super) state: String,
    pub(super) route: Route,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Route {
    FromStart {
        start: String,
        moves: Vec<String>,
    },
    /// The state was found backward, through these states, the last of which is a goal.
    ToGoal(Vec<String>),
}

impl Counterexample {
    /// The kind of mistake.
    pub fn fault(&self) -> Fault {
        self.0.fault
    }

    /// The state that shows it, as `Debug` text.
    pub fn state(&self) -> &str {
        &self.0.state
    }

    /// The fewest actions that reach that state from a start, as `Debug` text. It is `None` for a
    /// state that the checker found only by going backward from a goal.
    pub fn moves(&self) -> Option<&[String]> {
        match &self.0.route {
            Route::FromStart { moves, .. } => Some(moves),
            Route::ToGoal(_) => None,
        }
    }
}

/// Joins the items, leaving out the middle of a long list.
pub(super) fn abridged(items: &[String]) -> String {
    const ENDS: usize = 25;
    match items.len().checked_sub(2 * ENDS) {
        None | Some(0) => items.join(", "),
        Some(more) => format!(
            "{}, ({more} more), {}",
            items[..ENDS].join(", "),
            items[ENDS + more..].join(", ")
        ),
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { problem, state, route, .. } = &*self.0;
        writeln!(f, "{problem}")?;
        match route {
            Route::FromStart { moves, .. } if moves.is_empty() => write!(f, "{state} is a start"),
            Route::FromStart { start, moves } => {
                write!(f, "{state} is reached from the start {start} by {}", abridged(moves))
            }
            Route::ToGoal(states) if states.is_empty() => write!(f, "{state} is listed as a goal"),
            Route::ToGoal(states) => {
                write!(f, "{state} leads to a goal through {}", abridged(states))
            }
        }
    }
}

impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}
