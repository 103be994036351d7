//! Running a frontier to a goal, or to every best one.

use std::fmt::Debug;

use super::frontier::{Frontier, FrontierOf};
use super::order::{Bounding, Order};
use super::side::Side;
use crate::answers::{FoundAll, build_cheapest, refuse_absorbing};
use crate::machines::Waiting;
use crate::model::{Cost, Forward, Halt, StateSpace, beats, lesser, total};
use crate::run::{Budget, Found};
use crate::storage::{Handle, Layout, NodeId, Storage, grow};

impl<S: StateSpace, O: Order<S>, K: Storage<S>> Side<'_, S, O, Forward, K> {
    /// Expands states until the best is a goal, which it closes and gives with its cost, or until
    /// none is left that may cost as little as `ceiling`.
    ///
    /// A search that `may_be_rough` takes states out of order where that is quicker. It stays exact,
    /// since a state that is reached more cheaply is opened again, and only the best may be a goal.
    #[inline(always)]
    fn next_goal(
        &mut self,
        budget: &mut Budget<'_, S>,
        ceiling: Option<S::Cost>,
    ) -> Result<Option<(NodeId, S::Cost)>, Halt> {
        let space = self.space;
        loop {
            let mut alone = None;
            if !self.it.is_mid_batch() {
                let Some((priority, (handle, label))) = self.take_best(true)? else {
                    return Ok(self.it.passed);
                };
                let bound = O::bound(priority);
                if ceiling.zip(bound).is_some_and(|(ceiling, bound)| beats(ceiling, bound)) {
                    return Ok(None);
                }
                let is_goal = space.is_goal(self.it.store.state(&handle));
                // A cycle that gains would be run for ever, opening its states again and again.
                if S::Cost::MAXIMISES && self.it.reopened > self.it.store.len() {
                    self.it.reopened = 0;
                    self.it.tree(space).refuse_cycle(label.id)?;
                }
                if is_goal && !(S::Cost::MAXIMISES && space.passes_goals()) {
                    if self.it.open.floor().is_none() {
                        return Ok(Some((label.id, label.cost)));
                    }
                    self.open_again(priority, handle, label.estimate)?;
                    continue;
                }
                if is_goal
                    && !budget.is_over_cap(label.cost)
                    && self.it.passed.is_none_or(|(_, best)| label.cost < best)
                {
                    self.it.passed = Some((label.id, label.cost));
                }
                if S::Cost::MAXIMISES
                    && let Some(passed) = self.it.passed
                    && bound.is_some_and(|bound| !beats(bound, passed.1))
                {
                    return Ok(Some(passed));
                }
                if !self.waits() && budget.allows(1) {
                    alone = Some((handle, label));
                } else {
                    // Only a step that asks the budget can stop, or be seen by an observer.
                    O::bound(self.it.open.floor().unwrap_or(priority))
                        .inspect(|&bound| budget.prove(bound));
                    grow::push(&mut self.it.batch, (handle, label))?;
                    self.close_equals(priority, |state| space.is_goal(state))?;
                }
            }
            self.expand_or(alone, self.waits(), budget)?;
        }
    }

    /// Puts back a goal that has left the queue out of order, and makes the order exact.
    #[cold]
    fn open_again(
        &mut self,
        priority: O::Priority,
        goal: Handle<S::State, K>,
        estimate: O::Estimate,
    ) -> Result<(), Halt> {
        let (id, node) = self.it.store.node(self.space, &goal)?;
        self.it.store.set(id, node.unflagged());
        self.it.open.push(priority, estimate, goal.0)?;
        self.it.may_be_rough = false;
        self.it.open.sharpen()
    }
}

/// Every question shares this copy of the loop. As arguments of their own, the frontier, the space
/// and the budget are known to the compiler not to overlap.
#[inline(never)]
fn goal_within<S: StateSpace, O: Order<S>, K: Storage<S>>(
    it: &mut FrontierOf<S, O, K>,
    order: &mut O,
    space: &S,
    budget: &mut Budget<'_, S>,
    ceiling: Option<S::Cost>,
) -> Result<Option<(NodeId, S::Cost)>, Halt> {
    let mut side = Side::<S, O, Forward, K> { it, order, space, waiting: &mut Waiting::default() };
    let goal = side.next_goal(budget, ceiling);
    budget.review::<Forward>(&|state| Some(it.store.find(space, state)?.1.cost()));
    if S::Cost::MAXIMISES
        && let Ok(Some((goal, _))) = goal
    {
        it.tree(space).refuse_cycle(goal)?;
    }
    goal
}

/// The path to the next goal in the order.
pub(crate) fn next_solution<S: StateSpace, O: Order<S>, K: Storage<S>>(
    it: &mut FrontierOf<S, O, K>,
    order: &mut O,
    space: &S,
    budget: &mut Budget<'_, S>,
) -> Found<S> {
    let Some((goal, _)) = goal_within(it, order, space, budget, None)? else { return Ok(None) };
    it.tree(space).path(goal, order.guarantee(it.condition()))
}

/// Every best path of a search that has just started.
pub(super) fn all_solutions<S: StateSpace, O: Bounding<S>, K: Storage<S>>(
    it: &mut FrontierOf<S, O, K>,
    order: &mut O,
    space: &S,
    budget: &mut Budget<'_, S>,
) -> FoundAll<S> {
    (it.wants_all, it.reopens, it.may_be_rough) = (true, true, false);
    let (mut goals, mut least) = (Vec::new(), None);
    while let Some((goal, cost)) = goal_within(it, order, space, budget, least)? {
        refuse_absorbing(cost)?;
        // Rounding, or a heuristic that overestimates, can let a cheaper goal come second.
        if least.is_some_and(|least| beats(cost, least)) {
            goals.clear();
        }
        least = Some(crate::model::least(least, cost));
        grow::push(&mut goals, goal)?;
    }
    let Some(least) = least else { return Ok(None) };
    let useful = std::mem::take(&mut it.ancestry).of(goals, &|id| it.store.get(id)?.parent())?;
    let cost_of = |state: &S::State| {
        let (id, node) = it.store.find(space, state)?;
        // Whether rounded costs tie depends on the whole path, so any closed state may be on one.
        let may_be_useful = if S::Cost::ROUNDS { node.is_flagged() } else { useful.contains(&id) };
        may_be_useful.then_some(node.cost())
    };
    let guarantee = order.guarantee(it.condition());
    build_cheapest(space, budget, it.usage(), guarantee, least, &cost_of).map(Some)
}

impl<T: Clone + Debug, C: Cost, P, K: Layout> Frontier<T, C, P, C, K> {
    /// The least g + h among the states still to expand. With reopening and an admissible
    /// heuristic, no solution that is still to be found costs less, whatever the order.
    pub(crate) fn least_total<S: StateSpace<State = T>>(&self, space: &S) -> Option<C>
    where
        K: Storage<S>,
    {
        let open = self.open.iter().filter_map(|entry| {
            let (_, node) = self.store.node_of(space, &entry.item).ok()?;
            (!node.is_flagged()).then_some((node.cost(), entry.estimate))
        });
        let closed =
            self.batch[self.expanded..].iter().map(|(_, label)| (label.cost, label.estimate));
        open.chain(closed).filter_map(|(cost, estimate)| total(cost, estimate)).reduce(lesser)
    }
}
