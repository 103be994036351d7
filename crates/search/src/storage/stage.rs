//! The states of one stage of a layered search, each with its best label.

use std::hash::Hash;
use std::hint::{cold_path, select_unpredictable};

use crate::model::{Halt, StopReason};
use crate::storage::{NodeId, Usage, grow, hash};

/// Up to this many slots, only one in sixteen is used, so that two states seldom share one.
const SPARSE_SLOTS: usize = 1 << 16;

/// Whether a state is new to its stage is a coin toss, so this table takes both cases without a
/// branch. A slot holds `base` plus a place in `entries`, and raising `base` empties every slot.
#[derive(Debug)]
pub(crate) struct Stage<T, L> {
    entries: Vec<(T, L)>,
    slots: Vec<u32>,
    base: u32,
    grow_at: usize,
    heap: usize,
}

default_fields!([T, L] Stage<T, L> { entries, slots, base: 1, grow_at, heap });

impl<T, L> Stage<T, L> {
    pub(crate) fn usage(&self) -> Usage {
        let doubles_soon = self.slots.len() >= SPARSE_SLOTS
            && self.entries.len() + self.grow_at / 256 + 4096 >= self.grow_at;
        let slots = grow::bytes(&self.slots) << usize::from(doubles_soon);
        Usage::new(self.entries.len(), slots + grow::bytes(&self.entries) + self.heap)
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.slots.clear();
        (self.base, self.grow_at, self.heap) = (1, 0, 0);
    }

    /// Moves the entries to `finished`, and returns the heap memory that their states own.
    pub(crate) fn finish(&mut self, finished: &mut Vec<(T, L)>) -> usize {
        finished.clear();
        std::mem::swap(&mut self.entries, finished);
        self.base += finished.len() as u32;
        if self.base as usize > NodeId::LIMIT {
            self.slots.fill(0);
            self.base = 1;
        }
        std::mem::take(&mut self.heap)
    }
}

impl<T: Eq + Hash, L: Copy> Stage<T, L> {
    pub(crate) fn get(&self, state: &T) -> Option<L> {
        let (width, first) = (self.slots.len(), hash(state) as usize);
        let slots = (0..width).map(|probe| self.slots[first.wrapping_add(probe) & (width - 1)]);
        let mut run =
            slots.map_while(|slot| self.entries.get(slot.wrapping_sub(self.base) as usize));
        run.find(|entry| entry.0 == *state).map(|entry| entry.1)
    }

    /// Gives `state` the `label` if it has none, and then calls `merge` with the one that it has.
    #[inline(always)]
    pub(crate) fn offer(
        &mut self,
        state: T,
        heap: usize,
        label: L,
        merge: impl FnOnce(&mut L),
    ) -> Result<(), Halt> {
        let len = self.entries.len();
        if len >= self.grow_at {
            self.widen()?;
        }
        let mut at = hash(&state) as usize;
        // The state goes in on trial. An empty slot leads to it, and a duplicate is taken out again.
        grow::push(&mut self.entries, (state, label))?;
        let (entries, slots, base) = (&mut self.entries[..], &mut self.slots[..], self.base);
        let place = loop {
            at &= slots.len() - 1;
            let place = slots[at].wrapping_sub(base) as usize;
            let place = select_unpredictable(place < len, place, len);
            if entries[place].0 == entries[len].0 || {
                cold_path();
                place == len
            } {
                break place;
            }
            at += 1;
        };
        slots[at] = base + place as u32;
        merge(&mut entries[place].1);
        self.heap += heap * usize::from(place == len);
        self.entries.truncate(len + usize::from(place == len));
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn widen(&mut self) -> Result<(), Halt> {
        if self.entries.len() >= NodeId::LIMIT {
            return Err(StopReason::NodeIds.into());
        }
        let width = self.slots.len().saturating_mul(2).max(64);
        self.grow_at = 0;
        self.slots.clear();
        grow::reserve(&mut self.slots, width)?;
        self.slots.resize(width, 0);
        self.grow_at = (width / if width < SPARSE_SLOTS { 16 } else { 2 }).min(NodeId::LIMIT);
        for (place, (state, _)) in (self.base..).zip(&self.entries) {
            let mut at = hash(state) as usize & (width - 1);
            while self.slots[at] != 0 {
                at = (at + 1) & (width - 1);
            }
            self.slots[at] = place;
        }
        Ok(())
    }
}
