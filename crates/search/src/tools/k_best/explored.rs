//! Copying a space into a graph, the most promising states first.
//!
//! The order decides only how much is explored: the ranking is right on any part of the space.

use std::fmt::Debug;

use super::graph::{Edge, Graph, ROOT, SINK};
use crate::model::{
    Cost, Error, FirstFailure, Halt, Heuristic, StateSpace, beats, checked, refuse_known_negative,
    refuse_negative, text, total,
};
use crate::run::{Budget, Guarantee, SolutionOf, replay};
use crate::storage::{Handle, NodeId, PriorityQueue, Store, TieBreak, Usage, grow};

/// The vertex of the first state that is stored.
const FIRST: u32 = SINK + 1;

pub(crate) struct Explored<T, C> {
    pub(crate) graph: Graph<C>,
    /// Each state, and the least cost at which it has been reached.
    store: Store<T, C>,
    queue: PriorityQueue<C, C, u32>,
    edges: Vec<Edge<C>>,
    expanded: usize,
    has_goal: bool,
}

impl<T: Clone + Debug, C: Cost> Explored<T, C> {
    pub(crate) fn new() -> Self {
        Self {
            graph: Graph::new(),
            store: Store::new(),
            queue: PriorityQueue::new(TieBreak::default()),
            edges: Vec::new(),
            expanded: 0,
            has_goal: false,
        }
    }

    pub(crate) fn usage(&self) -> Usage {
        self.store.usage() + self.queue.usage() + self.graph.usage()
    }

    pub(crate) fn start<S>(&mut self, space: &S, heuristic: &dyn Heuristic<S>) -> Result<(), Halt>
    where
        S: StateSpace<State = T, Cost = C>,
    {
        refuse_known_negative(space)?;
        for (choice, start) in (0..).zip(space.starts()) {
            let known = self.store.len();
            let to = self.reach(space, heuristic, start, C::ZERO)?;
            self.edges.extend((self.store.len() > known).then_some(Edge {
                to,
                choice,
                cost: C::ZERO,
            }));
        }
        self.graph.add_edges(ROOT, &mut self.edges)
    }

    /// Expands `vertex`, then up to the first goal or else a quarter more than so far. The steps
    /// grow because each is followed by a pass over the whole graph.
    pub(crate) fn extend<S>(
        &mut self,
        space: &S,
        heuristic: &dyn Heuristic<S>,
        vertex: u32,
        budget: &mut Budget<'_, S>,
        held: Usage,
    ) -> Result<(), Halt>
    where
        S: StateSpace<State = T, Cost = C>,
    {
        let enough = if self.has_goal { self.expanded + self.expanded / 4 } else { usize::MAX };
        self.expand(space, heuristic, vertex, budget, held)?;
        while let Some(&best) = self.queue.peek()?.filter(|_| self.expanded < enough) {
            if !self.graph.is_unexpanded(best.item) {
                self.queue.pop()?;
                if self.graph.is_goal(best.item) && !std::mem::replace(&mut self.has_goal, true) {
                    break;
                }
            } else if budget.cap().is_some_and(|cap| beats(cap, best.priority)) {
                break;
            } else {
                self.expand(space, heuristic, best.item, budget, held)?;
            }
        }
        budget.check(self.usage() + held + self.graph.usage_to_sharpen())?;
        self.graph.sharpen(&budget.remaining())
    }

    fn expand<S>(
        &mut self,
        space: &S,
        heuristic: &dyn Heuristic<S>,
        vertex: u32,
        budget: &mut Budget<'_, S>,
        held: Usage,
    ) -> Result<(), Halt>
    where
        S: StateSpace<State = T, Cost = C>,
    {
        if !self.graph.is_unexpanded(vertex) {
            return Ok(());
        }
        budget.expand(1, || self.usage() + held)?;
        let handle = Handle(NodeId(vertex - FIRST));
        let (state, so_far) =
            (self.store.state(&handle).clone(), self.store.node(space, &handle)?.1);
        budget.show(space, &state, Some(so_far));
        let (mut choice, mut failure) = (0, FirstFailure::default());
        space.successors(&state, |_, next, cost| {
            if !cost.is_impassable() {
                failure.note(refuse_negative(&state, cost).and_then(|()| {
                    let to = self.reach(
                        space,
                        heuristic,
                        next,
                        so_far.checked_add(cost).unwrap_or(so_far),
                    )?;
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
    fn reach<S>(
        &mut self,
        space: &S,
        heuristic: &dyn Heuristic<S>,
        state: T,
        cost: C,
    ) -> Result<u32, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
    {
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
                    if is_goal { Some(C::ZERO) } else { heuristic.estimate(space, state) };
                let rest = checked(state, estimate)?.and_then(|estimate| total(C::ZERO, estimate));
                self.graph.add_vertex(is_goal, rest)?;
            }
        }
        if let Some(rest) = self.graph.rest(vertex) {
            self.queue.push(total(cost, rest).unwrap_or(cost), rest, vertex)?;
        }
        Ok(vertex)
    }

    /// The path of the real space that takes these edges.
    pub(crate) fn solution<S>(
        &self,
        space: &S,
        edges: &[u32],
        guarantee: Guarantee,
    ) -> Result<SolutionOf<S>, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
    {
        replay(space, edges.len(), guarantee, &|at, choice, state| {
            let edge = self.graph.edge(edges[at]);
            edge.choice as usize == choice && self.store.is(space, NodeId(edge.to - FIRST), state)
        })
    }

    /// The same halt, with the states of a cycle in place of their vertices.
    pub(crate) fn translate(&self, halt: Halt) -> Halt {
        let name = |vertex: &String| {
            let handle = Handle(NodeId(vertex.parse::<u32>().ok()?.checked_sub(FIRST)?));
            Some(text(self.store.state(&handle)))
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
