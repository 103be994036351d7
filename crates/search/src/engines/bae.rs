//! BAE*: bidirectional A* with error.

use std::sync::Arc;

use crate::machines::best_first::{Bidirectional, Halves, Meeting, Order, Reached, Sighting};
use crate::model::{
    Cost, Error, Halt, Heuristic, Reversible, Scalar, StateSpace, beats, checked, text,
};
use crate::run::{Condition, Guarantee};
use crate::solver::Solver;
use crate::storage::Hashed;

/// BAE*, a bidirectional A*: the cheapest path, if no cost is negative and both heuristics are
/// consistent. It needs [`Reversible`].
///
/// Each side orders a state by g + h, plus the amount by which the opposite heuristic
/// underestimates g. The sums reach about twice the answer, so [`Error::Overflow`] can arise where
/// the answer itself would fit.
///
/// ```
/// use search::{Bae, estimate, space};
///
/// let line = space(0, |&n: &i32| [((), n - 1, 1), ((), n + 1, 1)], |&n| n == 6)
///     .reversible([6], |&n| [(n - 1, 1), (n + 1, 1)]);
/// let (to_goal, from_start) = (estimate(&line, |n| (n - 6).abs()), estimate(&line, |n| n.abs()));
/// assert_eq!(Bae::new(to_goal, from_start).solve(&line)?.cost(), Some(6));
/// # Ok::<(), search::Error>(())
/// ```
pub type Bae<H, G, T, C, K = Hashed> =
    Solver<Bidirectional<WithError<H, G>, WithError<G, H>, T, C, (C, C), K>>;

impl<H, G, T, C> Bae<H, G, T, C> {
    /// An engine with an estimate of the cost from a state to a goal, and one of the cost from a
    /// start to a state.
    pub fn new(to_goal: H, from_start: G) -> Self {
        let (to_goal, from_start) = (Arc::new(to_goal), Arc::new(from_start));
        let forward = WithError { ahead: to_goal.clone(), behind: from_start.clone() };
        Self::of(Bidirectional(Halves::new(
            forward,
            WithError { ahead: from_start, behind: to_goal },
        )))
    }
}

/// The least g + h + (g - the opposite h) first.
#[derive(Debug)]
pub struct WithError<A, B> {
    ahead: Arc<A>,
    behind: Arc<B>,
}

impl<S: StateSpace<Cost: Scalar>, A: Heuristic<S>, B: Heuristic<S>> Order<S> for WithError<A, B> {
    type Priority = S::Cost;
    type Estimate = (S::Cost, S::Cost);

    #[inline]
    fn estimate(
        &self,
        seen: Sighting<'_, S, Self::Estimate>,
    ) -> Result<Option<Self::Estimate>, Halt> {
        let Sighting { space, state, .. } = seen;
        let ahead = checked(state, self.ahead.estimate(space, state))?;
        Ok(ahead.zip(checked(state, self.behind.estimate(space, state))?))
    }

    #[inline]
    fn rest((ahead, _): Self::Estimate) -> Option<S::Cost> {
        Some(ahead)
    }

    #[inline]
    fn priority(
        &mut self,
        reached: Reached<'_, S, Self::Estimate>,
    ) -> Result<Option<S::Cost>, Halt> {
        let Reached { state, cost, estimate: (_, behind), total, .. } = reached;
        if beats(cost, behind) {
            return Err(Error::Overestimate { state: text(state) }.into());
        }
        let error = if behind < S::Cost::ZERO { Some(cost) } else { cost.checked_sub(behind) };
        Ok(Some(error.and_then(|error| total.checked_add(error)).ok_or(Error::Overflow)?))
    }

    fn guarantee(&self, _: Condition) -> Guarantee {
        Guarantee::Optimal(Condition::Consistent)
    }
}

impl<S: Reversible<Cost: Scalar>, A, B> Meeting<S> for WithError<A, B> {
    const CONDITION: Condition = Condition::Consistent;

    fn terms(ahead: S::Cost, behind: S::Cost) -> Result<[S::Cost; 2], Halt> {
        Ok([ahead.checked_add(behind).ok_or(Error::Overflow)?.half(), S::Cost::ZERO])
    }
}
