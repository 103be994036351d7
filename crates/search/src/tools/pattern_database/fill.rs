//! Dijkstra's algorithm backward from the goals, with the table as its only store.
//!
//! The queue holds blocks of the table, not states, each at the least distance in it that is not yet
//! expanded. So it is small beside the table, and the states of one distance are expanded in the
//! order of their indexes, which keeps their neighbours in the cache.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::entry::{self, Entry, TableCost};
use crate::model::{Cost, Enumerable, FirstFailure, Halt, Reversible};
use crate::run::{Budget, Workers};
use crate::storage::{Usage, grow, prefetch};

const BLOCK_BYTES: usize = 1024;
const BLOCKS_A_TASK: usize = 128;
const STATES_A_TASK: usize = 4096;
/// The states whose moves are all listed and prefetched before any of their entries is read.
const STATES_A_FETCH: usize = 64;

/// The cost from each index of `space` to its nearest goal.
pub(super) fn distances<A: Reversible<Cost: TableCost> + Enumerable + Sync>(
    space: &A,
    workers: &Workers,
    max_tasks: usize,
    budget: &mut Budget<'_, A>,
) -> Result<Vec<A::Cost>, Halt> {
    let mut open = Open::new(space.index_count(), &mut || budget.check(Usage::default()))?;
    for goal in space.goals() {
        let index = space.index(&goal);
        let count = open.table.len();
        *open.table.get_mut(index).ok_or_else(|| Halt::index(&goal, index, count))? = A::Cost::ZERO;
        open.schedule(index / block_len::<A::Cost>(), A::Cost::ZERO);
    }
    let mut reached = 0;
    while open.refill(workers, max_tasks)? {
        let count = budget.batch(max_tasks * STATES_A_TASK).min(open.ready.len());
        reached += count;
        budget.expand(count, || Usage::new(reached, open.bytes()))?;
        let states = open.ready.split_off(open.ready.len() - count);
        let mut tasks: Vec<_> = states.chunks(STATES_A_TASK).map(Task::new).collect();
        let shared = Shared {
            table: Entry::share(&mut open.table),
            due: Entry::share(&mut open.due),
            distance: open.distance,
        };
        workers.run(&mut tasks, |task| shared.expand(space, task))?;
        budget.generate(tasks.iter().map(|task| task.moves).sum());
        open.absorb(tasks)?;
    }
    budget.record(Usage::new(reached, grow::bytes(&open.table)));
    Ok(open.table)
}

const fn block_len<C>() -> usize {
    BLOCK_BYTES / size_of::<C>()
}

/// The table, and which of its states are still to be expanded.
struct Open<C> {
    table: Vec<C>,
    /// By block, the distance at which it must next be scanned.
    due: Vec<C>,
    /// Blocks by `due`. An entry that no longer agrees with it is skipped.
    queue: BinaryHeap<Reverse<(C, u32)>>,
    distance: C,
    /// States at `distance`, from the blocks that have been scanned.
    ready: Vec<u32>,
}

/// One thread's share of the blocks to scan or of the states to expand, and what it finds.
struct Task<'a, C> {
    items: &'a [u32],
    ready: Vec<u32>,
    due: Vec<(C, u32)>,
    moves: usize,
}

impl<'a, C> Task<'a, C> {
    fn new(items: &'a [u32]) -> Self {
        Self { items, ready: Vec::new(), due: Vec::new(), moves: 0 }
    }
}

impl<C: TableCost> Open<C> {
    fn new(count: usize, check: &mut dyn FnMut() -> Result<(), Halt>) -> Result<Self, Halt> {
        let mut table = entry::zeroed(count)?;
        for part in table.chunks_mut(1 << 24) {
            check()?;
            part.fill(C::UNREACHED);
        }
        let due = grow::filled(C::UNREACHED, count.div_ceil(block_len::<C>()))?;
        Ok(Self { table, due, queue: BinaryHeap::new(), distance: C::ZERO, ready: Vec::new() })
    }

    fn bytes(&self) -> usize {
        let queue = grow::bytes(&self.due) + grow::bytes(self.queue.as_slice());
        grow::bytes(&self.table) + queue + grow::bytes(&self.ready)
    }

    fn schedule(&mut self, block: usize, distance: C) {
        if distance < self.due[block] {
            self.due[block] = distance;
            self.queue.push(Reverse((distance, block as u32)));
        }
    }

    /// Scans the next blocks until some states are ready. It is false if none is left.
    fn refill(&mut self, workers: &Workers, max_tasks: usize) -> Result<bool, Halt> {
        while self.ready.is_empty() {
            let Some(&Reverse((distance, _))) = self.queue.peek() else { return Ok(false) };
            self.distance = distance;
            let mut blocks = Vec::new();
            while let Some(&Reverse((due, block))) = self.queue.peek()
                && due == distance
                && blocks.len() < max_tasks * BLOCKS_A_TASK
            {
                self.queue.pop();
                if self.due[block as usize] == distance {
                    self.due[block as usize] = C::UNREACHED;
                    blocks.push(block);
                }
            }
            let mut tasks: Vec<_> = blocks.chunks(BLOCKS_A_TASK).map(Task::new).collect();
            workers.run(&mut tasks, |task| self.scan(task))?;
            for &(due, block) in tasks.iter().flat_map(|task| &task.due) {
                self.due[block as usize] = due;
            }
            self.absorb(tasks)?;
        }
        Ok(true)
    }

    /// Finds the states at this distance in each block, and the next distance there.
    fn scan(&self, task: &mut Task<'_, C>) -> Result<(), Halt> {
        let distance = self.distance;
        for &block in task.items {
            let first = block as usize * block_len::<C>();
            let entries = &self.table[first..self.table.len().min(first + block_len::<C>())];
            for (at, run) in entries.chunks(64).enumerate() {
                for offset in ones(equal_bits(run, distance)) {
                    grow::push(&mut task.ready, (first + 64 * at) as u32 + offset)?;
                }
            }
            let later =
                entries.iter().map(|&cost| if cost > distance { cost } else { C::UNREACHED });
            let next = later.fold(C::UNREACHED, Ord::min);
            if next != C::UNREACHED {
                task.due.push((next, block));
            }
        }
        Ok(())
    }

    fn absorb(&mut self, tasks: Vec<Task<'_, C>>) -> Result<(), Halt> {
        for mut task in tasks {
            grow::append(&mut self.ready, &mut task.ready)?;
            self.queue.extend(task.due.into_iter().map(Reverse));
        }
        Ok(())
    }
}

/// A bit for each of up to 64 entries that equals `wanted`, in a form that is vectorised.
#[inline]
pub(super) fn equal_bits<C: Entry>(entries: &[C], wanted: C) -> u64 {
    let mut flags = [0; 64];
    flags.iter_mut().zip(entries).for_each(|(flag, &cost)| *flag = u8::from(cost == wanted));
    // The product gathers the lowest bit of each byte in the top byte.
    let gather = |&bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | gather(bytes))
}

/// The places of the bits that are set.
#[inline]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(place)
    })
}

/// What the threads lower while they expand the states at `distance`.
struct Shared<'a, C: Entry> {
    table: &'a [C::Atomic],
    due: &'a [C::Atomic],
    distance: C,
}

impl<C: TableCost> Shared<'_, C> {
    fn expand<A>(&self, space: &A, task: &mut Task<'_, C>) -> Result<(), Halt>
    where
        A: Reversible<Cost = C> + Enumerable,
    {
        let (table, distance) = (self.table, self.distance);
        let (mut moves, mut failure) = (Vec::new(), FirstFailure::default());
        for states in task.items.chunks(STATES_A_FETCH) {
            moves.clear();
            for &state in states {
                space.predecessors(&space.state_at(state as usize), |previous, step| {
                    let index = space.index(&previous);
                    if index < table.len() {
                        prefetch(table, index);
                        moves.push((index as u32, distance.capped_add(step)));
                    } else {
                        failure.note(Err(Halt::index(&previous.clone(), index, table.len())));
                    }
                });
            }
            task.moves += moves.len();
            moves.chunks(64).for_each(|moves| self.relax(moves, task));
        }
        failure.into_result()
    }

    /// Takes up to 64 moves.
    fn relax(&self, moves: &[(u32, C)], task: &mut Task<'_, C>) {
        // Which moves improve an entry is hard to predict, so they are picked out without a branch.
        let improves = |&(index, cost): &(u32, C)| cost < C::load(&self.table[index as usize]);
        let better = moves.iter().rev().fold(0, |bits, one| 2 * bits + u64::from(improves(one)));
        for (index, cost) in ones(better).map(|at| moves[at as usize]) {
            let block = index as usize / block_len::<C>();
            let due = &self.due[block];
            // A block that is due by then will find the state itself.
            if cost < cost.lower(&self.table[index as usize]) && cost < C::load(due) {
                if cost == self.distance {
                    task.ready.push(index);
                } else if cost < cost.lower(due) {
                    task.due.push((cost, block as u32));
                }
            }
        }
    }
}
