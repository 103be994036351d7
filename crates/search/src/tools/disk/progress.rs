//! How far a search on disk has come.

use std::fmt;

/// What [`Disk::with_progress`](crate::Disk::with_progress) reports. It shows as one line.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DiskProgress {
    /// The distance of the layer that is being made, or searched for a path.
    pub layer: usize,
    /// The states that this call has expanded, for each second of it.
    pub rate: f64,
    /// The bytes in the search's files.
    pub bytes: u64,
}

impl fmt::Display for DiskProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { layer, rate, bytes } = self;
        write!(
            f,
            "layer {layer}, {rate:.0} states a second, {} MiB on disk",
            bytes.div_ceil(1 << 20)
        )
    }
}
