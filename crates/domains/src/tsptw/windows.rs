//! What the windows imply about the order of a tour, worked out once.

use super::times::Times;
use crate::set::Set;

/// A node's window, and what entering it rules out.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Window<const WORDS: usize> {
    pub(super) earliest: u64,
    pub(super) latest: u64,
    /// How long a tour stays.
    pub(super) service: u64,
    /// The nodes that every tour enters before this one.
    pub(super) before: Set<WORDS>,
    /// The nodes that a tour may enter straight after this one.
    pub(super) next: Set<WORDS>,
    /// Rising: the last times at which one can leave this node and still reach another.
    deadlines: Vec<u64>,
    /// The nodes out of reach once that many of the deadlines have passed.
    missed: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Window<WORDS> {
    pub(super) fn all(given: &Times) -> Vec<Self> {
        let nodes = given.nodes();
        // From the start of the service at one node to the arrival at the next.
        let with_service = |(at, travel): (usize, &u64)| given.services[at / nodes] + travel;
        let times = Vec::from_iter(given.travel.iter().enumerate().map(with_service));
        let quickest = quickest_ways(&times, nodes);
        let mut windows: Vec<Self> =
            (0..nodes).map(|node| Self::new(node, given, &quickest[node * nodes..])).collect();
        windows[0].before = (1..nodes).collect();

        for from in 0..nodes {
            let leaves = windows[from].earliest;
            let follows = |node: &usize| from == 0 || windows[*node].before.contains(from);
            let later: Set<WORDS> = (1..nodes).filter(follows).collect();
            let may_follow = |to: &usize| {
                let (window, arrives) = (&windows[*to], leaves + times[from * nodes + to]);
                (*to != from || nodes == 1)
                    && arrives <= window.latest
                    && (later & window.before).is_empty()
            };
            windows[from].next = (0..nodes).filter(may_follow).collect();
        }
        windows
    }

    fn new(node: usize, times: &Times, quickest: &[u64]) -> Self {
        let (given, service) = (&times.windows, times.services[node]);
        let (earliest, latest) = given[node];
        let (mut before, mut limits) = (Set::EMPTY, Vec::new());
        for other in (0..given.len()).filter(|&other| other != node) {
            match given[other].1.checked_sub(quickest[other]) {
                Some(deadline) if deadline >= latest => {}
                Some(deadline) if deadline >= earliest => limits.push((deadline, other)),
                _ => before = before.toggled(other),
            }
        }
        limits.sort_unstable();
        let mut missed = vec![before];
        for &(_, other) in &limits {
            missed.push(missed[missed.len() - 1].toggled(other));
        }
        let deadlines = limits.into_iter().map(|(deadline, _)| deadline).collect();
        Self { earliest, latest, service, before, next: Set::EMPTY, deadlines, missed }
    }

    /// The nodes that are out of reach for a tour that leaves this one at `time`.
    #[inline]
    pub(super) fn missed_from(&self, time: u64) -> Set<WORDS> {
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
