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
            sort_falling(entries, None);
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

/// Quicksort, which takes a pass for each doubling of the distinct estimates, and is a tenth of the
/// standard sort to compile. No estimate is above `most`.
fn sort_falling<'a, P, E: PartialOrd, I>(
    mut entries: &'a mut [Entry<P, E, I>],
    mut most: Option<&'a E>,
) {
    while entries.len() > 1 {
        // No order that a search leaves is in step with this choice of a pivot.
        let len = entries.len() as u64;
        entries.swap(
            0,
            ((u64::from((len as u32).wrapping_mul(0x9e37_79b9)).wrapping_mul(len)) >> 32) as usize,
        );
        let Some((pivot, others)) = entries.split_first_mut() else { return };
        if most.is_some_and(|most| pivot.estimate >= *most) {
            let equal = gather(others, |entry| entry.estimate >= pivot.estimate);
            entries = &mut entries[1 + equal..];
            continue;
        }
        let above = gather(others, |entry| entry.estimate > pivot.estimate);
        entries.swap(0, above);
        let (greater, [pivot, lesser @ ..]) = entries.split_at_mut(above) else { return };
        let (greater, lesser) = ((greater, most), (lesser, Some(&pivot.estimate)));
        let short;
        (short, (entries, most)) =
            if greater.0.len() < lesser.0.len() { (greater, lesser) } else { (lesser, greater) };
        if short.0.len() > 1 {
            sort_falling(short.0, short.1);
        }
    }
}

/// Moves the `wanted` items to the front and counts them, without a branch to mispredict.
#[inline(always)]
fn gather<T>(items: &mut [T], wanted: impl Fn(&T) -> bool) -> usize {
    let first = items.iter().take_while(|item| wanted(item)).count();
    (first + 1..items.len()).fold(first, |count, at| {
        let (earlier, later) = items.split_at_mut(at);
        let is_wanted = wanted(&later[0]);
        std::mem::swap(&mut earlier[count], &mut later[0]);
        count + usize::from(is_wanted)
    })
}
