//! Memoized recursion for any recurrence.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::tables::{ByIndex, MemoLayout, Slot};
use crate::model::{Error, Halt, text};
use crate::run::{BareBudget, Limits, NO_LIMITS, Stats};
use crate::storage::{Hashed, Usage};

/// The stack that one call of the recurrence may use.
const RED_ZONE: usize = 256 << 10;
/// The stack that is added when less than that is left.
const SEGMENT: usize = 4 << 20;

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
/// use search::Memo;
///
/// let mut fibonacci = Memo::new(|recurse, &n: &u64| {
///     Ok(if n < 2 { n } else { recurse.get(n - 1)? + recurse.get(n - 2)? })
/// });
/// assert_eq!(fibonacci.get(90)?, 2_880_067_194_370_816_120);
/// assert_eq!((fibonacci.len(), fibonacci.known(&10)), (91, Some(&55)));
/// # Ok::<(), search::Error>(())
/// ```
pub struct Memo<K, V, F, L: MemoLayout<K, V> = Hashed> {
    recurrence: F,
    entries: Entries<K, V, L>,
    stats: Stats,
    /// Whether a call has begun and not ended, which a panic in the recurrence leaves behind.
    is_interrupted: bool,
}

struct Entries<K, V, L: MemoLayout<K, V>> {
    layout: L,
    table: L::Table,
    known: usize,
    heap_bytes: Option<fn(&K, &V) -> usize>,
    heap: usize,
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
    /// Two keys with one index are a mistake. A debug build always reports it, but a release build
    /// may give one key the other's value.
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

    /// Lets the heap memory that a key and its value own count toward the memory limit.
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
    /// index, or what the recurrence itself returns.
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
        if std::mem::replace(&mut self.is_interrupted, true) {
            self.entries.forget_pending();
        }
        let mut recurse = Recurse {
            entries: &mut self.entries,
            recurrence: &self.recurrence,
            budget: BareBudget::new(limits, None),
            stack_top: stacker::remaining_stack().unwrap_or(0),
            failure: None,
        };
        let result = recurse.get(key);
        recurse.budget.record(recurse.entries.usage(0));
        (self.stats, self.is_interrupted) = (recurse.budget.stats(), false);
        match recurse.failure {
            Some(Failure { mut cycle, .. }) if !cycle.is_empty() => {
                cycle.reverse();
                Err(Error::Cycle { states: cycle })
            }
            _ => Ok(result?),
        }
    }
}

impl<K, V, F, L: MemoLayout<K, V>> Memo<K, V, F, L> {
    /// The value of `key` if it is in the table. Nothing is computed.
    pub fn known(&self, key: &K) -> Option<&V> {
        self.entries.layout.find(&self.entries.table, key).ok()
    }

    /// Each key in the table and its value, in the order in which they were first asked for.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        let entries = self.entries.layout.entries(&self.entries.table);
        entries.filter_map(|(key, _, slot)| Some((key, slot.value()?)))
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

impl<K, V, F, L: MemoLayout<K, V>> Debug for Memo<K, V, F, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl<K, V, L: MemoLayout<K, V>> Entries<K, V, L> {
    fn usage(&self, stack: usize) -> Usage {
        Usage::new(self.known, self.layout.bytes(&self.table)) + Usage::new(0, self.heap + stack)
    }

    #[cold]
    fn forget_pending(&mut self) {
        let pending =
            self.layout.entries(&self.table).filter(|entry| matches!(entry.2, Slot::Pending));
        for place in pending.map(|entry| entry.1).collect::<Vec<_>>() {
            *L::slot(&mut self.table, place) = Slot::Unknown;
        }
    }
}

/// What the recurrence of a [`Memo`] asks for the values of other keys.
pub struct Recurse<'a, K, V, L: MemoLayout<K, V> = Hashed> {
    entries: &'a mut Entries<K, V, L>,
    recurrence: &'a dyn Fn(&mut Recurse<'_, K, V, L>, &K) -> Result<V, Halt>,
    budget: BareBudget<'a>,
    /// The stack in use and the stack that is left, together.
    stack_top: usize,
    /// Kept here, so that a recurrence that drops an error cannot put a wrong value in the table.
    failure: Option<Failure>,
}

struct Failure {
    halt: Halt,
    /// The keys of a cycle from the last, as the calls return, until that with the place `open`.
    cycle: Vec<String>,
    open: Option<usize>,
}

impl<K: Debug, V: Clone, L: MemoLayout<K, V>> Recurse<'_, K, V, L> {
    /// The value of `key`, from the table or else from the recurrence.
    ///
    /// # Errors
    ///
    /// A cycle, a limit or another failure, to pass up with `?`. It ends the whole call of the memo,
    /// whatever the recurrence then returns.
    #[inline(always)] // A look-up that stays in the caller's loop is most of a dense memo's speed.
    pub fn get(&mut self, key: K) -> Result<V, Halt> {
        self.budget.generate(1);
        match self.entries.layout.find(&self.entries.table, &key) {
            Ok(value) => Ok(value.clone()),
            Err(hint) => self.compute(key, hint),
        }
    }

    #[inline(never)]
    fn compute(&mut self, key: K, hint: u64) -> Result<V, Halt> {
        let left = stacker::remaining_stack().unwrap_or(0);
        let used = self.stack_top.saturating_sub(left);
        let place = match self.enter(&key, hint, used) {
            Ok(place) => place,
            Err(halt) => return Err(self.fail(halt)),
        };
        let result = match left < RED_ZONE {
            true => self.call_on_new_stack(&key, used),
            false => (self.recurrence)(self, &key),
        };
        let entries = &mut *self.entries;
        match result {
            Ok(value) if self.failure.is_none() => {
                entries.known += 1;
                entries.heap += entries.heap_bytes.map_or(0, |bytes| bytes(&key, &value));
                *L::slot(&mut entries.table, place) = Slot::Known(value.clone());
                Ok(value)
            }
            result => Err(self.unwind(&key, place, result.err())),
        }
    }

    /// Asks leave to compute `key`, and marks it as pending.
    #[inline]
    fn enter(&mut self, key: &K, hint: u64, stack: usize) -> Result<usize, Halt> {
        let Self { entries, budget, failure, .. } = self;
        if let Some(failure) = failure {
            return Err(failure.halt.clone());
        }
        if entries.layout.is_full(&entries.table) {
            budget.check(entries.usage(stack))?;
            entries.layout.grow(&mut entries.table)?;
        }
        let place = entries.layout.enter(&mut entries.table, key, hint)?;
        if let Slot::Pending = L::slot(&mut entries.table, place) {
            return Err(self.cycle(key, place));
        }
        budget.expand(1, || entries.usage(stack))?;
        *L::slot(&mut entries.table, place) = Slot::Pending;
        Ok(place)
    }

    #[cold]
    #[inline(never)]
    fn call_on_new_stack(&mut self, key: &K, used: usize) -> Result<V, Halt> {
        let top = std::mem::replace(&mut self.stack_top, used + SEGMENT);
        let result = stacker::grow(SEGMENT, || (self.recurrence)(self, key));
        self.stack_top = top;
        result
    }

    #[cold]
    fn cycle(&mut self, key: &K, place: usize) -> Halt {
        let cycle = vec![text(key)];
        let halt = Halt::from(Error::Cycle { states: cycle.clone() });
        self.failure.insert(Failure { halt, cycle, open: Some(place) }).halt.clone()
    }

    /// The first failure, which is `halt` unless there was one before.
    #[cold]
    fn fail(&mut self, halt: Halt) -> Halt {
        self.failure.get_or_insert(Failure { halt, cycle: Vec::new(), open: None }).halt.clone()
    }

    /// Leaves the call for `key`, which has failed or follows a failure.
    #[cold]
    fn unwind(&mut self, key: &K, place: usize, halt: Option<Halt>) -> Halt {
        *L::slot(&mut self.entries.table, place) = Slot::Unknown;
        if let Some(halt) = halt {
            self.fail(halt);
        }
        let failure = self.failure.as_mut().expect("only a failure unwinds");
        if let Some(open) = failure.open {
            failure.cycle.push(text(key));
            failure.open = Some(open).filter(|&open| open != place);
        }
        failure.halt.clone()
    }
}

impl<K, V, L: MemoLayout<K, V>> Debug for Recurse<'_, K, V, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recurse").finish_non_exhaustive()
    }
}
