//! Iterative-deepening A*.

use crate::machines::depth_first::DepthFirst;
use crate::machines::depth_first::moves::{Applied, Copied, Walk, Walker};
use crate::machines::depth_first::policy::Threshold;
use crate::model::{Cost, Halt, Heuristic, StateSpace};
use crate::run::{Budget, Engine, Found, Limits, Nearest, SolutionOf};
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
/// use search::{Engine, IdaStar, estimate, space};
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
    /// use search::{Engine, IdaStar, in_place, incremental, space};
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

impl<H, T: Clone + Eq + std::hash::Hash + std::fmt::Debug, C: Cost, M: Walk> Deepening<H, T, C, M> {
    pub(super) fn start<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt>
    where
        H: Heuristic<S>,
    {
        self.threshold = None;
        self.machine.start::<S, Threshold<C>>(space, &self.heuristic, budget)?;
        self.threshold = self.machine.least_waiting().map(Threshold::new);
        Ok(())
    }

    /// Raises the limit until a pass finds a goal. `pass` searches on in the current one.
    pub(super) fn deepen<S: StateSpace<Cost = C>>(
        &mut self,
        budget: &mut Budget<'_, S>,
        mut pass: impl FnMut(
            &mut DepthFirst<T, C, M>,
            &H,
            &mut Threshold<C>,
            &mut Budget<'_, S>,
        ) -> Result<Option<SolutionOf<S>>, Halt>,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        while let Some(threshold) = &mut self.threshold {
            budget.prove(threshold.limit);
            if budget.is_over_cap(threshold.limit) {
                break;
            }
            if let Some(path) = pass(&mut self.machine, &self.heuristic, threshold, budget)? {
                return Ok(Some(path));
            }
            self.threshold = threshold.next().map(Threshold::new);
            self.machine.begin_pass();
        }
        Ok(None)
    }
}

impl<S: StateSpace, H: Heuristic<S>, M: Walker<S, H>> Engine<S>
    for Deepening<H, S::State, S::Cost, M>
{
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        self.start(space, budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        self.deepen(budget, |machine, heuristic, threshold, budget| {
            machine.pass(space, heuristic, threshold, budget)
        })
    }

    fn usage(&self) -> Usage {
        self.machine.usage()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, _: &Limits) -> Nearest<S> {
        self.machine.closest(space, heuristic)
    }
}
