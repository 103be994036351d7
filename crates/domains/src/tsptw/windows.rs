//! What the windows imply about the order of a tour, worked out once.

use super::space::{DEPOT, nodes_of};

/// A node's window, and what entering it rules out.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Window {
    pub(super) earliest: u64,
    pub(super) latest: u64,
    /// The nodes that every tour enters before this one.
    pub(super) before: u128,
    /// The nodes that a tour may enter straight after this one.
    pub(super) next: u128,
    /// Rising: the last times at which one can leave this node and still reach another.
    deadlines: Vec<u64>,
    /// The nodes out of reach once that many of the deadlines have passed.
    missed: Vec<u128>,
}

impl Window {
    pub(super) fn all(given: &[(u64, u64)], times: &[u64]) -> Vec<Self> {
        let (nodes, quickest) = (given.len(), quickest_ways(times, given.len()));
        let everyone = u128::MAX >> (128 - nodes);
        let mut windows: Vec<Self> =
            (0..nodes).map(|node| Self::new(node, given, &quickest[node * nodes..])).collect();
        windows[0].before = everyone & !DEPOT;

        for from in 0..nodes {
            let leaves = windows[from].earliest;
            let follows = |node: &usize| from == 0 || windows[*node].before >> from & 1 == 1;
            let later = (1..nodes).filter(follows).fold(0, |set, node| set | 1_u128 << node);
            let may_follow = |to: &usize| {
                let (window, arrives) = (&windows[*to], leaves + times[from * nodes + to]);
                (*to != from || nodes == 1)
                    && arrives <= window.latest
                    && later & window.before == 0
            };
            windows[from].next = (0..nodes).filter(may_follow).fold(0, |set, to| set | 1 << to);
        }
        windows
    }

    fn new(node: usize, given: &[(u64, u64)], quickest: &[u64]) -> Self {
        let (earliest, latest) = given[node];
        let (mut before, mut limits) = (0, Vec::new());
        for other in nodes_of(u128::MAX >> (128 - given.len()) ^ 1 << node) {
            match given[other].1.checked_sub(quickest[other]) {
                Some(deadline) if deadline >= latest => {}
                Some(deadline) if deadline >= earliest => limits.push((deadline, other as u64)),
                _ => before |= 1 << other,
            }
        }
        limits.sort_unstable();
        let mut missed = vec![before];
        for &(_, other) in &limits {
            missed.push(missed[missed.len() - 1] | 1 << other);
        }
        let deadlines = limits.into_iter().map(|(deadline, _)| deadline).collect();
        Self { earliest, latest, before, next: 0, deadlines, missed }
    }

    /// The nodes that are out of reach for a tour that leaves this one at `time`.
    #[inline]
    pub(super) fn missed_from(&self, time: u64) -> u128 {
        self.missed[self.deadlines.partition_point(|&deadline| deadline < time)]
    }
}

/// Floyd and Warshall's algorithm. No tour passes through the depot.
fn quickest_ways(times: &[u64], nodes: usize) -> Vec<u64> {
    let mut quickest = times.to_vec();
    for through in 1..nodes {
        let onward = quickest[through * nodes..][..nodes].to_vec();
        for row in quickest.chunks_mut(nodes) {
            let first = row[through];
            row.iter_mut().zip(&onward).for_each(|(way, rest)| *way = (first + rest).min(*way));
        }
    }
    quickest
}
