//! A*.

use crate::machines::best_first::{BestFirst, Bounding, Order, Reached, Sighting};
use crate::model::{Halt, Heuristic, StateSpace};
use crate::run::{Condition, Guarantee};
use crate::solver::Solver;
use crate::storage::Hashed;

/// A*: the cheapest path, if no cost is negative and the heuristic never overestimates.
///
/// It opens a state again when it finds a cheaper path to it, so the heuristic need not be
/// consistent. It stores every state that it generates. With a [`Gain`](crate::Gain) and an
/// optimistic bound it maximises, and a cycle that gains is an error.
///
/// ```
/// use search::{AStar, estimate, space};
///
/// let moves = |&(x, y): &(u32, u32)| [("east", (x + 1, y), 1), ("south", (x, y + 1), 1)];
/// let town = space((0, 0), moves, |&at| at == (30, 40));
/// let blocks = estimate(&town, |&(x, y)| x.abs_diff(30) + y.abs_diff(40));
/// let outcome = AStar::new(blocks).solve(&town)?;
/// assert_eq!((outcome.cost(), outcome.stats().expanded()), (Some(70), 70));
/// # Ok::<(), search::Error>(())
/// ```
pub type AStar<H, T, C, K = Hashed> = Solver<BestFirst<LeastTotal<H>, T, C, C, C, K>>;

impl<H, T, C> AStar<H, T, C> {
    /// An engine that follows `heuristic`, for states `T` and costs `C`. Wrap a closure with
    /// [`estimate`](crate::estimate) first.
    pub fn new(heuristic: H) -> Self {
        Self::of(BestFirst::new(LeastTotal(heuristic)))
    }
}

/// The least g + h first.
#[derive(Debug)]
pub struct LeastTotal<H>(pub(super) H);

impl<S: StateSpace, H: Heuristic<S>> Bounding<S> for LeastTotal<H> {}

impl<S: StateSpace, H: Heuristic<S>> Order<S> for LeastTotal<H> {
    type Priority = S::Cost;
    type Estimate = S::Cost;

    #[inline(always)]
    fn estimate(&self, seen: Sighting<'_, S, S::Cost>) -> Result<Option<S::Cost>, Halt> {
        seen.by(&self.0)
    }

    #[inline(always)]
    fn rest(estimate: S::Cost) -> Option<S::Cost> {
        Some(estimate)
    }

    #[inline(always)]
    fn priority(&mut self, reached: Reached<'_, S, S::Cost>) -> Result<Option<S::Cost>, Halt> {
        Ok(Some(reached.total))
    }

    #[inline(always)]
    fn bound(least: S::Cost) -> Option<S::Cost> {
        Some(least)
    }

    fn reopens(&self, allowed: bool) -> bool {
        allowed
    }

    fn guarantee(&self, heuristic: Condition) -> Guarantee {
        Guarantee::Optimal(heuristic)
    }
}
