//! Weighted A*, and its anytime form.

use crate::machines::best_first::{BestFirst, FrontierOf, Order, Reached, Sighting, next_solution};
use crate::model::{Halt, Heuristic, Scalar, StateSpace, beats, least, refuse_bad_weight, total};
use crate::run::{Budget, Condition, Found, Guarantee, Solution};
use crate::solver::Solver;
use crate::storage::{Hashed, Storage};

/// Weighted A*: orders states by g + weight × h, for a path that costs at most `weight` times the
/// optimum, if no cost is negative and the heuristic never overestimates.
///
/// Priorities are `f64`, so with integer costs above 2^53 the factor holds only up to rounding.
///
/// ```
/// use search::{WeightedAStar, estimate, space};
///
/// let line = space(0, |&n: &u32| [("step", n + 1, 1), ("leap", n + 5, 6)], |&n| n == 10);
/// let outcome = WeightedAStar::new(estimate(&line, |n| n.abs_diff(10)), 1.5).solve(&line)?;
/// assert_eq!(outcome.cost(), Some(12));
/// # Ok::<(), search::Error>(())
/// ```
pub type WeightedAStar<H, T, C, K = Hashed> =
    Solver<BestFirst<LeastWeighted<H, C>, T, C, f64, C, K>>;

impl<H, T, C> WeightedAStar<H, T, C> {
    /// An engine that follows `heuristic`. A `weight` that is below 1 or not finite makes every
    /// search fail with [`Error::Setting`](crate::Error::Setting).
    pub fn new(heuristic: H, weight: f64) -> Self {
        let (goes_on, to_beat, since_bound) = Default::default();
        Self::of(BestFirst::new(LeastWeighted { heuristic, weight, goes_on, to_beat, since_bound }))
    }
}

/// Weighted A* that goes on after its first solution, until it has proved one optimal. That needs
/// costs that are not negative and a heuristic that never overestimates.
///
/// Each better solution goes to [`Observer::improved`](crate::Observer::improved) with its bound.
/// A search that is stopped has the last of them as [`Outcome::best`](crate::Outcome::best).
///
/// ```
/// use search::{AnytimeAStar, Limits, estimate, space};
///
/// let line = space(0, |&n: &u32| [("step", n + 1, 1), ("leap", n + 5, 6)], |&n| n == 10);
/// let mut engine = AnytimeAStar::new(estimate(&line, |n| n.abs_diff(10)), 2.0);
/// let early = engine.solve_with(&line, &Limits::none().with_expansions(2), None)?;
/// assert_eq!((early.best().unwrap().cost(), early.lower_bound()), (12, Some(10)));
/// assert_eq!(engine.solve(&line)?.cost(), Some(10));
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Debug)]
pub enum AnytimeAStar {}

impl AnytimeAStar {
    /// An engine whose first solution is that of `WeightedAStar::new` with the same arguments. The
    /// two have one type, so that a program compiles their loop once.
    #[allow(clippy::new_ret_no_self)]
    pub fn new<H, T, C>(heuristic: H, weight: f64) -> WeightedAStar<H, T, C> {
        let mut solver = WeightedAStar::new(heuristic, weight);
        solver.engine.order.goes_on = true;
        solver
    }
}

/// The least g + w h first, among the states that can beat the best solution so far.
#[derive(Debug)]
pub struct LeastWeighted<H, C> {
    heuristic: H,
    weight: f64,
    /// Whether it goes on after its first solution.
    goes_on: bool,
    to_beat: Option<C>,
    /// The expansions since the open states were last gone through for a bound.
    since_bound: Option<u64>,
}

impl<S: StateSpace<Cost: Scalar>, H: Heuristic<S>> Order<S> for LeastWeighted<H, S::Cost> {
    type Priority = f64;
    type Estimate = S::Cost;

    fn begin(&mut self) -> Result<(), Halt> {
        (self.to_beat, self.since_bound) = (None, None);
        refuse_bad_weight(self.weight)
    }

    #[inline]
    fn estimate(&self, seen: Sighting<'_, S, S::Cost>) -> Result<Option<S::Cost>, Halt> {
        seen.by(&self.heuristic)
    }

    #[inline]
    fn rest(estimate: S::Cost) -> Option<S::Cost> {
        Some(estimate)
    }

    #[inline]
    fn priority(&mut self, reached: Reached<'_, S, S::Cost>) -> Result<Option<f64>, Halt> {
        let is_wanted = self.to_beat.is_none_or(|best| beats(reached.total, best));
        Ok(is_wanted
            .then(|| reached.cost.to_f64() + self.weight * reached.estimate.to_f64().max(0.0)))
    }

    #[inline]
    fn still_wants(&self, cost: S::Cost, estimate: S::Cost) -> bool {
        self.to_beat
            .is_none_or(|best| total(cost, estimate).is_some_and(|total| beats(total, best)))
    }

    fn reopens(&self, allowed: bool) -> bool {
        allowed || self.goes_on
    }

    fn guarantee(&self, heuristic: Condition) -> Guarantee {
        Guarantee::WithinFactor(self.weight, heuristic)
    }

    fn answer<K: Storage<S>>(
        &mut self,
        frontier: &mut FrontierOf<S, Self, K>,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Found<S> {
        loop {
            let before = budget.stats().expanded;
            let found = next_solution(frontier, self, space, budget);
            self.since_bound =
                self.since_bound.map(|since| since + budget.stats().expanded - before);
            // A refused allocation may have lost open states. Short slices do not each pay for a bound.
            let is_due =
                self.since_bound.is_none_or(|since| 64 * since >= frontier.open.len() as u64);
            let wants_bound = match &found {
                Ok(found) => self.goes_on && found.is_some(),
                Err(halt) => halt.is_pause() && frontier.reopens && is_due,
            };
            self.to_beat =
                found.as_ref().ok().and_then(Option::as_ref).map(Solution::cost).or(self.to_beat);
            if wants_bound && let Some(open) = frontier.least_total(space) {
                self.since_bound = Some(0);
                budget.prove(least(self.to_beat, open));
            }
            let solution = match found? {
                found if !self.goes_on => return Ok(found),
                Some(solution) => solution,
                None => break,
            };
            let proved = budget.lower_bound().map(|bound| solution.cost.to_f64() / bound.to_f64());
            let factor =
                proved.map_or(self.weight, |proved| proved.next_up().min(self.weight).max(1.0));
            budget.improve(Solution {
                guarantee: Guarantee::WithinFactor(factor, Condition::Admissible),
                ..solution
            });
        }
        let guarantee = Guarantee::Optimal(Condition::Admissible);
        Ok(budget.incumbent().map(|last| Solution { guarantee, ..last.clone() }))
    }
}
