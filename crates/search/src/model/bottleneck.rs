//! Costs by which a path is as bad as its worst move.

use std::cmp::Ordering;
use std::fmt;

use crate::model::Cost;

/// A cost by which a path costs its dearest move, as in the minimisation of open stacks. A path of
/// no moves costs the least number of the type.
///
/// It finds one best path, the k best, and distances. To list or count all the best is refused,
/// since they need not be made of best paths.
///
/// ```
/// use search::{Peak, dijkstra};
///
/// let passes = |&at: &u8| match at {
///     0 => vec![(2, Peak(7)), (1, Peak(4))],
///     _ => vec![(2, Peak(5))],
/// };
/// assert_eq!(dijkstra(&0, passes, |&at| at == 2)?.unwrap().cost(), Peak(5));
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Hash)]
pub struct Peak<C>(pub C);

/// A cost by which a path is as wide as its narrowest move, and the widest path is the best. A path
/// of no moves has the greatest width of the type.
///
/// Widths are ordered as costs are, the better first, and answer the questions that a [`Peak`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Widest<C>(pub C);

impl<C: PartialOrd> PartialOrd for Widest<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        other.0.partial_cmp(&self.0)
    }
}

/// A number with a least and a greatest value. Other crates cannot name it.
pub trait Bounded: Cost {
    const LEAST: Self;
    const GREATEST: Self;
}

macro_rules! bounded {
    ($($number:ty),*) => {$(
        impl Bounded for $number {
            const LEAST: Self = <$number>::MIN;
            const GREATEST: Self = <$number>::MAX;
        }
    )*};
}

bounded!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! bounded_by {
    ($($number:ty: $least:expr, $greatest:expr;)*) => {$(
        impl Bounded for $number {
            const LEAST: Self = $least;
            const GREATEST: Self = $greatest;
        }
    )*};
}

bounded_by! {
    f32: f32::NEG_INFINITY, f32::INFINITY;
    f64: f64::NEG_INFINITY, f64::INFINITY;
    std::time::Duration: Self::ZERO, Self::MAX;
}

macro_rules! bottleneck {
    ($name:ident, $zero:ident, $worst:ident, $flipped:expr) => {
        impl<C: Bounded> Cost for $name<C> {
            const ZERO: Self = Self(C::$zero);
            const SIGNED: bool = false;

            fn from_text(text: &str) -> Option<Self> {
                let inner = text.trim().strip_prefix(concat!(stringify!($name), "("))?;
                C::from_text(inner.strip_suffix(')')?).map(Self)
            }

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                self.partial_cmp(&other).map(|order| if order.is_lt() { other } else { self })
            }

            #[inline]
            fn is_impassable(self) -> bool {
                C::ROUNDS && self.0 == C::$worst
            }

            #[inline]
            fn radix_key(self) -> Option<u64> {
                self.0.radix_key().map(|key| key ^ $flipped)
            }
        }

        impl<C: fmt::Display> fmt::Display for $name<C> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

bottleneck!(Peak, LEAST, GREATEST, 0);
bottleneck!(Widest, GREATEST, LEAST, u64::MAX);
