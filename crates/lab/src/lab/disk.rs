//! Breadth-first search with its layers in the folder of `--disk`.

use std::path::Path;

use search::{Disk, Packed, StateSpace};

use super::Lab;
use crate::io::progress;

/// # On disk
impl<'a, S: StateSpace<State: Packed> + Sync + 'a, K, const E: u64> Lab<'a, S, K, E> {
    /// Lets `--engine bfs --disk DIR` keep its layers in a folder. `make` gives the search of an
    /// instance there, to which the lab adds its progress and any symmetry. `--check` then checks
    /// the bytes of the states.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// let line = search::space(0, |&n: &u32| [((), n + 1, 1)], |&n| n == 9);
    /// let lab = lab::Lab::new().on_disk(|folder, _| search::Disk::new(folder, "line", ()));
    /// let flags = format!("--engine bfs --disk {}", folder.path().display());
    /// assert!(lab.capture(&flags, [("line", line)])?.1.starts_with("cost 9"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on_disk(mut self, make: impl Fn(&Path, &S) -> Disk<S> + 'a) -> Self {
        self.puzzle.on_disk = Some(Box::new(move |folder, space, has_symmetry| {
            let disk = make(folder, space).with_progress(progress);
            Box::new(if has_symmetry { disk.with_symmetry() } else { disk })
        }));
        self.puzzle.checks.push(|checker| checker.packed());
        self
    }
}
