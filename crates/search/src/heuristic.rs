//! Estimates of the cost that remains, and ways to combine them.

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use crate::cost::is_nan;
use crate::{Cost, StateSpace};

/// An estimate of the cost from a state to the nearest goal.
///
/// It is *admissible* if it never exceeds that cost, and *consistent* if besides it falls by no
/// more than a move's cost along any move. Each engine's [`Guarantee`](crate::Guarantee) says
/// which it relies on. A negative estimate counts as zero, an infinite one as a dead end, and a
/// NaN is an error.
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

/// The heuristic that always says zero. It is consistent for every space.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<S: StateSpace> Heuristic<S> for Zero {
    #[inline]
    fn estimate(&self, _: &S, _: &S::State) -> Option<S::Cost> {
        Some(S::Cost::ZERO)
    }
}

/// A closure as a heuristic, made by [`estimate`].
#[derive(Clone, Copy)]
pub struct Estimate<F>(F);

/// Makes a [`Heuristic`] of a closure. `space` only tells the compiler the closure's types.
///
/// ```
/// use search::{AStar, Engine, estimate, space};
///
/// let line = space(0, |&n: &i32| [("left", n - 1, 1), ("right", n + 1, 1)], |&n| n == 9);
/// let outcome = AStar::new(estimate(&line, |n| n.abs_diff(9))).solve(&line)?;
/// assert_eq!((outcome.cost(), outcome.stats().expanded()), (Some(9), 9));
/// # Ok::<(), search::Error>(())
/// ```
pub fn estimate<S: StateSpace, F: Fn(&S::State) -> S::Cost>(space: &S, closure: F) -> Estimate<F> {
    let _ = space;
    Estimate(closure)
}

impl<S: StateSpace, F: Fn(&S::State) -> S::Cost> Heuristic<S> for Estimate<F> {
    #[inline]
    fn estimate(&self, _: &S, state: &S::State) -> Option<S::Cost> {
        Some(self.0(state))
    }
}

impl<F> fmt::Debug for Estimate<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Estimate").finish_non_exhaustive()
    }
}

/// The largest of several estimates: admissible or consistent if all of them are.
///
/// It takes a pair of heuristics, or an array or a `Vec` of heuristics of one type.
///
/// ```
/// use search::{Heuristic, Max, Sum, estimate, space};
///
/// let plane = space((3, 4), |&(x, y): &(u32, u32)| [((), (x / 2, y / 2), 1)], |&at| at == (0, 0));
/// let (across, down) = (estimate(&plane, |at| at.0), estimate(&plane, |at| at.1));
/// assert_eq!(Max::new((across, down)).estimate(&plane, &(3, 4)), Some(4));
/// assert_eq!(Sum::new((across, down)).estimate(&plane, &(3, 4)), Some(7));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Max<P>(P);

/// The sum of several estimates: admissible if no move's cost is counted by two of them, as with
/// additive pattern databases.
///
/// It takes the same parts as [`Max`]. A part that would overflow the sum is left out.
#[derive(Clone, Copy, Debug)]
pub struct Sum<P>(P);

#[inline]
fn larger<C: Cost>(a: C, b: C) -> C {
    if b > a || is_nan(b) { b } else { a }
}

#[inline]
fn added<C: Cost>(a: C, b: C) -> C {
    a.checked_add(larger(C::ZERO, b)).unwrap_or_else(|| larger(a, b))
}

macro_rules! combinator {
    ($name:ident, $join:ident) => {
        impl<P> $name<P> {
            /// Combines `parts`. If one of them sees a dead end, so does the whole.
            pub fn new(parts: P) -> Self {
                Self(parts)
            }
        }

        impl<S: StateSpace, A: Heuristic<S>, B: Heuristic<S>> Heuristic<S> for $name<(A, B)> {
            #[inline]
            fn estimate(&self, space: &S, state: &S::State) -> Option<S::Cost> {
                let (a, b) = &self.0;
                let first = $join(S::Cost::ZERO, a.estimate(space, state)?);
                Some($join(first, b.estimate(space, state)?))
            }
        }

        combinator!($name, $join, Vec<H>,);
        combinator!($name, $join, [H; N], const N: usize);
    };
    ($name:ident, $join:ident, $parts:ty, $($length:tt)*) => {
        impl<S: StateSpace, H: Heuristic<S>, $($length)*> Heuristic<S> for $name<$parts> {
            #[inline]
            fn estimate(&self, space: &S, state: &S::State) -> Option<S::Cost> {
                self.0.iter().try_fold(S::Cost::ZERO, |so_far, part| {
                    Some($join(so_far, part.estimate(space, state)?))
                })
            }
        }
    };
}

combinator!(Max, larger);
combinator!(Sum, added);
