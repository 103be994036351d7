//! The breadth-first machine, from the starts or from both ends.

mod bidirectional;
mod wave;

pub(crate) use bidirectional::BothEnds;
use wave::{Aim, Wave};

use crate::answers::{Flood, FoundAll, SolveAll, build_by_label};
use crate::machines::Ancestry;
use crate::model::{Forward, Halt, Heuristic, StateSpace};
use crate::run::{Budget, Condition, Engine, Found, Guarantee, Limits, Nearest};
use crate::storage::{Layout, Node, NodeId, Relayout, Storage, Store, Usage, grow};

const FEWEST: Guarantee = Guarantee::FewestMoves(Condition::Always);

/// Breadth-first search from the starts.
#[derive(Debug)]
pub struct BreadthFirst<T, K: Layout> {
    wave: Wave<T, K>,
    goal: Option<NodeId>,
    /// How many states a flood has shown and not yet expanded.
    shown: usize,
}

default_fields!([T, K: Layout] BreadthFirst<T, K> { wave, goal, shown });

impl<T, L: Layout> Relayout for BreadthFirst<T, L> {
    type In<K: Layout> = BreadthFirst<T, K>;

    fn relayout<K: Layout>(self) -> Self::In<K> {
        BreadthFirst::default()
    }
}

/// Notes the first goal.
struct FirstGoal<'a, S>(&'a S, Option<NodeId>);

impl<S: StateSpace> Aim<S> for FirstGoal<'_, S> {
    #[inline(always)]
    fn reached(&mut self, state: &S::State, id: NodeId) -> Result<(), Halt> {
        if self.0.is_goal(state) {
            std::hint::cold_path();
            self.1.get_or_insert(id);
        }
        Ok(())
    }
}

impl<S: StateSpace, K: Storage<S>> Engine<S> for BreadthFirst<S::State, K> {
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let mut aim = FirstGoal(space, None);
        self.wave.start::<S, Forward>(space, &mut aim, budget)?;
        self.goal = aim.1;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let (wave, mut aim) = (&mut self.wave, FirstGoal(space, self.goal));
        while !wave.layer.is_empty() && (self.goal.is_none() || !wave.may_end(budget)) {
            wave.step::<S, Forward, _>(space, usize::MAX, &mut aim, budget)?;
            self.goal = aim.1;
        }
        self.goal
            .filter(|_| !budget.has_cut())
            .map_or(Ok(None), |goal| wave.tree(space).path(goal, FEWEST))
    }

    fn usage(&self) -> Usage {
        self.wave.usage()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, limits: &Limits) -> Nearest<S> {
        self.wave.tree(space).closest(heuristic, limits)
    }
}

/// Notes every goal, and every shortest way into a state.
struct AllGoals<'a, S> {
    space: &'a S,
    goals: Vec<NodeId>,
    ancestry: Ancestry,
}

impl<S: StateSpace> Aim<S> for AllGoals<'_, S> {
    const WANTS_TIES: bool = true;

    #[inline]
    fn reached(&mut self, state: &S::State, id: NodeId) -> Result<(), Halt> {
        if self.space.is_goal(state) { grow::push(&mut self.goals, id) } else { Ok(()) }
    }

    #[inline]
    fn tied(&mut self, id: NodeId, parent: NodeId) -> Result<(), Halt> {
        self.ancestry.tie(id, parent)
    }

    fn usage(&self) -> Usage {
        self.ancestry.usage() + Usage::of_slice(&self.goals)
    }
}

impl<S: StateSpace, K: Storage<S>> SolveAll<S> for BreadthFirst<S::State, K> {
    fn search_all(&mut self, space: &S, budget: &mut Budget<'_, S>) -> FoundAll<S> {
        let wave = &mut self.wave;
        let mut aim = AllGoals { space, goals: Vec::new(), ancestry: Ancestry::default() };
        wave.start::<S, Forward>(space, &mut aim, budget)?;
        while !wave.layer.is_empty() && (aim.goals.is_empty() || wave.done > 0) {
            wave.step::<S, Forward, _>(space, usize::MAX, &mut aim, budget)?;
        }
        if aim.goals.is_empty() || budget.has_cut() {
            return Ok(None);
        }
        let useful = aim.ancestry.of(aim.goals, &|id| wave.store.get(id)?.parent())?;
        let depth_of = |from: Option<(u32, S::Cost)>, state: &S::State| {
            let (id, node) = wave.store.find(space, state)?;
            let depth = from.map_or(0, |(depth, _)| depth + 1);
            (node.cost() == depth && useful.contains(&id)).then_some(depth)
        };
        build_by_label(space, budget, wave.usage(), FEWEST, depth_of).map(Some)
    }
}

impl<S: StateSpace, K: Storage<S>> Flood<S> for BreadthFirst<S::State, K> {
    type Distance = u32;
    type Layout = K;
    type Scratch = ();
    const GUARANTEE: Guarantee = FEWEST;

    fn begin(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        self.shown = 0;
        self.wave.start::<S, Forward>(space, &mut (), budget)
    }

    #[inline]
    fn settle(
        &mut self,
        space: &S,
        (): &mut (),
        budget: &mut Budget<'_, S>,
        mut visit: impl FnMut(&S::State, NodeId, u32) -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        let wave = &mut self.wave;
        let (depth, end) = (wave.depth, wave.done + self.shown);
        while wave.depth == depth && wave.done < end {
            wave.step::<S, Forward, _>(space, end - wave.done, &mut (), budget)?;
        }
        self.shown = wave.batch_size();
        for handle in &wave.layer[wave.done..][..self.shown] {
            let (id, node) = wave.store.node(space, handle)?;
            wave.store.set(id, node.flagged());
            visit(wave.store.state(handle), id, wave.depth)?;
        }
        Ok(self.shown > 0)
    }

    fn store(&mut self) -> &mut Store<S::State, Node<u32>, K> {
        &mut self.wave.store
    }
}
