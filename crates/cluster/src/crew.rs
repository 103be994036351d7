//! The workers of one process, from their start on open connections to the last goodbye.

use std::net::TcpStream;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use search::Limits;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::allocator::TcpBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{Allocator, Hooks};

use crate::link::Link;
use crate::run::Share;
use crate::wire::{End, Wire};
use crate::{Cluster, Error};

/// How long a process that has failed or stopped lets its last words travel.
const GRACE: Duration = Duration::from_secs(2);

/// What a worker made, or its panic, and how many states it held.
type Shift<R> = (thread::Result<Result<R, Error>>, u64);

pub(crate) struct Crew<'a> {
    cluster: &'a Cluster,
    limits: &'a Limits,
    wires: Vec<Option<Arc<Wire>>>,
}

fn refused(error: io::Error) -> Error {
    Error::System(format!("cannot start the workers: {error}"))
}

impl<'a> Crew<'a> {
    pub(crate) fn new(
        cluster: &'a Cluster,
        limits: &'a Limits,
        sockets: Vec<Option<TcpStream>>,
    ) -> Result<Self, Error> {
        let wires = sockets.into_iter().map(|socket| socket.map(Wire::new).transpose());
        Ok(Self { cluster, limits, wires: wires.collect::<Result<_, _>>().map_err(refused)? })
    }

    /// Runs `lead` on the calling thread and `follow` on each of the others.
    pub(crate) fn run<R>(
        &self,
        share: &mut Share,
        lead: impl FnOnce(&mut Link<'_>) -> Result<R, Error>,
        follow: impl Fn(&mut Link<'_>) -> Result<(), Error> + Sync,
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
            let ends = self.wires.iter().map(|wire| wire.as_ref().map(End::new)).collect();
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

        self.hang_up(if matches!(led, Ok(Ok(_))) { self.cluster.patience } else { GRACE });
        drop(network);
        share.bytes_sent = self.wires.iter().flatten().map(|wire| wire.bytes_sent()).sum();
        share.states_held = held + followed.iter().map(|shift| shift.1).sum::<u64>();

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
        job: impl FnOnce(&mut Link<'_>) -> Result<R, Error>,
    ) -> Shift<R> {
        let allocator = Allocator::Tcp(builder.build());
        let mut link = Link::new(self.cluster, self.limits, &self.wires, allocator);
        // Dropping the link during a panic would make timely's threads panic too.
        let result = catch_unwind(AssertUnwindSafe(|| job(&mut link)));
        match &result {
            Ok(Ok(_)) => {}
            Ok(Err(error)) => link.leave(error),
            Err(_) => link.leave(&Error::System("its model panicked".into())),
        }
        (result, link.states_held)
    }

    /// Lets the peers close first, since closing on one that still sends can destroy what it has
    /// not yet read.
    fn hang_up(&self, wait: Duration) {
        let (started, wires) = (Instant::now(), self.wires.iter().flatten());
        while started.elapsed() < wait && !wires.clone().all(|wire| wire.has_ended()) {
            thread::sleep(Duration::from_millis(1));
        }
        wires.for_each(|wire| wire.cut());
    }
}
