//! The cheapest path of a space without cycles, from the least cost that remains at each state.

use std::fmt::Debug;

use super::topological::{Labels, Rest};
use super::{Edge, Memoized, Policy};
use crate::answers::{FoundAll, SolveAll, build_by_label, build_cheapest};
use crate::model::{Cost, Error, Halt, StateSpace, each_successor, lesser};
use crate::run::{Budget, Condition, Engine, Found, Guarantee, Solution, SolutionOf};
use crate::storage::{Handle, Layout, Relayout, Storage, Usage, grow};

const OPTIMAL: Guarantee = Guarantee::Optimal(Condition::Always);

/// The machine of memoized DP.
#[derive(Debug)]
pub struct CheapestRest<T, C, K: Layout> {
    machine: Memoized<T, (), C, Rest<C>, Rest<C>, K>,
    policy: LeastRest<T, K>,
    /// The costs from the starts, where the sums from the goals will not do.
    labels: Option<Labels<C>>,
}

impl<T, C, K: Layout> Default for CheapestRest<T, C, K> {
    fn default() -> Self {
        let policy = LeastRest { keeps_order: false, has_overflowed: false, order: Vec::new() };
        Self { machine: Memoized::new(), policy, labels: None }
    }
}

impl<T, C, L: Layout> Relayout for CheapestRest<T, C, L> {
    type In<K: Layout> = CheapestRest<T, C, K>;

    fn relayout<K: Layout>(self) -> Self::In<K> {
        CheapestRest::default()
    }
}

/// Values a state at the least cost from it to a goal.
#[derive(Debug)]
struct LeastRest<T, K: Layout> {
    keeps_order: bool,
    has_overflowed: bool,
    /// The states that lead to a goal, each after all that it leads to.
    order: Vec<Handle<T, K>>,
}

impl<S: StateSpace, K: Layout> Policy<S, K> for LeastRest<S::State, K> {
    type Value = Rest<S::Cost>;
    type Partial = Rest<S::Cost>;
    type Note = ();

    #[inline]
    fn note(_: S::Action, _: &S::State) {}

    #[inline]
    fn goal(&mut self, _: &S::State) -> Result<Self::Value, Halt> {
        Ok(Rest::AtLeast(S::Cost::ZERO))
    }

    #[inline]
    fn begin(&mut self, space: &S, state: &S::State) -> Self::Value {
        let may_end = space.passes_goals() && space.is_goal(state);
        if may_end { Rest::AtLeast(S::Cost::ZERO) } else { Rest::DeadEnd }
    }

    #[inline(always)]
    fn add(
        &mut self,
        least: &mut Self::Value,
        Edge { cost, value, .. }: Edge<(), S::Cost, Self::Value>,
    ) -> Result<(), Halt> {
        let Rest::AtLeast(rest) = value else {
            if value == Rest::Unbounded {
                *least = value;
            }
            return Ok(());
        };
        let total = cost.checked_add(rest).or_else(|| {
            std::hint::cold_path();
            self.has_overflowed = true;
            let (less, more) = if cost < rest { (cost, rest) } else { (rest, cost) };
            (less >= S::Cost::ZERO).then_some(more)
        });
        *least = match (*least, total) {
            (Rest::AtLeast(least), Some(total)) => Rest::AtLeast(lesser(least, total)),
            (Rest::DeadEnd, Some(total)) => Rest::AtLeast(total),
            (Rest::Unbounded, _) | (_, None) => Rest::Unbounded,
        };
        Ok(())
    }

    #[inline]
    fn end(&mut self, _: &S::State, least: Self::Value) -> Result<Self::Value, Halt> {
        Ok(least)
    }

    #[inline]
    fn finished(&mut self, handle: Handle<S::State, K>, rest: Self::Value) -> Result<(), Halt> {
        match self.keeps_order && rest != Rest::DeadEnd {
            true => grow::push(&mut self.order, handle),
            false => Ok(()),
        }
    }

    fn usage(&self, heap: usize, _: usize) -> Usage {
        let heap = if std::mem::needs_drop::<Handle<S::State, K>>() { heap } else { 0 };
        let states = self.order.len();
        Usage::of_slice(&self.order)
            + Usage::new(0, states * heap)
            + Labels::<S::Cost>::usage(states)
    }
}

impl<T: Clone + Debug, C: Cost, K: Layout> CheapestRest<T, C, K> {
    fn start<S>(
        &mut self,
        space: &S,
        keeps_order: bool,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        K: Storage<S>,
    {
        self.policy.order.clear();
        (self.policy.keeps_order, self.policy.has_overflowed) = (keeps_order, false);
        self.labels = None;
        self.machine.start(space, budget)
    }

    /// The least cost from a start to a goal.
    fn least<S>(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Result<Option<C>, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        K: Storage<S>,
    {
        loop {
            self.machine.run(space, budget, &mut self.policy)?;
            if self.policy.keeps_order {
                break;
            }
            if !self.policy.has_overflowed {
                return Ok(self.machine.starts().filter_map(Rest::cost).reduce(lesser));
            }
            self.start(space, true, budget)?;
        }
        let usage = self.machine.usage::<S, _>(&self.policy);
        let (rests, order) = (&self.machine.store, &self.policy.order);
        let labels = match &mut self.labels {
            Some(labels) => labels,
            None => self.labels.insert(Labels::start(space, rests, order, budget)?),
        };
        labels.run(space, rests, order, budget, usage)
    }

    /// The cost that remains after a move that keeps to an optimal path, given what remained
    /// before it and its cost.
    fn rest_after<S>(
        &self,
        space: &S,
        (before, step): (C, C),
        state: &T,
        by_class: bool,
    ) -> Option<C>
    where
        S: StateSpace<State = T, Cost = C>,
        K: Storage<S>,
    {
        let class = by_class.then(|| space.canonical(state)).flatten();
        let rest = self.machine.store.find(space, class.as_ref().unwrap_or(state))?.1?.cost()?;
        (step.checked_add(rest)? == before).then_some(rest)
    }

    fn cheapest_path<S>(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        K: Storage<S>,
    {
        let Some(least) = self.least(space, budget)? else { return Ok(None) };
        let by_class = budget.settings.symmetry;
        if let Some(labels) = &self.labels {
            return labels.solution(space, &self.machine.store, OPTIMAL, by_class).map(Some);
        }
        let start = space.starts().into_iter().find_map(|start| {
            Some((self.rest_after(space, (least, C::ZERO), &start, by_class)?, start))
        });
        let (mut rest, mut state) =
            start.ok_or_else(|| Halt::replay(&format_args!("the start")))?;
        let (mut states, mut actions, mut cost) = (Vec::new(), Vec::new(), C::ZERO);
        while !(space.is_goal(&state) && rest == C::ZERO) {
            let mut chosen = None;
            each_successor(space, &state, |action, next, step| {
                if chosen.is_none() {
                    let after = self.rest_after(space, (rest, step), &next, by_class);
                    chosen = after.map(|after| (action, next, step, after));
                }
                Ok(())
            })?;
            let chosen = chosen.filter(|_| states.len() < self.machine.store.len());
            let (action, next, step, after) = chosen.ok_or_else(|| Halt::replay(&state))?;
            (rest, cost) = (after, cost.checked_add(step).ok_or(Error::Overflow)?);
            grow::push(&mut actions, action)?;
            grow::push(&mut states, std::mem::replace(&mut state, next))?;
        }
        grow::push(&mut states, state)?;
        Ok(Some(Solution { states, actions, cost, guarantee: OPTIMAL }))
    }
}

/// Without negative costs, Dijkstra's algorithm can leave out what lies beyond a cap.
fn declines_cap<S: StateSpace>(budget: &mut Budget<'_, S>) -> bool {
    budget.findings.declines_cap = !S::Cost::SIGNED && budget.cap().is_some();
    budget.findings.declines_cap
}

impl<S: StateSpace, K: Storage<S>> Engine<S> for CheapestRest<S::State, S::Cost, K> {
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        if declines_cap(budget) {
            return Ok(None);
        }
        self.start(space, S::Cost::ROUNDS, budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        self.cheapest_path(space, budget)
    }

    fn usage(&self) -> Usage {
        self.machine.usage::<S, _>(&self.policy)
    }
}

impl<S: StateSpace, K: Storage<S>> SolveAll<S> for CheapestRest<S::State, S::Cost, K> {
    fn search_all(&mut self, space: &S, budget: &mut Budget<'_, S>) -> FoundAll<S> {
        if declines_cap(budget) {
            return Ok(None);
        }
        self.start(space, S::Cost::ROUNDS, budget)?;
        let Some(least) = self.least(space, budget)? else { return Ok(None) };
        let held = Engine::<S>::usage(self);
        if let Some(labels) = &self.labels {
            let cost_of = |state: &S::State| labels.cost_of(space, &self.machine.store, state);
            return build_cheapest(space, budget, held, OPTIMAL, least, &cost_of).map(Some);
        }
        // A start is a move of no cost.
        let rest_after = |from: Option<_>, state: &S::State| {
            self.rest_after(space, from.unwrap_or((least, S::Cost::ZERO)), state, false)
        };
        build_by_label(space, budget, held, OPTIMAL, rest_after).map(Some)
    }
}
