//! Buckets by the digit in which a key first differs from a base, for integers and floats alike.

use std::mem;

use crate::model::Halt;
use crate::storage::grow;

const DIGIT_BITS: usize = 6;
const LEVELS: usize = 64_usize.div_ceil(DIGIT_BITS);
/// An emptied bucket is kept for reuse if it is no larger than this.
const KEPT_BYTES: usize = 64 << 10;
const MOST_SPARE: usize = 64;

/// Bucket `64 * level + digit` holds the keys that have that digit at that level, and agree with
/// `base` above it. So at level zero a bucket has one key.
pub(super) struct Radix<T> {
    /// No key that is filed is less.
    pub(super) base: u64,
    buckets: Vec<Vec<T>>,
    occupied: [u64; LEVELS],
    spare: Vec<Vec<T>>,
}

impl<T> Radix<T> {
    /// A bound on the entries that the emptied buckets have room for.
    pub(super) const MOST_IDLE: usize = MOST_SPARE * KEPT_BYTES / 2 / (size_of::<T>() | 1);

    pub(super) fn new() -> Self {
        Self { base: 0, buckets: Vec::new(), occupied: [0; _], spare: Vec::new() }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &T> {
        self.buckets.iter().flatten()
    }

    /// Keys that are `near` mostly agree with the base in all but their last digit.
    #[inline(always)]
    pub(super) fn file(&mut self, key: u64, near: bool, entry: T) -> Result<(), Halt> {
        let at = if near && key ^ self.base < 64 {
            key as usize % 64
        } else {
            // Dividing by a product is quicker, and exact for so few bits.
            let level = (((key ^ self.base) | 1).ilog2() as usize * 43) >> 8;
            64 * level + (key >> (DIGIT_BITS * level)) as usize % 64
        };
        match self.buckets.get_mut(at) {
            Some(bucket) if bucket.len() < bucket.capacity() => grow::push(bucket, entry),
            _ => grow::push(self.prepare(at), entry),
        }
    }

    /// An empty bucket has no room, so each comes here for its first entry.
    #[inline(never)]
    fn prepare(&mut self, at: usize) -> &mut Vec<T> {
        self.occupied[at / 64] |= 1 << (at % 64);
        if at >= self.buckets.len() {
            self.buckets.resize_with((at | 63) + 1, Vec::new);
        }
        if self.buckets[at].capacity() == 0 {
            self.buckets[at] = self.spare.pop().unwrap_or_default();
        }
        &mut self.buckets[at]
    }

    /// Takes out the bucket of the least keys, and says whether they are all one.
    #[inline(always)]
    pub(super) fn take_first(&mut self) -> Option<(Vec<T>, bool)> {
        let level = self.occupied.iter().position(|&digits| digits != 0)?;
        let at = 64 * level + self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] &= self.occupied[level] - 1;
        Some((mem::take(&mut self.buckets[at]), level == 0))
    }

    /// Keeps the room of an empty bucket for the next one that fills, while it is in cache.
    #[inline(always)]
    pub(super) fn recycle(&mut self, bucket: Vec<T>) {
        if bucket.capacity() * size_of::<T>() <= KEPT_BYTES && self.spare.len() < MOST_SPARE {
            self.spare.push(bucket);
        }
    }
}
