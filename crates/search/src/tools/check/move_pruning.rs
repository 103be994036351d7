//! The check that pruning by the last move keeps an optimal path.
//!
//! It searches a graph whose nodes are a state and the action that led to it. Where that graph is
//! cut short, the rest of the way counts as free, so a fault that it finds is certain.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};

use super::capabilities::successors;
use super::in_place::find_action;
use super::neighbours::Neighbours;
use super::remaining::{Entering, Remaining, Way};
use super::report::{Counterexample, Fault};
use super::sample::{Sample, Visit};
use crate::model::{Cost, InPlace, beats, text};

/// The first nodes are the visits with no last action, in their order.
struct Graph<S: InPlace> {
    /// The visit and the last action of each node. The states outside the sample are one node, whose
    /// visit is one past the last.
    nodes: Vec<(usize, Option<S::Action>)>,
    entering: Vec<Vec<Entering<S::Cost>>>,
    /// The nodes that are no goals, and whose moves are not known.
    unexplored: Vec<usize>,
}

pub(super) fn keeps_optimum<S: InPlace>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    let (visits, meter) = (&sample.visits, &sample.meter);
    let whole = Remaining::of(sample, S::Cost::MAXIMISES);
    let Graph { nodes, entering, mut unexplored } = explore(sample, &whole)?;
    let is_goal = |&node: &usize| visits.get(nodes[node].0).is_some_and(|visit| visit.is_goal);
    let mut ends: Vec<_> = (0..nodes.len()).filter(is_goal).collect();
    // The rest of a way may gain any amount, so then no state that leads there can be judged.
    if !S::Cost::MAXIMISES {
        ends.append(&mut unexplored);
    }
    let pruned = Remaining::search(&entering, &ends, unexplored, meter);
    let mut steps_left = sample.settings.max_moves;
    sample.each(sample.maybe_reachable(), |Visit { state, .. }| {
        let at = sample.place(state).filter(|&at| pruned.is_exact(at))?;
        let best = whole.best(at)?;
        let loss = match pruned.best(at) {
            None => "no way remains".into(),
            Some(way) if beats(best.cost, way.cost) => {
                format!("no way that remains is better than {:?}", way.cost)
            }
            // Only a way of more moves than it needs can go round a cycle.
            Some(way) if best.is_as_cheap_but_shorter(way) => {
                steps_left = steps_left.checked_sub(way.moves)?;
                let (mut seen, mut passed) = (HashSet::default(), pruned.steps(way));
                let (twice, _) = passed.find(|&(node, _)| !seen.insert(nodes[node].0))?;
                let twice = &visits[nodes[twice].0].state;
                format!("the best way that remains comes back to {twice:?}, which no path may")
            }
            Some(_) => return None,
        };
        let problem = format!(
            "pruning by the last move loses the optimum: from {state:?} {}, but {}{loss}",
            whole.describe(sample, best),
            first_pruned(sample, &whole, best).unwrap_or_default(),
        );
        Some((Fault::MovePruning, problem))
    })
}

/// Builds the graph outward from the goals, until it has as many moves as the sample may.
fn explore<S: InPlace>(
    sample: &Sample<'_, S>,
    whole: &Remaining<S::Cost>,
) -> Result<Graph<S>, Counterexample> {
    let (space, visits, outside) = (sample.space, &sample.visits, sample.visits.len());
    let mut nodes: Vec<_> = (0..=outside).map(|at| (at, None)).collect();
    let mut entering = vec![Vec::new(); nodes.len()];
    let turn = |at: usize, node: usize| {
        let moves = whole.best(at).map_or(usize::MAX, |way| way.moves);
        (!visits[at].is_end).then_some(Reverse((moves, node)))
    };
    let mut waiting: BinaryHeap<_> = (0..outside).filter_map(|at| turn(at, at)).collect();
    // Actions cannot be compared, but those that lead to one state and print alike are one.
    let mut known = HashMap::<(usize, String), usize>::default();
    let copied = successors(space);
    let mut copied = Neighbours::new(sample, &copied);
    let mut moves_left = sample.settings.max_moves;
    while moves_left > 0
        && sample.meter.spend(1)
        && let Some(Reverse((_, from))) = waiting.pop()
    {
        let (at, last) = nodes[from].clone();
        let Visit { state, moves, .. } = &visits[at];
        let mut in_order = moves.iter();
        let stray = find_action(sample, (state, last.as_ref()), |action, cost| {
            moves_left = moves_left.saturating_sub(1);
            let next = space.applied(state, &action);
            if !in_order.any(|known| known.1 == next && known.2 == cost)
                && copied.lacks(state, &next, Some(cost))
            {
                return Some((action, next, cost));
            }
            let to = sample.place(&next).map_or(outside, |to| {
                *known.entry((to, text(&action))).or_insert_with(|| {
                    sample.meter.hold(256 + size_of::<S::Action>());
                    waiting.extend(turn(to, nodes.len()));
                    nodes.push((to, Some(action)));
                    entering.push(Vec::new());
                    nodes.len() - 1
                })
            });
            sample.meter.hold(2 * size_of::<Entering<S::Cost>>());
            if next != *state && (cost >= S::Cost::ZERO || S::Cost::MAXIMISES) {
                entering[to].push(Entering { from, choice: 0, cost });
            }
            None
        });
        if let Some((action, next, cost)) = stray {
            let after = last.map(|last| format!("after {last:?}, ")).unwrap_or_default();
            let problem = format!(
                "{after}the move {action:?} leads from {state:?} to {next:?} for {cost:?}, but \
                 `successors` has no such move"
            );
            return Err(sample.fault(at, Fault::InPlace, problem));
        }
    }
    if !waiting.is_empty() {
        sample.meter.skip();
    }
    let unexplored = waiting.into_iter().map(|Reverse((_, node))| node).chain([outside]).collect();
    Ok(Graph { nodes, entering, unexplored })
}

/// Names the first move of `way` that the one before it rules out.
fn first_pruned<S: InPlace>(
    sample: &Sample<'_, S>,
    whole: &Remaining<S::Cost>,
    way: &Way<S::Cost>,
) -> Option<String> {
    let mut last = None;
    whole.steps(way).find_map(|(at, choice)| {
        let Visit { state, moves, .. } = &sample.visits[at];
        let (action, last) = (&moves[choice].0, last.replace(&moves[choice].0)?);
        let wanted = text(action);
        let is_wanted = |other, _| (text(&other) == wanted).then_some(());
        let is_left_out = find_action(sample, (state, Some(last)), is_wanted).is_none();
        is_left_out.then(|| format!("`actions` leaves out {wanted} after {last:?}, and "))
    })
}
