//! Files and the terminal.

mod input;
mod output;
mod terminal;

pub use input::read_file;
pub(crate) use output::OutputFile;
pub(crate) use terminal::{clear_progress, printable_lines};
pub use terminal::{note, print, printable, progress};
