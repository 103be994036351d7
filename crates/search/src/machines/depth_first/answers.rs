//! The paths that a depth-first search gives.

use std::fmt;
use std::hash::Hash;

use super::DepthFirst;
use super::walk::{Walk, Walker};
use crate::model::{Cost, Error, Halt, Heuristic, StateSpace, beats, checked};
use crate::run::{Condition, Guarantee, SolutionOf, replay, walk};

impl<T, C, W: Walk> DepthFirst<T, C, W> {
    /// What an engine promises of the path that it has proved best, given its bound's `condition`.
    pub(crate) fn guarantee(&self, condition: Condition) -> Guarantee {
        let prunes = W::PRUNES && !self.table.is_used();
        Guarantee::Optimal(if prunes { condition.and(Condition::MovePruning) } else { condition })
    }
}

impl<T: Clone + Eq + Hash + fmt::Debug, C: Cost, W: Walk> DepthFirst<T, C, W> {
    /// The path to the goal that [`next_goal`](Self::next_goal) has just reached at `cost`.
    pub(crate) fn solution<S, H>(&self, space: &S, cost: C) -> Result<SolutionOf<S>, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        W: Walker<S, H>,
    {
        solution(space, &self.walk.states(space, false), cost)
    }

    /// The path to the state that `heuristic` puts nearest a goal, among those on the way to the
    /// expanded state that the search's own heuristic put nearest.
    pub(crate) fn closest<S, H>(
        &self,
        space: &S,
        heuristic: &dyn Heuristic<S>,
    ) -> Result<Option<SolutionOf<S>>, Error>
    where
        S: StateSpace<State = T, Cost = C>,
        W: Walker<S, H>,
    {
        if C::MAXIMISES {
            return Err(Error::Setting(
                "a bound on a gain does not say which state is closest".into(),
            ));
        }
        let mut states = self.walk.states(space, true);
        if states.is_empty() {
            states.extend(self.starts.last().map(|start| start.next.clone()));
        }
        Ok(closest(space, &states, heuristic)?)
    }
}

pub(super) fn solution<S: StateSpace>(
    space: &S,
    states: &[S::State],
    cost: S::Cost,
) -> Result<SolutionOf<S>, Halt> {
    let path = replay(space, states.len(), Guarantee::None, &|at, _, state| states[at] == *state)?;
    match states.last() {
        // The actions were said to cost less than the successors do.
        Some(goal) if beats(cost, path.cost) => Err(Halt::replay(goal)),
        _ => Ok(path),
    }
}

fn closest<S: StateSpace>(
    space: &S,
    states: &[S::State],
    heuristic: &dyn Heuristic<S>,
) -> Result<Option<SolutionOf<S>>, Halt> {
    let mut nearest = None;
    for (len, state) in (1..).zip(states) {
        if let Some(estimate) = checked(state, heuristic.estimate(space, state))?
            && nearest.is_none_or(|(least, _)| estimate < least)
        {
            nearest = Some((estimate, len));
        }
    }
    let path = |(_, len)| walk(space, len, Guarantee::None, &|at, _, state| states[at] == *state);
    nearest.map(path).transpose()
}
