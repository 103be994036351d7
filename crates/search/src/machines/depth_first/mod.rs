//! The depth-first loop, beneath IDA* and branch and bound.
//!
//! Forced inlining here and in the modules below keeps one expansion in one function, with its
//! costs in registers.

mod answers;
pub(crate) mod moves;
#[cfg(feature = "parallel")]
pub(crate) mod parallel;
mod path;
pub(crate) mod policy;
mod table;

use std::cmp::Ordering;
use std::fmt;
use std::hash::Hash;

use self::moves::{Walk, Walker};
use self::policy::{Policy, Threshold};
use self::table::Table;
use crate::model::{
    Cost, Error, Halt, Heuristic, StateSpace, beats, checked, refuse_known_negative, text, total,
};
use crate::run::{Budget, Settings, SolutionOf};
use crate::storage::{Usage, grow};

/// The bytes that dominance or symmetry may take, unless the user says otherwise.
const PRUNING_TABLE: usize = 64 << 20;

/// A depth-first search over states `T` and costs `C`, which makes its moves by `W`.
pub(crate) struct DepthFirst<T, C, W: Walk> {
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
    /// The terms of the least sum that has overflowed.
    lost: Option<[C; 2]>,
    largest_heap: usize,
    /// Whether the top frame is a goal that has been reported, and is still to be passed.
    is_passing: bool,
}

/// A move that waits, with the cost of the path that it ends and the estimate after it.
#[derive(Clone)]
struct Frame<M, C> {
    next: M,
    cost: C,
    estimate: C,
    depth: u32,
}

impl<M, C: Cost> Frame<M, C> {
    /// The sum has been checked, so the other case never arises.
    #[inline(always)]
    fn total(&self) -> C {
        total(self.cost, self.estimate).unwrap_or(self.cost)
    }
}

impl<T, C, W: Walk> Default for DepthFirst<T, C, W> {
    fn default() -> Self {
        Self {
            starts: Vec::new(),
            starts_left: 0,
            stack: Vec::new(),
            walk: W::default(),
            costs: Vec::new(),
            table: Table::new(0, false),
            closest: None,
            lost: None,
            largest_heap: 0,
            is_passing: false,
        }
    }
}

impl<T, C, W: Walk> fmt::Debug for DepthFirst<T, C, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DepthFirst").field("waiting", &self.stack.len()).finish_non_exhaustive()
    }
}

impl<T, C, W: Walk> DepthFirst<T, C, W> {
    pub(crate) fn usage(&self) -> Usage {
        self.walk.usage(self.stack.len(), self.largest_heap)
            + Usage::of_slice(&self.stack)
            + Usage::of_slice(&self.starts)
            + Usage::of_slice(&self.costs)
            + self.table.usage()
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
        self.is_passing = false;
        (self.starts_left, self.closest, self.lost, self.largest_heap) = (0, None, None, 0);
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
        arrange::<_, _, P>(&mut self.starts);
        self.begin_pass();
        Ok(())
    }

    /// Searches on in a pass of IDA*, and gives the path if it finds one.
    pub(crate) fn pass<S, H>(
        &mut self,
        space: &S,
        heuristic: &H,
        threshold: &mut Threshold<C>,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        W: Walker<S, H>,
    {
        let goal = self.first_goal::<S, H>(space, heuristic, (threshold, budget.cap()), budget)?;
        goal.map(|cost| self.solution(space, cost, self.guarantee())).transpose()
    }

    /// As [`step`](Self::step), for the next goal that is within the threshold and the cap.
    fn first_goal<S, H>(
        &mut self,
        space: &S,
        heuristic: &H,
        (threshold, cap): (&mut Threshold<C>, Option<C>),
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<C>, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        W: Walker<S, H>,
    {
        loop {
            // A bound on a gain need not be zero at a goal, and a cost may tie with the threshold
            // but not with the cap.
            match self.step::<S, H, _>(space, heuristic, threshold, budget)? {
                Some(cost) if !threshold.admits(cost) => {}
                Some(cost) if cap.is_some_and(|cap| beats(cap, cost)) => threshold.cut(cost),
                ending => return Ok(ending),
            }
        }
    }

    /// Searches on to the next goal and gives its cost, or `None` at the end of the pass. After a
    /// goal or a stop it can be called again.
    pub(crate) fn step<S, H, P: Policy<C>>(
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
        let result = self.descend::<S, H, P>(space, heuristic, policy, budget);
        if let Some([cost, more]) = self.lost {
            budget.overflows().add(None, [cost, more], [cost, more]);
        }
        result
    }

    #[inline(never)]
    fn descend<S, H, P: Policy<C>>(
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
        loop {
            let Some(frame) = self.stack.pop() else {
                match self.push_start(space, heuristic, policy)? {
                    true => continue,
                    false => return Ok(None),
                }
            };
            let passes = C::MAXIMISES && space.passes_goals();
            let is_passing = passes && std::mem::take(&mut self.is_passing);
            if P::IMPROVES && !policy.admits(frame.total()) {
                continue;
            }
            let Frame { next, cost, estimate, depth } = frame;
            let (made, repeat) = self.walk.enter(space, depth as usize, next)?;
            if C::MAXIMISES {
                self.note_gain(space, depth as usize, cost, repeat)?;
            }
            if repeat.is_some() {
                continue;
            }
            let state = self.walk.state();
            self.largest_heap = self.largest_heap.max(space.heap_bytes(state));
            if space.is_goal(state) && !(passes && (is_passing || !policy.admits(cost))) {
                if passes {
                    self.stack.push(Frame { next: self.walk.again(made), cost, estimate, depth });
                    self.is_passing = true;
                }
                return Ok(Some(cost));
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
            let Self { stack, walk, lost, .. } = self;
            let first_child = stack.len();
            let moves = walk.children(
                space,
                heuristic,
                (&made, estimate),
                !has_table,
                #[inline(always)]
                |next, step, estimate| {
                    let Some(cost) = cost.checked_add(step) else {
                        return set_aside(lost, [cost, step], estimate);
                    };
                    let Some(total) = total(cost, estimate) else {
                        return set_aside(lost, [cost, estimate], C::ZERO);
                    };
                    match policy.admits(total) {
                        true => grow::push(stack, Frame { next, cost, estimate, depth: depth + 1 }),
                        false => Ok(()),
                    }
                },
            )?;
            arrange::<_, _, P>(&mut stack[first_child..]);
            budget.generate(moves);
            if !C::MAXIMISES && self.closest.is_none_or(|closest| (estimate, cost) < closest) {
                self.save_closest(estimate, cost)?;
            }
        }
    }

    /// Puts the next start that `policy` admits on the stack, and says whether there was one.
    #[cold]
    fn push_start<S, H>(
        &mut self,
        space: &S,
        heuristic: &H,
        policy: &mut impl Policy<C>,
    ) -> Result<bool, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        W: Walker<S, H>,
    {
        while let Some(left) = self.starts_left.checked_sub(1) {
            self.starts_left = left;
            if policy.admits(self.starts[left].total()) {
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

    /// Keeps the path's costs, and fails if it has come back to the depth `repeat` with a gain.
    #[inline(always)]
    fn note_gain<S, H>(
        &mut self,
        space: &S,
        depth: usize,
        cost: C,
        repeat: Option<usize>,
    ) -> Result<(), Halt>
    where
        S: StateSpace<State = T>,
        W: Walker<S, H>,
    {
        if let Some(at) = repeat
            && beats(cost, self.costs[at])
        {
            return Err(gaining_cycle(&self.walk.states(space, false)[at..]));
        }
        self.costs.truncate(depth);
        grow::push(&mut self.costs, cost)
    }

    /// The least g + h of what this pass has still to search.
    pub(crate) fn least_waiting(&self) -> Option<C> {
        let starts = self.starts[..self.starts_left].iter().map(Frame::total);
        starts.chain(self.stack.iter().map(Frame::total)).reduce(|a, b| if b < a { b } else { a })
    }
}

#[cold]
fn gaining_cycle(states: &[impl fmt::Debug]) -> Halt {
    Error::NegativeCycle { states: states.iter().map(text).collect() }.into()
}

/// Keeps the terms of a sum that overflowed, if it is the least so far. `estimate` is still to come.
#[cold]
fn set_aside<C: Cost>(least: &mut Option<[C; 2]>, terms: [C; 2], estimate: C) -> Result<(), Halt> {
    // A path that is lost at a loss may yet gain, so its sum bounds nothing.
    if C::MAXIMISES && estimate < C::ZERO {
        return Err(Error::Overflow.into());
    }
    if least.is_none_or(|least| C::cmp_sums(terms, least) == Some(Ordering::Less)) {
        *least = Some(terms);
    }
    Ok(())
}

/// Puts the frame to search first at the top: the model's first, or for a policy that improves on
/// its solutions, the first of the least g + h.
#[inline(always)]
fn arrange<M, C: Cost, P: Policy<C>>(frames: &mut [Frame<M, C>]) {
    match frames {
        [] | [_] => {}
        [first, second] if P::IMPROVES && second.total() < first.total() => {}
        [first, second] => std::mem::swap(first, second),
        _ if P::IMPROVES => sort_best_last(frames),
        _ => frames.reverse(),
    }
}

/// Shell sort, which is insertion sort on a few children, and small to compile.
fn sort_best_last<M, C: Cost>(frames: &mut [Frame<M, C>]) {
    frames.reverse();
    let mut gap = if frames.len() > 32 { frames.len() / 3 } else { 1 };
    loop {
        for mut at in gap..frames.len() {
            while at >= gap && frames[at - gap].total() < frames[at].total() {
                frames.swap(at - gap, at);
                at -= gap;
            }
        }
        if gap == 1 {
            return;
        }
        gap = (gap * 5 / 11) | 1;
    }
}
