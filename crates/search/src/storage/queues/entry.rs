//! What a queue holds, and the order among it.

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
    pub(super) fn sort_equals<P, E: PartialOrd, I>(self, entries: &mut [Entry<P, E, I>]) {
        // A constant condition spares a queue without estimates the compiling of the sort.
        if const { size_of::<E>() > 0 } && self != Self::Any {
            sort_falling(entries);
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

/// Quicksort in three parts, which takes a pass for each doubling of the distinct estimates, and
/// is a tenth of the standard sort to compile.
fn sort_falling<P, E: PartialOrd, I>(mut entries: &mut [Entry<P, E, I>]) {
    while entries.len() > 1 {
        // No order that a search leaves is in step with this choice of a pivot.
        entries.swap(0, (entries.len().wrapping_mul(0x9e37_79b9) >> 7) % entries.len());
        let Some((pivot, others)) = entries.split_first_mut() else { return };
        let above = gather(others, |entry| entry.estimate > pivot.estimate);
        let equal = gather(&mut others[above..], |entry| entry.estimate >= pivot.estimate);
        entries.swap(0, above);
        let (greater, rest) = entries.split_at_mut(above);
        let lesser = &mut rest[1 + equal..];
        let (short, long) =
            if greater.len() < lesser.len() { (greater, lesser) } else { (lesser, greater) };
        if short.len() > 1 {
            sort_falling(short);
        }

        entries = long;
    }
}

/// Moves the `wanted` items to the front and counts them, without a branch to mispredict.
#[inline(always)]
fn gather<T>(items: &mut [T], wanted: impl Fn(&T) -> bool) -> usize {
    (0..items.len()).fold(0, |count, at| {
        let is_wanted = wanted(&items[at]);
        items.swap(count, at);
        count + usize::from(is_wanted)
    })
}
