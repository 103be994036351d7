//! Breadth-first search with its layers in a folder, for any model.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::crew::Crew;
use super::folder::{Folder, fault};
use super::manifest::{Layer, Manifest, Part, Set, keys_in};
use super::model::Model;
use super::sets::{MAX_KNOWN, MIN_SHARE, Meter, Sets, lock, sets};
use crate::model::{Halt, StopReason};
use crate::run::Limits;
use crate::storage::Usage;
use crate::tools::census::bad_class_size;

/// The memory of a search that has no limit on it.
const MEMORY: usize = 1 << 30;
/// As many of the farthest states as a tally keeps.
const SAMPLE: usize = 32;

/// Where the states are that a move can meet again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// Nowhere.
    Staged,
    /// In the last two layers.
    Undirected,
    /// In any layer.
    Directed,
}

/// All that a search is, other than its question.
pub(super) struct Job<'a> {
    pub(super) model: &'a dyn Model,
    pub(super) words: usize,
    pub(super) starts: &'a [u64],
    pub(super) shape: Shape,
    pub(super) has_symmetry: bool,
    pub(super) path: &'a Path,
    pub(super) max_bytes: u64,
    pub(super) threads: usize,
    pub(super) limits: &'a Limits,
}

/// The work since the last report, and what the search now holds.
pub(super) struct Report {
    pub(super) expanded: u64,
    pub(super) generated: u64,
    pub(super) usage: Usage,
    pub(super) layer: usize,
    pub(super) bytes_on_disk: u64,
}

pub(super) type Watch<'a> = dyn FnMut(Report) -> Result<(), Halt> + 'a;

pub(super) struct Search<'a, 'w> {
    job: &'a Job<'a>,
    folder: &'a Folder,
    manifest: Manifest,
    sets: &'a dyn Sets,
    meter: &'a Meter,
    threads: usize,
    watch: &'a mut Watch<'w>,
    expansions_left: u64,
}

impl Job<'_> {
    /// Opens the folder of a search that would begin as `fresh`, and puts `question` to it.
    pub(super) fn run(
        &self,
        fresh: Manifest,
        watch: &mut Watch<'_>,
        question: &mut dyn FnMut(&mut Search<'_, '_>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let memory = self.limits.memory().unwrap_or(MEMORY);
        let threads = self.threads.min(memory / MIN_SHARE);
        let share = memory.checked_div(threads).ok_or(StopReason::Memory)?;
        let (folder, manifest) = Folder::open(self.path, fresh, self.max_bytes)?;
        let (folder, meter) = (&folder, &Meter::default());
        let sets = &*sets(self.words, folder, meter, (threads, share));
        let expansions_left = self.limits.expansions().unwrap_or(u64::MAX);
        let mut search =
            Search { job: self, folder, manifest, sets, meter, threads, watch, expansions_left };
        question(&mut search).inspect_err(|_| folder.tidy())
    }
}

impl Search<'_, '_> {
    /// Tells `add` the count and the first keys of each layer, those of earlier calls included.
    pub(super) fn count(
        &mut self,
        add: &mut dyn FnMut(u64, &[u64]) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        for depth in 0.. {
            if !self.reach(depth, false)? {
                break;
            }
            let layer = &self.manifest.layers[depth];
            add(layer.count, &self.sets.first(&layer.set, SAMPLE)?)?;
        }
        Ok(())
    }

    /// The keys of a shortest path, from its goal back. Goals are not stored, so each call looks
    /// through the layers for its own.
    pub(super) fn find_path(&mut self) -> Result<Option<Vec<u64>>, Halt> {
        let Job { model, words, shape, .. } = *self.job;
        let mut depth = 0;
        let mut path = loop {
            if !self.reach(depth, true)? {
                return Ok(None);
            }
            match self.find(depth, &|key, _| Ok(model.is_goal(key)))? {
                Some(goal) => break goal,
                None => depth += 1,
            }
        };
        for depth in (0..depth).rev() {
            let child = &path[path.len() - words..];
            let parent = match shape {
                Shape::Undirected => self.find_neighbour(depth, child)?,
                _ => self.find(depth, &|key, children| {
                    children.clear();
                    model.expand(key, children)?;
                    Ok(children.chunks(words).any(|next| next == child))
                })?,
            };
            let changed = "no move leads to a stored state any more: the model has changed";
            path.extend(parent.ok_or_else(|| fault(self.job.path, changed))?);
        }
        Ok(Some(path))
    }

    /// The lowest key of a layer that is `wanted`.
    fn find(
        &mut self,
        depth: usize,
        wanted: &(dyn Fn(&[u64], &mut Vec<u64>) -> Result<bool, Halt> + Sync),
    ) -> Result<Option<Vec<u64>>, Halt> {
        let (found, words, sets) = (Mutex::new(Vec::new()), self.job.words, self.sets);
        self.with_crew(depth, &mut |crew, manifest| {
            sets.scan(crew, &manifest.layers[depth].set, &|keys, scratch| {
                for key in keys.chunks(words) {
                    if wanted(key, scratch)? {
                        lock(&found).push(key.to_vec());
                        return Ok(false);
                    }
                }
                Ok(true)
            })
        })?;
        Ok(lock(&found).drain(..).min())
    }

    fn find_neighbour(&mut self, depth: usize, key: &[u64]) -> Result<Option<Vec<u64>>, Halt> {
        let mut neighbours = Vec::new();
        self.job.model.expand(key, &mut neighbours)?;
        for neighbour in neighbours.chunks(self.job.words) {
            if self.sets.contains(&self.manifest.layers[depth].set, neighbour)? {
                return Ok(Some(neighbour.into()));
            }
        }
        Ok(None)
    }

    /// Makes the layer at `depth` unless the folder has it, and returns whether there is one.
    fn reach(&mut self, depth: usize, is_for_path: bool) -> Result<bool, Halt> {
        if depth < self.manifest.layers.len() || self.manifest.has_ended {
            return Ok(depth < self.manifest.layers.len());
        }
        let set = self.next_layer(depth)?;
        if set.is_empty() {
            (self.manifest.has_ended, self.manifest.known) = (true, Vec::new());
        } else {
            let is_weighed = self.job.has_symmetry && !is_for_path;
            let count = if is_weighed { self.real_states(depth, &set)? } else { keys_in(&set) };
            self.remember(depth, &set)?;
            if let Some(last) = self.manifest.layers.last_mut().filter(|_| !is_for_path) {
                last.set.clear();
            }
            self.manifest.layers.push(Layer { count, set });
        }
        self.folder.commit(&self.manifest)?;
        Ok(!self.manifest.has_ended)
    }

    fn next_layer(&mut self, depth: usize) -> Result<Set, Halt> {
        let (model, sets, mut next) = (self.job.model, self.sets, Set::new());
        let Some(last) = self.manifest.layers.last() else { return sets.write(self.job.starts) };
        // Part of a layer would be thrown away, so it is not begun.
        let left = self.expansions_left.checked_sub(keys_in(&last.set));
        self.expansions_left = left.ok_or(StopReason::Expansions)?;
        self.with_crew(depth, &mut |crew, manifest| {
            next = sets.expand(crew, model, &manifest.layers[depth - 1].set, &manifest.known)?;
            Ok(())
        })?;
        Ok(next)
    }

    fn real_states(&mut self, depth: usize, set: &[Part]) -> Result<u64, Halt> {
        let (total, sets, &Job { model, words, .. }) = (AtomicU64::new(0), self.sets, self.job);
        self.with_crew(depth, &mut |crew, _| {
            sets.scan(crew, set, &|keys, _| {
                let sizes = keys.chunks(words).map(|key| model.class_size(key).map(u128::from));
                let more = sizes.sum::<Result<u128, _>>()?;
                let add = |sum| u64::try_from(u128::from(sum) + more).ok();
                total
                    .fetch_update(Relaxed, Relaxed, add)
                    .map(|_| true)
                    .map_err(|_| bad_class_size())
            })
        })?;
        Ok(total.into_inner())
    }

    /// Adds a new layer to the states that later moves can meet again.
    fn remember(&mut self, depth: usize, layer: &Set) -> Result<(), Halt> {
        let (known, sets) = (&mut self.manifest.known, self.sets);
        match self.job.shape {
            Shape::Staged => return Ok(()),
            Shape::Undirected => _ = known.drain(..known.len().saturating_sub(1)),
            Shape::Directed if known.len() < MAX_KNOWN => {}
            // The smallest become one, so that a merge reads few files however deep the space is.
            Shape::Directed => {
                largest_first(known);
                let (smallest, mut united) = (known.split_off(MAX_KNOWN - 3), Set::new());
                self.with_crew(depth, &mut |crew, _| {
                    sets.unite(crew, &smallest).map(|set| united = set)
                })?;
                self.manifest.known.push(united);
            }
        }
        self.manifest.known.push(layer.clone());
        Ok(())
    }

    fn with_crew(
        &mut self,
        layer: usize,
        step: &mut dyn FnMut(&mut Crew<'_>, &Manifest) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Self { folder, meter, manifest, watch, .. } = self;
        let held = [
            manifest.layers.iter().map(|layer| keys_in(&layer.set)).sum::<u64>(),
            keys_in(&manifest.known.concat()),
        ];
        let states = usize::try_from(held[0].max(held[1])).unwrap_or(usize::MAX);
        let mut watch = || {
            watch(Report {
                expanded: meter.expanded.swap(0, Relaxed),
                generated: meter.generated.swap(0, Relaxed),
                usage: Usage::new(states, meter.bytes.load(Relaxed)),
                layer,
                bytes_on_disk: folder.bytes(),
            })
        };
        step(&mut Crew { threads: self.threads, watch: &mut watch }, manifest)
    }
}

/// Not generic, so that the sort is compiled once.
fn largest_first(sets: &mut [Set]) {
    sets.sort_by_key(|set| std::cmp::Reverse(keys_in(set)));
}
