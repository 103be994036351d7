//! The depth-first engines, and what speeds them up.

use search::{InPlace, Incremental, Scalar, StateSpace};

use super::Lab;
use crate::catalog::{Rows, Tables};

impl<'a, S: StateSpace + 'a, K: Tables<S>, const E: u64> Lab<'a, S, K, E> {
    /// Gives `idastar` and `branch-and-bound` a [transposition table](search::Solver::with_table) of at
    /// most `bytes`. Use it where many paths lead to one state, as on a map.
    pub fn transpositions(mut self, bytes: usize) -> Self {
        let tables = &mut self.puzzle.catalog.transpositions;
        let bytes = Some(bytes).filter(|&bytes| bytes > 0);
        (tables.idastar, tables.branch_and_bound) = (bytes, bytes);
        self
    }
}

/// # Moves in place
///
/// With these heuristics, `idastar` and `branch-and-bound` make their moves [in place](InPlace),
/// prune by the last move, and price a move before they make it. They add `parallel-idastar`, whose
/// parameter is its number of threads. `--check` checks the moves, their pruning and their prices.
///
/// ```
/// use search::{in_place, incremental, space};
///
/// let line = space(0, |&n: &i32| [(-1, n - 1, 1), (2, n + 2, 1)], |&n| n == 7);
/// let steps = |_: &i32, _last: Option<&i32>| [(-1, 1), (2, 1)];
/// let line = in_place(line, steps, |n, step| *n += step, |n, step, ()| *n -= step);
/// let distance = incremental(&line, |n| (7 - n) / 2, |n, _, step| (7 - n - step) / 2);
/// let lab = lab::Lab::new().incremental("distance", distance);
/// let (_, text) = lab.capture("--engine parallel-idastar:2", [("line", line)])?;
/// assert!(text.starts_with("cost 5, optimal"));
/// # Ok::<(), lab::Error>(())
/// ```
impl<'a, S, K: Tables<S>, const E: u64> Lab<'a, S, K, E>
where
    S: InPlace<State: Send + Sync, Action: Send + Sync, Cost: Send + Sync, Undo: Send + Sync>,
    S: Sync + 'a,
{
    /// As [`heuristic`](Self::heuristic), in place.
    pub fn incremental<H>(self, name: &str, heuristic: H) -> Self
    where
        S::Cost: Scalar,
        H: Incremental<S, Parts: Send + Sync> + Send + Sync + 'a,
    {
        self.with_heuristic(name, Rows::<S, K, E>::in_place(heuristic).for_all())
            .with_moves_in_place()
    }

    /// As [`bound`](Self::bound), in place.
    pub fn incremental_bound<H>(self, name: &str, bound: H) -> Self
    where
        H: Incremental<S, Parts: Send + Sync> + Send + Sync + 'a,
    {
        self.with_bound(name, Rows::<S, K, E>::in_place(bound).for_all()).with_moves_in_place()
    }

    pub(super) fn with_moves_in_place(mut self) -> Self {
        Rows::<S, K, E>::moving_in_place(&mut self.puzzle.catalog);
        match std::mem::replace(&mut self.puzzle.checks_moves_in_place, true) {
            true => self,
            false => self.check(|checker| checker.in_place()),
        }
    }
}
