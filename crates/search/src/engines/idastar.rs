//! Iterative-deepening A*.

use std::hash::Hash;

use super::order::{checked, total};
use crate::cost::beats;
use crate::direction::each_successor;
use crate::error::{refuse_known_negative, refuse_negative};
use crate::solution::replay;
use crate::stores::hash;
use crate::{
    Budget, Condition, Cost, Engine, Guarantee, Halt, Heuristic, SolutionOf, StateSpace, Usage,
    grow,
};

/// IDA*: the cheapest path, if no cost is negative and the heuristic never overestimates.
///
/// It repeats a depth-first search with a rising limit on g + h, and stores only the current path.
/// It suits a good heuristic and few distinct costs. It recognises a state only on that path, so
/// where many paths lead to one state, as on a grid, it takes exponential time.
///
/// ```
/// use search::{Engine, IdaStar, estimate, space};
///
/// let line = space(0, |&n: &i32| [("back", n - 1, 1), ("on", n + 2, 1)], |&n| n == 7);
/// let outcome = IdaStar::new(estimate(&line, |n| (7 - n) / 2)).solve(&line)?;
/// assert_eq!(outcome.cost(), Some(5));
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Debug)]
pub struct IdaStar<H, T, C> {
    heuristic: H,
    stack: Vec<Frame<T, C>>,
    path: Path<T>,
}

/// A state that is still to be visited.
#[derive(Debug)]
struct Frame<T, C> {
    state: T,
    cost: C,
    estimate: C,
    depth: u32,
}

impl<H, T, C> IdaStar<H, T, C> {
    /// An engine that follows `heuristic`, for states `T` and costs `C`.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, stack: Vec::new(), path: Path::default() }
    }

    fn held(stack: &[Frame<T, C>], path: &Path<T>) -> Usage {
        let heap = path.steps.len() + stack.len();
        Usage::new(heap, heap * path.largest_heap)
            + Usage::of_slice(stack)
            + Usage::of_slice(&path.steps)
    }
}

impl<S: StateSpace, H: Heuristic<S>> Engine<S> for IdaStar<H, S::State, S::Cost> {
    fn search(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        refuse_known_negative(space)?;
        self.path.largest_heap = 0;
        let mut limit = S::Cost::ZERO;
        loop {
            budget.prove(limit);
            match self.deepen(space, limit, budget)? {
                Pass::Found => break,
                Pass::CutAt(Some(next)) => limit = next,
                Pass::CutAt(None) => return Ok(None),
            }
        }
        let (steps, guarantee) = (&self.path.steps, Guarantee::Optimal(Condition::Admissible));
        replay(space, steps.len(), guarantee, |at, _, state| steps[at].state == *state).map(Some)
    }

    fn usage(&self) -> Usage {
        Self::held(&self.stack, &self.path)
    }
}

enum Pass<C> {
    /// The path ends at a goal.
    Found,
    /// The least g + h that was over the limit.
    CutAt(Option<C>),
}

impl<H, T: Clone + Eq + Hash + std::fmt::Debug, C: Cost> IdaStar<H, T, C> {
    /// One depth-first search of the paths whose g + h stays within `limit`.
    fn deepen<S>(
        &mut self,
        space: &S,
        limit: C,
        budget: &mut Budget<'_, S>,
    ) -> Result<Pass<C>, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        H: Heuristic<S>,
    {
        let Self { heuristic, stack, path } = self;
        let mut cut = Cut { limit, least: None, overflowed: false };
        stack.clear();
        path.reset();
        for state in space.starts() {
            if let Some(estimate) = checked(&state, heuristic.estimate(space, &state))?
                && cut.admits(total(C::ZERO, estimate))
            {
                grow::push(stack, Frame { state, cost: C::ZERO, estimate, depth: 0 })?;
            }
        }
        while let Some(Frame { state, cost, estimate, depth }) = stack.pop() {
            path.largest_heap = path.largest_heap.max(space.heap_bytes(&state));
            if !path.extend(depth as usize, state)? {
                continue;
            }
            // The first state counts as its own predecessor.
            let [state, before] =
                [depth, depth.saturating_sub(1)].map(|at| &path.steps[at as usize].state);
            if space.is_goal(state) {
                return Ok(Pass::Found);
            }
            budget.expand(1, || Self::held(stack, path))?;
            budget.show(space, state, Some(cost));
            let moves = each_successor(
                space,
                state,
                #[inline(always)]
                |action, next, step| {
                    refuse_negative(state, step)?;
                    if next == *before {
                        return Ok(());
                    }
                    let after = heuristic.estimate_after(space, state, estimate, &action, &next);
                    let Some(estimate) = checked(&next, after)? else { return Ok(()) };
                    let cost = cost.checked_add(step);
                    if cut.admits(cost.and_then(|cost| total(cost, estimate)))
                        && let Some(cost) = cost
                    {
                        grow::push(stack, Frame { state: next, cost, estimate, depth: depth + 1 })?;
                    }
                    Ok(())
                },
            )?;
            budget.generate(moves);
        }
        if cut.overflowed {
            budget.set_aside();
        }
        Ok(Pass::CutAt(cut.least))
    }
}

/// The limit of one pass, and what it has cut off.
struct Cut<C> {
    limit: C,
    least: Option<C>,
    overflowed: bool,
}

impl<C: Cost> Cut<C> {
    #[inline(always)]
    fn admits(&mut self, total: Option<C>) -> bool {
        match total {
            Some(total) if !beats(self.limit, total) => return true,
            Some(total) if self.least.is_none_or(|least| total < least) => self.least = Some(total),
            Some(_) => {}
            None => self.overflowed = true,
        }
        false
    }
}

/// The current path, chained by hash so that a repeated state is seen without a scan.
#[derive(Debug)]
struct Path<T> {
    steps: Vec<PathStep<T>>,
    /// For each chain, one more than the depth of its last state, or zero.
    heads: Box<[u32; CHAINS]>,
    largest_heap: usize,
}

const CHAINS: usize = 4096;

#[derive(Debug)]
struct PathStep<T> {
    state: T,
    chain: u32,
    earlier: u32,
}

impl<T> Default for Path<T> {
    fn default() -> Self {
        Self { steps: Vec::new(), heads: Box::new([0; CHAINS]), largest_heap: 0 }
    }
}

impl<T: Eq + Hash> Path<T> {
    fn reset(&mut self) {
        self.truncate(0);
    }

    #[inline(always)]
    fn truncate(&mut self, len: usize) {
        while self.steps.len() > len
            && let Some(step) = self.steps.pop()
        {
            self.heads[step.chain as usize % CHAINS] = step.earlier;
        }
    }

    /// Makes `state` the one at `depth`, unless it is on the path above.
    #[inline(always)]
    fn extend(&mut self, depth: usize, state: T) -> Result<bool, Halt> {
        self.truncate(depth);
        let chain = hash(&state) as usize % CHAINS;
        let earlier = self.heads[chain];
        let mut link = earlier;
        while let Some(step) = self.steps.get((link as usize).wrapping_sub(1)) {
            if step.state == state {
                return Ok(false);
            }
            link = step.earlier;
        }
        grow::push(&mut self.steps, PathStep { state, chain: chain as u32, earlier })?;
        self.heads[chain] = depth as u32 + 1;
        Ok(true)
    }
}
