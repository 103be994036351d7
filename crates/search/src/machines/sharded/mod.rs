//! The breadth-first loop for several threads, over states divided among shards by their hash.
//!
//! A layer is expanded in rounds. First the threads expand the round's states and post each move
//! to the shard of its state; then each shard, on one thread, takes in its mail in the order of
//! the parents. Nothing is locked, and neither the rounds nor the order of arrival depend on the
//! number of threads.

mod outbox;

use std::hash::Hash;
use std::ops::Range;
use std::{iter, mem};

use outbox::{Message, Outbox, Quota, STEP};

use crate::model::{Halt, StateSpace};
use crate::run::{Budget, Task, Workers, run_in_slices};
use crate::storage::{Table, Usage, hash, prefetch};

pub(crate) const SHARDS: usize = 64;
/// The mail of one round: enough to pay for waking the threads and for visiting each table.
const ROUND_BYTES: usize = 8 << 20;
/// Under a memory limit, a round aims at no more than one part in this many.
const LIMIT_SHARE: usize = 64;
/// The memory that mail takes for each of its bytes. It lies in hundreds of small vectors, which have
/// room to spare and leave their earlier blocks with each thread's allocator. Their true capacities
/// would make a stop depend on the threads.
const MAIL_SLACK: usize = 4;
const MAX_ROUND: usize = 1 << 17;
/// Fewer states than this are not worth a thread.
const MIN_SHARE: usize = 128;
/// How many moves ahead a shard fetches its table.
const AHEAD: usize = 16;

fn route<T: Hash>(state: &T) -> (usize, u32) {
    let hash = hash(state);
    ((hash >> (u64::BITS - SHARDS.ilog2())) as usize, hash as u32)
}

/// Where a state is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) shard: u32,
    pub(crate) id: u32,
}

/// The alignment keeps two threads off one cache line.
#[derive(Debug)]
#[repr(align(128))]
struct Shard<T, N> {
    table: Table<T, N>,
    /// The ids of the current layer. Earlier layers lie before it, and the next one after it.
    layer: Range<usize>,
    /// The first id of the layer that no round has taken.
    waiting: usize,
}

/// Work for one shard, which is done in one step.
impl<T: Send> Task for Option<T> {
    fn is_done(&self) -> bool {
        self.is_none()
    }
}

/// The states that are expanded together, numbered from zero.
#[derive(Debug, Default)]
pub(crate) struct Round {
    /// For each stretch of one shard, the number of its first state and where that is stored.
    stretches: Vec<(usize, Place)>,
    len: usize,
    mail_bytes: usize,
    /// How many more states it would have had but for the limit on expansions.
    owed: usize,
}

impl Round {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Whether a pause has split the round. Slices do what one run does only if it is finished.
    pub(crate) fn is_split(&self) -> bool {
        self.owed > 0
    }

    #[inline]
    pub(crate) fn place(&self, origin: usize) -> Place {
        let after = self.stretches.partition_point(|stretch| stretch.0 <= origin);
        let (first, Place { shard, id }) = self.stretches[after - 1];
        Place { shard, id: id + (origin - first) as u32 }
    }
}

/// A move as its shard receives it.
pub(crate) struct Arrival<'a, T> {
    pub(crate) new: Option<(&'a T, Place)>,
    /// The parent's position in the round.
    pub(crate) origin: usize,
    /// Whether the state is in a layer before the parent's.
    pub(crate) goes_back: bool,
}

/// A breadth-first search in progress, with a node `N` for each state `T`.
#[derive(Debug)]
pub(crate) struct Shards<T, N> {
    shards: Vec<Shard<T, N>>,
    outboxes: Vec<Outbox<T>>,
    round: Round,
    /// How many states of the layer no round has taken.
    waiting: usize,
    expanded: usize,
    /// The most memory that the mail of a round has taken, since the outboxes keep their memory.
    peak_mail: usize,
}

impl<T, N> Shards<T, N> {
    pub(crate) fn new() -> Self {
        let (shards, outboxes) = (Vec::new(), Vec::new());
        Self { shards, outboxes, round: Round::default(), waiting: 0, expanded: 0, peak_mail: 0 }
    }

    pub(crate) fn usage(&self) -> Usage {
        let mail = Usage::new(0, self.peak_mail);
        self.shards.iter().fold(mail, |sum, shard| sum + shard.table.usage())
    }

    /// How many states of the layer are still to be expanded.
    pub(crate) fn waiting(&self) -> usize {
        self.waiting
    }

    pub(crate) fn round(&self) -> &Round {
        &self.round
    }

    #[inline]
    pub(crate) fn get(&self, place: Place) -> &(T, N) {
        &self.shards[place.shard as usize].table.entries()[place.id as usize]
    }

    /// The current layer, in the order in which it is expanded.
    pub(crate) fn layer(&self) -> impl Iterator<Item = Place> {
        let places = |(shard, held): (u32, &Shard<T, N>)| {
            held.layer.clone().map(move |id| Place { shard, id: id as u32 })
        };
        (0..).zip(&self.shards).flat_map(places)
    }

    /// Makes the next layer the current one.
    pub(crate) fn next_layer(&mut self) {
        for shard in &mut self.shards {
            shard.layer = shard.layer.end..shard.table.entries().len();
            shard.waiting = shard.layer.start;
            self.waiting += shard.layer.len();
        }
    }

    /// How many states the next round should take, judging by the mail of the last. Rounds begin
    /// small, so that a search does little work past its goal or its memory limit.
    fn round_size(&self, bytes: usize) -> usize {
        let fitting = bytes / (self.round.mail_bytes / self.round.len.max(1)).max(1);
        fitting.clamp(1, MAX_ROUND).min(self.expanded / 4 + 1).min(self.waiting)
    }

    /// Makes a round of the first `len` states that wait.
    fn plan_round(&mut self, len: usize) {
        self.round.stretches.clear();
        self.round.len = 0;
        for (number, shard) in (0..).zip(&self.shards) {
            let taken = (shard.layer.end - shard.waiting).min(len - self.round.len);
            if taken > 0 {
                let first = Place { shard: number, id: shard.waiting as u32 };
                self.round.stretches.push((self.round.len, first));
                self.round.len += taken;
            }
        }
    }

    /// The states of the round wait no longer.
    fn commit_round(&mut self) {
        let mut end = self.round.len;
        for &(first, place) in self.round.stretches.iter().rev() {
            self.shards[place.shard as usize].waiting += mem::replace(&mut end, first) - first;
        }
        self.waiting -= self.round.len;
        self.expanded += self.round.len;
        self.peak_mail = self.peak_mail.max(MAIL_SLACK * self.round.mail_bytes);
    }

    /// The usage if every move of the round leads to a new state. The shards fill alike, so their
    /// tables all double in one round.
    fn usage_after_round(&self) -> Usage {
        let after = |(number, shard): (usize, &Shard<T, N>)| {
            let arrivals = self.outboxes.iter().map(|outbox| outbox.messages[number].len());
            shard.table.usage_after(arrivals.sum())
        };
        self.shards
            .iter()
            .enumerate()
            .map(after)
            .fold(Usage::new(0, self.peak_mail), |sum, shard| sum + shard)
    }
}

impl<T: Clone + Hash + Eq + Send + Sync, N: Copy + Send + Sync> Shards<T, N> {
    /// Forgets any earlier search, and makes `starts` the current layer, each with `root`.
    pub(crate) fn start<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        starts: impl IntoIterator<Item = T>,
        root: N,
    ) -> Result<(), Halt> {
        let empty = || Shard { table: Table::default(), layer: 0..0, waiting: 0 };
        self.shards.resize_with(SHARDS, empty);
        for shard in &mut self.shards {
            shard.table.clear()?;
            shard.layer = 0..0;
        }
        self.outboxes.iter_mut().flat_map(|outbox| &mut outbox.messages).for_each(Vec::clear);
        (self.round, self.waiting, self.expanded, self.peak_mail) = (Round::default(), 0, 0, 0);
        for start in starts {
            let (shard, hash) = route(&start);
            self.shards[shard]
                .table
                .offer(space, (hash, None), start, |_, _, _, _| Ok(Some(root)))?;
        }
        self.next_layer();
        Ok(())
    }

    /// The first half of a round: expands the next states of the layer. `admit(parent, next, cost)`
    /// gives the form in which `next` is stored, or refuses the move.
    pub(crate) fn expand<S: StateSpace<State = T> + Sync>(
        &mut self,
        space: &S,
        workers: &Workers,
        threads: usize,
        budget: &mut Budget<'_, S>,
        admit: impl Fn(&T, T, S::Cost) -> Result<T, Halt> + Sync,
    ) -> Result<(), Halt> {
        let bytes = budget
            .limits()
            .memory()
            .map_or(ROUND_BYTES, |limit| ROUND_BYTES.min(limit / LIMIT_SHARE));
        let wanted = if self.round.is_split() { self.round.owed } else { self.round_size(bytes) };
        let (mut len, usage) = (budget.batch(wanted), self.usage());
        let mut owed = wanted - len;
        // Leave for one state shows that the limit on expansions allows the whole batch.
        budget.expand(1, || usage)?;
        budget.settle(1, (0, 0));
        // A round with far more mail than the last is done again with fewer states. Whether it has
        // does not depend on the threads, as the point where they notice it does.
        loop {
            self.plan_round(len);
            let quota =
                Quota { used: 0.into(), most: if len > 1 { 2 * bytes } else { usize::MAX } };
            let shares = (len / MIN_SHARE).clamp(1, SHARDS.min(4 * threads - 3));
            let mut outboxes = mem::take(&mut self.outboxes);
            outboxes.resize_with(outboxes.len().max(shares), Outbox::new);
            let used = &mut outboxes[..shares];
            for (share, outbox) in used.iter_mut().enumerate() {
                (outbox.origins, outbox.moves) =
                    (len * share / shares..len * (share + 1) / shares, 0);
            }
            let state_at = |origin| &self.get(self.round.place(origin)).0;
            let step = |outbox: &mut Outbox<T>| outbox.post(space, &quota, state_at, &admit);
            run_in_slices(Some(workers), used, step, |_| budget.check(usage))?;
            if !quota.is_exceeded() {
                budget.count(len as u64, used.iter().map(|outbox| outbox.moves as u64).sum());
                (self.outboxes, self.round.mail_bytes) = (outboxes, quota.used.into_inner());
                break;
            }
            (len, owed) = (len.div_ceil(4), 0);
        }
        self.round.owed = owed;
        self.commit_round();
        for origin in 0..if budget.shows_states() { len } else { 0 } {
            budget.show(space, &self.get(self.round.place(origin)).0, None);
            // The limit is met again at once, where the search can go on from it.
            if origin % STEP == STEP - 1 && budget.check(usage).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// The second half of a round: stores the new states. After a stop it can be called again.
    /// `arrive` sees every move with the notes
    /// of its shard, and gives the node of a state that is new.
    pub(crate) fn deliver<S: StateSpace<State = T> + Sync, M: Send>(
        &mut self,
        space: &S,
        workers: &Workers,
        budget: &mut Budget<'_, S>,
        notes: &mut [M; SHARDS],
        arrive: impl Fn(&mut M, &Round, Arrival<'_, T>) -> Option<N> + Sync,
    ) -> Result<(), Halt> {
        let (usage, round) = (self.usage_after_round(), &self.round);
        let mut tasks = Vec::new();
        let mut columns: Vec<_> =
            self.outboxes.iter_mut().map(|outbox| outbox.messages.iter_mut()).collect();
        for (number, (shard, notes)) in (0..).zip(iter::zip(&mut self.shards, notes)) {
            let row = columns.iter_mut().filter_map(Iterator::next);
            let mail: Vec<_> = row.filter(|messages| !messages.is_empty()).collect();
            if !mail.is_empty() {
                tasks.push(Some((number, shard, notes, mail)));
            }
        }
        run_in_slices(
            Some(workers).filter(|_| round.len >= 2 * MIN_SHARE),
            &mut tasks,
            |task| {
                let Some((number, shard, notes, mail)) = task.take() else { return Ok(()) };
                mail.into_iter().try_for_each(|messages| {
                    shard.receive(space, number, messages, |arrival| arrive(notes, round, arrival))
                })
            },
            |_| budget.check(usage),
        )
    }

    /// Whether `state` was first reached from the current layer.
    #[cfg(feature = "parallel")]
    pub(crate) fn is_in_next_layer(&self, state: &T) -> bool {
        let (shard, hash) = route(state);
        let Shard { table, layer, .. } = &self.shards[shard];
        table.find(hash, state).is_ok_and(|id| id >= layer.end)
    }

    /// Drops every layer before the current one, once that has been expanded.
    pub(crate) fn forget<S: StateSpace<State = T> + Sync>(
        &mut self,
        space: &S,
        workers: &Workers,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let usage = self.usage();
        let mut tasks: Vec<_> =
            self.shards.iter_mut().filter(|shard| shard.layer.start > 0).map(Some).collect();
        run_in_slices(
            Some(workers).filter(|_| usage.states >= SHARDS * MIN_SHARE),
            &mut tasks,
            |task| task.take().map_or(Ok(()), |shard| shard.forget(space)),
            |_| budget.check(usage),
        )
    }
}

impl<T: Clone + Hash + Eq, N: Copy> Shard<T, N> {
    #[inline(always)]
    fn receive<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        shard: u32,
        messages: &mut Vec<Message<T>>,
        mut arrive: impl FnMut(Arrival<'_, T>) -> Option<N>,
    ) -> Result<(), Halt> {
        messages.iter().take(2 * AHEAD).for_each(|message| self.table.prefetch(message.hash));
        let (mut messages, layer_start) = (messages.drain(..), self.layer.start);
        let mut hints = [u32::MAX; AHEAD];
        while let Some(Message { state, hash, origin }) = messages.next() {
            let place = &mut hints[messages.len() % AHEAD];
            let hint = *place;
            prefetch(messages.as_slice(), 4 * AHEAD);
            if let Some(later) = messages.as_slice().get(2 * AHEAD - 1) {
                self.table.prefetch(later.hash);
            }
            if let Some(sooner) = messages.as_slice().get(AHEAD - 1) {
                *place = self.table.prefetch_entry(sooner.hash);
            }
            self.table.offer(
                space,
                (hash, Some(hint)),
                state,
                #[inline(always)]
                |_, state, id, known| {
                    let node = arrive(Arrival {
                        new: known.is_none().then_some((state, Place { shard, id: id.0 })),
                        origin: origin as usize,
                        goes_back: id.index() < layer_start,
                    });
                    Ok(node.filter(|_| known.is_none()))
                },
            )?;
        }
        Ok(())
    }

    fn forget<S: StateSpace<State = T>>(&mut self, space: &S) -> Result<(), Halt> {
        self.table.drop_first(space, self.layer.start)?;
        self.layer = 0..self.layer.len();
        Ok(())
    }
}
