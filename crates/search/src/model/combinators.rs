//! Several estimates as one.

use crate::model::{Cost, Heuristic, StateSpace, is_nan};

/// The largest of several estimates: admissible or consistent if all of them are.
///
/// It takes a pair of heuristics, or an array or a `Vec` of heuristics of one type. With a
/// [`Gain`](crate::Gain) it does not compile: combine such bounds in a closure.
///
/// ```
/// use search::{Heuristic, Max, Sum, estimate, space};
///
/// let plane = space((3, 4), |&(x, y): &(u32, u32)| [((), (x / 2, y / 2), 1)], |&at| at == (0, 0));
/// let (across, down) = (estimate(&plane, |at| at.0), estimate(&plane, |at| at.1));
/// assert_eq!(Max::new((across, down)).estimate(&plane, &(3, 4)), Some(4));
/// assert_eq!(Sum::new((across, down)).estimate(&plane, &(3, 4)), Some(7));
/// ```
///
/// ```compile_fail,E0080
/// # use search::{Gain, Heuristic, Max, estimate, space};
/// let picks = space(0, |&n: &u32| [((), n + 1, Gain(1))], |&n| n == 3);
/// let bound = estimate(&picks, |n| Gain(3 - n));
/// Max::new((bound, bound)).estimate(&picks, &0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Max<P>(pub(super) P);

/// The sum of several estimates: admissible if no move's cost is counted by two of them, as with
/// additive pattern databases.
///
/// It takes the same parts as [`Max`]. A part that would overflow the sum is left out.
#[derive(Clone, Copy, Debug)]
pub struct Sum<P>(pub(super) P);

#[inline]
fn larger<C: Cost>(a: C, b: C) -> C {
    const { assert!(!C::MAXIMISES, "`Max` and `Sum` take no bounds on a gain: use a closure") };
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
