//! Proving that a loaded table has just the distances of the model as it is today.
//!
//! It has if the goals are at zero, no move leads to a shorter way than the table knows, and every
//! entry is *founded*: it is a goal, or has a move that costs just the difference to a founded one.
//! One sweep settles all that, by induction on the distance. But moves between entries at one
//! distance could found each other in a circle, so those are followed afterwards, from what is
//! founded already.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::entry::{Entry, TableCost};
use super::fill::{equal_bits, ones};
use crate::model::{Cost, Enumerable, Halt, Reversible};
use crate::run::{Budget, Task, Workers, run_in_slices};
use crate::storage::{Usage, grow, prefetch};

/// The entries behind one word of bits.
const RUN: usize = 64;
/// The runs that a thread claims at once.
const CLAIM: usize = 64;

/// Whether `table` is the one that a build would give.
pub(super) fn holds<A: Reversible<Cost: TableCost> + Enumerable + Sync>(
    space: &A,
    table: &[A::Cost],
    threads: usize,
    budget: &mut Budget<'_, A>,
) -> Result<bool, Halt> {
    let runs = table.len().div_ceil(RUN);
    let usage = Usage::new(0, grow::bytes(table) + 2 * runs * size_of::<u64>());
    budget.check(usage)?;
    let (founded, level) = (Bits::new(runs)?, Bits::new(runs)?);
    let (unclaimed, is_refuted) = Default::default();
    let proof = Proof { space, table, founded, level, unclaimed, is_refuted };
    for goal in space.goals() {
        let index = space.index(&goal);
        if table.get(index) != Some(&A::Cost::ZERO) {
            return Ok(false);
        }
        proof.founded.set(index);
    }
    let workers = Workers::new(threads)?;
    for follows_level in [false, true] {
        proof.unclaimed.store(0, Relaxed);
        let mut provers: Vec<_> = (0..threads).map(|_| Prover::default()).collect();
        let step = |prover: &mut Prover<A::Cost>| proof.step(prover, follows_level);
        run_in_slices(Some(&workers), &mut provers, step, |_| budget.check(usage))?;
    }
    let is_founded = |run| proof.reached(run) == proof.founded.word(run);
    Ok(!proof.is_refuted.load(Relaxed) && (0..runs).all(is_founded))
}

struct Bits(Vec<AtomicU64>);

impl Bits {
    fn new(words: usize) -> Result<Self, Halt> {
        grow::collect((0..words).map(|_| AtomicU64::new(0))).map(Self)
    }

    #[inline]
    fn word(&self, run: usize) -> u64 {
        self.0[run].load(Relaxed)
    }

    #[inline]
    fn has(&self, index: usize) -> bool {
        self.word(index / RUN) >> (index % RUN) & 1 == 1
    }

    /// Sets a bit, and says whether this call was the first to do so.
    #[inline]
    fn set(&self, index: usize) -> bool {
        let bit = 1 << (index % RUN);
        !self.has(index) && self.0[index / RUN].fetch_or(bit, Relaxed) & bit == 0
    }
}

struct Proof<'a, A: Enumerable> {
    space: &'a A,
    table: &'a [A::Cost],
    founded: Bits,
    /// The entries that could found another one at their own distance.
    level: Bits,
    unclaimed: AtomicUsize,
    is_refuted: AtomicBool,
}

/// One thread's part. The alignment keeps two threads off one cache line.
#[repr(align(128))]
struct Prover<C> {
    claim: std::ops::Range<usize>,
    is_done: bool,
    /// The entries whose moves are still to be looked at.
    waiting: Vec<u32>,
    /// Where each move comes from and leads to, and the distance that it offers.
    moves: Vec<(usize, u32, C)>,
}

default_fields!([C] Prover<C> { claim: 0..0, is_done, waiting, moves });

impl<C: Send> Task for Prover<C> {
    fn is_done(&self) -> bool {
        self.is_done
    }
}

impl<A: Reversible<Cost: TableCost> + Enumerable> Proof<'_, A> {
    /// A bit for each entry of `run` that is said to reach a goal.
    fn reached(&self, run: usize) -> u64 {
        let entries = &self.table[run * RUN..self.table.len().min((run + 1) * RUN)];
        !equal_bits(entries, A::Cost::UNREACHED) & u64::MAX >> (RUN - entries.len())
    }

    /// Finds more entries to look at, unless the sweep is over.
    fn refill(&self, prover: &mut Prover<A::Cost>, follows_level: bool) {
        if prover.claim.is_empty() {
            let first = self.unclaimed.fetch_add(CLAIM, Relaxed);
            prover.claim = first..self.founded.0.len().min(first + CLAIM);
            prover.is_done = prover.claim.is_empty() || self.is_refuted.load(Relaxed);
        }
        while prover.waiting.is_empty()
            && let Some(run) = prover.claim.next()
        {
            let bits = match follows_level {
                true => self.level.word(run) & self.founded.word(run),
                false => self.reached(run),
            };
            prover.waiting.extend(ones(bits).map(|at| (run * RUN) as u32 + at));
        }
    }

    fn step(&self, prover: &mut Prover<A::Cost>, follows_level: bool) -> Result<(), Halt> {
        if prover.waiting.is_empty() {
            self.refill(prover, follows_level);
        }
        let (Self { space, table, .. }, Prover { waiting, moves, .. }) = (self, prover);
        for to in waiting.drain(waiting.len().saturating_sub(RUN)..) {
            let distance = table[to as usize];
            space.predecessors(&space.state_at(to as usize), |previous, cost| {
                let from = space.index(&previous);
                prefetch(table, from);
                prefetch(&self.founded.0, from / RUN);
                moves.push((from, to, distance.capped_add(cost)));
            });
        }
        for (from, to, offered) in moves.drain(..) {
            match table.get(from) {
                Some(&known) if known < offered => {}
                Some(&known) if known == offered => {
                    if follows_level {
                        if self.founded.set(from) && self.level.has(from) {
                            grow::push(waiting, from as u32)?;
                        }
                    } else if offered > table[to as usize] {
                        self.founded.set(from);
                    } else {
                        self.level.set(to as usize);
                    }
                }
                // The build reports an index that is out of range.
                _ => self.is_refuted.store(true, Relaxed),
            }
        }
        Ok(())
    }
}
