//! Estimates of the cost that remains.

use std::rc::Rc;
use std::sync::Arc;

use crate::model::{Cost, Error, Halt, StateSpace, lesser, refuse_nan_estimate};

/// An estimate of the cost from a state to the nearest goal.
///
/// It is *admissible* if it never exceeds that cost, and *consistent* if besides it falls by no
/// more than a move's cost along any move. Each engine's [`Guarantee`](crate::Guarantee) says
/// which it relies on. A negative estimate counts as zero, an infinite one as a dead end, and a
/// NaN is an error.
///
/// For a [`Gain`](crate::Gain) it is an optimistic bound: admissible if no way from the state to a
/// goal earns more.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for `{S}`",
    note = "wrap a closure as `search::estimate(&space, |state| ...)`, or implement `search::Heuristic`"
)]
pub trait Heuristic<S: StateSpace> {
    /// The estimate for `state`, or `None` if no goal can be reached from it.
    fn estimate(&self, space: &S, state: &S::State) -> Option<S::Cost>;

    /// The same value as [`estimate`](Self::estimate) gives for `child`, worked out from the
    /// estimate of its parent and the move between them. Override it where that is faster.
    #[inline]
    fn estimate_after(
        &self,
        space: &S,
        parent: &S::State,
        parent_estimate: S::Cost,
        action: &S::Action,
        child: &S::State,
    ) -> Option<S::Cost> {
        let _ = (parent, parent_estimate, action);
        self.estimate(space, child)
    }
}

macro_rules! heuristic_pointers {
    ($($pointer:ty),*) => {$(
        impl<S: StateSpace, H: Heuristic<S> + ?Sized> Heuristic<S> for $pointer {
            #[inline]
            fn estimate(&self, space: &S, state: &S::State) -> Option<S::Cost> {
                (**self).estimate(space, state)
            }

            #[inline]
            fn estimate_after(
                &self,
                space: &S,
                parent: &S::State,
                parent_estimate: S::Cost,
                action: &S::Action,
                child: &S::State,
            ) -> Option<S::Cost> {
                (**self).estimate_after(space, parent, parent_estimate, action, child)
            }
        }
    )*};
}

heuristic_pointers!(&H, Box<H>, Rc<H>, Arc<H>);

/// The heuristic that always says zero. It is consistent for every space without negative costs.
///
/// As a bound on a [`Gain`](crate::Gain) it would be wrong, so that does not compile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<S: StateSpace> Heuristic<S> for Zero {
    #[inline]
    fn estimate(&self, _: &S, _: &S::State) -> Option<S::Cost> {
        const { assert!(!S::Cost::MAXIMISES, "`Zero` is no optimistic bound on a gain") };
        Some(S::Cost::ZERO)
    }
}

/// The cost `Self`, where a closure returns `R`.
#[diagnostic::on_unimplemented(
    message = "the closure of `estimate` returns `{R}`, but must return the cost type `{Self}`",
    label = "should return `{Self}`",
    note = "to report a dead end with `None`, implement `search::Heuristic` instead"
)]
pub trait IsReturned<R> {}

impl<C> IsReturned<C> for C {}

/// `Fn(&T) -> C`, with a message of its own for another result.
pub trait Estimator<T, C>: Fn(&T) -> <Self as Estimator<T, C>>::Estimate {
    type Estimate;
}

impl<T, C: IsReturned<R>, R, F: Fn(&T) -> R> Estimator<T, C> for F {
    type Estimate = R;
}

/// A closure as a heuristic, made by [`estimate`].
#[derive(Clone, Copy)]
pub struct Estimate<F>(F);

/// Makes a [`Heuristic`] of a closure, any `Fn(&S::State) -> S::Cost`. `space` only tells the compiler
/// the closure's types.
///
/// ```
/// use search::{AStar, estimate, space};
///
/// let line = space(0, |&n: &i32| [("left", n - 1, 1), ("right", n + 1, 1)], |&n| n == 9);
/// let outcome = AStar::new(estimate(&line, |n| n.abs_diff(9))).solve(&line)?;
/// assert_eq!((outcome.cost(), outcome.stats().expanded()), (Some(9), 9));
/// # Ok::<(), search::Error>(())
/// ```
pub fn estimate<S: StateSpace, F: Estimator<S::State, S::Cost>>(
    space: &S,
    closure: F,
) -> Estimate<F> {
    let _ = space;
    Estimate(closure)
}

impl<S: StateSpace, F: Fn(&S::State) -> S::Cost> Heuristic<S> for Estimate<F> {
    #[inline]
    fn estimate(&self, _: &S, state: &S::State) -> Option<S::Cost> {
        Some(self.0(state))
    }
}

debug_fields!([F] Estimate<F>);

/// The cost so far plus the estimate, of which a negative one counts as zero unless it is a gain.
#[inline(always)]
pub(crate) fn total<C: Cost>(cost: C, estimate: C) -> Option<C> {
    if estimate < C::ZERO && !C::MAXIMISES { Some(cost) } else { cost.checked_add(estimate) }
}

/// The bound on a gain at a goal. Nothing is left to gain there unless the path may go on, and then
/// it need not.
#[inline(always)]
pub(crate) fn at_goal<S: StateSpace>(
    space: &S,
    bound: impl FnOnce() -> Option<S::Cost>,
) -> S::Cost {
    let further = space.passes_goals().then(bound).flatten();
    further.map_or(S::Cost::ZERO, |further| lesser(further, S::Cost::ZERO))
}

/// Refuses a NaN, and takes infinity for a dead end.
#[inline(always)]
pub(crate) fn checked<C: Cost>(
    state: &impl std::fmt::Debug,
    estimate: Option<C>,
) -> Result<Option<C>, Halt> {
    match estimate {
        // Only an estimate that is not finite overflows when nothing is added.
        Some(estimate) if estimate.checked_add(C::ZERO).is_none() => {
            refuse_nan_estimate(state, estimate)?;
            match estimate < C::ZERO {
                true if C::MAXIMISES => Err(Error::Overflow.into()),
                is_negative => Ok(is_negative.then_some(C::ZERO)),
            }
        }
        _ => Ok(estimate),
    }
}
