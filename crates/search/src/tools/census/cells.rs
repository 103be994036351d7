//! Two bits for each index, shared among threads.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::model::Halt;
use crate::storage::{grow, prefetch};

const PER_WORD: usize = 32;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
/// Words written between two looks at the limits.
const PIECE: usize = 1 << 20;

/// The bit that marks the states of one layer. Layers take turns with the two.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

impl Mark {
    pub(super) const FIRST: Self = Self(0);

    pub(super) fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A cell has no bit while its state is unseen, its layer's [`Mark`] while it waits, and both once
/// it has been taken for expansion. Bits are only ever set, so no order among threads is needed.
pub(super) struct Cells(Vec<AtomicU64>);

#[inline(always)]
fn locate(index: usize) -> (usize, usize) {
    (index / PER_WORD, index % PER_WORD * 2)
}

impl Cells {
    pub(super) fn bytes_for(count: usize) -> usize {
        count.div_ceil(PER_WORD) * size_of::<AtomicU64>()
    }

    /// `count` unseen cells. Gigabytes take a while to clear, so `pause` is called now and then.
    pub(super) fn new(
        count: usize,
        mut pause: impl FnMut() -> Result<(), Halt>,
    ) -> Result<Self, Halt> {
        let (mut words, len) = (Vec::new(), count.div_ceil(PER_WORD));
        pause()?;
        grow::reserve(&mut words, len)?;
        while words.len() < len {
            words.resize_with(len.min(words.len() + PIECE), AtomicU64::default);
            pause()?;
        }
        Ok(Self(words))
    }

    pub(super) fn words(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, index: usize) {
        prefetch(&self.0, locate(index).0);
    }

    #[inline(always)]
    pub(super) fn is_unseen(&self, index: usize) -> bool {
        let (word, shift) = locate(index);
        self.0[word].load(Relaxed) >> shift & 3 == 0
    }

    /// Sets a bit of a cell, and says whether this call was the first to do so.
    #[inline(always)]
    pub(super) fn set(&self, index: usize, mark: Mark) -> bool {
        let (word, shift) = locate(index);
        let bit = 1 << (shift + mark.0);
        self.0[word].fetch_or(bit, Relaxed) & bit == 0
    }

    #[inline(always)]
    fn waiting_bits(&self, word: usize, mark: Mark) -> u64 {
        let bits = self.0[word].load(Relaxed);
        bits >> mark.0 & !(bits >> mark.other().0) & LOW_BITS
    }

    /// The indexes in `word` that wait with `mark`, in order.
    pub(super) fn waiting(&self, word: usize, mark: Mark) -> impl Iterator<Item = usize> {
        indexes(word, self.waiting_bits(word, mark))
    }

    /// As [`waiting`](Self::waiting), and they wait no longer.
    #[inline(always)]
    pub(super) fn take(&self, word: usize, mark: Mark) -> impl Iterator<Item = usize> {
        let bits = self.waiting_bits(word, mark);
        if bits != 0 {
            self.0[word].fetch_or(bits << mark.other().0, Relaxed);
        }
        indexes(word, bits)
    }
}

#[inline(always)]
fn indexes(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (bits != 0).then(|| bits.trailing_zeros() as usize / 2)?;
        bits &= bits - 1;
        Some(word * PER_WORD + cell)
    })
}
