//! IDA* on several threads.

use super::idastar::{Deepening, begin, deepen};
use crate::machines::depth_first::{Applied, Copied, Threads, Walk, Walker};
use crate::model::{Heuristic, StateSpace};
use crate::run::{Budget, Engine, Found};
use crate::solver::Solver;
use crate::storage::{Usage, keeps_layout};

/// [`IdaStar`](crate::IdaStar) with each pass shared among threads, on the same conditions.
///
/// It returns the very path that `IdaStar` does, on any number of threads and in every run. Only
/// its statistics vary, since threads search a little way past that path. While an
/// [`Observer`](crate::Observer) wants to see states, it uses one thread.
///
/// ```
/// use search::{ParallelIdaStar, estimate, space};
///
/// let line = space(0, |&n: &i32| [("back", n - 1, 1), ("on", n + 2, 1)], |&n| n == 7);
/// let outcome = ParallelIdaStar::new(estimate(&line, |n| (7 - n) / 2), 2).solve(&line)?;
/// assert_eq!(outcome.cost(), Some(5));
/// # Ok::<(), search::Error>(())
/// ```
pub type ParallelIdaStar<H, T, C, M = Copied<T>> = Solver<Shared<H, T, C, M>>;

impl<H, T, C> ParallelIdaStar<H, T, C> {
    /// An engine that follows `heuristic` on this many threads. With none, or more than 1,024,
    /// every search fails with [`Error::Setting`](crate::Error::Setting).
    pub fn new(heuristic: H, threads: usize) -> Self {
        Self::of(Shared(Deepening::new(heuristic), Threads::new(threads)))
    }

    /// As [`IdaStar::in_place`](crate::IdaStar::in_place).
    pub fn in_place<A, U, P>(self) -> ParallelIdaStar<H, T, C, Applied<T, A, U, P>> {
        self.map(|Shared(serial, threads)| {
            Shared(Deepening::new(serial.heuristic), Threads::new(threads.count))
        })
    }
}

#[derive(Debug)]
pub struct Shared<H, T, C, M: Walk>(Deepening<H, T, C, M>, Threads<T, C, M>);

keeps_layout!([H, T, C, M: Walk] Shared<H, T, C, M>);

impl<S, H, M> Engine<S> for Shared<H, S::State, S::Cost, M>
where
    S: StateSpace<State: Send + Sync, Cost: Send + Sync> + Sync,
    H: Heuristic<S> + Sync,
    M: Walker<S, H, Move: Send> + Clone + Send + Sync,
{
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        self.1.begin(budget)?;
        begin(&mut self.0, space, budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let Self(serial, threads) = self;
        deepen(serial, budget, |machine, heuristic, threshold, budget| {
            threads.first_goal(machine, (space, heuristic), threshold, budget)
        })
    }

    fn usage(&self) -> Usage {
        self.0.machine.usage() + self.1.usage()
    }
}
