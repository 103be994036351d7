//! IDA* on several threads.

use std::fmt;

use super::idastar::Deepening;
use crate::machines::depth_first::moves::{Applied, Copied, Walk, Walker};
use crate::machines::depth_first::parallel::Pass;
use crate::model::{Halt, Heuristic, StateSpace};
use crate::run::{Budget, Engine, Settings, SolutionOf, Workers};
use crate::solver::Solver;
use crate::storage::{Usage, keeps_layout};

/// [`IdaStar`] with each pass shared among threads, on the same conditions.
///
/// It returns the very path that `IdaStar` does, on any number of threads and in every run. Only
/// its statistics vary, since threads search a little way past that path. While an
/// [`Observer`](crate::Observer) wants to see states, it uses one thread.
///
/// ```
/// use search::{Engine, ParallelIdaStar, estimate, space};
///
/// let line = space(0, |&n: &i32| [("back", n - 1, 1), ("on", n + 2, 1)], |&n| n == 7);
/// let outcome = ParallelIdaStar::new(estimate(&line, |n| (7 - n) / 2), 2).solve(&line)?;
/// assert_eq!(outcome.cost(), Some(5));
/// # Ok::<(), search::Error>(())
/// ```
pub type ParallelIdaStar<H, T, C, M = Copied<T>> = Solver<Shared<H, T, C, M>>;

keeps_layout!([H, T, C, M: Walk] Shared<H, T, C, M>);

pub struct Shared<H, T, C, M: Walk> {
    serial: Deepening<H, T, C, M>,
    threads: usize,
    workers: Option<Workers>,
    pass: Pass<T, C, M>,
}

impl<H, T, C> ParallelIdaStar<H, T, C> {
    /// An engine that follows `heuristic` on this many threads. With none, or more than 1,024,
    /// every search fails with [`Error::Setting`](crate::Error::Setting).
    pub fn new(heuristic: H, threads: usize) -> Self {
        Self::of(Shared {
            serial: Deepening::new(heuristic),
            threads,
            workers: None,
            pass: Pass::default(),
        })
    }

    /// As [`IdaStar::in_place`].
    pub fn in_place<A, U, P>(self) -> ParallelIdaStar<H, T, C, Applied<T, A, U, P>> {
        self.map(|Shared { serial, threads, workers, .. }| Shared {
            serial: Deepening::new(serial.heuristic),
            threads,
            workers,
            pass: Pass::default(),
        })
    }
}

impl<H, T, C, M: Walk> fmt::Debug for Shared<H, T, C, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParallelIdaStar").field("threads", &self.threads).finish_non_exhaustive()
    }
}

impl<S, H, M> Engine<S> for Shared<H, S::State, S::Cost, M>
where
    S: StateSpace<State: Send + Sync, Cost: Send + Sync> + Sync,
    H: Heuristic<S> + Sync,
    M: Walker<S, H, Move: Send> + Clone + Send + Sync,
{
    fn search(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        // The threads share no table, and so use no rule.
        budget.settings = Settings::default();
        self.pass = Pass::default();
        self.serial.start(space, budget)?;
        self.resume(space, budget)
    }

    fn usage(&self) -> Usage {
        self.serial.machine.usage() + self.pass.usage()
    }

    fn resume(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        let Self { serial, threads, workers, pass } = self;
        let workers = match workers {
            Some(workers) => workers,
            None => workers.insert(Workers::new(*threads)?),
        };
        serial.deepen(budget, |machine, heuristic, threshold, budget| {
            if (*threads == 1 || budget.shows_states()) && !pass.is_under_way() {
                return machine.pass(space, heuristic, threshold, budget);
            }
            pass.run((workers, *threads), machine, (space, heuristic), threshold, budget)
        })
    }
}
