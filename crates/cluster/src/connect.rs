//! Opening the connections that timely will use.
//!
//! timely can open them itself, but it then prints to standard output, waits without end, and takes
//! any caller for a peer. As there, each rank calls the lower ones. No caller can end the wait of
//! the process that it calls: it is admitted, or dropped with a note.

use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use crate::cipher::Cipher;
use crate::handshake::{Greeting, Handshake};
use crate::{Cluster, Error, Key};

const POLL: Duration = Duration::from_millis(10);
const CALL_TIMEOUT: Duration = Duration::from_secs(1);
const GREETING_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a process waits to call again after it was refused.
const REDIAL: Duration = Duration::from_millis(250);
/// Bounds on what strangers can cost. Past the first, the oldest makes room.
const MAX_UNNAMED: usize = 512;
const MAX_NOTES: usize = 32;

const NO_KEY: &str = "it has another key, or its handshake was missing, changed or replayed";
const SILENT: &str = "it sent no whole handshake";

pub(crate) type Peer = (TcpStream, Cipher);

/// A connection to each rank but this one. `pause` is called between attempts, and may give up.
pub(crate) fn connect(
    cluster: &Cluster,
    handshake: &Handshake,
    mut pause: impl FnMut() -> Result<(), Error>,
) -> Result<Vec<Option<Peer>>, Error> {
    if cluster.hosts.addresses().len() == 1 {
        return Ok(vec![None]);
    }
    let (started, mut connector) = (Instant::now(), Connector::open(cluster, handshake)?);
    loop {
        connector.call();
        connector.answer();
        connector.greet()?;
        let (absent, patience) = (connector.first_absent(), cluster.patience);
        if absent.is_none() || started.elapsed() >= patience {
            // A call that the deadline cuts short explains less than one that was refused.
            let refused = connector.notes.last().cloned();
            for stranger in mem::take(&mut connector.unnamed) {
                connector.note(stranger.origin, SILENT);
            }
            let Some(rank) = absent else { return Ok(connector.peers) };
            let host = cluster.hosts.addresses()[rank].clone();
            let note = refused.or_else(|| connector.notes.pop());
            return Err(connector.mismatch.unwrap_or(Error::Absent { rank, host, patience, note }));
        }
        pause()?;
        thread::sleep(POLL);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// This process called that rank.
    Called(usize),
    Caller(SocketAddr),
}

/// A connection whose handshake has not come.
struct Unnamed {
    origin: Origin,
    socket: TcpStream,
    greeting: Greeting,
    since: Instant,
}

struct Connector<'a> {
    cluster: &'a Cluster,
    handshake: &'a Handshake,
    key: Key,
    /// Where each lower rank may be found.
    lower: Vec<Vec<SocketAddr>>,
    next_call: Instant,
    listener: Option<TcpListener>,
    unnamed: Vec<Unnamed>,
    peers: Vec<Option<Peer>>,
    /// Why the last caller that had the key was dropped, which best explains an absence.
    mismatch: Option<Error>,
    notes: Vec<String>,
}

impl<'a> Connector<'a> {
    fn open(cluster: &'a Cluster, handshake: &'a Handshake) -> Result<Self, Error> {
        let (hosts, rank) = (cluster.hosts.addresses(), cluster.rank);
        let key = cluster.key.clone().map_or_else(|| Key::from_file(Key::default_file()?), Ok)?;
        let refuse = |verb: &str, host: &str, error: io::Error| {
            Error::System(format!("cannot {verb} {host}: {error}"))
        };
        let find = |host: &String| match host.to_socket_addrs() {
            Ok(found) => Ok(found.collect()),
            Err(error) => Err(refuse("find", host, error)),
        };
        let listen = || {
            let listener = TcpListener::bind(&hosts[rank])?;
            listener.set_nonblocking(true).map(|()| listener)
        };
        let listener = (rank + 1 < hosts.len()).then(listen).transpose();
        Ok(Self {
            cluster,
            handshake,
            key,
            listener: listener.map_err(|error| refuse("listen on", &hosts[rank], error))?,
            lower: hosts[..rank].iter().map(find).collect::<Result<_, _>>()?,
            next_call: Instant::now(),
            unnamed: Vec::new(),
            peers: hosts.iter().map(|_| None).collect(),
            mismatch: None,
            notes: Vec::new(),
        })
    }

    fn first_absent(&self) -> Option<usize> {
        (0..self.peers.len())
            .find(|&rank| rank != self.handshake.rank && self.peers[rank].is_none())
    }

    /// Calls the lower ranks in order until one does not answer, since each try may take a second.
    fn call(&mut self) {
        for rank in 0..self.lower.len() {
            let origin = Origin::Called(rank);
            if self.peers[rank].is_some() || self.unnamed.iter().any(|open| open.origin == origin) {
                continue;
            } else if Instant::now() < self.next_call {
                return;
            }
            let call = |address| TcpStream::connect_timeout(address, CALL_TIMEOUT).ok();
            // A call to a closed port of this machine can be connected to itself.
            let is_real = |socket: &TcpStream| socket.local_addr().ok() != socket.peer_addr().ok();
            match self.lower[rank].iter().find_map(call).filter(is_real) {
                Some(socket) => self.begin(origin, socket),
                None => return,
            }
        }
    }

    /// Takes few at a time, so that each is heard before later ones can push it out.
    fn answer(&mut self) {
        for _ in 0..MAX_UNNAMED / 16 {
            let Some(Ok((socket, from))) = self.listener.as_ref().map(TcpListener::accept) else {
                return;
            };
            self.begin(Origin::Caller(from), socket);
        }
    }

    fn begin(&mut self, origin: Origin, socket: TcpStream) {
        if self.unnamed.len() == MAX_UNNAMED {
            let oldest = self.unnamed.remove(0);
            self.note(oldest.origin, SILENT);
        }
        let is_caller = matches!(origin, Origin::Called(_));
        if let Ok(greeting) = Greeting::begin(&socket, &self.key, is_caller) {
            self.unnamed.push(Unnamed { origin, socket, greeting, since: Instant::now() });
        }
    }

    fn greet(&mut self) -> Result<(), Error> {
        for Unnamed { origin, socket, greeting, since } in mem::take(&mut self.unnamed) {
            match greeting.advance(&socket, self.handshake) {
                Ok(Greeting::Done(cipher, peer)) => self.admit(origin, &peer, (socket, cipher))?,
                Ok(_) if since.elapsed() > GREETING_TIMEOUT => self.note(origin, SILENT),
                Ok(greeting) => self.unnamed.push(Unnamed { origin, socket, greeting, since }),
                Err(_) => self.note(origin, NO_KEY),
            }
        }
        Ok(())
    }

    fn admit(&mut self, origin: Origin, theirs: &Handshake, peer: Peer) -> Result<(), Error> {
        let rank = theirs.rank;
        let is_in_turn = match origin {
            Origin::Called(called) => rank == called,
            Origin::Caller(_) => rank > self.handshake.rank,
        };
        let refusal = match (self.handshake.mismatch(theirs), self.peers.get_mut(rank)) {
            (Some(mismatch), _) => mismatch,
            (None, Some(slot @ None)) if is_in_turn => {
                *slot = Some(peer);
                return Ok(());
            }
            _ => Error::Setting(format!(
                "rank {rank} came out of turn: each process needs the same hosts and a rank of \
                 its own"
            )),
        };
        // Another run holds the address of a peer, which therefore cannot come.
        if let Origin::Called(_) = origin {
            return Err(refusal);
        }
        self.note(origin, &refusal.to_string());
        self.mismatch = Some(refusal);
        Ok(())
    }

    /// Says once why a connection was dropped, however often it is tried again.
    fn note(&mut self, origin: Origin, cause: &str) {
        let note = match origin {
            Origin::Caller(from) => format!("dropped a caller from {}: {cause}", from.ip()),
            Origin::Called(rank) => {
                self.next_call = Instant::now() + REDIAL;
                format!("dropped the call to {}: {cause}", self.cluster.hosts.addresses()[rank])
            }
        };
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            (self.cluster.notes.0)(&note);
            self.notes.push(note);
        }
    }
}
