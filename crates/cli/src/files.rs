//! What the commands share in reading files.

/// The largest file of queries, and the largest file of a ring, a key, a tour or a knapsack.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Tells the user something about how `file` was read.
pub fn note_on(file: &std::path::Path, note: impl std::fmt::Display) {
    lab::note(format_args!("note: {}", lab::Error::in_file(file, note)));
}
