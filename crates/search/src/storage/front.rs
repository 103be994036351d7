//! The states of one layer that no other dominates at as low a cost.

use std::hash::Hash;

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use indexmap::map::Entry as Slot;
use smallvec::SmallVec;

use crate::model::{Cost, Halt, StateSpace, StopReason, is_no_worse};
use crate::storage::{NodeId, Rank, Usage, grow, hash};

/// A longer list is not searched for each new state, but swept once when the layer is whole.
const SHORT_LIST: usize = 12;

type List = SmallVec<[u32; 2]>;

/// A state, its cost, and what else the search keeps of it.
#[derive(Debug)]
pub(crate) struct Entry<T, C, L> {
    pub(crate) state: T,
    pub(crate) cost: C,
    pub(crate) data: L,
    is_dropped: bool,
}

/// One flat array, and for each hash of a key the places of the states that have it.
#[derive(Debug)]
pub(crate) struct Front<T, C, L> {
    entries: Vec<Entry<T, C, L>>,
    lists: IndexMap<u32, List, FixedState>,
    /// The places of the long lists.
    long: Vec<usize>,
    heap: usize,
    /// The most entries and the most lists of this search, whose memory stays in use.
    most: (usize, usize),
    ranks: Vec<Rank<C>>,
    unbeaten: Vec<u32>,
    /// How many of `ranks` a sweep that was stopped has been through.
    swept: usize,
}

default_fields!([T, C, L] Front<T, C, L> {
    entries, lists, long, heap, most, ranks, unbeaten, swept,
});

impl<T, C, L> Front<T, C, L> {
    /// The number of entries, dropped ones included.
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Empties it for a new search.
    pub(crate) fn reset(&mut self) {
        self.clear();
        self.most = (0, 0);
    }

    pub(crate) fn clear(&mut self) {
        self.drain().for_each(drop);
        self.long.clear();
        self.swept = 0;
    }

    pub(crate) fn usage(&self) -> Usage {
        Usage::new(self.len(), self.bytes(self.most()))
    }

    /// About how much `count` copies of its entries would take in another front.
    pub(crate) fn bytes_for(&self, count: usize) -> usize {
        self.bytes((self.len(), self.lists.len())) / self.len().max(1) * count.min(self.len())
    }

    #[inline]
    fn most(&self) -> (usize, usize) {
        (self.most.0.max(self.len()), self.most.1.max(self.lists.len()))
    }

    fn bytes(&self, (entries, lists): (usize, usize)) -> usize {
        // A key has its hash twice, and an index in a table that is held three times as it doubles.
        let spilled = 2 * entries.saturating_sub(lists) * size_of::<u32>();
        let lists = lists * (size_of::<List>() + 48) + spilled;
        let sweep = if self.long.is_empty() { 0 } else { self.len() * size_of::<Rank<C>>() };
        lists + sweep + entries * size_of::<Entry<T, C, L>>() + self.heap
    }

    /// The entries that have not been dropped, with their places.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &Entry<T, C, L>)> {
        (0..).zip(&self.entries).filter(|(_, entry)| !entry.is_dropped)
    }

    /// As [`iter`](Self::iter), and leaves the front empty.
    #[inline]
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = (u32, Entry<T, C, L>)> {
        self.most = self.most();
        // Clearing takes time for the whole table, which a far wider layer may have left.
        if self.lists.capacity() > 256 * (self.lists.len() + 4) {
            self.lists = IndexMap::default();
        }
        self.lists.clear();
        self.heap = 0;
        (0..).zip(self.entries.drain(..)).filter(|(_, entry)| !entry.is_dropped)
    }

    #[inline]
    fn make_room(&mut self) -> Result<(), Halt> {
        if self.entries.len() >= NodeId::LIMIT {
            return Err(StopReason::NodeIds.into());
        }
        if self.lists.len() == self.lists.capacity() {
            self.lists.try_reserve(1).map_err(|_| StopReason::Allocation)?;
        }
        Ok(())
    }
}

/// Whether `a` makes `b` needless, if it costs no more. Without a `key` only `b` itself does.
#[inline(always)]
pub(crate) fn covers<S: StateSpace>(
    space: &S,
    key: Option<u64>,
    a: &S::State,
    b: &S::State,
) -> bool {
    if key.is_some() { is_no_worse(space, a, b) } else { a == b }
}

#[inline(always)]
fn list_of<T: Hash>(state: &T, key: Option<u64>) -> u32 {
    key.unwrap_or_else(|| hash(state)) as u32
}

// Each state comes with the hash of its dominance key, if it is to be compared with others.
impl<T: Hash, C: Cost, L> Front<T, C, L> {
    /// Keeps `state` in place of those that it dominates, unless it is dominated itself or `admit`
    /// gives it no data. `admit` is shown the data of the same state if that is known.
    #[inline(always)]
    pub(crate) fn offer<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        (state, key): (T, Option<u64>),
        cost: C,
        admit: impl FnOnce(&T, Option<&L>) -> Result<Option<L>, Halt>,
    ) -> Result<(), Halt> {
        self.make_room()?;
        let mut slot = self.lists.entry(list_of(&state, key));
        let mut replaced = None;
        if let Slot::Occupied(list) = &mut slot
            && let list = list.get_mut()
            && (list.len() <= SHORT_LIST || key.is_none())
        {
            for place in (0..list.len()).rev() {
                let at = list[place] as usize;
                let entry = &mut self.entries[at];
                if entry.cost <= cost && covers(space, key, &entry.state, &state) {
                    return Ok(());
                }
                if cost <= entry.cost && covers(space, key, &state, &entry.state) {
                    if replaced.is_some() {
                        entry.is_dropped = true;
                        list.swap_remove(place);
                    } else {
                        replaced = Some(at);
                    }
                }
            }
        }
        let same = replaced.filter(|_| key.is_none()).map(|at| &self.entries[at].data);
        let Some(data) = admit(&state, same)? else { return Ok(()) };
        self.heap += space.heap_bytes(&state);
        let new = Entry { state, cost, data, is_dropped: false };
        if let Some(entry) = replaced.map(|at| &mut self.entries[at]) {
            self.heap = self.heap.saturating_sub(space.heap_bytes(&entry.state));
            *entry = new;
            return Ok(());
        }
        let place = slot.index();
        // `or_default` is not inlined, and a call would keep `slot` out of the registers.
        let list = match slot {
            Slot::Occupied(list) => list.into_mut(),
            Slot::Vacant(slot) => slot.insert(List::new()),
        };
        list.push(self.entries.len() as u32);
        if key.is_some() && list.len() == SHORT_LIST + 1 {
            grow::push(&mut self.long, place)?;
        }
        grow::push(&mut self.entries, new)
    }

    /// Keeps `state` without comparing it to any other.
    pub(crate) fn push<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        (state, key): (T, Option<u64>),
        cost: C,
        data: L,
    ) -> Result<(), Halt> {
        self.make_room()?;
        self.lists.entry(list_of(&state, key)).or_default().push(self.entries.len() as u32);
        self.heap += space.heap_bytes(&state);
        grow::push(&mut self.entries, Entry { state, cost, data, is_dropped: false })
    }

    /// The entries that may have the key of `state`, the newest first.
    pub(crate) fn rivals(
        &self,
        state: &T,
        key: Option<u64>,
    ) -> impl Iterator<Item = &Entry<T, C, L>> {
        let list = self.lists.get(&list_of(state, key));
        list.into_iter().flatten().rev().map(|&at| &self.entries[at as usize])
    }

    /// The cost of the newest entry that is `state`, or dominates it.
    pub(crate) fn cost_of<S: StateSpace<State = T>>(
        &self,
        space: &S,
        state: &T,
        by_key: bool,
    ) -> Option<C> {
        let key = space.dominance_key(state).filter(|_| by_key).map(|key| hash(&key));
        let mut rivals = self.rivals(state, key);
        rivals.find(|rival| covers(space, key, &rival.state, state)).map(|rival| rival.cost)
    }

    /// Drops what is dominated in the long lists, after which the front can only be read and
    /// drained. `check` is called now and then, and may stop it until the next call.
    ///
    /// In order of cost, a state need only be compared with the earlier ones that no later one
    /// dominates (Kung, Luccio and Preparata). With one resource, that is one state.
    pub(crate) fn sweep<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        check: &mut dyn FnMut() -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut comparisons = 0;
        while let Some(&list) = self.long.last() {
            let Self { entries, ranks, unbeaten, swept, .. } = self;
            if *swept == 0 {
                ranks.clear();
                grow::reserve(ranks, self.lists[list].len())?;
                ranks.extend(
                    self.lists[list]
                        .iter()
                        .map(|&at| Rank::new(entries[at as usize].cost, C::ZERO, at)),
                );
                Rank::sort(ranks);
                unbeaten.clear();
            }
            while let Some(at) = ranks.get(*swept).map(|rank| rank.at as usize) {
                if comparisons > 1 << 18 {
                    comparisons = 0;
                    check()?;
                }
                (comparisons, *swept) = (comparisons + unbeaten.len(), *swept + 1);
                let beats = |entries: &[Entry<T, C, L>], a: usize, b: usize| {
                    is_no_worse(space, &entries[a].state, &entries[b].state)
                };
                if unbeaten.iter().rev().any(|&earlier| beats(entries, earlier as usize, at)) {
                    entries[at].is_dropped = true;
                    continue;
                }
                unbeaten.retain(|&earlier| {
                    let is_beaten = beats(entries, at, earlier as usize);
                    if is_beaten && entries[at].cost <= entries[earlier as usize].cost {
                        entries[earlier as usize].is_dropped = true;
                    }
                    !is_beaten
                });
                grow::push(unbeaten, at as u32)?;
            }
            self.swept = 0;
            self.long.pop();
        }
        Ok(())
    }
}
