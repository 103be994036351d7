//! The depth-first engines, and what speeds them up.

use std::rc::Rc;
use std::sync::Arc;

use search::check::Checker;
use search::{
    AStar, BranchAndBound, Cost, IdaStar, InPlace, Incremental, ParallelIdaStar, Scalar, StateSpace,
};

use super::heuristics::{Prepare, Prepared};
use super::menu::Parameter;
use super::named::Solver;
use super::{NamedEngine, Tables};
use crate::Lab;

/// The most bytes of each engine's transposition table.
#[derive(Clone, Copy, Default)]
pub(super) struct Transpositions {
    pub(super) idastar: usize,
    pub(super) branch_and_bound: usize,
}

impl Transpositions {
    /// Where every move can be undone, branch and bound without a table would wander for ever.
    pub(super) fn expect_cycles(&mut self) {
        if self.branch_and_bound == 0 {
            self.branch_and_bound = 64 << 20;
        }
    }
}

/// An [`Incremental`] heuristic, whatever its parts.
pub(super) trait Prices<S: StateSpace> {
    fn check<'c>(&'c self, checker: Checker<'c, S>) -> Checker<'c, S>;
}

impl<S: InPlace, H: Incremental<S>> Prices<S> for H {
    fn check<'c>(&'c self, checker: Checker<'c, S>) -> Checker<'c, S> {
        checker.incremental(self)
    }
}

impl<'a, S: StateSpace + 'a> Prepared<'a, S> {
    /// Brings a `branch-and-bound` that is compiled once for all heuristics.
    pub(super) fn with_branch_and_bound(self) -> Self {
        self.with_engine("branch-and-bound", |setup| {
            let table = setup.transpositions.branch_and_bound;
            Solver::one(setup.tune_depth_first(BranchAndBound::new(setup.heuristic()), table))
        })
    }
}

impl<'a, S> Prepared<'a, S>
where
    S: InPlace<State: Send + Sync, Action: Send + Sync, Cost: Send + Sync, Undo: Send + Sync>,
    S: Sync + 'a,
{
    /// As [`of`](Self::of), with depth-first engines that move in place, and `parallel-idastar`.
    pub(super) fn in_place<K: Tables<S>>(
        heuristic: impl Incremental<S, Parts: Send + Sync + 'a> + Send + Sync + 'a,
    ) -> Rc<Self> {
        let shared = Arc::new(heuristic);
        let [first, second, third] = [(); 3].map(|()| Arc::clone(&shared));
        let mut prepared = Self::new(Rc::new(Arc::clone(&shared)))
            .with_engine("astar", move |setup| {
                Solver::all(setup.tune(AStar::new(first.clone()).stored_in::<K>()))
            })
            .with_branch_and_bound_in_place(shared.clone());
        if const { !S::Cost::MAXIMISES } {
            prepared = prepared
                .with_engine("idastar", move |setup| {
                    let table = setup.transpositions.idastar;
                    Solver::one(IdaStar::new(second.clone()).in_place().with_table(table))
                })
                .with_engine("parallel-idastar", move |setup| {
                    let threads = setup.parameter as usize;
                    Solver::one(ParallelIdaStar::new(third.clone(), threads).in_place())
                });
        }
        prepared.prices = Some(Box::new(shared));
        Rc::new(prepared)
    }

    /// Apart from its caller, so that it is compiled once for all heuristics with the same parts.
    fn with_branch_and_bound_in_place<P: Clone + 'a>(
        self,
        heuristic: Arc<dyn Incremental<S, Parts = P> + 'a>,
    ) -> Self {
        self.with_engine("branch-and-bound", move |setup| {
            let table = setup.transpositions.branch_and_bound;
            Solver::one(
                setup.tune_depth_first(BranchAndBound::new(heuristic.clone()).in_place(), table),
            )
        })
    }
}

impl<'a, S: StateSpace + 'a, K: Tables<S>> Lab<'a, S, K> {
    /// Gives `idastar` and `branch-and-bound` a [transposition table](IdaStar::with_table) of at
    /// most `bytes`. Use it where many paths lead to one state, as on a map.
    pub fn transpositions(mut self, bytes: usize) -> Self {
        self.puzzle.catalog.transpositions =
            Transpositions { idastar: bytes, branch_and_bound: bytes };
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
impl<'a, S, K: Tables<S>> Lab<'a, S, K>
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
        let prepared = Prepared::in_place::<K>(heuristic);
        self.with_incremental(name, Box::new(move |_, _| Ok(Rc::clone(&prepared))))
    }

    /// As [`bound`](Self::bound), in place.
    pub fn incremental_bound<H>(self, name: &str, bound: H) -> Self
    where
        H: Incremental<S, Parts: Send + Sync> + Send + Sync + 'a,
    {
        let prepared = Prepared::in_place::<K>(bound);
        self.with_bound(name, Box::new(move |_, _| Ok(Rc::clone(&prepared)))).with_moves_in_place()
    }

    /// Adds a heuristic that [`Prepared::in_place`] makes, and the engines that follow one.
    pub(super) fn with_incremental(self, name: &str, prepare: Prepare<'a, S>) -> Self
    where
        S::Cost: Scalar,
    {
        self.with_heuristic(name, prepare).with_moves_in_place()
    }

    fn with_moves_in_place(mut self) -> Self {
        if std::mem::replace(&mut self.puzzle.catalog.moves_in_place, true) {
            return self;
        }
        if const { !S::Cost::MAXIMISES } {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            let engine = NamedEngine::of_heuristic("parallel-idastar", false);
            self = self.with(engine.taking(Parameter::Count(cores)));
        }
        self.check(|checker| checker.in_place())
    }
}
