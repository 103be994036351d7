//! The depth-first loop of memoized DP, on a stack of its own.

use std::fmt::{self, Debug};
use std::slice;

use crate::direction::Forward;
use crate::error::{refuse_nan, text};
use crate::stores::{Batch, Handle, Layout, NodeId, Storage, Store};
use crate::{Budget, Error, Halt, StateSpace, Usage, grow};

/// A move out of a state, with the value of the state that it leads to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Move<'a, A, C, V> {
    /// The move's action.
    pub action: &'a A,
    /// The move's own cost.
    pub cost: C,
    /// The value of the state that it leads to.
    pub value: &'a V,
}

/// The moves out of a state in the model's order, as [`fold`](crate::fold) shows them.
pub struct Moves<'a, A, C, V> {
    pub(super) edges: slice::Iter<'a, Edge<A, C, usize>>,
    pub(super) values: &'a [V],
}

impl<'a, A, C: Copy, V> Iterator for Moves<'a, A, C, V> {
    type Item = Move<'a, A, C, V>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let edge = self.edges.next()?;
        let value = &self.values[edge.value.known()?];
        Some(Move { action: &edge.action, cost: edge.cost, value })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.edges.size_hint()
    }
}

impl<A, C: Copy, V> ExactSizeIterator for Moves<'_, A, C, V> {}

impl<A, C, V> Debug for Moves<'_, A, C, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moves").field("len", &self.edges.len()).finish_non_exhaustive()
    }
}

pub(super) struct Edge<A, C, V> {
    action: A,
    pub(super) cost: C,
    pub(super) value: Value<V>,
    id: NodeId,
}

/// The node of a memoized search.
#[derive(Clone, Copy, Debug)]
pub(super) enum Value<V> {
    Unvisited,
    OnStack,
    Known(V),
}

impl<V> Value<V> {
    #[inline(always)]
    pub(super) fn known(self) -> Option<V> {
        match self {
            Self::Known(value) => Some(value),
            _ => None,
        }
    }
}

/// A state on the stack. Its moves are the edges from `first_edge` on, and the successors that had
/// no value when it was expanded are the waiting states from `first_waiting` on.
struct Frame<H> {
    handle: H,
    id: NodeId,
    first_edge: usize,
    first_waiting: usize,
}

/// Gives each state that the starts lead to a value, and returns those of the distinct starts.
/// `value(state, moves)` gets `None` for a goal, and otherwise moves whose values are all known.
/// Each value costs `value_bytes` outside the store.
pub(super) fn evaluate<S: StateSpace, K: Storage<S>, V: Copy>(
    store: &mut Store<S::State, Value<V>, K>,
    space: &S,
    budget: &mut Budget<'_, S>,
    value_bytes: usize,
    mut value: impl FnMut(&S::State, Option<&[Edge<S::Action, S::Cost, V>]>) -> Result<V, Halt>,
) -> Result<Vec<V>, Halt> {
    let (mut starts, mut waiting, mut buffer) = (Vec::new(), Vec::new(), Vec::new());
    let (mut stack, mut edges) =
        (Vec::<Frame<Handle<S::State, K>>>::new(), Vec::<Edge<_, _, V>>::new());
    store.reset(space)?;
    for start in space.starts() {
        if let Some(handle) = store.insert(space, start, Value::Unvisited)? {
            let (id, _) = store.node(space, &handle)?;
            grow::push(&mut starts, id)?;
            grow::push(&mut waiting, (handle, id))?;
        }
    }
    loop {
        while let Some(frame) = stack.pop_if(|frame| frame.first_waiting == waiting.len()) {
            let moves = &mut edges[frame.first_edge..];
            moves.iter_mut().for_each(|edge| edge.value = store.get(edge.id).unwrap_or(edge.value));
            store.set(frame.id, Value::Known(value(store.state(&frame.handle), Some(moves))?));
            edges.truncate(frame.first_edge);
        }
        let Some((handle, id)) = waiting.pop() else { break };
        match store.get(id) {
            Some(Value::Known(_)) => continue,
            Some(Value::OnStack) => return Err(cycle(store, &stack, id)),
            _ if space.is_goal(store.state(&handle)) => {
                store.set(id, Value::Known(value(store.state(&handle), None)?));
                continue;
            }
            _ => store.set(id, Value::OnStack),
        }
        budget.expand(1, || {
            let stacks =
                Usage::of_slice(&stack) + Usage::of_slice(&edges) + Usage::of_slice(&waiting);
            let values = Usage::new(0, store.len() * value_bytes);
            store.usage() + store.handle_usage(stack.len() + waiting.len()) + values + stacks
        })?;
        budget.show(space, store.state(&handle), None);
        let frame = Frame { handle, id, first_edge: edges.len(), first_waiting: waiting.len() };
        let batch = Batch {
            parents: slice::from_ref(&frame.handle),
            handle: Handle::itself,
            only_new: false,
        };
        let moves = store.expand_all::<S, Forward, _>(
            space,
            batch,
            &mut buffer,
            #[inline(always)]
            |_, step, known| {
                refuse_nan(step.parent, step.cost)?;
                let value = known.unwrap_or(Value::Unvisited);
                if value.known().is_none() {
                    grow::push(&mut waiting, (step.handle(), step.id))?;
                }
                grow::push(
                    &mut edges,
                    Edge { action: step.action, cost: step.cost, value, id: step.id },
                )?;
                Ok(known.is_none().then_some(value))
            },
        )?;
        budget.generate(moves);
        grow::push(&mut stack, frame)?;
    }
    budget.record(store.usage() + Usage::new(0, store.len() * value_bytes));
    Ok(starts.into_iter().filter_map(|id| store.get(id)?.known()).collect())
}

#[cold]
fn cycle<T: Debug, N, K: Layout>(
    store: &Store<T, N, K>,
    stack: &[Frame<Handle<T, K>>],
    id: NodeId,
) -> Halt {
    let frames = stack.iter().skip_while(|frame| frame.id != id);
    let states = frames.clone().chain(frames.take(1)).map(|frame| text(store.state(&frame.handle)));
    Error::Cycle { states: states.collect() }.into()
}
