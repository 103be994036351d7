//! The answers in one call.

use search::{BigUint, Dp, Layered, OptimalPaths};

use crate::{Cheapest, Dial, Error, Move, Nearest, Plan, Puzzle, State};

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
    let solution = Layered::new().dense().solve(&Nearest::new(&puzzle))?.finished()?;
    let solution = solution.expect("every letter of a puzzle's key is on its dial");
    Ok(Plan::new(puzzle.dial(), solution.actions()))
}

/// Every cheapest plan, made by [`all`].
///
/// It holds a graph and not a list, so it is small even when the plans are beyond listing.
#[derive(Clone, Debug)]
pub struct Plans {
    dial: Dial,
    paths: OptimalPaths<State, Move, u64>,
    count: BigUint,
}

impl Plans {
    /// The cost of each plan.
    pub fn cost(&self) -> u64 {
        self.paths.cost()
    }

    /// The number of plans.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// The plans, each made when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Plan> {
        self.paths.iter().map(|path| Plan::new(&self.dial, path.actions()))
    }
}

/// Every cheapest sequence of turns and presses that spells `key` on a dial that reads `ring`.
///
/// ```
/// let plans: Vec<_> = ring::all("abcd", "c")?.iter().map(|plan| plan.to_string()).collect();
/// assert_eq!(plans, ["anticlockwise 2, press c", "clockwise 2, press c"]);
/// # Ok::<(), ring::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`solve`].
pub fn all(ring: &str, key: &str) -> Result<Plans, Error> {
    let puzzle = Puzzle::new(ring, key)?;
    let paths = Dp::new().dense().solve_all(&Cheapest::new(&puzzle)?)?.finished()?;
    let paths = paths.expect("every letter of a puzzle's key is on its dial");
    Ok(Plans { dial: puzzle.dial().clone(), count: paths.count()?, paths })
}

/// The number of cheapest plans, found without listing them.
///
/// ```
/// assert_eq!(ring::count("godding", "godding")?, 3_u8.into());
/// # Ok::<(), ring::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`solve`].
pub fn count(ring: &str, key: &str) -> Result<BigUint, Error> {
    all(ring, key).map(|plans| plans.count)
}
