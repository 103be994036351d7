//! The answer in one call.

use search::{Engine, Layered};

use crate::{Error, Nearest, Plan, Puzzle};

/// A cheapest plan that spells `key` on a dial that reads `ring`.
///
/// Its time is at most proportional to the sum, over the key's letters, of how often each is
/// on the dial. To set limits on that, search a model of the [`Puzzle`] yourself.
///
/// ```
/// assert_eq!(ring::solve("godding", "godding")?.cost(), 13);
/// # Ok::<(), ring::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`Puzzle::new`], and [`Error::Search`] if the search runs out of room.
pub fn solve(ring: &str, key: &str) -> Result<Plan, Error> {
    let puzzle = Puzzle::new(ring, key)?;
    let solution = Layered::new().solve(&Nearest::new(&puzzle))?.finished()?;
    let solution = solution.expect("every letter of a puzzle's key is on its dial");
    Ok(Plan::new(puzzle.dial(), solution.actions()))
}
