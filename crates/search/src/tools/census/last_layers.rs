//! The census that keeps three layers: where moves can be undone, none leads further back.
//!
//! If one does, a forgotten state is taken for new. Its own moves then all end before the layer
//! that it seems to follow, so it is caught by asking every state for a move into that layer.

use std::mem;

use super::Tally;
use super::classes::{RealStates, class_of};
use crate::machines::sharded::{SHARDS, Shards};
use crate::model::{Error, Failure, Halt, Undirected, text};
use crate::run::{Budget, Workers};

/// What one shard notes of the moves into it. The alignment keeps two threads off one cache line.
#[derive(Default)]
#[repr(align(128))]
struct Notes {
    /// A bit for each state of the round that has a move back into the shard.
    ways_back: Vec<u64>,
    found: RealStates,
}

pub(super) fn count<S: Undirected<State: Send + Sync> + Sync>(
    space: &S,
    (threads, by_class): (usize, bool),
    budget: &mut Budget<'_, S>,
    tally: &mut Tally<'_, S::State>,
) -> Result<(), Halt> {
    let (mut shards, workers) = (Shards::new(), Workers::new(threads)?);
    let mut notes: [Notes; SHARDS] = std::array::from_fn(|_| Notes::default());
    let (mut real, mut is_first_layer) = (RealStates::of_starts(space, by_class)?, true);
    shards.start(
        space,
        space.starts().into_iter().map(|start| class_of(space, by_class, start)),
        (),
    )?;
    while shards.waiting() > 0 {
        Failure::of(space)?;
        let states = shards.layer().map(|place| shards.get(place).0.clone());
        tally.add(real.or_kept(by_class, shards.waiting())?, states)?;
        while shards.waiting() > 0 {
            shards.expand(space, &workers, threads, budget, |_, next, _| {
                Ok(class_of(space, by_class, next))
            })?;
            // The spare words keep the bits of two shards off one cache line.
            let words = shards.round().len().div_ceil(64);
            notes.iter_mut().for_each(|notes| notes.ways_back.resize(words + 16, 0));
            shards.deliver(
                space,
                &workers,
                budget,
                &mut notes,
                #[inline(always)]
                |notes, _, arrival| {
                    notes.ways_back[arrival.origin / 64] |=
                        u64::from(arrival.goes_back) << (arrival.origin % 64);
                    if by_class && let Some((state, _)) = arrival.new {
                        notes.found += RealStates::of_class(space, state);
                    }
                    Some(())
                },
            )?;
            let stranded = take_first_unset(&mut notes, shards.round().len());
            if let Some(origin) = stranded.filter(|_| !is_first_layer) {
                let state = text(&shards.get(shards.round().place(origin)).0);
                return Err(Error::OneWay { state }.into());
            }
        }
        shards.forget(space, &workers, budget)?;
        shards.next_layer();
        if by_class {
            real = notes.iter_mut().map(|notes| mem::take(&mut notes.found)).sum();
        }
        is_first_layer = false;
    }
    Ok(())
}

/// The first of `len` states that has no way back. It clears the bits of all.
fn take_first_unset(notes: &mut [Notes], len: usize) -> Option<usize> {
    let mut first = None;
    for word in (0..len.div_ceil(64)).rev() {
        let union =
            notes.iter_mut().fold(0, |union, notes| union | mem::take(&mut notes.ways_back[word]));
        if union != u64::MAX {
            first = Some(word * 64 + union.trailing_ones() as usize);
        }
    }
    first.filter(|&bit| bit < len)
}
