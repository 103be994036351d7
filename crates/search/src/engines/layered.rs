//! Forward dynamic programming, one stage at a time.

use crate::machines::layers::Stages;
use crate::solver::Solver;
use crate::storage::Hashed;

/// Layered dynamic programming: the cheapest path in a space that has [stages](crate::StateSpace::stage).
///
/// It takes negative costs and [gains](crate::Gain), and visits every reachable state once. It holds
/// the states of only two stages, and of the earlier ones just the moves that some path still needs,
/// so it is the fastest and the smallest engine for a long sequence of choices that has no good
/// bound. A [cap](crate::Capped) prunes only if the cost type is unsigned.
///
/// ```
/// use search::{Layered, space};
///
/// // Paint four houses in a row, no two neighbours alike. A state is (house, last colour).
/// let prices = [[3, 1], [1, 4], [2, 2], [9, 1]];
/// let moves = |&(house, last): &(usize, usize)| {
///     let others = (0..2).filter(move |&colour| colour != last);
///     others.map(move |colour| (colour, (house + 1, colour), prices[house][colour]))
/// };
/// let street = space((0, 2), moves, |&(house, _)| house == 4).staged(|&(house, _)| house);
/// assert_eq!(Layered::new().solve(&street)?.cost(), Some(10));
/// # Ok::<(), search::Error>(())
/// ```
pub type Layered<T, C, K = Hashed> = Solver<Stages<T, C, K>>;

impl<T, C> Layered<T, C> {
    /// An engine for states `T` and costs `C`.
    ///
    /// A [`dense`](Solver::dense) one has an array that spans only the indexes of one stage, so
    /// number the states stage by stage. Then `index_count` may be of any size.
    pub fn new() -> Self {
        Self::of(Stages::default())
    }
}
