//! Catching two states with one index, in a store that keeps no states.

use std::collections::hash_map::Entry as Slot;
use std::fmt::Debug;
use std::hash::Hash;

use foldhash::HashMap;

use crate::model::{Error, Halt, text};
use crate::storage::hash;

/// So many look-ups are all checked, and so many of the sample before another is taken.
const TURN: u32 = 1 << 13;
/// The sample is the indexes that agree in these bits: one in 512.
const SAMPLED_BITS: usize = 511;

/// The hashes of the states at some indexes. A debug build watches all of them. A release build
/// does so for an engine's first few thousand states, and then watches one index in 512.
#[derive(Debug, Default)]
pub(crate) struct Witness {
    mask: usize,
    sample: usize,
    /// A bit for each remainder by 64 that no watched index has.
    pub(super) unwatched: u64,
    looks: u32,
    hashes: HashMap<usize, u32>,
}

impl Witness {
    /// One that watches no index.
    pub(super) fn absent() -> Self {
        Self { sample: 1, unwatched: u64::MAX, ..Self::default() }
    }

    /// Forgets the states, since the next space may number them otherwise.
    #[inline]
    pub(crate) fn clear(&mut self) {
        if self.hashes.capacity() > 64 {
            self.hashes = HashMap::default();
        }
        self.hashes.clear();
    }

    #[inline(always)]
    pub(crate) fn see<T: Clone + Hash + Debug>(
        &mut self,
        index: usize,
        state: &T,
    ) -> Result<(), Halt> {
        if index & self.mask != self.sample {
            return Ok(());
        }
        std::hint::cold_path();
        // The clone lets `state` stay in registers on the way that is usual.
        match self.agrees(index, hash(state) as u32) {
            true => Ok(()),
            false => Err(Error::IndexCollision { state: text(&state.clone()), index }.into()),
        }
    }

    #[cold]
    #[inline(never)]
    fn agrees(&mut self, index: usize, hash: u32) -> bool {
        self.looks = self.looks.wrapping_add(1);
        if self.looks.is_multiple_of(TURN) && !cfg!(debug_assertions) {
            // An odd step goes through every sample in turn.
            (self.mask, self.sample) = (SAMPLED_BITS, (self.sample + 317) & SAMPLED_BITS);
            self.unwatched = !(1 << (self.sample % 64));
            self.hashes.clear();
        }
        match self.hashes.entry(index) {
            Slot::Occupied(known) => *known.get() == hash,
            Slot::Vacant(slot) => *slot.insert(hash) == hash,
        }
    }
}
