//! The hash that divides states among workers, and the check that processes agree on it.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use search::{Cost, StateSpace};

/// The states that a fingerprint expands.
const WALK: usize = 64;

/// Its seed is not that of the stores, or a worker's states would crowd one part of its table.
#[inline(always)]
fn hash(value: impl Hash) -> u64 {
    FixedState::with_seed(0x7374_6174_6577_616c).hash_one(value)
}

/// A number below `count` that follows from `hash`.
#[inline(always)]
fn pick(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> u64::BITS) as usize
}

/// The worker that stores and expands `state`.
#[inline(always)]
pub(crate) fn owner<T: Hash>(state: &T, workers: usize) -> usize {
    pick(hash(state), workers)
}

/// A digest of where the moves of `state` lead, in whatever order they come.
pub(crate) fn digest_moves<S: StateSpace>(space: &S, state: &S::State) -> u64 {
    let mut digest = 0_u64;
    space.successors(state, |_, next, cost| {
        digest = digest.wrapping_add(hash((next, cost.is_impassable())));
    });
    digest
}

/// A digest of the starts, and one of a short walk from them. They differ between most puzzles, and
/// between builds that hash states differently.
pub(crate) fn fingerprints<S: StateSpace>(space: &S) -> [u64; 2] {
    let mut choices: Vec<_> = space.starts().into_iter().collect();
    let starts = hash(&choices);
    let mut digest = starts;
    for _ in 0..WALK {
        if choices.is_empty() {
            break;
        }
        let state = choices.swap_remove(pick(digest, choices.len()));
        choices.clear();
        space.successors(&state, |_, next, _| choices.push(next));
        digest = hash((digest, space.is_goal(&state), &choices));
    }
    [starts, digest]
}
