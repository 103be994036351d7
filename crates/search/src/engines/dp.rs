//! Memoized dynamic programming.

use crate::machines::memoized::CheapestRest;
use crate::solver::Solver;
use crate::storage::Hashed;

/// Memoized dynamic programming: the cheapest path in a space without cycles.
///
/// It takes negative costs and [gains](crate::Gain), and visits every reachable state once. A cycle
/// is an error that shows the cycle. For a value other than the least cost, see
/// [`fold`](crate::fold).
///
/// With floats it passes over the states a second time, to round each path as other engines do.
/// If it is [`Capped`](crate::Capped) and the cost type has no negative values, it hands the search
/// to [`Dijkstra`](crate::Dijkstra), which leaves out what lies beyond the cap.
///
/// ```
/// use search::{Dp, space};
///
/// let prices = [(1, 1), (2, 5), (3, 8)];
/// let cuts = |&left: &u32| {
///     let fitting = prices.into_iter().filter(move |&(piece, _)| piece <= left);
///     fitting.map(move |(piece, price)| (piece, left - piece, -price))
/// };
/// assert_eq!(Dp::new().solve(&space(7, cuts, |&left| left == 0))?.cost(), Some(-18));
/// # Ok::<(), search::Error>(())
/// ```
pub type Dp<T, C, K = Hashed> = Solver<CheapestRest<T, C, K>>;

impl<T, C> Dp<T, C> {
    /// An engine for states `T` and costs `C`.
    pub fn new() -> Self {
        Self::of(CheapestRest::default())
    }
}
