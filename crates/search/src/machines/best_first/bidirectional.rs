//! Two best-first searches that go toward each other. They use no rule of the model, since a rule
//! speaks only of the ways on from a state.

use super::order::{Order, Reached, Sighting};
use super::{BestFirst, Frontier, Side};
use crate::machines::{Intersection, Waiting, WaitingOf};
use crate::model::{
    Backward, Cost, Direction, Forward, Halt, Heuristic, Reversible, StateSpace, cold_successors,
    refuse_gains, sum_exceeds,
};
use crate::run::{
    Budget, Condition, Engine, Found, Guarantee, Limits, Nearest, SolutionOf, least_of,
};
use crate::storage::{Layout, Node, NodeId, Relayout, Storage, Store, Usage};

/// The two searches, and the cheapest state so far that both have reached.
#[derive(Debug)]
pub struct Halves<F, B, T, C, E, K: Layout> {
    pub(crate) forward: BestFirst<F, T, C, C, E, K>,
    pub(crate) backward: BestFirst<B, T, C, C, E, K>,
    best: Option<(Intersection, C)>,
    /// The halves of the cheapest meeting that overflowed, until the budget is told.
    lost: Option<[C; 2]>,
}

/// An order by which two searches can tell when they are done.
pub trait Meeting<S: Reversible> {
    /// What the path is optimal on.
    const CONDITION: Condition;

    /// Two terms whose sum no path that is still to be found is below, given the least priorities.
    fn terms(ahead: S::Cost, behind: S::Cost) -> Result<[S::Cost; 2], Halt>;
}

/// The order `O`, which also looks up each state that it keeps in the `other` search.
struct Meet<'a, S: StateSpace, O: Order<S>, K: Layout> {
    order: &'a mut O,
    space: &'a S,
    other: &'a Frontier<S::State, S::Cost, S::Cost, O::Estimate, K>,
    is_backward: bool,
    best: &'a mut Option<(Intersection, S::Cost)>,
    lost: &'a mut Option<[S::Cost; 2]>,
}

impl<S: StateSpace, O: Order<S, Priority = S::Cost>, K: Storage<S>> Order<S> for Meet<'_, S, O, K> {
    type Priority = S::Cost;
    type Estimate = O::Estimate;

    fn begin(&mut self) -> Result<(), Halt> {
        self.order.begin()
    }

    #[inline]
    fn estimate(&self, seen: Sighting<'_, S, O::Estimate>) -> Result<Option<O::Estimate>, Halt> {
        self.order.estimate(seen)
    }

    #[inline]
    fn rest(estimate: O::Estimate) -> Option<S::Cost> {
        O::rest(estimate)
    }

    #[inline]
    fn priority(&mut self, reached: Reached<'_, S, O::Estimate>) -> Result<Option<S::Cost>, Halt> {
        if let Some((other, node)) = self.other.store.find(self.space, reached.state) {
            let halves = [reached.cost, node.cost()];
            match halves[0].checked_add(halves[1]) {
                Some(cost) if self.best.is_none_or(|(_, best)| cost < best) => {
                    *self.best =
                        Some((Intersection::new(self.is_backward, reached.id, other), cost));
                }
                Some(_) => {}
                None => *self.lost = least_of(*self.lost, halves),
            }
        }
        self.order.priority(reached)
    }

    fn guarantee(&self, heuristic: Condition) -> Guarantee {
        self.order.guarantee(heuristic)
    }

    fn usage(&self) -> Usage {
        self.other.usage()
    }
}

impl<F, B, T, C, E, K: Layout> Halves<F, B, T, C, E, K> {
    pub(crate) fn new(forward: F, backward: B) -> Self {
        Self {
            forward: BestFirst::new(forward),
            backward: BestFirst::new(backward),
            best: None,
            lost: None,
        }
    }

    pub(crate) fn into_layout<L: Layout>(self) -> Halves<F, B, T, C, E, L> {
        Halves::new(self.forward.order, self.backward.order)
    }

    pub(crate) fn usage(&self) -> Usage {
        self.forward.frontier.usage() + self.backward.frontier.usage()
    }

    /// The halves at work on `space`.
    pub(crate) fn on<'a, S>(&'a mut self, space: &'a S) -> Both<'a, S, F, B, E, K>
    where
        S: Reversible<State = T, Cost = C>,
    {
        Both { it: self, space, ahead: Waiting::default(), behind: Waiting::default() }
    }
}

pub(crate) struct Both<'a, S: Reversible, F, B, E, K: Layout> {
    pub(crate) it: &'a mut Halves<F, B, S::State, S::Cost, E, K>,
    space: &'a S,
    ahead: WaitingOf<S, Forward>,
    behind: WaitingOf<S, Backward>,
}

/// Calls a method of the side that searches from `$own` toward `$other`.
macro_rules! toward {
    ($both:ident, $own:ident, $other:ident, $direction:ty, $waiting:ident, $($call:tt)*) => {{
        let Halves { $own, $other, best, lost } = &mut *$both.it;
        let (space, is_backward) = ($both.space, <$direction as Direction<S>>::BACKWARD);
        let order = &mut Meet { order: &mut $own.order, space, other: &$other.frontier, is_backward, best, lost };
        Side::<S, _, $direction, K> { it: &mut $own.frontier, order, space, waiting: &mut $both.$waiting }.$($call)*
    }};
}

impl<S: Reversible, F, B, E: Copy + PartialOrd, K: Storage<S>> Both<'_, S, F, B, E, K>
where
    F: Order<S, Priority = S::Cost, Estimate = E>,
    B: Order<S, Priority = S::Cost, Estimate = E>,
{
    pub(crate) fn forward(&mut self) -> Side<'_, S, F, Forward, K> {
        self.it.forward.side(self.space, &mut self.ahead)
    }

    pub(crate) fn backward(&mut self) -> Side<'_, S, B, Backward, K> {
        self.it.backward.side(self.space, &mut self.behind)
    }

    pub(crate) fn start(&mut self, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        refuse_gains::<S::Cost>("a bidirectional search")?;
        budget.settings = budget.settings.without_rules();
        // The guarantees of these searches count on reopening.
        budget.settings.closes_for_good = false;
        (self.it.best, self.it.lost) = (None, None);
        self.forward().start(budget)?;
        toward!(self, backward, forward, Backward, behind, start(budget))
    }

    /// Expands the states that have been closed on either side.
    pub(crate) fn expand(&mut self, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        budget.settings = budget.settings.without_rules();
        while self.it.forward.frontier.is_mid_batch() {
            toward!(self, forward, backward, Forward, ahead, expand(budget))?;
        }
        while self.it.backward.frontier.is_mid_batch() {
            toward!(self, backward, forward, Backward, behind, expand(budget))?;
        }
        self.it.lost.take().into_iter().for_each(|halves| budget.set_aside(halves));
        Ok(())
    }

    /// Whether the search is over, given that no path still to be found is below the sum of `terms`.
    pub(crate) fn is_settled(&self, terms: [S::Cost; 2], budget: &mut Budget<'_, S>) -> bool {
        let best = self.it.best.map(|(_, cost)| cost);
        let Some(bound) = terms[0].checked_add(terms[1]) else {
            let is_beyond = best.or(budget.cap()).is_some_and(|most| sum_exceeds(terms, most));
            is_beyond.then(|| budget.set_aside(terms));
            return is_beyond;
        };
        if best.is_some_and(|best| bound >= best) || budget.is_over_cap(bound) {
            return true;
        }
        budget.prove(bound);
        false
    }

    /// The path through the best meeting of a search that is over.
    pub(crate) fn solution(
        &mut self,
        budget: &mut Budget<'_, S>,
        condition: Condition,
    ) -> Found<S> {
        self.forward().review(budget);
        self.backward().review(budget);
        // The cap may have ended the search before a dearer meeting was proved the best.
        let Some((meeting, _)) = self.it.best.filter(|&(_, cost)| !budget.is_over_cap(cost)) else {
            return Ok(None);
        };
        let stores = [&self.it.forward.frontier.store, &self.it.backward.frontier.store];
        let solution = meeting.solution(self.space, stores, Guarantee::Optimal(condition))?;
        confirm_backward_costs(self.space, &solution, stores[1], meeting.backward)?;
        Ok(Some(solution))
    }
}

/// Grows the smaller of two searches until their best meeting is proved optimal.
#[derive(Debug)]
pub struct Bidirectional<F, B, T, C, E, K: Layout>(pub(crate) Halves<F, B, T, C, E, K>);

impl<F, B, T, C, E, L: Layout> Relayout for Bidirectional<F, B, T, C, E, L> {
    type In<K: Layout> = Bidirectional<F, B, T, C, E, K>;

    fn relayout<K: Layout>(self) -> Self::In<K> {
        Bidirectional(self.0.into_layout())
    }
}

impl<S: Reversible, F, B, E: Copy + PartialOrd, K: Storage<S>> Engine<S>
    for Bidirectional<F, B, S::State, S::Cost, E, K>
where
    F: Order<S, Priority = S::Cost, Estimate = E> + Meeting<S>,
    B: Order<S, Priority = S::Cost, Estimate = E>,
{
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        self.0.on(space).start(budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let mut both = self.0.on(space);
        loop {
            both.expand(budget)?;
            let least = both.forward().least_priority()?.zip(both.backward().least_priority()?);
            let Some((ahead, behind)) = least else { break };
            if both.is_settled(<F as Meeting<S>>::terms(ahead, behind)?, budget) {
                break;
            }
            if both.it.forward.frontier.open.len() <= both.it.backward.frontier.open.len() {
                both.forward().close_best()?;
                both.forward().close_equals(ahead, |_| false)?;
            } else {
                both.backward().close_best()?;
                both.backward().close_equals(behind, |_| false)?;
            }
        }
        both.solution(budget, F::CONDITION)
    }

    fn usage(&self) -> Usage {
        self.0.usage()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, limits: &Limits) -> Nearest<S> {
        self.0.forward.closest_with(space, heuristic, limits)
    }
}

/// Fails if the backward search took a move of the path to cost what it does not.
fn confirm_backward_costs<S: StateSpace, K: Storage<S>>(
    space: &S,
    solution: &SolutionOf<S>,
    backward: &Store<S::State, Node<S::Cost>, K>,
    intersection: NodeId,
) -> Result<(), Halt> {
    let chain = backward.chain(intersection, Node::parent)?;
    let labels: Vec<S::Cost> =
        chain.iter().filter_map(|&id| backward.get(id)).map(|node| node.cost()).collect();
    let states = &solution.states[solution.states.len() - labels.len()..];
    for (pair, costs) in states.windows(2).zip(labels.windows(2)) {
        let mut confirmed = false;
        cold_successors(space, &pair[0], &mut |_, next, step| {
            confirmed |=
                next == pair[1] && costs[1].checked_add(step).is_some_and(|sum| sum.ties(costs[0]));
        });
        if !confirmed {
            return Err(Halt::replay(&pair[0]));
        }
    }
    Ok(())
}
