//! One call of a memo: the recursion itself, and what ends it early.

use std::fmt::Debug;
use std::mem::replace;

use super::layout::{Entered, MemoLayout};
use super::stack::{self, Stack};
use crate::model::{Error, Halt, text};
use crate::run::{BareBudget, Limits, Stats};
use crate::storage::{Hashed, Usage};

/// What a memo keeps between its calls.
pub(super) struct Entries<K, V, L: MemoLayout<K, V>> {
    pub(super) layout: L,
    pub(super) table: L::Table,
    pub(super) known: usize,
    pub(super) heap_bytes: Option<fn(&K, &V) -> usize>,
    pub(super) heap: usize,
}

impl<K, V, L: MemoLayout<K, V>> Entries<K, V, L> {
    pub(super) fn usage(&self) -> Usage {
        Usage::new(self.known, L::bytes(&self.table) + self.heap)
    }
}

type Recurrence<'a, K, V, L> = &'a dyn Fn(&mut Recurse<'_, K, V, L>, &K) -> Result<V, Halt>;

/// What the recurrence of a [`Memo`](crate::Memo) asks for the values of other keys.
pub struct Recurse<'a, K, V, L: MemoLayout<K, V> = Hashed> {
    entries: &'a mut Entries<K, V, L>,
    recurrence: Recurrence<'a, K, V, L>,
    budget: BareBudget<'a>,
    stack: Stack,
    /// What the pending keys own, in the table and on the stack.
    pending_heap: usize,
    /// Kept here, so that a recurrence that drops an error cannot put a wrong value in the table.
    failure: Option<Box<Failure>>,
}

struct Failure {
    halt: Halt,
    /// The keys of a cycle from the last, as the calls return, until that with the place `open`.
    cycle: Vec<String>,
    open: Option<usize>,
}

impl<'a, K: Debug, V: Clone, L: MemoLayout<K, V>> Recurse<'a, K, V, L> {
    /// The value of `key`, and the work that it took.
    pub(super) fn run(
        entries: &'a mut Entries<K, V, L>,
        recurrence: Recurrence<'a, K, V, L>,
        key: K,
        limits: &'a Limits,
    ) -> (Result<V, Error>, Stats) {
        let mut budget = BareBudget::new(limits, None);
        let prepared =
            entries.layout.prepare(&mut entries.table, |bytes| budget.check(Usage::new(0, bytes)));
        let stack = Stack::new();
        let mut this = Self { entries, recurrence, budget, stack, pending_heap: 0, failure: None };
        let result = prepared.and_then(|()| this.get(key));
        this.budget.record(this.entries.usage());
        let result = match this.failure.filter(|failure| !failure.cycle.is_empty()) {
            Some(failure) => {
                Err(Error::Cycle { states: failure.cycle.into_iter().rev().collect() })
            }
            None => result.map_err(Error::from),
        };
        (result, this.budget.stats())
    }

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
            Err(miss) => Ok(self.compute(key, miss)?),
        }
    }

    #[inline(never)]
    fn compute(&mut self, key: K, miss: L::Miss) -> Result<V, Halt> {
        let Self { entries, budget, stack, pending_heap, failure, .. } = self;
        if let Some(failure) = failure {
            return Err(failure.halt());
        }
        let Entries { layout, table, known, heap, .. } = &mut **entries;
        let entered = layout.enter(
            table,
            &key,
            miss,
            #[inline(always)]
            |table| {
                budget.expand(
                    1,
                    #[inline(always)]
                    || Usage::new(*known, L::bytes(table) + *heap + *pending_heap + stack.bytes()),
                )
            },
        );
        let place = match entered {
            Ok(Entered::New(place)) => place,
            Ok(Entered::Known(value)) => return Ok(value),
            Ok(Entered::Pending(place)) => return Err(self.cycle(&key, place)),
            Err(halt) => return Err(self.fail(halt)),
        };
        let owned = L::key_bytes(table, &key);
        *pending_heap += 2 * owned;

        let (caller, here) = (stack.caller, stack::here());
        let result = if stack.is_roomy(here) {
            stack.caller = here;
            (self.recurrence)(self, &key)
        } else {
            self.call_with_care(&key, here)
        };
        self.stack.caller = caller;
        self.pending_heap -= 2 * owned;

        let entries = &mut *self.entries;
        match result {
            Ok(value) if self.failure.is_none() => {
                entries.known += 1;
                entries.heap += entries.heap_bytes.map_or(owned, |bytes| bytes(&key, &value));
                L::finish(&mut entries.table, place, value.clone());
                Ok(value)
            }
            result => Err(self.unwind(&key, place, result.err())),
        }
    }

    /// Calls the recurrence after a large frame, or near the end of the stack.
    #[cold]
    #[inline(never)]
    fn call_with_care(&mut self, key: &K, here: usize) -> Result<V, Halt> {
        let stretch = self.stack.stretch_for(here);
        // A few hundred large frames may pass the limit before the budget would look.
        let held = Usage::new(0, self.pending_heap + self.stack.bytes());
        self.budget.check(self.entries.usage() + held)?;
        let Some(bytes) = stretch else { return (self.recurrence)(self, key) };
        stacker::grow(bytes, || {
            let next = self.stack.next();
            let earlier = replace(&mut self.stack, next);
            let result = (self.recurrence)(self, key);
            self.stack.return_to(earlier);
            result
        })
    }

    #[cold]
    fn cycle(&mut self, key: &K, place: usize) -> Halt {
        let cycle = vec![text(key)];
        let halt = Halt::from(Error::Cycle { states: cycle.clone() });
        self.failure.insert(Box::new(Failure { halt, cycle, open: Some(place) })).halt()
    }

    /// The first failure, which is `halt` unless there was one before.
    #[cold]
    fn fail(&mut self, halt: Halt) -> Halt {
        let first = || Box::new(Failure { halt, cycle: Vec::new(), open: None });
        self.failure.get_or_insert_with(first).halt()
    }

    /// Leaves the call for `key`, which has failed or follows a failure.
    #[cold]
    fn unwind(&mut self, key: &K, place: usize, halt: Option<Halt>) -> Halt {
        L::abandon(&mut self.entries.table, place);
        if let Some(halt) = halt {
            self.fail(halt);
        }
        let failure = self.failure.as_mut().expect("only a failure unwinds");
        if let Some(open) = failure.open {
            failure.cycle.push(text(key));
            failure.open = Some(open).filter(|&open| open != place);
        }
        failure.halt()
    }
}

impl Failure {
    #[cold]
    #[inline(never)]
    fn halt(&self) -> Halt {
        self.halt.clone()
    }
}

debug_fields!([K, V, L: MemoLayout<K, V>] Recurse<'_, K, V, L>);
