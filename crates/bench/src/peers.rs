//! What lets another library search one of our models, so that both run the same successor code.

use std::cmp::Ordering;
use std::ops::Add;

use anyhow::{Context, Result};
use arrayvec::ArrayVec;
use pathfinding::num_traits::Zero;
use search::{Outcome, StateSpace};

/// The successors of `state`, of which there are at most `N`, without an allocation.
#[inline(always)]
pub fn moves<const N: usize, S: StateSpace, M>(
    space: &S,
    state: &S::State,
    shape: impl Fn(S::State, S::Cost) -> M,
) -> ArrayVec<M, N> {
    let mut moves = ArrayVec::new();
    space.successors(state, |_, next, cost| moves.push(shape(next, cost)));
    moves
}

pub fn start<S: StateSpace>(space: &S) -> Result<S::State> {
    space.starts().into_iter().next().context("the space has no start")
}

pub fn solved<R, C: Copy>(outcome: Outcome<R, C>) -> Result<R> {
    outcome.finished()?.context("there is no path")
}

/// The cost that pathfinding's `dijkstra` finds.
#[inline(always)]
pub fn dijkstra<const N: usize, S: StateSpace, C: Zero + Ord + Copy>(
    space: &S,
    convert: impl Fn(S::Cost) -> C,
) -> Result<Option<C>> {
    let successors =
        |state: &S::State| moves::<N, S, _>(space, state, |next, cost| (next, convert(cost)));
    let path =
        pathfinding::prelude::dijkstra(&start(space)?, successors, |state| space.is_goal(state));
    Ok(path.map(|(_, cost)| cost))
}

/// An `f64` that is not negative, made `Ord` as pathfinding needs. Its bits sort as it does, which
/// is the quickest comparison there is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(pub f64);

impl Eq for Length {}

impl Ord for Length {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.to_bits().cmp(&other.0.to_bits())
    }
}

impl PartialOrd for Length {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Length {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Zero for Length {
    fn zero() -> Self {
        Self(0.0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0.0
    }
}
