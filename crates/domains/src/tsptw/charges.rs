//! What a tour must pay for each node, worked out once.

use super::windows::Window;
use crate::set::Set;

/// Two ways to charge for leaving and entering nodes, in neither of which an arc costs less than
/// its two ends' charges.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Charges {
    leaving: Vec<[u64; 2]>,
    /// For each byte of a set of nodes to go, and each value of it, the charges of those nodes.
    by_byte: Vec<[[u64; 2]; 256]>,
    /// Rising by `latest`.
    deadlines: Vec<Deadline>,
}

#[derive(Clone, PartialEq, Eq)]
struct Deadline {
    node: usize,
    latest: u64,
    cheapest_in: u64,
}

impl Charges {
    pub(super) fn new<const WORDS: usize>(windows: &[Window<WORDS>], travel: &[u64]) -> Self {
        let nodes = windows.len();
        let arc = |from: usize, to: usize| {
            windows[from].next.contains(to).then(|| travel[from * nodes + to])
        };
        let (out_first, then_in) = reduce(nodes, &arc);
        let (in_first, then_out) = reduce(nodes, &|to, from| arc(from, to));
        let leaving: Vec<_> = (0..nodes).map(|node| [out_first[node], then_out[node]]).collect();

        let mut by_byte = vec![[[0; 2]; 256]; nodes.div_ceil(8)];
        for node in 0..nodes {
            // The depot is not left again.
            let onward = if node == 0 { [0; 2] } else { leaving[node] };
            let (charge, bit) = (add([then_in[node], in_first[node]], onward), 1 << (node % 8));
            let sums = &mut by_byte[node / 8];
            (0..bit).for_each(|lower| sums[bit | lower] = add(sums[lower], charge));
        }
        let deadline = |node: usize| Deadline {
            node,
            latest: windows[node].latest,
            cheapest_in: in_first[node],
        };
        // Narrow windows rule out the same orders sooner, and the test costs a quarter of the time.
        let is_wide = |window: &&Window<WORDS>| {
            window.latest.saturating_sub(window.earliest) > windows[0].latest / 2
        };
        let tested = if 2 * windows.iter().filter(is_wide).count() > nodes { nodes } else { 0 };
        let mut deadlines: Vec<_> = (0..tested).map(deadline).collect();
        deadlines.sort_by_key(|deadline| deadline.latest);
        Self { leaving, by_byte, deadlines }
    }

    #[inline]
    pub(super) fn estimate<const WORDS: usize>(
        &self,
        node: usize,
        time: u64,
        to_enter: Set<WORDS>,
    ) -> Option<u64> {
        if to_enter.is_empty() {
            return Some(0);
        }
        let bytes = to_enter.0.map(u64::to_le_bytes);
        let parts = self
            .by_byte
            .iter()
            .zip(bytes.as_flattened())
            .map(|(sums, &byte)| sums[usize::from(byte)]);
        let [out_first, in_first] = parts.fold(self.leaving[node], add);
        self.may_be_in_time(time, to_enter, in_first).then_some(out_first.max(in_first))
    }

    /// `rest` is no less than the cheapest arcs into all the nodes that are to be entered.
    #[inline]
    fn may_be_in_time<const WORDS: usize>(
        &self,
        mut time: u64,
        to_enter: Set<WORDS>,
        rest: u64,
    ) -> bool {
        let end = time + rest;
        let ahead = &self.deadlines[self.deadlines.partition_point(|due| due.latest < time)..];
        ahead.iter().take_while(|due| due.latest < end).all(|due| {
            time += due.cheapest_in * u64::from(to_enter.contains(due.node));
            time <= due.latest
        })
    }
}

/// The least entry of each row, and of each column once those are taken away.
fn reduce(size: usize, entry: &dyn Fn(usize, usize) -> Option<u64>) -> (Vec<u64>, Vec<u64>) {
    let of_row = |row| (0..size).filter_map(|column| entry(row, column)).min().unwrap_or(0);
    let rows: Vec<u64> = (0..size).map(of_row).collect();
    let of_column = |column| {
        (0..size).filter_map(|row| Some(entry(row, column)? - rows[row])).min().unwrap_or(0)
    };
    let columns = (0..size).map(of_column).collect();
    (rows, columns)
}

#[inline]
fn add(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}
