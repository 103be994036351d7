//! The capabilities of a puzzle, and the engines that each unlocks.

use std::rc::Rc;

use search::check::Checker;
use search::stores::Dense;
use search::{
    BellmanFord, Bfs, BidirectionalBfs, BidirectionalDijkstra, Cost, Dijkstra, Dp, Engine,
    Heuristic, Indexed, ParallelBfs, Reversible, SolveAll, StateSpace, Undirected,
};

use super::menu::{Origin, Parameter};
use super::{NamedEngine, Tables};
use crate::Lab;

impl<'a, S: StateSpace + 'a> Lab<'a, S> {
    /// A puzzle with the engines that fit any space: `bfs`, `dijkstra` and `dp`, and `bellman-ford`
    /// if its cost has a sign. Where the cost is a [`Gain`](search::Gain), it has only the last two.
    pub fn new() -> Self {
        Self::with_basic_engines()
    }
}

impl<'a, S: StateSpace + 'a> Default for Lab<'a, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, S: Indexed + 'a> Lab<'a, S, Dense> {
    /// As [`new`](Lab::new), but engines keep states in an array instead of a hash table. That is
    /// faster if the index is compact. `--check` checks the index.
    pub fn dense() -> Self {
        Self::with_basic_engines().check(|checker| checker.indexed())
    }
}

/// # Capabilities
impl<'a, S: StateSpace + 'a, K: Tables<S>> Lab<'a, S, K> {
    fn with_basic_engines() -> Self {
        let mut lab = Self::without_engines();
        if const { !S::Cost::MAXIMISES } {
            lab = lab
                .with(NamedEngine::finding_all("bfs", |setup| {
                    setup.tune(Bfs::new().stored_in::<K>())
                }))
                .with(NamedEngine::finding_all("dijkstra", |setup| {
                    setup.tune(Dijkstra::new().stored_in::<K>())
                }));
        }
        lab = lab.with(NamedEngine::finding_all("dp", |_| Dp::new().stored_in::<K>()));
        if const { S::Cost::SIGNED || S::Cost::MAXIMISES } {
            lab = lab.with(NamedEngine::new("bellman-ford", |_| BellmanFord::new()));
        }
        lab
    }

    #[inline(never)]
    pub(super) fn with(mut self, engine: NamedEngine<'a, S>) -> Self {
        self.puzzle.catalog.add(engine);
        self
    }

    /// Adds `bidirectional-bfs` and `bidirectional-dijkstra`. `--check` checks the predecessors.
    pub fn reversible(self) -> Self
    where
        S: Reversible,
    {
        self.with(NamedEngine::finding_all("bidirectional-bfs", |_| {
            BidirectionalBfs::new().stored_in::<K>()
        }))
        .with(NamedEngine::new("bidirectional-dijkstra", |_| {
            BidirectionalDijkstra::new().stored_in::<K>()
        }))
        .check(|checker| checker.reversible())
    }

    /// Takes away `dp`, which would meet a cycle. `--check` checks that each move can be undone.
    pub fn undirected(mut self) -> Self
    where
        S: Undirected,
    {
        self.puzzle.catalog.menu.withdrawn.push("dp");
        self.puzzle.catalog.transpositions.expect_cycles();
        self.check(|checker| checker.undirected())
    }

    /// Adds `parallel-bfs`, whose parameter is its number of threads.
    pub fn parallel(self) -> Self
    where
        S: StateSpace<State: Send + Sync> + Sync,
    {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let engine =
            NamedEngine::new("parallel-bfs", |setup| ParallelBfs::new(setup.parameter as usize));
        self.with(engine.taking(Parameter::Count(cores)))
    }

    /// Adds to what `--check` looks at, as in `.check(|checker| checker.enumerable())`.
    pub fn check(mut self, add: for<'c> fn(Checker<'c, S>) -> Checker<'c, S>) -> Self {
        self.puzzle.checks.push(add);
        self
    }
}

/// # Engines of your own
///
/// An engine appears in `--engine` and `compare` under its name, which should hold no `:`, `@` or
/// comma. It takes the place of any other of that name.
///
/// ```
/// use search::{AStar, queues::TieBreak};
///
/// let line = search::space(0, |&n: &u32| [((), n + 1, 1)], |&n| n == 9);
/// let lab = lab::Lab::new()
///     .estimate("distance", |_, n: &u32| n.abs_diff(9))
///     .informed_engine("careless", |heuristic| AStar::new(heuristic).with_tie_break(TieBreak::Any));
/// let (_, table) = lab.capture("compare --engines astar,careless", [("line", line)])?;
/// assert!(table.contains("careless"));
/// # Ok::<(), lab::Error>(())
/// ```
impl<'a, S: StateSpace + 'a, K: Tables<S>> Lab<'a, S, K> {
    /// Adds an engine that may take a parameter, follow heuristics and find all paths. The three
    /// methods below are its short forms.
    pub fn with_engine(self, engine: NamedEngine<'a, S>) -> Self {
        self.with(engine.of_origin(Origin::User))
    }

    /// Adds an engine that finds one path.
    pub fn engine<E: Engine<S> + 'a>(self, name: &str, make: impl Fn() -> E + 'a) -> Self {
        self.with_engine(NamedEngine::new(name, move |_| make()))
    }

    /// Adds an engine that also serves `--all`, `--count` and `--limit`.
    pub fn solve_all_engine<E: SolveAll<S> + 'a>(
        self,
        name: &str,
        make: impl Fn() -> E + 'a,
    ) -> Self {
        self.with_engine(NamedEngine::finding_all(name, move |_| make()))
    }

    /// Adds an engine that follows whichever heuristic is chosen.
    pub fn informed_engine<E: Engine<S> + 'a>(
        self,
        name: &str,
        make: impl Fn(Rc<dyn Heuristic<S> + 'a>) -> E + 'a,
    ) -> Self {
        self.with_engine(NamedEngine::new(name, move |setup| make(setup.heuristic())).informed())
    }

    /// Without `--engine`, uses the first of `names` that can find what is asked for. After them
    /// come `astar`, if there is a heuristic, and `dijkstra`.
    pub fn default_engines(mut self, names: &[&str]) -> Self {
        self.puzzle.catalog.menu.default_engines = names.iter().map(|&name| name.into()).collect();
        self
    }
}
