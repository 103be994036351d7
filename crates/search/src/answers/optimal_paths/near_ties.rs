//! Keeping near-ties of rounded costs from adding up.
//!
//! The *slack* of a move is how much dearer it makes a path than the best way to its end, as a
//! share of the tolerance. A path ties with the cheapest if its slacks add up to less than one.

use std::collections::VecDeque;

use super::range::{cost_range, has_negative};
use super::shape::Part;
use crate::model::{Cost, Halt};
use crate::storage::{PriorityQueue, TieBreak, grow};

/// A threshold this low leaves out nothing that rounding could have caused.
const LEAST_THRESHOLD: f64 = 1e-6;

/// Keeps each move whose best path ties with `least`. While the dearest path of those moves does
/// not, it halves the slack that it allows. `labels` are the least costs from the starts, and
/// `costs` those of the edges, both in the whole graph. With the part that it keeps come the least
/// and the greatest cost of a path there.
pub(super) fn tighten<C: Cost>(
    graph: Part,
    [labels, costs]: [&[C]; 2],
    least: C,
    check: &mut dyn FnMut() -> Result<(), Halt>,
) -> Result<(Part, (C, C)), Halt> {
    let label = |state: usize| labels[graph.states[state] as usize];
    let slack = |from: usize, edge: usize| {
        let cost = label(from).checked_add(costs[graph.edges[edge]]);
        cost.map_or(f64::INFINITY, |cost| excess(cost, label(graph.shape.to(edge)), least))
    };

    // The least slack from each state to the end of a path, by Dijkstra's algorithm.
    let (entering, goals) = (graph.shape.entering()?, graph.shape.goals());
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

    let through = |from, edge: usize| slack(from, edge) + onward[graph.shape.to(edge)];
    let costs_in = |part: &Part| grow::collect(part.edges.iter().map(|&edge| costs[edge]));
    let mut threshold = 1.0;
    loop {
        check()?;
        let allows = |slack: f64| slack < threshold || slack == 0.0;
        let ends: Vec<_> =
            goals.iter().copied().filter(|&goal| allows(onward[goal as usize])).collect();
        let mut kept = graph.tidied(&ends, &|from, edge| allows(through(from, edge)))?;
        // With gains or negative costs the labels rank nothing, and a cycle that is left sums to zero.
        if kept.shape.cyclic && !has_negative(&costs_in(&kept)?) {
            kept = without_dear_cycles(&kept, [labels, costs])?;
        }
        let (cheapest, dearest) = cost_range(&kept.shape, &costs_in(&kept)?)?;
        if dearest.ties(cheapest) || threshold == 0.0 {
            return Ok((kept, (cheapest, dearest)));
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
fn without_dear_cycles<C: Cost>(graph: &Part, [labels, costs]: [&[C]; 2]) -> Result<Part, Halt> {
    let label = |state: usize| labels[graph.states[state] as usize];
    let mut vanished = grow::filled(u32::MAX, graph.states.len())?;
    let mut queue: VecDeque<_> =
        graph.shape.starts.iter().map(|&start| (start as usize, 0)).collect();
    while let Some((from, count)) = queue.pop_front() {
        if count >= vanished[from] {
            continue;
        }
        vanished[from] = count;
        for edge in graph.shape.edges_of(from) {
            let (to, step) = (graph.shape.to(edge), costs[graph.edges[edge]]);
            match label(from).checked_add(step) {
                Some(cost) if cost > label(to) => {}
                Some(cost) if cost == label(from) && step != C::ZERO => {
                    queue.push_back((to, count + 1))
                }
                _ => queue.push_front((to, count)),
            }
        }
    }
    let rank = |state: usize| (label(state), vanished[state]);
    graph.tidied(&graph.shape.goals(), &|from, edge| {
        let (before, after) = (rank(from), rank(graph.shape.to(edge)));
        before < after || (before == after && costs[graph.edges[edge]] == C::ZERO)
    })
}
