//! Where a memo keeps its values. An entry keeps its place while the recursion goes on.

use std::fmt::{self, Debug};
use std::hash::Hash;

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use indexmap::map::RawEntryApiV1;
use indexmap::map::raw_entry_v1::RawEntryMut;

use crate::model::{Error, Halt, StopReason, text};
use crate::storage::{Hashed, grow, hash};

/// How a [`Memo`](crate::Memo) finds the value `V` of a key `K`: [`Hashed`] or [`ByIndex`]. It is
/// sealed.
pub trait MemoLayout<K, V>: Tables<K, V> {}

/// The layout of a [dense](crate::Memo::dense) memo, whose keys are numbered by a function `I`.
pub struct ByIndex<I> {
    pub(super) count: usize,
    pub(super) index: I,
}

impl<I> Debug for ByIndex<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ByIndex").field("count", &self.count).finish_non_exhaustive()
    }
}

#[derive(Debug)]
pub enum Slot<V> {
    Unknown,
    /// Its value is being computed.
    Pending,
    Known(V),
}

impl<V> Slot<V> {
    #[inline]
    pub(super) fn value(&self) -> Option<&V> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }
}

/// What the layouts have in common. A table is asked to grow, so that the limit is checked first.
pub trait Tables<K, V> {
    type Table: Default;

    /// The value of `key`, and otherwise a hint that [`enter`](Self::enter) takes.
    fn find<'t>(&self, table: &'t Self::Table, key: &K) -> Result<&'t V, u64>;

    /// Whether the table must [`grow`](Self::grow) before a key is entered.
    fn is_full(&self, table: &Self::Table) -> bool;

    /// What the table holds, counting a growth that is due.
    fn bytes(&self, table: &Self::Table) -> usize;

    fn grow(&self, table: &mut Self::Table) -> Result<(), Halt>;

    /// The place of `key`, which it is given if it has none.
    fn enter(&self, table: &mut Self::Table, key: &K, hint: u64) -> Result<usize, Halt>;

    fn slot(table: &mut Self::Table, place: usize) -> &mut Slot<V>;

    /// Each key that was entered, in that order, with its place and its slot.
    fn entries<'t>(
        &'t self,
        table: &'t Self::Table,
    ) -> impl Iterator<Item = (&'t K, usize, &'t Slot<V>)>
    where
        K: 't,
        V: 't;
}

impl<K: Clone + Eq + Hash, V> MemoLayout<K, V> for Hashed {}

impl<K: Clone + Eq + Hash, V> Tables<K, V> for Hashed {
    type Table = IndexMap<K, Slot<V>, FixedState>;

    #[inline]
    fn find<'t>(&self, table: &'t Self::Table, key: &K) -> Result<&'t V, u64> {
        let hash = hash(key);
        let entry = table.raw_entry_v1().from_key_hashed_nocheck(hash, key);
        entry.and_then(|(_, slot)| slot.value()).ok_or(hash)
    }

    #[inline]
    fn is_full(&self, table: &Self::Table) -> bool {
        table.len() == table.capacity()
    }

    fn bytes(&self, table: &Self::Table) -> usize {
        // The old and the new index exist together while it grows. It is an eighth empty.
        let places = table.capacity() * if self.is_full(table) { 3 } else { 1 };
        places * (size_of::<usize>() + 1) / 7 * 8 + table.len() * size_of::<(u64, K, Slot<V>)>()
    }

    fn grow(&self, table: &mut Self::Table) -> Result<(), Halt> {
        table.try_reserve(table.len().max(16)).map_err(|_| StopReason::Allocation.into())
    }

    #[inline]
    fn enter(&self, table: &mut Self::Table, key: &K, hash: u64) -> Result<usize, Halt> {
        let entry = table.raw_entry_mut_v1().from_key_hashed_nocheck(hash, key);
        let place = entry.index();
        if let RawEntryMut::Vacant(entry) = entry {
            entry.insert_hashed_nocheck(hash, key.clone(), Slot::Unknown);
        }
        Ok(place)
    }

    #[inline]
    fn slot(table: &mut Self::Table, place: usize) -> &mut Slot<V> {
        &mut table[place]
    }

    fn entries<'t>(
        &'t self,
        table: &'t Self::Table,
    ) -> impl Iterator<Item = (&'t K, usize, &'t Slot<V>)>
    where
        K: 't,
        V: 't,
    {
        table.iter().enumerate().map(|(place, (key, slot))| (key, place, slot))
    }
}

#[derive(Debug)]
pub struct Array<K, V> {
    slots: Vec<Slot<V>>,
    /// For each index, one more than the place of its key in `keys`, or zero.
    owners: Vec<u32>,
    keys: Vec<K>,
}

impl<K, V> Default for Array<K, V> {
    fn default() -> Self {
        Self { slots: Vec::new(), owners: Vec::new(), keys: Vec::new() }
    }
}

impl<K: Eq + Debug, V> Array<K, V> {
    /// Whether `index` belongs to another key than `key`.
    #[inline]
    fn collides(&self, index: usize, key: &K) -> bool {
        self.owner(index).is_some_and(|owner| owner != key)
    }

    #[inline]
    fn owner(&self, index: usize) -> Option<&K> {
        self.keys.get(self.owners.get(index)?.checked_sub(1)? as usize)
    }

    #[cold]
    fn collision(&self, index: usize, key: &K) -> Halt {
        let owner = self.owner(index).map(text).unwrap_or_default();
        Error::Setting(format!("{owner} and {key:?} both have the index {index}")).into()
    }
}

impl<K: Clone + Eq + Debug, V, I: Fn(&K) -> usize> MemoLayout<K, V> for ByIndex<I> {}

impl<K: Clone + Eq + Debug, V, I: Fn(&K) -> usize> Tables<K, V> for ByIndex<I> {
    type Table = Array<K, V>;

    #[inline]
    fn find<'t>(&self, table: &'t Array<K, V>, key: &K) -> Result<&'t V, u64> {
        let index = (self.index)(key);
        let slot = table
            .slots
            .get(index)
            .filter(|_| !(cfg!(debug_assertions) && table.collides(index, key)));
        slot.and_then(Slot::value).ok_or(index as u64)
    }

    #[inline]
    fn is_full(&self, table: &Array<K, V>) -> bool {
        table.slots.len() < self.count
    }

    fn bytes(&self, table: &Array<K, V>) -> usize {
        let arrays = self.count.saturating_mul(size_of::<Slot<V>>() + size_of::<u32>());
        arrays.saturating_add(grow::bytes(&table.keys))
    }

    fn grow(&self, table: &mut Array<K, V>) -> Result<(), Halt> {
        if self.count > u32::MAX as usize {
            return Err(StopReason::NodeIds.into());
        }
        table.owners = bytemuck::allocation::try_zeroed_vec(self.count)
            .map_err(|()| StopReason::Allocation)?;
        grow::reserve(&mut table.slots, self.count)?;
        table.slots.resize_with(self.count, || Slot::Unknown);
        Ok(())
    }

    #[inline]
    fn enter(&self, table: &mut Array<K, V>, key: &K, index: u64) -> Result<usize, Halt> {
        let index = index as usize;
        match table.owners.get(index) {
            None => return Err(Halt::index(key, index, self.count)),
            Some(0) => {
                grow::push(&mut table.keys, key.clone())?;
                table.owners[index] = table.keys.len() as u32;
            }
            Some(_) if table.collides(index, key) => return Err(table.collision(index, key)),
            Some(_) => {}
        }
        Ok(index)
    }

    #[inline]
    fn slot(table: &mut Array<K, V>, place: usize) -> &mut Slot<V> {
        &mut table.slots[place]
    }

    fn entries<'t>(
        &'t self,
        table: &'t Array<K, V>,
    ) -> impl Iterator<Item = (&'t K, usize, &'t Slot<V>)>
    where
        K: 't,
        V: 't,
    {
        table.keys.iter().filter_map(|key| {
            let index = (self.index)(key);
            Some((key, index, table.slots.get(index)?))
        })
    }
}
