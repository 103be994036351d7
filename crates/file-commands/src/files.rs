//! What the commands share in reading files.

use domains::ErrorKind;
use lab::Instance;

/// The largest file of queries, and the largest file of a ring, a key, a tour or a knapsack.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Tells the user something about how `file` was read.
pub fn note_on(file: &std::path::Path, note: impl std::fmt::Display) {
    lab::note(format_args!("note: {}", lab::Error::in_file(file, note)));
}

/// Names the flag that would settle `error`. `columns` is what `--columns` takes.
pub fn with_advice(error: domains::Error, columns: &str) -> String {
    match error.kind() {
        ErrorKind::Columns => format!("{error}; --columns {columns} chooses by heading or number"),
        ErrorKind::Missing => format!("{error}; give it with --capacity C"),
        _ => error.to_string(),
    }
}

/// The instance, whose report has the `notes` on how its file was read.
pub fn noted<S>(instance: Instance<S>, notes: &[String]) -> Instance<S> {
    if notes.is_empty() { instance } else { instance.with_note(notes.join("; ")) }
}
