//! The ring's models as one type, so that the binary holds each engine once and not four times.

use ring::{Cheapest, EveryOccurrence, Move, Nearest, SingleSteps, State};
use search::{Indexed, StateSpace};

pub enum AnyModel<'a> {
    Nearest(Nearest<'a>),
    Every(EveryOccurrence<'a>),
    Steps(SingleSteps<'a>),
    Cheapest(Cheapest<'a>),
}

macro_rules! dispatch {
    ($any:expr, $model:ident => $call:expr) => {
        match $any {
            AnyModel::Nearest($model) => $call,
            AnyModel::Every($model) => $call,
            AnyModel::Steps($model) => $call,
            AnyModel::Cheapest($model) => $call,
        }
    };
}

impl StateSpace for AnyModel<'_> {
    type State = State;
    type Action = Move;
    type Cost = u64;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        dispatch!(self, model => model.starts().into_iter().next())
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        dispatch!(self, model => model.is_goal(state))
    }

    #[inline]
    fn successors(&self, state: &State, emit: impl FnMut(Move, State, u64)) {
        dispatch!(self, model => model.successors(state, emit));
    }

    #[inline]
    fn stage(&self, state: &State) -> Option<usize> {
        dispatch!(self, model => model.stage(state))
    }
}

impl Indexed for AnyModel<'_> {
    fn index_count(&self) -> usize {
        dispatch!(self, model => model.index_count())
    }

    #[inline]
    fn index(&self, state: &State) -> usize {
        dispatch!(self, model => model.index(state))
    }
}
