//! The store for any space: an arena of states, found through a table of four-byte slots.

use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::mem::needs_drop;

use foldhash::fast::FixedState;

use super::layout::{Layout, NodeId, Pending, RawLayout, RawStorage, Step, Storage};
use crate::direction::Direction;
use crate::error::FirstFailure;
use crate::prefetch::prefetch;
use crate::{Halt, StateSpace, StopReason, Usage, grow};

/// The [`Layout`] for any space, and the default. A state costs its own size, its node's, and 5 to
/// 11 bytes of hash table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hashed;

const FIRST_SLOTS: usize = 64;
/// Up to this many slots the table is kept sparse, since it is in cache and probes are what cost.
const SPARSE_SLOTS: usize = 1 << 17;
/// From this many states on, a lookup tends to miss the cache, and fetching ahead pays.
const BATCH_FROM: usize = 1 << 15;
const BATCH: usize = 16;

#[inline(always)]
pub(crate) fn hash<T: Hash>(state: &T) -> u64 {
    FixedState::default().hash_one(state)
}

/// A slot is zero if empty. Otherwise its low bits, as many as address the table, hold the id plus
/// one, and the rest hold the hash's other bits, which settle nearly every probe without a look at
/// the arena.
#[derive(Debug)]
pub struct Table<T, N> {
    entries: Vec<(T, N)>,
    slots: Vec<u32>,
    /// The hash of each entry, kept only where hashing again would be slow.
    hashes: Vec<u32>,
    grow_at: usize,
    heap: usize,
}

impl<T, N> Default for Table<T, N> {
    fn default() -> Self {
        Self { entries: Vec::new(), slots: Vec::new(), hashes: Vec::new(), grow_at: 0, heap: 0 }
    }
}

fn capacity(slots: usize) -> usize {
    if slots <= SPARSE_SLOTS { slots / 4 } else { (slots / 4 * 3).min(NodeId::LIMIT - 1) }
}

impl<T, N> Table<T, N> {
    const KEEPS_HASHES: bool = needs_drop::<T>() || size_of::<T>() > 32;

    #[inline(always)]
    pub(crate) fn entries(&self) -> &[(T, N)] {
        &self.entries
    }

    pub(crate) fn nodes_mut(&mut self) -> impl Iterator<Item = &mut N> {
        self.entries.iter_mut().map(|(_, node)| node)
    }

    pub(crate) fn into_entries(self) -> Vec<(T, N)> {
        self.entries
    }

    /// Empties the table, at a cost that does not depend on how large it was.
    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.slots.clear();
        self.hashes.clear();
        (self.grow_at, self.heap) = (0, 0);
    }

    /// Empties the table, and keeps it wide enough for `expected` states if that is cheap.
    pub(crate) fn clear_for(&mut self, expected: usize) {
        let mut width = self.slots.len();
        while width > FIRST_SLOTS && capacity(width / 2) > expected {
            width /= 2;
        }
        self.clear();
        self.slots.resize(width, 0);
        self.grow_at = capacity(width);
    }

    pub(crate) fn usage(&self) -> Usage {
        // A doubling that is about to happen counts already, so that it cannot pass the limit.
        let doubles_soon = self.slots.len() > SPARSE_SLOTS / 2
            && self.entries.len() + self.grow_at / 256 + 4096 >= self.grow_at;
        let slots = grow::bytes(&self.slots) << usize::from(doubles_soon);
        let arena = grow::bytes(&self.entries) + grow::bytes(&self.hashes) + self.heap;
        Usage::new(self.entries.len(), slots + arena)
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        self.slots.len().wrapping_sub(1) as u32
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u32) {
        prefetch(&self.slots, (hash & self.mask()) as usize);
    }

    /// Fetches the entry that the hash most likely belongs to, once its slot has arrived.
    #[inline(always)]
    pub(crate) fn prefetch_entry(&self, hash: u32) {
        let mask = self.mask();
        let id = self.slots.get((hash & mask) as usize).map_or(0, |slot| slot ^ (hash & !mask));
        let id = std::hint::select_unpredictable(id <= mask, id, 1);
        prefetch(&self.entries, (id as usize).wrapping_sub(1));
    }
}

impl<T: Hash + Eq, N> Table<T, N> {
    /// The id of `state`, or else the empty slot where it belongs.
    #[inline(always)]
    pub(crate) fn probe(&self, hash: u32, state: &T) -> Result<usize, usize> {
        let mask = self.mask();
        let mut at = (hash & mask) as usize;
        while let Some(&slot) = self.slots.get(at)
            && slot != 0
        {
            if (slot ^ hash) <= mask {
                let id = (slot & mask) as usize - 1;
                if self.entries[id].0 == *state {
                    return Ok(id);
                }
            }
            at = (at + 1) & mask as usize;
        }
        Err(at)
    }

    /// Shows `decide` the entries, the state, its id and its node, and stores what it returns.
    #[inline(always)]
    pub(crate) fn offer<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        hash: u32,
        state: T,
        decide: impl FnOnce(&[(T, N)], &T, NodeId, Option<N>) -> Result<Option<N>, Halt>,
    ) -> Result<(), Halt>
    where
        N: Copy,
    {
        match self.probe(hash, &state) {
            Ok(id) => {
                let known = Some(self.entries[id].1);
                if let Some(node) = decide(&self.entries, &state, NodeId(id as u32), known)? {
                    self.entries[id].1 = node;
                }
            }
            Err(at) => {
                let id = self.entries.len();
                if let Some(node) = decide(&self.entries, &state, NodeId(id as u32), None)? {
                    self.heap += space.heap_bytes(&state);
                    grow::push(&mut self.entries, (state, node))?;
                    if Self::KEEPS_HASHES {
                        grow::push(&mut self.hashes, hash)?;
                    }
                    if id < self.grow_at {
                        self.slots[at] = (hash & !self.mask()) | (id as u32 + 1);
                    } else {
                        self.widen()?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Builds a wider table from the arena, so that the old and the new never exist together.
    #[cold]
    #[inline(never)]
    fn widen(&mut self) -> Result<(), Halt> {
        const AHEAD: usize = 16;
        if self.entries.len() >= NodeId::LIMIT {
            return Err(StopReason::NodeIds.into());
        }
        let factor = if self.slots.len() < SPARSE_SLOTS / 2 { 4 } else { 2 };
        let width = self.slots.len().saturating_mul(factor).max(FIRST_SLOTS);
        self.grow_at = 0;
        self.slots.clear();
        grow::reserve(&mut self.slots, width)?;
        self.slots.resize(width, 0);
        self.grow_at = capacity(width);

        let mask = self.mask();
        let hash_of = |id: usize| match Self::KEEPS_HASHES {
            true => self.hashes[id],
            false => hash(&self.entries[id].0) as u32,
        };
        for id in 0..self.entries.len() {
            if width > SPARSE_SLOTS && id + AHEAD < self.entries.len() {
                prefetch(&self.slots, (hash_of(id + AHEAD) & mask) as usize);
            }
            let hash = hash_of(id);
            let mut at = (hash & mask) as usize;
            while self.slots[at] != 0 {
                at = (at + 1) & mask as usize;
            }
            self.slots[at] = (hash & !mask) | (id as u32 + 1);
        }
        Ok(())
    }
}

impl Layout for Hashed {}
impl<S: StateSpace> Storage<S> for Hashed {}

impl RawLayout for Hashed {
    type Table<T, N> = Table<T, N>;
    type Token<T> = NodeId;

    #[inline(always)]
    fn token<T: Clone>(id: NodeId, _: &T) -> NodeId {
        id
    }

    #[inline(always)]
    fn copy<T: Clone>(id: &NodeId) -> NodeId {
        *id
    }

    #[inline(always)]
    fn state<'a, T, N>(table: &'a Table<T, N>, id: &'a NodeId) -> &'a T {
        &table.entries[id.index()].0
    }

    #[inline(always)]
    fn node<T, N: Copy>(table: &Table<T, N>, id: NodeId) -> Option<N> {
        table.entries.get(id.index()).map(|entry| entry.1)
    }

    #[inline(always)]
    fn set<T, N>(table: &mut Table<T, N>, id: NodeId, node: N) {
        if let Some(entry) = table.entries.get_mut(id.index()) {
            entry.1 = node;
        }
    }

    #[inline(always)]
    fn len<T, N>(table: &Table<T, N>) -> usize {
        table.entries.len()
    }

    fn usage<T, N>(table: &Table<T, N>) -> Usage {
        table.usage()
    }

    fn token_heap<T, N>(_: &Table<T, N>) -> usize {
        0
    }

    #[inline(always)]
    fn prefetch<T, N>(table: &Table<T, N>, id: &NodeId) {
        prefetch(&table.entries, id.index());
    }

    #[inline(always)]
    fn batch<T, N>(table: &Table<T, N>) -> usize {
        if table.entries.len() < BATCH_FROM { 1 } else { BATCH }
    }
}

impl<S: StateSpace> RawStorage<S> for Hashed {
    fn reset<N>(table: &mut Table<S::State, N>, _: &S) -> Result<(), Halt> {
        table.clear();
        Ok(())
    }

    #[inline(always)]
    fn id(_: &S, id: &NodeId) -> NodeId {
        *id
    }

    #[inline]
    fn is<N>(table: &Table<S::State, N>, _: &S, id: NodeId, state: &S::State) -> bool {
        table.entries.get(id.index()).is_some_and(|entry| entry.0 == *state)
    }

    #[inline]
    fn find<N: Copy>(table: &Table<S::State, N>, _: &S, state: &S::State) -> Option<(NodeId, N)> {
        let id = table.probe(hash(state) as u32, state).ok()?;
        Some((NodeId(id as u32), table.entries[id].1))
    }

    #[inline(always)]
    fn offer<N: Copy>(
        table: &mut Table<S::State, N>,
        space: &S,
        state: S::State,
        decide: impl FnOnce(&S::State, NodeId, Option<N>) -> Result<Option<N>, Halt>,
    ) -> Result<(), Halt> {
        let hash = hash(&state) as u32;
        table.offer(
            space,
            hash,
            state,
            #[inline(always)]
            |_, state, id, known| decide(state, id, known),
        )
    }

    #[inline(always)]
    fn expand<'p, D: Direction<S>, N: Copy, P: Copy>(
        table: &mut Table<S::State, N>,
        space: &S,
        parents: impl Iterator<Item = (&'p NodeId, P)>,
        pending: &mut Vec<Pending<S::State, D::Action, S::Cost, P>>,
        mut visit: impl FnMut(
            P,
            Step<'_, S::State, D::Action, S::Cost, Self>,
            Option<N>,
        ) -> Result<Option<N>, Halt>,
    ) -> Result<usize, Halt> {
        let mut failure = FirstFailure::default();
        for (&parent, note) in parents {
            D::moves(
                space,
                &table.entries[parent.index()].0,
                #[inline(always)]
                |action, state, cost| {
                    let hash = hash(&state) as u32;
                    table.prefetch(hash);
                    failure.note(grow::push(
                        pending,
                        Pending { hash, parent, note, action, state, cost },
                    ));
                },
            );
        }
        failure.into_result()?;
        if table.entries.len() >= BATCH_FROM {
            pending.iter().for_each(|waiting| table.prefetch_entry(waiting.hash));
        }
        let moves = pending.len();
        for Pending { hash, parent, note, action, state, cost } in pending.drain(..) {
            table.offer(
                space,
                hash,
                state,
                #[inline(always)]
                |entries, state, id, known| {
                    let parent = &entries[parent.index()].0;
                    visit(
                        note,
                        Step { parent, action, state, cost, id, layout: PhantomData },
                        known,
                    )
                },
            )?;
        }
        Ok(moves)
    }
}
