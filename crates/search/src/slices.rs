//! Running long tasks on threads without losing sight of the limits.

use std::time::{Duration, Instant};

use crate::Halt;
use crate::workers::Workers;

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
