//! Watching a search as it runs.

use crate::model::StateSpace;
use crate::run::{SolutionOf, Stats};

/// Sees what an engine does. Every method has a default, so implement the ones you need.
///
/// ```
/// use search::{Bfs, Expansion, Limits, Observer, StateSpace, space};
///
/// struct Visits(Vec<u32>);
///
/// impl<S: StateSpace<State = u32>> Observer<S> for Visits {
///     fn expanded(&mut self, expansion: &Expansion<'_, S>) {
///         self.0.push(*expansion.state());
///     }
/// }
///
/// let line = space(0, |&n: &u32| [((), n + 1, 1)], |&n| n == 3);
/// let mut visits = Visits(Vec::new());
/// Bfs::new().solve_with(&line, &Limits::none(), Some(&mut visits))?;
/// assert_eq!(visits.0, [0, 1, 2]);
/// # Ok::<(), search::Error>(())
/// ```
pub trait Observer<S: StateSpace> {
    /// Whether to call [`expanded`](Self::expanded) and [`generated`](Self::generated), which costs
    /// a second call to the model for each expansion. Once it says no, it is not asked again.
    fn wants_states(&self) -> bool {
        true
    }

    /// The engine expands a state.
    fn expanded(&mut self, expansion: &Expansion<'_, S>) {
        let _ = expansion;
    }

    /// That expansion gives a move to `next`, or from `next` if the expansion is backward.
    /// A backward move has no action.
    fn generated(
        &mut self,
        expansion: &Expansion<'_, S>,
        action: Option<&S::Action>,
        next: &S::State,
        cost: S::Cost,
    ) {
        let _ = (expansion, action, next, cost);
    }

    /// The statistics so far and the lower bound proved so far, about twenty times a second, and
    /// just before each call to [`improved`](Self::improved).
    fn progress(&mut self, stats: &Stats, lower_bound: Option<S::Cost>) {
        let _ = (stats, lower_bound);
    }

    /// An anytime engine has found a better solution, and no solution costs under `lower_bound`.
    fn improved(&mut self, solution: &SolutionOf<S>, lower_bound: Option<S::Cost>) {
        let _ = (solution, lower_bound);
    }
}

/// One expansion, as an [`Observer`] sees it.
pub struct Expansion<'a, S: StateSpace> {
    pub(crate) state: &'a S::State,
    pub(crate) cost: Option<S::Cost>,
    pub(crate) backward: bool,
}

impl<'a, S: StateSpace> Expansion<'a, S> {
    /// The state that is expanded.
    pub fn state(&self) -> &'a S::State {
        self.state
    }

    /// The cost of the path that reached it, if the engine keeps that. BFS and DP do not.
    pub fn cost(&self) -> Option<S::Cost> {
        self.cost
    }

    /// Whether this is the half of a bidirectional search that begins at the goals.
    pub fn is_backward(&self) -> bool {
        self.backward
    }
}

debug_fields!([S: StateSpace] Expansion<'_, S>, state, cost, backward);

/// An [`Observer`] that only passes the statistics to a closure. It does not slow the search.
#[derive(Clone, Copy)]
pub struct Progress<F>(F);

impl<F: FnMut(&Stats)> Progress<F> {
    /// Calls `report` about twenty times a second.
    pub fn new(report: F) -> Self {
        Self(report)
    }
}

impl<S: StateSpace, F: FnMut(&Stats)> Observer<S> for Progress<F> {
    fn wants_states(&self) -> bool {
        false
    }

    fn progress(&mut self, stats: &Stats, _: Option<S::Cost>) {
        self.0(stats);
    }
}

debug_fields!([F] Progress<F>);
