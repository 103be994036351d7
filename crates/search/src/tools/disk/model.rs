//! A space as the search on disk sees it: keys in, keys out. Only this is compiled for each space.

use foldhash::{HashMap, HashSet};
use twox_hash::XxHash64;

use super::packed::{Packed, push_key, state_of, words};
use crate::model::{Cost, Error, Failure, FirstFailure, Halt, StateSpace, refuse_nan, text};
use crate::tools::census::bad_class_size;

/// The states nearest the starts, whose moves tell a folder's model from another.
const PROBED: usize = 1024;

/// Every list of keys is their words, one key after another.
pub(super) trait Model: Sync {
    /// Adds the keys that the moves of `parents` lead to.
    fn expand(&self, parents: &[u64], children: &mut Vec<u64>) -> Result<(), Halt>;

    fn is_goal(&self, key: &[u64]) -> bool;

    /// How many real states the key stands for.
    fn class_size(&self, key: &[u64]) -> Result<u64, Halt>;
}

/// What the caller lets the search rely on.
pub(super) struct Rules<S: StateSpace> {
    pub(super) canonical: Option<fn(&S, &S::State) -> Option<S::State>>,
    pub(super) class_size: fn(&S, &S::State) -> Option<u64>,
    pub(super) stage: fn(&S, &S::State) -> Option<usize>,
    pub(super) is_undirected: bool,
    pub(super) checks_ways_back: bool,
}

pub(super) struct Keyed<'a, S: StateSpace> {
    space: &'a S,
    rules: &'a Rules<S>,
    refuses_nan: bool,
    /// Whether each layer is one stage, so that no state is in two.
    pub(super) is_staged: bool,
}

/// The same in every build, which what `Hash` writes need not be.
pub(super) fn digest(seed: u64, words: &[u64]) -> u64 {
    words.iter().fold(seed, |digest, word| XxHash64::oneshot(digest, &word.to_le_bytes()))
}

fn sorted(keys: &[u64], words: usize) -> Vec<u64> {
    let mut keys: Vec<_> = keys.chunks(words).collect();
    keys.sort_unstable();
    keys.dedup();
    keys.concat()
}

#[cold]
fn bad_bytes(state: &dyn std::fmt::Debug, fault: &str) -> Halt {
    Error::Setting(format!("the state {state:?} {fault}: see its `Packed` form")).into()
}

impl<'a, S: StateSpace<State: Packed> + Sync> Keyed<'a, S> {
    pub(super) fn new(space: &'a S, rules: &'a Rules<S>, refuses_nan: bool) -> Self {
        let mut stages = space.starts().into_iter().map(|start| (rules.stage)(space, &start));
        let is_staged =
            stages.next().flatten().is_some_and(|first| stages.all(|at| at == Some(first)));
        Self { space, rules, refuses_nan, is_staged }
    }

    /// The state that stands for the class of `state`.
    #[inline]
    pub(super) fn stored(&self, state: S::State) -> S::State {
        self.rules.canonical.and_then(|canonical| canonical(self.space, &state)).unwrap_or(state)
    }

    #[inline]
    fn push(state: &S::State, keys: &mut Vec<u64>) -> Result<(), Halt> {
        match push_key(state, keys) {
            true => Ok(()),
            false => Err(bad_bytes(state, "does not come back from its bytes")),
        }
    }

    pub(super) fn starts(&self) -> Result<Vec<u64>, Halt> {
        let (mut starts, mut keys) = (self.space.starts().into_iter(), Vec::new());
        starts.try_for_each(|start| Self::push(&self.stored(start), &mut keys))?;
        Failure::of(self.space).map(|()| sorted(&keys, words::<S::State>()))
    }

    /// Fails unless the starts are whole classes. Otherwise the states of a class lie at several
    /// distances, and nothing tells how many at each.
    pub(super) fn refuse_partial_classes(&self, starts: &[u64]) -> Result<(), Halt> {
        let given = self.space.starts().into_iter().collect::<HashSet<_>>().len() as u128;
        let sizes = starts.chunks(words::<S::State>()).map(|key| self.class_size(key));
        match sizes.map(|size| size.map(u128::from)).sum::<Result<u128, _>>()? {
            real if real == given => Ok(()),
            real => Err(Error::Setting(format!(
                "a census under symmetry must start from whole classes, but the {given} starts are \
                 in classes of {real} states"
            ))
            .into()),
        }
    }

    /// A digest of the moves near `starts`, in whatever order the model gives them.
    pub(super) fn probe(&self, starts: &[u64]) -> Result<u64, Halt> {
        let words = words::<S::State>();
        let (mut queue, mut known) = (Vec::new(), HashMap::<S::State, usize>::default());
        let (mut met, mut summary, mut done) = (starts.to_vec(), 0, 0);
        loop {
            for key in met.chunks(words).take(PROBED - known.len()) {
                let at = *known.entry(state_of(key)).or_insert(queue.len());
                if at == queue.len() {
                    queue.extend(key);
                } else if queue[at..at + words] != *key {
                    let state: S::State = state_of(key);
                    return Err(bad_bytes(&state, "has other bytes than a state that equals it"));
                }
            }
            let Some(parent) = queue.get(done..done + words) else { return Ok(summary) };
            met.clear();
            self.expand(parent, &mut met)?;
            met = sorted(&met, words);
            summary = digest(digest(summary, &met), &[self.class_size(parent).unwrap_or(0)]);
            done += words;
        }
    }

    /// Fails if a move breaks a rule that lets the search forget earlier layers.
    #[inline]
    fn check_move(&self, parent: &S::State, next: &S::State) -> Result<(), Halt> {
        if self.is_staged {
            let stage = |state| (self.rules.stage)(self.space, state).unwrap_or(usize::MAX);
            let (from, to) = (stage(parent), stage(next));
            if from.checked_add(1) != Some(to) {
                return Err(Error::StageSkipped { state: text(next), from, to }.into());
            }
        } else if self.rules.is_undirected && self.rules.checks_ways_back {
            let mut leads_back = false;
            self.space.successors(next, |_, back, cost| {
                leads_back |= (back == *parent) & !cost.is_impassable();
            });
            if !leads_back {
                return Err(Error::OneWay { state: text(next) }.into());
            }
        }
        Ok(())
    }
}

impl<S: StateSpace<State: Packed> + Sync> Model for Keyed<'_, S> {
    fn expand(&self, parents: &[u64], children: &mut Vec<u64>) -> Result<(), Halt> {
        let mut failure = FirstFailure::default();
        for key in parents.chunks_exact(words::<S::State>()) {
            let parent = state_of(key);
            self.space.successors(&parent, |_, next, cost| {
                if cost.is_impassable() {
                    return;
                } else if self.refuses_nan {
                    failure.note(refuse_nan(&parent, cost));
                }
                failure.note(self.check_move(&parent, &next));
                failure.note(Self::push(&self.stored(next), children));
            });
        }
        // A model that has failed gives too few moves, and such a layer must never be saved.
        Failure::of(self.space).and(failure.into_result())
    }

    fn is_goal(&self, key: &[u64]) -> bool {
        self.space.is_goal(&state_of(key))
    }

    fn class_size(&self, key: &[u64]) -> Result<u64, Halt> {
        let size = (self.rules.class_size)(self.space, &state_of(key));
        size.filter(|&size| size > 0).ok_or_else(bad_class_size)
    }
}
