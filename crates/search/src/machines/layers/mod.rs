//! Search one layer at a time, remembering only the moves behind the current layer.
//!
//! [`Stages`] keeps every state of a layer, [`Narrow`] the most promising, and [`Widening`] more
//! of those on each pass.

mod links;
mod narrow;
mod next_stage;
mod pass;
mod sieve;
mod stages;
#[cfg(feature = "parallel")]
mod threads;
mod widening;

use links::{Link, Links};

use crate::model::{Cost, Error, FirstFailure, Halt, StateSpace};
use crate::run::Budget;
use crate::storage::Vacancy;

pub(crate) use narrow::Narrow;
pub(crate) use stages::Stages;
#[cfg(feature = "parallel")]
pub(crate) use threads::Threads;
pub(crate) use widening::{Alone, Widening};

/// Work on a layer of fewer states takes too little time and memory to ask the budget first.
const LARGE_LAYER: usize = 1 << 12;

/// The cheapest way known into a state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label<C> {
    pub(crate) cost: C,
    pub(crate) link: Link,
}

impl<C: Cost> Vacancy for Label<C> {
    #[inline]
    fn vacant() -> Self {
        Self { cost: C::ZERO, link: Link::NONE }
    }

    #[inline]
    fn is_vacant(&self) -> bool {
        self.link == Link::NONE
    }
}

/// Calls `visit` for each move out of `state`, with the state that stands for the class of its end
/// and the link that records the move. That of the first move is `link`.
///
/// This and what it calls for each move are forced inline, since a model that emits in several
/// places otherwise gets a call for each.
#[inline(always)]
fn expand<S: StateSpace>(
    space: &S,
    state: &S::State,
    cost: S::Cost,
    mut link: Link,
    budget: &mut Budget<'_, S>,
    mut visit: impl FnMut(&mut Budget<'_, S>, S::Action, S::State, S::Cost, Link) -> Result<(), Halt>,
) -> Result<(), Halt> {
    budget.show(space, state, Some(cost));
    let (mut failure, mut impassable) = (FirstFailure::default(), 0);
    space.successors(
        state,
        #[inline(always)]
        |action, next, step| {
            if step.is_impassable() {
                impassable += 1;
            } else {
                let next = budget.class_of(space, next);
                failure.note(visit(budget, action, next, step, link));
            }
            link = link.sibling();
        },
    );
    failure.into_result().map(|()| budget.generate(link.choice() as usize - impassable))
}

#[inline]
fn stage_of<S: StateSpace>(space: &S, state: &S::State) -> Result<usize, Halt> {
    let problem =
        || format!("layered search needs `StateSpace::stage`, which gives no stage for {state:?}");
    space.stage(state).ok_or_else(|| Error::Setting(problem()).into())
}
