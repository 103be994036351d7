//! Least costs from the starts of a space without cycles, in one pass in topological order.
//!
//! Memoized DP sums a path from its end. A float rounds differently that way, and a sum overflows
//! at another place, so for those this pass sums from the start, as every other engine does.

use std::fmt::Debug;

use super::cheapest::{OPTIMAL, Valuing};
use crate::model::{Cost, Error, Halt, StateSpace, StopReason, each_successor};
use crate::run::{Budget, Engine, SolutionOf, ending_at_goal, walk_back};
use crate::storage::{NodeId, Storage, Usage, grow};

/// Moves between two looks at the limits.
const CHECK_INTERVAL: usize = 2048;
const NO_PARENT: u32 = u32::MAX;

/// The cost from a state to a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rest<C> {
    DeadEnd,
    /// The least, or where a sum has overflowed no more than that.
    AtLeast(C),
    /// A sum with a negative term has overflowed.
    Unbounded,
}

impl<C> Rest<C> {
    pub(crate) fn cost(self) -> Option<C> {
        if let Self::AtLeast(cost) = self { Some(cost) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
struct Label<C> {
    cost: Option<C>,
    parent: u32,
    id: NodeId,
}

#[derive(Debug)]
pub(crate) struct Labels<C> {
    /// In the order that was given, in which each state follows all that it leads to.
    labels: Vec<Label<C>>,
    /// One more than the place of each id's label, or zero for a dead end.
    places: Vec<u32>,
    /// The states before this place are still to be expanded.
    left: usize,
    goal: Option<(usize, C)>,
}

impl<C> Labels<C> {
    /// What the labels of `states` states take.
    pub(crate) fn usage(states: usize) -> Usage {
        Usage::new(0, states * (size_of::<Label<C>>() + size_of::<u32>()))
    }
}

impl<S: StateSpace, K: Storage<S>> Valuing<'_, S, K> {
    /// Labels for the states that lead to a goal, of which only the starts have a cost.
    #[inline(never)]
    pub(super) fn first_labels(&self, budget: &mut Budget<'_, S>) -> Result<Labels<S::Cost>, Halt> {
        let (space, order) = (self.space, &self.it.policy.order);
        let (mut labels, mut ids) = (Vec::new(), 0);
        grow::reserve(&mut labels, order.len())?;
        for handle in order {
            let id = K::id(space, &handle.0);
            ids = ids.max(id.index() + 1);
            grow::push(&mut labels, Label { cost: None, parent: NO_PARENT, id })?;
        }
        // Zeroed pages cost nothing until they are written, which a sparse index needs.
        let mut places = bytemuck::try_zeroed_vec(ids).map_err(|()| StopReason::Allocation)?;
        (1..).zip(&labels).for_each(|(place, label)| places[label.id.index()] = place);
        let mut it = Labels { left: labels.len(), labels, places, goal: None };
        for start in space.starts() {
            if let Some((at, _)) = self.find(&it, &budget.class_of(space, start)) {
                it.labels[at].cost = Some(S::Cost::ZERO);
            }
        }
        Ok(it)
    }

    /// Labels every state, and returns the least cost of a goal. After a stop from `budget`, it can
    /// be called again.
    #[inline(never)]
    pub(super) fn label(
        &self,
        it: &mut Labels<S::Cost>,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<S::Cost>, Halt> {
        let (space, usage, mut unchecked) = (self.space, Engine::<S>::usage(self.it), 0);
        while let Some(at) = it.left.checked_sub(1) {
            if unchecked >= CHECK_INTERVAL {
                budget.check(usage)?;
                unchecked = 0;
            }
            it.left = at;
            let state = self.it.machine.store.state(&self.it.policy.order[at]);
            let Some(cost) = it.labels[at].cost else { continue };
            if space.is_goal(state) {
                if it.goal.is_none_or(|(_, least)| cost <= least) {
                    it.goal = Some((at, cost));
                }
                if !space.passes_goals() {
                    continue;
                }
            }
            unchecked += 1 + each_successor(space, state, |_, next, step| {
                let Some((to, rest)) = self.find(it, &budget.class_of(space, next)) else {
                    return Ok(());
                };
                let label = &mut it.labels[to];
                match cost.checked_add(step) {
                    _ if to >= at => return Err(Halt::replay(state)),
                    // Of equal costs the last is kept, whose parent the model's order met first.
                    Some(sum) if label.cost.is_none_or(|known| sum <= known) => {
                        (label.cost, label.parent) = (Some(sum), at as u32);
                    }
                    Some(_) => {}
                    None => {
                        let whole = [cost, least_to_come(step, rest)?];
                        budget.overflows().add(None, [cost, step], whole);
                    }
                }
                Ok(())
            })?;
        }
        Ok(it.goal.map(|(_, cost)| cost))
    }

    /// The place of a state that leads to a goal, and its rest.
    #[inline]
    fn find(&self, it: &Labels<S::Cost>, state: &S::State) -> Option<(usize, Rest<S::Cost>)> {
        let (id, rest) = self.it.machine.store.find(self.space, state)?;
        Some((it.places.get(id.index())?.checked_sub(1)? as usize, rest?))
    }

    /// The least cost from the starts to a state that leads to a goal.
    pub(super) fn cost_of(&self, it: &Labels<S::Cost>, state: &S::State) -> Option<S::Cost> {
        it.labels[self.find(it, state)?.0].cost
    }

    /// The path to the cheapest goal.
    pub(super) fn labelled_path(
        &self,
        it: &Labels<S::Cost>,
        by_class: bool,
    ) -> Result<SolutionOf<S>, Halt> {
        let (mut chain, mut at) = (Vec::new(), it.goal.map_or(NO_PARENT as usize, |(at, _)| at));
        while let Some(label) = it.labels.get(at) {
            grow::push(&mut chain, label.id)?;
            at = label.parent as usize;
        }
        let path = walk_back((&self.it.machine.store, self.space, by_class), &chain, OPTIMAL)?;
        ending_at_goal(self.space, path)
    }
}

/// No more than a move and the way on from it cost together.
#[cold]
fn least_to_come<C: Cost>(step: C, rest: Rest<C>) -> Result<C, Halt> {
    match rest {
        Rest::AtLeast(rest) => step.checked_add(rest).or((rest >= C::ZERO).then_some(step)),
        Rest::DeadEnd | Rest::Unbounded => None,
    }
    .ok_or_else(|| Error::Overflow.into())
}
