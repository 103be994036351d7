//! What a queue holds, and the order among it.

use super::sort::{TieKey, sort_falling};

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
        if size_of::<E>() == 0 || a.priority != b.priority {
            return a.priority < b.priority;
        }
        match self {
            Self::SmallerEstimate => a.estimate < b.estimate,
            Self::LargerEstimate => a.estimate > b.estimate,
            Self::Any => false,
        }
    }

    /// Sorts entries of one priority so that the first to leave is the last.
    pub(super) fn sort_equals<P, E: PartialOrd, I>(
        self,
        entries: &mut [Entry<P, E, I>],
        key: TieKey<E>,
    ) {
        // A constant condition spares a queue without estimates the compiling of the sort.
        if const { size_of::<E>() > 0 } && self != Self::Any {
            sort_falling(entries, key);
            if self == Self::LargerEstimate {
                entries.reverse();
            }
        }
    }

    /// Moves the last entry down to its place among the sorted ones before it.
    #[inline(always)]
    pub(super) fn insert_last<P: PartialOrd, E: PartialOrd, I>(
        self,
        entries: &mut [Entry<P, E, I>],
    ) {
        for at in (1..entries.len()).rev() {
            if !self.before(&entries[at - 1], &entries[at]) {
                break;
            }
            entries.swap(at - 1, at);
        }
    }
}
