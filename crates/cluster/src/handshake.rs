//! What two processes tell each other before they work together.

use std::io::{self, ErrorKind, Write};
use std::net::TcpStream;

use serde::{Deserialize, Serialize};

use crate::cipher::{Cipher, OPENING, Opening, read_record};
use crate::{Cluster, Error, Key};

const MAX_BYTES: usize = 4096;
pub(crate) const MAX_NAME: usize = 1000;

/// What the processes must agree on, the most telling first.
const TERMS: [&str; 7] = [
    "puzzle",
    "version of statewalk",
    "number of hosts",
    "kind of search",
    "number of threads",
    "set of starts, or a build that hashes them differently",
    "puzzle, by its moves or goals near a start",
];

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Handshake {
    pub(crate) rank: usize,
    terms: Vec<String>,
}

impl Handshake {
    pub(crate) fn new(cluster: &Cluster, search: &str, [starts, walk]: [u64; 2]) -> Self {
        let terms: [String; TERMS.len()] = [
            format!("\"{}\"", cluster.name.replace(char::is_control, "\u{fffd}")),
            env!("CARGO_PKG_VERSION").into(),
            cluster.hosts.addresses().len().to_string(),
            search.into(),
            cluster.threads.to_string(),
            format!("fingerprint {starts:016x}"),
            format!("fingerprint {walk:016x}"),
        ];
        Self { rank: cluster.rank, terms: terms.into() }
    }

    /// The first term on which `peer` differs.
    pub(crate) fn mismatch(&self, peer: &Self) -> Option<Error> {
        let mut terms = TERMS.iter().zip(&self.terms).zip(&peer.terms);
        let ((what, ours), theirs) = terms.find(|((_, ours), theirs)| ours != theirs)?;
        Some(Error::Mismatch { rank: peer.rank, what, theirs: theirs.clone(), ours: ours.clone() })
    }
}

/// How far a new connection has come.
///
/// Noise's first message can be recorded and sent again, so it proves nothing. A handshake that
/// opens under the new session does.
pub(crate) enum Greeting {
    Opening(Box<Opening>),
    Encrypted(Cipher),
    Done(Cipher, Handshake),
}

impl Greeting {
    /// Begins on a new connection, which then no longer blocks.
    pub(crate) fn begin(mut socket: &TcpStream, key: &Key, is_caller: bool) -> io::Result<Self> {
        let (mut opening, mut records) = (Opening::new(key, is_caller)?, Vec::new());
        opening.speak(&mut records)?;
        socket.set_nodelay(true)?;
        socket.write_all(&records)?;
        socket.set_nonblocking(true)?;
        Ok(Self::Opening(Box::new(opening)))
    }

    /// Takes the next step, if its record has come. What follows the handshake is left for timely.
    pub(crate) fn advance(self, mut socket: &TcpStream, ours: &Handshake) -> io::Result<Self> {
        let longest = if matches!(self, Self::Opening(_)) { OPENING } else { MAX_BYTES };
        let Some(message) = poll_record(socket, longest)? else { return Ok(self) };
        let mut bytes = Vec::new();
        match self {
            Self::Opening(opening) => {
                let cipher = opening.finish(&message, &mut bytes)?;
                cipher.seal(&bincode::serialize(ours).map_err(io::Error::other)?, &mut bytes)?;
                socket.write_all(&bytes)?;
                Ok(Self::Encrypted(cipher))
            }
            Self::Encrypted(cipher) | Self::Done(cipher, _) => {
                cipher.open(&message, &mut bytes)?;
                Ok(Self::Done(cipher, bincode::deserialize(&bytes).map_err(io::Error::other)?))
            }
        }
    }
}

/// The message of the next record, once all of it has come.
fn poll_record(socket: &TcpStream, longest: usize) -> io::Result<Option<Vec<u8>>> {
    let (mut buffer, mut message) = ([0; 2 + MAX_BYTES], Vec::new());
    let come = match socket.peek(&mut buffer) {
        Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
        result => result?,
    };
    let len = usize::from(u16::from_be_bytes([buffer[0], buffer[1]]));
    if come == 0 || len > longest {
        return Err(ErrorKind::InvalidData.into());
    }
    (come >= 2 + len).then(|| read_record(socket, &mut message).map(|()| message)).transpose()
}
