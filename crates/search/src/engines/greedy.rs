//! Greedy best-first search.

use crate::machines::best_first::{BestFirst, Order, Reached, Sighting};
use crate::model::{Cost, Halt, Heuristic, StateSpace, refuse_gains, total};
use crate::run::{Condition, Guarantee};
use crate::solver::Solver;
use crate::storage::Hashed;

/// Greedy best-first search: always expands the state that seems nearest a goal.
///
/// It is often the quickest way to some path, and [promises nothing](Guarantee::None) of its cost.
/// A negative cost that it meets is an error.
///
/// ```
/// use search::{Greedy, estimate, space};
///
/// let line = space(0, |&n: &u32| [("step", n + 1, 1), ("leap", n + 5, 9)], |&n| n == 10);
/// let outcome = Greedy::new(estimate(&line, |n| n.abs_diff(10))).solve(&line)?;
/// assert_eq!(outcome.solution().unwrap().actions(), ["leap", "leap"]);
/// # Ok::<(), search::Error>(())
/// ```
pub type Greedy<H, T, C, K = Hashed> = Solver<BestFirst<LeastEstimate<H>, T, C, C, C, K>>;

impl<H, T, C> Greedy<H, T, C> {
    /// An engine that follows `heuristic`, for states `T` and costs `C`.
    pub fn new(heuristic: H) -> Self {
        Self::of(BestFirst::new(LeastEstimate(heuristic)))
    }
}

/// The least h first. The heuristic may overestimate, so a cap is held against the cost alone.
#[derive(Debug)]
pub struct LeastEstimate<H>(H);

impl<S: StateSpace, H: Heuristic<S>> Order<S> for LeastEstimate<H> {
    type Priority = S::Cost;
    type Estimate = S::Cost;

    fn begin(&mut self) -> Result<(), Halt> {
        refuse_gains::<S::Cost>("greedy search")
    }

    #[inline]
    fn estimate(&self, seen: Sighting<'_, S, S::Cost>) -> Result<Option<S::Cost>, Halt> {
        seen.by(&self.0)
    }

    #[inline]
    fn priority(&mut self, reached: Reached<'_, S, S::Cost>) -> Result<Option<S::Cost>, Halt> {
        Ok(total(S::Cost::ZERO, reached.estimate))
    }

    fn reopens(&self, _: bool) -> bool {
        false
    }

    fn guarantee(&self, _: Condition) -> Guarantee {
        Guarantee::None
    }
}
