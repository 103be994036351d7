//! The part of a space that the checker has explored, and the checks that every model gets.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::report::{Counterexample, Coverage, Details, Fault, Route};
use crate::cost::is_nan;
use crate::error::text;
use crate::stores::hash;
use crate::{Cost, Reversible, StateSpace};

/// Equal states that hash differently can be found only by comparing pairs. That is done for all
/// pairs among this many first states, and for each later state and its nearest ancestors.
const COMPARED_FIRST: usize = 4000;
const COMPARED_ANCESTORS: usize = 8;

pub(super) type Move<S> =
    (<S as StateSpace>::Action, <S as StateSpace>::State, <S as StateSpace>::Cost);

enum Origin<A> {
    Start,
    After(usize, A),
    Goal,
    Before(usize),
}

pub(super) struct Visit<S: StateSpace> {
    pub(super) state: S::State,
    pub(super) is_goal: bool,
    pub(super) moves: Vec<Move<S>>,
    origin: Origin<S::Action>,
}

impl<S: StateSpace> Visit<S> {
    pub(super) fn is_start(&self) -> bool {
        matches!(self.origin, Origin::Start)
    }
}

pub(super) struct Sample<'a, S: StateSpace> {
    pub(super) space: &'a S,
    /// The states found from the starts in breadth-first order, then those found from the goals.
    pub(super) visits: Vec<Visit<S>>,
    places: HashMap<S::State, usize, FixedState>,
    forward: Coverage,
    budget: usize,
    allows_negative: bool,
    passes_goals: bool,
}

pub(super) fn moves_of<S: StateSpace>(space: &S, state: &S::State) -> Vec<Move<S>> {
    let mut moves = Vec::new();
    space.successors(state, |action, next, cost| moves.push((action, next, cost)));
    moves
}

pub(super) fn predecessors_of<S: Reversible>(
    space: &S,
    state: &S::State,
) -> Vec<(S::State, S::Cost)> {
    let mut predecessors = Vec::new();
    space.predecessors(state, |previous, cost| predecessors.push((previous, cost)));
    predecessors
}

impl<'a, S: StateSpace> Sample<'a, S> {
    pub(super) fn new(
        space: &'a S,
        budget: usize,
        allows_negative: bool,
        passes_goals: bool,
    ) -> Self {
        let forward = Coverage { states: 0, complete: true };
        Self {
            space,
            visits: Vec::new(),
            places: HashMap::default(),
            forward,
            budget,
            allows_negative,
            passes_goals,
        }
    }

    pub(super) fn place(&self, state: &S::State) -> Option<usize> {
        self.places.get(state).copied()
    }

    /// The visits, without those that are known to be out of the starts' reach.
    pub(super) fn maybe_reachable(&self) -> &[Visit<S>] {
        if self.forward.complete { &self.visits[..self.forward.states] } else { &self.visits }
    }

    pub(super) fn explore_forward(&mut self) -> Result<Coverage, Counterexample> {
        let starts = || {
            self.space.starts().into_iter().take(self.budget.saturating_add(1)).collect::<Vec<_>>()
        };
        let (starts, again) = (starts(), starts());
        for start in &starts {
            self.forward.complete &= self.meet(start, Origin::Start, self.budget)?;
        }
        if starts != again && !self.visits.is_empty() {
            return Err(self.fault(0, Fault::Unstable, "the starts change between calls".into()));
        }
        let mut at = 0;
        while at < self.visits.len() {
            for (action, next, _) in self.visits[at].moves.clone() {
                self.forward.complete &=
                    self.meet(&next, Origin::After(at, action), self.budget)?;
            }
            at += 1;
        }
        // A model that changes with use may need many calls to show it.
        (0..self.visits.len()).try_for_each(|at| self.check_stable(at))?;
        self.forward.states = self.visits.len();
        Ok(self.forward)
    }

    pub(super) fn explore_backward(&mut self) -> Result<(), Counterexample>
    where
        S: Reversible,
    {
        let (space, first_new) = (self.space, self.visits.len());
        let room = first_new.saturating_add(self.budget);
        for goal in space.goals().into_iter().take(self.budget) {
            self.meet(&goal, Origin::Goal, room)?;
        }
        let mut at = 0;
        while let Some(visit) = self.visits.get(at) {
            if visit.is_goal || at >= first_new {
                for (previous, _) in predecessors_of(space, &visit.state) {
                    self.meet(&previous, Origin::Before(at), room)?;
                }
            }
            at += 1;
        }
        Ok(())
    }

    /// Visits `state` if it is new, and says whether there was room for it.
    fn meet(
        &mut self,
        state: &S::State,
        origin: Origin<S::Action>,
        room: usize,
    ) -> Result<bool, Counterexample> {
        let is_goal = self.space.is_goal(state);
        match self.place(state) {
            Some(at) if self.visits[at].is_goal != is_goal => {
                let known = &self.visits[at].state;
                let problem = format!(
                    "{known:?} and {state:?} are equal, but only one of them passes the goal test"
                );
                return Err(self.fault(at, Fault::Unstable, problem));
            }
            // A table may find an equal state under another hash by luck.
            Some(at) if hash(&self.visits[at].state) == hash(state) => return Ok(true),
            _ if self.visits.len() >= room => return Ok(false),
            _ => {}
        }
        let at = self.visits.len();
        let moves =
            if is_goal && !self.passes_goals { Vec::new() } else { moves_of(self.space, state) };
        self.visits.push(Visit { state: state.clone(), is_goal, moves, origin });
        self.places.insert(state.clone(), at);
        self.check_hash(at)?;
        self.check_costs(at)?;
        self.check_stable(at)?;
        Ok(true)
    }

    fn check_hash(&self, at: usize) -> Result<(), Counterexample> {
        let state = &self.visits[at].state;
        let clone = state.clone();
        if clone != *state || hash(&clone) != hash(state) {
            let problem = format!("{state:?} is not equal to its own clone, or hashes differently");
            return Err(self.fault(at, Fault::HashAndEq, problem));
        }
        let first = 0..if at < COMPARED_FIRST { at } else { 0 };
        let mut others = first.chain(self.lineage(at).skip(1).take(COMPARED_ANCESTORS));
        match others.find(|&other| self.visits[other].state == *state) {
            Some(other) => {
                let other = &self.visits[other].state;
                let problem = format!(
                    "`Hash` disagrees with `Eq`: {other:?} and {state:?} are equal, but hash differently"
                );
                Err(self.fault(at, Fault::HashAndEq, problem))
            }
            None => Ok(()),
        }
    }

    fn check_costs(&self, at: usize) -> Result<(), Counterexample> {
        let Visit { state, moves, .. } = &self.visits[at];
        for (action, _, cost) in moves {
            if is_nan(*cost) {
                return Err(self.fault(
                    at,
                    Fault::Nan,
                    format!("the move {action:?} from {state:?} costs NaN"),
                ));
            }
            if *cost < S::Cost::ZERO && !self.allows_negative {
                let problem = format!(
                    "the move {action:?} from {state:?} has the negative cost {cost:?}, which only BFS and DP take"
                );
                return Err(self.fault(at, Fault::NegativeCost, problem));
            }
        }
        Ok(())
    }

    fn check_stable(&self, at: usize) -> Result<(), Counterexample> {
        let Visit { state, is_goal, moves, .. } = &self.visits[at];
        if self.space.is_goal(state) != *is_goal {
            return Err(self.fault(
                at,
                Fault::Unstable,
                format!("the goal test of {state:?} changes between calls"),
            ));
        }
        if *is_goal && !self.passes_goals {
            return Ok(());
        }
        let again = moves_of(self.space, state);
        let same = |(a, b): (&Move<S>, &Move<S>)| a.1 == b.1 && a.2 == b.2;
        if again.len() == moves.len() && again.iter().zip(moves).all(same) {
            return Ok(());
        }
        let problem = format!(
            "the successors of {state:?} change between calls: first {moves:?}, then {again:?}"
        );
        Err(self.fault(at, Fault::Unstable, problem))
    }

    /// The visit, the one that it was found from, and so on.
    fn lineage(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| match self.visits[at].origin {
            Origin::After(from, _) | Origin::Before(from) => Some(from),
            Origin::Start | Origin::Goal => None,
        })
    }

    pub(super) fn fault(&self, at: usize, fault: Fault, problem: String) -> Counterexample {
        let lineage: Vec<&Visit<S>> = self.lineage(at).map(|at| &self.visits[at]).collect();
        let route = match lineage[0].origin {
            Origin::Start | Origin::After(..) => {
                let moves = lineage.iter().rev().filter_map(|visit| match &visit.origin {
                    Origin::After(_, action) => Some(text(action)),
                    _ => None,
                });
                Route::FromStart {
                    start: text(&lineage[lineage.len() - 1].state),
                    moves: moves.collect(),
                }
            }
            Origin::Goal | Origin::Before(_) => {
                let end = lineage
                    .iter()
                    .position(|visit| visit.is_goal)
                    .map_or(lineage.len(), |goal| goal + 1);
                Route::ToGoal(lineage[1..end].iter().map(|visit| text(&visit.state)).collect())
            }
        };
        Counterexample(Box::new(Details { fault, problem, state: text(&lineage[0].state), route }))
    }

    /// Fails at the first of `visits` in which `find` sees a mistake.
    pub(super) fn each<'v>(
        &self,
        visits: &'v [Visit<S>],
        mut find: impl FnMut(&'v Visit<S>) -> Option<(Fault, String)>,
    ) -> Result<(), Counterexample> {
        let found = visits.iter().enumerate().find_map(|(at, visit)| Some((at, find(visit)?)));
        found.map_or(Ok(()), |(at, (fault, problem))| Err(self.fault(at, fault, problem)))
    }
}
