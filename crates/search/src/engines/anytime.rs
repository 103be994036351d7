//! Anytime weighted A*.

use crate::stores::{Dense, Hashed, Layout, Storage};
use crate::{
    Budget, Condition, Engine, Guarantee, Halt, Heuristic, Scalar, Solution, SolutionOf,
    StateSpace, Usage, WeightedAStar,
};

/// Weighted A* that goes on after its first solution, until it has proved one optimal. That needs
/// costs that are not negative and a heuristic that never overestimates.
///
/// Each better solution goes to [`Observer::improved`](crate::Observer::improved) with its bound.
/// A search that is stopped has the last of them as [`Outcome::best`](crate::Outcome::best).
///
/// ```
/// use search::{AnytimeAStar, Engine, Limits, estimate, space};
///
/// let line = space(0, |&n: &u32| [("step", n + 1, 1), ("leap", n + 5, 6)], |&n| n == 10);
/// let mut engine = AnytimeAStar::new(estimate(&line, |n| n.abs_diff(10)), 2.0);
/// let early = engine.solve_with(&line, &Limits::none().with_expansions(2), None)?;
/// assert_eq!((early.best().unwrap().cost(), early.lower_bound()), (12, Some(10)));
/// assert_eq!(engine.solve(&line)?.cost(), Some(10));
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Debug)]
pub struct AnytimeAStar<H, T, C, K: Layout = Hashed>(WeightedAStar<H, T, C, K>);

impl<H, T, C> AnytimeAStar<H, T, C> {
    /// An engine whose first solution is that of [`WeightedAStar::new`] with the same arguments.
    pub fn new(heuristic: H, weight: f64) -> Self {
        Self(WeightedAStar::new(heuristic, weight))
    }

    /// The same engine with [`Dense`] storage, for an [`Indexed`](crate::Indexed) space.
    pub fn dense(self) -> AnytimeAStar<H, T, C, Dense> {
        AnytimeAStar(self.0.dense())
    }
}

impl<S, H, K> Engine<S> for AnytimeAStar<H, S::State, S::Cost, K>
where
    S: StateSpace<Cost: Scalar>,
    H: Heuristic<S>,
    K: Storage<S>,
{
    fn search(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        let guarantee = Guarantee::Optimal(Condition::Admissible);
        Ok(self.0.run(space, budget, true)?.map(|last| Solution { guarantee, ..last }))
    }

    fn usage(&self) -> Usage {
        Engine::<S>::usage(&self.0)
    }
}
