//! A radix queue that also takes priorities that fall.

use std::{fmt, mem};

use super::{Entry, TieBreak, heap};
use crate::{Cost, Halt, Usage, grow};

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// Up to this many entries, sorting by insertion beats buckets and heaps.
const FEW: usize = 16;
/// A bucket of mixed priorities that holds no more than this is sorted instead of split.
const SORTED_WHOLE: usize = 8;
/// An emptied bucket larger than this is lent to the next one that fills, while it is in cache.
const LEND_ABOVE: usize = 128;
/// An emptied bucket larger than this is given back to the system.
const FREE_ABOVE: usize = 1 << 16;

/// A queue of items `I`, least priority `P` first, with ties broken on an estimate `E`.
///
/// Where priorities have a [radix key](Cost::radix_key) and seldom fall, pushing and popping take
/// constant time. Any other use is as correct, and takes logarithmic time. Priorities and estimates
/// must not be NaN. The methods fail only with a stop, if the system has no more memory.
///
/// ```
/// use search::queues::{PriorityQueue, TieBreak};
///
/// let mut queue = PriorityQueue::new(TieBreak::SmallerEstimate);
/// queue.push(7, 3, "far")?;
/// queue.push(9, 0, "dear")?;
/// queue.push(7, 1, "near")?;
/// assert_eq!(queue.pop()?.map(|entry| entry.item), Some("near"));
/// # Ok::<(), search::Error>(())
/// ```
pub struct PriorityQueue<P, E, I> {
    /// Entries with keys up to `limit`, sorted so that the best is last.
    ready: Vec<Entry<P, E, I>>,
    /// Entries with keys up to `limit` that would have gone deep into `ready`.
    late: Vec<Entry<P, E, I>>,
    /// Entries with keys above `limit`, by the highest digit in which they differ from it.
    buckets: Vec<Vec<Entry<P, E, I>>>,
    occupied: [u64; LEVELS],
    limit: u64,
    uses_buckets: bool,
    spare: Vec<Vec<Entry<P, E, I>>>,
    len: usize,
    largest_bucket: usize,
    ties: TieBreak,
}

impl<P, E, I> Default for PriorityQueue<P, E, I> {
    fn default() -> Self {
        Self::new(TieBreak::default())
    }
}

impl<P, E, I> fmt::Debug for PriorityQueue<P, E, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PriorityQueue").field("len", &self.len).finish_non_exhaustive()
    }
}

impl<P, E, I> PriorityQueue<P, E, I> {
    /// An empty queue.
    pub fn new(ties: TieBreak) -> Self {
        Self {
            ready: Vec::new(),
            late: Vec::new(),
            buckets: Vec::new(),
            occupied: [0; LEVELS],
            limit: u64::MAX,
            uses_buckets: false,
            spare: Vec::new(),
            len: 0,
            largest_bucket: 0,
            ties,
        }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// What the queue holds, for the [`Budget`](crate::Budget).
    pub fn usage(&self) -> Usage {
        // A bucket's memory stays in use until its last entry has left.
        Usage::new(0, (self.len + self.largest_bucket) * size_of::<Entry<P, E, I>>())
    }

    /// The entries, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &Entry<P, E, I>> {
        self.ready.iter().chain(&self.late).chain(self.buckets.iter().flatten())
    }

    /// Empties the queue. It keeps its allocations.
    pub fn clear(&mut self) {
        self.late.clear();
        self.ready.clear();
        while let Some(bucket) = self.take_first_bucket() {
            self.buckets[bucket].clear();
        }
        (self.limit, self.uses_buckets) = (u64::MAX, false);
        (self.len, self.largest_bucket) = (0, 0);
    }

    #[inline]
    fn take_first_bucket(&mut self) -> Option<usize> {
        let level = self.occupied.iter().position(|&digits| digits != 0)?;
        let digits = self.occupied[level];
        self.occupied[level] = digits & (digits - 1);
        Some(level * DIGITS + digits.trailing_zeros() as usize)
    }
}

impl<P: Cost, E: PartialOrd, I> PriorityQueue<P, E, I> {
    /// Adds an item.
    #[inline(always)]
    pub fn push(&mut self, priority: P, estimate: E, item: I) -> Result<(), Halt> {
        let entry = Entry { priority, estimate, item };
        self.len += 1;
        match priority.radix_key() {
            // Small integer steps mostly stay within the lowest digit.
            Some(key) if key > self.limit && key ^ self.limit < DIGITS as u64 => {
                self.file(0, key, entry)
            }
            _ => self.push_elsewhere(entry.priority, entry.estimate, entry.item),
        }
    }

    #[inline(never)]
    fn push_elsewhere(&mut self, priority: P, estimate: E, item: I) -> Result<(), Halt> {
        let entry = Entry { priority, estimate, item };
        match priority.radix_key() {
            Some(key) if key > self.limit => self.push_bucket(key, entry),
            _ if self.uses_buckets
                && self.ready.last().is_none_or(|last| !self.ties.before(last, &entry)) =>
            {
                grow::push(&mut self.ready, entry)
            }
            _ => self.push_ready(entry),
        }
    }

    /// Takes the best entry.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<Option<Entry<P, E, I>>, Halt> {
        self.prepare()?;
        Ok(self.pop_ready_if(|_| true))
    }

    /// The entry that [`pop`](Self::pop) would take.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<&Entry<P, E, I>>, Halt> {
        self.prepare()?;
        Ok(if self.late_is_next() { self.late.first() } else { self.ready.last() })
    }

    /// Takes the best entry if it is `wanted`, and if that needs no bucket to be opened. It does
    /// not for an entry whose priority equals that of the last one taken.
    #[inline(always)]
    pub(crate) fn pop_ready_if(
        &mut self,
        wanted: impl FnOnce(&Entry<P, E, I>) -> bool,
    ) -> Option<Entry<P, E, I>> {
        let entry = if self.late_is_next() {
            wanted(&self.late[0]).then(|| heap::pop(&mut self.late, self.ties))??
        } else {
            self.ready.pop_if(|entry| wanted(entry))?
        };
        self.len -= 1;
        Some(entry)
    }

    /// The entry that will probably leave after `ahead` others.
    #[inline(always)]
    pub(crate) fn upcoming(&self, ahead: usize) -> Option<&Entry<P, E, I>> {
        self.ready.get(self.ready.len().wrapping_sub(ahead + 1))
    }

    #[inline(always)]
    fn late_is_next(&self) -> bool {
        self.late
            .first()
            .is_some_and(|late| self.ready.last().is_none_or(|ready| self.ties.before(late, ready)))
    }

    #[inline(always)]
    fn prepare(&mut self) -> Result<(), Halt> {
        if self.ready.is_empty() && self.late.is_empty() { self.open_bucket() } else { Ok(()) }
    }

    #[inline(always)]
    fn push_bucket(&mut self, key: u64, entry: Entry<P, E, I>) -> Result<(), Halt> {
        self.file(((key ^ self.limit) | 1).ilog2() / DIGIT_BITS, key, entry)
    }

    #[inline(always)]
    fn file(&mut self, level: u32, key: u64, entry: Entry<P, E, I>) -> Result<(), Halt> {
        let digit = (key >> (level * DIGIT_BITS)) as usize % DIGITS;
        let at = level as usize * DIGITS + digit;
        match self.buckets.get_mut(at) {
            Some(bucket) if bucket.len() < bucket.capacity() => bucket.push(entry),
            _ => self.enlarge(at)?.push(entry),
        }
        self.occupied[level as usize] |= 1 << digit;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn enlarge(&mut self, at: usize) -> Result<&mut Vec<Entry<P, E, I>>, Halt> {
        if at >= self.buckets.len() {
            self.buckets.resize_with((at + 1).next_multiple_of(DIGITS), Vec::new);
        }
        let bucket = &mut self.buckets[at];
        match self.spare.pop_if(|_| bucket.capacity() == 0) {
            Some(spare) => *bucket = spare,
            None => grow::enlarge(bucket)?,
        }
        Ok(bucket)
    }

    #[inline(never)]
    fn push_ready(&mut self, entry: Entry<P, E, I>) -> Result<(), Halt> {
        let at = self.ready.len();
        if at > FEW && self.ties.before(&self.ready[at - FEW - 1], &entry) {
            heap::push(&mut self.late, self.ties, entry)?;
        } else {
            grow::push(&mut self.ready, entry)?;
            self.ties.insert_last(&mut self.ready);
        }
        // A search that stays tiny never pays for buckets.
        if !self.uses_buckets && self.len > FEW && P::ZERO.radix_key().is_some() {
            self.uses_buckets = true;
            self.scatter()?;
        }
        Ok(())
    }

    /// Refills `ready` from the bucket with the least keys.
    #[inline(never)]
    fn open_bucket(&mut self) -> Result<(), Halt> {
        let Some(at) = self.take_first_bucket() else { return Ok(()) };
        mem::swap(&mut self.ready, &mut self.buckets[at]);
        if self.buckets[at].capacity() > LEND_ABOVE {
            let emptied = mem::take(&mut self.buckets[at]);
            self.recycle(emptied);
        }
        self.largest_bucket = self.largest_bucket.max(self.ready.len());
        match self.ready.len() {
            _ if at < DIGITS => self.ties.sort_equals(&mut self.ready),
            len @ ..=SORTED_WHOLE => {
                (2..=len).for_each(|end| self.ties.insert_last(&mut self.ready[..end]))
            }
            _ => return self.scatter(),
        }
        self.limit = key(&self.ready[0]);
        Ok(())
    }

    /// Keeps only the least priority in `ready`, and files the other entries in buckets.
    fn scatter(&mut self) -> Result<(), Halt> {
        let mut entries = mem::replace(&mut self.ready, self.spare.pop().unwrap_or_default());
        self.limit = entries.iter().map(key).min().unwrap_or(self.limit);
        for entry in entries.drain(..) {
            match key(&entry) {
                key if key > self.limit => self.push_bucket(key, entry)?,
                _ => grow::push(&mut self.ready, entry)?,
            }
        }
        self.recycle(entries);
        self.ties.sort_equals(&mut self.ready);
        Ok(())
    }

    fn recycle(&mut self, emptied: Vec<Entry<P, E, I>>) {
        if emptied.capacity() <= FREE_ABOVE && self.spare.len() < DIGITS {
            self.spare.push(emptied);
        }
    }
}

#[inline(always)]
fn key<P: Cost, E, I>(entry: &Entry<P, E, I>) -> u64 {
    entry.priority.radix_key().unwrap_or(0)
}
