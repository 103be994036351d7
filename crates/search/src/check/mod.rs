//! The model checker: finds the mistakes that would make an engine's answer wrong.
//!
//! An engine trusts the model. A heuristic that overestimates, a missing predecessor or an index
//! that collides gives a wrong answer and no error. One call in a test finds them:
//!
//! ```
//! use search::check::{Checker, Fault};
//! use search::{estimate, space};
//!
//! let line = space(0, |&n: &u32| [("step", n + 1, 1), ("leap", n + 3, 2)], |&n| n >= 6);
//! let steps_left = estimate(&line, |&n| 6_u32.saturating_sub(n));
//!
//! let mistake = Checker::new(&line).heuristic(&steps_left).run().unwrap_err();
//! assert_eq!(mistake.fault(), Fault::Overestimate);
//! assert_eq!(
//!     mistake.to_string(),
//!     "the heuristic overestimates: it gives 6 for 0, but the moves \"leap\", \"leap\" reach a goal \
//!      for 4\n0 is a start"
//! );
//! assert!(Checker::new(&line).run()?.is_complete());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod capabilities;
mod heuristics;
mod report;
mod sample;

pub use report::{Counterexample, Coverage, Fault};

use std::fmt;

use crate::{Enumerable, Heuristic, Indexed, Reversible, Staged, StateSpace, Undirected};
use sample::Sample;

type Check<'a, S> = Box<dyn Fn(&Sample<'_, S>) -> Result<(), Counterexample> + 'a>;
type Extend<S> = fn(&mut Sample<'_, S>) -> Result<(), Counterexample>;

/// Explores a space breadth-first and checks what its model claims.
///
/// It always checks that `Hash` agrees with `Eq`, that starts, goals and successors do not change
/// between calls, and that no cost is negative or NaN. Each method adds a claim.
///
/// `Hash` and `Eq` are compared on all pairs of the first 4,000 states, and after that only between
/// a state and its nearest ancestors.
#[must_use = "a checker does nothing until it is run"]
pub struct Checker<'a, S: StateSpace> {
    space: &'a S,
    budget: usize,
    allows_negative: bool,
    passes_goals: bool,
    explore_backward: Option<Extend<S>>,
    checks: Vec<Check<'a, S>>,
}

impl<'a, S: StateSpace> Checker<'a, S> {
    /// A checker of `space`, with a budget of 100,000 states.
    pub fn new(space: &'a S) -> Self {
        Self {
            space,
            budget: 100_000,
            allows_negative: false,
            passes_goals: false,
            explore_backward: None,
            checks: Vec::new(),
        }
    }

    /// Explores at most this many states from the starts, and as many from the goals if the space
    /// is [`reversible`](Self::reversible).
    pub fn with_max_states(self, states: usize) -> Self {
        Self { budget: states, ..self }
    }

    /// Accepts negative costs, for a model that only BFS and DP will search.
    pub fn allow_negative_costs(self) -> Self {
        Self { allows_negative: true, ..self }
    }

    fn and(mut self, check: impl Fn(&Sample<'_, S>) -> Result<(), Counterexample> + 'a) -> Self {
        self.checks.push(Box::new(check));
        self
    }

    /// Checks that `heuristic` is [`admissible`](Self::admissible), and consistent too.
    pub fn heuristic(self, heuristic: &'a (impl Heuristic<S> + ?Sized)) -> Self {
        self.admissible(heuristic).and(|sample| heuristics::consistent(sample, heuristic))
    }

    /// Checks that `heuristic` is zero at goals, never overestimates, and gives the same in its
    /// incremental form. It may be inconsistent.
    pub fn admissible(self, heuristic: &'a (impl Heuristic<S> + ?Sized)) -> Self {
        self.and(|sample| heuristics::admissible(sample, heuristic))
            .and(|sample| heuristics::incremental(sample, heuristic))
    }

    /// Checks a consistent estimate of the cost from the starts, which [`Bae`](crate::Bae) takes.
    pub fn heuristic_from_start(self, heuristic: &'a (impl Heuristic<S> + ?Sized)) -> Self {
        self.and(|sample| heuristics::consistent_from_start(sample, heuristic))
    }

    /// Checks that the goals are listed and that predecessors mirror successors. The checker then
    /// explores from the goals too, which shows it a heuristic's mistakes in a large space.
    pub fn reversible(self) -> Self
    where
        S: Reversible,
    {
        Self { explore_backward: Some(|sample| sample.explore_backward()), ..self }
            .and(capabilities::reversible)
    }

    /// Checks that indexes are in range and do not collide.
    pub fn indexed(self) -> Self
    where
        S: Indexed,
    {
        self.and(capabilities::indexed)
    }

    /// Checks what [`indexed`](Self::indexed) does, and that `state_at` inverts `index`.
    pub fn enumerable(self) -> Self
    where
        S: Enumerable,
    {
        self.indexed().and(capabilities::enumerable)
    }

    /// Checks that every move leads to the next stage.
    pub fn staged(self) -> Self
    where
        S: Staged,
    {
        self.and(capabilities::staged)
    }

    /// Checks that every move can be undone. Like a census, the checker then goes on past goals.
    pub fn undirected(self) -> Self
    where
        S: Undirected,
    {
        Self { passes_goals: true, ..self }.and(capabilities::undirected)
    }

    /// Runs the checks, and says how much of the space they saw.
    ///
    /// # Errors
    ///
    /// The first check that fails, at the state that the fewest moves reach.
    pub fn run(&self) -> Result<Coverage, Counterexample> {
        let mut sample =
            Sample::new(self.space, self.budget, self.allows_negative, self.passes_goals);
        let coverage = sample.explore_forward()?;
        if let Some(explore_backward) = self.explore_backward {
            explore_backward(&mut sample)?;
        }
        self.checks.iter().try_for_each(|check| check(&sample))?;
        Ok(coverage)
    }
}

impl<S: StateSpace> fmt::Debug for Checker<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("budget", &self.budget).finish_non_exhaustive()
    }
}
