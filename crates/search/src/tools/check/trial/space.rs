//! A graph as a space of one cost type, with every capability.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::{Exact, Graph, TrialCost};
use crate::model::{
    Failure, Heuristic, InPlace, Incremental, Indexed, Reversible, StateSpace, text,
};

/// A search that asks for moves this often, for each state and in all, is taken never to end.
const PATIENCE: (u64, u64) = (1_000, 1_000_000);

/// A small space on which an engine is [checked](super::super::engine()). It is [`Reversible`],
/// [`Indexed`] and [`InPlace`], and some have stages, classes or a rule of dominance.
pub struct Trial<C> {
    graph: Arc<Graph>,
    failure: Failure,
    calls: AtomicU64,
    /// A bit for each of the first states whose successors were asked for.
    asked: AtomicU64,
    has_dominated: AtomicBool,
    has_merged: AtomicBool,
    cost: PhantomData<C>,
}

#[doc(hidden)]
impl<C> Trial<C> {
    pub fn new(graph: &Arc<Graph>) -> Self {
        let (failure, calls, asked, has_dominated, has_merged, cost) = Default::default();
        Self { graph: graph.clone(), failure, calls, asked, has_dominated, has_merged, cost }
    }

    /// The same space, before any search.
    pub fn fresh(&self) -> Self {
        Self::new(&self.graph)
    }

    pub fn has_failed(&self) -> bool {
        self.failure.error().is_some()
    }

    pub fn was_expanded(&self, state: usize) -> bool {
        state < 64 && self.asked.load(Relaxed) >> state & 1 == 1
    }

    /// Whether a state was found to dominate another, and whether one was replaced by its class.
    pub fn rules_used(&self) -> [bool; 2] {
        [self.has_dominated.load(Relaxed), self.has_merged.load(Relaxed)]
    }

    fn count_call(&self) {
        let most = PATIENCE.0 * self.graph.is_goal.len() as u64 + PATIENCE.1;
        if self.calls.fetch_add(1, Relaxed) > most {
            std::panic::resume_unwind(Box::new("the search does not end"));
        }
    }

    /// The actions out of `state`, which are none once the model has failed.
    fn leaving(&self, state: usize) -> &[usize] {
        self.count_call();
        self.asked.fetch_or(1_u64.unbounded_shl(state as u32), Relaxed);
        if self.graph.failing == Some(state) {
            self.failure.attempt(|| Err("it was made to"));
        }
        if self.has_failed() { &[] } else { &self.graph.leaving[state] }
    }
}

impl<C: TrialCost> StateSpace for Trial<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.graph.starts.iter().copied()
    }

    fn is_goal(&self, &state: &usize) -> bool {
        self.graph.is_goal[state]
    }

    fn successors(&self, state: &usize, mut emit: impl FnMut(usize, usize, C)) {
        self.actions(state, None, |action, cost| emit(action, self.graph.moves[action].to, cost));
        if let Some(cost) = C::IMPASSABLE {
            emit(usize::MAX, self.graph.is_goal.len() - 1, cost);
        }
    }

    fn canonical(&self, &state: &usize) -> Option<usize> {
        self.has_merged.fetch_or(self.graph.is_mirrored && state & 1 == 1, Relaxed);
        self.graph.is_mirrored.then_some(state & !1)
    }

    fn dominance_key(&self, &state: &usize) -> Option<impl std::hash::Hash + Eq> {
        *self.graph.keys.get(state)?
    }

    fn dominates(&self, &a: &usize, &b: &usize) -> bool {
        let dominates = self.graph.dominates(a, b);
        self.has_dominated.fetch_or(dominates && a != b, Relaxed);
        dominates
    }

    fn stage(&self, &state: &usize) -> Option<usize> {
        self.graph.stage_size.map(|size| state / size)
    }

    fn passes_goals(&self) -> bool {
        self.graph.passes_goals
    }

    fn failure(&self) -> Option<&Failure> {
        Some(&self.failure)
    }
}

impl<C: TrialCost> Reversible for Trial<C> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        (0..self.graph.is_goal.len()).filter(|&state| self.graph.is_goal[state])
    }

    fn predecessors(&self, &state: &usize, mut emit: impl FnMut(usize, C)) {
        self.count_call();
        for step in self.graph.entering[state].iter().map(|&action| self.graph.moves[action]) {
            emit(step.from, C::of(step.cost));
        }
    }
}

impl<C: TrialCost> Indexed for Trial<C> {
    fn index_count(&self) -> usize {
        self.graph.is_goal.len()
    }

    fn index(&self, &state: &usize) -> usize {
        state
    }
}

impl<C: TrialCost> InPlace for Trial<C> {
    type Undo = ();

    fn actions(&self, &state: &usize, last: Option<&usize>, mut emit: impl FnMut(usize, C)) {
        let moves = &self.graph.moves;
        for &action in self.leaving(state) {
            if last.is_none_or(|&last| moves[last].from != moves[action].to) {
                emit(action, C::of(moves[action].cost));
            }
        }
    }

    fn apply(&self, state: &mut usize, &action: &usize) {
        *state = self.graph.moves[action].to;
    }

    fn undo(&self, state: &mut usize, &action: &usize, (): ()) {
        *state = self.graph.moves[action].from;
    }
}

/// An admissible heuristic for any [`Trial`]. On some it is inconsistent, and it may name dead ends.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Hint {
    /// The estimate of the cost from a state to a goal.
    ToGoal,
    /// The estimate of the cost from a start to a state, for a bidirectional engine.
    FromStart,
}

impl<C: TrialCost> Heuristic<Trial<C>> for Hint {
    fn estimate(&self, space: &Trial<C>, &state: &usize) -> Option<C> {
        match self {
            Self::ToGoal => space.graph.to_goal[state].map(C::of),
            Self::FromStart => space.graph.from_start[state].map(C::of),
        }
    }
}

impl<C: TrialCost> Incremental<Trial<C>> for Hint {
    type Parts = ();

    fn parts(&self, _: &Trial<C>, _: &usize) {}
}

impl<C: TrialCost> fmt::Debug for Trial<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = &*self.graph;
        let goals: Vec<_> = self.goals().into_iter().collect();
        write!(f, "the starts are {:?} and the goals are {goals:?}", graph.starts)?;
        let shown = |cost: Option<Exact>| cost.map_or("dead end".into(), |cost| text(&C::of(cost)));
        for state in 0..graph.is_goal.len() {
            let is_unused = graph.leaving[state].is_empty() && graph.entering[state].is_empty();
            if is_unused && !graph.starts.contains(&state) {
                continue;
            }
            let [ahead, behind] = [graph.to_goal[state], graph.from_start[state]].map(shown);
            write!(f, "\nstate {state} (to a goal: {ahead}, from a start: {behind})")?;
            for step in graph.leaving[state].iter().map(|&action| graph.moves[action]) {
                write!(f, ", to {} for {:?}", step.to, C::of(step.cost))?;
            }
        }
        if graph.passes_goals {
            f.write_str("\na path may go on from a goal")?;
        }
        if graph.is_mirrored {
            f.write_str("\neach odd state is in the class of the one before it")?;
        }
        graph.failing.map_or(Ok(()), |state| write!(f, "\nthe model fails at state {state}"))
    }
}
