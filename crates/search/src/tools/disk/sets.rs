//! Sorting, merging and scanning sets of keys that memory cannot hold.
//!
//! The moves of a layer fill each thread's buffer, which is sorted and written as a run. The runs
//! are then merged, each thread taking a range of keys, and known states are left out on the way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::blocks::{BLOCK, Key, Reader, Writer, blocks_in};
use super::crew::{Crew, Tasks};
use super::folder::Folder;
use super::manifest::{Part, Set};
use super::model::Model;
use crate::model::{Halt, StopReason};

/// The least memory that a thread works in.
pub(super) const MIN_SHARE: usize = 1 << 20;
/// The most sets that a merge leaves out.
pub(super) const MAX_KNOWN: usize = 6;
/// The blocks that a thread holds beside those of the runs that it merges.
const OTHER_BLOCKS: usize = MAX_KNOWN + 2;
const MAX_BUFFER: usize = 256 << 20;
const MAX_RUNS: usize = 512;
/// Keys that go to the model at once.
const BATCH: usize = 32;
/// Tasks for each thread, so that all end at about the same time.
const TASKS: u64 = 4;

/// The work that the calling thread has not yet counted, and the memory that has been used.
#[derive(Default)]
pub(super) struct Meter {
    pub(super) expanded: AtomicU64,
    pub(super) generated: AtomicU64,
    pub(super) bytes: AtomicUsize,
}

/// Takes some keys, and a list of its thread's for its own use. It returns whether to go on.
pub(super) type Visit<'a> = dyn Fn(&[u64], &mut Vec<u64>) -> Result<bool, Halt> + Sync + 'a;

/// All that depends on the width of a key. Lists of keys are their words.
pub(super) trait Sets {
    fn write(&self, sorted: &[u64]) -> Result<Set, Halt>;

    fn first(&self, set: &[Part], count: usize) -> Result<Vec<u64>, Halt>;

    fn contains(&self, set: &[Part], key: &[u64]) -> Result<bool, Halt>;

    /// Shows `visit` the keys in batches: all of them, or at least all up to the first batch at
    /// which it stops.
    fn scan(&self, crew: &mut Crew<'_>, set: &[Part], visit: &Visit<'_>) -> Result<(), Halt>;

    /// What the moves of `layer` lead to, without the states of `known`.
    fn expand(
        &self,
        crew: &mut Crew<'_>,
        model: &dyn Model,
        layer: &[Part],
        known: &[Set],
    ) -> Result<Set, Halt>;

    /// One lasting set with the keys of a few.
    fn unite(&self, crew: &mut Crew<'_>, sets: &[Set]) -> Result<Set, Halt>;
}

/// Sets of keys of `words` words, for `threads` threads that each have `share` bytes.
pub(super) fn sets<'a>(
    words: usize,
    folder: &'a Folder,
    meter: &'a Meter,
    (threads, share): (usize, usize),
) -> Box<dyn Sets + 'a> {
    let max_runs = (share / 8 / BLOCK).min(MAX_RUNS);
    let buffer = (share - share / 16 - (max_runs + OTHER_BLOCKS) * BLOCK).min(MAX_BUFFER);
    let room = Room {
        folder,
        meter,
        max_runs,
        buffer,
        shares: (0..threads).map(|_| Mutex::default()).collect(),
    };
    match words {
        1 => Box::new(Sorter::<1>(room)),
        2 => Box::new(Sorter::<2>(room)),
        4 => Box::new(Sorter::<4>(room)),
        8 => Box::new(Sorter::<8>(room)),
        16 => Box::new(Sorter::<16>(room)),
        _ => Box::new(Sorter::<32>(room)),
    }
}

struct Room<'a> {
    folder: &'a Folder,
    meter: &'a Meter,
    /// The most runs that are merged at once, and the bytes of a run in memory.
    max_runs: usize,
    buffer: usize,
    shares: Vec<Mutex<Share>>,
}

/// One thread's memory. The buffer is kept, since an allocator need not give it back.
#[derive(Default)]
#[repr(align(128))]
struct Share {
    buffer: Vec<u64>,
    /// The most bytes that it has had in the buffer, and in blocks.
    peaks: [usize; 2],
}

impl Share {
    fn note(&mut self, meter: &Meter, blocks: usize) {
        for (peak, now) in
            self.peaks.iter_mut().zip([size_of_val(&self.buffer[..]), blocks * BLOCK])
        {
            meter.bytes.fetch_add(now.saturating_sub(*peak), Relaxed);
            *peak = now.max(*peak);
        }
    }
}

/// A panic ends the search, so nothing reads what a poisoned lock guards.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Piece number `piece` of `pieces` nearly equal ones of the blocks of `set`.
fn piece(set: &[Part], piece: u64, pieces: u64) -> Range<u64> {
    blocks_in(set) * piece / pieces..blocks_in(set) * (piece + 1) / pieces
}

struct Sorter<'a, const N: usize>(Room<'a>);

impl<const N: usize> Sorter<'_, N> {
    fn read(
        &self,
        set: &[Part],
        blocks: Range<u64>,
        tasks: &Tasks,
        visit: &mut dyn FnMut(&[u64]) -> Result<bool, Halt>,
    ) -> Result<(), Halt> {
        let (mut reader, mut batch) =
            (Reader::<N>::new(self.0.folder, set, blocks), [[0; N]; BATCH]);
        loop {
            let mut len = 0;
            while len < BATCH
                && let Some(key) = reader.next()?
            {
                batch[len] = key;
                len += 1;
            }
            tasks.check()?;
            if len == 0 || !visit(batch[..len].as_flattened())? {
                return Ok(());
            }
        }
    }

    fn write_sorted(&self, keys: &[Key<N>], is_lasting: bool) -> Result<Set, Halt> {
        let mut writer = Writer::new(self.0.folder);
        keys.chunk_by(PartialEq::eq).try_for_each(|same| writer.push(same[0]))?;
        writer.finish(is_lasting)
    }

    fn write_run(&self, share: &mut Share, runs: &Mutex<Vec<Set>>) -> Result<(), Halt> {
        share.note(self.0.meter, 2);
        let keys = share.buffer.as_chunks_mut::<N>().0;
        keys.sort_unstable_by_key(|key| key[0]);
        if N > 1 {
            keys.chunk_by_mut(|a, b| a[0] == b[0]).for_each(<[_]>::sort_unstable);
        }
        let run = self.write_sorted(keys, false)?;
        lock(runs).push(run);
        share.buffer.clear();
        Ok(())
    }

    fn write_runs(
        &self,
        crew: &mut Crew<'_>,
        model: &dyn Model,
        layer: &[Part],
    ) -> Result<Vec<Set>, Halt> {
        let (runs, meter) = (Mutex::new(Vec::new()), self.0.meter);
        let pieces = blocks_in(layer).min(crew.threads as u64 * TASKS * 4);
        let capacity = self.0.buffer / size_of::<Key<N>>() * N;
        crew.run(pieces, &|thread, tasks| {
            let (share, mut children) = (&mut *lock(&self.0.shares[thread]), Vec::new());
            share.buffer.try_reserve_exact(capacity).map_err(|_| StopReason::Allocation)?;
            while let Some(task) = tasks.take() {
                self.read(layer, piece(layer, task, pieces), tasks, &mut |parents| {
                    children.clear();
                    model.expand(parents, &mut children)?;
                    meter.expanded.fetch_add((parents.len() / N) as u64, Relaxed);
                    meter.generated.fetch_add((children.len() / N) as u64, Relaxed);
                    for children in children.chunks(capacity) {
                        if share.buffer.len() + children.len() > capacity {
                            self.write_run(share, &runs)?;
                        }
                        share.buffer.extend_from_slice(children);
                    }
                    Ok(true)
                })?;
            }
            self.write_run(share, &runs)
        })?;
        Ok(std::mem::take(&mut lock(&runs)))
    }

    /// The lowest key of each of some ranges that hold about equal parts of `sets`.
    fn ranges(&self, sets: &[Set], threads: usize) -> Result<Vec<Key<N>>, Halt> {
        const SAMPLES: u64 = 16;
        let all = sets.concat();
        let count =
            (blocks_in(&all) / SAMPLES / sets.len().max(1) as u64).min(threads as u64 * TASKS);
        let (mut samples, wanted) = (Vec::new(), if count > 1 { count * SAMPLES } else { 0 });
        for sample in 0..wanted {
            samples.extend(Reader::new(self.0.folder, &all, piece(&all, sample, wanted)).next()?);
        }
        samples.sort_unstable();
        let later = samples.into_iter().step_by(SAMPLES as usize).skip(1);
        Ok([[0; N]].into_iter().chain(later).collect())
    }

    fn merge(
        &self,
        crew: &mut Crew<'_>,
        sets: &[Set],
        known: &[Set],
        is_lasting: bool,
    ) -> Result<Set, Halt> {
        let starts = self.ranges(sets, crew.threads)?;
        let merged = Mutex::new(vec![Set::new(); starts.len()]);
        crew.run(starts.len() as u64, &|thread, tasks| {
            lock(&self.0.shares[thread]).note(self.0.meter, sets.len() + known.len() + 2);
            while let Some(task) = tasks.take() {
                let (task, mut writer) = (task as usize, Writer::new(self.0.folder));
                let range = (starts[task], starts.get(task + 1).copied());
                self.merge_range(sets, known, range, tasks, &mut writer)?;
                let part = writer.finish(is_lasting)?;
                lock(&merged)[task] = part;
            }
            Ok(())
        })?;
        Ok(lock(&merged).concat())
    }

    fn merge_range(
        &self,
        sets: &[Set],
        known: &[Set],
        (lowest, end): (Key<N>, Option<Key<N>>),
        tasks: &Tasks,
        writer: &mut Writer<'_, N>,
    ) -> Result<(), Halt> {
        let seek = |sets| -> Result<Vec<_>, Halt> {
            <[Set]>::iter(sets).map(|set| Reader::seek(self.0.folder, set, lowest)).collect()
        };
        let (mut sources, mut known, mut last) = (seek(sets)?, seek(known)?, None);
        let heads = sources
            .iter()
            .zip(0..)
            .filter_map(|((_, key), source)| Some(Head(Reverse((*key)?), source)));
        let mut heads: BinaryHeap<_> = heads.collect();
        while let Some(mut head) = heads.peek_mut() {
            let key = head.0.0;
            if end.is_some_and(|end| key >= end) {
                break;
            }
            match sources[head.1].0.next()? {
                Some(next) => head.0.0 = next,
                None => _ = PeekMut::pop(head),
            }
            if last.replace(key) == Some(key) {
                continue;
            }
            let mut is_new = true;
            for (reader, next) in &mut known {
                while next.is_some_and(|next| next < key) {
                    *next = reader.next()?;
                }
                is_new &= *next != Some(key);
            }
            if is_new {
                writer.push(key)?;
            }
            tasks.check()?;
        }
        Ok(())
    }
}

/// The next key of a run, and which run that is.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Head<const N: usize>(Reverse<Key<N>>, usize);

impl<const N: usize> Sets for Sorter<'_, N> {
    fn write(&self, sorted: &[u64]) -> Result<Set, Halt> {
        self.write_sorted(sorted.as_chunks().0, true)
    }

    fn first(&self, set: &[Part], count: usize) -> Result<Vec<u64>, Halt> {
        let mut reader = Reader::<N>::new(self.0.folder, set, 0..blocks_in(set));
        let keys = std::iter::from_fn(|| reader.next().transpose()).take(count);
        Ok(keys.collect::<Result<Vec<_>, _>>()?.into_flattened())
    }

    fn contains(&self, set: &[Part], key: &[u64]) -> Result<bool, Halt> {
        let key = key.as_chunks::<N>().0[0];
        Ok(Reader::seek(self.0.folder, set, key)?.1 == Some(key))
    }

    fn scan(&self, crew: &mut Crew<'_>, set: &[Part], visit: &Visit<'_>) -> Result<(), Halt> {
        let pieces = blocks_in(set).min(crew.threads as u64 * TASKS * 4);
        let last = AtomicU64::new(u64::MAX);
        crew.run(pieces, &|_, tasks| {
            let mut scratch = Vec::new();
            while let Some(task) = tasks.take().filter(|&task| task < last.load(Relaxed)) {
                self.read(set, piece(set, task, pieces), tasks, &mut |keys| {
                    if !visit(keys, &mut scratch)? {
                        last.fetch_min(task, Relaxed);
                    }
                    Ok(task < last.load(Relaxed))
                })?;
            }
            Ok(())
        })
    }

    fn expand(
        &self,
        crew: &mut Crew<'_>,
        model: &dyn Model,
        layer: &[Part],
        known: &[Set],
    ) -> Result<Set, Halt> {
        let (mut runs, most) = (self.write_runs(crew, model, layer)?, self.0.max_runs);
        while runs.len() > most {
            let few: Vec<_> = runs.drain(..most.min(runs.len() + 1 - most)).collect();
            runs.push(self.merge(crew, &few, &[], false)?);
            self.0.folder.remove(few.iter().flatten())?;
        }
        let next = self.merge(crew, &runs, known, true)?;
        self.0.folder.remove(runs.iter().flatten())?;
        Ok(next)
    }

    fn unite(&self, crew: &mut Crew<'_>, sets: &[Set]) -> Result<Set, Halt> {
        self.merge(crew, sets, &[], true)
    }
}
