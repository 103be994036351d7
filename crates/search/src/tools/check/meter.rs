//! The checker's limits, which every check consults through a shared reference.

use std::cell::{Cell, RefCell};

use crate::model::{Halt, StopReason};
use crate::run::{BareBudget, Limits};
use crate::storage::Usage;

/// Calls to the model between two looks at the limits.
const INTERVAL: usize = 64;

pub(super) struct Meter<'a> {
    budget: RefCell<BareBudget<'a>>,
    unchecked_work: Cell<usize>,
    bytes: Cell<usize>,
    stop: Cell<Option<StopReason>>,
    has_skipped: Cell<bool>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(limits: &'a Limits) -> Self {
        Self {
            budget: RefCell::new(BareBudget::new(limits, None)),
            unchecked_work: Cell::new(INTERVAL),
            bytes: Cell::new(0),
            stop: Cell::new(None),
            has_skipped: Cell::new(false),
        }
    }

    /// Counts work, and says whether to go on. If not, a check may return anything: it is ignored.
    #[inline]
    pub(super) fn spend(&self, work: usize) -> bool {
        self.unchecked_work.update(|before| before + work);
        if self.unchecked_work.get() >= INTERVAL {
            self.ask(|budget, usage| budget.check(usage));
        }
        self.stop.get().is_none()
    }

    /// As [`spend`](Self::spend), for the first expansion of a state.
    pub(super) fn expand(&self) -> bool {
        self.ask(|budget, usage| budget.expand(1, || usage).and_then(|()| budget.check(usage)));
        self.stop.get().is_none()
    }

    fn ask(&self, question: fn(&mut BareBudget<'_>, Usage) -> Result<(), Halt>) {
        self.unchecked_work.set(0);
        if self.stop.get().is_none() {
            let answer = question(&mut self.budget.borrow_mut(), Usage::new(0, self.bytes.get()));
            self.stop.set(answer.err().and_then(|halt| halt.stop_reason()));
        }
    }

    /// Counts memory, until the end of the enclosing [`scope`](Self::scope) if there is one.
    #[inline]
    pub(super) fn hold(&self, bytes: usize) {
        self.bytes.update(|before| before.saturating_add(bytes));
    }

    /// Runs `work`, which frees all that it holds.
    pub(super) fn scope<R>(&self, work: impl FnOnce() -> R) -> R {
        let before = self.bytes.get();
        let result = work();
        self.bytes.set(before);
        result
    }

    /// Notes that a check left something out, to keep its work bounded.
    pub(super) fn skip(&self) {
        self.has_skipped.set(true);
    }

    pub(super) fn has_skipped(&self) -> bool {
        self.has_skipped.get()
    }

    pub(super) fn stop_reason(&self) -> Option<StopReason> {
        self.stop.get()
    }
}
