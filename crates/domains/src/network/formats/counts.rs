//! The counts of nodes and edges that may lead an edge list.

use input::{Row, Table};

#[derive(Clone, Copy)]
pub(super) struct Counts {
    /// The line of the second.
    pub(super) line: usize,
    pub(super) nodes: usize,
    pub(super) edges: usize,
    pub(super) place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// They can be nothing else.
    TwoLines,
    /// They share a line, as an edge would, but the other lines have weights.
    AboveWeights,
    /// They share a line that is like the others.
    AbovePairs,
}

impl Counts {
    /// Two leading whole numbers. It reads past them, unless they are like the edges.
    pub(super) fn find(table: &mut Table<'_>) -> Option<Self> {
        let rows = table.peek(100);
        let [first, second, ..] = &rows[..] else { return None };
        let numbers = |row: &Row<'_>| Vec::from_iter(row.filled().take(3).map(|n| n.parse().ok()));
        let (line, nodes, edges, place) = match (&numbers(first)[..], &numbers(second)[..]) {
            (&[Some(nodes)], &[Some(edges)]) => (second.line(), nodes, edges, Place::TwoLines),
            (&[Some(nodes), Some(edges)], _) => {
                let have_weights = rows[1..].iter().all(|row| row.filled().count() == 3);
                let place = if have_weights { Place::AboveWeights } else { Place::AbovePairs };
                (first.line(), nodes, edges, place)
            }
            _ => return None,
        };
        match place {
            Place::TwoLines => _ = table.nth(1),
            Place::AboveWeights => _ = table.next(),
            Place::AbovePairs => {}
        }
        Some(Self { line, nodes, edges, place })
    }
}
