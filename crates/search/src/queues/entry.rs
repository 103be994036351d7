//! What a queue holds, and the order among it.

use std::cmp::Ordering;

/// An item of a [`PriorityQueue`](super::PriorityQueue), with what it was ordered by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<P, E, I> {
    /// The least priority leaves first.
    pub priority: P,
    /// What [`TieBreak`] compares among equal priorities.
    pub estimate: E,
    /// The item itself.
    pub item: I,
}

/// Which of two states of equal priority is taken first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TieBreak {
    /// The one that seems nearer a goal, which in A* is the one with the larger cost so far.
    #[default]
    SmallerEstimate,
    /// The one that seems farther from a goal.
    LargerEstimate,
    /// Whichever is quicker to take. The choice is the same on every run.
    Any,
}

impl TieBreak {
    /// Whether `a` must leave the queue before `b`.
    #[inline(always)]
    pub(super) fn before<P: PartialOrd, E: PartialOrd, I>(
        self,
        a: &Entry<P, E, I>,
        b: &Entry<P, E, I>,
    ) -> bool {
        let wins_tie = match self {
            Self::SmallerEstimate => a.estimate < b.estimate,
            Self::LargerEstimate => a.estimate > b.estimate,
            Self::Any => false,
        };
        (a.priority < b.priority) | ((a.priority == b.priority) & wins_tie)
    }

    /// Sorts so that the entry to leave first is the last.
    pub(super) fn sort<P: PartialOrd, E: PartialOrd, I>(self, entries: &mut [Entry<P, E, I>]) {
        entries.sort_unstable_by(|a, b| match self.before(b, a) {
            true => Ordering::Less,
            false if self.before(a, b) => Ordering::Greater,
            false => Ordering::Equal,
        });
    }
}
