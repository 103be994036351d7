//! Describe a state space once, then run any search engine on it and ask any question of it.
//!
//! ```
//! let path = search::bfs(&1_u32, |&n| [n + 1, 2 * n], |&n| n == 100)?.unwrap();
//! assert_eq!(path.states(), [1, 2, 3, 6, 12, 24, 25, 50, 100]);
//!
//! let moves = |&n: &u32| [("add 1", n + 1, 1), ("double", 2 * n, 1)];
//! let puzzle = search::space(1, moves, |&n| n == 100);
//! let all = search::Dijkstra::new().solve_all(&puzzle)?.into_solution().unwrap();
//! assert_eq!(all.count()?, 2_u8.into());
//! # Ok::<(), search::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | get an answer in one call | [`bfs`], [`dijkstra`], [`astar`], [`reach`], [`distances`], [`count_paths`], [`maximise`] |
//! | describe a puzzle and its rules | [`StateSpace`], or closures with [`space()`] |
//! | unlock more engines | [`Reversible`], [`Indexed`], [`Enumerable`], [`InPlace`], [`Undirected`] |
//! | set up any engine, and ask it | [`Solver`] |
//! | find the fewest moves | [`Bfs`], [`BidirectionalBfs`] |
//! | find the least cost | [`Dijkstra`], [`BidirectionalDijkstra`], [`Dp`], [`Layered`], [`BellmanFord`] |
//! | find it sooner with a [`Heuristic`] | [`AStar`], [`IdaStar`], [`Bae`], [`Nbs`], [`PatternDatabase`] |
//! | make the best sequence of choices | [`CompleteBeam`], [`BranchAndBound`], and [`Gain`] to maximise |
//! | trade cost for time | [`WeightedAStar`], [`AnytimeAStar`], [`Ees`], [`Greedy`], [`Beam`] |
//! | count or list every best path | [`SolveAll`], [`OptimalPaths`] |
//! | list the runners-up | [`KBest`] |
//! | compute any value over a space without cycles | [`fold`], [`Fold`] |
//! | compute any recurrence | `Memo` |
//! | visit every state | [`Solver::distances`], [`Solver::explore`] |
//! | count the states at each distance | [`Census`] |
//! | limit, pause or watch a search | [`Limits`], [`Capped`], [`Search`], [`Observer`] |
//! | write an engine | [`Engine`], [`Budget`], [`stores`], [`queues`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `check` | `check`, which finds mistakes in a model |
//! | `disk` | `Disk`, a census and a breadth-first search that keep their layers in a folder |
//! | `memo`, the default | `Memo`, on stacker, whose build calls the system's C compiler |
//! | `parallel` | `ParallelBeam`, `ParallelBfs`, `ParallelIdaStar`, and threads for a census or a pattern database, on rayon |
//! | `petgraph` | `graph`, and `OptimalPaths::to_petgraph` |
//! | `saved-tables` | `TableBuilder::with_folder`, which saves and loads pattern databases |

#[macro_use]
mod macros;

// Each of these imports only those before it.
mod model;

mod storage;

mod run;

mod answers;

mod machines;

mod solver;

mod engines;

mod tools;

pub use answers::{Distances, Flood, OptimalPaths, OptimalPathsOf, Paths, SolveAll};
pub use engines::{
    AStar, AnytimeAStar, Bae, Beam, BellmanFord, Bfs, BidirectionalBfs, BidirectionalDijkstra,
    BranchAndBound, Capped, CompleteBeam, Dijkstra, Dp, Ees, Greedy, IdaStar, Layered, Nbs,
    WeightedAStar,
};
#[cfg(feature = "parallel")]
pub use engines::{ParallelBeam, ParallelBfs, ParallelIdaStar};
pub use model::{
    Cause, Cost, Enumerable, Error, Estimate, Failure, Gain, Halt, Heuristic, InPlace, Incremental,
    Indexed, Max, Peak, Priced, Reversible, Scalar, Space, StateSpace, StopReason, Sum, Undirected,
    Widest, Zero, emitting_space, estimate, in_place, incremental, space, try_space,
};
#[cfg(feature = "petgraph")]
pub use model::{GraphSpace, graph};
/// The type of an exact count of paths.
pub use num_bigint::BigUint;
pub use run::{
    Budget, Condition, Engine, Expansion, Guarantee, Limits, Observer, Outcome, OutcomeOf,
    Progress, Solution, SolutionOf, Stats, Status,
};
pub use solver::{OwnedSearch, Search, Solver};
pub use storage::Usage;
#[cfg(feature = "check")]
pub use tools::check;
pub use tools::{
    Abstraction, Census, Fold, Folded, KBest, Layers, Move, Moves, PatternDatabase, TableBuilder,
    TableCost, Tally, astar, bfs, count_paths, dijkstra, distances, fold, maximise, reach,
    try_fold,
};
#[cfg(feature = "memo")]
pub use tools::{ByIndex, Memo, MemoLayout, Recurse};
#[cfg(feature = "disk")]
pub use tools::{Disk, DiskProgress, Packed};

/// Where an engine keeps what it knows of each state.
///
/// A [`Store`](stores::Store) maps states to a small `Copy` node of the engine's choosing, such as a
/// parent and a cost. Its layout is [`Hashed`](stores::Hashed) for any space, or
/// [`Dense`](stores::Dense) for an [`Indexed`] one. [`Engine`] shows a store in use, and an
/// [`Expander`](stores::Expander) makes it as fast as it is in the built-in engines.
pub mod stores {
    pub use crate::machines::Expander;
    pub use crate::storage::{
        Dense, Handle, Hashed, Layout, NodeId, Relayout, Step, Storage, Store,
    };
}

/// The order in which an engine takes up states.
pub mod queues {
    pub use crate::storage::{Entry, PriorityQueue, TieBreak};
}
