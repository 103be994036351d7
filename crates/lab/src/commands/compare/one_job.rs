//! What stands for `jobs.rs` on a system that cannot fork.

use std::io;
use std::time::Duration;

use super::row::{Row, Slot, Trial};

pub(super) fn obstacle() -> Option<&'static str> {
    Some("--jobs needs a Unix system")
}

pub(super) fn cpu_time() -> Option<Duration> {
    None
}

#[derive(Default)]
pub(super) struct Jobs(());

impl Jobs {
    pub(super) fn len(&self) -> usize {
        0
    }

    pub(super) fn start(
        &mut self,
        _slot: Slot,
        _planned: Row,
        _run: &mut dyn FnMut(Row) -> Trial,
    ) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn wait(&mut self) -> io::Result<Option<(Slot, Trial)>> {
        Ok(None)
    }
}
