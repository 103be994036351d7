//! Breadth-first search, from the starts or from both ends.

use crate::machines::breadth_first::{BothEnds, BreadthFirst};
use crate::solver::Solver;
use crate::storage::Hashed;

/// Breadth-first search: a path of the [fewest moves](crate::Guarantee::FewestMoves), whatever they cost.
///
/// It needs nothing beyond [`StateSpace`](crate::StateSpace), takes negative costs, and stores every state it meets.
///
/// ```
/// use search::{Bfs, space};
///
/// let numbers = space(1, |&n: &u32| [("double", 2 * n, 1), ("add", n + 1, 1)], |&n| n == 10);
/// let outcome = Bfs::new().solve(&numbers)?;
/// assert_eq!(outcome.solution().unwrap().states(), [1, 2, 4, 5, 10]);
/// # Ok::<(), search::Error>(())
/// ```
pub type Bfs<T, K = Hashed> = Solver<BreadthFirst<T, K>>;

impl<T> Bfs<T> {
    /// An engine for states `T`.
    pub fn new() -> Self {
        Self::of(BreadthFirst::default())
    }
}

/// Breadth-first search from the starts and from the goals, always growing the smaller side: a
/// path of the [fewest moves](crate::Guarantee::FewestMoves).
///
/// It needs [`Reversible`](crate::Reversible), and often stores about the square root of what [`Bfs`](crate::Bfs) does.
///
/// ```
/// use search::{BidirectionalBfs, space};
///
/// let line = space(0, |&n: &i32| [((), n - 1, 1), ((), n + 1, 1)], |&n| n == 6)
///     .reversible([6], |&n| [(n - 1, 1), (n + 1, 1)]);
/// assert_eq!(BidirectionalBfs::new().solve(&line)?.cost(), Some(6));
/// # Ok::<(), search::Error>(())
/// ```
pub type BidirectionalBfs<T, K = Hashed> = Solver<BothEnds<T, K>>;

impl<T> BidirectionalBfs<T> {
    /// An engine for states `T`.
    pub fn new() -> Self {
        Self::of(BothEnds::default())
    }
}
