//! The explored part of a space, as numbered vertices and edges.

use std::ops::Range;

use super::views::{Backward, View, engine};

use crate::model::{Cost, Halt, StopReason};
use crate::run::{Budget, Engine, Limits};
use crate::storage::{Node, NodeId, TieBreak, Usage, grow};

/// The vertex before the starts.
pub(super) const ROOT: u32 = 0;
/// The vertex after the goals, and after the states that have not been expanded.
pub(super) const SINK: u32 = 1;

#[derive(Clone, Copy)]
pub(super) struct Edge<C> {
    pub(super) to: u32,
    /// Its place among the starts, or among the moves that the model gives.
    pub(super) choice: u32,
    pub(super) cost: C,
}

#[derive(Clone)]
enum Kind {
    Goal,
    Unexpanded,
    Expanded(Range<u32>),
}

#[derive(Clone)]
struct Vertex<C> {
    kind: Kind,
    /// The least that the way on to a goal can cost, or `None` if there is none.
    rest: Option<C>,
}

pub(crate) struct Graph<C> {
    vertices: Vec<Vertex<C>>,
    edges: Vec<Edge<C>>,
}

impl<C: Cost> Graph<C> {
    pub(super) fn new() -> Self {
        let end = Vertex { kind: Kind::Expanded(0..0), rest: Some(C::ZERO) };
        Self { vertices: vec![end; 2], edges: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.vertices.len()
    }

    pub(super) fn usage(&self) -> Usage {
        Usage::of_slice(&self.vertices) + Usage::of_slice(&self.edges)
    }

    pub(super) fn add_vertex(&mut self, is_goal: bool, rest: Option<C>) -> Result<(), Halt> {
        let kind = if is_goal { Kind::Goal } else { Kind::Unexpanded };
        grow::push(&mut self.vertices, Vertex { kind, rest })
    }

    /// Gives `vertex` its `edges`, and empties that list.
    pub(super) fn add_edges(&mut self, vertex: u32, edges: &mut Vec<Edge<C>>) -> Result<(), Halt> {
        let first = self.edges.len() as u32;
        grow::append(&mut self.edges, edges)?;
        let end = u32::try_from(self.edges.len()).map_err(|_| StopReason::NodeIds)?;
        self.vertices[vertex as usize].kind = Kind::Expanded(first..end);
        Ok(())
    }

    pub(super) fn is_goal(&self, vertex: u32) -> bool {
        matches!(self.vertices[vertex as usize].kind, Kind::Goal)
    }

    pub(super) fn is_unexpanded(&self, vertex: u32) -> bool {
        matches!(self.vertices[vertex as usize].kind, Kind::Unexpanded)
    }

    #[inline]
    pub(super) fn rest(&self, vertex: u32) -> Option<C> {
        self.vertices[vertex as usize].rest
    }

    /// The cost of going from `vertex` straight to the sink, unless it has been expanded.
    #[inline]
    pub(super) fn exit(&self, vertex: u32) -> Option<C> {
        let Vertex { kind, rest } = &self.vertices[vertex as usize];
        rest.filter(|_| !matches!(kind, Kind::Expanded(_)))
    }

    #[inline]
    pub(super) fn edge(&self, number: u32) -> Edge<C> {
        self.edges[number as usize]
    }

    #[inline]
    pub(super) fn leaving(&self, vertex: u32) -> impl Iterator<Item = (u32, Edge<C>)> {
        let numbers = match &self.vertices[vertex as usize].kind {
            Kind::Expanded(numbers) => numbers.clone(),
            _ => 0..0,
        };
        numbers.map(|number| (number, self.edge(number)))
    }

    /// The edges that leave `vertex`, but for the `banned` ones, which are some of them in order.
    #[inline]
    pub(super) fn leaving_but(
        &self,
        vertex: u32,
        mut banned: &[u32],
    ) -> impl Iterator<Item = (u32, Edge<C>)> {
        self.leaving(vertex).filter(move |(number, _)| {
            let is_banned = banned.first() == Some(number);
            banned = &banned[usize::from(is_banned)..];
            !is_banned
        })
    }

    /// Shows `visit` the ends and the cost of each edge and each exit.
    #[inline]
    pub(super) fn each_arc(&self, mut visit: impl FnMut(u32, usize, C)) {
        for from in 0..self.len() as u32 {
            for (_, edge) in self.leaving(from) {
                visit(from, edge.to as usize, edge.cost);
            }
            self.exit(from).inspect(|&cost| visit(from, SINK as usize, cost));
        }
    }

    /// What [`sharpen`](Self::sharpen) needs for a while.
    pub(super) fn usage_to_sharpen(&self) -> Usage {
        let entering = (self.edges.len() + self.len()) * size_of::<(u32, C)>();
        Usage::new(0, entering + self.len() * (8 + 2 * size_of::<(u32, C)>()))
    }

    /// Raises each vertex's `rest` to its distance from the sink, by which a detour is searched
    /// almost without a wrong turn.
    #[inline(never)]
    pub(super) fn sharpen(&mut self, limits: &Limits) -> Result<(), Halt> {
        if C::MAXIMISES {
            return Ok(());
        }
        // Without estimates or reopening this is Dijkstra's algorithm, which takes no state early.
        let mut astar = engine().without_reopening().with_tie_break(TieBreak::Any);
        let backward = Backward::new(self)?;
        let mut budget = Budget::new(limits, None);
        astar.search(&View::Backward(&backward), &mut budget)?;
        // The estimates will do, and the search of a detour tells whether the overflow matters.
        if budget.has_cut() {
            return Ok(());
        }
        for (number, vertex) in (0..).zip(&mut self.vertices) {
            let both =
                vertex.rest.zip(astar.engine.frontier.store.get(NodeId(number)).map(Node::cost));
            vertex.rest = both.map(|(old, new)| if new > old { new } else { old });
        }
        Ok(())
    }
}
