//! The census with two bits a state.
//!
//! A wide layer is found by sweeping the table. A narrow one is also kept as a list, or else a deep
//! space would cost a sweep for every few states.

use std::mem;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Tally;
use super::cells::{Cells, Mark};
use super::classes::{RealStates, class_of};
use super::layers::SAMPLE;
use crate::model::{Enumerable, Error, Failure, Halt, StopReason, each_successor, text};
use crate::run::{Budget, Task, Workers, run_in_slices};
use crate::storage::{Usage, grow};

/// A layer is listed if it has at most one in this many indexes.
const LISTED_SHARE: usize = 1024;
/// States expanded before their successors are looked up, which gives the cells time to arrive.
const BATCH: usize = 48;
/// The most successors that wait to be looked up, however many moves a state has.
const MAX_CHILDREN: usize = 4096;
/// Fewer states than this are not worth a thread.
const MIN_SHARE: usize = 256;
/// Until so many states are reached, the index of every successor is checked. A debug build goes on.
const ALL_CHECKED: usize = 1 << 13;
/// Later, those of the successors of one state in this many are.
const CHECKED_SHARE: u32 = 256;

pub(super) fn count<S: Enumerable + Sync>(
    space: &S,
    (threads, by_class): (usize, bool),
    budget: &mut Budget<'_, S>,
    tally: &mut Tally<'_, S::State>,
) -> Result<(), Halt> {
    let (workers, count) = (Workers::new(threads)?, space.index_count());
    let real = RealStates::of_starts(space, by_class)?;
    let max_listed = count / LISTED_SHARE + SAMPLE;
    let bytes = Cells::bytes_for(count) + 2 * max_listed * size_of::<usize>();
    let cells = Cells::new(count, || budget.check(Usage::new(0, bytes)))?;

    let mut starts = Vec::new();
    for start in space.starts() {
        let index = own_index(space, &class_of(space, by_class, start), count)?;
        if cells.set(index, Mark::FIRST) {
            grow::push(&mut starts, index)?;
        }
    }
    let mut layer = Layer { mark: Mark::FIRST, len: starts.len(), real, list: Some(starts) };
    let (mut sweepers, mut reached) = (Vec::<Sweeper>::new(), 0);
    while layer.len > 0 {
        Failure::of(space)?;
        reached += layer.len;
        budget.record(Usage::new(reached, bytes));
        let sample = layer.lowest(&cells).into_iter().map(|index| space.state_at(index));
        tally.add(layer.real.or_kept(by_class, layer.len)?, sample)?;

        let shares = (layer.len / MIN_SHARE).clamp(1, threads);
        sweepers.resize_with(shares, Sweeper::default);
        let mut sweep = Sweep::new((space, by_class), &cells, count, &layer, shares, max_listed);
        if reached > ALL_CHECKED && !cfg!(debug_assertions) {
            sweep.checked /= CHECKED_SHARE;
        }
        sweep.run(&workers, &mut sweepers, budget, Usage::new(reached, bytes))?;
        layer.follow(&mut sweepers)?;
    }
    Ok(())
}

#[inline(always)]
fn checked_index<S: Enumerable>(space: &S, state: &S::State, count: usize) -> Result<usize, Halt> {
    let index = space.index(state);
    if index < count { Ok(index) } else { Err(Halt::index(&state.clone(), index, count)) }
}

/// The index of `state`, if that gives the state back. Of two states with one index, only one can.
fn own_index<S: Enumerable>(space: &S, state: &S::State, count: usize) -> Result<usize, Halt> {
    let index = checked_index(space, state, count)?;
    match space.state_at(index) {
        owner if owner == *state => Ok(index),
        owner if space.index(&owner) == index => {
            Err(Error::IndexCollision { state: text(state), index }.into())
        }
        owner => Err(Error::NotInverse { state: text(&owner), index }.into()),
    }
}

struct Layer {
    mark: Mark,
    len: usize,
    real: RealStates,
    /// Its indexes in any order, if it is narrow.
    list: Option<Vec<usize>>,
}

impl Layer {
    /// Its lowest indexes, which do not depend on who found them.
    fn lowest(&mut self, cells: &Cells) -> Vec<usize> {
        let Some(list) = &mut self.list else {
            let waiting = (0..cells.words()).flat_map(|word| cells.waiting(word, self.mark));
            return waiting.take(SAMPLE).collect();
        };
        if list.len() > SAMPLE {
            list.select_nth_unstable(SAMPLE);
        }
        let lowest = &mut list[..self.len.min(SAMPLE)];
        lowest.sort_unstable();
        lowest.to_vec()
    }

    /// Becomes the layer that `sweepers` have found, and readies them for it.
    fn follow(&mut self, sweepers: &mut [Sweeper]) -> Result<(), Halt> {
        self.mark = self.mark.other();
        self.len = sweepers.iter().map(|sweeper| sweeper.found).sum();
        self.real = sweepers.iter_mut().map(|sweeper| mem::take(&mut sweeper.real)).sum();
        let mut list = self.list.take().unwrap_or_default();
        if sweepers.iter().all(|sweeper| sweeper.listed.len() == sweeper.found) {
            list.clear();
            grow::reserve(&mut list, self.len)?;
            sweepers.iter().for_each(|sweeper| list.extend(&sweeper.listed));
            self.list = Some(list);
        }
        for sweeper in sweepers {
            sweeper.listed.clear();
            (sweeper.is_done, sweeper.expanded, sweeper.found) = (false, 0, 0);
        }
        Ok(())
    }
}

/// One thread's part in a sweep. The alignment keeps two threads off one cache line.
#[derive(Default)]
#[repr(align(128))]
struct Sweeper {
    /// The words of the table, or the places in the list, that it has claimed.
    claim: Range<usize>,
    is_done: bool,
    /// The states that it has taken, of which it has expanded the first `parents_done`.
    parents: Vec<usize>,
    parents_done: usize,
    children: Vec<usize>,
    expanded: usize,
    /// Moves that the budget has not been told of.
    moves: usize,
    found: usize,
    real: RealStates,
    /// The first of the states that it has found.
    listed: Vec<usize>,
}

impl Task for Sweeper {
    fn is_done(&self) -> bool {
        self.is_done
    }
}

/// The expansion of one layer.
struct Sweep<'a, S> {
    space: &'a S,
    cells: &'a Cells,
    /// The number of cells. A faulty model may not give the same `index_count` twice.
    count: usize,
    layer: &'a Layer,
    /// The words or the places that there are, how many make a claim, and the first unclaimed.
    extent: usize,
    claim_len: usize,
    unclaimed: AtomicUsize,
    max_listed: usize,
    by_class: bool,
    /// A parent is checked if its scrambled index is at most this, whichever thread takes it.
    checked: u32,
}

impl<'a, S: Enumerable + Sync> Sweep<'a, S> {
    fn new(
        (space, by_class): (&'a S, bool),
        cells: &'a Cells,
        count: usize,
        layer: &'a Layer,
        shares: usize,
        max_listed: usize,
    ) -> Self {
        let extent = layer.list.as_ref().map_or(cells.words(), Vec::len);
        // Long claims keep threads apart in the table, and short ones let them end together.
        let claim_len = (extent / (128 * shares)).clamp(BATCH, 1 << 16);
        let (unclaimed, max_listed) = (AtomicUsize::new(0), max_listed / shares);
        let checked = u32::MAX;
        Self {
            space,
            cells,
            count,
            layer,
            extent,
            claim_len,
            unclaimed,
            max_listed,
            by_class,
            checked,
        }
    }

    fn run(
        &self,
        workers: &Workers,
        sweepers: &mut [Sweeper],
        budget: &mut Budget<'_, S>,
        usage: Usage,
    ) -> Result<(), Halt> {
        // Part of a layer would be of no use, and which part would depend on the threads.
        if budget.batch(self.layer.len) < self.layer.len {
            return Err(StopReason::Expansions.into());
        }
        // The budget gives leave for the first state, and hears of the others as they are done.
        let mut counted = 1;
        budget.expand(counted, || usage)?;
        let pause = |sweepers: &mut [Sweeper]| {
            let expanded =
                sweepers.iter().map(|sweeper| sweeper.expanded).sum::<usize>().max(counted);
            budget.expand(expanded - counted, || usage)?;
            counted = expanded;
            budget.generate(sweepers.iter_mut().map(|sweeper| mem::take(&mut sweeper.moves)).sum());
            budget.check(usage)
        };
        run_in_slices(Some(workers), sweepers, |sweeper| self.step(sweeper), pause)
    }

    fn step(&self, sweeper: &mut Sweeper) -> Result<(), Halt> {
        if sweeper.parents_done == sweeper.parents.len() {
            self.take_parents(sweeper);
        }
        self.expand(sweeper)?;
        sweeper.is_done = sweeper.parents_done == sweeper.parents.len()
            && sweeper.claim.is_empty()
            && self.unclaimed.load(Relaxed) >= self.extent;
        Ok(())
    }

    fn take_parents(&self, Sweeper { claim, parents, parents_done, .. }: &mut Sweeper) {
        if claim.start >= claim.end {
            let first = self.unclaimed.fetch_add(self.claim_len, Relaxed);
            *claim = first..self.extent.min(first + self.claim_len);
        }
        *parents_done = 0;
        let mark = self.layer.mark;
        parents.clear();
        if let Some(list) = &self.layer.list {
            parents.extend(claim.take(BATCH).map(|place| list[place]));
            parents.iter().for_each(|&index| self.cells.prefetch(index));
            for &index in &*parents {
                self.cells.set(index, mark.other());
            }
        } else {
            while parents.len() < BATCH
                && let Some(word) = claim.next()
            {
                self.cells.take(word, mark).for_each(|index| parents.push(index));
            }
        }
    }

    /// Expands the parents, or some of them if they have many moves.
    fn expand(&self, sweeper: &mut Sweeper) -> Result<(), Halt> {
        let Self { space, count, by_class, .. } = *self;
        // A local vector can stay in registers.
        let mut children = mem::take(&mut sweeper.children);
        grow::reserve(&mut children, MAX_CHILDREN)?;
        let (first, moves_before) = (sweeper.parents_done, sweeper.moves);
        while sweeper.moves == moves_before
            && let Some(&parent) = sweeper.parents.get(sweeper.parents_done)
        {
            sweeper.parents_done += 1;
            if (parent as u32).wrapping_mul(0x9e37_79b9) <= self.checked {
                self.check_successors(parent)?;
            }
            each_successor(
                space,
                &space.state_at(parent),
                #[inline(always)]
                |_, child, _| {
                    let index = checked_index(space, &class_of(space, by_class, child), count)?;
                    self.cells.prefetch(index);
                    if children.len() == children.capacity() {
                        self.mark(&mut children, sweeper)?;
                        children.clear();
                    }
                    children.push(index);
                    Ok(())
                },
            )?;
        }
        self.mark(&mut children, sweeper)?;
        children.clear();
        sweeper.expanded += sweeper.parents_done - first;
        sweeper.children = children;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn check_successors(&self, index: usize) -> Result<(), Halt> {
        let Self { space, count, by_class, .. } = *self;
        let parent = space.state_at(index);
        if space.index(&parent) != index {
            return Err(Error::NotInverse { state: text(&parent), index }.into());
        }
        let check = |child| own_index(space, &class_of(space, by_class, child), count).map(drop);
        each_successor(space, &parent, |_, child, _| check(child)).map(drop)
    }

    /// Puts those of `children` that are new in the next layer.
    #[inline(never)]
    fn mark(&self, children: &mut [usize], sweeper: &mut Sweeper) -> Result<(), Halt> {
        sweeper.moves += children.len();
        // Sifting without a branch spares a misprediction for nearly every new state.
        let mut unseen = 0;
        for at in 0..children.len() {
            let index = children[at];
            children[unseen] = index;
            unseen += usize::from(self.cells.is_unseen(index));
        }
        for &index in &children[..unseen] {
            let is_new = self.cells.set(index, self.layer.mark.other());
            if sweeper.found < self.max_listed && is_new {
                grow::push(&mut sweeper.listed, index)?;
            }
            sweeper.found += usize::from(is_new);
            if self.by_class && is_new {
                sweeper.real += RealStates::of_class(self.space, &self.space.state_at(index));
            }
        }
        Ok(())
    }
}
