//! The depth-first loop, beneath IDA* and branch and bound.
//!
//! Forced inlining here and in the modules below keeps one expansion in one function, with its
//! costs in registers.

mod answers;
mod frames;
mod moves;
mod path;
mod plunge;
mod policy;
mod table;
#[cfg(feature = "parallel")]
mod threads;
mod walk;

use std::fmt;
use std::hash::Hash;

use self::frames::{Frame, arrange, overflow, sums};
pub(crate) use self::moves::{Applied, Copied};
use self::plunge::Plunge;
pub(crate) use self::policy::{Incumbent, Policy, Threshold, Unbounded};
use self::table::Table;
#[cfg(feature = "parallel")]
pub(crate) use self::threads::Threads;
use self::walk::Place;
pub(crate) use self::walk::{Walk, Walker};
use crate::model::{
    Cost, Error, Halt, Heuristic, StateSpace, beats, checked, lesser, refuse_known_negative, text,
};
use crate::run::{Budget, Settings};
use crate::storage::{Usage, grow};

/// The bytes that dominance or symmetry may take, unless the user says otherwise.
const PRUNING_TABLE: usize = 64 << 20;

/// A depth-first search over states `T` and costs `C`, which makes its moves by `W`.
pub struct DepthFirst<T, C, W: Walk> {
    /// The starts, last first, and how many of them this pass has still to search from.
    starts: Vec<Frame<T, C>>,
    starts_left: usize,
    /// The moves that wait, with the next at the top.
    stack: Vec<Frame<W::Move, C>>,
    walk: W,
    /// The cost at each depth, kept only where a cycle may gain.
    costs: Vec<C>,
    table: Table<T, C>,
    /// The estimate and the cost of the state that `walk` has saved the path to.
    closest: Option<(C, C)>,
    largest_heap: usize,
    plunge: Plunge,
}

default_fields!([T, C, W: Walk] DepthFirst<T, C, W> {
    starts, starts_left, stack, walk, costs, table: Table::new(0, false), closest, largest_heap,
    plunge,
});

debug_fields!([T, C, W: Walk] DepthFirst<T, C, W>);

impl<T, C, W: Walk> DepthFirst<T, C, W> {
    pub(crate) fn usage(&self) -> Usage {
        self.walk.usage(self.stack.len(), self.largest_heap)
            + Usage::of_slice(&self.stack)
            + Usage::of_slice(&self.starts)
            + Usage::of_slice(&self.costs)
            + self.table.usage()
    }

    /// The least g + h of what this pass has still to search.
    pub(crate) fn least_waiting(&self) -> Option<C>
    where
        C: Cost,
    {
        let starts = self.starts[..self.starts_left].iter().map(Frame::total);
        starts.chain(self.stack.iter().map(Frame::total)).reduce(lesser)
    }

    /// Goes back to the starts for another pass. The table keeps the costs that it has seen.
    pub(crate) fn begin_pass(&mut self) {
        self.starts_left = self.starts.len();
        self.table.begin_pass();
    }
}

impl<T: Clone + Eq + Hash + fmt::Debug, C: Cost, W: Walk> DepthFirst<T, C, W> {
    /// Begins a search under the policy `P`, with a table if the settings ask for one, or for a
    /// rule that the model has.
    #[inline(never)]
    pub(crate) fn start<S, P: Policy<C>>(
        &mut self,
        space: &S,
        heuristic: &dyn Heuristic<S>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt>
    where
        S: StateSpace<State = T, Cost = C>,
    {
        self.starts.clear();
        self.stack.clear();
        self.walk.clear();
        self.costs.clear();
        (self.starts_left, self.closest, self.largest_heap, self.plunge) = Default::default();
        let Settings { dominance, symmetry, table, .. } = budget.settings;
        let has_rule = |start| {
            (dominance && space.dominance_key(&start).is_some())
                || (symmetry && space.canonical(&start).is_some())
        };
        let table = table.unwrap_or_else(|| {
            if space.starts().into_iter().any(has_rule) { PRUNING_TABLE } else { 0 }
        });
        // While it grows the table is held one and a half times, and the path needs room too.
        self.table =
            Table::new(budget.limits().memory().map_or(table, |all| table.min(all / 2)), dominance);
        refuse_known_negative(space)?;
        for next in space.starts() {
            if let Some(estimate) = checked(&next, heuristic.estimate(space, &next))? {
                grow::push(&mut self.starts, Frame { next, cost: C::ZERO, estimate, depth: 0 })?;
            }
        }
        arrange(&mut self.starts, P::IMPROVES);
        self.begin_pass();
        Ok(())
    }

    /// Searches on to the next goal that `policy` accepts and gives its cost, or `None` at the end
    /// of the pass. It can be called again after a stop, or once `policy` has learnt of the goal.
    #[inline(never)]
    pub(crate) fn next_goal<S, H, P: Policy<C>>(
        &mut self,
        space: &S,
        heuristic: &H,
        policy: &mut P,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<C>, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        W: Walker<S, H>,
    {
        let may_plunge = P::IMPROVES && W::COPIES;
        loop {
            let is_plunging = may_plunge && self.plunge.goes_on(self.stack.len());
            let Some(frame) = self.stack.pop() else {
                match self.push_start(space, heuristic, policy, budget)? {
                    true => continue,
                    false => return Ok(None),
                }
            };
            if P::IMPROVES && !policy.admits(frame.total(), budget) {
                continue;
            }
            let Frame { next, cost, estimate, depth } = frame;
            let (made, is_repeat) = self.enter::<S, H>(space, depth, next, cost)?;
            if is_plunging {
                self.plunge.enter(depth, is_repeat);
            } else if is_repeat {
                self.plunge.has_seen_repeat = true;
                continue;
            }
            let state = self.walk.state();
            self.largest_heap = self.largest_heap.max(space.heap_bytes(state));
            if space.is_goal(state) {
                let passes = C::MAXIMISES && space.passes_goals();
                if policy.accepts(cost, budget) {
                    if is_plunging && !self.plunge.end(&mut self.stack) {
                        continue;
                    }
                    if passes && P::IMPROVES {
                        let next = self.walk.again(made);
                        grow::push(&mut self.stack, Frame { next, cost, estimate, depth })?;
                    }
                    self.plunge.since_better = 0;
                    return Ok(Some(cost));
                } else if !passes {
                    continue;
                }
            }
            let has_table = self.table.is_used();
            if has_table && self.table.skips(space, state, cost, depth, budget) {
                continue;
            }
            if let Err(stop) = budget.expand(1, || self.usage()) {
                self.stack.push(Frame { next: self.walk.again(made), cost, estimate, depth });
                self.table.is_repeating = true;
                return Err(stop);
            }
            budget.show(space, state, Some(cost));
            if let Some(best) = policy.best().filter(|_| may_plunge && !has_table) {
                if is_plunging || self.plunge.begins(self.stack.len()) {
                    let root = Frame { next: made, cost, estimate, depth };
                    self.plunge::<S, H, P>((space, heuristic), root, best, budget)?;
                    continue;
                }
                self.plunge.since_better += 1;
            }
            let (stack, before) = (&mut self.stack, self.walk.before());
            let parent = Frame { next: (before, &made, !has_table), cost, estimate, depth };
            let moves = push_children::<S, H, W, P>(
                space, heuristic, state, parent, policy, stack, budget,
            )?;
            budget.generate(moves);
            let is_closer = |(least, at): (C, C)| {
                estimate <= least && {
                    std::hint::cold_path();
                    (estimate, cost) < (least, at)
                }
            };
            if !C::MAXIMISES && self.closest.is_none_or(is_closer) {
                self.save_closest(estimate, cost)?;
            }
        }
    }

    /// Makes a move the last of the path, and says whether that repeats a state. It fails if the
    /// path has come back with a gain.
    #[inline(always)]
    fn enter<S, H>(
        &mut self,
        space: &S,
        depth: u32,
        next: W::Move,
        cost: C,
    ) -> Result<(W::Made, bool), Halt>
    where
        S: StateSpace<State = T>,
        W: Walker<S, H>,
    {
        let (made, repeat) = self.walk.enter(space, depth as usize, next)?;
        if C::MAXIMISES {
            if let Some(at) = repeat.filter(|&at| beats(cost, self.costs[at])) {
                return Err(gaining_cycle(&self.walk.states(space, false)[at..]));
            }
            self.costs.truncate(depth as usize);
            grow::push(&mut self.costs, cost)?;
        }
        Ok((made, repeat.is_some()))
    }

    /// Puts the next start that `policy` admits on the stack, and says whether there was one.
    #[cold]
    fn push_start<S, H>(
        &mut self,
        space: &S,
        heuristic: &H,
        policy: &mut impl Policy<C>,
        budget: &mut Budget<'_, S>,
    ) -> Result<bool, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        W: Walker<S, H>,
    {
        while let Some(left) = self.starts_left.checked_sub(1) {
            self.starts_left = left;
            if policy.admits(self.starts[left].total(), budget) {
                let Frame { next, cost, estimate, depth } = self.starts[left].clone();
                let next = self.walk.begin(space, heuristic, next);
                grow::push(&mut self.stack, Frame { next, cost, estimate, depth })?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[cold]
    fn save_closest<S, H>(&mut self, estimate: C, cost: C) -> Result<(), Halt>
    where
        S: StateSpace,
        W: Walker<S, H>,
    {
        self.closest = Some((estimate, cost));
        self.walk.save()
    }
}

/// Puts the moves out of `state` that `policy` admits on the stack, and counts all. As arguments of
/// their own, the state and the stack are known to the compiler not to overlap.
#[inline]
fn push_children<S: StateSpace, H, W: Walker<S, H>, P: Policy<S::Cost>>(
    space: &S,
    heuristic: &H,
    state: &S::State,
    parent: Frame<(&S::State, &W::Made, bool), S::Cost>,
    policy: &mut P,
    stack: &mut Vec<Frame<W::Move, S::Cost>>,
    budget: &mut Budget<'_, S>,
) -> Result<usize, Halt> {
    let Frame { next: (before, made, prunes), cost, estimate, depth } = parent;
    let first_child = stack.len();
    let moves = W::children(
        space,
        heuristic,
        Place { state, before, made, estimate },
        prunes,
        #[inline(always)]
        |next, step, estimate| {
            match sums(cost, step, estimate) {
                Some((cost, total)) if policy.admits(total, budget) => {
                    grow::push(stack, Frame { next, cost, estimate, depth: depth + 1 })?;
                }
                Some(_) => {}
                None => budget.set_aside(overflow(cost, step, estimate)),
            }
            Ok(())
        },
    )?;
    arrange(&mut stack[first_child..], P::IMPROVES);
    Ok(moves)
}

#[cold]
fn gaining_cycle(states: &[impl fmt::Debug]) -> Halt {
    Error::NegativeCycle { states: states.iter().map(text).collect() }.into()
}
