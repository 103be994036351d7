//! The cheapest path of a space without cycles, from the least cost that remains at each state.

use std::fmt::Debug;

use super::topological::{Labels, Rest};
use super::{Edge, Memoized, Policy, evaluate};
use crate::answers::{FoundAll, SolveAll, build_by_label, build_cheapest};
use crate::model::{Cost, Direction, Error, Forward, Halt, StateSpace, lesser};
use crate::run::{Budget, Condition, Engine, Found, Guarantee, Solution, SolutionOf};
use crate::storage::{Handle, Layout, Relayout, Storage, Usage, grow};

pub(super) const OPTIMAL: Guarantee = Guarantee::Optimal(Condition::Always);

/// The machine of memoized DP.
#[derive(Debug)]
pub struct CheapestRest<T, C, K: Layout> {
    pub(super) machine: Memoized<T, (), C, Rest<C>, Rest<C>, K>,
    pub(super) policy: LeastRest<T, K>,
    /// The costs from the starts, where the sums from the goals will not do.
    labels: Option<Labels<C>>,
}

default_fields!([T, C, K: Layout] CheapestRest<T, C, K> { machine, policy, labels });
default_fields!([T, K: Layout] LeastRest<T, K> { keeps_order, has_overflowed, order });

impl<T, C, L: Layout> Relayout for CheapestRest<T, C, L> {
    type In<K: Layout> = CheapestRest<T, C, K>;

    fn relayout<K: Layout>(self) -> Self::In<K> {
        CheapestRest::default()
    }
}

/// Values a state at the least cost from it to a goal.
#[derive(Debug)]
pub(super) struct LeastRest<T, K: Layout> {
    keeps_order: bool,
    has_overflowed: bool,
    /// The states that lead to a goal, each after all that it leads to.
    pub(super) order: Vec<Handle<T, K>>,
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

/// The machine at work on a space.
pub(super) struct Valuing<'a, S: StateSpace, K: Layout> {
    pub(super) it: &'a mut CheapestRest<S::State, S::Cost, K>,
    pub(super) space: &'a S,
}

impl<S: StateSpace, K: Storage<S>> Valuing<'_, S, K> {
    /// Begins a search, unless Dijkstra's algorithm is to take it over. Without negative costs,
    /// that can leave out what lies beyond a cap.
    fn begins(&mut self, budget: &mut Budget<'_, S>) -> Result<bool, Halt> {
        budget.findings.declines_cap = !S::Cost::SIGNED && budget.cap().is_some();
        if budget.findings.declines_cap {
            return Ok(false);
        }
        self.start(S::Cost::ROUNDS, budget).map(|()| true)
    }

    #[inline(never)]
    fn start(&mut self, keeps_order: bool, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        let CheapestRest { machine, policy, labels } = self.it;
        policy.order.clear();
        (policy.keeps_order, policy.has_overflowed, *labels) = (keeps_order, false, None);
        machine.start(self.space, budget)
    }

    /// The least cost from a start to a goal.
    fn least(&mut self, budget: &mut Budget<'_, S>) -> Result<Option<S::Cost>, Halt> {
        loop {
            let CheapestRest { machine, policy, labels } = self.it;
            evaluate(machine, self.space, policy, budget)?;
            if policy.keeps_order {
                let mut labels = labels.take().map_or_else(|| self.first_labels(budget), Ok)?;
                let least = self.label(&mut labels, budget);
                self.it.labels = Some(labels);
                return least;
            } else if !policy.has_overflowed {
                return Ok(machine.starts().filter_map(Rest::cost).reduce(lesser));
            }
            self.start(true, budget)?;
        }
    }

    /// The cost that remains after a move that keeps to an optimal path, given what remained
    /// before it and its cost.
    #[inline(never)]
    fn rest_after(
        &self,
        (before, step): (S::Cost, S::Cost),
        state: &S::State,
        by_class: bool,
    ) -> Option<S::Cost> {
        let class = by_class.then(|| self.space.canonical(state)).flatten();
        let rest =
            self.it.machine.store.find(self.space, class.as_ref().unwrap_or(state))?.1?.cost()?;
        (step.checked_add(rest)? == before).then_some(rest)
    }

    /// Follows from the starts the moves that keep to the `least` cost.
    fn cheapest_path(&self, least: S::Cost, by_class: bool) -> Result<SolutionOf<S>, Halt> {
        let (space, zero) = (self.space, S::Cost::ZERO);
        let start = space
            .starts()
            .into_iter()
            .find_map(|start| Some((self.rest_after((least, zero), &start, by_class)?, start)));
        let (mut rest, mut state) =
            start.ok_or_else(|| Halt::replay(&format_args!("the start")))?;
        let (mut states, mut actions, mut cost) = (Vec::new(), Vec::new(), zero);
        while !(space.is_goal(&state) && rest == zero) {
            let mut chosen = None;
            Forward::cold_moves(space, &state, &mut |action, next, step| {
                if chosen.is_none() {
                    let after = self.rest_after((rest, step), &next, by_class);
                    chosen = after.map(|after| (action, next, step, after));
                }
            });
            let chosen = chosen.filter(|_| states.len() < self.it.machine.store.len());
            let (action, next, step, after) = chosen.ok_or_else(|| Halt::replay(&state))?;
            (rest, cost) = (after, cost.checked_add(step).ok_or(Error::Overflow)?);
            grow::push(&mut actions, action)?;
            grow::push(&mut states, std::mem::replace(&mut state, next))?;
        }
        grow::push(&mut states, state)?;
        Ok(Solution { states, actions, cost, guarantee: OPTIMAL })
    }
}

impl<S: StateSpace, K: Storage<S>> Engine<S> for CheapestRest<S::State, S::Cost, K> {
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let begins = Valuing { it: self, space }.begins(budget)?;
        if begins { self.resume(space, budget) } else { Ok(None) }
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let (mut dp, by_class) = (Valuing { it: self, space }, budget.settings.symmetry);
        let Some(least) = dp.least(budget)? else { return Ok(None) };
        match &dp.it.labels {
            Some(labels) => dp.labelled_path(labels, by_class).map(Some),
            None => dp.cheapest_path(least, by_class).map(Some),
        }
    }

    fn usage(&self) -> Usage {
        self.machine.usage::<S, _>(&self.policy)
    }
}

impl<S: StateSpace, K: Storage<S>> SolveAll<S> for CheapestRest<S::State, S::Cost, K> {
    fn search_all(&mut self, space: &S, budget: &mut Budget<'_, S>) -> FoundAll<S> {
        let mut dp = Valuing { it: self, space };
        let least = if dp.begins(budget)? { dp.least(budget)? } else { None };
        let (Some(least), held) = (least, Engine::<S>::usage(dp.it)) else { return Ok(None) };
        if let Some(labels) = &dp.it.labels {
            let cost_of = |state: &S::State| dp.cost_of(labels, state);
            return build_cheapest(space, budget, held, OPTIMAL, least, &cost_of).map(Some);
        }
        // A start is a move of no cost.
        let rest_after = |from: Option<_>, state: &S::State| {
            dp.rest_after(from.unwrap_or((least, S::Cost::ZERO)), state, false)
        };
        build_by_label(space, budget, held, OPTIMAL, rest_after).map(Some)
    }
}
