//! The explored graph as state spaces, so that the ordinary engines can search it.

use super::graph::{Graph, ROOT, SINK};
use crate::model::{Cost, Halt, Heuristic, Indexed, StateSpace};
use crate::storage::grow;

/// The paths of one detour, which leaves a listed path at the vertex `from` after `cost`.
pub(super) struct Onward<'a, C> {
    pub(super) graph: &'a Graph<C>,
    pub(super) from: u32,
    pub(super) cost: C,
    pub(super) banned: &'a [u32],
    pub(super) blocked: &'a [bool],
}

impl<C: Cost> StateSpace for Onward<'_, C> {
    type State = u32;
    /// The edge, unless the move is the shared part or leads to the sink.
    type Action = Option<u32>;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [ROOT]
    }

    fn is_goal(&self, &vertex: &u32) -> bool {
        vertex == SINK
    }

    #[inline]
    fn successors(&self, &vertex: &u32, mut emit: impl FnMut(Option<u32>, u32, C)) {
        let only = match vertex == ROOT && self.from != ROOT {
            true => Some((self.from, self.cost)),
            false => self.graph.exit(vertex).map(|cost| (SINK, cost)),
        };
        let banned = if vertex == self.from { self.banned } else { &[] };
        let edges = self.graph.leaving_but(vertex, banned);
        let edges = edges.filter(|(_, edge)| only.is_none() && !self.blocked[edge.to as usize]);
        let edges = edges.map(|(number, edge)| (Some(number), edge.to, edge.cost));
        for (edge, to, cost) in only.map(|(to, cost)| (None, to, cost)).into_iter().chain(edges) {
            emit(edge, to, cost);
        }
    }
}

impl<C: Cost> Indexed for Onward<'_, C> {
    fn index_count(&self) -> usize {
        self.graph.len()
    }

    fn index(&self, &vertex: &u32) -> usize {
        vertex as usize
    }
}

/// The heuristic that the graph keeps.
pub(super) struct Rest;

impl<C: Cost> Heuristic<Onward<'_, C>> for Rest {
    #[inline]
    fn estimate(&self, onward: &Onward<'_, C>, &vertex: &u32) -> Option<C> {
        onward.graph.rest(vertex)
    }
}

/// The graph with every edge turned round, from the sink.
pub(super) struct Backward<C> {
    /// Where each vertex's share of `entering` begins, and then the end of the last.
    firsts: Vec<usize>,
    entering: Vec<(u32, C)>,
}

impl<C: Cost> Backward<C> {
    pub(super) fn new(graph: &Graph<C>) -> Result<Self, Halt> {
        let arcs = || {
            (0..graph.len() as u32).flat_map(|from| {
                let edges = graph.leaving(from).map(|(_, edge)| (edge.to, edge.cost));
                let exit = graph.exit(from).map(|cost| (SINK, cost));
                edges.chain(exit).map(move |(to, cost)| (from, to as usize, cost))
            })
        };
        let mut firsts = grow::filled(0, graph.len() + 1)?;
        arcs().for_each(|(_, to, _)| firsts[to] += 1);
        (1..firsts.len()).for_each(|at| firsts[at] += firsts[at - 1]);
        let mut entering = grow::filled((ROOT, C::ZERO), firsts[graph.len()])?;
        arcs().for_each(|(from, to, cost)| {
            firsts[to] -= 1;
            entering[firsts[to]] = (from, cost);
        });
        Ok(Self { firsts, entering })
    }
}

impl<C: Cost> StateSpace for Backward<C> {
    type State = u32;
    type Action = ();
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [SINK]
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    #[inline]
    fn successors(&self, &vertex: &u32, mut emit: impl FnMut((), u32, C)) {
        let share = self.firsts[vertex as usize]..self.firsts[vertex as usize + 1];
        self.entering[share].iter().for_each(|&(from, cost)| emit((), from, cost));
    }
}

impl<C: Cost> Indexed for Backward<C> {
    fn index_count(&self) -> usize {
        self.firsts.len() - 1
    }

    fn index(&self, &vertex: &u32) -> usize {
        vertex as usize
    }
}
