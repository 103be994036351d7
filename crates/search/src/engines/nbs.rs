//! NBS: near-optimal bidirectional search, of Chen, Holte, Zilles and Sturtevant (2017).

use super::astar::LeastTotal;
use crate::machines::best_first::{Halves, Side};
use crate::model::{Cost, Direction, Halt, Heuristic, Reversible, Scalar, StateSpace, lesser};
use crate::run::{Budget, Condition, Engine, Found, Limits, Nearest};
use crate::solver::Solver;
use crate::storage::{Hashed, Layout, PriorityQueue, Relayout, Storage, Token, Usage};

/// NBS, a bidirectional A*: the cheapest path, if no cost is negative and neither heuristic
/// overestimates. It needs [`Reversible`].
///
/// A path through a forward state u and a backward state v costs at least the greatest of f(u), f(v)
/// and g(u) + g(v). NBS always expands both states of a pair with the least such bound. With
/// consistent heuristics, that is at most twice the expansions that any bidirectional search needs below
/// the optimum, among those that do not rely on consistency.
///
/// ```
/// use search::{Nbs, estimate, space};
///
/// let line = space(0, |&n: &i32| [((), n - 1, 1), ((), n + 1, 1)], |&n| n == 6)
///     .reversible([6], |&n| [(n - 1, 1), (n + 1, 1)]);
/// let (to_goal, from_start) = (estimate(&line, |n| (n - 6).abs()), estimate(&line, |n| n.abs()));
/// assert_eq!(Nbs::new(to_goal, from_start).solve(&line)?.cost(), Some(6));
/// # Ok::<(), search::Error>(())
/// ```
pub type Nbs<H, G, T, C, K = Hashed> = Solver<Pairs<H, G, T, C, K>>;

impl<H, G, T, C> Nbs<H, G, T, C> {
    /// An engine with an estimate of the cost from a state to a goal, and one of the cost from a
    /// start to a state.
    pub fn new(to_goal: H, from_start: G) -> Self {
        Self::of(Pairs::new(Halves::new(LeastTotal(to_goal), LeastTotal(from_start))))
    }
}

/// The open states of one side whose f is within the bound, the least g first.
type Ready<T, C, K> = PriorityQueue<C, C, Token<T, K>>;

#[derive(Debug)]
pub struct Pairs<H, G, T, C, K: Layout> {
    /// Their queues hold the states whose f is still above the bound.
    halves: Halves<LeastTotal<H>, LeastTotal<G>, T, C, C, K>,
    ready: [Ready<T, C, K>; 2],
    bound: Option<C>,
}

impl<H, G, T, C, K: Layout> Pairs<H, G, T, C, K> {
    fn new(halves: Halves<LeastTotal<H>, LeastTotal<G>, T, C, C, K>) -> Self {
        Self { halves, ready: Default::default(), bound: None }
    }
}

impl<H, G, T, C, L: Layout> Relayout for Pairs<H, G, T, C, L> {
    type In<K: Layout> = Pairs<H, G, T, C, K>;

    fn relayout<K: Layout>(self) -> Self::In<K> {
        Pairs::new(self.halves.into_layout())
    }
}

impl<S: StateSpace, H: Heuristic<S>, D: Direction<S>, K: Storage<S>>
    Side<'_, S, LeastTotal<H>, D, K>
{
    /// The least g of the `ready` states, and the least f of the others.
    fn least(
        mut self,
        ready: &mut Ready<S::State, S::Cost, K>,
    ) -> Result<[Option<S::Cost>; 2], Halt> {
        while let Some(entry) = ready.peek()? {
            let (_, node) = self.it.store.node_of(self.space, &entry.item)?;
            if !node.is_flagged() && node.cost() == entry.priority {
                break;
            }
            ready.pop()?;
        }
        Ok([ready.peek()?.map(|entry| entry.priority), self.least_priority()?])
    }

    /// Makes the state of the least f ready.
    fn admit(self, ready: &mut Ready<S::State, S::Cost, K>) -> Result<(), Halt> {
        let Some(entry) = self.it.open.pop()? else { return Ok(()) };
        ready.push(
            self.it.store.node_of(self.space, &entry.item)?.1.cost(),
            entry.estimate,
            entry.item,
        )
    }

    /// Closes the ready state of the least g.
    fn choose(mut self, ready: &mut Ready<S::State, S::Cost, K>) -> Result<(), Halt> {
        ready.pop()?.map_or(Ok(()), |entry| self.close(entry.item, entry.estimate))
    }
}

impl<S: Reversible<Cost: Scalar>, H: Heuristic<S>, G: Heuristic<S>, K: Storage<S>> Engine<S>
    for Pairs<H, G, S::State, S::Cost, K>
{
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        self.ready.iter_mut().for_each(PriorityQueue::clear);
        self.bound = None;
        self.halves.on(space).start(budget)?;
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        let (mut both, [ahead, behind]) = (self.halves.on(space), &mut self.ready);
        loop {
            budget.hold(ahead.usage() + behind.usage());
            both.expand(budget)?;
            let bound = self.bound.unwrap_or(S::Cost::ZERO);
            let ([g_ahead, f_ahead], [g_behind, f_behind]) =
                (both.forward().least(ahead)?, both.backward().least(behind)?);
            if g_ahead.or(f_ahead).is_none()
                || g_behind.or(f_behind).is_none()
                || both.is_settled([bound, S::Cost::ZERO], budget)
            {
                break;
            }
            let sum = g_ahead.zip(g_behind).and_then(|(a, b)| a.checked_add(b));
            // States whose f equals the bound become ready only as they are needed.
            let is_due = |f: Option<S::Cost>| {
                f.is_some_and(|f| f < bound || (f == bound && sum.is_none_or(|sum| sum > bound)))
            };
            if is_due(f_ahead) || is_due(f_behind) {
                is_due(f_ahead).then(|| both.forward().admit(ahead)).transpose()?;
                is_due(f_behind).then(|| both.backward().admit(behind)).transpose()?;
            } else if sum.is_some_and(|sum| sum <= bound) {
                both.forward().choose(ahead)?;
                both.backward().choose(behind)?;
            } else if let Some(least) =
                [f_ahead, f_behind, sum].into_iter().flatten().reduce(lesser)
            {
                self.bound = Some(least);
            } else {
                g_ahead.zip(g_behind).into_iter().for_each(|(a, b)| budget.set_aside([a, b]));
                break;
            }
        }
        both.solution(budget, Condition::Admissible)
    }

    fn usage(&self) -> Usage {
        self.halves.usage() + self.ready[0].usage() + self.ready[1].usage()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, limits: &Limits) -> Nearest<S> {
        self.halves.forward.closest_with(space, heuristic, limits)
    }
}
