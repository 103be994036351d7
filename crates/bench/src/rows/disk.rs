//! The census of the 15-puzzle with its layers on disk, beside the one that holds them in memory.

use anyhow::Result;
use domains::tiles::{Goal, Tiles};
use search::{Census, Disk, Limits};

use crate::contest::{Data, Role, Run, time};

/// Both sides run on two threads, and both check that the space is undirected.
pub fn census(role: Role, _: &Data) -> Result<Run> {
    let tiles = Tiles::<u64>::solved("4x4".parse()?, Goal::BlankLast)?;
    let limits = Limits::none().with_census_depth(26);
    time(|| {
        let outcome = if role == Role::Ours {
            // Unlike the system's temporary folder, that of the program is seldom held in memory.
            let folder = tempfile::tempdir_in(std::env::current_exe()?.with_file_name(""))?;
            let disk = Disk::new(folder.path(), "tiles 4x4", ()).undirected().with_threads(2);
            disk.count_with(&tiles, &limits.with_memory(128 << 20), None, |_, _| {})?
        } else {
            Census::new(2).count_with(&tiles, &limits, None, |_, _| {})?
        };
        Ok(outcome.best().map(|layers| layers.counts().to_vec()))
    })
}
