//! Forward and backward search behind one trait, so that each loop is written once.

use crate::model::{Cost, FirstFailure, Halt, Reversible, StateSpace};

pub trait Direction<S: StateSpace> {
    type Action;
    const BACKWARD: bool;

    fn roots(space: &S) -> impl IntoIterator<Item = S::State>;
    fn moves(space: &S, state: &S::State, emit: impl FnMut(Self::Action, S::State, S::Cost));
    /// As `moves`, for what seldom runs.
    fn cold_moves(
        space: &S,
        state: &S::State,
        emit: &mut dyn FnMut(Self::Action, S::State, S::Cost),
    ) {
        Self::moves(space, state, emit);
    }

    fn forward_action(action: &Self::Action) -> Option<&S::Action>;
}

#[derive(Debug)]
pub struct Forward;
pub(crate) struct Backward;

impl<S: StateSpace> Direction<S> for Forward {
    type Action = S::Action;
    const BACKWARD: bool = false;

    fn roots(space: &S) -> impl IntoIterator<Item = S::State> {
        space.starts()
    }

    #[inline(always)]
    fn moves(space: &S, state: &S::State, mut emit: impl FnMut(S::Action, S::State, S::Cost)) {
        space.successors(
            state,
            #[inline(always)]
            |action, next, cost| {
                if !cost.is_impassable() {
                    emit(action, next, cost);
                }
            },
        );
    }

    fn cold_moves(space: &S, state: &S::State, emit: &mut dyn FnMut(S::Action, S::State, S::Cost)) {
        cold_successors(space, state, &mut |action, next, cost| {
            if !cost.is_impassable() {
                emit(action, next, cost);
            }
        });
    }

    #[inline(always)]
    fn forward_action(action: &S::Action) -> Option<&S::Action> {
        Some(action)
    }
}

impl<S: Reversible> Direction<S> for Backward {
    type Action = ();
    const BACKWARD: bool = true;

    fn roots(space: &S) -> impl IntoIterator<Item = S::State> {
        space.goals()
    }

    #[inline(always)]
    fn moves(space: &S, state: &S::State, mut emit: impl FnMut((), S::State, S::Cost)) {
        space.predecessors(
            state,
            #[inline(always)]
            |previous, cost| {
                if !cost.is_impassable() {
                    emit((), previous, cost);
                }
            },
        );
    }

    #[inline(always)]
    fn forward_action((): &()) -> Option<&S::Action> {
        None
    }
}

/// Calls `visit` for each move that can be made, and returns their number or the first failure.
#[inline(always)]
pub(crate) fn each_move<S: StateSpace, D: Direction<S>>(
    space: &S,
    state: &S::State,
    mut visit: impl FnMut(D::Action, S::State, S::Cost) -> Result<(), Halt>,
) -> Result<usize, Halt> {
    let (mut moves, mut failure) = (0, FirstFailure::default());
    D::moves(
        space,
        state,
        #[inline(always)]
        |action, next, cost| {
            moves += 1;
            failure.note(visit(action, next, cost));
        },
    );
    failure.into_result().map(|()| moves)
}

#[inline(always)]
pub(crate) fn each_successor<S: StateSpace>(
    space: &S,
    state: &S::State,
    visit: impl FnMut(S::Action, S::State, S::Cost) -> Result<(), Halt>,
) -> Result<usize, Halt> {
    each_move::<S, Forward>(space, state, visit)
}

/// The model's successors, for what seldom runs. Each other call compiles another copy of them.
#[inline(never)]
pub(crate) fn cold_successors<S: StateSpace>(
    space: &S,
    state: &S::State,
    emit: &mut dyn FnMut(S::Action, S::State, S::Cost),
) {
    space.successors(state, emit);
}
