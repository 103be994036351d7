//! A radix queue that also takes priorities that fall.

use std::mem;

use super::radix::Radix;
use super::sort::TieKey;
use super::{Entry, TieBreak, heap};
use crate::model::{Cost, Halt, lesser};
use crate::storage::{Usage, grow};

/// Up to this many entries, sorting by insertion beats buckets and heaps.
const FEW: usize = 16;
/// The most entries of unequal priorities that a rough queue hands out unsorted.
const MOST_UNSORTED: usize = 512;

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
    /// Entries with keys above `limit`.
    buckets: Radix<Entry<P, E, I>>,
    /// It is the largest key until the queue has outgrown `ready`.
    limit: u64,

    /// The least priority that `ready` was given, while it is unsorted.
    floor: Option<P>,
    len: usize,
    largest_bucket: usize,
    /// How many entries the buckets that have been opened held.
    opened: usize,
    ties: TieBreak,
    /// With it, many ties are sorted in linear time.
    pub(crate) tie_key: TieKey<E>,
}

impl<P, E, I> Default for PriorityQueue<P, E, I> {
    fn default() -> Self {
        Self::new(TieBreak::default())
    }
}

debug_fields!([P, E, I] PriorityQueue<P, E, I>, len);

impl<P, E, I> PriorityQueue<P, E, I> {
    /// An empty queue.
    pub fn new(ties: TieBreak) -> Self {
        Self {
            ready: Vec::new(),
            late: Vec::new(),
            buckets: Radix::new(),
            limit: u64::MAX,

            floor: None,
            len: 0,
            largest_bucket: 0,
            opened: 0,
            ties,
            tie_key: |_| None,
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
        // A bucket's memory stays in use until its last entry has left, and may then be kept.
        let idle = self.opened.min(Radix::<Entry<P, E, I>>::MOST_IDLE);
        Usage::new(0, (self.len + self.largest_bucket + idle) * size_of::<Entry<P, E, I>>())
    }

    /// The entries, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &Entry<P, E, I>> {
        self.ready.iter().chain(&self.late).chain(self.buckets.iter())
    }

    /// Empties the queue. It keeps its allocations.
    pub fn clear(&mut self) {
        self.reset(self.ties);
    }

    pub(crate) fn reset(&mut self, ties: TieBreak) {
        self.late.clear();
        self.ready.clear();
        while self.len > 0
            && let Some((mut bucket, _)) = self.buckets.take_first()
        {
            bucket.clear();
            self.buckets.recycle(bucket);
        }
        (self.limit, self.floor, self.ties) = (u64::MAX, None, ties);
        (self.len, self.largest_bucket, self.opened) = (0, 0, 0);
    }
}

impl<P: Cost, E: PartialOrd, I> PriorityQueue<P, E, I> {
    /// Adds an item.
    #[inline(always)]
    pub fn push(&mut self, priority: P, estimate: E, item: I) -> Result<(), Halt> {
        self.len += 1;
        match priority.radix_key() {
            Some(key) if key > self.limit => {
                self.buckets.file(key, !P::ROUNDS, Entry { priority, estimate, item })
            }
            _ => self.push_ready(priority, estimate, item),
        }
    }

    /// Takes the best entry.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<Option<Entry<P, E, I>>, Halt> {
        self.pop_roughly(|| false)
    }

    /// As [`pop`](Self::pop). If it `is_rough` when a bucket is opened, entries of nearly equal
    /// priorities leave in any order, which spares sorting them and lets them be expanded together.
    #[inline(always)]
    pub(crate) fn pop_roughly(
        &mut self,
        is_rough: impl FnOnce() -> bool,
    ) -> Result<Option<Entry<P, E, I>>, Halt> {
        if self.late.is_empty() && self.ready.is_empty() {
            self.open_bucket(is_rough())?;
        }
        Ok(self.pop_ready_if(|_| true))
    }

    /// Takes the best entry if it is `wanted`, as when gathering a batch of one priority.
    #[inline]
    pub fn pop_if(
        &mut self,
        wanted: impl FnOnce(&Entry<P, E, I>) -> bool,
    ) -> Result<Option<Entry<P, E, I>>, Halt> {
        self.prepare()?;
        Ok(self.pop_ready_if(wanted))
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

    /// Makes the order exact again.
    pub(crate) fn sharpen(&mut self) -> Result<(), Halt> {
        if self.floor.is_some() { self.spread() } else { Ok(()) }
    }

    /// While entries leave out of order, the least priority that there was when they began to.
    #[inline(always)]
    pub(crate) fn floor(&self) -> Option<P> {
        self.floor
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
        if self.ready.is_empty() && self.late.is_empty() { self.open_bucket(false) } else { Ok(()) }
    }

    #[inline(never)]
    fn push_ready(&mut self, priority: P, estimate: E, item: I) -> Result<(), Halt> {
        let (entry, at) = (Entry { priority, estimate, item }, self.ready.len());
        if at > FEW && self.ties.before(&self.ready[at - FEW - 1], &entry) {
            heap::push(&mut self.late, self.ties, entry)?;
        } else {
            grow::push(&mut self.ready, entry)?;
            self.ties.insert_last(&mut self.ready);
        }
        // A search that stays tiny never pays for buckets, and one whose keys fall makes new ones.
        let has_outgrown =
            self.limit == u64::MAX && self.len > FEW && key(&self.ready[0]) < u64::MAX;
        let is_strained = self.late.len() > FEW + self.len / 2;
        if (has_outgrown || is_strained) && P::ZERO.radix_key().is_some() {
            self.spread()
        } else {
            Ok(())
        }
    }

    /// Files every entry afresh, from the least key on.
    #[cold]
    #[inline(never)]
    fn spread(&mut self) -> Result<(), Halt> {
        let mut entries = mem::take(&mut self.ready);
        grow::append(&mut entries, &mut self.late)?;
        while let Some((mut bucket, _)) = self.buckets.take_first() {
            grow::append(&mut entries, &mut bucket)?;
        }
        self.floor = None;
        self.refile(entries)?;
        // The bucket of the base holds one key, so no entry leaves out of order unannounced.
        self.open_bucket(false)
    }

    #[inline(never)]
    fn refile(&mut self, mut entries: Vec<Entry<P, E, I>>) -> Result<(), Halt> {
        self.largest_bucket = self.largest_bucket.max(entries.len());
        let mut least = u64::MAX;
        for entry in &entries {
            least = least.min(key(entry));
        }
        self.buckets.base = if entries.is_empty() { self.buckets.base } else { least };
        for entry in entries.drain(..) {
            self.buckets.file(key(&entry), false, entry)?;
        }
        self.buckets.recycle(entries);
        Ok(())
    }

    /// Refills `ready` from the bucket with the least keys.
    #[inline(never)]
    fn open_bucket(&mut self, is_rough: bool) -> Result<(), Halt> {
        self.floor = None;
        while let Some((mut bucket, is_one_key)) = self.buckets.take_first() {
            let len = bucket.len();
            if is_one_key || len == 1 {
                self.ties.sort_equals(&mut bucket, self.tie_key);
                self.limit = key(&bucket[0]);
            } else if is_rough && len <= MOST_UNSORTED.min(self.len / 4) {
                let least = bucket
                    .iter()
                    .fold(bucket[0].priority, |least, entry| lesser(least, entry.priority));
                (self.floor, self.limit) = (Some(least), least.radix_key().unwrap_or(0));
            } else if len <= FEW {
                for end in 2..=len {
                    self.ties.insert_last(&mut bucket[..end]);
                }
                self.limit = key(&bucket[0]);
            } else {
                self.refile(bucket)?;
                continue;
            }
            self.largest_bucket = self.largest_bucket.max(len);
            self.opened = self.opened.saturating_add(len);
            let emptied = mem::replace(&mut self.ready, bucket);
            self.buckets.recycle(emptied);
            break;
        }
        Ok(())
    }
}

#[inline(always)]
fn key<P: Cost, E, I>(entry: &Entry<P, E, I>) -> u64 {
    entry.priority.radix_key().unwrap_or(0)
}
