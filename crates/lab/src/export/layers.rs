//! Laying a graph out in layers, with few crossings.

use std::collections::VecDeque;

const SWEEPS: usize = 12;

/// The layer of each node: the most moves from a start, not counting moves that close a cycle.
/// The first node is a start.
pub(super) fn depths(nodes: usize, moves: &[(usize, usize)]) -> Vec<usize> {
    let (mut onward, mut waits_for) = (vec![Vec::new(); nodes], vec![0_usize; nodes]);
    for &(from, to) in moves {
        onward[from].push(to);
        waits_for[to] += 1;
    }
    let (mut depths, mut is_placed) = (vec![0; nodes], vec![false; nodes]);
    let mut ready: VecDeque<_> = (0..nodes).filter(|&node| waits_for[node] == 0).collect();
    // In a cycle no node is ready, so the one that was reached first goes anyway.
    let (mut reached, mut any) = (VecDeque::new(), 0..nodes);
    while let Some(node) = ready.pop_front().or_else(|| reached.pop_front()).or_else(|| any.next())
    {
        if std::mem::replace(&mut is_placed[node], true) {
            continue;
        }
        for &next in onward[node].iter().filter(|&&next| !is_placed[next]) {
            depths[next] = depths[next].max(depths[node] + 1);
            waits_for[next] -= 1;
            if waits_for[next] == 0 { &mut ready } else { &mut reached }.push_back(next);
        }
    }
    depths
}

/// Each node's offset from the middle of its layer, in rows.
pub(super) fn offsets(layers: &[Vec<usize>], nodes: usize) -> Vec<f64> {
    let mut offsets = vec![0.0; nodes];
    layers.iter().for_each(|layer| place(layer, &mut offsets));
    offsets
}

fn place(layer: &[usize], offsets: &mut [f64]) {
    for (row, &node) in layer.iter().enumerate() {
        offsets[node] = row as f64 - (layer.len() - 1) as f64 / 2.0;
    }
}

/// Reorders each layer: by the mean place of its nodes' neighbours, sweeping to and fro, and by
/// swaps of adjacent nodes. It keeps the best order that it meets.
pub(super) fn untangle(layers: &mut Vec<Vec<usize>>, nodes: usize, moves: &[(usize, usize)]) {
    let mut sides = [vec![Vec::new(); nodes], vec![Vec::new(); nodes]];
    for &(from, to) in moves {
        sides[0][to].push(from);
        sides[1][from].push(to);
    }
    let (mut order, mut offsets, mut fewest) = (layers.clone(), offsets(layers, nodes), usize::MAX);
    for sweep in 0..SWEEPS {
        let behind = &sides[sweep % 2];
        for step in 0..order.len() {
            let at = if sweep % 2 == 0 { step } else { order.len() - 1 - step };
            let mean = |&node: &usize| match behind[node].len() {
                0 => offsets[node],
                count => behind[node].iter().map(|&n| offsets[n]).sum::<f64>() / count as f64,
            };
            order[at].sort_by(|a, b| mean(a).total_cmp(&mean(b)));
            place(&order[at], &mut offsets);
        }
        for layer in &mut order {
            for row in 1..layer.len() {
                let crossed =
                    |a, b| sides.iter().map(|s| crossings(s, &offsets, a, b)).sum::<usize>();
                if crossed(layer[row], layer[row - 1]) < crossed(layer[row - 1], layer[row]) {
                    offsets.swap(layer[row], layer[row - 1]);
                    layer.swap(row, row - 1);
                }
            }
        }
        let total = all_crossings(&order, &sides[1], &offsets);
        if total < fewest {
            (*layers, fewest) = (order.clone(), total);
        }
    }
}

/// How many pairs of their moves cross, if `upper` is above `lower`.
fn crossings(neighbours: &[Vec<usize>], offsets: &[f64], upper: usize, lower: usize) -> usize {
    let above = |&a: &usize| neighbours[lower].iter().filter(|&&b| offsets[b] < offsets[a]).count();
    neighbours[upper].iter().map(above).sum()
}

fn all_crossings(layers: &[Vec<usize>], onward: &[Vec<usize>], offsets: &[f64]) -> usize {
    let mut total = 0;
    for layer in layers {
        for (row, &upper) in layer.iter().enumerate() {
            let lower = layer[row + 1..].iter();
            total += lower.map(|&lower| crossings(onward, offsets, upper, lower)).sum::<usize>();
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_leads_to_a_later_layer_unless_it_closes_a_cycle() {
        assert_eq!(depths(3, &[(0, 2), (0, 1), (1, 2)]), [0, 1, 2]);
        assert_eq!(depths(3, &[(0, 1), (1, 0), (1, 2)]), [0, 1, 2]);
    }

    #[test]
    fn a_twisted_ladder_is_untwisted() {
        let mut layers = vec![vec![0, 1, 2], vec![3, 4, 5], vec![6, 7, 8]];
        let moves = [(0, 5), (1, 4), (2, 3), (3, 7), (4, 6), (5, 8)];
        untangle(&mut layers, 9, &moves);
        let offsets = offsets(&layers, 9);
        assert!(moves.iter().all(|&(from, to)| offsets[from] == offsets[to]), "{layers:?}");
    }
}
