//! How far a search may go.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Limits on one search. A search that reaches one ends as [stopped](crate::Status::Stopped).
///
/// ```
/// use search::{Bfs, Limits, Status, StopReason, space};
///
/// let endless = space(0_u64, |&n| [((), n + 1, 1)], |_| false);
/// let limits = Limits::none().with_expansions(1000).with_memory(64 << 20);
/// let outcome = Bfs::new().solve_with(&endless, &limits, None)?;
/// assert_eq!(outcome.status(), Status::Stopped(StopReason::Expansions));
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    expansions: Option<u64>,
    time: Option<Duration>,
    memory: Option<usize>,
    depth: Option<usize>,
    cancel: Option<Arc<AtomicBool>>,
}

pub(crate) static NO_LIMITS: Limits = Limits::none();

impl Limits {
    /// No limits.
    pub const fn none() -> Self {
        Self { expansions: None, time: None, memory: None, depth: None, cancel: None }
    }

    /// Allows at most this many expansions.
    #[must_use]
    pub fn with_expansions(self, expansions: u64) -> Self {
        Self { expansions: Some(expansions), ..self }
    }

    /// Allows about this much time. The clock is read every few hundred moves.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Allows about this many bytes in the engine's tables and queues, the model not counted.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops a census once it has counted the layer at this distance. Other searches ignore it.
    #[must_use]
    pub fn with_census_depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Stops the search once `flag` is set, from any thread.
    #[must_use]
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// The limit on expansions.
    #[inline]
    pub fn expansions(&self) -> Option<u64> {
        self.expansions
    }

    /// The limit on time.
    #[inline]
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on memory, in bytes.
    #[inline]
    pub fn memory(&self) -> Option<usize> {
        self.memory
    }

    /// The last layer that a census counts.
    pub fn census_depth(&self) -> Option<usize> {
        self.depth
    }

    /// The limit on time that is left after `elapsed`, and the cancel flag.
    pub(crate) fn after(&self, elapsed: Duration) -> Self {
        let time = self.time.map(|time| time.saturating_sub(elapsed));
        Self { time, cancel: self.cancel.clone(), ..Self::none() }
    }

    #[inline]
    pub(crate) fn can_stop(&self) -> bool {
        self.can_interrupt() || self.expansions.is_some() || self.memory.is_some()
    }

    /// Whether the clock or another thread can stop a search.
    #[inline]
    pub(crate) fn can_interrupt(&self) -> bool {
        self.time.is_some() || self.cancel.is_some()
    }

    /// Sets the cancel flag, if there is one.
    pub fn cancel(&self) {
        if let Some(flag) = &self.cancel {
            flag.store(true, Ordering::Relaxed);
        }
    }

    /// Whether the cancel flag is set.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}
