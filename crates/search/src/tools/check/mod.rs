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
//!
//! For an engine of your own, [`engine()`] is the test.

mod capabilities;
mod costs;
mod dominance;
mod engine;
mod heuristics;
mod in_place;
mod meter;
mod move_pruning;
mod neighbours;
mod remaining;
mod report;
mod sample;
mod symmetry;
#[doc(hidden)]
pub mod trial;

pub use engine::{Flaw, engine};
pub use report::{Counterexample, Coverage, Fault};
#[doc(inline)]
pub use trial::{Hint, Trial, TrialCost};

use sample::{Sample, Settings};

use crate::model::{
    Cost, Enumerable, Failure, Heuristic, InPlace, Incremental, Indexed, Reversible, StateSpace,
    Undirected,
};
use crate::run::{Limits, NO_LIMITS};
#[cfg(feature = "disk")]
use crate::tools::disk::Packed;

type Claim<'a, S> = dyn Fn(&Sample<'_, S>) -> Result<(), Counterexample> + 'a;
type Extend<S> = fn(&mut Sample<'_, S>) -> Result<(), Counterexample>;

/// Explores a space breadth-first and checks what its model claims.
///
/// It always checks that `Hash` agrees with `Eq`, that starts, goals and successors do not change
/// between calls, that the model does not [fail](StateSpace::failure), that no cost is NaN or, unless
/// it is a gain, negative, and that a sample of its costs keeps the law of [`Cost`]. It also checks
/// every rule that the model has:
///
/// - Each move leads to the next [stage](StateSpace::stage).
/// - No state [dominates](StateSpace::dominates) one whose best way to a goal is cheaper than its
///   own, or as cheap in fewer moves (which a [`Peak`](crate::Peak) leaves unchecked). Only a state whose every way was explored can be found at
///   fault, so give it a small instance.
/// - Each state and its [canonical form](StateSpace::canonical) are both goals or both not, and have
///   moves of the same costs into the same classes, whose sizes are as stated.
///
/// Each method adds a claim.
///
/// `Hash` and `Eq` are compared on all pairs of the first 4,000 states, and after that only between
/// a state and its nearest ancestors.
#[must_use = "a checker does nothing until it is run"]
pub struct Checker<'a, S: StateSpace> {
    space: &'a S,
    settings: Settings,
    goes_deep: bool,
    explore_backward: Option<Extend<S>>,
    checks: Vec<Box<Claim<'a, S>>>,
}

impl<'a, S: StateSpace> Checker<'a, S> {
    /// A checker of `space`, with a budget of 100,000 states and 5,000,000 moves.
    pub fn new(space: &'a S) -> Self {
        let settings = Settings {
            max_states: 100_000,
            max_moves: 5_000_000,
            allows_negative: false,
            passes_goals: space.passes_goals(),
        };
        Self { space, settings, goes_deep: false, explore_backward: None, checks: Vec::new() }
    }

    /// Explores at most this many states from the starts, as many from the goals if the space is
    /// [`reversible`](Self::reversible), and as many depth first for a rule of
    /// dominance or a bound on a gain.
    pub fn with_max_states(mut self, states: usize) -> Self {
        self.settings.max_states = states;
        self
    }

    /// Ends each of those explorations before its states have more moves than this. The work of
    /// every check is in proportion.
    pub fn with_max_moves(mut self, moves: usize) -> Self {
        self.settings.max_moves = moves;
        self
    }

    /// Accepts negative costs, for a model that only BFS, DP and Bellman-Ford will search.
    pub fn allow_negative_costs(mut self) -> Self {
        self.settings.allows_negative = true;
        self
    }

    fn and(mut self, check: impl Fn(&Sample<'_, S>) -> Result<(), Counterexample> + 'a) -> Self {
        self.checks.push(Box::new(check));
        self
    }

    /// Checks that `heuristic` is [`admissible`](Self::admissible), and consistent too.
    pub fn heuristic(self, heuristic: &'a (impl Heuristic<S> + ?Sized)) -> Self {
        self.admissible(heuristic).and(move |sample| heuristics::consistent(sample, &heuristic))
    }

    /// Checks that `heuristic` is zero at goals, never overestimates, and gives the same in its
    /// incremental form. It may be inconsistent.
    ///
    /// For a [`Gain`](crate::Gain), it checks that no way to a goal earns more than the bound.
    pub fn admissible(mut self, heuristic: &'a (impl Heuristic<S> + ?Sized)) -> Self {
        self.goes_deep |= S::Cost::MAXIMISES;
        self.and(move |sample| heuristics::admissible(sample, &heuristic))
            .and(move |sample| heuristics::incremental(sample, &heuristic))
    }

    /// Checks a consistent estimate of the cost from the starts, which [`Bae`](crate::Bae) takes.
    pub fn heuristic_from_start(self, heuristic: &'a (impl Heuristic<S> + ?Sized)) -> Self {
        self.and(move |sample| heuristics::consistent_from_start(sample, &heuristic))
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

    /// Checks that every move can be undone. Like a census, the checker then goes on past goals.
    pub fn undirected(mut self) -> Self
    where
        S: Undirected,
    {
        self.settings.passes_goals = true;
        self.and(capabilities::undirected)
    }

    /// Checks that each state comes back from its bytes, and that equal states have the same bytes.
    #[cfg(feature = "disk")]
    pub fn packed(self) -> Self
    where
        S::State: Packed,
    {
        self.and(capabilities::packed)
    }

    /// Checks that the actions, once applied, are the successors; that `undo` takes each back; and
    /// that pruning by the last move leaves an optimal path from each state. It sees that rule fail
    /// only near a goal, so give it a small instance or a [`reversible`](Self::reversible) one.
    pub fn in_place(self) -> Self
    where
        S: InPlace,
    {
        self.and(in_place::moves).and(move_pruning::keeps_optimum)
    }

    /// Checks that `heuristic` prices each action at the estimate of the state that it leads to,
    /// from fresh parts and from those that earlier prices gave.
    pub fn incremental<H: Incremental<S> + ?Sized>(self, heuristic: &'a H) -> Self
    where
        S: InPlace,
    {
        self.and(move |sample| in_place::prices(sample, &heuristic))
    }

    /// Runs the checks, and says how much of the space they saw.
    ///
    /// # Errors
    ///
    /// The first check that fails, at the state that the fewest moves reach.
    pub fn run(&self) -> Result<Coverage, Counterexample> {
        self.run_with(&NO_LIMITS)
    }

    /// As [`run`](Self::run), under `limits`. If it reaches one, the coverage has a
    /// [`stop_reason`](Coverage::stop_reason).
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    #[inline(never)]
    pub fn run_with(&self, limits: &Limits) -> Result<Coverage, Counterexample> {
        let verdict = self.explore_and_check(limits);
        // A model that has failed gives no moves, which would pass for any other mistake.
        match self.space.failure().and_then(Failure::error) {
            Some(error) if !verdict.as_ref().is_err_and(|it| it.fault() == Fault::Failure) => {
                Err(Counterexample::of_failure(error))
            }
            _ => verdict,
        }
    }

    fn explore_and_check(&self, limits: &Limits) -> Result<Coverage, Counterexample> {
        let mut sample = Sample::new(self.space, self.settings, limits);
        sample.explore_forward()?;
        if self.goes_deep
            || sample.visits.iter().any(|visit| self.space.dominance_key(&visit.state).is_some())
        {
            sample.explore_deep()?;
        }
        if let Some(explore_backward) = self.explore_backward {
            explore_backward(&mut sample)?;
        }
        let rules: [&Claim<'_, S>; _] = [
            &capabilities::staged,
            &symmetry::canonical_form,
            &symmetry::class_sizes,
            &dominance::dominance,
        ];
        // Every other check adds costs, and so counts on their law.
        let mut checks: Vec<&Claim<'_, S>> = vec![&costs::law];
        self.checks.iter().for_each(|check| checks.push(&**check));
        checks.extend_from_slice(&rules);
        for &check in &checks {
            let verdict = sample.meter.scope(|| check(&sample));
            // A check that was stopped has judged by a part of what it needs.
            if sample.meter.stop_reason().is_some() {
                break;
            }
            verdict?;
        }
        Ok(sample.coverage())
    }
}

debug_fields!([S: StateSpace] Checker<'_, S>, settings);
