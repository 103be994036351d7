//! What a puzzle's own picture is drawn from.

use std::fmt;

use search::{SolutionOf, StateSpace};

use super::Record;
use crate::report::Answer;

pub(super) const MAX_EXPANSIONS: usize = 1_000_000;

/// A search that has ended, as [`Lab::picture`](crate::Lab::picture) sees it.
///
/// ```
/// use lab::{Lab, Svg};
///
/// let line = search::space(0, |&n: &u8| [((), n + 1, 1)], |&n| n == 9);
/// let lab = Lab::new().picture(|scene| {
///     let mut svg = Svg::new(220.0, 40.0);
///     for (&n, _) in scene.expanded() {
///         svg.text(20.0 + 20.0 * f64::from(n), 20.0, 14.0, Svg::COOL, n);
///     }
///     svg
/// });
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// lab.capture("--svg line.svg", [("line", line)])?;
/// assert!(std::fs::read_to_string("line.svg")?.contains(">8</text>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Scene<'a, S: StateSpace> {
    space: &'a S,
    answer: Option<&'a Answer<S>>,
    expansions: &'a [(S::State, bool)],
}

impl<'a, S: StateSpace> Scene<'a, S> {
    pub(super) fn new(space: &'a S, answer: Option<&'a Answer<S>>, record: &'a Record<S>) -> Self {
        Self { space, answer, expansions: &record.expansions }
    }

    /// The space that was searched.
    pub fn space(&self) -> &'a S {
        self.space
    }

    /// The path that was found, the first of several, or with `--closest` the one that came closest.
    pub fn path(&self) -> Option<SolutionOf<S>> {
        match self.answer? {
            Answer::All(paths) => paths.iter().next(),
            answer => answer.held().first().cloned(),
        }
    }

    /// The paths of `--best`, the cheapest first. Without that flag there are none.
    pub fn best_paths(&self) -> &'a [SolutionOf<S>] {
        match self.answer {
            Some(Answer::Ranked(paths)) => paths,
            _ => &[],
        }
    }

    /// The first million expansions in order: each state, and whether the search went backward.
    pub fn expanded(&self) -> impl ExactSizeIterator<Item = (&'a S::State, bool)> + use<'a, S> {
        self.expansions.iter().take(MAX_EXPANSIONS).map(|(state, backward)| (state, *backward))
    }

    /// Whether [`expanded`](Self::expanded) has every expansion.
    pub fn is_complete(&self) -> bool {
        self.expansions.len() <= MAX_EXPANSIONS
    }
}

impl<S: StateSpace> fmt::Debug for Scene<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("expanded", &self.expanded().len()).finish_non_exhaustive()
    }
}
