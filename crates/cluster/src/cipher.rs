//! Authenticated encryption of one connection, by the Noise protocol.
//!
//! All that travels is records: a length in two bytes, and a Noise message of that length.

use std::io::{self, Read};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use snow::{Builder, HandshakeState, StatelessTransportState};

use crate::Key;

const PROTOCOL: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
const PROLOGUE: &[u8] = b"statewalk cluster 1";
const TAG: usize = 16;
const MAX_PLAIN: usize = u16::MAX as usize - TAG;
/// Each of the two messages that agree on a session is a public key and a tag.
pub(crate) const OPENING: usize = 32 + TAG;

fn refused(error: snow::Error) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, error.to_string())
}

/// Reads the message of one record.
pub(crate) fn read_record(mut source: impl Read, message: &mut Vec<u8>) -> io::Result<()> {
    let mut len = [0; 2];
    source.read_exact(&mut len)?;
    message.resize(u16::from_be_bytes(len).into(), 0);
    source.read_exact(message)
}

/// Adds a record of `len` bytes to `records`, and returns the room for its message.
fn add_record(records: &mut Vec<u8>, len: usize) -> &mut [u8] {
    records.extend((len as u16).to_be_bytes());
    let start = records.len();
    records.resize(start + len, 0);
    &mut records[start..]
}

/// A session that is being agreed on. The caller speaks first, and the listener answers.
pub(crate) struct Opening(HandshakeState);

impl Opening {
    pub(crate) fn new(key: &Key, is_caller: bool) -> io::Result<Self> {
        let build = || {
            let builder = Builder::new(PROTOCOL.parse()?).prologue(PROLOGUE)?.psk(0, &key.0)?;
            if is_caller { builder.build_initiator() } else { builder.build_responder() }
        };
        build().map(Self).map_err(refused)
    }

    /// Adds this side's message to `records`, if it is its turn.
    pub(crate) fn speak(&mut self, records: &mut Vec<u8>) -> io::Result<()> {
        if self.0.is_my_turn() && !self.0.is_handshake_finished() {
            self.0.write_message(&[], add_record(records, OPENING)).map_err(refused)?;
        }
        Ok(())
    }

    /// Takes the other side's message, and adds any answer to `records`.
    pub(crate) fn finish(mut self, message: &[u8], records: &mut Vec<u8>) -> io::Result<Cipher> {
        self.0.read_message(message, &mut []).map_err(refused)?;
        self.speak(records)?;
        let session = self.0.into_stateless_transport_mode().map_err(refused)?;
        Ok(Cipher { session, sealed: 0.into(), opened: 0.into() })
    }
}

/// A session, which one thread may send with while another receives. Records are numbered, so one
/// that is changed, repeated, left out or out of order does not open.
pub(crate) struct Cipher {
    session: StatelessTransportState,
    sealed: AtomicU64,
    opened: AtomicU64,
}

impl Cipher {
    /// Adds `plain` to `records`, encrypted.
    pub(crate) fn seal(&self, plain: &[u8], records: &mut Vec<u8>) -> io::Result<()> {
        plain.chunks(MAX_PLAIN).try_for_each(|part| {
            let (number, room) = (self.sealed.fetch_add(1, Relaxed), part.len() + TAG);
            let written = self.session.write_message(number, part, add_record(records, room));
            written.map(drop).map_err(refused)
        })
    }

    /// Adds what the next record's `message` holds to `plain`. After an error, `plain` is unusable.
    pub(crate) fn open(&self, message: &[u8], plain: &mut Vec<u8>) -> io::Result<()> {
        let (number, start) = (self.opened.fetch_add(1, Relaxed), plain.len());
        plain.resize(start + message.len(), 0);
        let len = self.session.read_message(number, message, &mut plain[start..]);
        plain.truncate(start + len.map_err(refused)?);
        Ok(())
    }
}
