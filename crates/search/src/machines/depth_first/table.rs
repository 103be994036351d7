//! A transposition table: some of the states that were expanded, in a bounded amount of memory.

use std::cmp::Reverse;
use std::mem;

use crate::model::{Cost, Halt, StateSpace};
use crate::run::Budget;
use crate::storage::{Usage, covers, grow, hash};

const FIRST_SLOTS: usize = 256;

/// A state is skipped only if one that is no worse was expanded in this pass at no greater cost, or
/// in any pass at a lower one. The table holds nothing learnt from below a state, so cycles cannot
/// make it wrong, and losing an entry only repeats work.
pub(super) struct Table<T, C> {
    /// The bytes that it may take: none if there is to be no table.
    room: usize,
    /// Whether states may share a key.
    by_key: bool,
    /// The hash of each slot's key, or zero if it is empty.
    tags: Vec<u32>,
    slots: Vec<Option<Entry<T, C>>>,
    len: usize,
    /// The number of entries at which to add slots.
    grows_at: usize,
    heap: usize,
    /// The number of entries made, and what it was when this pass began.
    clock: u64,
    pass_began: u64,
    /// Whether the next state is the last one again, after a pause.
    pub(super) is_repeating: bool,
}

#[derive(Clone)]
struct Entry<T, C> {
    state: T,
    cost: C,
    depth: u32,
    made: u64,
}

impl<T, C> Table<T, C> {
    pub(super) fn new(room: usize, by_key: bool) -> Self {
        let (tags, slots) = (Vec::new(), Vec::new());
        Self {
            room,
            by_key,
            tags,
            slots,
            len: 0,
            grows_at: 0,
            heap: 0,
            clock: 0,
            pass_began: 0,
            is_repeating: false,
        }
    }

    #[inline]
    pub(super) fn is_used(&self) -> bool {
        self.room != 0
    }

    pub(super) fn begin_pass(&mut self) {
        self.pass_began = self.clock;
    }

    pub(super) fn usage(&self) -> Usage {
        Usage::new(self.len, self.heap) + Usage::of_slice(&self.tags) + Usage::of_slice(&self.slots)
    }

    /// The slots that may hold `tag`. States that share a key need room side by side.
    fn window(&self, tag: u32) -> std::ops::Range<usize> {
        let width = self.tags.len().min(if self.by_key { 64 } else { 8 });
        let first = ((u64::from(tag) * (self.tags.len() - width + 1) as u64) >> 32) as usize;
        first..first + width
    }
}

impl<T: Clone + std::hash::Hash, C: Cost> Table<T, C> {
    /// Whether `state` can be skipped. If not, it is entered as expanded.
    #[inline(never)]
    pub(super) fn skips<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        state: &T,
        cost: C,
        depth: u32,
        budget: &mut Budget<'_, S>,
    ) -> bool {
        if mem::take(&mut self.is_repeating) {
            return false;
        }
        let canonical = budget.settings.symmetry.then(|| budget.class_of(space, state.clone()));
        let state = canonical.as_ref().unwrap_or(state);
        if self.len >= self.grows_at && self.grow(space.heap_bytes(state)).is_err() {
            self.room = self.usage().bytes().max(1);
        }
        let key = budget.key_of(space, state);
        let tag = (key.unwrap_or_else(|| hash(state)) >> 32) as u32 | 1;
        let window = self.window(tag);
        let mut place = None;
        for at in window.clone() {
            if self.tags[at] == 0 {
                place.get_or_insert(at);
                break;
            }
            if self.tags[at] == tag
                && let Some(known) = &self.slots[at]
            {
                let is_as_cheap =
                    known.cost < cost || (known.cost == cost && known.made >= self.pass_began);
                if is_as_cheap && covers(space, key, &known.state, state) {
                    return true;
                }
                if place.is_none() && cost <= known.cost && covers(space, key, state, &known.state)
                {
                    place = Some(at);
                }
            }
        }
        // The deepest entry spares the least work, and the oldest is the least likely to be met.
        let worth = |&at: &usize| self.slots[at].as_ref().map(|old| (Reverse(old.depth), old.made));
        if let Some(at) = place.or_else(|| window.min_by_key(worth)) {
            let freed = self.slots[at].as_ref().map_or(0, |old| space.heap_bytes(&old.state));
            let state = state.clone();
            let owned = space.heap_bytes(&state);
            if owned <= freed || self.usage().bytes() + (owned - freed) <= self.room {
                self.heap = (self.heap + owned).saturating_sub(freed);
                self.len += usize::from(mem::replace(&mut self.tags[at], tag) == 0);
                self.slots[at] = Some(Entry { state, cost, depth, made: self.clock });
                self.clock += 1;
            }
        }
        false
    }

    /// Doubles the slots if there is room, so that a small search touches little memory.
    #[cold]
    fn grow(&mut self, heap: usize) -> Result<(), Halt> {
        let slot = size_of::<u32>() + size_of::<Option<Entry<T, C>>>();
        let most = (self.room / (slot + heap)).min(self.room.saturating_sub(self.heap) / slot);
        let size = (2 * self.slots.len()).max(FIRST_SLOTS).min(most).min(u32::MAX as usize);
        self.grows_at = usize::MAX;
        if size <= self.slots.len() + self.slots.len() / 8 {
            return Ok(());
        }
        let (tags, slots) = (grow::filled(0, size)?, grow::filled(None, size)?);
        let old = (mem::replace(&mut self.tags, tags), mem::replace(&mut self.slots, slots));
        (self.len, self.grows_at) = (0, size / 4);
        for (tag, entry) in old.0.into_iter().zip(old.1).filter(|(tag, _)| *tag != 0) {
            if let Some(at) = self.window(tag).find(|&at| self.tags[at] == 0) {
                (self.tags[at], self.slots[at]) = (tag, entry);
                self.len += 1;
            }
        }
        Ok(())
    }
}
