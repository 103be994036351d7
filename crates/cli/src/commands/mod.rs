//! One file a subcommand: its arguments, and what it tells `lab` of its puzzle.

pub mod census;
pub mod generate;
pub mod ladder;
pub mod pancake;
pub mod ring;
pub mod tiles;

use file_commands::commands::TRANSPOSITIONS;
