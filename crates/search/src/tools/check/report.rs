//! What the checker reports.

use std::fmt;

use crate::model::StopReason;

/// How much of a space the checker saw without finding a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub(super) states: usize,
    pub(super) complete: bool,
    /// Whether the starts lead to no other states, even if a check left some of these out.
    pub(super) is_whole: bool,
    pub(super) stop: Option<StopReason>,
}

impl Coverage {
    /// The number of states explored from the starts.
    pub fn states(&self) -> usize {
        self.states
    }

    /// Whether those are all that the starts lead to, and every check saw them all.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Why [`Checker::run_with`](super::Checker::run_with) gave up, if it did. Some checks may then
    /// not have run at all.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.stop
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (states, plural) = (self.states, if self.states == 1 { "" } else { "s" });
        if let Some(reason) = self.stop {
            write!(f, "the checks were not finished, after {states} state{plural}: {reason}")
        } else if self.complete {
            write!(f, "no mistake in the whole space of {states} state{plural}")
        } else if self.is_whole {
            write!(f, "no mistake in the {states} state{plural}, but some checks saw only a part")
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
    /// The model's costs do not keep the law of [`Cost`](crate::Cost).
    CostLaw,
    /// The model has [failed](crate::StateSpace::failure).
    Failure,
    /// An estimate at a goal is not zero.
    NotZeroAtGoal,
    /// An estimate exceeds the cost of a path, or claims a dead end where there is a path. For
    /// a [`Gain`](crate::Gain), the bound is less than a path earns.
    Overestimate,
    /// An estimate changes along a move by more than the move costs.
    Inconsistent,
    /// `estimate_after` or `price` disagrees with `estimate`.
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
    /// A state does not come back from its bytes, or equal states have different bytes.
    Packed,
    /// A move does not lead to the next stage.
    StageSkipped,
    /// A move cannot be undone.
    OneWayMove,
    /// A state is said to dominate one that has a better way to a goal.
    Dominance,
    /// A state and its canonical form are not alike.
    Symmetry,
    /// `class_size` is not the number of states in the class.
    ClassSize,
    /// The actions, once applied, are not the successors.
    InPlace,
    /// `undo` does not restore the state.
    Undo,
    /// Pruning by the last move leaves no optimal path.
    MovePruning,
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
    /// No state is known to be at fault.
    Unknown,
}

impl Counterexample {
    pub(super) fn of_failure(error: &crate::model::Error) -> Self {
        let (problem, state) = (error.to_string(), String::new());
        Self(Box::new(Details { fault: Fault::Failure, problem, state, route: Route::Unknown }))
    }

    /// The kind of mistake.
    pub fn fault(&self) -> Fault {
        self.0.fault
    }

    /// The state that shows it, as `Debug` text. It is empty for a failure that no state is known for.
    pub fn state(&self) -> &str {
        &self.0.state
    }

    /// The actions that reach that state from a start, as `Debug` text: the fewest, unless the
    /// checker found it only by going on depth first. It is `None` for a state that the checker
    /// found only by going backward from a goal.
    pub fn moves(&self) -> Option<&[String]> {
        match &self.0.route {
            Route::FromStart { moves, .. } => Some(moves),
            Route::ToGoal(_) | Route::Unknown => None,
        }
    }

    /// Says how the state is reached.
    pub(super) fn route(&self) -> String {
        let state = &self.0.state;
        match &self.0.route {
            Route::FromStart { moves, .. } if moves.is_empty() => format!("{state} is a start"),
            Route::FromStart { start, moves } => {
                format!("{state} is reached from the start {start} by {}", abridged(moves))
            }
            Route::Unknown => "it failed before the check, or outside `successors`".into(),
            Route::ToGoal(states) if states.is_empty() => format!("{state} is listed as a goal"),
            Route::ToGoal(states) => {
                format!("{state} leads to a goal through {}", abridged(states))
            }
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
        write!(f, "{}\n{}", self.0.problem, self.route())
    }
}

impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}
