//! The breadth-first loop as one worker runs it, in step with all the others.
//!
//! In a round each worker expands some of its states, sends each move to the owner of its state,
//! and stores what it receives in the order of the senders. Every choice is made from figures that
//! all workers have gathered, so they all make the same.

use std::time::{Duration, Instant};

use search::stores::{Handle, Hashed, Store};
use search::{Budget, StateSpace, StopReason, Usage};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::link::Link;
use crate::owner::owner;

/// The most states that a worker expands in a round, which bounds the mail in flight.
const ROUND: usize = 1 << 13;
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
pub(crate) struct Standing {
    waiting: usize,
    /// The moves of its last round.
    generated: usize,
    states: usize,
    bytes: usize,
    max_expansions: u64,
}

/// The moves for one worker.
type Mail<T, N> = (Vec<T>, Vec<N>);

pub(crate) struct Wave<'a, 'l, S: StateSpace, N> {
    space: &'a S,
    pub(crate) link: &'a mut Link<'l>,
    pub(crate) store: Store<S::State, N>,
    /// This worker's states in the order found: those expanded, those of the layer that wait, and
    /// from `layer_end` on the next layer.
    pub(crate) queue: Vec<Handle<S::State, Hashed>>,
    done: usize,
    layer_end: usize,
    generated: usize,
    /// The expansions of all workers.
    expanded: u64,
}

impl<'a, 'l, S: StateSpace<State: Serialize + DeserializeOwned>, N: Node> Wave<'a, 'l, S, N> {
    /// A search whose next layer is the starts.
    pub(crate) fn start(space: &'a S, link: &'a mut Link<'l>) -> Result<Self, Error> {
        let is_own = |start: &S::State| owner(start, link.workers()) == link.index();
        let starts: Vec<_> = space.starts().into_iter().filter(is_own).collect();
        let (store, queue) = (Store::new(), Vec::new());
        let mut wave =
            Self { space, link, store, queue, done: 0, layer_end: 0, generated: 0, expanded: 0 };
        let nodes = vec![N::START; starts.len()];
        wave.receive((starts, nodes))?;
        Ok(wave)
    }

    /// Makes the next layer the current one, and returns its size over all workers.
    pub(crate) fn turn(&mut self) -> Result<u64, Error> {
        self.layer_end = self.queue.len();
        Ok(self.link.gather((self.layer_end - self.done) as u64)?.into_iter().sum())
    }

    /// Frees the positions of the expanded states, for a search that does not refer to them.
    pub(crate) fn drop_expanded(&mut self) {
        self.queue.drain(..self.done);
        (self.layer_end, self.done) = (self.layer_end - self.done, 0);
    }

    /// Runs one round, or returns `false` if the layer is finished. One worker of each process has
    /// the budget. `vet` may refuse a move for its cost.
    pub(crate) fn advance(
        &mut self,
        mut budget: Option<&mut Budget<'_, S>>,
        vet: impl Fn(&S::State, S::Cost) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let (all, usage) = self.take_stock(budget.as_deref_mut())?;
        if all.iter().all(|standing| standing.waiting == 0) {
            return Ok(false);
        }
        let (own, total) = self.share_round(&all)?;
        if let Some(budget) = &mut budget {
            budget.expand(total, || usage)?;
        }

        let mut mail: Vec<Mail<_, N>> = all.iter().map(|_| Mail::default()).collect();
        let end = self.done + own;
        loop {
            budget.as_mut().map_or(Ok(()), |budget| budget.check(usage))?;
            let started = Instant::now();
            while self.done < end && started.elapsed() < SLICE {
                self.expand(end.min(self.done + STEP), &mut mail, &vet)?;
            }
            if !self.link.gather(self.done == end)?.contains(&false) {
                break;
            }
        }
        self.link.exchange(mail)?.into_iter().try_for_each(|mail| self.receive(mail))?;
        Ok(true)
    }

    /// Gathers the figures of all workers, and tells the budget. The usage has the states of the
    /// whole cluster and the bytes of this process.
    pub(crate) fn take_stock(
        &mut self,
        budget: Option<&mut Budget<'_, S>>,
    ) -> Result<(Vec<Standing>, Usage), Error> {
        let all = self.link.gather(Standing {
            waiting: self.layer_end - self.done,
            generated: std::mem::take(&mut self.generated),
            states: self.store.len(),
            bytes: self.usage().bytes(),
            max_expansions: self.link.limits.expansions().unwrap_or(u64::MAX),
        })?;
        let threads = self.link.threads();
        let local = &all[self.link.index() / threads * threads..][..threads];
        let usage = Usage::new(
            all.iter().map(|standing| standing.states).sum(),
            local.iter().map(|standing| standing.bytes).sum(),
        );
        if let Some(budget) = budget {
            budget.generate(all.iter().map(|standing| standing.generated).sum());
            budget.record(usage);
        }
        Ok((all, usage))
    }

    fn usage(&self) -> Usage {
        self.store.usage() + Usage::of_slice(&self.queue)
    }

    /// How many states this worker expands in the next round, and how many all do.
    fn share_round(&mut self, all: &[Standing]) -> Result<(usize, usize), Error> {
        let limit = all.iter().map(|standing| standing.max_expansions).min().unwrap_or(0);
        let (before, mut own) = (self.expanded, 0);
        for (worker, standing) in all.iter().enumerate() {
            let share = (standing.waiting.min(ROUND) as u64).min(limit - self.expanded);
            self.expanded += share;
            if worker == self.link.index() {
                own = share as usize;
            }
        }
        match self.expanded - before {
            0 => Err(Error::stop(StopReason::Expansions)),
            total => Ok((own, total as usize)),
        }
    }

    fn expand(
        &mut self,
        end: usize,
        mail: &mut [Mail<S::State, N>],
        vet: &impl Fn(&S::State, S::Cost) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (worker, mut failure) = (self.link.index(), None);
        for position in self.done..end {
            let parent = self.store.state(&self.queue[position]);
            self.space.successors(parent, |_, state, cost| {
                if let Err(error) = vet(parent, cost) {
                    failure.get_or_insert(error);
                }
                let (states, nodes) = &mut mail[owner(&state, mail.len())];
                states.push(state);
                nodes.push(N::child_of(worker, position));
                self.generated += 1;
            });
        }
        self.done = end;
        failure.map_or(Ok(()), Err)
    }

    fn receive(&mut self, (states, nodes): Mail<S::State, N>) -> Result<(), Error> {
        let (worker, workers) = (self.link.index(), self.link.workers());
        let share = self.link.limits.memory().map_or(usize::MAX, |all| all / self.link.threads());
        self.queue.try_reserve(states.len()).map_err(|_| Error::stop(StopReason::Allocation))?;
        let mut states = states.into_iter();
        for nodes in nodes.chunks(BATCH) {
            // Only this often is a doubling of the table seen before it happens.
            if self.usage().bytes() > share {
                return Err(Error::stop(StopReason::Memory));
            }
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
                self.link.states_held += 1;
            }
        }
        Ok(())
    }
}
