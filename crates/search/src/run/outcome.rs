//! How a search ended.

use std::fmt;

use crate::model::{Cost, Error, Gain, Scalar, StateSpace, StopReason};
use crate::run::{Solution, SolutionOf, Stats};

/// The three ways in which a search can end. There will never be a fourth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It has its answer.
    Solved,
    /// It proved that no path leads to a goal, trusting any dead end that a heuristic reported.
    Unsolvable,
    /// It gave up, and a path may or may not exist.
    Stopped(StopReason),
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved => f.write_str("solved"),
            Self::Unsolvable => f.write_str("unsolvable"),
            Self::Stopped(reason) => write!(f, "stopped: {reason}"),
        }
    }
}

/// The end of a search whose answer is an `R`, in a space whose costs are `C`.
///
/// ```
/// use search::{Dijkstra, Status, space};
///
/// let evens = space(0, |&n: &u8| [("add 2", n.wrapping_add(2), 1)], |&n| n == 7);
/// let outcome = Dijkstra::new().solve(&evens)?;
/// assert_eq!(outcome.status(), Status::Unsolvable);
/// assert_eq!(outcome.stats().stored(), 128);
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Outcome<R, C> {
    pub(crate) status: Status,
    pub(crate) answer: Option<R>,
    pub(crate) lower_bound: Option<C>,
    pub(crate) stats: Stats,
}

/// The [`Outcome`] of a search for one path of the space `S`.
pub type OutcomeOf<S> = Outcome<SolutionOf<S>, <S as StateSpace>::Cost>;

impl<R, C: Copy> Outcome<R, C> {
    /// Whether the search was solved, proved unsolvable or stopped.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The answer of a solved search.
    pub fn solution(&self) -> Option<&R> {
        self.best().filter(|_| self.status == Status::Solved)
    }

    /// The answer of a solved search, or the best that a stopped one had found.
    pub fn best(&self) -> Option<&R> {
        self.answer.as_ref()
    }

    /// As [`solution`](Self::solution), by value.
    pub fn into_solution(self) -> Option<R> {
        self.answer.filter(|_| self.status == Status::Solved)
    }

    /// As [`best`](Self::best), by value.
    pub fn into_best(self) -> Option<R> {
        self.answer
    }

    /// The answer, with `None` only for a search that was proved unsolvable.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if the search stopped.
    pub fn finished(self) -> Result<Option<R>, Error> {
        match self.status {
            Status::Stopped(reason) => Err(Error::Stopped(reason)),
            _ => Ok(self.answer),
        }
    }

    /// For a stopped search, a cost that no solution is below, if it proved one. The proof has the
    /// same conditions as the engine's guarantee.
    pub fn lower_bound(&self) -> Option<C> {
        self.lower_bound
    }

    /// The work that was done.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// The same outcome with its answer converted.
    pub fn map<U>(self, convert: impl FnOnce(R) -> U) -> Outcome<U, C> {
        let Self { status, answer, lower_bound, stats } = self;
        Outcome { status, answer: answer.map(convert), lower_bound, stats }
    }

    /// The answer of a search that cannot be unsolvable.
    pub(crate) fn complete(self) -> Result<R, Error> {
        self.finished().map(|answer| answer.expect("this search answers unless it stops"))
    }
}

impl<T, A, C: Cost> Outcome<Solution<T, A, C>, C> {
    /// The cost of the path that a solved search found.
    pub fn cost(&self) -> Option<C> {
        self.solution().map(Solution::cost)
    }
}

impl<R, C: Scalar> Outcome<R, Gain<C>> {
    /// For a stopped search, a gain that no solution is above, if it proved one.
    pub fn upper_bound(&self) -> Option<C> {
        self.lower_bound().map(|bound| bound.0)
    }
}
