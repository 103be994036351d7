//! The moves that wait on the stack of a depth-first search, and their order.

use crate::model::{Cost, total};

/// A move that waits, with the cost of the path that it ends and the estimate after it.
#[derive(Clone)]
pub(super) struct Frame<M, C> {
    pub(super) next: M,
    pub(super) cost: C,
    pub(super) estimate: C,
    pub(super) depth: u32,
}

impl<M, C: Cost> Frame<M, C> {
    /// The sum has been checked, so the other case never arises.
    #[inline(always)]
    pub(super) fn total(&self) -> C {
        total(self.cost, self.estimate).unwrap_or(self.cost)
    }
}

/// The g and the g + h after a move, if they fit.
#[inline(always)]
pub(super) fn sums<C: Cost>(cost: C, step: C, estimate: C) -> Option<(C, C)> {
    let cost = cost.checked_add(step)?;
    Some((cost, total(cost, estimate)?))
}

/// The terms of the one of the [`sums`] that does not fit.
#[cold]
#[inline(never)]
pub(super) fn overflow<C: Cost>(cost: C, step: C, estimate: C) -> [C; 2] {
    cost.checked_add(step).map_or([cost, step], |cost| [cost, estimate])
}

/// Puts the frame to search first at the top: the model's first, or the first of the least g + h.
#[inline(always)]
pub(super) fn arrange<M, C: Cost>(frames: &mut [Frame<M, C>], best_first: bool) {
    match frames {
        [] | [_] => {}
        [first, second] if best_first && second.total() < first.total() => {}
        [first, second] => std::mem::swap(first, second),
        _ => {
            frames.reverse();
            if best_first {
                sort_best_last(frames);
            }
        }
    }
}

/// Shell sort, which is insertion sort on a few children, and small to compile.
pub(super) fn sort_best_last<M, C: Cost>(frames: &mut [Frame<M, C>]) {
    let mut gap = if frames.len() > 32 { frames.len() / 3 } else { 1 };
    loop {
        for mut at in gap..frames.len() {
            while at >= gap && frames[at - gap].total() < frames[at].total() {
                frames.swap(at - gap, at);
                at -= gap;
            }
        }
        if gap == 1 {
            return;
        }
        gap = (gap * 5 / 11) | 1;
    }
}
