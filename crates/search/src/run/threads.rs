//! Running independent tasks on one thread or several, without losing sight of the limits.

use std::time::Duration;

use web_time::Instant;

use crate::model::{Error, Halt};

/// The threads of one search. A panic in a task reaches the caller once the others have ended.
pub(crate) struct Workers {
    #[cfg(feature = "parallel")]
    pool: Option<rayon::ThreadPool>,
}

pub(crate) const MAX_THREADS: usize = 1024;

fn refuse(problem: String) -> Halt {
    Error::Setting(problem).into()
}

pub(crate) fn refuse_thread_count(threads: usize) -> Result<(), Halt> {
    match threads {
        1..=MAX_THREADS => Ok(()),
        _ => Err(refuse(format!(
            "the number of threads must be from 1 to the limit of {MAX_THREADS}, not {threads}"
        ))),
    }
}

impl Workers {
    pub(crate) fn new(threads: usize) -> Result<Self, Halt> {
        refuse_thread_count(threads)?;
        #[cfg(feature = "parallel")]
        {
            // More threads than this only take turns, and spin while they wait for one.
            let threads =
                threads.min(4 * std::thread::available_parallelism().map_or(1, usize::from));
            let pool =
                (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
            Ok(Self {
                pool: pool
                    .transpose()
                    .map_err(|error| refuse(format!("cannot start {threads} threads: {error}")))?,
            })
        }
        #[cfg(not(feature = "parallel"))]
        match threads {
            1 => Ok(Self {}),
            _ => Err(refuse("more than one thread needs the `parallel` feature".into())),
        }
    }

    /// How many threads there are.
    #[cfg(feature = "parallel")]
    pub(crate) fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    /// Runs `work` on every task. If several fail, it returns the failure of the first.
    pub(crate) fn run<T: Send>(
        &self,
        tasks: &mut [T],
        work: impl Fn(&mut T) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt> {
        #[cfg(feature = "parallel")]
        if let Some(pool) = self.pool.as_ref().filter(|_| tasks.len() > 1) {
            use rayon::prelude::*;
            return pool.install(|| tasks.par_iter_mut().map(&work).reduce(|| Ok(()), Result::and));
        }
        tasks.iter_mut().try_for_each(work)
    }
}

/// Long beside the waking of threads, and short beside a person's patience.
const SLICE: Duration = Duration::from_millis(20);

/// Work that is done in short steps, so that it can be left and taken up again.
pub(crate) trait Task: Send {
    fn is_done(&self) -> bool;
}

/// Calls `step` on each task until all are done, on the calling thread alone if `workers` is `None`.
///
/// A budget cannot be shared, so the threads come back every few milliseconds and `pause` consults
/// it. Where the pauses fall changes nothing in what the tasks make.
pub(crate) fn run_in_slices<T: Task>(
    workers: Option<&Workers>,
    tasks: &mut [T],
    step: impl Fn(&mut T) -> Result<(), Halt> + Sync,
    mut pause: impl FnMut(&mut [T]) -> Result<(), Halt>,
) -> Result<(), Halt> {
    // A stop for memory then comes before any step, and so at the same point in every run.
    pause(tasks)?;
    while !tasks.iter().all(T::is_done) {
        let end = Instant::now() + SLICE;
        let work = |task: &mut T| {
            while !task.is_done() && Instant::now() < end {
                step(task)?;
            }
            Ok(())
        };
        match workers {
            Some(workers) => workers.run(tasks, work)?,
            None => tasks.iter_mut().try_for_each(work)?,
        }
        pause(tasks)?;
    }
    Ok(())
}
