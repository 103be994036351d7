//! The workers of one process, from their start on open connections until those are closed.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use search::Limits;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::allocator::TcpBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{Allocator, Hooks};

use crate::communicator::Communicator;
use crate::connect::Peer;
use crate::connection::{Connection, Framed};
use crate::run::Share;
use crate::{Cluster, Error};

/// How long a process that has failed or stopped lets its last messages travel.
const GRACE: Duration = Duration::from_secs(2);

/// What a worker made, or its panic, and how many states it held.
type Finished<R> = (thread::Result<Result<R, Error>>, u64);

pub(crate) struct Workers<'a> {
    cluster: &'a Cluster,
    limits: &'a Limits,
    connections: Vec<Option<Arc<Connection>>>,
}

fn refused(error: io::Error) -> Error {
    Error::System(format!("cannot start the workers: {error}"))
}

impl<'a> Workers<'a> {
    pub(crate) fn new(
        cluster: &'a Cluster,
        limits: &'a Limits,
        sockets: Vec<Option<Peer>>,
    ) -> Result<Self, Error> {
        let connections = sockets.into_iter().map(|socket| socket.map(Connection::new).transpose());
        Ok(Self {
            cluster,
            limits,
            connections: connections.collect::<Result<_, _>>().map_err(refused)?,
        })
    }

    /// Runs `lead` on the calling thread and `follow` on each of the others.
    pub(crate) fn run<R>(
        &self,
        share: &mut Share,
        lead: impl FnOnce(&mut Communicator<'_>) -> Result<R, Error>,
        follow: impl Fn(&mut Communicator<'_>) -> Result<(), Error> + Sync,
    ) -> Result<R, Error> {
        let (rank, threads) = (self.cluster.rank, self.cluster.threads);
        let started = thread::scope(|scope| -> io::Result<_> {
            // The threads come first, since timely panics if a worker that it expects never starts.
            let (mut posts, mut followers, follow) = (Vec::new(), Vec::new(), &follow);
            for _ in 1..threads {
                let (post, builder) = mpsc::channel();
                let work = move || builder.recv().ok().map(|builder| self.work(builder, follow));
                followers.push(thread::Builder::new().spawn_scoped(scope, work)?);
                posts.push(post);
            }
            let hooks = Hooks::default();
            let local = ProcessBuilder::new_typed_vector(threads, hooks.refill.clone(), None);
            let ends = self
                .connections
                .iter()
                .map(|connection| connection.as_ref().map(Framed::new))
                .collect();
            let (mut builders, network) =
                initialize_networking_from_sockets(local, ends, rank, threads, hooks)?;
            for (post, builder) in posts.iter().zip(builders.drain(1..)) {
                post.send(builder).map_err(|_| io::Error::other("a thread has ended"))?;
            }
            let led = self.work(builders.remove(0), lead);
            let join = |follower: thread::ScopedJoinHandle<'_, _>| {
                follower.join().unwrap_or_else(|panic| Some((Err(panic), 0)))
            };
            Ok((network, led, followers.into_iter().filter_map(join).collect::<Vec<_>>()))
        });
        let (network, (led, held), followed) = started.map_err(refused)?;

        self.close(if matches!(led, Ok(Ok(_))) { self.cluster.patience } else { GRACE });
        drop(network);
        share.bytes_sent =
            self.connections.iter().flatten().map(|connection| connection.bytes_sent()).sum();
        share.states_held = held + followed.iter().map(|finished| finished.1).sum::<u64>();

        let mut result = led.unwrap_or_else(|panic| resume_unwind(panic));
        for (followed, _) in followed {
            // The thread that failed has the error itself, where the lead has only its message.
            if let Err(error) = followed.unwrap_or_else(|panic| resume_unwind(panic))
                && matches!(result, Err(Error::Peer { rank: failed, .. }) if failed == rank)
            {
                result = Err(error);
            }
        }
        result
    }

    fn work<R>(
        &self,
        builder: TcpBuilder,
        job: impl FnOnce(&mut Communicator<'_>) -> Result<R, Error>,
    ) -> Finished<R> {
        let allocator = Allocator::Tcp(builder.build());
        let mut peers = Communicator::new(self.cluster, self.limits, &self.connections, allocator);
        // Dropping the communicator during a panic would make timely's threads panic too.
        let result = catch_unwind(AssertUnwindSafe(|| job(&mut peers)));
        match &result {
            Ok(Ok(_)) => {}
            Ok(Err(error)) => peers.abort(error),
            Err(_) => peers.abort(&Error::System("its model panicked".into())),
        }
        (result, peers.states_held)
    }

    /// Lets the peers close first, since closing on one that still sends can destroy what it has
    /// not yet read.
    fn close(&self, wait: Duration) {
        let (started, connections) = (Instant::now(), self.connections.iter().flatten());
        while started.elapsed() < wait
            && !connections.clone().all(|connection| connection.has_ended())
        {
            thread::sleep(Duration::from_millis(1));
        }
        connections.for_each(|connection| connection.shut_down());
    }
}
