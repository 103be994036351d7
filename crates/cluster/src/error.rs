//! The ways in which a search over several processes can fail.

use std::path::PathBuf;
use std::time::Duration;

use search::{Halt, StopReason};
use serde::{Deserialize, Serialize};

/// Why a search over several processes has no outcome.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A line of the hosts is not a `host:port` of its own.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Hosts {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The file of the key cannot be read or made.
    #[error("the key file {}: {cause}", .path.display())]
    #[non_exhaustive]
    Key {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A setting cannot be worked with.
    #[error("{0}")]
    Setting(String),
    /// The system refused an address, a connection or a thread.
    #[error("{0}")]
    System(String),
    /// A peer did not come in time.
    #[error("rank {rank} at {host} did not join within {patience:?}{}", aside(.note))]
    #[non_exhaustive]
    Absent {
        /// The peer.
        rank: usize,
        /// Its line of the hosts.
        host: String,
        /// How long it was waited for.
        patience: Duration,
        /// Why the last connection was dropped, if any was.
        note: Option<String>,
    },
    /// A peer was started on another puzzle, or in another way.
    #[error("rank {rank} has a different {what}: {theirs} there, {ours} here")]
    #[non_exhaustive]
    Mismatch {
        /// The peer.
        rank: usize,
        /// What differs.
        what: &'static str,
        /// What the peer has.
        theirs: String,
        /// What this process has.
        ours: String,
    },
    /// A peer died, or its connection broke, or what it sent was changed on the way.
    #[error(
        "the connection to rank {rank} was lost: its process died, or the network failed or changed what it sent"
    )]
    #[non_exhaustive]
    Lost {
        /// The peer.
        rank: usize,
    },
    /// A peer stopped answering.
    #[error("rank {rank} has not answered for {patience:?}")]
    #[non_exhaustive]
    Silent {
        /// The peer.
        rank: usize,
        /// How long it was waited for.
        patience: Duration,
    },
    /// A peer failed, and said why.
    #[error("rank {rank} failed: {cause}")]
    #[non_exhaustive]
    Peer {
        /// The peer.
        rank: usize,
        /// The message of its error.
        cause: String,
    },
    /// States do not come through serde as they went in, or processes hash them differently.
    #[error("states cannot be sent between workers: {0}")]
    Transfer(String),
    /// The model is at fault.
    #[error(transparent)]
    Search(#[from] search::Error),
}

fn aside(note: &Option<String>) -> String {
    note.as_ref().map_or_else(String::new, |note| format!(" ({note})"))
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        Self::Search(halt.into())
    }
}

impl Error {
    /// Inside the crate a stop travels as an error. Callers get it as an outcome.
    pub(crate) fn stop(reason: StopReason) -> Self {
        Halt::from(reason).into()
    }

    pub(crate) fn transfer(cause: impl ToString) -> Self {
        Self::Transfer(cause.to_string())
    }
}

const STOPS: [StopReason; 7] = [
    StopReason::Expansions,
    StopReason::Time,
    StopReason::Memory,
    StopReason::Allocation,
    StopReason::NodeIds,
    StopReason::Cancelled,
    StopReason::Depth,
];

/// What a worker that leaves tells the others. One that leaves because of another passes on the
/// first cause, so that all name the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Abort {
    Stopped(usize),
    Lost(usize),
    Silent(usize, Duration),
    Failed(usize, String),
}

impl Abort {
    pub(crate) fn new(own_rank: usize, error: &Error) -> Self {
        let stop = STOPS.iter().position(|&reason| *error == Error::stop(reason));
        match (error, stop) {
            (_, Some(stop)) => Self::Stopped(stop),
            (&Error::Lost { rank }, _) => Self::Lost(rank),
            (&Error::Silent { rank, patience }, _) => Self::Silent(rank, patience),
            (Error::Peer { rank, cause }, _) => Self::Failed(*rank, cause.clone()),
            _ => Self::Failed(own_rank, error.to_string()),
        }
    }
}

impl From<Abort> for Error {
    fn from(abort: Abort) -> Self {
        match abort {
            Abort::Stopped(stop) => Self::stop(STOPS[stop % STOPS.len()]),
            Abort::Lost(rank) => Self::Lost { rank },
            Abort::Silent(rank, patience) => Self::Silent { rank, patience },
            Abort::Failed(rank, cause) => Self::Peer { rank, cause },
        }
    }
}
