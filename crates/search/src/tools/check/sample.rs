//! The part of a space that the checker has explored, and the checks that every model gets.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::meter::Meter;
use super::report::{Counterexample, Coverage, Details, Fault, Route, abridged};
use crate::model::{Cost, Failure, Reversible, StateSpace, cold_successors, is_nan, text};
use crate::run::Limits;
use crate::storage::hash;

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
    /// Whether every path ends here.
    pub(super) is_end: bool,
    pub(super) moves: Vec<Move<S>>,
    origin: Origin<S::Action>,
}

impl<S: StateSpace> Visit<S> {
    pub(super) fn is_start(&self) -> bool {
        matches!(self.origin, Origin::Start)
    }
}

/// What the user has chosen, apart from the checks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) max_states: usize,
    pub(super) max_moves: usize,
    pub(super) allows_negative: bool,
    pub(super) passes_goals: bool,
}

pub(super) struct Sample<'a, S: StateSpace> {
    pub(super) space: &'a S,
    /// The states found from the starts in breadth-first order, then those found depth first, then
    /// those found from the goals.
    pub(super) visits: Vec<Visit<S>>,
    pub(super) settings: Settings,
    pub(super) meter: Meter<'a>,
    places: HashMap<S::State, usize, FixedState>,
    /// How many visits were found breadth first, and whether the starts lead to no others.
    forward: usize,
    is_whole: bool,
    /// How many more states, and moves of theirs, this exploration may take in.
    states_left: usize,
    moves_left: usize,
}

impl<'a, S: StateSpace> Sample<'a, S> {
    pub(super) fn new(space: &'a S, settings: Settings, limits: &'a Limits) -> Self {
        Self {
            space,
            visits: Vec::new(),
            settings,
            meter: Meter::new(limits),
            places: HashMap::default(),
            forward: 0,
            is_whole: true,
            states_left: 0,
            moves_left: 0,
        }
    }

    pub(super) fn coverage(&self) -> Coverage {
        let stop = self.meter.stop_reason();
        let complete = self.is_whole && stop.is_none() && !self.meter.has_skipped();
        Coverage { states: self.forward, complete, is_whole: self.is_whole, stop }
    }

    /// The moves out of `state`, unless it has more than `most` or a limit is reached.
    #[inline(never)]
    fn moves_of(&self, state: &S::State, most: usize) -> Option<Vec<Move<S>>> {
        let (mut moves, mut fits) = (Vec::new(), true);
        cold_successors(self.space, state, &mut |action, next, cost| {
            if fits && !cost.is_impassable() {
                self.meter.hold(size_of::<Move<S>>() + self.space.heap_bytes(&next));
                moves.push((action, next, cost));
                fits = moves.len() <= most && self.meter.spend(1);
            }
        });
        moves.shrink_to_fit();
        fits.then_some(moves)
    }

    #[inline(never)]
    pub(super) fn place(&self, state: &S::State) -> Option<usize> {
        self.places.get(state).copied()
    }

    /// The visits, without those that are known to be out of the starts' reach.
    pub(super) fn maybe_reachable(&self) -> &[Visit<S>] {
        if self.is_whole { &self.visits[..self.forward] } else { &self.visits }
    }

    /// How many of the first visits lie at distances of which every state was visited.
    pub(super) fn whole_layers(&self) -> usize {
        if self.is_whole {
            return self.forward;
        }
        let mut last_layer = 0;
        for (at, visit) in self.visits[..self.forward].iter().enumerate() {
            if matches!(visit.origin, Origin::After(from, _) if from >= last_layer) {
                last_layer = at;
            }
        }
        last_layer
    }

    fn make_room(&mut self) {
        (self.states_left, self.moves_left) = (self.settings.max_states, self.settings.max_moves);
    }

    #[inline(never)]
    pub(super) fn explore_forward(&mut self) -> Result<(), Counterexample> {
        let (space, most) = (self.space, self.settings.max_states.saturating_add(1));
        self.make_room();
        let mut again = space.starts().into_iter().take(most);
        let mut is_stable = true;
        for (number, start) in (1..).zip(space.starts().into_iter().take(most)) {
            is_stable &= again.next().as_ref() == Some(&start);
            self.is_whole &= self.meet(&start, Origin::Start)? && number < most;
            if !self.meter.spend(1) {
                break;
            }
        }
        is_stable &= self.meter.stop_reason().is_some() || again.next().is_none();
        if !is_stable && !self.visits.is_empty() {
            return Err(self.fault(0, Fault::Unstable, "the starts change between calls".into()));
        }
        let mut at = 0;
        while at < self.visits.len() && self.meter.spend(1) {
            for choice in 0..self.visits[at].moves.len() {
                self.is_whole &= self.follow(at, choice)?;
            }
            at += 1;
        }
        self.forward = self.visits.len();
        // A model that changes with use may need many calls to show it.
        (0..self.forward)
            .take_while(|_| self.meter.spend(1))
            .try_for_each(|at| self.check_stable(at))
    }

    /// Goes on depth first. In a large space only that reaches goals, and states of which every
    /// way to a goal is known.
    #[inline(never)]
    pub(super) fn explore_deep(&mut self) -> Result<(), Counterexample> {
        self.make_room();
        let mut stack: Vec<_> = (0..self.forward).map(|at| (at, 0)).collect();
        while let Some((at, choice)) = stack.pop().filter(|_| !self.is_whole) {
            if choice < self.visits[at].moves.len() {
                let new = self.visits.len();
                if !self.follow(at, choice)? {
                    break;
                }
                stack.push((at, choice + 1));
                stack.extend((new < self.visits.len()).then_some((new, 0)));
            }
        }
        Ok(())
    }

    pub(super) fn explore_backward(&mut self) -> Result<(), Counterexample>
    where
        S: Reversible,
    {
        let (space, first_new) = (self.space, self.visits.len());
        self.make_room();
        for goal in space.goals().into_iter().take(self.settings.max_states) {
            if !self.meet(&goal, Origin::Goal)? {
                break;
            }
        }
        let (mut at, mut has_room) = (0, Ok(true));
        while has_room == Ok(true)
            && let Some(visit) = self.visits.get(at)
        {
            if visit.is_goal || at >= first_new {
                space.predecessors(&visit.state.clone(), |previous, cost| {
                    if has_room == Ok(true) && !cost.is_impassable() {
                        has_room = self.meet(&previous, Origin::Before(at));
                    }
                });
            }
            at += 1;
        }
        has_room.map(drop)
    }

    fn follow(&mut self, at: usize, choice: usize) -> Result<bool, Counterexample> {
        let (action, next, _) = self.visits[at].moves[choice].clone();
        self.meet(&next, Origin::After(at, action))
    }

    /// Visits `state` if it is new, and says whether there was room for it.
    #[inline(never)]
    fn meet(
        &mut self,
        state: &S::State,
        origin: Origin<S::Action>,
    ) -> Result<bool, Counterexample> {
        if !self.meter.spend(1) {
            return Ok(false);
        }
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
            _ if self.states_left == 0 || !self.meter.expand() => return Ok(false),
            _ => {}
        }
        let failure = || self.space.failure().and_then(Failure::error);
        let had_failed = failure().is_some();
        let moves = match is_goal && !self.settings.passes_goals {
            true => Some(Vec::new()),
            false => self.moves_of(state, self.moves_left),
        };
        let Some(moves) = moves else {
            self.states_left = 0;
            return Ok(false);
        };
        (self.states_left, self.moves_left) = (self.states_left - 1, self.moves_left - moves.len());
        // The table is at times half empty, and twice over while it grows.
        let places = 3 * size_of::<(S::State, usize)>();
        self.meter.hold(size_of::<Visit<S>>() + places + 2 * self.space.heap_bytes(state));
        let at = self.visits.len();
        let is_end = is_goal && !self.space.passes_goals();
        self.visits.push(Visit { state: state.clone(), is_goal, is_end, moves, origin });
        self.places.insert(state.clone(), at);
        if let Some(error) = failure().filter(|_| !had_failed) {
            return Err(self.fault(at, Fault::Failure, error.to_string()));
        }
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
            if *cost < S::Cost::ZERO && !self.settings.allows_negative && !S::Cost::MAXIMISES {
                let problem = format!(
                    "the move {action:?} from {state:?} has the negative cost {cost:?}, which only BFS, DP and Bellman-Ford take"
                );
                return Err(self.fault(at, Fault::NegativeCost, problem));
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn check_stable(&self, at: usize) -> Result<(), Counterexample> {
        let Visit { state, is_goal, moves, .. } = &self.visits[at];
        if self.space.is_goal(state) != *is_goal {
            return Err(self.fault(
                at,
                Fault::Unstable,
                format!("the goal test of {state:?} changes between calls"),
            ));
        }
        if *is_goal && !self.settings.passes_goals {
            return Ok(());
        }
        let (mut known, mut is_same) = (moves.iter(), true);
        cold_successors(self.space, state, &mut |_, next, cost| {
            if !cost.is_impassable() {
                is_same &= known.next().is_some_and(|known| known.1 == next && known.2 == cost);
            }
        });
        self.meter.spend(moves.len());
        if is_same && known.len() == 0 {
            return Ok(());
        }
        let first = abridged(&moves.iter().map(text).collect::<Vec<_>>());
        let again = self.moves_of(state, self.settings.max_moves).unwrap_or_default();
        let again = abridged(&again.iter().map(text).collect::<Vec<_>>());
        let problem = format!(
            "the successors of {state:?} change between calls: first [{first}], then [{again}]"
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

    #[inline(never)]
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
        let allowed = visits.iter().take_while(|visit| self.meter.spend(1 + visit.moves.len()));
        let found = allowed.enumerate().find_map(|(at, visit)| Some((at, find(visit)?)));
        found.map_or(Ok(()), |(at, (fault, problem))| Err(self.fault(at, fault, problem)))
    }
}
