//! Making the tables of one heuristic: under shared limits, and only those that are not saved yet.

use std::fmt;

use web_time::Instant;

use super::{PatternDatabase, TableCost, entry};
#[cfg(feature = "saved-tables")]
use super::{file::TableFile, proof};
use crate::model::{Enumerable, Error, Reversible, StopReason};
#[cfg(feature = "saved-tables")]
use crate::run::Budget;
use crate::run::{Limits, Progress, Stats};
use crate::storage::Usage;

/// Makes [`PatternDatabase`]s on all cores, and can keep them in a folder for the next run.
///
/// ```
/// # use search::*;
/// # fn both<A: Reversible<Cost = u8> + Enumerable + Sync>(left: A, right: A) -> Result<(), Error> {
/// let mut builder = TableBuilder::new()
///     .with_limits(Limits::none().with_memory(1 << 30))
///     .with_progress(|filled, entries| eprint!("\r{filled} of {entries}"));
/// let heuristic = Sum::new(builder.build([("left", left), ("right", right)])?);
/// # Ok(()) }
/// ```
pub struct TableBuilder<'a> {
    threads: usize,
    limits: Limits,
    #[cfg(feature = "saved-tables")]
    folder: Option<std::path::PathBuf>,
    #[cfg(feature = "saved-tables")]
    notes: Box<dyn FnMut(&str) + 'a>,
    progress: Box<dyn FnMut(u64, u64) + 'a>,
    stats: Stats,
    /// The tables made so far.
    held: Usage,
}

impl Default for TableBuilder<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> TableBuilder<'a> {
    /// A builder without limits that saves nothing. It uses every core, given the feature `parallel`.
    pub fn new() -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            threads: if cfg!(feature = "parallel") { cores() } else { 1 },
            limits: Limits::none(),
            #[cfg(feature = "saved-tables")]
            folder: None,
            #[cfg(feature = "saved-tables")]
            notes: Box::new(|_| {}),
            progress: Box::new(|_, _| {}),
            stats: Stats::default(),
            held: Usage::default(),
        }
    }

    /// Builds on this many threads. The tables do not depend on it.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Keeps to `limits`, which hold for all the tables of this builder together.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Calls `progress(entries_filled, entries_in_all)` now and then during each
    /// [`build`](Self::build).
    #[must_use]
    pub fn with_progress(self, progress: impl FnMut(u64, u64) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Loads the tables that `folder` holds, and saves the others there. It is made if need be.
    ///
    /// A file that is damaged, or does not fit the abstraction as it is today, is never used: its
    /// table is built again and replaces it, and `note` gets a sentence that names it. A file
    /// appears under its name only when it is whole, so processes may share a folder.
    #[cfg(feature = "saved-tables")]
    #[must_use]
    pub fn with_folder(
        self,
        folder: impl Into<std::path::PathBuf>,
        note: impl FnMut(&str) + 'a,
    ) -> Self {
        Self { folder: Some(folder.into()), notes: Box::new(note), ..self }
    }

    /// The work so far. A table that was loaded took no expansions.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// A database for each abstraction, in their order.
    ///
    /// A table that is loaded is proved against every move of its abstraction, in one sweep on all
    /// the threads. [`build_trusting`](Self::build_trusting) saves that time.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] at a limit, and at once if the tables together would pass that on memory.
    /// [`Error::File`] if the folder cannot be read, or cannot be written, which is tried before a
    /// table is built. Otherwise as [`PatternDatabase::build`].
    pub fn build<A: Reversible<Cost: TableCost> + Enumerable + Sync>(
        &mut self,
        abstractions: impl IntoIterator<Item = (impl AsRef<str>, A)>,
    ) -> Result<Vec<PatternDatabase<A>>, Error> {
        self.build_all(abstractions, false)
    }

    /// As [`build`](Self::build), but a saved table is loaded without a proof. It is for
    /// abstractions whose names change whenever their moves do.
    ///
    /// A table is then known only by a fingerprint of its name, its size, its goals and the moves of
    /// 32,768 of its states. If a change touches only other states and leaves the name, the old
    /// table is used, and a search may give a wrong answer.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    pub fn build_trusting<A: Reversible<Cost: TableCost> + Enumerable + Sync>(
        &mut self,
        abstractions: impl IntoIterator<Item = (impl AsRef<str>, A)>,
    ) -> Result<Vec<PatternDatabase<A>>, Error> {
        self.build_all(abstractions, true)
    }

    fn build_all<A: Reversible<Cost: TableCost> + Enumerable + Sync>(
        &mut self,
        abstractions: impl IntoIterator<Item = (impl AsRef<str>, A)>,
        trusts: bool,
    ) -> Result<Vec<PatternDatabase<A>>, Error> {
        let abstractions: Vec<_> = abstractions.into_iter().collect();
        let (mut bytes, mut total) = (self.held.bytes(), 0);
        for count in abstractions.iter().map(|(_, abstraction)| abstraction.index_count()) {
            bytes = bytes.saturating_add(entry::table_bytes::<A::Cost>(count)?);
            total += count as u64;
        }
        if self.limits.memory().is_some_and(|limit| bytes > limit) {
            return Err(Error::Stopped(StopReason::Memory));
        }
        let (mut databases, mut filled) = (Vec::new(), 0);
        for (name, abstraction) in abstractions {
            let (started, before) = (Instant::now(), self.stats.elapsed);
            let database = self.load_or_build(name.as_ref(), abstraction, trusts, filled, total);
            self.stats.elapsed = before + started.elapsed();
            let database = database?;
            self.held = self.held + Usage::of_slice(&database.table);
            self.record(Usage::default());
            filled += database.table.len() as u64;
            databases.push(database);
        }
        (self.progress)(total, total);
        Ok(databases)
    }

    #[cfg_attr(not(feature = "saved-tables"), expect(unused_variables))]
    fn load_or_build<A: Reversible<Cost: TableCost> + Enumerable + Sync>(
        &mut self,
        name: &str,
        abstraction: A,
        trusts: bool,
        filled: u64,
        total: u64,
    ) -> Result<PatternDatabase<A>, Error> {
        #[cfg(feature = "saved-tables")]
        if let Some(folder) = &self.folder {
            let (file, started) = (TableFile::new(folder, name, &abstraction), Instant::now());
            if let Some(table) = file.load(&self.remaining(), &mut self.notes)? {
                self.stats.elapsed += started.elapsed();
                let proof = Budget::run(&abstraction, &self.remaining(), None, |budget| {
                    Ok(Some(trusts || proof::holds(&abstraction, &table, self.threads, budget)?))
                })?;
                self.stats.elapsed += proof.stats().elapsed;
                self.record(proof.stats().peak);
                match proof.complete() {
                    Ok(true) => return Ok(PatternDatabase { abstraction, table }),
                    Ok(false) => (self.notes)(&file.refusal("was made before the puzzle changed")),
                    Err(Error::Stopped(StopReason::Memory)) => {
                        (self.notes)(&file.refusal("cannot be proved within the memory limit"));
                    }
                    Err(stop) => return Err(stop),
                }
            }
            file.check_writable()?;
            let database = self.fill(abstraction, filled, total)?;
            file.save(&database.table, &self.limits)?;
            return Ok(database);
        }
        self.fill(abstraction, filled, total)
    }

    fn fill<A: Reversible<Cost: TableCost> + Enumerable + Sync>(
        &mut self,
        abstraction: A,
        filled: u64,
        total: u64,
    ) -> Result<PatternDatabase<A>, Error> {
        let limits = self.remaining();
        let mut observer =
            Progress::new(|stats: &Stats| (self.progress)(filled + stats.expanded(), total));
        let outcome =
            PatternDatabase::fill(abstraction, self.threads, &limits, Some(&mut observer))?;
        let work = outcome.stats();
        self.stats.expanded += work.expanded;
        self.stats.generated += work.generated;
        self.record(work.peak);
        self.held = self.held + Usage::new(work.peak.states, 0);
        outcome.complete()
    }

    fn record(&mut self, beside_held: Usage) {
        let usage = self.held + beside_held;
        self.stats.peak = Usage::new(usage.states, usage.bytes.max(self.stats.peak.bytes));
    }

    /// What the tables so far have left of the limits.
    fn remaining(&self) -> Limits {
        let mut left = self.limits.clone();
        if let Some(expansions) = left.expansions() {
            left = left.with_expansions(expansions.saturating_sub(self.stats.expanded));
        }
        if let Some(time) = left.time() {
            left = left.with_time(time.saturating_sub(self.stats.elapsed));
        }
        if let Some(bytes) = left.memory() {
            left = left.with_memory(bytes.saturating_sub(self.held.bytes));
        }
        left
    }
}

impl fmt::Debug for TableBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableBuilder")
            .field("threads", &self.threads)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
