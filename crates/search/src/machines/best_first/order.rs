//! What sets one best-first engine apart from another.

use super::{FrontierOf, next_solution};
use crate::model::{Cost, Halt, Heuristic, StateSpace, at_goal, checked};
use crate::run::{Budget, Condition, Found, Guarantee};
use crate::storage::{NodeId, Storage, Usage};

/// A state that is to be estimated.
#[derive(Debug)]
pub struct Sighting<'a, S: StateSpace, E> {
    pub(crate) space: &'a S,
    pub(crate) state: &'a S::State,
    /// Its parent, that one's estimate and the move between, if they may be used.
    pub(crate) arrival: Option<(&'a S::State, E, &'a S::Action)>,
}

impl<S: StateSpace> Sighting<'_, S, S::Cost> {
    /// [`Order::estimate`] for an order with one heuristic.
    #[inline(always)]
    pub(crate) fn by(self, heuristic: &impl Heuristic<S>) -> Result<Option<S::Cost>, Halt> {
        let Self { space, state, arrival } = self;
        let estimate = match arrival {
            _ if S::Cost::MAXIMISES && space.is_goal(state) => {
                Some(at_goal(space, || heuristic.estimate(space, state)))
            }
            Some((parent, before, action)) if !space.passes_goals() => {
                heuristic.estimate_after(space, parent, before, action, state)
            }
            _ => heuristic.estimate(space, state),
        };
        checked(state, estimate)
    }
}

/// A state that has been reached for the first time, or more cheaply than before.
#[derive(Debug)]
pub struct Reached<'a, S: StateSpace, E> {
    pub(crate) state: &'a S::State,
    pub(crate) id: NodeId,
    pub(crate) cost: S::Cost,
    pub(crate) estimate: E,
    /// The cost plus [what is certain to remain](Order::rest).
    pub(crate) total: S::Cost,
}

/// The order in which a best-first search expands states.
pub trait Order<S: StateSpace>: Sized {
    /// The least leaves the queue first.
    type Priority: Cost;
    /// What is known of a state besides its cost. It breaks ties.
    type Estimate: Copy + PartialOrd;

    /// Refuses a cost or a setting that it cannot work with, and forgets any earlier search.
    #[inline]
    fn begin(&mut self) -> Result<(), Halt> {
        Ok(())
    }

    /// The estimate of a state, or `None` for a dead end.
    fn estimate(
        &self,
        seen: Sighting<'_, S, Self::Estimate>,
    ) -> Result<Option<Self::Estimate>, Halt>;

    /// The part of an estimate that no way to a goal costs less than.
    #[inline(always)]
    fn rest(_: Self::Estimate) -> Option<S::Cost> {
        None
    }

    /// The priority of a state, or `None` if no path through it can matter.
    fn priority(
        &mut self,
        reached: Reached<'_, S, Self::Estimate>,
    ) -> Result<Option<Self::Priority>, Halt>;

    /// What it proves of every solution's cost that this is the least priority.
    #[inline(always)]
    fn bound(_least: Self::Priority) -> Option<S::Cost> {
        None
    }

    /// Whether a cheaper path opens a closed state again, given whether the user allows that.
    #[inline]
    fn reopens(&self, _allowed: bool) -> bool {
        true
    }

    /// Whether a state that was kept still matters when its turn comes.
    #[inline(always)]
    fn still_wants(&self, _cost: S::Cost, _: Self::Estimate) -> bool {
        true
    }

    /// What it promises of the first goal, given the condition on its heuristic.
    fn guarantee(&self, heuristic: Condition) -> Guarantee;

    /// What it holds besides the machine.
    #[inline]
    fn usage(&self) -> Usage {
        Usage::default()
    }

    /// Searches on to the answer, which by default is the first goal.
    #[inline]
    fn answer<K: Storage<S>>(
        &mut self,
        frontier: &mut FrontierOf<S, Self, K>,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Found<S> {
        next_solution(frontier, self, space, budget)
    }
}

/// An [`Order`] whose priority is a bound, and which can so find every best path.
pub trait Bounding<S: StateSpace>: Order<S, Priority = S::Cost> {}
