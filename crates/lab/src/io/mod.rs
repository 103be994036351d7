//! Files, signals and the terminal.

mod allocator;
mod identity;
mod input;
mod json;
mod output;
mod provenance;
mod signals;
mod terminal;

pub(crate) use allocator::return_large_blocks;
pub use input::read_file;
pub(crate) use json::{json_serializer, write_json_line};
pub(crate) use output::OutputFile;
pub(crate) use provenance::{Argument, argument_words, checksum, digest, remember_arguments};
#[cfg(unix)]
pub(crate) use signals::has_listener;
pub(crate) use signals::{cancel_flag, handle_signals, is_cancelled};
pub(crate) use terminal::{clear_progress, printable_lines, progress_bar};
pub use terminal::{note, print, printable, progress};
