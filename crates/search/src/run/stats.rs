//! What a search did, counted the same way in every engine.

use std::time::Duration;

use crate::storage::Usage;

/// The work and the memory of one search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    pub(crate) peak: Usage,
    pub(crate) elapsed: Duration,
}

impl Stats {
    /// How often the search asked for a state's moves. Replaying the path found does not count.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// How many moves those expansions gave, moves to known states included.
    pub fn generated(&self) -> u64 {
        self.generated
    }

    /// The most states held at once.
    pub fn stored(&self) -> u64 {
        self.peak.states as u64
    }

    /// The most bytes in use in the engine's tables and queues, as the memory limit counts them.
    pub fn peak_bytes(&self) -> usize {
        self.peak.bytes
    }

    /// The time from the call to its result.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The statistics of this work and of the `later` work together.
    pub(crate) fn then(self, later: Self) -> Self {
        Self {
            expanded: self.expanded + later.expanded,
            generated: self.generated + later.generated,
            peak: self.peak.larger(later.peak),
            elapsed: self.elapsed + later.elapsed,
        }
    }
}
