//! The exact number of paths in a space without cycles.

use std::num::NonZeroU64;

use num_bigint::BigUint;

use crate::machines::memoized::{Edge, Memoized, Policy, evaluate};
use crate::model::{Error, Halt, StateSpace};
use crate::run::{Budget, NO_LIMITS};
use crate::storage::{Hashed, Usage, grow};

/// A count below this stands for itself. Any other is this plus the place of a large count.
const LARGE: u64 = 1 << 63;

/// The paths from each start to a goal, together.
pub(crate) fn count<S: StateSpace>(space: &S) -> Result<BigUint, Error> {
    let outcome = Budget::run(space, &NO_LIMITS, None, |budget| {
        let (mut machine, mut policy) = (Memoized::default(), Counting { large: Vec::new() });
        machine.start(space, budget)?;
        evaluate(&mut machine, space, &mut policy, budget)?;
        let mut sum = BigUint::ZERO;
        machine.starts().for_each(|count| policy.add_to(&mut sum, !count.get()));
        Ok(Some(sum))
    });
    outcome?.complete()
}

/// A count allocates only once it has outgrown a machine word.
struct Counting {
    large: Vec<BigUint>,
}

impl Counting {
    fn add_to(&self, sum: &mut BigUint, count: u64) {
        match count.checked_sub(LARGE) {
            Some(place) => *sum += &self.large[place as usize],
            None => *sum += count,
        }
    }

    /// Adds `more` to a `sum` that no other state shares.
    #[inline(never)]
    fn add_large(&mut self, sum: u64, more: u64) -> Result<u64, Halt> {
        let place = sum.checked_sub(LARGE).map_or(self.large.len(), |place| place as usize);
        if sum < LARGE {
            grow::push(&mut self.large, sum.into())?;
        }
        let mut exact = std::mem::take(&mut self.large[place]);
        self.add_to(&mut exact, more);
        self.large[place] = exact;
        Ok(LARGE + place as u64)
    }
}

/// No count has every bit set, so its inverse leaves the store room for "none".
#[inline(always)]
fn inverse(count: u64) -> NonZeroU64 {
    NonZeroU64::new(!count).unwrap_or(NonZeroU64::MIN)
}

impl<S: StateSpace> Policy<S, Hashed> for Counting {
    type Value = NonZeroU64;
    type Partial = u64;
    type Note = ();

    #[inline(always)]
    fn note(_: S::Action, _: &S::State) {}

    #[inline(always)]
    fn goal(&mut self, _: &S::State) -> Result<NonZeroU64, Halt> {
        Ok(inverse(1))
    }

    #[inline(always)]
    fn begin(&mut self, _: &S, _: &S::State) -> u64 {
        0
    }

    #[inline(always)]
    fn add(&mut self, sum: &mut u64, edge: Edge<(), S::Cost, NonZeroU64>) -> Result<(), Halt> {
        let more = !edge.value.get();
        let both = sum.wrapping_add(more);
        *sum = if *sum | more | both < LARGE { both } else { self.add_large(*sum, more)? };
        Ok(())
    }

    #[inline(always)]
    fn end(&mut self, _: &S::State, sum: u64) -> Result<NonZeroU64, Halt> {
        Ok(inverse(sum))
    }

    fn usage(&self, _: usize, _: usize) -> Usage {
        Usage::of_slice(&self.large)
    }
}
