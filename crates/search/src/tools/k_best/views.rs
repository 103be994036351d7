//! The explored graph as a state space, so that A* can search it.

use super::graph::{Graph, ROOT, SINK};
use crate::engines::AStar;
use crate::model::{Cost, Halt, Heuristic, Indexed, StateSpace};
use crate::storage::{Dense, grow};

/// Both are one type, so that one engine is compiled for them.
pub(super) enum View<'a, C> {
    /// The paths of one detour, which leaves a listed path at the vertex `from` after `cost`.
    Onward { graph: &'a Graph<C>, from: u32, cost: C, banned: &'a [u32], blocked: &'a [bool] },
    /// The ways from the sink, which have no goal.
    Backward(&'a Backward<C>),
}

impl<C: Cost> StateSpace for View<'_, C> {
    type State = u32;
    /// The edge, unless the move is the shared part, leads to the sink or goes backward.
    type Action = Option<u32>;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [if let Self::Backward(_) = self { SINK } else { ROOT }]
    }

    fn is_goal(&self, &vertex: &u32) -> bool {
        vertex == SINK && matches!(self, Self::Onward { .. })
    }

    #[inline]
    fn successors(&self, &vertex: &u32, mut emit: impl FnMut(Option<u32>, u32, C)) {
        match *self {
            Self::Backward(Backward { firsts, entering }) => {
                for &(from, cost) in &entering[firsts[vertex as usize]..firsts[vertex as usize + 1]]
                {
                    emit(None, from, cost);
                }
            }
            Self::Onward { graph, from, cost, banned, blocked } => {
                let shared = (vertex == ROOT && from != ROOT).then_some((from, cost));
                if let Some((to, cost)) = shared.or(graph.exit(vertex).map(|cost| (SINK, cost))) {
                    return emit(None, to, cost);
                }
                for (number, edge) in
                    graph.leaving_but(vertex, if vertex == from { banned } else { &[] })
                {
                    if !blocked[edge.to as usize] {
                        emit(Some(number), edge.to, edge.cost);
                    }
                }
            }
        }
    }
}

impl<C: Cost> Indexed for View<'_, C> {
    fn index_count(&self) -> usize {
        match self {
            Self::Onward { graph, .. } => graph.len(),
            Self::Backward(backward) => backward.firsts.len() - 1,
        }
    }

    fn index(&self, &vertex: &u32) -> usize {
        vertex as usize
    }
}

pub(super) type ViewEngine<C> = AStar<Rest, u32, C, Dense>;

pub(super) fn engine<C>() -> ViewEngine<C> {
    let mut astar = AStar::new(Rest).dense();
    astar.engine.frontier.store.table.trust_indexes();
    astar
}

/// The heuristic that the graph keeps.
pub(super) struct Rest;

impl<C: Cost> Heuristic<View<'_, C>> for Rest {
    #[inline]
    fn estimate(&self, view: &View<'_, C>, &vertex: &u32) -> Option<C> {
        if let View::Onward { graph, .. } = view { graph.rest(vertex) } else { Some(C::ZERO) }
    }
}

/// The graph with every edge turned round.
pub(super) struct Backward<C> {
    /// Where each vertex's share of `entering` begins, and then the end of the last.
    firsts: Vec<usize>,
    entering: Vec<(u32, C)>,
}

impl<C: Cost> Backward<C> {
    #[inline(never)]
    pub(super) fn new(graph: &Graph<C>) -> Result<Self, Halt> {
        let mut firsts = grow::filled(0, graph.len() + 1)?;
        graph.each_arc(
            #[inline(always)]
            |_, to, _| firsts[to] += 1,
        );
        (1..firsts.len()).for_each(|at| firsts[at] += firsts[at - 1]);
        let mut entering = grow::filled((ROOT, C::ZERO), firsts[graph.len()])?;
        graph.each_arc(
            #[inline(always)]
            |from, to, cost| {
                firsts[to] -= 1;
                entering[firsts[to]] = (from, cost);
            },
        );
        Ok(Self { firsts, entering })
    }
}
