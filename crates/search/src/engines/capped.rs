//! A cap on the cost of the paths that an engine looks at.

use std::collections::VecDeque;

use crate::answers::{Flood, FoundAll, SolveAll};
use crate::engines::Dijkstra;
use crate::model::{
    Cost, Direction, FirstFailure, Forward, Halt, Heuristic, StateSpace, StopReason, beats,
    refuse_negative,
};
use crate::run::{Budget, Engine, Found, Guarantee, Limits, Nearest, Settings, SolutionOf};
use crate::solver::Solver;
use crate::storage::{Layout, Node, NodeId, Relayout, Store, Usage, hash};

/// The fewest states beyond the starts in which a negative cost is looked for.
const LOOK_AHEAD: u64 = 1 << 12;

/// The engine `E`, for paths that cost at most a cap.
///
/// The cap prunes, so a search of an infinite space ends. If no path is within it and it cut the
/// search short, the search stops with [`StopReason::Cost`]. For a [`Gain`](crate::Gain), the cap
/// is the least that a path must earn.
///
/// An engine that does not look at costs, such as [`Bfs`](crate::Bfs) on moves that differ in cost,
/// may find a path over the cap while another is within it. [`Dijkstra`] then settles the question.
///
/// ```
/// use search::{Capped, Dijkstra, Status, StopReason, space};
///
/// let evens = space(0, |&n: &u64| [("add 2", n + 2, 1)], |&n| n == 7);
/// let outcome = Capped::new(Dijkstra::new(), 100).solve(&evens)?;
/// assert_eq!(outcome.status(), Status::Stopped(StopReason::Cost));
/// # Ok::<(), search::Error>(())
/// ```
pub type Capped<E, T, C> = Solver<Cap<E, T, C>>;

impl<E, T, C> Capped<E, T, C> {
    /// Caps `engine`. A `cap` of NaN makes every search fail with [`Error::Setting`](crate::Error::Setting).
    pub fn new(engine: E, cap: C) -> Self {
        Self::of(Cap { engine, cap, dijkstra: None, settings: Settings::default() })
    }
}

#[derive(Debug)]
pub struct Cap<E, T, C> {
    engine: E,
    cap: C,
    /// Set once it has taken over from `engine`.
    dijkstra: Option<Box<Dijkstra<T, C>>>,
    /// Those that `engine` had then, which Dijkstra's algorithm must keep after a pause.
    settings: Settings,
}

impl<E: Relayout, T, C> Relayout for Cap<E, T, C> {
    type In<K: Layout> = Cap<E::In<K>, T, C>;

    fn relayout<K: Layout>(self) -> Self::In<K> {
        Capped::new(self.engine.relayout(), self.cap).engine
    }
}

/// What is left to do after the engine's answer.
enum Next {
    Keep,
    Drop,
    AskDijkstra,
}

/// Judges an answer whose dearest path has this cost and guarantee, or the lack of one.
#[inline(never)]
fn judge<S: StateSpace>(
    space: &S,
    budget: &mut Budget<'_, S>,
    cap: S::Cost,
    answer: Option<(S::Cost, Guarantee)>,
) -> Result<Next, Halt> {
    let next = match answer {
        None if budget.findings.declines_cap => Next::AskDijkstra,
        None => Next::Drop,
        Some((cost, _)) if !beats(cap, cost) => return Ok(Next::Keep),
        Some((cost, guarantee @ Guarantee::Optimal(_))) => {
            budget.confirm(cap, guarantee)?;
            budget.is_over_cap(cost);
            Next::Drop
        }
        Some(_) if S::Cost::MAXIMISES => return Err(StopReason::Pruned.into()),
        Some((_, guarantee)) => {
            budget.findings.doubts_cap |=
                S::Cost::SIGNED && matches!(guarantee, Guarantee::FewestMoves(_));
            budget.forget_cuts();
            Next::AskDijkstra
        }
    };
    if std::mem::take(&mut budget.findings.doubts_cap) {
        refuse_negative_ahead(space, LOOK_AHEAD.max(2 * budget.stats().expanded))?;
    }
    Ok(next)
}

/// Breadth-first search takes negative costs, by which a path may pass the cap and come back. An
/// infinite space cannot be searched for one, but the nearest `states` can.
fn refuse_negative_ahead<S: StateSpace>(space: &S, states: u64) -> Result<(), Halt> {
    let mut waiting: VecDeque<_> = space.starts().into_iter().collect();
    let mut seen: foldhash::HashSet<_> = waiting.iter().map(hash).collect();
    while let Some(state) = waiting.pop_front() {
        if space.passes_goals() || !space.is_goal(&state) {
            let mut failure = FirstFailure::default();
            Forward::cold_moves(space, &state, &mut |_, next, step| {
                if (seen.len() as u64) < states && seen.insert(hash(&next)) {
                    waiting.push_back(next);
                }
                failure.note(refuse_negative(&state, step));
            });
            failure.into_result()?;
        }
    }
    Ok(())
}

impl<E, T, C: Cost> Cap<E, T, C> {
    fn enforce<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
        found: Option<SolutionOf<S>>,
    ) -> Found<S> {
        let answer = found.as_ref().map(|path| (path.cost, path.guarantee));
        match judge(space, budget, self.cap, answer)? {
            Next::Keep => Ok(found),
            Next::Drop => Ok(None),
            Next::AskDijkstra => {
                self.settings = budget.settings;
                self.dijkstra.insert(Box::new(Dijkstra::new())).search(space, budget)
            }
        }
    }
}

impl<S: StateSpace, E: Engine<S>> Engine<S> for Cap<E, S::State, S::Cost> {
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        self.dijkstra = None;
        budget.set_cap(self.cap)?;
        let found = self.engine.search(space, budget)?;
        self.enforce(space, budget, found)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        if let Some(dijkstra) = &mut self.dijkstra {
            budget.settings = self.settings;
            return dijkstra.resume(space, budget);
        }
        let found = self.engine.resume(space, budget)?;
        self.enforce(space, budget, found)
    }

    fn usage(&self) -> Usage {
        self.engine.usage() + self.dijkstra.as_ref().map(Engine::<S>::usage).unwrap_or_default()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, limits: &Limits) -> Nearest<S> {
        match &self.dijkstra {
            Some(dijkstra) => dijkstra.closest_with(space, heuristic, limits),
            None => self.engine.closest_with(space, heuristic, limits),
        }
    }
}

impl<S: StateSpace, E: SolveAll<S>> SolveAll<S> for Cap<E, S::State, S::Cost> {
    fn search_all(&mut self, space: &S, budget: &mut Budget<'_, S>) -> FoundAll<S> {
        self.dijkstra = None;
        budget.set_cap(self.cap)?;
        let found = self.engine.search_all(space, budget)?;
        let answer = found.as_ref().map(|paths| match paths.guarantee() {
            optimal @ Guarantee::Optimal(_) => (paths.cost(), optimal),
            other => (paths.dearest_cost(), other),
        });
        match judge(space, budget, self.cap, answer)? {
            Next::Keep => Ok(found),
            Next::Drop => Ok(None),
            Next::AskDijkstra => {
                self.dijkstra.insert(Box::new(Dijkstra::new())).search_all(space, budget)
            }
        }
    }
}

impl<S: StateSpace, E: Flood<S>> Flood<S> for Cap<Solver<E>, S::State, S::Cost> {
    type Distance = E::Distance;
    type Layout = E::Layout;
    type Scratch = E::Scratch;
    const GUARANTEE: Guarantee = E::GUARANTEE;

    fn begin(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        budget.set_cap(self.cap)?;
        self.engine.engine.begin(space, budget)
    }

    fn settle(
        &mut self,
        space: &S,
        scratch: &mut E::Scratch,
        budget: &mut Budget<'_, S>,
        visit: impl FnMut(&S::State, NodeId, E::Distance) -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        self.engine.engine.settle(space, scratch, budget, visit)
    }

    fn store(&mut self) -> &mut Store<S::State, Node<E::Distance>, E::Layout> {
        self.engine.engine.store()
    }
}
