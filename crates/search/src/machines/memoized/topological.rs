//! Least costs from the starts of a space without cycles, in one pass in topological order.
//!
//! Memoized DP sums a path from its end. A float rounds differently that way, and a sum overflows
//! at another place, so for those this pass sums from the start, as every other engine does.

use std::fmt::Debug;

use crate::model::{Cost, Error, Halt, StateSpace, StopReason, each_successor};
use crate::run::{Budget, Guarantee, SolutionOf, replay, stands_for};
use crate::storage::{Handle, NodeId, Storage, Store, Usage, grow};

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

pub(crate) type Rests<T, C, K> = Store<T, Option<Rest<C>>, K>;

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

impl<C: Cost> Labels<C> {
    /// `order` has the states that lead to a goal, each after all that it leads to.
    pub(crate) fn start<S: StateSpace<Cost = C>, K: Storage<S>>(
        space: &S,
        rests: &Rests<S::State, C, K>,
        order: &[Handle<S::State, K>],
        budget: &mut Budget<'_, S>,
    ) -> Result<Self, Halt> {
        let mut labels = Vec::new();
        grow::reserve(&mut labels, order.len())?;
        let id = |handle| Rests::<S::State, C, K>::id(space, handle);
        labels.extend(order.iter().map(|handle| Label {
            cost: None,
            parent: NO_PARENT,
            id: id(handle),
        }));
        let ids = labels.iter().map(|label| label.id.index() + 1).max().unwrap_or(0);
        // Zeroed pages cost nothing until they are written, which a sparse index needs.
        let mut places =
            bytemuck::allocation::try_zeroed_vec(ids).map_err(|()| StopReason::Allocation)?;
        (1..).zip(&labels).for_each(|(place, label)| places[label.id.index()] = place);
        let mut this = Self { left: labels.len(), labels, places, goal: None };
        for start in space.starts() {
            if let Some((at, _)) = this.find(space, rests, &budget.class_of(space, start)) {
                this.labels[at].cost = Some(C::ZERO);
            }
        }
        Ok(this)
    }

    /// What the labels of `states` states take.
    pub(crate) fn usage(states: usize) -> Usage {
        Usage::new(0, states * (size_of::<Label<C>>() + size_of::<u32>()))
    }

    /// Labels every state, and returns the least cost of a goal. After a stop from `budget`, it can
    /// be called again.
    pub(crate) fn run<S: StateSpace<Cost = C>, K: Storage<S>>(
        &mut self,
        space: &S,
        rests: &Rests<S::State, C, K>,
        order: &[Handle<S::State, K>],
        budget: &mut Budget<'_, S>,
        usage: Usage,
    ) -> Result<Option<C>, Halt> {
        let mut unchecked = 0;
        while let Some(at) = self.left.checked_sub(1) {
            if unchecked >= CHECK_INTERVAL {
                budget.check(usage)?;
                unchecked = 0;
            }
            self.left = at;
            let (state, Some(cost)) = (rests.state(&order[at]), self.labels[at].cost) else {
                continue;
            };
            if space.is_goal(state) {
                if self.goal.is_none_or(|(_, least)| cost <= least) {
                    self.goal = Some((at, cost));
                }
                if !space.passes_goals() {
                    continue;
                }
            }
            unchecked += 1 + each_successor(space, state, |_, next, step| {
                let Some((to, rest)) = self.find(space, rests, &budget.class_of(space, next))
                else {
                    return Ok(());
                };
                let label = &mut self.labels[to];
                match cost.checked_add(step) {
                    _ if to >= at => return Err(Halt::replay(state)),
                    // Of equal costs the last is kept, whose parent the model's order met first.
                    Some(sum) if label.cost.is_none_or(|known| sum <= known) => {
                        (label.cost, label.parent) = (Some(sum), at as u32);
                    }
                    Some(_) => {}
                    None => budget.overflows().add(
                        None,
                        [cost, step],
                        [cost, least_to_come(step, rest)?],
                    ),
                }
                Ok(())
            })?;
        }
        Ok(self.goal.map(|(_, cost)| cost))
    }

    /// The place of a state that leads to a goal, and its rest.
    #[inline]
    fn find<S: StateSpace<Cost = C>, K: Storage<S>>(
        &self,
        space: &S,
        rests: &Rests<S::State, C, K>,
        state: &S::State,
    ) -> Option<(usize, Rest<C>)> {
        let (id, rest) = rests.find(space, state)?;
        Some((self.places.get(id.index())?.checked_sub(1)? as usize, rest?))
    }

    /// The least cost from the starts to a state that leads to a goal.
    pub(crate) fn cost_of<S: StateSpace<Cost = C>, K: Storage<S>>(
        &self,
        space: &S,
        rests: &Rests<S::State, C, K>,
        state: &S::State,
    ) -> Option<C> {
        self.labels[self.find(space, rests, state)?.0].cost
    }

    /// The path to the cheapest goal.
    pub(crate) fn solution<S: StateSpace<Cost = C>, K: Storage<S>>(
        &self,
        space: &S,
        rests: &Rests<S::State, C, K>,
        guarantee: Guarantee,
        by_class: bool,
    ) -> Result<SolutionOf<S>, Halt> {
        let (mut chain, mut at) = (Vec::new(), self.goal.map_or(NO_PARENT as usize, |(at, _)| at));
        while let Some(label) = self.labels.get(at) {
            grow::push(&mut chain, label.id)?;
            at = label.parent as usize;
        }
        chain.reverse();
        replay(space, chain.len(), guarantee, &|at, _, state| {
            stands_for(space, by_class, state, |state| rests.is(space, chain[at], state))
        })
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
