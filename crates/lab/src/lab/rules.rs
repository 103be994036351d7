//! The rules by which a model lets engines skip or forget states.

use search::StateSpace;

use super::Lab;
use crate::catalog::{Rows, Tables};

/// # Rules
///
/// A lab reads the rules from the model, and `--check` checks them. The engines that store states
/// use each rule that the model gives for a start, unless `--no-dominance` or `--no-symmetry` is
/// given. A search for all paths uses neither, since they lose ties.
///
/// ```
/// let moves = |&n: &i32| [("up", n + 1, 1), ("down", n - 1, 1)];
/// let line = search::space(0, moves, |n| n.abs() == 50).symmetric(|n| n.abs());
/// let (_, text) = lab::Lab::new().capture("--no-paths", [("line", line)])?;
/// assert!(text.starts_with("cost 50, optimal") && text.contains("the symmetry holds"));
/// # Ok::<(), lab::Error>(())
/// ```
impl<'a, S: StateSpace + 'a, K: Tables<S>, const E: u64> Lab<'a, S, K, E> {
    /// Lets `idastar` and `branch-and-bound` drop dominated states too, for which they keep a
    /// [table](Self::transpositions). The rule is then used even if no start has a key.
    pub fn dominance(mut self) -> Self {
        self.puzzle.catalog.demanded.dominance = true;
        self
    }

    /// As [`dominance`](Self::dominance), for the model's symmetry.
    pub fn symmetric(mut self) -> Self {
        self.puzzle.catalog.demanded.symmetry = true;
        self
    }

    /// Adds `layered`, which needs stages. The beams use a model's stages without this.
    pub fn staged(mut self) -> Self {
        Rows::<S, K, E>::staged(&mut self.puzzle.catalog);
        self
    }
}
