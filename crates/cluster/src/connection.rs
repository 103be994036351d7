//! A connection that timely never sees fail.
//!
//! timely panics when a connection breaks. So it is given only whole messages, and after a break
//! the message that ends a stream in good order. The workers learn the truth from a flag. A record
//! that does not open is a break.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};

use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::networking::MessageHeader;

use crate::cipher::{Cipher, read_record};
use crate::connect::Peer;

const END_OF_STREAM: MessageHeader =
    MessageHeader { channel: 0, source: 0, target_lower: 0, target_upper: 0, length: 0, seqno: 0 };

/// The connection to one peer.
pub(crate) struct Connection {
    socket: TcpStream,
    cipher: Cipher,
    has_ended: AtomicBool,
    bytes_sent: AtomicU64,
}

impl Connection {
    pub(crate) fn new((socket, cipher): Peer) -> io::Result<Arc<Self>> {
        socket.set_nonblocking(false)?;
        Ok(Arc::new(Self { socket, cipher, has_ended: false.into(), bytes_sent: 0.into() }))
    }

    /// Whether the peer will send no more, and all that it sent has been passed to the workers.
    pub(crate) fn has_ended(&self) -> bool {
        self.has_ended.load(SeqCst)
    }

    pub(crate) fn bytes_sent(&self) -> u64 {
        self.bytes_sent.load(Relaxed)
    }

    /// Wakes whoever is reading or writing.
    pub(crate) fn shut_down(&self) {
        // It fails only if the connection is gone already.
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

/// A [`Connection`] as one of timely's threads holds it.
pub(crate) struct Framed {
    connection: Arc<Connection>,
    /// Encrypted bytes, on their way in or out.
    sealed: Vec<u8>,
    received: Vec<u8>,
    /// How much of `received` timely has had, and how much is known to be whole messages.
    given: usize,
    whole: usize,
}

impl Framed {
    pub(crate) fn new(connection: &Arc<Connection>) -> Self {
        Self {
            connection: Arc::clone(connection),
            sealed: Vec::new(),
            received: Vec::new(),
            given: 0,
            whole: 0,
        }
    }

    /// Waits for the next message, and puts it at the front of `received`.
    fn receive(&mut self) -> io::Result<MessageHeader> {
        self.received.drain(..self.given);
        (self.given, self.whole) = (0, 0);
        let Connection { socket, cipher, .. } = &*self.connection;
        loop {
            if let Some(header) = MessageHeader::try_read(&self.received) {
                return Ok(header);
            }
            let read = read_record(socket, &mut self.sealed);
            if read.and_then(|()| cipher.open(&self.sealed, &mut self.received)).is_err() {
                self.received.clear();
                END_OF_STREAM.write_to(&mut self.received)?;
            }
        }
    }
}

impl Read for Framed {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.given == self.whole && !self.connection.has_ended() {
            let header = self.receive()?;
            self.whole = header.required_bytes();
            self.connection.has_ended.store(header.length == 0, SeqCst);
        }
        let len = (&self.received[self.given..self.whole]).read(out)?;
        self.given += len;
        Ok(len)
    }
}

impl Write for Framed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Connection { socket, cipher, bytes_sent, .. } = &*self.connection;
        self.sealed.clear();
        let sealed = cipher.seal(bytes, &mut self.sealed);
        match sealed.and_then(|()| (&*socket).write_all(&self.sealed)) {
            Ok(()) => _ = bytes_sent.fetch_add(self.sealed.len() as u64, Relaxed),
            Err(_) => self.connection.shut_down(),
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Framed {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::new(&self.connection))
    }

    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.connection.socket.shutdown(how).or(Ok(()))
    }
}
