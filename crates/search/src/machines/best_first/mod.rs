//! The best-first machine, which Dijkstra, A* and all their relatives run in different orders.

mod answers;
mod bidirectional;
mod frontier;
mod order;
mod side;

use crate::answers::{Flood, FoundAll, SolveAll};
use crate::machines::{Waiting, WaitingOf};
use crate::model::{Direction, Error, Forward, Halt, Heuristic, StateSpace, refuse_disorder};
use crate::run::{Budget, Condition, Engine, Found, Guarantee, Limits, Nearest};
use crate::storage::{Layout, Node, NodeId, Relayout, Storage, Store, Usage};

pub(crate) use answers::next_solution;
pub(crate) use bidirectional::{Bidirectional, Halves, Meeting};
pub(crate) use frontier::{Frontier, FrontierOf};
pub(crate) use order::{Bounding, Order, Reached, Sighting};
pub(crate) use side::Side;

/// Best-first search in the order `O`, whose priorities are `P` and whose estimates are `E`.
#[derive(Debug)]
pub struct BestFirst<O, T, C, P, E, K: Layout> {
    pub(crate) order: O,
    pub(crate) frontier: Frontier<T, C, P, E, K>,
}

impl<O, T, C, P, E, K: Layout> BestFirst<O, T, C, P, E, K> {
    #[inline]
    pub(crate) fn new(order: O) -> Self {
        Self { order, frontier: Frontier::default() }
    }

    #[inline(always)]
    pub(crate) fn side<'a, S, D: Direction<S>>(
        &'a mut self,
        space: &'a S,
        waiting: &'a mut WaitingOf<S, D>,
    ) -> Side<'a, S, O, D, K>
    where
        S: StateSpace<State = T, Cost = C>,
        O: Order<S, Priority = P, Estimate = E>,
    {
        Side { it: &mut self.frontier, order: &mut self.order, space, waiting }
    }
}

impl<O, T, C, P, E, L: Layout> Relayout for BestFirst<O, T, C, P, E, L> {
    type In<K: Layout> = BestFirst<O, T, C, P, E, K>;

    fn relayout<K: Layout>(self) -> Self::In<K> {
        BestFirst::new(self.order)
    }
}

impl<S: StateSpace, O: Order<S, Priority = P, Estimate = E>, P, E, K: Storage<S>> Engine<S>
    for BestFirst<O, S::State, S::Cost, P, E, K>
{
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        self.side::<S, Forward>(space, &mut Waiting::default()).start(budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        self.order.answer(&mut self.frontier, space, budget)
    }

    fn usage(&self) -> Usage {
        self.frontier.usage() + self.order.usage()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, limits: &Limits) -> Nearest<S> {
        self.frontier.tree(space).closest(heuristic, limits)
    }
}

impl<S: StateSpace, O: Bounding<S, Estimate = E>, E: Copy + PartialOrd, K: Storage<S>> SolveAll<S>
    for BestFirst<O, S::State, S::Cost, S::Cost, E, K>
{
    fn search_all(&mut self, space: &S, budget: &mut Budget<'_, S>) -> FoundAll<S> {
        self.side::<S, Forward>(space, &mut Waiting::default()).start(budget)?;
        answers::all_solutions(&mut self.frontier, &mut self.order, space, budget)
    }
}

/// An order without estimates settles states by their cost.
impl<S: StateSpace, O: Bounding<S, Estimate = ()>, K: Storage<S>> Flood<S>
    for BestFirst<O, S::State, S::Cost, S::Cost, (), K>
{
    type Distance = S::Cost;
    type Layout = K;
    type Scratch = WaitingOf<S, Forward>;
    const GUARANTEE: Guarantee = Guarantee::Optimal(Condition::NoNegativeCost);

    fn begin(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        self.side::<S, Forward>(space, &mut Waiting::default()).start(budget)
    }

    #[inline]
    fn settle(
        &mut self,
        space: &S,
        waiting: &mut Self::Scratch,
        budget: &mut Budget<'_, S>,
        mut visit: impl FnMut(&S::State, NodeId, S::Cost) -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        let mut side = self.side::<S, Forward>(space, waiting);
        while side.it.is_mid_batch() {
            side.expand_or(None, side.waits(), budget)?;
        }
        let cost = side.close_best()?;
        // A state that is left out may be nearer than this one, or be left out for good.
        let is_doubtful = |budget: &mut Budget<'_, S>| match cost.or(budget.cap()) {
            Some(cost) => budget.overflows().may_undercut(cost),
            None => !budget.overflows().is_empty(),
        };
        if is_doubtful(budget) && {
            side.review(budget);
            is_doubtful(budget)
        } {
            return Err(Error::Overflow.into());
        }
        let Some(cost) = cost else {
            side.review(budget);
            return Ok(false);
        };
        refuse_disorder(cost)?;
        side.close_equals(cost, |_| false)?;
        for (handle, label) in &side.it.batch {
            visit(side.it.store.state(handle), label.id, label.cost)?;
        }
        Ok(true)
    }

    fn store(&mut self) -> &mut Store<S::State, Node<S::Cost>, K> {
        &mut self.frontier.store
    }
}
