//! Ordering the entries of a layer.

use std::cmp::Ordering;

use crate::model::Cost;

/// An entry's place in an order by two costs. Sorting these, not entries, compiles once a cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rank<C> {
    pub(crate) first: C,
    second: C,
    pub(super) at: u32,
}

impl<C: Cost> Rank<C> {
    #[inline]
    pub(crate) fn new(first: C, second: C, at: u32) -> Self {
        Self { first, second, at }
    }

    #[inline]
    pub(crate) fn precedes(&self, other: &Self) -> bool {
        let by_second =
            (self.second < other.second) | (self.second == other.second) & (self.at < other.at);
        (self.first < other.first) | (self.first == other.first) & by_second
    }

    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        match (self.precedes(other), self.at == other.at) {
            (true, _) => Ordering::Less,
            (_, true) => Ordering::Equal,
            _ => Ordering::Greater,
        }
    }

    /// Sorts by the first cost alone.
    #[inline(never)]
    pub(super) fn sort(ranks: &mut [Self]) {
        ranks.sort_unstable_by(|a, b| a.first.partial_cmp(&b.first).unwrap_or(Ordering::Equal));
    }

    /// The rank that `count` others precede, if there are so many.
    #[inline(never)]
    pub(crate) fn after(ranks: &mut [Self], count: usize) -> Option<Self> {
        (count < ranks.len()).then(|| *ranks.select_nth_unstable_by(count, Self::order).1)
    }
}
