//! EES: explicit estimation search, of Thayer and Ruml (2011).

use crate::machines::Waiting;
use crate::machines::best_first::{BestFirst, FrontierOf, Order, Reached, Side, Sighting};
use crate::model::{Forward, Halt, Heuristic, Scalar, StateSpace, refuse_bad_weight};
use crate::run::{Budget, Condition, Found, Guarantee};
use crate::solver::Solver;
use crate::storage::{Hashed, NodeId, PriorityQueue, Storage, Usage, grow};

/// A path is taken to bring the goal nearer by at least this much a move, which keeps d̂ finite.
const LEAST_PROGRESS: f64 = 0.01;

/// EES: a path that costs at most `weight` times the least, if no cost is negative and the
/// heuristic never overestimates.
///
/// It corrects the heuristic, and an estimate of the moves left, by their mean error per move on the
/// path to a state. Among the states that then seem within the factor, it expands the one that seems
/// fewest moves from a goal, as long as the admissible heuristic proves the factor. It pays where moves differ
/// much in cost. The factor holds only up to the rounding of `f64`.
///
/// ```
/// use search::{Ees, estimate, space};
///
/// let line = space(0, |&n: &u32| [("step", n + 1, 1), ("leap", n + 5, 6)], |&n| n == 10);
/// let mut engine = Ees::new(estimate(&line, |n| n.abs_diff(10)), 1.5).with_moves_left(|n: &u32| n.abs_diff(10).div_ceil(5));
/// assert_eq!(engine.solve(&line)?.cost(), Some(12));
/// # Ok::<(), search::Error>(())
/// ```
pub type Ees<H, T, C, D = fn(&T) -> u32, K = Hashed> =
    Solver<BestFirst<Choice<H, T, C, D>, T, C, C, Estimates<C>, K>>;

/// What is known of a state besides its cost. Ties in f go by `h`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Estimates<C> {
    h: C,
    moves_left: Option<u32>,
    depth: u32,
}

#[derive(Debug)]
struct Candidate<T, C> {
    /// The state, if the store does not keep it.
    state: Option<T>,
    id: NodeId,
    cost: C,
    estimates: Estimates<C>,
}

/// The order. The machine's queue is by f, and the `focus` has the others.
#[derive(Debug)]
pub struct Choice<H, T, C, D> {
    heuristic: H,
    moves_left: Option<D>,
    weight: f64,
    keeps_states: bool,
    candidates: Vec<Candidate<T, C>>,
    focus: Focus,
}

/// The places of the candidates. One stays in a queue until it is found to be stale.
#[derive(Debug, Default)]
struct Focus {
    /// Every open state by f̂, then d̂.
    open: PriorityQueue<f64, f64, usize>,
    /// Those whose f̂ was near enough the least, by d̂, then f̂.
    focal: PriorityQueue<f64, f64, usize>,
    /// The others, by f̂.
    outside: PriorityQueue<f64, f64, usize>,
}

impl<H, T, C> Ees<H, T, C> {
    /// An engine that follows `heuristic`. A `weight` that is below 1 or not finite makes every
    /// search fail with [`Error::Setting`](crate::Error::Setting).
    pub fn new(heuristic: H, weight: f64) -> Self {
        Self::of(BestFirst::new(Choice::new(heuristic, weight, None)))
    }

    /// The same engine with an estimate of the number of moves from a state to a goal, which need
    /// not be admissible. Without one it divides the heuristic by the mean cost of the moves so far.
    pub fn with_moves_left<D: Fn(&T) -> u32>(self, moves_left: D) -> Ees<H, T, C, D> {
        let with =
            |old: Choice<_, _, _, _>| Choice::new(old.heuristic, old.weight, Some(moves_left));
        self.map(|engine| BestFirst::new(with(engine.order)))
    }
}

impl<H, T, C, D> Choice<H, T, C, D> {
    fn new(heuristic: H, weight: f64, moves_left: Option<D>) -> Self {
        let (candidates, focus) = Default::default();
        Self { heuristic, moves_left, weight, keeps_states: true, candidates, focus }
    }
}

impl<S: StateSpace<Cost: Scalar>, H: Heuristic<S>, D: Fn(&S::State) -> u32> Order<S>
    for Choice<H, S::State, S::Cost, D>
{
    type Priority = S::Cost;
    type Estimate = Estimates<S::Cost>;

    fn begin(&mut self) -> Result<(), Halt> {
        self.keeps_states = true;
        self.candidates.clear();
        self.focus.clear();
        refuse_bad_weight(self.weight)
    }

    fn estimate(
        &self,
        seen: Sighting<'_, S, Self::Estimate>,
    ) -> Result<Option<Self::Estimate>, Halt> {
        let Sighting { space, state, arrival } = seen;
        let depth = arrival.map_or(0, |(_, before, _)| before.depth + 1);
        let arrival = arrival.map(|(parent, before, action)| (parent, before.h, action));
        let moves_left = self.moves_left.as_ref().map(|moves_left| moves_left(state));
        let h = Sighting { space, state, arrival }.by(&self.heuristic)?;
        Ok(h.map(|h| Estimates { h, moves_left, depth }))
    }

    fn rest(estimates: Self::Estimate) -> Option<S::Cost> {
        Some(estimates.h)
    }

    fn priority(
        &mut self,
        reached: Reached<'_, S, Self::Estimate>,
    ) -> Result<Option<S::Cost>, Halt> {
        let Reached { state, id, cost, estimate: estimates, total } = reached;
        let start = self.candidates.first().map_or(estimates, |start| start.estimates);
        self.focus.push(estimates.corrected(cost, start), self.candidates.len())?;
        let state = self.keeps_states.then(|| state.clone());
        grow::push(&mut self.candidates, Candidate { state, id, cost, estimates })?;
        Ok(Some(total))
    }

    fn guarantee(&self, heuristic: Condition) -> Guarantee {
        Guarantee::WithinFactor(self.weight, heuristic)
    }

    fn answer<K: Storage<S>>(
        &mut self,
        frontier: &mut FrontierOf<S, Self, K>,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Found<S> {
        self.keeps_states = K::IS_DENSE;
        let waiting = &mut Waiting::default();
        let mut side = Side::<S, Self, Forward, K> { it: frontier, order: self, space, waiting };
        let goal = loop {
            if side.it.is_mid_batch() {
                side.expand(budget)?;
            }
            let Some(least_f) = side.least_priority()? else { break None };
            budget.prove(least_f);
            let (Choice { weight, candidates, focus, .. }, store) =
                (&mut *side.order, &side.it.store);
            let is_stale = |at: usize| {
                let Candidate { id, cost, .. } = candidates[at];
                store.get(id).is_none_or(|node| node.is_flagged() || node.cost() != cost)
            };
            match focus.select(*weight, least_f.to_f64(), &is_stale)?.map(|at| &candidates[at]) {
                Some(&Candidate { ref state, id, estimates, .. }) => {
                    let token = store.token(id, state.as_ref()).ok_or_else(|| Halt::replay(&id))?;
                    side.close(token, estimates)?;
                }
                None => side.close_best().map(drop)?,
            }
            if let (state, label) = side.best()
                && space.is_goal(state)
            {
                break Some(label.id);
            }
        };
        side.review(budget);
        goal.map_or(Ok(None), |goal| {
            frontier.tree(space).path(goal, Order::<S>::guarantee(self, Condition::Admissible))
        })
    }

    fn usage(&self) -> Usage {
        Usage::of_slice(&self.candidates) + self.focus.usage()
    }
}

impl<C: Scalar> Estimates<C> {
    /// f̂, which is never below f, and d̂. The errors of the single moves of a path add up to what it
    /// has gained on the `start` in f, and in depth plus d.
    fn corrected(self, cost: C, start: Self) -> (f64, f64) {
        let (g, depth) = (cost.to_f64(), f64::from(self.depth));
        let h = |of: Self| of.h.to_f64().max(0.0);
        let mean_move = if g > 0.0 { g / depth } else { 1.0 };
        let d = |of: Self| of.moves_left.map_or(h(of) / mean_move, f64::from);
        let mean_error = |sum: f64| sum.max(0.0) / (depth + 1.0);
        let d_hat = d(self) / (1.0 - mean_error(depth + d(self) - d(start))).max(LEAST_PROGRESS);
        let f_hat = g + h(self) + d_hat * mean_error(g + h(self) - h(start));
        (f_hat.min(f64::MAX), d_hat.min(f64::MAX))
    }
}

impl Focus {
    fn clear(&mut self) {
        self.open.clear();
        self.focal.clear();
        self.outside.clear();
    }

    fn usage(&self) -> Usage {
        self.open.usage() + self.focal.usage() + self.outside.usage()
    }

    fn push(&mut self, (f_hat, d_hat): (f64, f64), place: usize) -> Result<(), Halt> {
        self.open.push(f_hat, d_hat, place)?;
        self.outside.push(f_hat, d_hat, place)
    }

    /// The state of the least d̂ or else that of the least f̂, if `least_f` proves it within the factor.
    fn select(
        &mut self,
        weight: f64,
        least_f: f64,
        is_stale: &dyn Fn(usize) -> bool,
    ) -> Result<Option<usize>, Halt> {
        while self.open.pop_if(|entry| is_stale(entry.item))?.is_some() {}
        let Some(&best) = self.open.peek()? else { return Ok(None) };
        let (likely, proved) = (weight * best.priority, weight * least_f);
        if best.priority > proved {
            return Ok(None);
        }
        while let Some(entry) = self.outside.pop_if(|entry| entry.priority <= likely)? {
            self.focal.push(entry.estimate, entry.priority, entry.item)?;
        }
        while let Some(&entry) = self.focal.peek()? {
            if !is_stale(entry.item) {
                if entry.estimate <= likely {
                    return Ok(Some(if entry.estimate <= proved { entry.item } else { best.item }));
                }
                self.outside.push(entry.estimate, entry.priority, entry.item)?;
            }
            self.focal.pop()?;
        }
        Ok(Some(best.item))
    }
}
