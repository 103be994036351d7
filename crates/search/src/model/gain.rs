//! Maximising: a cost of which more is better.

use std::cmp::Ordering;
use std::fmt;

use crate::model::{Cost, Scalar};

/// What a move earns, as the [`Cost`] of a space whose best path is the one that earns most.
///
/// Gains, bounds and results all keep their natural sign. A [`Heuristic`](crate::Heuristic) is then
/// an optimistic bound: no less than what can still be gained. Engines that need costs to be
/// positive, such as [`Dijkstra`](crate::Dijkstra), refuse gains.
///
/// Gains are ordered as costs are, the better first: `Gain(9) < Gain(5)`.
///
/// ```
/// use search::{Dp, Gain, space};
///
/// let prices = [(1, 1), (2, 5), (3, 8)];
/// let cuts = |&left: &u32| {
///     let fitting = prices.into_iter().filter(move |&(piece, _)| piece <= left);
///     fitting.map(move |(piece, price)| (piece, left - piece, Gain(price)))
/// };
/// assert_eq!(Dp::new().solve(&space(7, cuts, |&left| left == 0))?.cost(), Some(Gain(18)));
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gain<C>(pub C);

impl<C: PartialOrd> PartialOrd for Gain<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        other.0.partial_cmp(&self.0)
    }

    #[inline]
    fn lt(&self, other: &Self) -> bool {
        other.0 < self.0
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        other.0 <= self.0
    }

    #[inline]
    fn gt(&self, other: &Self) -> bool {
        other.0 > self.0
    }

    #[inline]
    fn ge(&self, other: &Self) -> bool {
        other.0 >= self.0
    }
}

impl<C: Scalar> Cost for Gain<C> {
    const ZERO: Self = Self(C::ZERO);
    const ROUNDS: bool = C::ROUNDS;
    const MAXIMISES: bool = true;

    fn from_text(text: &str) -> Option<Self> {
        C::from_text(text.trim().strip_prefix("Gain(")?.strip_suffix(')')?).map(Self)
    }

    fn gained(&self) -> Option<&dyn fmt::Debug> {
        Some(&self.0)
    }

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    #[inline]
    fn is_impassable(self) -> bool {
        C::ROUNDS && self.0.to_f64() == f64::NEG_INFINITY
    }

    #[inline]
    fn radix_key(self) -> Option<u64> {
        self.0.radix_key().map(|key| !key)
    }

    #[inline]
    fn ties(self, other: Self) -> bool {
        self.0.ties(other.0)
    }

    #[inline]
    fn tie_share(self, other: Self, whole: Self) -> f64 {
        self.0.tie_share(other.0, whole.0)
    }
}

impl<C: fmt::Display> fmt::Display for Gain<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
