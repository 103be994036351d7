//! Dijkstra's algorithm, from the starts or from both ends.

use crate::machines::best_first::{
    BestFirst, Bidirectional, Bounding, Halves, Meeting, Order, Reached, Sighting,
};
use crate::model::{Halt, Reversible, StateSpace, refuse_gains};
use crate::run::{Condition, Guarantee};
use crate::solver::Solver;
use crate::storage::Hashed;

/// Dijkstra's algorithm: the cheapest path, if no cost is negative.
///
/// It needs nothing beyond [`StateSpace`], and stores every state that is cheaper to reach than
/// the goal. A negative cost that it meets is an error.
///
/// ```
/// use search::{Dijkstra, space};
///
/// let numbers = space(1, |&n: &u32| [("double", 2 * n, 3), ("add", n + 1, 1)], |&n| n == 10);
/// assert_eq!(Dijkstra::new().solve(&numbers)?.cost(), Some(7));
/// # Ok::<(), search::Error>(())
/// ```
pub type Dijkstra<T, C, K = Hashed> = Solver<BestFirst<Cheapest, T, C, C, (), K>>;

impl<T, C> Dijkstra<T, C> {
    /// An engine for states `T` and costs `C`.
    pub fn new() -> Self {
        Self::of(BestFirst::new(Cheapest))
    }
}

/// Dijkstra's algorithm from the starts and from the goals at once: the cheapest path, if no cost
/// is negative. It needs [`Reversible`].
///
/// ```
/// use search::{BidirectionalDijkstra, space};
///
/// let line = space(0, |&n: &i32| [("step", n + 1, 2), ("leap", n + 3, 5)], |&n| n == 7)
///     .reversible([7], |&n| [(n - 1, 2), (n - 3, 5)]);
/// assert_eq!(BidirectionalDijkstra::new().solve(&line)?.cost(), Some(12));
/// # Ok::<(), search::Error>(())
/// ```
pub type BidirectionalDijkstra<T, C, K = Hashed> =
    Solver<Bidirectional<Cheapest, Cheapest, T, C, (), K>>;

impl<T, C> BidirectionalDijkstra<T, C> {
    /// An engine for states `T` and costs `C`.
    pub fn new() -> Self {
        Self::of(Bidirectional(Halves::new(Cheapest, Cheapest)))
    }
}

/// The least g first.
#[derive(Debug)]
pub struct Cheapest;

impl<S: StateSpace> Bounding<S> for Cheapest {}

impl<S: StateSpace> Order<S> for Cheapest {
    type Priority = S::Cost;
    type Estimate = ();

    fn begin(&mut self) -> Result<(), Halt> {
        refuse_gains::<S::Cost>("Dijkstra's algorithm")
    }

    #[inline(always)]
    fn estimate(&self, _: Sighting<'_, S, ()>) -> Result<Option<()>, Halt> {
        Ok(Some(()))
    }

    #[inline(always)]
    fn priority(&mut self, reached: Reached<'_, S, ()>) -> Result<Option<S::Cost>, Halt> {
        Ok(Some(reached.cost))
    }

    #[inline(always)]
    fn bound(least: S::Cost) -> Option<S::Cost> {
        Some(least)
    }

    fn guarantee(&self, _: Condition) -> Guarantee {
        Guarantee::Optimal(Condition::NoNegativeCost)
    }
}

impl<S: Reversible> Meeting<S> for Cheapest {
    const CONDITION: Condition = Condition::NoNegativeCost;

    fn terms(ahead: S::Cost, behind: S::Cost) -> Result<[S::Cost; 2], Halt> {
        Ok([ahead, behind])
    }
}
