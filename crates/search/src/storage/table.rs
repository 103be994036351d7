//! A hash table built for search: an arena of states, found through [lines](super::line) of ids.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;
use std::mem::needs_drop;

use foldhash::fast::FixedState;

use super::line::{Line, WAYS, append, append_bytewise, count, first_id, matches};
use crate::model::{Halt, StateSpace, StopReason};
use crate::storage::{NodeId, Usage, grow, prefetch_at};

const FIRST_LINES: usize = 4;
/// Up to this many lines the table is kept sparse and grows fourfold, since it is in cache.
const SPARSE_LINES: usize = 1 << 12;
/// From this many lines on it is kept full, since memory is then what limits a search.
const CROWDED_LINES: usize = 1 << 18;

#[inline(always)]
pub(crate) fn hash<T: Hash>(state: &T) -> u64 {
    FixedState::default().hash_one(state)
}

fn wider(lines: usize) -> usize {
    lines.saturating_mul(if lines <= SPARSE_LINES { 4 } else { 2 })
}

fn capacity(lines: usize) -> usize {
    match lines {
        ..=SPARSE_LINES => 6 * lines,
        CROWDED_LINES.. => (21 * (lines / 2)).min(NodeId::LIMIT - 1),
        _ => 9 * lines,
    }
}

/// The lines of a table. They know nothing of its states, and so are compiled once.
#[derive(Debug)]
struct Lines {
    /// It holds `mask + 1` lines from the byte `first` on. An over-aligned type would lose `realloc`.
    words: Vec<u32>,
    first: usize,
    mask: usize,
    /// How many ids they take before they must grow.
    room: usize,
}

#[allow(unsafe_code, reason = "the bounds checks are a tenth of a small search")]
impl Lines {
    #[inline]
    fn new() -> Self {
        // A zero that the compiler can see becomes `calloc`, which bypasses the allocator's quickest way.
        let words = std::iter::repeat_n(std::hint::black_box(0), 16 * FIRST_LINES).collect();
        Self { words, first: 0, mask: FIRST_LINES - 1, room: capacity(FIRST_LINES) }
    }

    #[inline(always)]
    fn get(&self, at: usize) -> &Line {
        // SAFETY: `new` and `blank` keep `mask + 1` lines in `words` from `first` on.
        unsafe { &*self.words.as_ptr().byte_add(self.first).add(16 * (at & self.mask)).cast() }
    }

    #[inline(always)]
    fn get_mut(&mut self, at: usize) -> &mut Line {
        // SAFETY: as in `get`.
        unsafe {
            &mut *self.words.as_mut_ptr().byte_add(self.first).add(16 * (at & self.mask)).cast()
        }
    }

    /// Makes them `lines` empty ones. After a failure they are as they were.
    fn blank(&mut self, lines: usize) -> Result<(), Halt> {
        let (words, held) = (16 * (lines + 1), self.words.len());
        grow::reserve(&mut self.words, words.saturating_sub(held))?;
        self.words.clear();
        self.words.resize(words, 0);
        self.first = 4 * self.words.as_ptr().align_offset(size_of::<Line>()).min(16);
        (self.mask, self.room) = (lines - 1, capacity(lines));
        Ok(())
    }

    /// Enters the ids from `first` on, which have these hashes.
    #[inline(never)]
    fn fill(&mut self, first: usize, hashes: &[u32]) {
        for (id, &hash) in (first as u32..).zip(hashes) {
            let line = self.get_mut(hash as usize);
            if count(line) < WAYS {
                append_bytewise(line, hash, id);
            } else {
                self.overflow(hash, id);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn overflow(&mut self, hash: u32, id: u32) {
        let mut at = hash as usize;
        while count(self.get(at)) >= WAYS {
            at = at.wrapping_add(1);
        }
        append_bytewise(self.get_mut(at), hash, id);
    }
}

/// States `T` with nodes `N`, numbered in the order in which they were added.
#[derive(Debug)]
pub struct Table<T, N> {
    entries: Vec<(T, N)>,
    lines: Lines,
    /// The hash of each entry, kept only where hashing again would be slow.
    hashes: Vec<u32>,
    heap: usize,
}

default_fields!([T, N] Table<T, N> { entries, lines: Lines::new(), hashes, heap });

impl<T, N> Table<T, N> {
    const KEEPS_HASHES: bool = needs_drop::<T>() || size_of::<T>() > 32;

    #[inline(always)]
    pub(crate) fn entries(&self) -> &[(T, N)] {
        &self.entries
    }

    #[inline(always)]
    pub(crate) fn node_mut(&mut self, id: usize) -> Option<&mut N> {
        self.entries.get_mut(id).map(|(_, node)| node)
    }

    pub(crate) fn into_entries(self) -> Vec<(T, N)> {
        self.entries
    }

    /// Empties the table, at a cost that does not depend on how large it was.
    #[inline]
    pub(crate) fn clear(&mut self) -> Result<(), Halt> {
        if self.entries.is_empty() {
            return Ok(());
        }
        self.entries.clear();
        self.hashes.clear();
        self.heap = 0;
        self.lines.blank(FIRST_LINES)
    }

    pub(crate) fn usage(&self) -> Usage {
        let near = if self.lines.mask >= SPARSE_LINES { self.lines.room / 256 + 4096 } else { 0 };
        let (lines, states) = (self.line_bytes(0), self.entries.len());
        Usage { states, bytes: lines + self.arena_bytes(0), soon: self.line_bytes(near) - lines }
    }

    /// The usage once `more` states have been added, without their heap memory.
    pub(crate) fn usage_after(&self, more: usize) -> Usage {
        let after = self.line_bytes(more) + self.arena_bytes(more);
        Usage::new(self.entries.len(), after.max(self.usage().bytes()))
    }

    fn line_bytes(&self, more: usize) -> usize {
        let mut lines = self.lines.mask + 1;
        while capacity(lines) < (self.entries.len() + more).min(NodeId::LIMIT - 1) {
            lines = wider(lines);
        }
        lines * size_of::<Line>()
    }

    fn arena_bytes(&self, more: usize) -> usize {
        let entry = size_of::<(T, N)>() + if Self::KEEPS_HASHES { size_of::<u32>() } else { 0 };
        (self.entries.len() + more) * entry + self.heap
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u32) {
        prefetch_at(self.lines.get(hash as usize));
    }

    /// Fetches the entry that the state with this hash probably has, or the next line if its own
    /// is full, and returns the hint for [`offer`](Self::offer). It takes no branch, which would be
    /// mispredicted.
    #[inline(always)]
    pub(crate) fn prefetch_entry(&self, hash: u32) -> u32 {
        let line = self.lines.get(hash as usize);
        let found = matches(line, hash);
        let id = first_id(line, found | 1 << 15);
        let entry = self.entries.as_ptr().wrapping_add(id).cast::<u8>();
        let beyond = line.as_ptr().cast::<u8>().wrapping_add(((count(line) + 16 - WAYS) & 16) * 4);
        let wanted = select_unpredictable(found != 0, entry, beyond);
        prefetch_at(wanted);
        // An entry of such a size may end on the next cache line.
        if !size_of::<(T, N)>().is_power_of_two() && size_of::<(T, N)>() > 16 {
            prefetch_at(wanted.wrapping_add(size_of::<(T, N)>() - 1));
        }
        select_unpredictable(found != 0, id as u32, u32::MAX)
    }
}

impl<T: Hash + Eq, N> Table<T, N> {
    /// The id of `state`, or else the line that it belongs in.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u32, state: &T) -> Result<usize, usize> {
        let mut at = hash as usize;
        loop {
            let line = self.lines.get(at);
            let mut found = matches(line, hash);
            while found != 0 {
                let id = first_id(line, found);
                if self.entries.get(id).is_some_and(|entry| entry.0 == *state) {
                    return Ok(id);
                }
                found &= found - 1;
            }
            if count(line) < WAYS {
                return Err(at);
            }
            at = at.wrapping_add(1);
        }
    }

    /// Adds an entry that owns `heap` bytes, in the `line` that [`find`](Self::find) has just given.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        line: usize,
        hash: u32,
        entry: (T, N),
        heap: usize,
    ) -> Result<(), Halt> {
        let id = self.entries.len();
        grow::push(&mut self.entries, entry)?;
        self.heap += heap;
        if Self::KEEPS_HASHES {
            grow::push(&mut self.hashes, hash)?;
        }
        if id >= self.lines.room {
            self.rebuild(wider(self.lines.mask + 1))?;
        } else {
            append(self.lines.get_mut(line), hash, id as u32);
        }
        Ok(())
    }

    /// Shows `decide` the entries, the state, its id and its node, and stores what it returns. A
    /// `hint` is the id that the state probably has, which spares the look-up.
    #[inline(always)]
    pub(crate) fn offer<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        (hash, hint): (u32, Option<u32>),
        state: T,
        decide: impl FnOnce(&[(T, N)], &T, NodeId, Option<N>) -> Result<Option<N>, Halt>,
    ) -> Result<(), Halt>
    where
        N: Copy,
    {
        let is_right = |&id: &usize| self.entries.get(id).is_some_and(|entry| entry.0 == state);
        let found = match hint.map(|id| id as usize).filter(is_right) {
            Some(id) => Ok(id),
            None => self.find(hash, &state),
        };
        let (id, known) =
            found.map_or((self.entries.len(), None), |id| (id, Some(self.entries[id].1)));
        let Some(node) = decide(&self.entries, &state, NodeId(id as u32), known)? else {
            return Ok(());
        };
        let Err(line) = found else {
            self.entries[id].1 = node;
            return Ok(());
        };
        let heap = space.heap_bytes(&state);
        self.add(line, hash, (state, node), heap)
    }

    /// Drops the first `count` entries in place, and numbers the others from zero.
    pub(crate) fn drop_first<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        count: usize,
    ) -> Result<(), Halt> {
        let freed = self.entries.drain(..count).map(|(state, _)| space.heap_bytes(&state));
        self.heap = self.heap.saturating_sub(freed.sum());
        self.hashes.drain(..count.min(self.hashes.len()));
        let mut lines = self.lines.mask + 1;
        while lines > FIRST_LINES && capacity(lines / 2) > 2 * self.entries.len() {
            lines /= 2;
        }
        self.rebuild(lines)
    }

    /// Fills the lines from the arena, so that the old and the new never exist together.
    #[cold]
    #[inline(never)]
    fn rebuild(&mut self, lines: usize) -> Result<(), Halt> {
        const CHUNK: usize = 64;
        if self.entries.len() >= NodeId::LIMIT {
            return Err(StopReason::NodeIds.into());
        }
        self.lines.blank(lines)?;
        let mut hashes = [0; CHUNK];
        for (first, entries) in (0..).step_by(CHUNK).zip(self.entries.chunks(CHUNK)) {
            for (at, (to, entry)) in hashes.iter_mut().zip(entries).enumerate() {
                *to = if Self::KEEPS_HASHES {
                    self.hashes[first + at]
                } else {
                    hash(&entry.0) as u32
                };
                prefetch_at(self.lines.get(*to as usize));
            }
            self.lines.fill(first, &hashes[..entries.len()]);
        }
        Ok(())
    }
}
