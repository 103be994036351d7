//! What `--svg` draws for the puzzles that have a picture of their own.

mod dials;
mod map;

pub use dials::dials;
pub use map::map;
