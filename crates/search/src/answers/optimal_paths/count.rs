//! Counting optimal paths, and picking one by its number.

use std::mem;

use num_bigint::BigUint;

use super::OptimalPaths;
use super::shape::Shape;
use crate::model::{Cost, Error, Halt};
use crate::run::{BareBudget, Limits, NO_LIMITS, Solution};
use crate::storage::Usage;

impl<T: Clone, A: Clone, C: Cost> OptimalPaths<T, A, C> {
    /// The exact number of paths.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroCostCycle`]: counting the paths that repeat no state is intractable.
    pub fn count(&self) -> Result<BigUint, Error> {
        self.count_with(&NO_LIMITS)
    }

    /// As [`count`](Self::count), under the time, the memory and the cancel flag of `limits`.
    /// Counting takes time in proportion to the moves times the digits of the count.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroCostCycle`], or [`Error::Stopped`] at a limit.
    pub fn count_with(&self, limits: &Limits) -> Result<BigUint, Error> {
        Ok(self.shape.count(limits)?)
    }

    /// The path that [`iter`](Self::iter) would give after `n` others, without listing them, or
    /// `None` if there are not so many. A random `n` below the count samples paths uniformly.
    ///
    /// It holds a number of up to the size of `n` for each state, so its memory grows as the states
    /// times the digits of `n`.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroCostCycle`], as for [`count`](Self::count).
    pub fn nth(&self, n: impl Into<BigUint>) -> Result<Option<Solution<T, A, C>>, Error> {
        self.nth_with(n, &NO_LIMITS)
    }

    /// As [`nth`](Self::nth), under the time, the memory and the cancel flag of `limits`.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroCostCycle`], or [`Error::Stopped`] at a limit.
    pub fn nth_with(
        &self,
        n: impl Into<BigUint>,
        limits: &Limits,
    ) -> Result<Option<Solution<T, A, C>>, Error> {
        let path = self.shape.nth(n.into(), limits)?;
        Ok(path.map(|(start, edges)| self.solution(start, edges.into_iter())))
    }
}

impl Shape {
    fn count(&self, limits: &Limits) -> Result<BigUint, Halt> {
        let mut meter = self.meter(limits)?;
        // Each count is dropped once it has been passed on, since they can be huge.
        let (mut arrivals, mut total) = (vec![BigUint::ZERO; self.len()], BigUint::ZERO);
        self.starts.iter().for_each(|&start| arrivals[start as usize] += 1_u8);
        for state in 0..self.len() {
            let count = mem::take(&mut arrivals[state]);
            meter.held -= bytes(&count);
            let mut edges = self.edges_of(state);
            let last = edges.next_back();
            for edge in edges {
                meter.add(&mut arrivals[self.to(edge)], &count)?;
            }
            meter.absorb(last.map_or(&mut total, |last| &mut arrivals[self.to(last)]), count)?;
        }
        Ok(total)
    }

    /// The start and the edges of the path after `n` others.
    fn nth(&self, mut n: BigUint, limits: &Limits) -> Result<Option<(u32, Vec<usize>)>, Halt> {
        let (mut meter, enough) = (self.meter(limits)?, &n + 1_u8);
        let mut onward = vec![BigUint::ZERO; self.len()];
        for state in (0..self.len()).rev() {
            let mut count = BigUint::from(self.edges_of(state).is_empty());
            for edge in self.edges_of(state) {
                meter.add(&mut count, &onward[self.to(edge)])?;
            }
            onward[state] = if count > enough { enough.clone() } else { count };
        }
        let mut holds_path = |state: usize| {
            let skipped = n >= onward[state];
            if skipped {
                n -= &onward[state];
            }
            !skipped
        };
        let Some(&start) = self.starts.iter().find(|&&start| holds_path(start as usize)) else {
            return Ok(None);
        };
        let (mut state, mut taken) = (start as usize, Vec::new());
        while let Some(edge) = self.edges_of(state).find(|&edge| holds_path(self.to(edge))) {
            taken.push(edge);
            state = self.to(edge);
        }
        Ok(Some((start, taken)))
    }

    fn meter<'a>(&self, limits: &'a Limits) -> Result<Meter<'a>, Error> {
        let meter = Meter { budget: BareBudget::new(limits, None), held: 0, work: 0 };
        if self.cyclic { Err(Error::ZeroCostCycle) } else { Ok(meter) }
    }
}

fn bytes(number: &BigUint) -> usize {
    (number.bits() / 8) as usize
}

/// Holds arithmetic on large numbers to the limits.
struct Meter<'a> {
    budget: BareBudget<'a>,
    /// The bytes of the numbers that are kept.
    held: usize,
    /// The bytes added up since the last look at the limits.
    work: usize,
}

impl Meter<'_> {
    const CHECK_INTERVAL: usize = 1 << 18;

    /// Adds `more` to `sum`.
    fn add(&mut self, sum: &mut BigUint, more: &BigUint) -> Result<(), Halt> {
        let before = bytes(sum);
        *sum += more;
        self.note(before, sum)
    }

    /// As [`add`](Self::add), for a number that is needed no more, and whose memory is used again.
    fn absorb(&mut self, sum: &mut BigUint, more: BigUint) -> Result<(), Halt> {
        let before = bytes(sum);
        *sum = more + mem::take(sum);
        self.note(before, sum)
    }

    fn note(&mut self, before: usize, sum: &BigUint) -> Result<(), Halt> {
        self.held += bytes(sum) - before;
        self.work += 64 + bytes(sum);
        if self.work >= Self::CHECK_INTERVAL {
            self.work = 0;
            self.budget.check(Usage::new(0, self.held))?;
        }
        Ok(())
    }
}
