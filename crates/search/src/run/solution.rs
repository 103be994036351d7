//! A path.

use crate::model::{Cost, Error, StateSpace};
use crate::run::{Guarantee, replay};

/// A path of states `T` and actions `A` from a start to a goal.
///
/// Every solution is made of moves that the model emitted, and its cost is their sum.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution<T, A, C> {
    pub(crate) states: Vec<T>,
    pub(crate) actions: Vec<A>,
    pub(crate) cost: C,
    pub(crate) guarantee: Guarantee,
}

/// The [`Solution`] of the space `S`.
pub type SolutionOf<S> =
    Solution<<S as StateSpace>::State, <S as StateSpace>::Action, <S as StateSpace>::Cost>;

impl<T, A, C: Cost> Solution<T, A, C> {
    /// The states from the start to the goal: one more than there are actions.
    pub fn states(&self) -> &[T] {
        &self.states
    }

    /// The moves in order.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// What the engine promises of this path.
    pub fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    /// The states and the actions, by value.
    pub fn into_parts(self) -> (Vec<T>, Vec<A>) {
        (self.states, self.actions)
    }

    /// Makes a solution of a sequence of states, taking the cheapest move from each to the next.
    ///
    /// # Errors
    ///
    /// [`Error::Replay`] unless the states lead from a start to their first goal by moves of
    /// `space`, and [`Error::Overflow`] if the cost does not fit.
    pub fn replay<S>(space: &S, states: &[T], guarantee: Guarantee) -> Result<Self, Error>
    where
        S: StateSpace<State = T, Action = A, Cost = C>,
        T: PartialEq,
    {
        Ok(replay(space, states.len(), guarantee, &|at, _, state| states[at] == *state)?)
    }
}
