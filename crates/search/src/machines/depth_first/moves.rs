//! The two ways in which a depth-first engine makes its moves: as new states, or in place.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use super::path::{Path, Step};
use super::walk::{Place, Walk, Walker};
use crate::model::{
    Cost, FirstFailure, Halt, Heuristic, InPlace, Incremental, StateSpace, checked, each_successor,
    refuse_negative,
};
use crate::storage::{Usage, hash};

/// Each child is a new state `T`, made by [`StateSpace::successors`].
#[derive(Clone)]
pub struct Copied<T>(Path<T>);

impl<T> Default for Copied<T> {
    fn default() -> Self {
        Self(Path::default())
    }
}

debug_fields!([T] Copied<T>);

impl<T: Eq + Hash> Copied<T> {
    #[inline(always)]
    fn extend(&mut self, depth: usize, state: T) -> Result<Option<usize>, Halt> {
        let hash = hash(&state);
        self.0.extend(depth, state, hash, |steps| steps[0].item == steps[steps.len() - 1].item)
    }

    /// The state that many moves before the last, or else the start.
    #[inline(always)]
    fn back(&self, moves: usize) -> &T {
        &self.0.steps[(self.0.steps.len() - 1).saturating_sub(moves)].item
    }
}

impl<T> Walk for Copied<T> {
    type Move = T;
    type Made = ();

    const COPIES: bool = true;
    const PRUNES: bool = false;

    fn clear(&mut self) {
        self.0.clear();
    }

    fn usage(&self, waiting: usize, heap: usize) -> Usage {
        let states = self.0.steps.len() + waiting;
        Usage::new(states, (states + self.0.saved.len()) * heap) + self.0.usage()
    }
}

impl<S: StateSpace, H: Heuristic<S>> Walker<S, H> for Copied<S::State> {
    fn begin(&mut self, _: &S, _: &H, start: S::State) -> S::State {
        start
    }

    #[inline(always)]
    fn enter(&mut self, _: &S, depth: usize, next: S::State) -> Result<((), Option<usize>), Halt> {
        Ok(((), self.extend(depth, next)?))
    }

    fn again(&self, (): ()) -> S::State {
        self.back(0).clone()
    }

    #[inline(always)]
    fn state(&self) -> &S::State {
        self.back(0)
    }

    #[inline(always)]
    fn before(&self) -> &S::State {
        self.back(1)
    }

    #[inline(always)]
    fn make(_: &S, _: &S::State, next: S::State) -> (S::State, ()) {
        (next, ())
    }

    #[inline(always)]
    fn unmake(state: S::State, (): ()) -> S::State {
        state
    }

    #[inline(always)]
    fn children(
        space: &S,
        heuristic: &H,
        Place { state, before, estimate, .. }: Place<'_, S::State, (), S::Cost>,
        _: bool,
        mut visit: impl FnMut(S::State, S::Cost, S::Cost) -> Result<(), Halt>,
    ) -> Result<usize, Halt> {
        each_successor(
            space,
            state,
            #[inline(always)]
            |action, next, step| {
                refuse_negative(state, step)?;
                // A move straight back may close a cycle that gains, which must not go unseen.
                if !S::Cost::MAXIMISES && next == *before {
                    return Ok(());
                }
                let after = heuristic.estimate_after(space, state, estimate, &action, &next);
                let Some(estimate) = checked(&next, after)? else { return Ok(()) };
                visit(next, step, estimate)
            },
        )
    }

    fn save(&mut self) -> Result<(), Halt> {
        self.0.save()
    }

    fn states(&self, _: &S, saved: bool) -> Vec<S::State> {
        self.0.items(saved).cloned().collect()
    }
}

/// An action `A` is priced first, and then applied to the state `T` by [`InPlace::apply`]. `U` is
/// the space's [`Undo`](InPlace::Undo), and `P` the heuristic's [`Parts`](Incremental::Parts).
#[derive(Clone)]
pub struct Applied<T, A, U, P> {
    /// The path, if states are small.
    copies: Copied<T>,
    /// The path otherwise.
    made: Path<Made<T, A, U>>,
    /// The state at the end of `made`; or the start, if states are small.
    state: Option<T>,
    parts: PhantomData<P>,
}

#[derive(Clone)]
enum Made<T, A, U> {
    Start(Box<T>),
    Move(A, U),
}

impl<T, A, U, P> Applied<T, A, U, P> {
    #[inline(always)]
    fn own_state(state: &Option<T>) -> &T {
        state.as_ref().expect("a walk begins at a start")
    }
}

default_fields!([T, A, U, P] Applied<T, A, U, P> { copies, made, state, parts });

debug_fields!([T, A, U, P] Applied<T, A, U, P>);

impl<T, A, U, P> Walk for Applied<T, A, U, P> {
    /// A start has no action.
    type Move = (Option<A>, P);
    type Made = Self::Move;

    /// A copy of a small state for each depth is quicker than undoing, which takes a loop whose
    /// length the processor cannot predict.
    const COPIES: bool = size_of::<T>() <= 256 && !std::mem::needs_drop::<T>();
    const PRUNES: bool = true;

    fn clear(&mut self) {
        self.state = None;
        if Self::COPIES { self.copies.clear() } else { self.made.clear() }
    }

    fn usage(&self, _: usize, heap: usize) -> Usage {
        let own = 2 * usize::from(self.state.is_some() && !Self::COPIES);
        self.copies.usage(0, heap) + self.made.usage() + Usage::new(own, own * heap)
    }
}

impl<S: InPlace, H: Incremental<S>> Walker<S, H>
    for Applied<S::State, S::Action, S::Undo, H::Parts>
{
    fn begin(&mut self, space: &S, heuristic: &H, start: S::State) -> Self::Move {
        self.made.steps.clear();
        (None, heuristic.parts(space, self.state.insert(start)))
    }

    #[inline(always)]
    fn enter(
        &mut self,
        space: &S,
        depth: usize,
        next: Self::Move,
    ) -> Result<(Self::Move, Option<usize>), Halt> {
        if Self::COPIES {
            let state = match &next.0 {
                Some(action) => space.applied(&self.copies.0.steps[depth - 1].item, action),
                None => Self::own_state(&self.state).clone(),
            };
            return Ok((next, self.copies.extend(depth, state)?));
        }
        let state = self.state.as_mut().expect("a walk begins at a start");
        while self.made.steps.len() > depth {
            if let Some(Step { item: Made::Move(action, undo), .. }) = self.made.steps.pop() {
                space.undo(state, &action, undo);
            }
        }
        let made = match &next.0 {
            Some(action) => Made::Move(action.clone(), space.apply(state, action)),
            None => Made::Start(Box::new(state.clone())),
        };
        let repeat = self.made.extend(depth, made, hash(state), |steps| {
            let mut earlier = state.clone();
            for step in steps[1..].iter().rev() {
                if let Made::Move(action, undo) = &step.item {
                    space.undo(&mut earlier, action, undo.clone());
                }
            }
            earlier == *state
        })?;
        Ok((next, repeat))
    }

    fn again(&self, made: Self::Move) -> Self::Move {
        made
    }

    #[inline(always)]
    fn state(&self) -> &S::State {
        if Self::COPIES { self.copies.back(0) } else { Self::own_state(&self.state) }
    }

    #[inline(always)]
    fn before(&self) -> &S::State {
        Walker::<S, H>::state(self)
    }

    #[inline(always)]
    fn make(space: &S, state: &S::State, next: Self::Move) -> (S::State, Self::Move) {
        (next.0.as_ref().map_or_else(|| state.clone(), |action| space.applied(state, action)), next)
    }

    #[inline(always)]
    fn unmake(_: S::State, made: Self::Move) -> Self::Move {
        made
    }

    #[inline(always)]
    fn children(
        space: &S,
        heuristic: &H,
        place: Place<'_, S::State, Self::Move, S::Cost>,
        prunes: bool,
        mut visit: impl FnMut(Self::Move, S::Cost, S::Cost) -> Result<(), Halt>,
    ) -> Result<usize, Halt> {
        let Place { state, made: (last, parts), estimate, .. } = place;
        let (mut moves, mut failure) = (0, FirstFailure::default());
        space.actions(
            state,
            last.as_ref().filter(|_| prunes),
            #[inline(always)]
            |action, step| {
                if step.is_impassable() {
                    return;
                }
                moves += 1;
                if let Err(halt) = refuse_negative(state, step) {
                    return failure.note(Err(halt));
                }
                let price = heuristic.price(space, state, estimate, parts, &action);
                let Some((price, parts)) = price else { return };
                let child = fmt::from_fn(|f| write!(f, "{:?}", space.applied(state, &action)));
                match checked(&child, Some(price)) {
                    Ok(Some(price)) => failure.note(visit((Some(action), parts), step, price)),
                    dead_end => failure.note(dead_end.map(drop)),
                }
            },
        );
        failure.into_result().map(|()| moves)
    }

    fn save(&mut self) -> Result<(), Halt> {
        if Self::COPIES { self.copies.0.save() } else { self.made.save() }
    }

    fn states(&self, space: &S, saved: bool) -> Vec<S::State> {
        let mut states: Vec<_> = self.copies.0.items(saved).cloned().collect();
        for made in self.made.items(saved).filter(|_| !Self::COPIES) {
            states.push(match made {
                Made::Start(start) => (**start).clone(),
                Made::Move(action, _) => space.applied(&states[states.len() - 1], action),
            });
        }
        states
    }
}
