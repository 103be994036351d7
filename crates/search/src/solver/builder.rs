//! The settings, each written once for all engines.

use crate::run::Settings;
use crate::storage::{Dense, Layout, Relayout, TieBreak};

/// An engine `E` with its settings. Each engine's `new` returns one, so [`AStar`](crate::AStar) and
/// the others are names for a `Solver`, and all have these methods.
///
/// Every engine takes every setting. One that has no use for a setting ignores it, which is always
/// right, and a solution's [guarantee](crate::Solution::guarantee) names the rules that were used.
///
/// ```
/// use search::{Dijkstra, space};
///
/// // A state is a stop and the fuel left. More fuel at the same stop is never worse.
/// let drives = |&(stop, fuel): &(i32, u32)| {
///     let ways = [(1, 2, 1), (1, 1, 2), (-1, 2, 1), (-1, 1, 2)].into_iter();
///     ways.filter(move |way| way.1 <= fuel).map(move |way| (way.0, (stop + way.0, fuel - way.1), way.2))
/// };
/// let trip = space((0, 15), drives, |at| at.0.abs() == 10)
///     .dominance(|at| at.0, |a, b| a.1 >= b.1)
///     .symmetric(|&(stop, fuel)| (stop.abs(), fuel));
/// assert_eq!(Dijkstra::new().with_dominance().with_symmetry().solve(&trip)?.cost(), Some(15));
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "an engine does nothing until it is asked a question"]
pub struct Solver<E> {
    pub(crate) engine: E,
    pub(super) settings: Settings,
}

impl<E> Solver<E> {
    #[inline]
    pub(crate) fn of(engine: E) -> Self {
        Self { engine, settings: Settings::default() }
    }

    /// The same settings, for the engine that `change` makes of this one.
    #[inline]
    pub(crate) fn map<F>(self, change: impl FnOnce(E) -> F) -> Solver<F> {
        Solver { engine: change(self.engine), settings: self.settings }
    }

    /// Keeps states in an array instead of a hash table, for an [`Indexed`](crate::Indexed) space.
    pub fn dense(self) -> Solver<E::In<Dense>>
    where
        E: Relayout,
    {
        self.stored_in()
    }

    /// Keeps states in the layout `K`, for code that is generic over it.
    pub fn stored_in<K: Layout>(self) -> Solver<E::In<K>>
    where
        E: Relayout,
    {
        self.map(E::relayout)
    }

    /// Drops a state if one that [dominates](crate::StateSpace::dominates) it was reached at no
    /// greater cost. A depth-first engine looks for those in [a table](Self::with_table), by default
    /// of at most 64 MiB.
    pub fn with_dominance(mut self) -> Self {
        self.settings.dominance = true;
        self
    }

    /// Searches one state of each [class](crate::StateSpace::canonical). A depth-first engine
    /// remembers the classes in [a table](Self::with_table), by default of at most 64 MiB.
    pub fn with_symmetry(mut self) -> Self {
        self.settings.symmetry = true;
        self
    }

    /// Lets a beam forget its earlier layers, since every move leads to the next
    /// [stage](crate::StateSpace::stage). It is then faster, and holds two layers instead of all.
    pub fn staged(mut self) -> Self {
        self.settings.stages = true;
        self
    }

    /// Gives a depth-first engine a transposition table, so that a state is not searched again
    /// unless it is reached more cheaply. The table grows to at most `bytes`, or to half the limit on
    /// memory, and then keeps the states nearest the start. The path is optimal whatever its size.
    ///
    /// In place, the table takes over from pruning by the last move.
    pub fn with_table(mut self, bytes: usize) -> Self {
        self.settings.table = Some(bytes);
        self
    }

    /// Chooses which of two states of equal priority a best-first engine expands first.
    pub fn with_tie_break(mut self, ties: TieBreak) -> Self {
        self.settings.ties = Some(ties);
        self
    }

    /// Lets A* and weighted A* never expand a state twice. That is often faster, but the guarantee
    /// then holds only for a consistent heuristic.
    ///
    /// A rule, a [cap](crate::Capped) or a gain overrules it, since each would then lose paths.
    pub fn without_reopening(mut self) -> Self {
        self.settings.closes_for_good = true;
        self
    }
}

impl<E: Default> Default for Solver<E> {
    #[inline]
    fn default() -> Self {
        Self::of(E::default())
    }
}

impl<E: Relayout> Relayout for Solver<E> {
    type In<K: Layout> = Solver<E::In<K>>;

    fn relayout<K: Layout>(self) -> Self::In<K> {
        self.stored_in()
    }
}
