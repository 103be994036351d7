//! The memoized machine: depth-first evaluation of each state once, on a stack of its own.

mod cheapest;
mod topological;

use std::fmt::{self, Debug};

use crate::model::{Cost, Error, Failure, Halt, StateSpace, each_successor, refuse_nan, text};
use crate::run::Budget;
use crate::storage::{Handle, Layout, NodeId, Storage, Store, Usage, grow};

pub(crate) use cheapest::CheapestRest;

/// What a state is worth, given what its moves lead to.
pub(crate) trait Policy<S: StateSpace, K: Layout> {
    type Value: Copy;
    /// What it wants to know of a move, besides the cost and the value.
    type Note;

    fn note(action: S::Action, next: &S::State) -> Self::Note;

    /// The value of a state. `moves` is `None` for a goal that ends a path, and otherwise their
    /// values are known.
    fn value(
        &mut self,
        space: &S,
        state: &S::State,
        moves: Option<&[Edge<Self::Note, S::Cost, Self::Value>]>,
    ) -> Result<Self::Value, Halt>;

    /// Whether the moves of `state` after `edge` need no value.
    #[inline]
    fn decides(
        &mut self,
        _state: &S::State,
        _edge: &Edge<Self::Note, S::Cost, Self::Value>,
    ) -> bool {
        false
    }

    /// Hears of each state once it has its value, and so after all that it leads to.
    #[inline]
    fn finished(&mut self, _: Handle<S::State, K>, _: Self::Value) -> Result<(), Halt> {
        Ok(())
    }

    /// What it holds, if a state owns up to `heap` bytes and `edges` notes are kept.
    fn usage(&self, heap: usize, edges: usize) -> Usage;
}

pub(crate) struct Edge<X, C, V> {
    pub(crate) note: X,
    pub(crate) cost: C,
    pub(crate) value: Option<V>,
}

/// A state on the stack. Its moves are the edges from `first_edge` on, and the last of them lead
/// to the states that wait from `first_waiting` on.
struct Frame<H> {
    handle: H,
    id: NodeId,
    first_edge: usize,
    first_waiting: usize,
}

/// Gives a value `V` to each state `T` that the starts lead to. A move has a note `X` and a cost `C`.
pub(crate) struct Memoized<T, X, C, V, K: Layout> {
    /// A node is `None` while its state is on the stack.
    pub(crate) store: Store<T, Option<V>, K>,
    stack: Vec<Frame<Handle<T, K>>>,
    edges: Vec<Edge<X, C, V>>,
    /// The states to look up, the next one last. By its turn, its place in the store is fetched.
    waiting: Vec<T>,
    /// A new state whose expansion the budget has refused.
    refused: Option<(NodeId, Handle<T, K>)>,
    starts: Vec<NodeId>,
    /// The most heap memory that a state has owned.
    heap: usize,
}

impl<T, X, C, V, K: Layout> Debug for Memoized<T, X, C, V, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memoized").field("store", &self.store).finish_non_exhaustive()
    }
}

impl<T, X, C, V, K: Layout> Memoized<T, X, C, V, K> {
    pub(crate) fn new() -> Self {
        Self {
            store: Store::new(),
            stack: Vec::new(),
            edges: Vec::new(),
            waiting: Vec::new(),
            refused: None,
            starts: Vec::new(),
            heap: 0,
        }
    }
}

impl<T: Clone + Debug, X, C: Cost, V: Copy, K: Layout> Memoized<T, X, C, V, K> {
    /// Forgets any earlier search.
    pub(crate) fn start<S>(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Result<(), Halt>
    where
        S: StateSpace<State = T>,
        K: Storage<S>,
    {
        self.stack.clear();
        self.edges.clear();
        self.waiting.clear();
        self.starts.clear();
        (self.refused, self.heap) = (None, 0);
        self.store.reset(space)?;
        space
            .starts()
            .into_iter()
            .try_for_each(|start| grow::push(&mut self.waiting, budget.class_of(space, start)))?;
        self.waiting.reverse();
        Ok(())
    }

    /// Steps until every start has its value. After a stop from `budget`, it can be called again.
    pub(crate) fn run<S, P>(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
        policy: &mut P,
    ) -> Result<(), Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        K: Storage<S>,
        P: Policy<S, K, Value = V, Note = X>,
    {
        let mut next = self.refused.take();
        loop {
            next = self.step(next, space, budget, policy)?;
            if next.is_none() {
                budget.record(self.usage(policy));
                return Ok(());
            }
        }
    }

    /// Expands `new`, gives values to the states that need no further expansion, and returns the
    /// next that does. Forcing it and its parts into one loop keeps the stacks in registers.
    #[inline(always)]
    fn step<S, P>(
        &mut self,
        new: Option<(NodeId, Handle<T, K>)>,
        space: &S,
        budget: &mut Budget<'_, S>,
        policy: &mut P,
    ) -> Result<Option<(NodeId, Handle<T, K>)>, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        K: Storage<S>,
        P: Policy<S, K, Value = V, Note = X>,
    {
        if let Some((id, handle)) = new {
            if let Err(stop) = budget.expand(1, || self.usage(policy)) {
                self.refused = Some((id, handle));
                return Err(stop);
            }
            self.expand::<S, P>(id, handle, space, budget)?;
        }
        loop {
            let waiting = self.waiting.len();
            let (id, value) = if let Some(frame) =
                self.stack.pop_if(|top| top.first_waiting == waiting)
            {
                let moves = &self.edges[frame.first_edge..];
                let value = policy.value(space, self.store.state(&frame.handle), Some(moves))?;
                self.edges.truncate(frame.first_edge);
                self.store.set(frame.id, Some(value));
                policy.finished(frame.handle, value)?;
                (frame.id, value)
            } else {
                let Some(state) = self.waiting.pop() else { return Ok(None) };
                self.heap = self.heap.max(space.heap_bytes(&state));
                match self.store.intern(space, state, None)? {
                    (id, Ok(Some(known))) => (id, known),
                    (id, Ok(None)) => return Err(self.cycle(id)),
                    (id, Err(handle))
                        if !space.passes_goals() && space.is_goal(self.store.state(&handle)) =>
                    {
                        let value = policy.value(space, self.store.state(&handle), None)?;
                        self.store.set(id, Some(value));
                        policy.finished(handle, value)?;
                        (id, value)
                    }
                    (id, Err(handle)) => return Ok(Some((id, handle))),
                }
            };
            let Some(parent) = self.stack.last() else {
                grow::push(&mut self.starts, id)?;
                continue;
            };
            let at = self.edges.len() - (self.waiting.len() - parent.first_waiting) - 1;
            self.edges[at].value = Some(value);
            if policy.decides(self.store.state(&parent.handle), &self.edges[at]) {
                self.edges.truncate(at + 1);
                self.waiting.truncate(parent.first_waiting);
            }
        }
    }

    #[inline(always)]
    fn expand<S, P>(
        &mut self,
        id: NodeId,
        handle: Handle<T, K>,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        K: Storage<S>,
        P: Policy<S, K, Value = V, Note = X>,
    {
        let Self { store, edges, waiting, .. } = self;
        let (state, first_edge, first_waiting) = (store.state(&handle), edges.len(), waiting.len());
        budget.show(space, state, None);
        let moves = each_successor(
            space,
            state,
            #[inline(always)]
            |action, next, cost| {
                refuse_nan(state, cost)?;
                let next = budget.class_of(space, next);
                store.prefetch_state(space, &next);
                grow::push(edges, Edge { note: P::note(action, &next), cost, value: None })?;
                grow::push(waiting, next)
            },
        )?;
        // A policy must not take a failed state for a dead end.
        Failure::of(space)?;
        budget.generate(moves);
        // Follow the moves in the model's order, as a recursive function would.
        waiting[first_waiting..].reverse();
        grow::push(&mut self.stack, Frame { handle, id, first_edge, first_waiting })
    }

    pub(crate) fn usage<S: StateSpace, P: Policy<S, K>>(&self, policy: &P) -> Usage {
        let stacks = Usage::of_slice(&self.stack)
            + Usage::of_slice(&self.edges)
            + Usage::of_slice(&self.waiting);
        let heap = self.store.handle_usage(self.stack.len())
            + Usage::new(0, self.waiting.len() * self.heap);
        self.store.usage() + stacks + heap + policy.usage(self.heap, self.edges.len())
    }

    /// The value of each start, in their order, once the search is over.
    pub(crate) fn starts(&self) -> impl Iterator<Item = V> {
        self.starts.iter().filter_map(|&id| self.store.get(id)?)
    }

    #[cold]
    fn cycle(&self, id: NodeId) -> Halt {
        let frames = self.stack.iter().skip_while(|frame| frame.id != id);
        let around = frames.clone().chain(frames.take(1));
        Error::Cycle { states: around.map(|frame| text(self.store.state(&frame.handle))).collect() }
            .into()
    }
}
