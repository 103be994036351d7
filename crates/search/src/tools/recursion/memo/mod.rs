//! Memoized recursion for any recurrence.

mod by_index;
mod layout;
mod recurse;
mod stack;

use std::fmt::Debug;
use std::hash::Hash;

pub use self::by_index::ByIndex;
pub use self::layout::MemoLayout;
use self::recurse::Entries;
pub use self::recurse::Recurse;
use crate::model::{Error, Halt, StopReason};
use crate::run::{Limits, NO_LIMITS, Stats};
use crate::storage::Hashed;

/// A recursive function `F` from keys `K` to values `V`, which computes each value once.
///
/// It is for any recurrence that is not a path: two sub-results, a game that stops at its first
/// win, an expected value. The recurrence asks for other values through [`Recurse::get`], at any
/// depth, and its value must depend on nothing but its key.
///
/// The table stays between calls. After an error or a stop it holds every value that was finished,
/// and the memo can be asked again.
///
/// ```
/// use search::{Error, Memo};
///
/// let mut fibonacci = Memo::<u64, u64, _>::new(|recurse, &n| match n {
///     0 | 1 => Ok(n),
///     _ => Ok(recurse.get(n - 1)?.checked_add(recurse.get(n - 2)?).ok_or(Error::Overflow)?),
/// });
/// assert_eq!(fibonacci.get(90)?, 2_880_067_194_370_816_120);
/// assert_eq!((fibonacci.len(), fibonacci.known(&10)), (91, Some(&55)));
/// assert_eq!(fibonacci.get(100), Err(Error::Overflow));
/// # Ok::<(), search::Error>(())
/// ```
pub struct Memo<K, V, F, L: MemoLayout<K, V> = Hashed> {
    recurrence: F,
    entries: Entries<K, V, L>,
    stats: Stats,
    /// Whether a call has begun and not ended, which a panic in the recurrence leaves behind.
    is_interrupted: bool,
}

impl<K: Clone + Eq + Hash + Debug, V: Clone, F> Memo<K, V, F>
where
    F: Fn(&mut Recurse<'_, K, V>, &K) -> Result<V, Halt>,
{
    /// Memoizes `recurrence(recurse, key)` in a hash table.
    pub fn new(recurrence: F) -> Self {
        Self::with_layout(Hashed, recurrence)
    }
}

impl<K: Clone + Eq + Debug, V: Clone, I: Fn(&K) -> usize, F> Memo<K, V, F, ByIndex<I>>
where
    F: Fn(&mut Recurse<'_, K, V, ByIndex<I>>, &K) -> Result<V, Halt>,
{
    /// Memoizes `recurrence` in an array, given an `index` below `count` for each key.
    ///
    /// Two keys with one index are a mistake, which ends the call with [`Error::IndexCollision`]. A
    /// debug build compares the keys at every look-up. A release build does so for the first few
    /// thousand, and then for a sample.
    pub fn dense(count: usize, index: I, recurrence: F) -> Self {
        Self::with_layout(ByIndex { count, index }, recurrence)
    }
}

impl<K: Debug, V: Clone, F, L: MemoLayout<K, V>> Memo<K, V, F, L>
where
    F: Fn(&mut Recurse<'_, K, V, L>, &K) -> Result<V, Halt>,
{
    fn with_layout(layout: L, recurrence: F) -> Self {
        let entries =
            Entries { layout, table: Default::default(), known: 0, heap_bytes: None, heap: 0 };
        Self { recurrence, entries, stats: Stats::default(), is_interrupted: false }
    }

    /// Tells the memory limit how much heap memory a key and its value own. Without it, that of the
    /// keys is estimated, and values are taken to own none.
    #[must_use]
    pub fn with_heap_bytes(mut self, heap_bytes: fn(&K, &V) -> usize) -> Self {
        self.entries.heap = self.iter().map(|(key, value)| heap_bytes(key, value)).sum();
        self.entries.heap_bytes = Some(heap_bytes);
        self
    }

    /// The value of `key`.
    ///
    /// # Errors
    ///
    /// [`Error::Cycle`] with the keys of a value that depends on itself, a fault of a dense memo's
    /// index, or what the recurrence itself returns. If the system has no more memory to give, the
    /// error is [`Error::Stopped`] and the table is emptied.
    pub fn get(&mut self, key: K) -> Result<V, Error> {
        self.get_with(key, &NO_LIMITS)
    }

    /// As [`get`](Self::get), under `limits`. An expansion is a call of the recurrence, and memory
    /// is that of the whole table and of the call stack.
    ///
    /// # Errors
    ///
    /// As [`get`](Self::get), or [`Error::Stopped`].
    pub fn get_with(&mut self, key: K, limits: &Limits) -> Result<V, Error> {
        let Self { entries, recurrence, stats, is_interrupted } = self;
        // A value that is known needs neither the clock nor the stack.
        if let Ok(value) = entries.layout.find(&entries.table, &key) {
            *stats = Stats { generated: 1, peak: entries.usage(), ..Stats::default() };
            return Ok(value.clone());
        }
        if std::mem::replace(is_interrupted, true) {
            for place in L::pending(&entries.table) {
                L::abandon(&mut entries.table, place);
            }
        }
        let result;
        (result, *stats) = Recurse::run(entries, recurrence, key, limits);
        *is_interrupted = false;
        if let Err(Error::Stopped(StopReason::Allocation | StopReason::NodeIds)) = result {
            // The table may have been left half grown.
            self.clear();
        }
        result
    }
}

impl<K, V, F, L: MemoLayout<K, V>> Memo<K, V, F, L> {
    /// The value of `key` if it is in the table. Nothing is computed.
    pub fn known(&self, key: &K) -> Option<&V> {
        self.entries.layout.known(&self.entries.table, key)
    }

    /// Each key in the table and its value, in the order in which they were first asked for.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.entries.layout.entries(&self.entries.table)
    }

    /// Forgets every value, and keeps the memory for the next ones. Call it when something that the
    /// recurrence reads has changed.
    pub fn clear(&mut self) {
        L::clear(&mut self.entries.table);
        (self.entries.known, self.entries.heap, self.is_interrupted) = (0, 0, false);
    }

    /// The number of values in the table.
    pub fn len(&self) -> usize {
        self.entries.known
    }

    /// Whether the table has no value.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The work of the last call: it [`expanded`](Stats::expanded) the keys that it computed, and
    /// [`generated`](Stats::generated) those that it looked up.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}

debug_fields!([K, V, F, L: MemoLayout<K, V>] Memo<K, V, F, L>, len());
