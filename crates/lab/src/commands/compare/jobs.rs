//! Runs that are made side by side, each in a fork of this process.
//!
//! Threads will not do, because a puzzle need not be `Sync`. A fork also shares the instances and
//! the heuristic's tables, which a new process would have to read and build again.
//!
//! A fork has only the thread that made it, and would wait for ever for a pool's workers or for a
//! lock that another thread held. So only a process without other threads is forked.

use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::SeqCst;
use std::thread::sleep;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, WaitOptions, waitpid};
use rustix::time::{ClockId, clock_gettime};

use super::row::{Row, Slot, Trial};
use crate::io::{cancel_flag, has_listener, is_cancelled};

/// How long a run may go on once it was cancelled or has had twice its time.
const GRACE: Duration = Duration::from_secs(5);
/// The exit code of a job that went on for longer.
const OVERDUE: i32 = 3;

/// How often a wait looks for Ctrl-C.
const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };

/// The processor time of all this process's threads.
pub(super) fn cpu_time() -> Option<Duration> {
    clock_gettime(ClockId::ProcessCPUTime).try_into().ok()
}

/// Why this process cannot be forked now, if it cannot.
pub(super) fn obstacle() -> Option<&'static str> {
    // Threads that have done their work, as those that fill a table, take a moment to end.
    for pause in (0..15).map(|doublings| Duration::from_micros(50 << doublings)) {
        match num_threads::num_threads() {
            None => return Some("this system does not tell whether a fork would be safe"),
            Some(count) if count.get() == 1 + usize::from(has_listener()) => return None,
            Some(_) => sleep(pause),
        }
    }
    Some("this program has threads of its own, which a fork would lack")
}

#[derive(Default)]
pub(super) struct Jobs(Vec<Job>);

struct Job {
    child: Pid,
    /// The result comes in here. Closing it, as this process's death does, cancels the run.
    link: UnixStream,
    slot: Slot,
    planned: Row,
}

impl Jobs {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Call it only when there is no [`obstacle`].
    #[expect(unsafe_code, reason = "there is no safe way to fork")]
    pub(super) fn start(
        &mut self,
        slot: Slot,
        planned: Row,
        run: &mut dyn FnMut(Row) -> Trial,
    ) -> io::Result<()> {
        let (link, to_parent) = UnixStream::pair()?;
        // SAFETY: the child has only this thread, so it must need no lock that another holds. The
        // only other one waits for signals, and takes locks only on its way to end the process.
        let child = unsafe { libc::fork() };
        if child < 0 {
            return Err(io::Error::last_os_error());
        }
        if let Some(child) = Pid::from_raw(child) {
            self.0.push(Job { child, link, slot, planned });
            return Ok(());
        }
        // SAFETY: the default action is always valid. The thread that would act is not here.
        unsafe { libc::signal(libc::SIGTERM, libc::SIG_DFL) };
        // Copies of these links would hide the parent's death.
        drop(link);
        self.0.clear();
        let served = catch_unwind(AssertUnwindSafe(|| serve(to_parent, planned, run)));
        end_job(i32::from(!matches!(served, Ok(Ok(())))))
    }

    /// A run that ends within a short while.
    pub(super) fn wait(&mut self) -> io::Result<Option<(Slot, Trial)>> {
        if is_cancelled() {
            self.cancel();
        }
        let links = self.0.iter().map(|job| PollFd::new(&job.link, PollFlags::IN));
        let mut links = Vec::from_iter(links);
        match poll(&mut links, Some(&PATIENCE)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(cause) => return Err(cause.into()),
        }
        let ended = links.iter().position(|link| !link.revents().is_empty());
        Ok(ended.map(|at| self.0.remove(at).finish()))
    }

    fn cancel(&self) {
        for job in &self.0 {
            // It fails only if the run has ended.
            let _ = job.link.shutdown(Shutdown::Write);
        }
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.cancel();
        self.0.drain(..).for_each(|job| drop(job.finish()));
    }
}

impl Job {
    fn finish(mut self) -> (Slot, Trial) {
        let mut message = Vec::new();
        let read = self.link.read_to_end(&mut message);
        let ended = waitpid(Some(self.child), WaitOptions::empty()).ok().flatten();
        let how = match ended.map(|(_, status)| (status.terminating_signal(), status.exit_status()))
        {
            Some((Some(signal), _)) => format!("was ended by signal {signal}"),
            Some((_, Some(OVERDUE))) => "was ended, since it did not stop when it had to".into(),
            _ => "ended without a result".into(),
        };
        let trial = read.ok().and_then(|_| serde_json::from_slice(&message).ok());
        let failed = || Trial::failed(self.planned, format_args!("its process {how}"));
        (self.slot, trial.unwrap_or_else(failed))
    }
}

fn serve(
    mut parent: UnixStream,
    planned: Row,
    run: &mut dyn FnMut(Row) -> Trial,
) -> io::Result<()> {
    let (mut watched, cancelled) = (parent.try_clone()?, cancel_flag());
    let allowed = planned.timeout.and_then(|time| Duration::try_from_secs_f64(2.0 * time).ok());
    watched.set_read_timeout(allowed.map(|time| time.max(Duration::from_millis(1))))?;
    let (has_ended, ending) = std::sync::mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        if watched.read_to_end(&mut Vec::new()).is_ok() {
            cancelled.store(true, SeqCst);
        }
        if ending.recv_timeout(GRACE).is_err() {
            end_job(OVERDUE);
        }
    })?;
    let trial = run(planned);
    // The parent may be building tables, and take any time to read the result.
    let _ = has_ended.send(());
    parent.write_all(&serde_json::to_vec(&trial)?)
}

#[expect(unsafe_code, reason = "no safe call ends a process without its exit handlers")]
fn end_job(code: i32) -> ! {
    // SAFETY: `_exit` has no precondition. Unlike a return, it runs none of the parent's
    // destructors, which would flush its buffers and delete its drafts.
    unsafe { libc::_exit(code) }
}
