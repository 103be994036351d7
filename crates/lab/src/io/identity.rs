//! Which file a name stands for, so that no output takes the place of an input or of another.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

fn inputs() -> MutexGuard<'static, Vec<PathBuf>> {
    static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes that the process reads `path`, or standard input for `-`.
pub(super) fn remember_input(path: &Path) {
    inputs().push(path.into());
}

pub(super) fn is_input(output: &Path) -> bool {
    let Some(output) = handle(output) else { return false };
    let of = |input: &PathBuf| if input == "-" { Handle::stdin().ok() } else { handle(input) };
    inputs().iter().filter_map(of).any(|input| input == output)
}

/// Whether two names are of one file, which need not exist yet.
pub(super) fn are_same(a: &Path, b: &Path) -> bool {
    let place = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    };
    handle(a).is_some_and(|a| Some(a) == handle(b)) || place(a).is_some_and(|a| Some(a) == place(b))
}

/// Standard output or standard error, if it goes to the plain file `path`. The copy shares the
/// stream's place in the file, so that neither writes over the other.
pub(super) fn standard_stream(path: &Path) -> Option<File> {
    let file = handle(path)?;
    let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    streams.find(|stream| *stream == file)?.as_file().try_clone().ok()
}

/// Only a plain file is opened, since opening a pipe can block.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
