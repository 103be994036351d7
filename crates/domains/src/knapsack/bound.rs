//! An upper bound on what the rest of a packing can gain.

use search::{Gain, Heuristic};

use super::space::{Knapsack, State, relaxed_profit};

/// Dantzig's bound: the profit of filling the room with the remaining items in order, the last of
/// them in part. It is consistent.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Dantzig;

impl Dantzig {
    /// The heuristic, for any instance.
    pub const fn new() -> Self {
        Self
    }
}

impl Heuristic<Knapsack> for Dantzig {
    #[inline]
    fn estimate(&self, knapsack: &Knapsack, state: &State) -> Option<Gain<u64>> {
        // It is at most the start's bound, which is known to fit.
        Some(Gain(relaxed_profit(knapsack, state.decided(), state.room()) as u64))
    }
}
