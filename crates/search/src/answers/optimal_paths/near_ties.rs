//! Keeping near-ties of rounded costs from adding up.
//!
//! The *slack* of a move is how much dearer it makes a path than the best way to its end, as a
//! share of the tolerance. A path ties with the cheapest if its slacks add up to less than one.

use std::collections::VecDeque;

use super::outline::Outline;
use crate::model::{Cost, Halt};
use crate::storage::{PriorityQueue, TieBreak, grow};

/// A threshold this low leaves out nothing that rounding could have caused.
const LEAST_THRESHOLD: f64 = 1e-6;

/// Keeps each move whose best path ties with `least`. While the dearest path of those moves does
/// not, it halves the slack that it allows. `labels` are the least costs from the starts.
pub(super) fn tighten<C: Cost>(
    graph: Outline<C>,
    labels: &[C],
    least: C,
    check: &mut dyn FnMut() -> Result<(), Halt>,
) -> Result<Outline<C>, Halt> {
    let label = |state: usize| labels[graph.states[state] as usize];
    let slack = |from: usize, edge: usize| {
        let edge = &graph.edges[edge];
        let cost = label(from).checked_add(edge.cost);
        cost.map_or(f64::INFINITY, |cost| excess(cost, label(edge.to as usize), least))
    };

    // The least slack from each state to the end of a path, by Dijkstra's algorithm.
    let (entering, goals) = (graph.entering()?, graph.goals());
    let mut onward = grow::filled(f64::INFINITY, graph.states.len())?;
    let mut queue = PriorityQueue::new(TieBreak::Any);
    for &goal in &goals {
        queue.push(excess(label(goal as usize), least, least), (), goal)?;
    }
    while let Some(entry) = queue.pop()? {
        if entry.priority < onward[entry.item as usize] {
            onward[entry.item as usize] = entry.priority;
            for &(from, edge) in entering.of(entry.item as usize) {
                queue.push(entry.priority + slack(from as usize, edge), (), from)?;
            }
        }
    }

    let through = |from, edge: usize| slack(from, edge) + onward[graph.edges[edge].to as usize];
    let mut threshold = 1.0;
    loop {
        check()?;
        let allows = |slack: f64| slack < threshold || slack == 0.0;
        let ends: Vec<_> =
            goals.iter().copied().filter(|&goal| allows(onward[goal as usize])).collect();
        let mut kept = graph.tidied(&ends, &|from, edge| allows(through(from, edge)))?;
        // With gains or negative costs the labels rank nothing, and a cycle that is left sums to zero.
        if kept.cyclic && !kept.has_negative() {
            kept = without_dear_cycles(&kept, labels)?;
        }
        (kept.cost, kept.dearest) = kept.cost_range()?;
        if kept.dearest.ties(kept.cost) || threshold == 0.0 {
            return Ok(kept);
        }
        threshold = if threshold > LEAST_THRESHOLD { threshold / 2.0 } else { 0.0 };
    }
}

fn excess<C: Cost>(cost: C, best: C, least: C) -> f64 {
    if cost <= best { 0.0 } else { cost.tie_share(best, least) }
}

/// Breaks each cycle that has a cost, however small, and leaves every state on a cheapest path.
///
/// States are ranked by their label, and then by how few moves it takes to reach them that have a
/// cost but vanish in the sum. Only a free move may keep the rank, and none may lower it.
fn without_dear_cycles<C: Cost>(graph: &Outline<C>, labels: &[C]) -> Result<Outline<C>, Halt> {
    let label = |state: usize| labels[graph.states[state] as usize];
    let mut vanished = grow::filled(u32::MAX, graph.states.len())?;
    let mut queue: VecDeque<_> = graph.starts().map(|start| (start, 0)).collect();
    while let Some((from, count)) = queue.pop_front() {
        if count >= vanished[from] {
            continue;
        }
        vanished[from] = count;
        for edge in graph.edges_of(from) {
            let to = edge.to as usize;
            match label(from).checked_add(edge.cost) {
                Some(cost) if cost > label(to) => {}
                Some(cost) if cost == label(from) && edge.cost != C::ZERO => {
                    queue.push_back((to, count + 1))
                }
                _ => queue.push_front((to, count)),
            }
        }
    }
    let rank = |state: usize| (label(state), vanished[state]);
    graph.tidied(&graph.goals(), &|from, edge| {
        let edge = &graph.edges[edge];
        let (before, after) = (rank(from), rank(edge.to as usize));
        before < after || (before == after && edge.cost == C::ZERO)
    })
}
