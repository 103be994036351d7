//! What a census finds.

use std::fmt;

use crate::model::{Error, Halt, StateSpace, StopReason};
use crate::run::{Budget, Limits, Observer, Outcome, Status};
use crate::storage::grow;

/// How many states `T` lie at each distance from the starts, and some of the farthest.
///
/// [`Census`](crate::Census) shows how to get one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers<T> {
    counts: Vec<u64>,
    farthest: Vec<T>,
    is_complete: bool,
}

/// The most states that [`Layers::farthest`] gives.
pub(super) const SAMPLE: usize = 32;

impl<T> Layers<T> {
    /// The number of states at each distance, from zero. Every count is of a whole layer, and none
    /// is zero.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The sum of the counts.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The states of the last layer counted, or 32 of them if it has more.
    pub fn farthest(&self) -> &[T] {
        &self.farthest
    }

    /// Whether every reachable state was counted. If not, there may be further layers.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

/// Where a census reports each layer as it ends. It is for writing a census of your own.
///
/// ```
/// use search::{Limits, StateSpace, Tally, Usage, space};
///
/// /// The census of a tree, in which no state comes twice.
/// fn count<S: StateSpace>(tree: &S) -> Result<Vec<u64>, search::Error> {
///     let outcome = Tally::run(tree, &Limits::none(), None, |_, _| {}, |budget, tally| {
///         let mut layer: Vec<_> = tree.starts().into_iter().collect();
///         while !layer.is_empty() {
///             tally.add(layer.len() as u64, layer.iter().cloned())?;
///             budget.expand(layer.len(), || Usage::of_slice(&layer))?;
///             for state in std::mem::take(&mut layer) {
///                 tree.successors(&state, |_, next, _| layer.push(next));
///             }
///         }
///         Ok(())
///     })?;
///     Ok(outcome.solution().unwrap().counts().to_vec())
/// }
///
/// let tree = space(1, |&n: &u32| (2 * n..(2 * n + 2).min(10)).map(|next| ((), next, 1)), |_| false);
/// assert_eq!(count(&tree)?, [1, 2, 4, 2]);
/// # Ok::<(), search::Error>(())
/// ```
pub struct Tally<'a, T> {
    layers: Layers<T>,
    total: u64,
    max_depth: Option<usize>,
    report: &'a mut dyn FnMut(usize, u64),
}

impl<T> Tally<'_, T> {
    /// Runs `census`, and makes an outcome that keeps the finished layers even if it stops.
    /// `report` is told the distance and the count of each layer.
    ///
    /// # Errors
    ///
    /// The fault that `census` reports.
    pub fn run<S: StateSpace<State = T>>(
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
        mut report: impl FnMut(usize, u64),
        census: impl FnOnce(&mut Budget<'_, S>, &mut Tally<'_, T>) -> Result<(), Halt>,
    ) -> Result<Outcome<Layers<T>, S::Cost>, Error> {
        let layers = Layers { counts: Vec::new(), farthest: Vec::new(), is_complete: false };
        let mut tally =
            Tally { layers, total: 0, max_depth: limits.census_depth(), report: &mut report };
        let Outcome { status, stats, .. } =
            Budget::run(space, limits, observer, |budget| census(budget, &mut tally).map(Some))?;
        let layers = Layers { is_complete: status == Status::Solved, ..tally.layers };
        Ok(Outcome { status, answer: Some(layers), lower_bound: None, stats })
    }

    /// Adds a layer of `count` states, and keeps the first few of `states`.
    ///
    /// # Errors
    ///
    /// A stop, if the system has no more memory or the limits allow no deeper layer, or
    /// [`Error::Overflow`] if the total passes `u64`.
    pub fn add(&mut self, count: u64, states: impl IntoIterator<Item = T>) -> Result<(), Halt> {
        self.total = self.total.checked_add(count).ok_or(Error::Overflow)?;
        let distance = self.layers.counts.len();
        grow::push(&mut self.layers.counts, count)?;
        self.layers.farthest.clear();
        self.layers.farthest.extend(states.into_iter().take(SAMPLE));
        (self.report)(distance, count);
        if self.max_depth == Some(distance) { Err(StopReason::Depth.into()) } else { Ok(()) }
    }
}

debug_fields!([T: fmt::Debug] Tally<'_, T>, layers);
