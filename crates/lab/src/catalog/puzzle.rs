//! All that a [`Lab`](crate::Lab) has been told.

use search::check::Checker;
use search::{Heuristic, StateSpace};

use super::stock::Catalog;
use crate::export::Picture;
use crate::report::Show;

/// Tells a checker of one capability.
type Check<S> = for<'c> fn(Checker<'c, S>) -> Checker<'c, S>;

/// A lab without its storage, which only matters while engines are registered.
pub(crate) struct Puzzle<'a, S: StateSpace> {
    pub(crate) catalog: Catalog<'a, S>,
    pub(crate) show: Show<'a, S>,
    pub(crate) picture: Option<Box<Picture<'a, S>>>,
    /// What `--closest` goes by, in place of the heuristic.
    pub(crate) distance: Option<Box<dyn Heuristic<S> + 'a>>,
    pub(crate) checks: Vec<Check<S>>,
    pub(crate) checks_moves_in_place: bool,
    pub(crate) all_paths_by_default: bool,
    pub(crate) lists_empty_paths: bool,
}

impl<S: StateSpace> Default for Puzzle<'_, S> {
    fn default() -> Self {
        Self {
            catalog: Catalog::default(),
            show: Show::default(),
            picture: None,
            distance: None,
            checks: Vec::new(),
            checks_moves_in_place: false,
            all_paths_by_default: false,
            lists_empty_paths: true,
        }
    }
}
