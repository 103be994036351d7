//! A census and a breadth-first search that keep their layers in a folder.

mod blocks;
mod crew;
mod folder;
mod layers;
mod manifest;
mod model;
mod packed;
mod progress;
mod search;
mod sets;

pub use packed::Packed;
pub use progress::DiskProgress;
pub use search::Disk;
