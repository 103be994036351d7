//! Reading paths off the parents that a search has stored.

use std::collections::VecDeque;
use std::fmt::Debug;

use crate::model::{
    Direction, Error, Failure, Forward, Halt, Heuristic, StateSpace, checked, text,
};
use crate::run::{
    Budget, Found, Guarantee, Limits, Nearest, SolutionOf, ending_at_goal, walk_back,
};
use crate::storage::{Layout, Node, NodeId, Storage, Store, Usage};

impl<T: Clone + Debug, N: Copy, K: Layout> Store<T, N, K> {
    /// The path to `goal`, found by following `parent_of` back to a start and replaying the moves.
    ///
    /// It fails with [`Error::Replay`] if they are not a path of `space`.
    pub fn solution<S: StateSpace<State = T>>(
        &self,
        space: &S,
        goal: NodeId,
        parent_of: impl Fn(N) -> Option<NodeId>,
        guarantee: Guarantee,
    ) -> Result<SolutionOf<S>, Halt>
    where
        K: Storage<S>,
    {
        let chain = self.chain(goal, parent_of)?;
        ending_at_goal(space, walk_back((self, space, false), &chain, guarantee)?)
    }
}

/// The nodes of a search of `space`, which stand for classes if it went `by_class`.
pub(crate) struct Tree<'a, S: StateSpace, L, K: Layout> {
    pub(crate) store: &'a Store<S::State, Node<L>, K>,
    pub(crate) space: &'a S,
    pub(crate) by_class: bool,
}

impl<S: StateSpace, L: Copy + PartialOrd, K: Storage<S>> Tree<'_, S, L, K> {
    /// The path to any state.
    #[inline(never)]
    fn walk(&self, end: NodeId, guarantee: Guarantee) -> Result<SolutionOf<S>, Halt> {
        let chain = self.store.chain(end, Node::parent)?;
        walk_back((self.store, self.space, self.by_class), &chain, guarantee)
    }

    pub(crate) fn path(&self, goal: NodeId, guarantee: Guarantee) -> Found<S> {
        ending_at_goal(self.space, self.walk(goal, guarantee)?).map(Some)
    }

    /// What [`Engine::closest`] returns.
    #[inline(never)]
    pub(crate) fn closest(&self, heuristic: &dyn Heuristic<S>, limits: &Limits) -> Nearest<S> {
        let (mut best, mut budget) = (None, Budget::new(limits, None));
        self.each_state(&mut budget, &mut |state, id, node| {
            if let Some(estimate) = checked(state, heuristic.estimate(self.space, state))?
                && best.is_none_or(|(rank, _)| (estimate, node.cost()) < rank)
            {
                best = Some(((estimate, node.cost()), id));
            }
            Ok(())
        })?;
        let Some((_, end)) = best else { return Ok(None) };
        let path = self.walk(end, Guarantee::None);
        Ok(Some(Failure::of(self.space).and(path)?))
    }

    /// Fails if the parents of `id` run in a cycle, which only one of negative cost makes them do.
    pub(crate) fn refuse_cycle(&self, id: NodeId) -> Result<(), Halt> {
        let ancestors = |id| std::iter::successors(Some(id), |&id| self.store.get(id)?.parent());
        let Some(first) = ancestors(id).nth(self.store.len()) else { return Ok(()) };
        let mut cycle = vec![first];
        cycle.extend(ancestors(first).skip(1).take_while(|&id| id != first));
        let mut names: foldhash::HashMap<_, _> =
            cycle.iter().map(|&id| (id, String::new())).collect();
        self.each_state(&mut Budget::unwatched(), &mut |state, id, _| {
            names.entry(id).and_modify(|name| *name = text(state));
            Ok(())
        })?;
        let states = [first].iter().chain(cycle.iter().rev()).map(|id| names[id].clone()).collect();
        Err(Error::NegativeCycle { states }.into())
    }

    #[inline(never)]
    fn each_state(
        &self,
        budget: &mut Budget<'_, S>,
        visit: &mut dyn FnMut(&S::State, NodeId, Node<L>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        if const { !K::IS_DENSE } {
            for (id, (state, node)) in (0..).zip(K::entries(&self.store.table).unwrap_or_default())
            {
                budget.expand(1, Usage::default).and_then(|()| visit(state, NodeId(id), *node))?;
            }
            return Ok(());
        }
        // A dense store keeps no states, so the model has to make them again. Breadth first, few
        // of them wait at once.
        let (space, mut waiting) = (self.space, VecDeque::new());
        let mut seen = foldhash::HashMap::<usize, u64>::default();
        let mut meet = |state: S::State, waiting: &mut VecDeque<_>| {
            let state = self.by_class.then(|| space.canonical(&state)).flatten().unwrap_or(state);
            let Some((id, node)) = self.store.find(space, &state) else { return };
            let (word, bit) = (seen.entry(id.index() / 64).or_default(), 1 << (id.index() % 64));
            if std::mem::replace(word, *word | bit) & bit == 0 {
                waiting.push_back((state, id, node));
            }
        };
        space.starts().into_iter().for_each(|start| meet(start, &mut waiting));
        while let Some((state, id, node)) = waiting.pop_front() {
            budget.expand(1, || {
                Usage::new(0, waiting.len() * size_of::<(S::State, NodeId, Node<L>)>())
            })?;
            visit(&state, id, node)?;
            Forward::cold_moves(space, &state, &mut |_, next, _| meet(next, &mut waiting));
        }
        Ok(())
    }
}
