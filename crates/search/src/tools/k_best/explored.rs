//! Copying a space into a graph, the most promising states first.
//!
//! The order decides only how much is explored: the ranking is right on any part of the space.

use super::graph::{Edge, Graph, ROOT, SINK};
use crate::model::{
    Cost, Error, FirstFailure, Halt, Heuristic, StateSpace, beats, checked, refuse_known_negative,
    refuse_negative, text, total,
};
use crate::run::{Budget, Guarantee, SolutionOf, replay};
use crate::storage::{NodeId, PriorityQueue, Store, Usage, grow};

/// The vertex of the first state that is stored.
const FIRST: u32 = SINK + 1;

pub(crate) struct Explored<'a, S: StateSpace> {
    pub(super) space: &'a S,
    pub(crate) graph: Graph<S::Cost>,
    /// Each state, and the least cost at which it has been reached.
    store: Store<S::State, S::Cost>,
    queue: PriorityQueue<S::Cost, S::Cost, u32>,
    edges: Vec<Edge<S::Cost>>,
    expanded: usize,
    has_goal: bool,
}

impl<'a, S: StateSpace> Explored<'a, S> {
    pub(crate) fn new(space: &'a S) -> Self {
        let (store, queue, edges, expanded, has_goal) = Default::default();
        Self { space, graph: Graph::new(), store, queue, edges, expanded, has_goal }
    }

    pub(crate) fn usage(&self) -> Usage {
        self.store.usage() + self.queue.usage() + self.graph.usage()
    }

    #[inline(never)]
    pub(crate) fn start(&mut self, heuristic: &dyn Heuristic<S>) -> Result<(), Halt> {
        refuse_known_negative(self.space)?;
        for (choice, start) in (0..).zip(self.space.starts()) {
            let known = self.store.len();
            let to = self.reach(heuristic, start, S::Cost::ZERO)?;
            self.edges.extend((self.store.len() > known).then_some(Edge {
                to,
                choice,
                cost: S::Cost::ZERO,
            }));
        }
        self.graph.add_edges(ROOT, &mut self.edges)
    }

    /// Expands `vertex`, then up to the first goal or else a quarter more than so far. The steps
    /// grow because each is followed by a pass over the whole graph.
    #[inline(never)]
    pub(crate) fn extend(
        &mut self,
        heuristic: &dyn Heuristic<S>,
        vertex: u32,
        budget: &mut Budget<'_, S>,
        held: Usage,
    ) -> Result<(), Halt> {
        let enough = if self.has_goal { self.expanded + self.expanded / 4 } else { usize::MAX };
        self.expand(heuristic, vertex, budget, held)?;
        while let Some(&best) = self.queue.peek()?.filter(|_| self.expanded < enough) {
            if !self.graph.is_unexpanded(best.item) {
                self.queue.pop()?;
                if self.graph.is_goal(best.item) && !std::mem::replace(&mut self.has_goal, true) {
                    break;
                }
            } else if budget.cap().is_some_and(|cap| beats(cap, best.priority)) {
                break;
            } else {
                self.expand(heuristic, best.item, budget, held)?;
            }
        }
        budget.check(self.usage() + held + self.graph.usage_to_sharpen())?;
        self.graph.sharpen(&budget.remaining())
    }

    fn expand(
        &mut self,
        heuristic: &dyn Heuristic<S>,
        vertex: u32,
        budget: &mut Budget<'_, S>,
        held: Usage,
    ) -> Result<(), Halt> {
        if !self.graph.is_unexpanded(vertex) {
            return Ok(());
        }
        budget.expand(1, || self.usage() + held)?;
        let (space, id) = (self.space, NodeId(vertex - FIRST));
        let (state, so_far) =
            (self.store.state_of(id).clone(), self.store.node_of(space, &id.0)?.1);
        budget.show(space, &state, Some(so_far));
        let (mut choice, mut failure) = (0, FirstFailure::default());
        space.successors(&state, |_, next, cost| {
            if !cost.is_impassable() {
                failure.note(refuse_negative(&state, cost).and_then(|()| {
                    let to =
                        self.reach(heuristic, next, so_far.checked_add(cost).unwrap_or(so_far))?;
                    grow::push(&mut self.edges, Edge { to, choice, cost })
                }));
            }
            choice += 1;
        });
        failure.into_result()?;
        budget.generate(self.edges.len());
        self.expanded += 1;
        self.graph.add_edges(vertex, &mut self.edges)
    }

    /// The vertex of `state`, which is queued if this is the cheapest way to it so far.
    fn reach(
        &mut self,
        heuristic: &dyn Heuristic<S>,
        state: S::State,
        cost: S::Cost,
    ) -> Result<u32, Halt> {
        let space = self.space;
        let (id, known) = self.store.intern(space, state, cost)?;
        let vertex = id.0 + FIRST;
        match known {
            Ok(least) if cost < least && self.graph.exit(vertex).is_some() => {
                self.store.set(id, cost)
            }
            Ok(_) => return Ok(vertex),
            Err(handle) => {
                let state = self.store.state(&handle);
                let is_goal = space.is_goal(state);
                let estimate =
                    if is_goal { Some(S::Cost::ZERO) } else { heuristic.estimate(space, state) };
                let rest =
                    checked(state, estimate)?.and_then(|estimate| total(S::Cost::ZERO, estimate));
                self.graph.add_vertex(is_goal, rest)?;
            }
        }
        if let Some(rest) = self.graph.rest(vertex) {
            self.queue.push(total(cost, rest).unwrap_or(cost), rest, vertex)?;
        }
        Ok(vertex)
    }

    /// The path of the real space that takes these edges.
    pub(crate) fn solution(
        &self,
        edges: &[u32],
        guarantee: Guarantee,
    ) -> Result<SolutionOf<S>, Halt> {
        replay(self.space, edges.len(), guarantee, &|at, choice, state| {
            let edge = self.graph.edge(edges[at]);
            edge.choice as usize == choice && self.store.state_of(NodeId(edge.to - FIRST)) == state
        })
    }

    /// The same halt, with the states of a cycle in place of their vertices.
    #[inline(never)]
    pub(crate) fn translate(&self, halt: Halt) -> Halt {
        let name = |vertex: &String| {
            Some(text(self.store.state_of(NodeId(vertex.parse::<u32>().ok()?.checked_sub(FIRST)?))))
        };
        match Error::from(halt) {
            Error::NegativeCycle { states } => {
                Error::NegativeCycle { states: states.iter().filter_map(name).collect() }
            }
            error => error,
        }
        .into()
    }
}
