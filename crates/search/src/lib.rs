//! Describe a state space once, then run any search engine on it and ask any question of it.
//!
//! ```
//! use search::{Dijkstra, Engine, SolveAll, space};
//!
//! let moves = |&n: &u32| [("add 1", n + 1, 1), ("double", 2 * n, 1)];
//! let puzzle = space(1, moves, |&n| n == 100);
//!
//! let best = Dijkstra::new().solve(&puzzle)?.into_solution().unwrap();
//! assert_eq!(best.states(), [1, 2, 3, 6, 12, 24, 25, 50, 100]);
//!
//! let all = Dijkstra::new().solve_all(&puzzle)?.into_solution().unwrap();
//! assert_eq!(all.count()?, 2_u8.into());
//! # Ok::<(), search::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | describe a puzzle | [`StateSpace`], or closures with [`space()`] |
//! | unlock more engines | [`Reversible`], [`Indexed`], [`Enumerable`], [`Staged`], [`Undirected`] |
//! | say what need not be searched | [`Dominance`], [`Symmetric`], [`InPlace`] |
//! | find the fewest moves | [`Bfs`], [`BidirectionalBfs`] |
//! | find the least cost | [`Dijkstra`], [`BidirectionalDijkstra`], [`Dp`], [`Layered`], [`BellmanFord`] |
//! | find it sooner with a [`Heuristic`] | [`AStar`], [`IdaStar`], [`Bae`], [`Nbs`], [`PatternDatabase`] |
//! | make the best sequence of choices | [`CompleteBeam`], [`BranchAndBound`], and [`Gain`] to maximise |
//! | trade cost for time | [`WeightedAStar`], [`AnytimeAStar`], [`Ees`], [`Greedy`], [`Beam`] |
//! | count or list every best path | [`SolveAll`], [`OptimalPaths`] |
//! | list the runners-up | [`KBest`] |
//! | compute any value over a space without cycles | [`fold`], [`Fold`] |
//! | compute any recurrence | `Memo` |
//! | visit every state | [`Distances`], [`Bfs::explore`], [`Dijkstra::explore`] |
//! | count the states at each distance | [`Census`] |
//! | limit, pause or watch a search | [`Limits`], [`Capped`], [`Search`], [`Observer`] |
//! | write an engine | [`Engine`], [`Budget`], [`stores`], [`queues`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `check` | `check`, which finds mistakes in a model |
//! | `disk` | `Disk`: a census and a breadth-first search past the size of memory |
//! | `memo`, the default | `Memo`, on stacker, whose build calls the system's C compiler |
//! | `parallel` | `ParallelBfs`, `ParallelIdaStar`, and threads for a census or a pattern database, on rayon |
//! | `petgraph` | `graph`, and `OptimalPaths::to_petgraph` |
//! | `saved-tables` | `TableBuilder::with_folder`, which saves and loads pattern databases |

mod adapters;
mod answers;
mod census;
#[cfg(feature = "check")]
pub mod check;
mod cost;
mod engine;
mod engines;
mod error;
mod gain;
mod heuristic;
mod heuristics;
mod in_place;
mod loops;
pub mod pruning;
pub mod queues;
mod recursion;
mod run;
mod space;
pub mod stores;
mod support;
#[cfg(feature = "disk")]
mod tools {
    pub(crate) mod disk;
}

#[cfg(feature = "petgraph")]
pub use adapters::{GraphSpace, graph};
pub use adapters::{InPlaceSpace, in_place};
pub use adapters::{Space, space};
pub use answers::{
    Condition, Distances, Guarantee, OptimalPaths, OptimalPathsOf, Paths, Solution, SolutionOf,
};
pub use census::{Census, Layers, Tally};
pub use cost::{Cost, IfScalar, Scalar};
pub use engine::{Engine, Resumable, SolveAll};
pub use engines::BranchAndBound;
#[cfg(feature = "parallel")]
pub use engines::ParallelBfs;
#[cfg(feature = "parallel")]
pub use engines::ParallelIdaStar;
pub use engines::{
    AStar, AnytimeAStar, Bae, Beam, BellmanFord, Bfs, BidirectionalBfs, BidirectionalDijkstra,
    Capped, Dijkstra, Dp, Ees, Greedy, IdaStar, KBest, Layered, Nbs, WeightedAStar,
};
pub use engines::{ByDepth, ByStage, CompleteBeam};
pub use error::{Error, Halt};
pub use gain::Gain;
pub use heuristic::{Estimate, Heuristic, Zero, estimate};
pub use heuristics::{Abstraction, Max, PatternDatabase, Sum, TableBuilder, TableCost};
pub use heuristics::{Priced, incremental};
pub use in_place::{InPlace, Incremental};
pub use loops::depth_first::moves;
/// The type of an exact count of paths.
pub use num_bigint::BigUint;
#[cfg(feature = "memo")]
pub use recursion::{ByIndex, Memo, MemoLayout, Recurse};
pub use recursion::{Fold, Folded, Move, Moves, fold};
pub use run::{
    Budget, Expansion, Limits, Observer, Outcome, Progress, Search, Stats, Status, StopReason,
    Usage,
};
pub use space::{
    Dominance, Enumerable, Indexed, Reversible, Staged, StateSpace, Symmetric, Undirected,
};
use support::grow;
#[cfg(feature = "disk")]
pub use tools::disk::{Disk, DiskProgress, Packed};
