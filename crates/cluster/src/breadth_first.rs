//! The breadth-first loop as one worker runs it, in step with all the others.
//!
//! In a round each worker expands some of its states, sends each move to the owner of its state,
//! and stores what it receives in the order of the senders. Every choice is made from figures that
//! all workers have gathered, so they all make the same.

use std::ops::Range;
use std::time::{Duration, Instant};

use search::stores::{Handle, Hashed, Store};
use search::{Budget, Cost, Failure, StateSpace, StopReason, Usage};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::communicator::Communicator;
use crate::owner::owner;

/// The most states that a worker expands in a round.
const ROUND: usize = 1 << 13;
/// A worker also ends its round once it has this much mail, or one part in `MAIL_SHARE` of the
/// least memory that any worker has.
const MAX_MAIL: usize = 4 << 20;
const MAIL_SHARE: usize = 64;
/// Mail is held as states, as a packet, and in timely's buffers, both as it leaves and as it comes.
const MAIL_COPIES: usize = 8;
/// The longest that a worker expands without a word to the others.
const SLICE: Duration = Duration::from_millis(50);
/// Expansions between two looks at the clock.
const STEP: usize = 32;
/// States that are fetched from memory together.
const BATCH: usize = 64;

/// What a search stores with each state, and sends with each move.
pub(crate) trait Node: Copy + Serialize + DeserializeOwned {
    const START: Self;

    /// The node of a move from the state at `position` in the queue of `worker`.
    fn child_of(worker: usize, position: usize) -> Self;
}

/// One worker's figures between two rounds.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Status {
    waiting: usize,
    /// The moves of its last round.
    generated: usize,
    states: usize,
    bytes: usize,
    max_bytes: usize,
    max_expansions: u64,
}

/// The moves for one worker.
type Mail<T, N> = (Vec<T>, Vec<N>);

pub(crate) struct BreadthFirst<'a, 'l, S: StateSpace, N> {
    pub(crate) space: &'a S,
    pub(crate) peers: &'a mut Communicator<'l>,
    pub(crate) store: Store<S::State, N>,
    /// This worker's states in the order found: those expanded, those of the layer that wait, and
    /// from `layer_end` on the next layer.
    pub(crate) queue: Vec<Handle<S::State, Hashed>>,
    done: usize,
    layer_end: usize,
    generated: usize,
    /// The bytes of this round's moves, and the most that it has sent or received in any round.
    mail: usize,
    peak_mail: usize,
    /// The expansions of all workers.
    expanded: u64,
}

impl<'a, 'l, S: StateSpace<State: Serialize + DeserializeOwned>, N: Node>
    BreadthFirst<'a, 'l, S, N>
{
    /// A search whose next layer is the starts.
    pub(crate) fn start(space: &'a S, peers: &'a mut Communicator<'l>) -> Result<Self, Error> {
        let is_own = |start: &S::State| owner(start, peers.workers()) == peers.index();
        let starts: Vec<_> = space.starts().into_iter().filter(is_own).collect();
        let (store, queue) = (Store::new(), Vec::new());
        let mut bfs = Self {
            space,
            peers,
            store,
            queue,
            done: 0,
            layer_end: 0,
            generated: 0,
            mail: 0,
            peak_mail: 0,
            expanded: 0,
        };
        let nodes = vec![N::START; starts.len()];
        bfs.receive((starts, nodes))?;
        Ok(bfs)
    }

    /// Makes the next layer the current one, and returns its size over all workers.
    pub(crate) fn next_layer(&mut self) -> Result<u64, Error> {
        self.layer_end = self.queue.len();
        self.compare_moves()?;
        Ok(self.peers.gather(self.layer().len() as u64)?.into_iter().sum())
    }

    /// The positions of the layer's states that wait.
    pub(crate) fn layer(&self) -> Range<usize> {
        self.done..self.layer_end
    }

    /// Frees the positions of the expanded states, for a search that does not refer to them.
    pub(crate) fn drop_expanded(&mut self) {
        self.queue.drain(..self.done);
        (self.layer_end, self.done) = (self.layer_end - self.done, 0);
    }

    /// Runs one round, or returns `false` if the layer is finished. One worker of each process has
    /// the budget. `check_cost` may refuse a move for its cost.
    pub(crate) fn advance(
        &mut self,
        mut budget: Option<&mut Budget<'_, S>>,
        check_cost: impl Fn(&S::State, S::Cost) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let (all, usage) = self.gather_status(budget.as_deref_mut())?;
        if all.iter().all(|status| status.waiting == 0) {
            return Ok(false);
        }
        let (first, end) = (self.done, self.done + self.share_round(&all)?);
        let max_mail =
            all.iter().map(|status| status.max_bytes / MAIL_SHARE).fold(MAX_MAIL, usize::min);
        let mut mail: Vec<Mail<_, N>> = all.iter().map(|_| Mail::default()).collect();
        let is_over = |bfs: &Self| bfs.done == end || bfs.mail > max_mail;
        self.mail = 0;
        let expanded = loop {
            budget.as_mut().map_or(Ok(()), |budget| budget.check(usage))?;
            let started = Instant::now();
            while !is_over(self) && started.elapsed() < SLICE {
                self.expand(end.min(self.done + STEP), max_mail, &mut mail, &check_cost)?;
            }
            self.peak_mail = self.peak_mail.max(self.mail);
            self.check_memory()?;
            let expanded = self.peers.gather(is_over(self).then_some(self.done - first))?;
            if let Some(expanded) = expanded.into_iter().sum::<Option<usize>>() {
                break expanded;
            }
        };
        self.expanded += expanded as u64;
        budget.map_or(Ok(()), |budget| budget.expand(expanded, || usage))?;

        let mail = self.peers.exchange(mail)?;
        let received = mail
            .iter()
            .flat_map(|(states, _)| states)
            .map(|state| Self::mail_bytes(self.space, state));
        self.peak_mail = self.peak_mail.max(received.sum());
        mail.into_iter().try_for_each(|mail| self.receive(mail))?;
        Ok(true)
    }

    /// Gathers the figures of all workers, and tells the budget. The usage has the states of the
    /// whole cluster and the bytes of this process.
    pub(crate) fn gather_status(
        &mut self,
        budget: Option<&mut Budget<'_, S>>,
    ) -> Result<(Vec<Status>, Usage), Error> {
        // A model that has failed gives too few moves, which the other processes cannot see.
        if let Some(error) = self.space.failure().and_then(Failure::error) {
            return Err(error.clone().into());
        }
        let all = self.peers.gather(Status {
            waiting: self.layer_end - self.done,
            generated: std::mem::take(&mut self.generated),
            states: self.store.len(),
            bytes: self.usage().bytes(),
            max_bytes: self.max_bytes(),
            max_expansions: self.peers.limits.expansions().unwrap_or(u64::MAX),
        })?;
        let threads = self.peers.threads();
        let local = &all[self.peers.index() / threads * threads..][..threads];
        let usage = Usage::new(
            all.iter().map(|status| status.states).sum(),
            local.iter().map(|status| status.bytes).sum(),
        );
        if let Some(budget) = budget {
            budget.generate(all.iter().map(|status| status.generated).sum());
            budget.record(usage);
        }
        Ok((all, usage))
    }

    fn usage(&self) -> Usage {
        self.store.usage()
            + Usage::of_slice(&self.queue)
            + Usage::new(0, MAIL_COPIES * self.peak_mail)
    }

    /// This worker's part of its process's limit.
    fn max_bytes(&self) -> usize {
        self.peers.limits.memory().map_or(usize::MAX, |all| all / self.peers.threads())
    }

    fn check_memory(&self) -> Result<(), Error> {
        match self.usage().bytes() > self.max_bytes() {
            true => Err(Error::stop(StopReason::Memory)),
            false => Ok(()),
        }
    }

    #[inline]
    fn mail_bytes(space: &S, state: &S::State) -> usize {
        size_of::<S::State>() + size_of::<N>() + space.heap_bytes(state)
    }

    /// The most states that this worker may expand in the next round.
    fn share_round(&self, all: &[Status]) -> Result<usize, Error> {
        let limit = all.iter().map(|status| status.max_expansions).min().unwrap_or(0);
        let left = limit - self.expanded;
        if left == 0 {
            return Err(Error::stop(StopReason::Expansions));
        }
        let wanted = |status: &Status| status.waiting.min(ROUND) as u64;
        let (before, own) = (&all[..self.peers.index()], &all[self.peers.index()]);
        Ok(wanted(own).min(left.saturating_sub(before.iter().map(wanted).sum())) as usize)
    }

    /// Expands the states up to `end`, or until the mail passes `max_mail`.
    fn expand(
        &mut self,
        end: usize,
        max_mail: usize,
        mail: &mut [Mail<S::State, N>],
        check_cost: &impl Fn(&S::State, S::Cost) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (worker, mut failure) = (self.peers.index(), None);
        while self.done < end && self.mail <= max_mail {
            let parent = self.store.state(&self.queue[self.done]);
            self.space.successors(parent, |_, state, cost| {
                if cost.is_impassable() {
                    return;
                }
                if let Err(error) = check_cost(parent, cost) {
                    failure.get_or_insert(error);
                }
                self.mail += Self::mail_bytes(self.space, &state);
                let (states, nodes) = &mut mail[owner(&state, mail.len())];
                states.push(state);
                nodes.push(N::child_of(worker, self.done));
                self.generated += 1;
            });
            self.done += 1;
        }
        failure.map_or(Ok(()), Err)
    }

    fn receive(&mut self, (states, nodes): Mail<S::State, N>) -> Result<(), Error> {
        let (worker, workers) = (self.peers.index(), self.peers.workers());
        self.queue.try_reserve(states.len()).map_err(|_| Error::stop(StopReason::Allocation))?;
        let mut states = states.into_iter();
        for nodes in nodes.chunks(BATCH) {
            // Only this often is a doubling of the table seen before it happens.
            self.check_memory()?;
            self.store.anticipate(&states.as_slice()[..nodes.len().min(states.len())]);
            for (&node, state) in nodes.iter().zip(&mut states) {
                let Some(handle) = self.store.insert(self.space, state, node)? else { continue };
                // A state with two owners would be counted twice.
                let state = self.store.state(&handle);
                if owner(state, workers) != worker {
                    return Err(Error::transfer(format!(
                        "{state:?} has another hash than it was sent with"
                    )));
                }
                self.queue.push(handle);
                self.peers.states_held += 1;
            }
        }
        Ok(())
    }
}
