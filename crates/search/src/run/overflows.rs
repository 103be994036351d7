//! The paths whose cost overflowed. One stops mattering when a cheaper path reaches its end.

use std::cmp::Ordering;

use crate::model::{Cost, Error, Halt, sum_exceeds};
use crate::storage::{Usage, grow};

#[derive(Debug)]
struct Lost<T, C> {
    end: T,
    is_backward: bool,
    /// The terms of the cost of reaching `end`.
    reach: [C; 2],
    /// The terms of the least cost of a whole path.
    whole: [C; 2],
}

#[derive(Debug)]
pub(crate) struct Overflows<T, C> {
    paths: Vec<Lost<T, C>>,
    /// The least `whole` of the paths that are lost for good.
    settled: Option<[C; 2]>,
    /// The least of all.
    least: Option<[C; 2]>,
    /// Whether one of them could come back in range, and so may cost anything.
    pub(crate) is_fatal: bool,
}

default_fields!([T, C] Overflows<T, C> { paths, settled, least, is_fatal });

/// The terms of the lesser sum.
pub(crate) fn least_of<C: Cost>(known: Option<[C; 2]>, terms: [C; 2]) -> Option<[C; 2]> {
    known.filter(|&known| C::cmp_sums(terms, known) != Some(Ordering::Less)).or(Some(terms))
}

impl<T, C: Cost> Overflows<T, C> {
    pub(super) fn usage(&self) -> Usage {
        Usage::of_slice(&self.paths)
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.least.is_none()
    }

    /// The terms of the least that one of the paths can cost.
    pub(crate) fn least(&self) -> Option<[C; 2]> {
        self.least
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn add(&mut self, end: Option<(T, bool)>, reach: [C; 2], whole: [C; 2]) {
        self.least = least_of(self.least, whole);
        let lost = end.map(|(end, is_backward)| Lost { end, is_backward, reach, whole });
        if lost.is_none_or(|lost| grow::push(&mut self.paths, lost).is_err()) {
            self.settled = least_of(self.settled, whole);
        }
    }

    /// Takes over the paths that another thread has lost.
    #[cfg(feature = "parallel")]
    pub(super) fn merge(&mut self, other: Self) {
        self.is_fatal |= other.is_fatal;
        other.settled.into_iter().for_each(|whole| self.add(None, whole, whole));
        for Lost { end, is_backward, reach, whole } in other.paths {
            self.add(Some((end, is_backward)), reach, whole);
        }
    }

    /// Whether one of the paths may cost no more than `cost`.
    #[inline]
    pub(crate) fn may_undercut(&self, cost: C) -> bool {
        self.least.is_some_and(|least| !sum_exceeds(least, cost))
    }

    #[inline]
    pub(crate) fn refuse_fatal(&self) -> Result<(), Halt> {
        if self.is_fatal { Err(Error::Overflow.into()) } else { Ok(()) }
    }

    /// For a search that takes negative costs, which could bring any such path back in range.
    pub(crate) fn refuse_if_signed(&self) -> Result<(), Halt> {
        if C::SIGNED && !self.is_empty() { Err(Error::Overflow.into()) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn review(&mut self, is_backward: bool, cost_of: &dyn Fn(&T) -> Option<C>) {
        let (mut at, mut least) = (0, self.settled);
        while let Some(path) = self.paths.get(at) {
            if path.is_backward == is_backward
                && cost_of(&path.end).is_some_and(|cost| sum_exceeds(path.reach, cost))
            {
                self.paths.swap_remove(at);
            } else {
                (at, least) = (at + 1, least_of(least, path.whole));
            }
        }
        self.least = least;
    }

    /// Frees the paths, once no later one can reach their ends.
    pub(crate) fn settle(&mut self) {
        self.paths.clear();
        self.settled = self.least;
    }
}
