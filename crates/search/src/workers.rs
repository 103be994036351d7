//! Running independent tasks on one thread or several.

use crate::{Error, Halt};

/// The threads of one search. A panic in a task reaches the caller once the others have ended.
pub(crate) struct Workers {
    #[cfg(feature = "parallel")]
    pool: Option<rayon::ThreadPool>,
}

const MAX_THREADS: usize = 1024;

impl Workers {
    pub(crate) fn new(threads: usize) -> Result<Self, Halt> {
        let refuse = |problem: String| Halt::from(Error::Setting(problem));
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(refuse(format!(
                "the number of threads must be from 1 to the limit of {MAX_THREADS}, not {threads}"
            )));
        }
        #[cfg(feature = "parallel")]
        {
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
