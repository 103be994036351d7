//! Depth-first branch and bound.

use std::fmt;
use std::hash::Hash;

use crate::machines::depth_first::DepthFirst;
use crate::machines::depth_first::moves::{Applied, Copied, Walk, Walker};
use crate::machines::depth_first::policy::{Incumbent, Policy, Threshold};
use crate::model::{Cost, Halt, Heuristic, StateSpace, StopReason};
use crate::run::{Budget, Engine, Guarantee, Limits, Nearest, Solution, SolutionOf};
use crate::solver::Solver;
use crate::storage::{Usage, keeps_layout};

/// Depth-first branch and bound: the cheapest path, if no cost is negative and the heuristic never
/// overestimates; or the path of the most [`Gain`](crate::Gain), if it is an optimistic bound.
///
/// It follows the child of the best g + h first, and drops each path that cannot beat the best
/// solution so far. Its memory is proportional to the depth. It tells the
/// [`Observer`](crate::Observer) of each better solution, and if it is stopped the outcome has the
/// best one and a bound.
///
/// It suits spaces in which every path soon ends. Where paths run on, give it a
/// [first solution](Self::with_first_solution) or a [cap](crate::Capped). No path repeats a state,
/// and a cycle that gains is [`Error::NegativeCycle`].
///
/// ```
/// use search::{BranchAndBound, Engine, Gain, estimate, space};
///
/// // Cut a rod of length 7. No piece earns more than 3 for each unit of its length.
/// let cuts = |&left: &u32| {
///     let fitting = [(1, 1), (2, 5), (3, 8)].into_iter().filter(move |&(piece, _)| piece <= left);
///     fitting.map(move |(piece, price)| (piece, left - piece, Gain(price)))
/// };
/// let rod = space(7, cuts, |&left| left == 0);
/// let outcome = BranchAndBound::new(estimate(&rod, |left| Gain(3 * left))).solve(&rod)?;
/// assert_eq!(outcome.cost(), Some(Gain(18)));
/// # Ok::<(), search::Error>(())
/// ```
pub type BranchAndBound<H, T, C, M = Copied<T>> = Solver<Improving<H, T, C, M>>;

impl<H, T, C> BranchAndBound<H, T, C> {
    /// An engine that is bounded by `heuristic`, for states `T` and costs `C`.
    pub fn new(heuristic: H) -> Self {
        Self::of(Improving::new(heuristic, None))
    }

    /// As [`IdaStar::in_place`](crate::IdaStar::in_place).
    pub fn in_place<A, U, Parts>(self) -> BranchAndBound<H, T, C, Applied<T, A, U, Parts>> {
        self.map(|engine| Improving::new(engine.heuristic, engine.first))
    }
}

impl<H, T, C, M: Walk> BranchAndBound<H, T, C, M> {
    /// Gives the next search a solution to beat, as its states from a start to a goal. That search
    /// fails with [`Error::Replay`](crate::Error::Replay) if they are no such path.
    pub fn with_first_solution(mut self, states: impl IntoIterator<Item = T>) -> Self {
        self.engine.first = Some(states.into_iter().collect());
        self
    }
}

pub struct Improving<H, T, C, M: Walk> {
    heuristic: H,
    /// The states of the solution that the next search begins with.
    first: Option<Vec<T>>,
    incumbent: Incumbent<C>,
    machine: DepthFirst<T, C, M>,
}

keeps_layout!([H, T, C, M: Walk] Improving<H, T, C, M>);

impl<H, T, C, M: Walk> Improving<H, T, C, M> {
    fn new(heuristic: H, first: Option<Vec<T>>) -> Self {
        Self {
            heuristic,
            first,
            incumbent: Incumbent { cost: None, cap: None },
            machine: DepthFirst::default(),
        }
    }
}

impl<H, T, C, M: Walk> fmt::Debug for Improving<H, T, C, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BranchAndBound").field("machine", &self.machine).finish_non_exhaustive()
    }
}

impl<H, T: Clone + Eq + Hash + fmt::Debug, C: Cost, M: Walk> Improving<H, T, C, M> {
    /// Any better solution goes through a move that still waits.
    fn prove<S: StateSpace<Cost = C>>(&self, budget: &mut Budget<'_, S>) {
        let (waiting, best) = (self.machine.least_waiting(), self.incumbent.cost);
        if let Some(bound) = waiting.filter(|&least| best.is_none_or(|best| least < best)).or(best)
        {
            budget.prove(bound);
        }
    }

    fn improve<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        path: SolutionOf<S>,
        budget: &mut Budget<'_, S>,
    ) {
        if !budget.is_over_cap(path.cost) {
            self.incumbent.cost = Some(path.cost);

            self.prove(budget);
            budget.improve(path);
        }
    }
}

impl<S: StateSpace, H: Heuristic<S>, M: Walker<S, H>> Engine<S>
    for Improving<H, S::State, S::Cost, M>
{
    fn search(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        let first = self.first.take();

        self.incumbent = Incumbent { cost: None, cap: budget.cap().map(Threshold::new) };
        self.machine.start::<S, Incumbent<_>>(space, &self.heuristic, budget)?;
        self.prove(budget);
        if let Some(states) = first {
            self.improve(Solution::replay(space, &states, Guarantee::None)?, budget);
        }
        self.resume(space, budget)
    }

    fn usage(&self) -> Usage {
        self.machine.usage()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, _: &Limits) -> Nearest<S> {
        self.machine.closest(space, heuristic)
    }

    fn resume(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        loop {
            match self.machine.step(space, &self.heuristic, &mut self.incumbent, budget) {
                Ok(Some(cost)) if self.incumbent.admits(cost) => {
                    self.improve(self.machine.solution(space, cost, Guarantee::None)?, budget);
                }
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(halt) => {
                    // Only a refused allocation loses moves that were waiting.
                    if halt.stop_reason() != Some(StopReason::Allocation) {
                        self.prove(budget);
                    }
                    return Err(halt);
                }
            }
        }
        if let Some(least) = self.incumbent.cap.and_then(|cap| cap.next()) {
            budget.is_over_cap(least);
        }
        let guarantee = self.machine.guarantee();
        Ok(budget.incumbent().map(|best| Solution { guarantee, ..best.clone() }))
    }
}
