//! Counting real states where a census keeps one of each class.

use std::iter::Sum;
use std::ops::AddAssign;

use foldhash::{HashMap, HashSet};

use crate::model::{Error, Halt, StateSpace};

/// The form in which a census keeps `state`.
#[inline(always)]
pub(super) fn class_of<S: StateSpace>(space: &S, by_class: bool, state: S::State) -> S::State {
    by_class.then(|| space.canonical(&state)).flatten().unwrap_or(state)
}

/// A sum of the sizes of classes. It is `None` once a size is missing or the sum has overflowed.
#[derive(Clone, Copy)]
pub(super) struct RealStates(Option<u64>);

impl RealStates {
    #[inline]
    pub(super) fn of_class<S: StateSpace>(space: &S, state: &S::State) -> Self {
        Self(space.class_size(state).filter(|&size| size > 0))
    }

    /// Fails unless the starts are whole classes. Otherwise the states of a class lie at several
    /// distances, and nothing tells how many at each.
    pub(super) fn of_starts<S: StateSpace>(space: &S, by_class: bool) -> Result<Self, Halt> {
        if !by_class {
            return Ok(Self::default());
        }
        let mut classes = HashMap::<_, HashSet<_>>::default();
        for start in space.starts() {
            classes.entry(class_of(space, true, start.clone())).or_default().insert(start);
        }
        for start in space.starts() {
            let form = class_of(space, true, start.clone());
            let size = Self::of_class(space, &form).get()?;
            let starts = classes.get(&form).map_or(0, HashSet::len);
            if starts as u64 != size {
                return Err(Error::Setting(format!(
                    "a census under symmetry must start from whole classes, but the class of the \
                     start {start:?} has the size {size}, and the starts in it number {starts}"
                ))
                .into());
            }
        }
        Ok(classes.values().map(|starts| Self(Some(starts.len() as u64))).sum())
    }

    /// The size of a layer in which the census keeps `kept` states.
    pub(super) fn or_kept(self, by_class: bool, kept: usize) -> Result<u64, Halt> {
        if by_class { self.get() } else { Ok(kept as u64) }
    }

    fn get(self) -> Result<u64, Halt> {
        self.0.ok_or_else(bad_class_size)
    }
}

#[cold]
pub(crate) fn bad_class_size() -> Halt {
    let problem = "a census under symmetry needs a `class_size` of at least one for every state, \
                   and a layer must have fewer than 2^64 states";
    Error::Setting(problem.into()).into()
}

impl Default for RealStates {
    fn default() -> Self {
        Self(Some(0))
    }
}

impl AddAssign for RealStates {
    #[inline]
    fn add_assign(&mut self, more: Self) {
        self.0 = self.0.zip(more.0).and_then(|(sum, more)| sum.checked_add(more));
    }
}

impl Sum for RealStates {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut sum = Self::default();
        parts.for_each(|part| sum += part);
        sum
    }
}
