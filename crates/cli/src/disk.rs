//! The search on disk of a built-in puzzle.

use std::path::Path;

use search::{Disk, Packed, Undirected};

/// Raise it when the moves or the bytes of a puzzle change, so that old folders are refused.
const MODEL_VERSION: u8 = 1;

/// `name` must tell the moves of the puzzle from all others. Its tests show that each can be undone.
pub fn disk<S: Undirected<State: Packed> + Sync>(folder: &Path, name: &str) -> Disk<S> {
    Disk::new(folder, name, MODEL_VERSION).trust_rebuilt_program().undirected_unchecked()
}
