//! Making the optimal-path graph from an engine's labels.

use super::range::cost_range;
use super::shape::{Part, Shape};
use super::{OptimalPaths, OptimalPathsOf, near_ties};
use crate::model::{Cost, Error, Halt, StateSpace, each_successor};
use crate::run::{Budget, Guarantee};
use crate::storage::{Table, Usage, grow, hash};

/// Follows from the starts the moves that `label` accepts, then drops what leads to no goal.
///
/// `label(from, state)` gives the label of `state` if the move to it may lie on an optimal path.
/// `from` is the label of the move's origin and the move's cost, or `None` for a start. It must
/// accept no goal that is not optimal. `held` is what the engine has in memory meanwhile.
pub(crate) fn build_by_label<S: StateSpace, L: Copy>(
    space: &S,
    budget: &mut Budget<'_, S>,
    held: Usage,
    guarantee: Guarantee,
    label: impl Fn(Option<(L, S::Cost)>, &S::State) -> Option<L>,
) -> Result<OptimalPathsOf<S>, Halt> {
    follow(space, budget, held, guarantee, &label)?.finished()
}

/// The cheapest paths, which cost `least`, given the least cost from the starts to each state that
/// may lie on one. Every engine that finds them ends here, so all take the same paths for ties.
pub(crate) fn build_cheapest<S: StateSpace>(
    space: &S,
    budget: &mut Budget<'_, S>,
    held: Usage,
    guarantee: Guarantee,
    least: S::Cost,
    cost_of: &dyn Fn(&S::State) -> Option<S::Cost>,
) -> Result<OptimalPathsOf<S>, Halt> {
    let may_tie = |cost: S::Cost, best: S::Cost| cost <= best || cost.tie_share(best, least) < 1.0;
    let label = |from: Option<(S::Cost, S::Cost)>, state: &S::State| {
        let best = cost_of(state)?;
        let is_tight = match from {
            Some((cost, step)) => may_tie(cost.checked_add(step)?, best),
            None => S::Cost::ZERO <= best,
        };
        (is_tight && (may_tie(best, least) || !space.is_goal(state))).then_some(best)
    };
    let draft = follow(space, budget, held, guarantee, &label)?;
    // A constant condition spares exact costs the compiling of the rest.
    if const { !S::Cost::ROUNDS } {
        return draft.finished();
    }
    let whole = draft.paths.shape.tidied(&draft.goals, &|_, _| true)?;
    let numbers = [&draft.labels[..], &draft.paths.costs];
    let (kept, (cost, dearest)) =
        near_ties::tighten(whole, numbers, least, &mut || budget.check(held))?;
    Ok(OptimalPaths { cost, dearest, ..draft.paths.only(kept)? })
}

/// By such a cost a best path may reach a state dearly, so the labels do not tell which are best.
pub(crate) fn refuse_absorbing<C: Cost>(least: C) -> Result<(), Halt> {
    if !least.absorbs() {
        return Ok(());
    }
    let problem = "all the best paths cannot be listed or counted by a cost that adds by taking the \
                   larger: find the best cost, leave out the dearer moves, and count what remains";
    Err(Error::Setting(problem.into()).into())
}

/// A graph that may still hold dead ends.
struct Draft<S: StateSpace, L> {
    paths: OptimalPathsOf<S>,
    labels: Vec<L>,
    goals: Vec<u32>,
    is_tidy: bool,
}

impl<S: StateSpace, L> Draft<S, L> {
    fn finished(self) -> Result<OptimalPathsOf<S>, Halt> {
        let mut paths = self.paths;
        if !self.is_tidy {
            paths = paths.only(paths.shape.tidied(&self.goals, &|_, _| true)?)?;
        }
        (paths.cost, paths.dearest) = cost_range(&paths.shape, &paths.costs)?;
        if let Guarantee::Optimal(_) = paths.guarantee {
            refuse_absorbing(paths.cost)?;
        }
        Ok(paths)
    }
}

impl<T: Clone, A: Clone, C: Cost> OptimalPaths<T, A, C> {
    #[inline(never)]
    fn only(&self, Part { shape, states, edges }: Part) -> Result<Self, Halt> {
        Ok(Self {
            shape,
            states: grow::collect(states.iter().map(|&at| self.states[at as usize].clone()))?,
            actions: grow::collect(edges.iter().map(|&at| self.actions[at].clone()))?,
            costs: grow::collect(edges.iter().map(|&at| self.costs[at]))?,
            ..*self
        })
    }
}

fn follow<S: StateSpace, L: Copy>(
    space: &S,
    budget: &mut Budget<'_, S>,
    held: Usage,
    guarantee: Guarantee,
    label: &dyn Fn(Option<(L, S::Cost)>, &S::State) -> Option<L>,
) -> Result<Draft<S, L>, Halt> {
    let mut table = Table::default();
    let (mut shape, mut actions, mut costs, mut goals) =
        (Shape::default(), Vec::new(), Vec::new(), Vec::new());
    for start in space.starts() {
        let fresh = table.entries().len() as u32;
        if let Some(label) = label(None, &start)
            && intern(&mut table, space, start, label)? == fresh
        {
            grow::push(&mut shape.starts, fresh)?;
        }
    }
    let (mut is_tidy, mut unchecked) = (true, 0);
    while let Some((state, from)) = table.entries().get(shape.len()).cloned() {
        let (at, first_edge) = (shape.len() as u32, actions.len());
        if unchecked >= 2048 {
            unchecked = 0;
            // Tidying the graph needs about as much again.
            let graph =
                table.usage() + shape.usage() + Usage::of_slice(&actions) + Usage::of_slice(&costs);
            budget.check(held + Usage::new(0, 2 * graph.bytes))?;
        }
        if space.is_goal(&state) {
            grow::push(&mut goals, at)?;
        } else {
            unchecked += 8 + each_successor(space, &state, |action, next, cost| {
                let Some(label) = label(Some((from, cost)), &next) else { return Ok(()) };
                let to = intern(&mut table, space, next, label)?;
                grow::push(&mut shape.targets, to)?;
                grow::push(&mut actions, action)?;
                grow::push(&mut costs, cost)
            })?;
            is_tidy &=
                actions.len() > first_edge && shape.targets[first_edge..].iter().all(|&to| to > at);
        }
        grow::push(&mut shape.edge_ends, actions.len())?;
    }
    if goals.is_empty() {
        return Err(Halt::replay(&format_args!("the start")));
    }
    let (states, labels) = table.into_entries().into_iter().unzip();
    let (cost, dearest) = (S::Cost::ZERO, S::Cost::ZERO);
    let paths = OptimalPaths { shape, states, actions, costs, cost, dearest, guarantee };
    Ok(Draft { paths, labels, goals, is_tidy })
}

fn intern<S: StateSpace, L: Copy>(
    table: &mut Table<S::State, L>,
    space: &S,
    state: S::State,
    label: L,
) -> Result<u32, Halt> {
    let mut place = 0;
    table.offer(space, (hash(&state) as u32, None), state, |_, _, id, known| {
        place = id.0;
        Ok(known.is_none().then_some(label))
    })?;
    Ok(place)
}
