//! Where a memo keeps its values. An entry keeps its place while the recursion goes on.

use std::hash::Hash;

use crate::model::{Halt, owned_bytes};
use crate::storage::{Hashed, Table, hash};

/// How a [`Memo`](crate::Memo) finds the value `V` of a key `K`: [`Hashed`] or
/// [`ByIndex`](crate::ByIndex). It is sealed.
pub trait MemoLayout<K, V>: Tables<K, V> {}

/// What became of a key that the quick look-up did not find.
#[derive(Debug)]
pub enum Entered<V> {
    /// Its value is to be computed, and belongs in this place.
    New(usize),
    /// Its value is being computed already.
    Pending(usize),
    Known(V),
}

/// What the layouts have in common.
pub trait Tables<K, V> {
    type Table: Default;
    /// What a look-up that fails has learnt, so that it need not be done again.
    type Miss;

    /// The value of `key`, if it is quickly had.
    fn find<'t>(&self, table: &'t Self::Table, key: &K) -> Result<&'t V, Self::Miss>;

    /// The value of `key`, if the table has it.
    fn known<'t>(&self, table: &'t Self::Table, key: &K) -> Option<&'t V>;

    /// Readies the table for its first key, if `check` allows the bytes.
    fn prepare(
        &self,
        _: &mut Self::Table,
        _check: impl FnOnce(usize) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        Ok(())
    }

    /// Goes on from a `miss`. A key that is to be computed is marked as pending, if `admit` allows.
    fn enter(
        &self,
        table: &mut Self::Table,
        key: &K,
        miss: Self::Miss,
        admit: impl FnOnce(&Self::Table) -> Result<(), Halt>,
    ) -> Result<Entered<V>, Halt>;

    fn finish(table: &mut Self::Table, place: usize, value: V);

    /// Makes the pending key in this place unknown.
    fn abandon(table: &mut Self::Table, place: usize);

    /// The place of each pending key.
    fn pending(table: &Self::Table) -> Vec<usize>;

    /// An estimate of the heap memory that `key` owns.
    fn key_bytes(table: &mut Self::Table, key: &K) -> usize;

    /// What the table holds, counting a growth that is due.
    fn bytes(table: &Self::Table) -> usize;

    fn clear(table: &mut Self::Table);

    /// Each key that has a value, in the order in which they were entered.
    fn entries<'t>(&'t self, table: &'t Self::Table) -> impl Iterator<Item = (&'t K, &'t V)>
    where
        K: 't,
        V: 't;
}

#[derive(Debug)]
pub enum Slot<V> {
    Known(V),
    /// A call that was computing it has failed.
    Unknown,
    Pending,
}

impl<V> Slot<V> {
    #[inline(always)]
    fn value(&self) -> Option<&V> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }
}

/// The hash of a key and the line that it belongs in, or else `STORED` and its place. Two plain
/// numbers are passed in registers.
type Miss = (u64, usize);
const STORED: u64 = u64::MAX;

impl<K: Clone + Eq + Hash, V> MemoLayout<K, V> for Hashed {}

impl<K: Clone + Eq + Hash, V> Tables<K, V> for Hashed {
    type Table = Table<K, Slot<V>>;
    type Miss = Miss;

    #[inline(always)]
    fn find<'t>(&self, table: &'t Self::Table, key: &K) -> Result<&'t V, Miss> {
        let hash = hash(key) as u32;
        let place = table.find(hash, key).map_err(|line| (hash.into(), line))?;
        table.entries()[place].1.value().ok_or((STORED, place))
    }

    fn known<'t>(&self, table: &'t Self::Table, key: &K) -> Option<&'t V> {
        self.find(table, key).ok()
    }

    #[inline(always)]
    fn enter(
        &self,
        table: &mut Self::Table,
        key: &K,
        (hash, at): Miss,
        admit: impl FnOnce(&Self::Table) -> Result<(), Halt>,
    ) -> Result<Entered<V>, Halt> {
        if hash == STORED && matches!(table.entries()[at].1, Slot::Pending) {
            return Ok(Entered::Pending(at));
        }
        admit(table)?;
        if hash == STORED {
            std::hint::cold_path();
            set(table, at, Slot::Pending);
            return Ok(Entered::New(at));
        }
        let place = table.entries().len();
        table.add(at, hash as u32, (key.clone(), Slot::Pending), 0)?;
        Ok(Entered::New(place))
    }

    #[inline(always)]
    fn finish(table: &mut Self::Table, place: usize, value: V) {
        set(table, place, Slot::Known(value));
    }

    fn abandon(table: &mut Self::Table, place: usize) {
        set(table, place, Slot::Unknown);
    }

    fn pending(table: &Self::Table) -> Vec<usize> {
        let entries = table.entries();
        (0..entries.len()).filter(|&place| matches!(entries[place].1, Slot::Pending)).collect()
    }

    #[inline(always)]
    fn key_bytes(_: &mut Self::Table, key: &K) -> usize {
        owned_bytes(key)
    }

    fn bytes(table: &Self::Table) -> usize {
        table.usage().bytes()
    }

    fn clear(table: &mut Self::Table) {
        if table.clear().is_err() {
            *table = Table::default();
        }
    }

    fn entries<'t>(&'t self, table: &'t Self::Table) -> impl Iterator<Item = (&'t K, &'t V)>
    where
        K: 't,
        V: 't,
    {
        table.entries().iter().filter_map(|(key, slot)| Some((key, slot.value()?)))
    }
}

#[inline(always)]
fn set<K, V>(table: &mut Table<K, Slot<V>>, place: usize, slot: Slot<V>) {
    if let Some(old) = table.node_mut(place) {
        *old = slot;
    }
}
