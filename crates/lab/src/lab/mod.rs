//! The description of a puzzle, and the calls that run it.

mod depth_first;
#[cfg(feature = "disk")]
mod disk;
mod engines;
mod heuristics;
mod pattern_databases;
mod rules;
mod show;
mod standalone;

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::marker::PhantomData;

use search::StateSpace;
use search::stores::Hashed;

use crate::catalog::{ALL_ENGINES, Puzzle};
use crate::commands::{self, Batch};
use crate::{Error, Exit, Instance, Task};

/// What a puzzle of the type `S` can do, and how it is shown.
///
/// Begin with [`new`](Self::new) or [`dense`](Self::dense), chain what applies in any order, and
/// end with [`main`](Self::main). `'a` is the life of whatever the spaces and the closures borrow,
/// `K` is the storage and `E` the set of [engines](Self::only); all are inferred.
///
/// ```
/// use lab::{Exit, Lab};
///
/// let line = |from| {
///     search::space(from, |&n: &i32| [("left", n - 1, 1), ("right", n + 1, 1)], |&n| n == 0)
///         .reversible([0], |&n| [(n - 1, 1), (n + 1, 1)])
/// };
/// let lab = Lab::new().reversible().estimate("distance", |_, n: &i32| n.abs());
/// let instances = [("near", line(3)), ("far", line(-300))];
/// let (exit, table) = lab.capture("compare --engines bidirectional-bfs,idastar", instances)?;
/// assert_eq!(exit, Exit::Success);
/// assert!(table.contains("300"));
/// # Ok::<(), lab::Error>(())
/// ```
#[must_use]
pub struct Lab<'a, S: StateSpace, K = Hashed, const E: u64 = ALL_ENGINES> {
    puzzle: Puzzle<'a, S>,
    storage: PhantomData<K>,
}

/// # Running with arguments of your own
///
/// [`program`](crate::program) has an example.
impl<S: StateSpace, K, const E: u64> Lab<'_, S, K, E> {
    /// Does `task` for one instance, and prints the result.
    ///
    /// # Errors
    ///
    /// An engine or a heuristic that the puzzle lacks, a fault of the model, or a failed write.
    pub fn run_one(self, task: &Task, instance: Instance<S>) -> Result<Exit, Error> {
        self.run_to_stdout(task, Batch::one(instance))
    }

    /// Does `task` for each instance in turn, with one engine that keeps its buffers, and prints
    /// each result as it comes. Each instance has the limits to itself.
    ///
    /// # Errors
    ///
    /// As [`run_one`](Self::run_one), or the first error among `instances`.
    pub fn run_each(
        self,
        task: &Task,
        instances: impl IntoIterator<Item = Result<Instance<S>, Error>>,
    ) -> Result<Exit, Error> {
        self.run_to_stdout(task, Batch::many(instances.into_iter()))
    }

    fn run_to_stdout(&self, task: &Task, mut batch: Batch<'_, S>) -> Result<Exit, Error> {
        to_stdout(&mut |out| commands::run(&self.puzzle, task, &mut batch, out))
    }
}

fn to_stdout(run: &mut dyn FnMut(&mut dyn Write) -> Result<Exit, Error>) -> Result<Exit, Error> {
    run(&mut BufWriter::new(io::stdout()))
}

/// # What counts as the answer
impl<S: StateSpace, K, const E: u64> Lab<'_, S, K, E> {
    /// Lists every optimal path, unless `--one` is given or the engine can find only one.
    pub fn all_paths_by_default(mut self) -> Self {
        self.puzzle.all_paths_by_default = true;
        self
    }

    /// Neither lists nor counts a path of no moves. A start that is a goal is still solved.
    pub fn without_empty_paths(mut self) -> Self {
        self.puzzle.lists_empty_paths = false;
        self
    }
}

impl<S: StateSpace, K, const E: u64> fmt::Debug for Lab<'_, S, K, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lab")
            .field("engines", &self.puzzle.catalog.menu.engine_names(false))
            .field("heuristics", &self.puzzle.catalog.menu.heuristic_names())
            .finish_non_exhaustive()
    }
}
