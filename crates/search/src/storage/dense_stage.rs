//! The labels of one stage of a layered search, found by their states' indexes.

use crate::model::{Halt, StateSpace, StopReason};
use crate::storage::{NodeId, Storage, Usage, Witness, grow};

/// Where the window waits between stages, so that a stage's first state moves it.
const PARKED: usize = 1 << (usize::BITS - 1);

/// A label with a value that no state has.
pub(crate) trait Vacancy: Copy {
    fn vacant() -> Self;
    fn is_vacant(&self) -> bool;
}

/// `slots` is a window on the indexes from `first`, which moves and grows to cover the stage.
#[derive(Debug)]
pub(crate) struct DenseStage<T, L> {
    /// The states, each with its slot.
    entries: Vec<(T, u32)>,
    slots: Vec<L>,
    first: usize,
    heap: usize,
    witness: Witness,
}

default_fields!([T, L] DenseStage<T, L> { entries, slots, first: PARKED, heap, witness });

impl<T, L> DenseStage<T, L> {
    pub(crate) fn usage(&self) -> Usage {
        Usage::of_slice(&self.slots)
            + Usage::new(self.entries.len(), grow::bytes(&self.entries) + self.heap)
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.slots.clear();
        self.witness.clear();
        (self.first, self.heap) = (PARKED, 0);
    }
}

impl<T: Clone + std::hash::Hash + std::fmt::Debug, L: Vacancy> DenseStage<T, L> {
    /// Moves the entries to `finished`, and returns the heap memory that their states own.
    pub(crate) fn finish(&mut self, finished: &mut Vec<(T, L)>) -> Result<usize, Halt> {
        let slots = &mut self.slots[..];
        let take = |(state, at)| (state, std::mem::replace(&mut slots[at as usize], L::vacant()));
        finished.clear();
        finished.try_reserve(self.entries.len()).map_err(|_| StopReason::Allocation)?;
        finished.extend(self.entries.drain(..).map(take));
        self.first = PARKED;
        Ok(std::mem::take(&mut self.heap))
    }

    pub(crate) fn get(&self, index: usize) -> Option<L> {
        self.slots.get(index.wrapping_sub(self.first)).copied().filter(|label| !label.is_vacant())
    }

    /// Calls `merge` with the label of `state`, which is vacant if the state is new. `allow` is
    /// asked before the window grows, with what this store will then hold.
    #[inline(always)]
    pub(crate) fn offer<S: StateSpace<State = T>, K: Storage<S>>(
        &mut self,
        space: &S,
        state: T,
        merge: impl FnOnce(&mut L),
        allow: impl FnOnce(Usage) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (index, heap) = (K::key(space, &state), space.heap_bytes(&state));
        self.witness.see(index, &state)?;
        let mut at = index.wrapping_sub(self.first);
        let slot = match self.slots.get_mut(at) {
            Some(slot) => slot,
            None => {
                std::hint::cold_path();
                let count = K::index_count(space);
                if index >= count {
                    return Err(Halt::index(&state.clone(), index, count));
                }
                at = self.cover(index, count, allow)?;
                &mut self.slots[at]
            }
        };
        let is_new = slot.is_vacant();
        merge(slot);
        self.heap += heap * usize::from(is_new);
        grow::push_if(&mut self.entries, is_new, (state, at as u32))
    }

    /// Centres the window on the stage and `index`, with room for as much again, and returns the
    /// slot of `index`.
    #[cold]
    #[inline(never)]
    fn cover(
        &mut self,
        index: usize,
        count: usize,
        allow: impl FnOnce(Usage) -> Result<(), Halt>,
    ) -> Result<usize, Halt> {
        let indexes = || self.entries.iter().map(|entry| self.first + entry.1 as usize);
        let (low, high) = (indexes().fold(index, usize::min), indexes().fold(index, usize::max));
        let span = high - low + 1;
        let width = span.saturating_mul(2).max(self.slots.len()).min(count);
        if width >= NodeId::LIMIT || high >= count {
            return Err(StopReason::NodeIds.into());
        }
        let more = width.saturating_sub(self.slots.len());
        if more > 0 {
            allow(self.usage() + Usage::new(0, (more + self.entries.len()) * size_of::<L>()))?;
            grow::reserve(&mut self.slots, more)?;
        }
        let take =
            |entry: &(T, u32)| std::mem::replace(&mut self.slots[entry.1 as usize], L::vacant());
        let labels = grow::collect(self.entries.iter().map(take))?;
        self.slots.resize(width, L::vacant());
        let first = low.saturating_sub((width - span) / 2).min(count - width);
        for ((_, at), label) in self.entries.iter_mut().zip(labels) {
            *at = (self.first + *at as usize - first) as u32;
            self.slots[*at as usize] = label;
        }
        self.first = first;
        Ok(index - first)
    }
}
