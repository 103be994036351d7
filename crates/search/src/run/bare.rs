//! A budget for work that is not the search of a space.

use crate::model::StateSpace;
use crate::run::Budget;

/// It keeps limits and counts work like any other, and is compiled once.
pub(crate) type BareBudget<'a> = Budget<'a, NoSpace>;

pub(crate) enum NoSpace {}

impl StateSpace for NoSpace {
    type State = ();
    type Action = ();
    type Cost = u8;

    fn starts(&self) -> impl IntoIterator<Item = ()> {
        []
    }

    fn is_goal(&self, (): &()) -> bool {
        false
    }

    fn successors(&self, (): &(), _: impl FnMut((), (), u8)) {}
}
