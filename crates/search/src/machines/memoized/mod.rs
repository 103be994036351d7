//! The memoized machine: depth-first evaluation of each state once, on a stack of its own.

mod cheapest;
mod policy;
mod topological;

use std::fmt::{self, Debug};
use std::mem::needs_drop;

use crate::model::{Cost, Error, Failure, Halt, StateSpace, each_successor, refuse_nan, text};
use crate::run::Budget;
use crate::storage::{Handle, Layout, NodeId, Storage, Store, Usage, grow};

pub(crate) use cheapest::CheapestRest;
pub(crate) use policy::{Edge, Policy};

/// A state that is being evaluated. Its moves wait from `first_waiting` on.
struct Frame<H, Q> {
    handle: H,
    id: NodeId,
    first_waiting: usize,
    /// The next of them, unless they are reversed.
    next: usize,
    partial: Q,
}

/// Gives a value `V` to each state `T` that the starts lead to. A move has a note `X` and a cost
/// `C`, and `Q` sums up a state's moves so far.
pub(crate) struct Memoized<T, X, C, V, Q, K: Layout> {
    /// A node is `None` while its state is being evaluated.
    pub(crate) store: Store<T, Option<V>, K>,
    /// The states above the one in hand, each with the move that it is following.
    stack: Vec<(Frame<Handle<T, K>, Q>, X, C)>,
    /// The moves to look up, each after its key in the store, whose place is being fetched.
    waiting: Vec<(u32, T, X, C)>,
    /// The new state to go on from: a start, or one whose expansion the budget has refused.
    unexpanded: Option<(NodeId, Handle<T, K>)>,
    /// The starts to look up, the next one last.
    roots: Vec<T>,
    starts: Vec<NodeId>,
    /// The most heap memory that a state has owned.
    heap: usize,
}

impl<T, X, C, V, Q, K: Layout> Debug for Memoized<T, X, C, V, Q, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memoized").field("store", &self.store).finish_non_exhaustive()
    }
}

impl<T, X, C, V, Q, K: Layout> Memoized<T, X, C, V, Q, K> {
    pub(crate) fn new() -> Self {
        Self {
            store: Store::new(),
            stack: Vec::new(),
            roots: Vec::new(),
            waiting: Vec::new(),
            unexpanded: None,
            starts: Vec::new(),
            heap: 0,
        }
    }
}

impl<T: Clone + Debug, X: Clone, C: Cost, V: Copy, Q, K: Layout> Memoized<T, X, C, V, Q, K> {
    /// Moves that own memory are reversed and popped. Others are read in place, since reversing what
    /// has just been written stalls the processor.
    const REVERSES: bool = needs_drop::<(T, X)>();

    /// Forgets any earlier search.
    pub(crate) fn start<S>(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Result<(), Halt>
    where
        S: StateSpace<State = T>,
        K: Storage<S>,
    {
        self.stack.clear();
        self.roots.clear();
        self.waiting.clear();
        self.starts.clear();
        (self.unexpanded, self.heap) = (None, 0);
        self.store.reset(space)?;
        space
            .starts()
            .into_iter()
            .try_for_each(|start| grow::push(&mut self.roots, budget.class_of(space, start)))?;
        self.roots.reverse();
        Ok(())
    }

    /// Gives every start its value. After a stop from `budget`, it can be called again.
    pub(crate) fn run<S, P>(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
        policy: &mut P,
    ) -> Result<(), Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        K: Storage<S>,
        P: Policy<S, K, Value = V, Partial = Q, Note = X>,
    {
        loop {
            if let Some(new) = self.unexpanded.take() {
                let start = self.descend(new, space, budget, policy)?;
                grow::push(&mut self.starts, start)?;
            }
            let Some(start) = self.roots.pop() else { break };
            self.heap = self.heap.max(space.heap_bytes(&start));
            match self.store.intern(space, start, None)? {
                (id, Ok(_)) => grow::push(&mut self.starts, id)?,
                (id, Err(handle)) if self.ends_at(space, &handle) => {
                    self.value_goal((id, handle), policy)?;
                    grow::push(&mut self.starts, id)?;
                }
                (id, Err(handle)) => self.unexpanded = Some((id, handle)),
            }
        }
        budget.record(self.usage(policy));
        Ok(())
    }

    /// Evaluates `new` and then the states on the stack, and returns the id of the last. Forcing its
    /// parts into this one loop keeps the state in hand in registers.
    #[inline(always)]
    fn descend<S, P>(
        &mut self,
        mut new: (NodeId, Handle<T, K>),
        space: &S,
        budget: &mut Budget<'_, S>,
        policy: &mut P,
    ) -> Result<NodeId, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        K: Storage<S>,
        P: Policy<S, K, Value = V, Partial = Q, Note = X>,
    {
        loop {
            if let Err(stop) = budget.expand(1, || self.usage(policy)) {
                self.unexpanded = Some(new);
                return Err(stop);
            }
            let mut frame = self.expand(new, space, budget, policy)?;
            new = loop {
                let edge = if let Some((key, next, note, cost)) = self.next_move(&mut frame) {
                    self.heap = self.heap.max(space.heap_bytes(&next));
                    let value = match self.store.intern_by(key as usize, space, next, None)? {
                        (_, Ok(Some(value))) => {
                            self.follow(&mut frame, Edge { note, cost, value }, policy)?;
                            continue;
                        }
                        (id, Ok(None)) => return Err(self.cycle(id, frame.id, frame.handle)),
                        (id, Err(handle)) if self.ends_at(space, &handle) => {
                            self.value_goal((id, handle), policy)?
                        }
                        (id, Err(handle)) => {
                            grow::push(&mut self.stack, (frame, note, cost))?;
                            break (id, handle);
                        }
                    };
                    Edge { note, cost, value }
                } else {
                    self.waiting.truncate(frame.first_waiting);
                    let value = policy.end(self.store.state(&frame.handle), frame.partial)?;
                    self.store.set(frame.id, Some(value));
                    policy.finished(frame.handle, value)?;
                    let Some((parent, note, cost)) = self.stack.pop() else { return Ok(frame.id) };
                    frame = parent;
                    Edge { note, cost, value }
                };
                self.follow(&mut frame, edge, policy)?;
            };
        }
    }

    #[inline(always)]
    fn next_move(&mut self, frame: &mut Frame<Handle<T, K>, Q>) -> Option<(u32, T, X, C)> {
        if Self::REVERSES {
            return (self.waiting.len() > frame.first_waiting).then(|| self.waiting.pop())?;
        }
        frame.next += 1;
        self.waiting.get(frame.next - 1).cloned()
    }

    #[inline(always)]
    fn follow<S: StateSpace<State = T>, P: Policy<S, K, Partial = Q>>(
        &mut self,
        frame: &mut Frame<Handle<T, K>, Q>,
        edge: Edge<P::Note, S::Cost, P::Value>,
        policy: &mut P,
    ) -> Result<(), Halt> {
        policy.add(&mut frame.partial, edge)?;
        if P::MAY_DECIDE && policy.decides(self.store.state(&frame.handle)) {
            self.waiting.truncate(frame.first_waiting);
        }
        Ok(())
    }

    #[inline(always)]
    fn ends_at<S: StateSpace<State = T>>(&self, space: &S, handle: &Handle<T, K>) -> bool {
        !space.passes_goals() && space.is_goal(self.store.state(handle))
    }

    #[inline(always)]
    fn value_goal<S: StateSpace<State = T>, P: Policy<S, K, Value = V>>(
        &mut self,
        (id, handle): (NodeId, Handle<T, K>),
        policy: &mut P,
    ) -> Result<V, Halt> {
        let value = policy.goal(self.store.state(&handle))?;
        self.store.set(id, Some(value));
        policy.finished(handle, value).map(|()| value)
    }

    #[inline(always)]
    fn expand<S, P>(
        &mut self,
        (id, handle): (NodeId, Handle<T, K>),
        space: &S,
        budget: &mut Budget<'_, S>,
        policy: &mut P,
    ) -> Result<Frame<Handle<T, K>, Q>, Halt>
    where
        S: StateSpace<State = T, Cost = C>,
        K: Storage<S>,
        P: Policy<S, K, Value = V, Partial = Q, Note = X>,
    {
        let Self { store, waiting, .. } = self;
        let (state, first_waiting) = (store.state(&handle), waiting.len());
        budget.show(space, state, None);
        let moves = each_successor(
            space,
            state,
            #[inline(always)]
            |action, next, cost| {
                refuse_nan(state, cost)?;
                let next = budget.class_of(space, next);
                let note = P::note(action, &next);
                let (key, _) = K::probe(&store.table, space, &next)?;
                grow::push(waiting, (key, next, note, cost))
            },
        )?;
        // A policy must not take a state whose moves failed for a dead end.
        Failure::of(space)?;
        budget.generate(moves);
        // Follow the moves in the model's order, as a recursive function would.
        if Self::REVERSES {
            waiting[first_waiting..].reverse();
        }
        let partial = policy.begin(space, state);
        Ok(Frame { handle, id, first_waiting, next: first_waiting, partial })
    }

    pub(crate) fn usage<S: StateSpace, P: Policy<S, K>>(&self, policy: &P) -> Usage {
        let Self { store, stack, waiting, roots, heap, .. } = self;
        let stacks = Usage::of_slice(stack) + Usage::of_slice(waiting) + Usage::of_slice(roots);
        let owned =
            store.handle_usage(stack.len()) + Usage::new(0, (waiting.len() + roots.len()) * heap);
        store.usage() + stacks + owned + policy.usage(*heap, stack.len() + waiting.len())
    }

    /// The value of each start, in their order, once the search is over.
    pub(crate) fn starts(&self) -> impl Iterator<Item = V> {
        self.starts.iter().filter_map(|&id| self.store.get(id)?)
    }

    /// The cycle from the state `first` to the `last` one, which is in hand.
    #[cold]
    fn cycle(&self, first: NodeId, last: NodeId, handle: Handle<T, K>) -> Halt {
        let above = self.stack.iter().map(|(frame, ..)| (frame.id, &frame.handle));
        let frames = above.chain([(last, &handle)]).skip_while(|&(id, _)| id != first);
        let around = frames.clone().chain(frames.take(1));
        Error::Cycle { states: around.map(|(_, handle)| text(self.store.state(handle))).collect() }
            .into()
    }
}
