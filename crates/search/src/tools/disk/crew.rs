//! Threads that share out numbered tasks, while the calling thread keeps an eye on the limits.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::model::{Error, Halt, StopReason};

const POLL: Duration = Duration::from_millis(20);

/// The tasks of one step.
pub(super) struct Tasks {
    next: AtomicU64,
    count: u64,
    is_stopped: AtomicBool,
}

impl Tasks {
    /// The lowest task that no thread has taken.
    pub(super) fn take(&self) -> Option<u64> {
        Some(self.next.fetch_add(1, Relaxed)).filter(|&task| task < self.count)
    }

    /// Fails once the step has failed or is to stop. The caller never sees this reason.
    pub(super) fn check(&self) -> Result<(), Halt> {
        if self.is_stopped.load(Relaxed) { Err(StopReason::Cancelled.into()) } else { Ok(()) }
    }
}

pub(super) struct Crew<'a> {
    pub(super) threads: usize,
    /// It is called before and after each step, and now and then between.
    pub(super) watch: &'a mut dyn FnMut() -> Result<(), Halt>,
}

impl Crew<'_> {
    /// Calls `work` on each thread with its number, and returns the first failure. A panic reaches
    /// the caller once the other threads have ended.
    pub(super) fn run(
        &mut self,
        count: u64,
        work: &(dyn Fn(usize, &Tasks) -> Result<(), Halt> + Sync),
    ) -> Result<(), Halt> {
        (self.watch)()?;
        let tasks = &Tasks { next: 0.into(), count, is_stopped: false.into() };
        let (post, endings) = mpsc::channel();
        thread::scope(|scope| {
            let _stop = StopOnDrop(tasks);
            for number in 0..count.min(self.threads as u64) as usize {
                let post = post.clone();
                let work =
                    move || _ = post.send(catch_unwind(AssertUnwindSafe(|| work(number, tasks))));
                let started = thread::Builder::new().spawn_scoped(scope, work);
                started
                    .map_err(|error| Error::Setting(format!("cannot start a thread: {error}")))?;
            }
            drop(post);
            loop {
                match endings.recv_timeout(POLL) {
                    Ok(ending) => ending.unwrap_or_else(|panic| resume_unwind(panic))?,
                    Err(RecvTimeoutError::Timeout) => (self.watch)()?,
                    Err(RecvTimeoutError::Disconnected) => return (self.watch)(),
                }
            }
        })
    }
}

/// However the calling thread leaves, the others must not go on to the end of their tasks.
struct StopOnDrop<'a>(&'a Tasks);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.is_stopped.store(true, Relaxed);
    }
}
