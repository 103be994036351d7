//! A binary heap whose order is chosen at run time, which `BinaryHeap` cannot do.

use super::{Entry, TieBreak};
use crate::model::Halt;
use crate::storage::grow;

#[inline(never)]
pub(crate) fn push<P: PartialOrd, E: PartialOrd, I>(
    heap: &mut Vec<Entry<P, E, I>>,
    ties: TieBreak,
    entry: Entry<P, E, I>,
) -> Result<(), Halt> {
    grow::push(heap, entry)?;
    let last = heap.len() - 1;
    rise(heap, ties, last);
    Ok(())
}

#[inline(never)]
pub(crate) fn pop<P: PartialOrd, E: PartialOrd, I>(
    heap: &mut Vec<Entry<P, E, I>>,
    ties: TieBreak,
) -> Option<Entry<P, E, I>> {
    let last = heap.pop()?;
    let Some(root) = heap.first_mut() else { return Some(last) };
    let best = std::mem::replace(root, last);
    // The moved entry nearly always belongs near the bottom: sink it all the way, then let it rise.
    let mut at = 0;
    while 2 * at + 1 < heap.len() {
        let left = 2 * at + 1;
        let child =
            left + usize::from(heap.get(left + 1).is_some_and(|r| ties.before(r, &heap[left])));
        heap.swap(at, child);
        at = child;
    }
    rise(heap, ties, at);
    Some(best)
}

fn rise<P: PartialOrd, E: PartialOrd, I>(
    heap: &mut [Entry<P, E, I>],
    ties: TieBreak,
    mut at: usize,
) {
    while at > 0 && ties.before(&heap[at], &heap[(at - 1) / 2]) {
        heap.swap(at, (at - 1) / 2);
        at = (at - 1) / 2;
    }
}
