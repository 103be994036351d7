//! The forms of engines that skip states on the model's word.

use search::StateSpace;

use super::Tables;
use crate::Lab;

/// # Pruning
///
/// An engine prunes only when it is to find one path, since pruning loses ties.
///
/// ```
/// let moves = |&n: &i32| [("up", n + 1, 1), ("down", n - 1, 1)];
/// let line = search::space(0, moves, |n| n.abs() == 50).symmetric(|n| n.abs());
/// let (_, text) = lab::Lab::new().symmetric().capture("--no-paths", [("line", line)])?;
/// assert!(text.starts_with("cost 50, optimal") && text.contains("the symmetry holds"));
/// # Ok::<(), lab::Error>(())
/// ```
impl<'a, S: StateSpace + 'a, K: Tables<S>> Lab<'a, S, K> {
    /// Lets the engines that can do so drop dominated states, unless `--no-dominance` is given.
    /// `--check` checks the rule.
    pub fn dominance(mut self) -> Self {
        self.puzzle.catalog.rules.dominance = true;
        self
    }

    /// Lets the engines search one state of each class, unless `--no-symmetry` is given.
    pub fn symmetric(mut self) -> Self {
        self.puzzle.catalog.rules.symmetry = true;
        self
    }
}
