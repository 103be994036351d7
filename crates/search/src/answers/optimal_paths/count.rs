//! Counting optimal paths, and picking one by its number.

use std::mem;

use num_bigint::BigUint;

use super::OptimalPaths;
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
        self.refuse_cycle()?;
        let mut meter = Meter::new(limits);
        // Each count is dropped once it has been passed on, since they can be huge.
        let (mut arrivals, mut total) = (vec![BigUint::ZERO; self.states.len()], BigUint::ZERO);
        self.starts().for_each(|start| arrivals[start] += 1_u8);
        for state in 0..self.states.len() {
            let count = mem::take(&mut arrivals[state]);
            meter.held -= bytes(&count);
            let Some((last, others)) = self.edges_of(state).split_last() else {
                meter.absorb(&mut total, count)?;
                continue;
            };
            for edge in others {
                meter.add(&mut arrivals[edge.to as usize], &count)?;
            }
            meter.absorb(&mut arrivals[last.to as usize], count)?;
        }
        Ok(total)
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
        self.refuse_cycle()?;
        let (mut n, mut meter) = (n.into(), Meter::new(limits));
        let enough = &n + 1_u8;
        let mut onward = vec![BigUint::ZERO; self.states.len()];
        for state in (0..self.states.len()).rev() {
            let mut count = BigUint::from(self.edge_range(state).is_empty());
            for edge in self.edges_of(state) {
                meter.add(&mut count, &onward[edge.to as usize])?;
            }
            onward[state] = if count > enough { enough.clone() } else { count };
        }
        let mut holds_path = |state: u32| {
            let skipped = n >= onward[state as usize];
            if skipped {
                n -= &onward[state as usize];
            }
            !skipped
        };
        let Some(&start) = self.starts.iter().find(|&&start| holds_path(start)) else {
            return Ok(None);
        };
        let (mut state, mut taken) = (start, Vec::new());
        while let Some(edge) =
            self.edge_range(state as usize).find(|&edge| holds_path(self.edges[edge].to))
        {
            taken.push(edge);
            state = self.edges[edge].to;
        }
        Ok(Some(self.solution(start, taken.into_iter())))
    }

    fn refuse_cycle(&self) -> Result<(), Error> {
        if self.cyclic { Err(Error::ZeroCostCycle) } else { Ok(()) }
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

impl<'a> Meter<'a> {
    const CHECK_INTERVAL: usize = 1 << 18;

    fn new(limits: &'a Limits) -> Self {
        Self { budget: BareBudget::new(limits, None), held: 0, work: 0 }
    }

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
