//! Depth-first branch and bound.

use crate::machines::depth_first::{
    Applied, Copied, DepthFirst, Incumbent, Policy, Unbounded, Walk, Walker,
};
use crate::model::{Cost, Halt, Heuristic, StateSpace, lesser};
use crate::run::{Budget, Condition, Engine, Found, Guarantee, Limits, Nearest, Solution};
use crate::solver::Solver;
use crate::storage::{Usage, keeps_layout};

/// Depth-first branch and bound: the cheapest path, if no cost is negative and the heuristic never
/// overestimates; or the path of the most [`Gain`](crate::Gain), if it is an optimistic bound.
///
/// It drops each path that cannot beat the best solution so far, and its memory is proportional to
/// the depth. It tells the [`Observer`](crate::Observer) of each better solution, and if it is
/// stopped the outcome has the best one and a bound.
///
/// It follows the child of the best g + h first. While no better solution turns up, it searches
/// small subtrees in the model's own order, by calling `successors` again from inside `emit`. So a
/// model must hold no lock and no mutable borrow of a `RefCell` while it emits.
///
/// It suits spaces in which every path soon ends. Where paths run on, give it a
/// [first solution](Self::with_first_solution) or a [cap](crate::Capped). No path repeats a state,
/// and a cycle that gains is [`Error::NegativeCycle`](crate::Error::NegativeCycle).
///
/// ```
/// use search::{BranchAndBound, Gain, estimate, space};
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
pub type BranchAndBound<H, T, C, M = Copied<T>, const BOUNDED: bool = true> =
    Solver<Improving<H, T, C, M, BOUNDED>>;

impl<H, T, C> BranchAndBound<H, T, C> {
    /// An engine that is bounded by `heuristic`, for states `T` and costs `C`.
    pub fn new(heuristic: H) -> Self {
        Self::of(Improving::new(heuristic, None))
    }
}

impl<T, C> BranchAndBound<Unbounded, T, C, Copied<T>, false> {
    /// An engine that needs no bound. With gains it tries every path that repeats no state, and with
    /// costs it drops a path once that costs as much as the best solution.
    ///
    /// ```
    /// use search::{BranchAndBound, Gain, space};
    ///
    /// // Cut a rod of length 7 into pieces, each of which earns its price.
    /// let cuts = |&left: &u32| {
    ///     let fitting = [(1, 1), (2, 5), (3, 8)].into_iter().filter(move |&(piece, _)| piece <= left);
    ///     fitting.map(move |(piece, price)| (piece, left - piece, Gain(price)))
    /// };
    /// let outcome = BranchAndBound::exhaustive().solve(&space(7, cuts, |&left| left == 0))?;
    /// assert_eq!(outcome.cost(), Some(Gain(18)));
    /// # Ok::<(), search::Error>(())
    /// ```
    pub fn exhaustive() -> Self {
        Self::of(Improving::new(Unbounded, None))
    }
}

impl<H, T, C, const BOUNDED: bool> BranchAndBound<H, T, C, Copied<T>, BOUNDED> {
    /// As [`IdaStar::in_place`](crate::IdaStar::in_place).
    pub fn in_place<A, U, P>(self) -> BranchAndBound<H, T, C, Applied<T, A, U, P>, BOUNDED> {
        self.map(|engine| Improving::new(engine.heuristic, engine.first))
    }
}

impl<H, T, C, M: Walk, const BOUNDED: bool> BranchAndBound<H, T, C, M, BOUNDED> {
    /// Gives the next search a solution to beat, as its states from a start to a goal. That search
    /// fails with [`Error::Replay`](crate::Error::Replay) if they are no such path.
    pub fn with_first_solution(mut self, states: impl IntoIterator<Item = T>) -> Self {
        self.engine.first = Some(states.into_iter().collect());
        self
    }
}

#[derive(Debug)]
pub struct Improving<H, T, C, M: Walk, const BOUNDED: bool> {
    heuristic: H,
    /// The states of the solution that the next search begins with.
    first: Option<Vec<T>>,
    incumbent: Incumbent<C, BOUNDED>,
    machine: DepthFirst<T, C, M>,
}

keeps_layout!([H, T, C, M: Walk, const BOUNDED: bool] Improving<H, T, C, M, BOUNDED>);

impl<H, T, C, M: Walk, const BOUNDED: bool> Improving<H, T, C, M, BOUNDED> {
    fn new(heuristic: H, first: Option<Vec<T>>) -> Self {
        Self { heuristic, first, incumbent: Incumbent(None), machine: DepthFirst::default() }
    }

    /// Any better solution goes through a move that still waits.
    fn prove<S: StateSpace<Cost = C>>(&self, budget: &mut Budget<'_, S>)
    where
        C: Cost,
    {
        let least = self.incumbent.0.into_iter().chain(self.machine.least_waiting()).reduce(lesser);
        if let Some(bound) = least.filter(|_| Incumbent::<C, BOUNDED>::BOUNDS) {
            budget.prove(bound);
        }
    }
}

impl<S: StateSpace, H: Heuristic<S>, M: Walker<S, H>, const BOUNDED: bool> Engine<S>
    for Improving<H, S::State, S::Cost, M, BOUNDED>
{
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let first = self.first.take();
        self.machine.start::<S, Incumbent<_, BOUNDED>>(space, &self.heuristic, budget)?;
        let first = first.map(|states| Solution::replay(space, &states, Guarantee::None));
        let first = first.transpose()?.filter(|path| !budget.is_over_cap(path.cost));
        self.incumbent = Incumbent(first.as_ref().map(Solution::cost));
        self.prove(budget);
        first.into_iter().for_each(|path| budget.improve(path));
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        while let Some(goal) =
            self.machine.next_goal(space, &self.heuristic, &mut self.incumbent, budget).transpose()
        {
            if goal.as_ref().is_err_and(Halt::is_pause) {
                self.prove(budget);
            }
            let cost = goal?;
            let path = self.machine.solution(space, cost)?;
            self.incumbent = Incumbent(Some(lesser(cost, path.cost)));
            self.prove(budget);
            budget.improve(path);
        }
        let guarantee = self.machine.guarantee(match BOUNDED {
            true => Condition::Admissible,
            false if S::Cost::MAXIMISES || !S::Cost::SIGNED => Condition::Always,
            false => Condition::NoNegativeCost,
        });
        Ok(budget.incumbent().map(|best| Solution { guarantee, ..best.clone() }))
    }

    fn usage(&self) -> Usage {
        self.machine.usage()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, _: &Limits) -> Nearest<S> {
        self.machine.closest(space, heuristic)
    }
}
