//! Iterative-deepening A*.

use crate::machines::depth_first::{Applied, Copied, DepthFirst, Threshold, Walk, Walker};
use crate::model::{Cost, Halt, Heuristic, StateSpace};
use crate::run::{Budget, Condition, Engine, Found, Limits, Nearest, Solution};
use crate::solver::Solver;
use crate::storage::{Usage, keeps_layout};

/// IDA*: the cheapest path, if no cost is negative and the heuristic never overestimates; or the
/// path of the most [`Gain`](crate::Gain), if the heuristic is an optimistic bound.
///
/// It repeats a depth-first search with a rising limit on g + h, and stores only the current path.
/// It suits a good heuristic and few distinct costs. It recognises a state only on that path, so
/// where many paths lead to one state, as on a grid, it needs [a table](Solver::with_table).
///
/// Its [`closest`](Engine::closest) path leads toward the expanded state that its own heuristic
/// estimated lowest.
///
/// ```
/// use search::{IdaStar, estimate, space};
///
/// let line = space(0, |&n: &i32| [("back", n - 1, 1), ("on", n + 2, 1)], |&n| n == 7);
/// let outcome = IdaStar::new(estimate(&line, |n| (7 - n) / 2)).solve(&line)?;
/// assert_eq!(outcome.cost(), Some(5));
/// # Ok::<(), search::Error>(())
/// ```
pub type IdaStar<H, T, C, M = Copied<T>> = Solver<Deepening<H, T, C, M>>;

impl<H, T, C> IdaStar<H, T, C> {
    /// An engine that follows `heuristic`, for states `T` and costs `C`.
    pub fn new(heuristic: H) -> Self {
        Self::of(Deepening::new(heuristic))
    }

    /// Makes the moves of an [`InPlace`](crate::InPlace) space, and only those that an
    /// [`Incremental`](crate::Incremental) heuristic prices within the limit.
    ///
    /// ```
    /// use search::{IdaStar, in_place, incremental, space};
    ///
    /// let line = space(0, |&n: &i32| [(-1, n - 1, 1), (2, n + 2, 1)], |&n| n == 7);
    /// // The order of the moves makes no difference, so those forward can all come first.
    /// let steps = |_: &i32, last: Option<&i32>| [(-1, 1), (2, 1)].into_iter().take(if last == Some(&-1) { 1 } else { 2 });
    /// let line = in_place(line, steps, |n, step| *n += step, |n, step, ()| *n -= step);
    /// let distance = incremental(&line, |n| (7 - n) / 2, |n, _, step| (7 - n - step) / 2);
    /// let path = IdaStar::new(distance).in_place().solve(&line)?.into_solution().unwrap();
    /// assert_eq!(path.actions(), [2, 2, 2, 2, -1]);
    /// # Ok::<(), search::Error>(())
    /// ```
    pub fn in_place<A, U, Parts>(self) -> IdaStar<H, T, C, Applied<T, A, U, Parts>> {
        self.map(|engine| Deepening::new(engine.heuristic))
    }
}

#[derive(Debug)]
pub struct Deepening<H, T, C, M: Walk> {
    pub(super) heuristic: H,
    pub(super) machine: DepthFirst<T, C, M>,
    /// That of the current pass, while there is one.
    threshold: Option<Threshold<C>>,
}

keeps_layout!([H, T, C, M: Walk] Deepening<H, T, C, M>);

impl<H, T, C, M: Walk> Deepening<H, T, C, M> {
    pub(super) fn new(heuristic: H) -> Self {
        Self { heuristic, machine: DepthFirst::default(), threshold: None }
    }
}

/// Sets the first limit: the least estimate of a start.
pub(super) fn begin<S: StateSpace>(
    it: &mut Deepening<impl Heuristic<S>, S::State, S::Cost, impl Walk>,
    space: &S,
    budget: &mut Budget<'_, S>,
) -> Result<(), Halt> {
    it.machine.start::<S, Threshold<_>>(space, &it.heuristic, budget)?;
    it.threshold = it.machine.least_waiting().map(Threshold::new);
    Ok(())
}

/// Raises the limit until a pass finds a goal. `pass` searches on in the current one.
pub(super) fn deepen<S: StateSpace<State = T, Cost = C>, H, T, C: Cost, M: Walk>(
    it: &mut Deepening<H, T, C, M>,
    budget: &mut Budget<'_, S>,
    mut pass: impl FnMut(
        &mut DepthFirst<T, C, M>,
        &H,
        &mut Threshold<C>,
        &mut Budget<'_, S>,
    ) -> Found<S>,
) -> Found<S> {
    while let Some(threshold) = &mut it.threshold {
        budget.prove(threshold.limit);
        if budget.is_over_cap(threshold.limit) {
            break;
        }
        if let Some(path) = pass(&mut it.machine, &it.heuristic, threshold, budget)? {
            let guarantee = it.machine.guarantee(Condition::Admissible);
            return Ok(Some(Solution { guarantee, ..path }));
        }
        it.threshold = threshold.next().map(Threshold::new);
        it.machine.begin_pass();
    }
    Ok(None)
}

impl<S: StateSpace, H: Heuristic<S>, M: Walker<S, H>> Engine<S>
    for Deepening<H, S::State, S::Cost, M>
{
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        begin(self, space, budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        deepen(self, budget, |machine, heuristic, threshold, budget| {
            let goal = machine.next_goal(space, heuristic, threshold, budget)?;
            goal.map(|cost| machine.solution(space, cost)).transpose()
        })
    }

    fn usage(&self) -> Usage {
        self.machine.usage()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, _: &Limits) -> Nearest<S> {
        self.machine.closest(space, heuristic)
    }
}
