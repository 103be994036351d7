//! The complete beam on several threads.

use crate::machines::layers::{Threads, Widening};
use crate::solver::Solver;

/// [`CompleteBeam`](crate::CompleteBeam) with each layer shared among threads, on the same
/// conditions and with the same settings.
///
/// The threads divide the states by the hash of their
/// [dominance key](crate::StateSpace::dominance_key), or else of the whole state. So they gain
/// little where a layer has only a few keys. The optimum is the same on any number of threads. On
/// one number of threads, the path and the work are also the same in every run.
///
/// ```
/// use search::{ParallelBeam, estimate, space};
///
/// let line = space(0, |&n: &i32| [("back", n - 1, 1), ("on", n + 2, 1)], |&n| n == 7);
/// let outcome = ParallelBeam::new(estimate(&line, |n| (7 - n) / 2), 2).solve(&line)?;
/// assert_eq!(outcome.cost(), Some(5));
/// # Ok::<(), search::Error>(())
/// ```
pub type ParallelBeam<H, T, A, C> = Solver<Widening<H, T, C, Threads<T, A, C>>>;

impl<H, T, A, C> ParallelBeam<H, T, A, C> {
    /// An engine that follows `heuristic` on this many threads, for states `T`, actions `A` and
    /// costs `C`. With no thread, or more than 1,024, every search fails with
    /// [`Error::Setting`](crate::Error::Setting).
    pub fn new(heuristic: H, threads: usize) -> Self {
        Self::of(Widening::new(heuristic, Threads::new(threads)))
    }
}
