//! The depth-first loop of memoized DP, on a stack of its own.

use std::fmt::{self, Debug};
use std::{iter, slice};

use crate::direction::Forward;
use crate::error::{refuse_nan, text};
use crate::stores::{Handle, Storage, Store};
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
    edges: slice::Iter<'a, Edge<A, C>>,
    values: &'a [Value<V>],
}

impl<'a, A, C: Copy, V> Iterator for Moves<'a, A, C, V> {
    type Item = Move<'a, A, C, V>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let edge = self.edges.next()?;
        let value = self.values[edge.slot as usize].known()?;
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

struct Edge<A, C> {
    action: A,
    cost: C,
    slot: u32,
}

enum Value<V> {
    Unvisited,
    OnStack,
    Known(V),
}

impl<V> Value<V> {
    #[inline(always)]
    fn known(&self) -> Option<&V> {
        match self {
            Self::Known(value) => Some(value),
            _ => None,
        }
    }
}

/// The value of every state that the starts lead to. A store maps each state to its slot here.
pub(super) struct Values<V> {
    values: Vec<Value<V>>,
    /// The slots of the distinct starts.
    starts: Vec<u32>,
}

impl<V> Values<V> {
    #[inline]
    pub(super) fn get(&self, slot: u32) -> Option<&V> {
        self.values.get(slot as usize)?.known()
    }

    pub(super) fn of_starts(&self) -> impl Iterator<Item = &V> {
        self.starts.iter().filter_map(|&slot| self.get(slot))
    }

    pub(super) fn into_starts(mut self) -> Vec<V> {
        let take = |slot: &u32| match std::mem::replace(
            &mut self.values[*slot as usize],
            Value::Unvisited,
        ) {
            Value::Known(value) => Some(value),
            _ => None,
        };
        self.starts.iter().filter_map(take).collect()
    }

    pub(super) fn usage(&self) -> Usage {
        Usage::of_slice(&self.values)
    }
}

/// A state on the stack. Its moves are the edges from `first_edge` on, and the successors that had
/// no value when it was expanded are the waiting states from `first_waiting` on.
struct Frame<H> {
    handle: H,
    slot: u32,
    first_edge: usize,
    first_waiting: usize,
}

/// Gives each goal the value `leaf`, and each other state `combine` of its successors' values.
pub(super) fn evaluate<S: StateSpace, K: Storage<S>, V>(
    store: &mut Store<S::State, u32, K>,
    space: &S,
    budget: &mut Budget<'_, S>,
    mut leaf: impl FnMut(&S::State) -> V,
    mut combine: impl FnMut(&S::State, Moves<'_, S::Action, S::Cost, V>) -> V,
) -> Result<Values<V>, Halt> {
    let (mut values, mut starts, mut waiting) = (Vec::new(), Vec::new(), Vec::new());
    let (mut stack, mut edges, mut buffer) =
        (Vec::<Frame<Handle<S::State, K>>>::new(), Vec::new(), Vec::new());
    store.reset(space)?;
    for start in space.starts() {
        let slot = values.len() as u32;
        if let Some(handle) = store.insert(space, start, slot)? {
            grow::push(&mut values, Value::Unvisited)?;
            grow::push(&mut starts, slot)?;
            grow::push(&mut waiting, (handle, slot))?;
        }
    }
    loop {
        while let Some(frame) = stack.pop_if(|frame| frame.first_waiting == waiting.len()) {
            let moves = Moves { edges: edges[frame.first_edge..].iter(), values: &values };
            values[frame.slot as usize] = Value::Known(combine(store.state(&frame.handle), moves));
            edges.truncate(frame.first_edge);
        }
        let Some((handle, slot)) = waiting.pop() else { break };
        match values[slot as usize] {
            Value::Known(_) => continue,
            Value::OnStack => return Err(cycle(store, &stack, slot)),
            Value::Unvisited if space.is_goal(store.state(&handle)) => {
                values[slot as usize] = Value::Known(leaf(store.state(&handle)));
                continue;
            }
            Value::Unvisited => values[slot as usize] = Value::OnStack,
        }
        budget.expand(1, || {
            let stacks =
                Usage::of_slice(&stack) + Usage::of_slice(&edges) + Usage::of_slice(&waiting);
            store.usage()
                + store.handle_usage(stack.len() + waiting.len())
                + Usage::of_slice(&values)
                + stacks
        })?;
        budget.show(space, store.state(&handle), None);
        let frame = Frame { handle, slot, first_edge: edges.len(), first_waiting: waiting.len() };
        let parent = iter::once((&frame.handle, ()));
        let moves = store.expand_all::<S, Forward, ()>(
            space,
            parent,
            &mut buffer,
            #[inline(always)]
            |(), step, known| {
                refuse_nan(step.parent, step.cost)?;
                let slot = known.unwrap_or(values.len() as u32);
                if known.is_none() {
                    grow::push(&mut values, Value::Unvisited)?;
                }
                if values[slot as usize].known().is_none() {
                    grow::push(&mut waiting, (step.handle(), slot))?;
                }
                grow::push(&mut edges, Edge { action: step.action, cost: step.cost, slot })?;
                Ok(known.is_none().then_some(slot))
            },
        )?;
        budget.generate(moves);
        grow::push(&mut stack, frame)?;
    }
    let values = Values { values, starts };
    budget.record(store.usage() + values.usage());
    Ok(values)
}

#[cold]
fn cycle<T: Debug, K: crate::stores::Layout>(
    store: &Store<T, u32, K>,
    stack: &[Frame<Handle<T, K>>],
    slot: u32,
) -> Halt {
    let frames = stack.iter().skip_while(|frame| frame.slot != slot);
    let states = frames.clone().chain(frames.take(1)).map(|frame| text(store.state(&frame.handle)));
    Error::Cycle { states: states.collect() }.into()
}
