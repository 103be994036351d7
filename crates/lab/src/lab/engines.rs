//! The capabilities of a puzzle, and the engines that each unlocks.

use std::marker::PhantomData;
use std::rc::Rc;

use search::check::Checker;
use search::stores::{Dense, Hashed};
use search::{Engine, Heuristic, Indexed, Reversible, StateSpace, Undirected};

use super::Lab;
use crate::catalog::{NamedEngine, Puzzle, Rows, Tables};

/// The bytes of the table without which branch and bound would wander for ever among cycles.
const TABLE_FOR_CYCLES: usize = 64 << 20;

impl<'a, S: StateSpace + 'a> Lab<'a, S> {
    /// A puzzle with the engines that fit any space: `bfs`, `dijkstra` and `dp`, and `bellman-ford`
    /// if its cost has a sign. Where the cost is a [`Gain`](search::Gain), it has only the last two.
    pub fn new() -> Self {
        Self::with_basic_engines()
    }

    /// As [`new`](Self::new), but of the built-in engines that the puzzle unlocks, it holds only
    /// those in the [set](crate::engines). The others are not compiled, so a build takes less time.
    ///
    /// ```
    /// use lab::Lab;
    ///
    /// const ENGINES: u64 = lab::engines(&["astar", "bfs"]);
    /// let lab = || Lab::only::<ENGINES>().estimate("distance", |_, n: &u32| n.abs_diff(9));
    /// let line = search::space(0, |&n: &u32| [((), n + 1, 1)], |&n| n == 9);
    /// assert!(lab().capture("", [("line", &line)])?.1.starts_with("cost 9, optimal"));
    /// let refusal = lab().capture("--engine idastar", [("line", &line)]).unwrap_err();
    /// assert!(refusal.to_string().ends_with("these do: bfs, astar"));
    /// # Ok::<(), lab::Error>(())
    /// ```
    pub fn only<const ENGINES: u64>() -> Lab<'a, S, Hashed, ENGINES> {
        Lab::with_basic_engines()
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
        Self::dense_only()
    }

    /// As [`dense`](Self::dense), with [only](Lab::only) some of the engines.
    pub fn dense_only<const ENGINES: u64>() -> Lab<'a, S, Dense, ENGINES> {
        Lab::with_basic_engines().check(|checker| checker.indexed())
    }
}

/// # Capabilities
impl<'a, S: StateSpace + 'a, K: Tables<S>, const E: u64> Lab<'a, S, K, E> {
    fn with_basic_engines() -> Self {
        let mut puzzle = Puzzle::default();
        Rows::<S, K, E>::uninformed(&mut puzzle.catalog);
        Self { puzzle, storage: PhantomData }
    }

    /// Adds `bidirectional-bfs` and `bidirectional-dijkstra`. `--check` checks the predecessors.
    pub fn reversible(mut self) -> Self
    where
        S: Reversible,
    {
        Rows::<S, K, E>::reversible(&mut self.puzzle.catalog);
        self.check(|checker| checker.reversible())
    }

    /// Takes away `dp`, which would meet a cycle. `--check` checks that each move can be undone.
    pub fn undirected(mut self) -> Self
    where
        S: Undirected,
    {
        self.puzzle.catalog.menu.withdrawn.push("dp");
        self.puzzle.catalog.transpositions.branch_and_bound.get_or_insert(TABLE_FOR_CYCLES);
        self.check(|checker| checker.undirected())
    }

    /// Adds `parallel-bfs`, whose parameter is its number of threads.
    pub fn parallel(mut self) -> Self
    where
        S: StateSpace<State: Send + Sync> + Sync,
    {
        Rows::<S, K, E>::parallel(&mut self.puzzle.catalog);
        self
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
impl<'a, S: StateSpace + 'a, K: Tables<S>, const E: u64> Lab<'a, S, K, E> {
    /// Adds an engine that may take a parameter, follow heuristics and find all paths. The two
    /// methods below are its short forms.
    pub fn with_engine(mut self, engine: NamedEngine<'a, S>) -> Self {
        self.puzzle.catalog.add_own(engine);
        self
    }

    /// Adds an engine that finds one path.
    pub fn engine<G: Engine<S> + 'a>(self, name: &str, make: impl Fn() -> G + 'a) -> Self {
        self.with_engine(NamedEngine::new(name, move |_| make()))
    }

    /// Adds an engine that follows whichever heuristic is chosen.
    pub fn informed_engine<G: Engine<S> + 'a>(
        self,
        name: &str,
        make: impl Fn(Rc<dyn Heuristic<S> + 'a>) -> G + 'a,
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
