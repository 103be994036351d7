//! The first half of a round: each thread's moves, sorted by the shard that they go to.

use std::hash::Hash;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::{AHEAD, SHARDS, route};
use crate::model::{Halt, StateSpace, each_successor};
use crate::run::Task;
use crate::storage::{grow, prefetch};

/// Expansions between two looks at the clock.
pub(super) const STEP: usize = 64;
/// The bytes after which a thread looks at the clock and at the other threads' mail.
const STEP_BYTES: usize = 64 << 10;

#[derive(Debug)]
pub(super) struct Message<T> {
    pub(super) state: T,
    pub(super) hash: u32,
    /// The parent's position in the round.
    pub(super) origin: u32,
}

/// The mail of a round in bytes, which all threads add to.
pub(super) struct Quota {
    pub(super) used: AtomicUsize,
    pub(super) most: usize,
}

impl Quota {
    pub(super) fn is_exceeded(&self) -> bool {
        self.used.load(Relaxed) > self.most
    }
}

/// One thread's share of a round, and the moves that it has made, by shard.
#[derive(Debug)]
#[repr(align(128))]
pub(super) struct Outbox<T> {
    pub(super) origins: Range<usize>,
    pub(super) messages: [Vec<Message<T>>; SHARDS],
    pub(super) moves: usize,
}

impl<T: Send> Task for Outbox<T> {
    fn is_done(&self) -> bool {
        self.origins.is_empty()
    }
}

impl<T: Hash> Outbox<T> {
    pub(super) fn new() -> Self {
        Self { origins: 0..0, messages: [const { Vec::new() }; SHARDS], moves: 0 }
    }

    /// Expands its next few states, or gives them all up if the round has exceeded its quota.
    pub(super) fn post<'a, S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        quota: &Quota,
        state_at: impl Fn(usize) -> &'a T,
        admit: &impl Fn(&T, T, S::Cost) -> Result<T, Halt>,
    ) -> Result<(), Halt>
    where
        T: 'a,
    {
        if quota.is_exceeded() {
            self.origins = 0..0;
        }
        let mut bytes = 0;
        for origin in self.origins.by_ref().take(STEP) {
            let parent = state_at(origin);
            let moves = each_successor(
                space,
                parent,
                #[inline(always)]
                |_, state, cost| {
                    let state = admit(parent, state, cost)?;
                    let (shard, hash) = route(&state);
                    bytes += space.heap_bytes(&state);
                    let messages = &mut self.messages[shard];
                    // The processor cannot follow so many streams by itself.
                    prefetch(messages, messages.len() + AHEAD / 2);
                    grow::push(messages, Message { state, hash, origin: origin as u32 })
                },
            )?;
            self.moves += moves;
            bytes += moves * size_of::<Message<T>>();
            if bytes >= STEP_BYTES {
                break;
            }
        }
        quota.used.fetch_add(bytes, Relaxed);
        Ok(())
    }
}
