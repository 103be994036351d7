//! The layout of a dense memo, and how it catches two keys with one index.
//!
//! The quick look-up compares no keys. A value that is *watched* is hidden from it, so that the slow
//! way finds the value and compares them. A debug build watches every value for ever.

use std::fmt::Debug;
use std::mem::{needs_drop, replace};

use super::layout::{Entered, MemoLayout, Tables};
use crate::model::{Error, Halt, StopReason, text};
use crate::storage::grow;

/// So many look-ups are all checked.
const FIRST_CHECKS: usize = 1 << 13;
/// After them, the first look-up at one index in this many is. It is a prime, so that it shares no
/// factor with the sides of most arrays.
const CHECKED_ONCE: usize = 19;
/// At one index in this many, every look-up is.
const ALWAYS_CHECKED: usize = 29 * CHECKED_ONCE;
/// The size of one key in this many is measured.
const MEASURED: usize = 64;

/// The layout of a [dense](crate::Memo::dense) memo, whose keys are numbered by a function `I`.
pub struct ByIndex<I> {
    pub(super) count: usize,
    pub(super) index: I,
}

debug_fields!([I] ByIndex<I>, count);

#[derive(Debug)]
enum Slot<V> {
    Known(V),
    Watched(V),
    Unknown,
    Pending,
}

#[derive(Debug)]
pub struct Array<K, V> {
    slots: Vec<Slot<V>>,
    /// For each index, one more than the place of its key in `keys`, or zero.
    owners: Vec<u32>,
    keys: Vec<K>,
    checks: usize,
    /// What the last key that was measured owns.
    key_bytes: usize,
}

default_fields!([K, V] Array<K, V> { slots, owners, keys, checks, key_bytes });

impl<K, V> Array<K, V> {
    #[inline]
    fn owner(&self, index: usize) -> Option<&K> {
        self.keys.get(self.owners.get(index)?.checked_sub(1)? as usize)
    }

    fn value(&self, index: usize) -> Option<&V> {
        match self.slots.get(index)? {
            Slot::Known(value) | Slot::Watched(value) => Some(value),
            Slot::Unknown | Slot::Pending => None,
        }
    }

    /// Counts a check of the value at `index`, and ends its watch if it has had enough.
    #[inline]
    fn note_check(&mut self, index: usize) {
        if self.checks < FIRST_CHECKS {
            self.checks += 1;
        } else if !cfg!(debug_assertions)
            && !index.is_multiple_of(ALWAYS_CHECKED)
            && let Slot::Known(value) | Slot::Watched(value) =
                replace(&mut self.slots[index], Slot::Unknown)
        {
            self.slots[index] = Slot::Known(value);
        }
    }
}

fn array_bytes<V>(count: usize) -> usize {
    count.saturating_mul(size_of::<Slot<V>>() + size_of::<u32>())
}

impl<K: Clone + Eq + Debug, V: Clone, I: Fn(&K) -> usize> MemoLayout<K, V> for ByIndex<I> {}

impl<K: Clone + Eq + Debug, V: Clone, I: Fn(&K) -> usize> Tables<K, V> for ByIndex<I> {
    type Table = Array<K, V>;
    type Miss = usize;

    #[inline(always)]
    fn find<'t>(&self, table: &'t Array<K, V>, key: &K) -> Result<&'t V, usize> {
        let index = (self.index)(key);
        if let Some(Slot::Known(value)) = table.slots.get(index) { Ok(value) } else { Err(index) }
    }

    fn known<'t>(&self, table: &'t Array<K, V>, key: &K) -> Option<&'t V> {
        let index = (self.index)(key);
        table.value(index).filter(|_| table.owner(index) == Some(key))
    }

    fn prepare(
        &self,
        table: &mut Array<K, V>,
        check: impl FnOnce(usize) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        if table.slots.len() == self.count {
            return Ok(());
        }
        check(array_bytes::<V>(self.count))?;
        if self.count > u32::MAX as usize {
            return Err(StopReason::NodeIds.into());
        }
        table.owners = bytemuck::allocation::try_zeroed_vec(self.count)
            .map_err(|()| StopReason::Allocation)?;
        grow::reserve(&mut table.slots, self.count)?;
        table.slots.resize_with(self.count, || Slot::Unknown);
        Ok(())
    }

    #[inline(always)]
    fn enter(
        &self,
        table: &mut Array<K, V>,
        key: &K,
        index: usize,
        admit: impl FnOnce(&Array<K, V>) -> Result<(), Halt>,
    ) -> Result<Entered<V>, Halt> {
        let Some(slot) = table.slots.get(index) else {
            return Err(Halt::index(key, index, self.count));
        };
        let owner = table.owner(index);
        if owner.is_some_and(|owner| owner != key) {
            return Err(Error::IndexCollision { state: text(key), index }.into());
        }
        match slot {
            Slot::Known(value) | Slot::Watched(value) => {
                let value = value.clone();
                table.note_check(index);
                Ok(Entered::Known(value))
            }
            Slot::Pending => Ok(Entered::Pending(index)),
            Slot::Unknown => {
                admit(table)?;
                if owner.is_none() {
                    grow::push(&mut table.keys, key.clone())?;
                    table.owners[index] = table.keys.len() as u32;
                }
                table.slots[index] = Slot::Pending;
                Ok(Entered::New(index))
            }
        }
    }

    #[inline(always)]
    fn finish(table: &mut Array<K, V>, index: usize, value: V) {
        let is_watched = cfg!(debug_assertions)
            || table.checks < FIRST_CHECKS
            || index.is_multiple_of(CHECKED_ONCE);
        table.slots[index] = if is_watched { Slot::Watched(value) } else { Slot::Known(value) };
    }

    fn abandon(table: &mut Array<K, V>, index: usize) {
        table.slots[index] = Slot::Unknown;
    }

    fn pending(Array { slots, .. }: &Array<K, V>) -> Vec<usize> {
        (0..slots.len()).filter(|&index| matches!(slots[index], Slot::Pending)).collect()
    }

    /// These keys need not hash, so they are judged by their text.
    #[inline(always)]
    fn key_bytes(table: &mut Array<K, V>, key: &K) -> usize {
        if !needs_drop::<K>() {
            return 0;
        }
        if table.keys.len() % MEASURED == 1 {
            table.key_bytes = size_of::<K>() + text(key).len();
        }
        table.key_bytes
    }

    fn bytes(table: &Array<K, V>) -> usize {
        array_bytes::<V>(table.slots.len()) + grow::bytes(&table.keys)
    }

    fn clear(table: &mut Array<K, V>) {
        table.slots.fill_with(|| Slot::Unknown);
        table.owners.fill(0);
        table.keys.clear();
    }

    fn entries<'t>(&'t self, table: &'t Array<K, V>) -> impl Iterator<Item = (&'t K, &'t V)>
    where
        K: 't,
        V: 't,
    {
        table.keys.iter().filter_map(|key| Some((key, table.value((self.index)(key))?)))
    }
}
