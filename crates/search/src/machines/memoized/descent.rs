//! The loop of the memoized machine. Forcing its parts into one function keeps the state in hand in
//! registers.

use std::mem::needs_drop;

use super::{Edge, Frame, MemoizedOf, Policy};
use crate::model::{Failure, Halt, StateSpace, each_successor, refuse_nan};
use crate::run::Budget;
use crate::storage::{Handle, NodeId, Storage, grow};

/// A state that has just been stored.
type New<S, K> = (NodeId, Handle<<S as StateSpace>::State, K>);

/// The machine at work on a space.
pub(super) struct Descent<'a, S: StateSpace, K: Storage<S>, P: Policy<S, K>> {
    pub(super) it: &'a mut MemoizedOf<S, P, K>,
    pub(super) space: &'a S,
    pub(super) policy: &'a mut P,
}

impl<S: StateSpace, K: Storage<S>, P: Policy<S, K>> Descent<'_, S, K, P> {
    /// Moves that own memory are reversed and popped. Others are read in place, since reversing what
    /// has just been written stalls the processor.
    const REVERSES: bool = needs_drop::<(S::State, P::Note)>();

    #[inline(always)]
    pub(super) fn run(mut self, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        loop {
            let id = if let Some(new) = self.it.unexpanded.take() {
                self.descend(new, budget)?
            } else {
                let Some(start) = self.it.roots.pop() else { return Ok(()) };
                self.it.heap = self.it.heap.max(self.space.heap_bytes(&start));
                match self.it.store.intern(self.space, start, None)? {
                    (id, Ok(_)) => id,
                    (id, Err(handle)) if self.ends_at(&handle) => {
                        self.value_goal((id, handle)).map(|_| id)?
                    }
                    (id, Err(handle)) => {
                        self.it.unexpanded = Some((id, handle));
                        continue;
                    }
                }
            };
            grow::push(&mut self.it.starts, id)?;
        }
    }

    /// Evaluates `new` and then the states on the stack, and returns the id of the last.
    #[inline(always)]
    fn descend(&mut self, mut new: New<S, K>, budget: &mut Budget<'_, S>) -> Result<NodeId, Halt> {
        loop {
            if let Err(stop) = budget.expand(1, || self.it.usage(self.policy)) {
                self.it.unexpanded = Some(new);
                return Err(stop);
            }
            let mut frame = self.expand(new, budget)?;
            new = loop {
                let edge = if let Some((key, next, note, cost)) = self.next_move(&mut frame) {
                    self.it.heap = self.it.heap.max(self.space.heap_bytes(&next));
                    let value =
                        match self.it.store.intern_by(key as usize, self.space, next, None)? {
                            (_, Ok(Some(value))) => {
                                self.follow(&mut frame, Edge { note, cost, value })?;
                                continue;
                            }
                            (id, Ok(None)) => return Err(self.it.cycle(id, frame.handle)),
                            (id, Err(handle)) if self.ends_at(&handle) => {
                                self.value_goal((id, handle))?
                            }
                            (id, Err(handle)) => {
                                grow::push(&mut self.it.stack, (frame, note, cost))?;
                                break (id, handle);
                            }
                        };
                    Edge { note, cost, value }
                } else {
                    self.it.waiting.truncate(frame.first_waiting);
                    let value =
                        self.policy.end(self.it.store.state(&frame.handle), frame.partial)?;
                    self.finish((frame.id, frame.handle), value)?;
                    let Some((parent, note, cost)) = self.it.stack.pop() else {
                        return Ok(frame.id);
                    };
                    frame = parent;
                    Edge { note, cost, value }
                };
                self.follow(&mut frame, edge)?;
            };
        }
    }

    #[inline(always)]
    fn next_move(
        &mut self,
        frame: &mut Frame<Handle<S::State, K>, P::Partial>,
    ) -> Option<(u32, S::State, P::Note, S::Cost)> {
        if Self::REVERSES {
            return (self.it.waiting.len() > frame.first_waiting).then(|| self.it.waiting.pop())?;
        }
        frame.next += 1;
        self.it.waiting.get(frame.next - 1).cloned()
    }

    #[inline(always)]
    fn follow(
        &mut self,
        frame: &mut Frame<Handle<S::State, K>, P::Partial>,
        edge: Edge<P::Note, S::Cost, P::Value>,
    ) -> Result<(), Halt> {
        self.policy.add(&mut frame.partial, edge)?;
        if P::MAY_DECIDE && self.policy.decides(self.it.store.state(&frame.handle)) {
            self.it.waiting.truncate(frame.first_waiting);
        }
        Ok(())
    }

    #[inline(always)]
    fn ends_at(&self, handle: &Handle<S::State, K>) -> bool {
        !self.space.passes_goals() && self.space.is_goal(self.it.store.state(handle))
    }

    #[inline(always)]
    fn value_goal(&mut self, goal: New<S, K>) -> Result<P::Value, Halt> {
        let value = self.policy.goal(self.it.store.state(&goal.1))?;
        self.finish(goal, value).map(|()| value)
    }

    #[inline(always)]
    fn finish(&mut self, (id, handle): New<S, K>, value: P::Value) -> Result<(), Halt> {
        self.it.store.set(id, Some(value));
        self.policy.finished(handle, value)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        (id, handle): New<S, K>,
        budget: &mut Budget<'_, S>,
    ) -> Result<Frame<Handle<S::State, K>, P::Partial>, Halt> {
        let (store, waiting, space) = (&self.it.store, &mut self.it.waiting, self.space);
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
        let partial = self.policy.begin(space, state);
        Ok(Frame { handle, id, first_waiting, next: first_waiting, partial })
    }
}
