//! What a move may cost.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::time::Duration;

/// The cost of a move or a path: an integer, a float, a `Duration`, or a tuple of costs compared in
/// order.
///
/// Adding must keep a lead: if `a < b`, then `a + c < b + c`. Some costs keep only `a + c <= b + c`,
/// such as [`Peak`](crate::Peak) and, by rounding, floats. That is enough to find one best path, but
/// such a cost can be only the last part of a tuple. A search refuses to call a path optimal where
/// it is not, and to list or count the best paths by a cost that [absorbs](Self::absorbs).
///
/// ```
/// use search::Cost;
///
/// assert!((0.1 + 0.7).ties(0.8));
/// assert_eq!(Cost::checked_add((1, 5), (2, 0)), Some((3, 5)));
/// assert_eq!(Cost::checked_add(200_u8, 100), None);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "use an integer, a float, a `Duration` or a tuple of them; a move without a cost is for `search::bfs`",
    note = "if it is a reference, copy the number out with `*` or `.copied()`"
)]
pub trait Cost: Copy + PartialOrd + Debug {
    /// The cost of no moves.
    const ZERO: Self;

    /// Whether a cost can be below zero. If not, a path that has overflowed can never win.
    const SIGNED: bool = true;

    /// Whether sums are rounded, so that unequal costs may [tie](Self::ties).
    const ROUNDS: bool = false;

    /// Whether this is a [`Gain`](crate::Gain), or holds one. Moves and estimates below zero are
    /// then the rule, and not a fault.
    const MAXIMISES: bool = false;

    /// The sum, or `None` if it does not fit. A float fits if it is finite.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// Whether a move of this cost is no move, as one of an infinite float is.
    #[inline]
    fn is_impassable(self) -> bool {
        false
    }

    /// Whether this value shows that adding can erase a lead, as taking the larger of two does.
    #[inline]
    fn absorbs(self) -> bool {
        self != Self::ZERO && self.checked_add(self) == Some(self)
    }

    /// Whether, as far as this value shows, a best path is made of best paths to its states.
    #[doc(hidden)]
    #[inline]
    fn keeps_order(self) -> bool {
        true
    }

    /// The least and the greatest of two costs, taken part by part. Any cost between two such fits
    /// in a sum if they do.
    #[doc(hidden)]
    fn extremes(self, other: Self) -> [Self; 2] {
        if other < self { [other, self] } else { [self, other] }
    }

    /// How the sum of one pair compares with that of another, even if they do not fit. It is
    /// `None` if both overflow alike.
    fn cmp_sums(ours: [Self; 2], theirs: [Self; 2]) -> Option<Ordering> {
        let side = |[a, b]: [Self; 2]| {
            if a < Self::ZERO || b < Self::ZERO { Ordering::Less } else { Ordering::Greater }
        };
        match [ours, theirs].map(|[a, b]| a.checked_add(b)) {
            [Some(ours), Some(theirs)] => ours.partial_cmp(&theirs),
            [None, Some(_)] => Some(side(ours)),
            [Some(_), None] => Some(side(theirs).reverse()),
            [None, None] => Some(side(ours)).filter(|&ours| ours != side(theirs)),
        }
    }

    /// The cost that `Debug` writes as `text`. A command line needs it to read a cap on cost.
    fn from_text(text: &str) -> Option<Self> {
        let _ = text;
        None
    }

    /// The amount gained, if this is a [`Gain`](crate::Gain) itself. A report shows it as a value.
    #[doc(hidden)]
    fn gained(&self) -> Option<&dyn Debug> {
        None
    }

    /// A number that sorts exactly as the costs do, which lets a queue use buckets.
    ///
    /// Give one for every value of the type or for none.
    #[inline]
    fn radix_key(self) -> Option<u64> {
        None
    }

    /// Whether two costs count as equal.
    ///
    /// Floats tie when they differ by at most 1e-12 (`f64`) or 1e-6 (`f32`) of the smaller one.
    #[inline]
    fn ties(self, other: Self) -> bool {
        self == other
    }

    /// The difference between two costs, as a share of the most by which a cost may differ from
    /// `whole` and still tie with it. It keeps near-ties along a path from adding up.
    #[inline]
    fn tie_share(self, other: Self, whole: Self) -> f64 {
        let _ = whole;
        match self == other {
            true => 0.0,
            false if self.ties(other) => 0.5,
            false => f64::INFINITY,
        }
    }
}

/// A [`Cost`] that is one number, as weighted engines and BAE* need.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a single number, which this engine needs",
    note = "use a plain integer or float, or implement `search::Scalar`"
)]
pub trait Scalar: Cost {
    /// The nearest `f64`.
    fn to_f64(self) -> f64;

    /// The difference, or `None` if it does not fit.
    fn checked_sub(self, other: Self) -> Option<Self>;

    /// The least cost that is at least half of this one.
    fn half(self) -> Self;
}

#[inline]
pub(crate) fn is_nan<C: Cost>(cost: C) -> bool {
    cost.partial_cmp(&cost).is_none()
}

/// Whether `a` is less than `b` by more than rounding.
#[inline]
pub(crate) fn beats<C: Cost>(a: C, b: C) -> bool {
    a < b && !a.ties(b)
}

#[inline]
pub(crate) fn lesser<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

/// The lesser of `cost` and one that may be `known`.
#[inline]
pub(crate) fn least<C: Cost>(known: Option<C>, cost: C) -> C {
    known.map_or(cost, |known| lesser(known, cost))
}

/// Whether the sum of `pair` is more than `cost`, even if it does not fit.
pub(crate) fn sum_exceeds<C: Cost>(pair: [C; 2], cost: C) -> bool {
    C::cmp_sums(pair, [cost, C::ZERO]) == Some(Ordering::Greater)
}

macro_rules! integer_costs {
    ($($int:ty),*) => {$(
        impl Cost for $int {
            const ZERO: Self = 0;
            const SIGNED: bool = <$int>::MIN != 0;

            fn from_text(text: &str) -> Option<Self> {
                text.trim().parse().ok()
            }

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$int>::checked_add(self, other)
            }

            #[inline]
            fn radix_key(self) -> Option<u64> {
                (<$int>::BITS <= 64).then(|| self.abs_diff(<$int>::MIN) as u64)
            }
        }

        impl Scalar for $int {
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn checked_sub(self, other: Self) -> Option<Self> {
                <$int>::checked_sub(self, other)
            }

            #[inline]
            fn half(self) -> Self {
                (self >> 1) + (self & 1)
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! float_costs {
    ($($float:ty: $tolerance:expr),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const ROUNDS: bool = true;

            fn from_text(text: &str) -> Option<Self> {
                text.trim().parse().ok()
            }

            #[inline]
            fn is_impassable(self) -> bool {
                self > <$float>::MAX
            }

            #[inline]
            fn tie_share(self, other: Self, whole: Self) -> f64 {
                let difference = f64::from(self - other).abs();
                if self == other { 0.0 } else { difference / f64::from(whole).abs() / $tolerance }
            }

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                // Only a finite number times zero is zero, and this is quicker than `is_finite`.
                Some(self + other).filter(|sum| sum * 0.0 == 0.0)
            }

            #[inline]
            fn radix_key(self) -> Option<u64> {
                // Adding zero turns -0 into 0. The bits of negative floats sort in reverse.
                let bits = f64::from(self + 0.0).to_bits();
                Some(bits ^ ((bits.cast_signed() >> 63).cast_unsigned() | 1 << 63))
            }

            #[inline]
            fn ties(self, other: Self) -> bool {
                let (a, b) = (self.abs(), other.abs());
                (self - other).abs() < $tolerance * if a < b { a } else { b } || self == other
            }
        }

        impl Scalar for $float {
            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            #[inline]
            fn checked_sub(self, other: Self) -> Option<Self> {
                self.checked_add(-other)
            }

            #[inline]
            fn half(self) -> Self {
                self / 2.0
            }
        }
    )*};
}

float_costs!(f32: 1e-6, f64: 1e-12);

impl Cost for Duration {
    const ZERO: Self = Duration::ZERO;
    const SIGNED: bool = false;

    fn from_text(text: &str) -> Option<Self> {
        let units = [("ns", 0), ("µs", 3), ("ms", 6), ("s", 9)];
        let (number, places) = units
            .iter()
            .find_map(|&(unit, places)| Some((text.trim().strip_suffix(unit)?, places)))?;
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let is_exact = !whole.is_empty() && fraction.len() <= places;
        let nanos: u128 =
            format!("{whole}{fraction:0<places$}").parse().ok().filter(|_| is_exact)?;
        (nanos <= Self::MAX.as_nanos()).then(|| Self::from_nanos_u128(nanos))
    }

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Duration::checked_add(self, other)
    }
}

impl Scalar for Duration {
    #[inline]
    fn to_f64(self) -> f64 {
        self.as_secs_f64()
    }

    #[inline]
    fn checked_sub(self, other: Self) -> Option<Self> {
        Duration::checked_sub(self, other)
    }

    #[inline]
    fn half(self) -> Self {
        self - self / 2
    }
}

macro_rules! tuple_costs {
    ($(($($part:ident $at:tt),*))*) => {$(
        impl<$($part: Cost),*> Cost for ($($part,)*) {
            const ZERO: Self = ($($part::ZERO,)*);
            const SIGNED: bool = $($part::SIGNED)||*;
            const ROUNDS: bool = $($part::ROUNDS)||*;
            const MAXIMISES: bool = $($part::MAXIMISES)||*;

            fn from_text(text: &str) -> Option<Self> {
                let mut parts = text.trim().strip_prefix('(')?.strip_suffix(')')?.split(',');
                Some(($($part::from_text(parts.next()?)?,)*)).filter(|_| parts.next().is_none())
            }

            #[inline]
            fn is_impassable(self) -> bool {
                $(self.$at.is_impassable())||*
            }

            fn absorbs(self) -> bool {
                $(self.$at.absorbs())||*
            }

            fn keeps_order(self) -> bool {
                let [earlier @ .., _] = [$($part::ROUNDS || self.$at.absorbs()),*];
                !earlier.contains(&true) $(&& self.$at.keeps_order())*
            }

            fn extremes(self, other: Self) -> [Self; 2] {
                [0, 1].map(|end| ($(self.$at.extremes(other.$at)[end],)*))
            }

            fn cmp_sums(ours: [Self; 2], theirs: [Self; 2]) -> Option<Ordering> {
                $(match $part::cmp_sums(ours.map(|cost| cost.$at), theirs.map(|cost| cost.$at)) {
                    Some(Ordering::Equal) => {}
                    decided => return decided,
                })*
                Some(Ordering::Equal)
            }

            #[inline]
            fn tie_share(self, other: Self, whole: Self) -> f64 {
                0.0_f64$(.max(self.$at.tie_share(other.$at, whole.$at)))*
            }

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(($(self.$at.checked_add(other.$at)?,)*))
            }

            #[inline]
            fn ties(self, other: Self) -> bool {
                $(self.$at.ties(other.$at))&&*
            }
        }
    )*};
}

tuple_costs!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

#[cfg(test)]
mod tests {
    use super::*;

    fn keys_rise<C: Cost>(rising: &[C]) {
        let keys: Vec<u64> = rising.iter().map(|c| c.radix_key().unwrap()).collect();
        assert!(keys.is_sorted_by(|a, b| a < b), "{rising:?}");
    }

    #[test]
    fn radix_keys_sort_as_costs_do() {
        keys_rise(&[i64::MIN, -1, 0, 1, i64::MAX]);
        keys_rise(&[i8::MIN, -1, 0, i8::MAX]);
        keys_rise(&[0, 1, u64::MAX]);
        keys_rise(&[f64::MIN, -1.5, -1e-300, 0.0, 1e-300, 2.0, f64::MAX]);
        assert_eq!((-0.0_f32).radix_key(), 0.0_f32.radix_key());
        assert_eq!(1_u128.radix_key(), None);
    }

    #[test]
    fn floats_tie_only_within_the_tolerance() {
        assert!(1e6.ties(1e6 + 1e-7));
        assert!(!1e6.ties(1e6 + 1e-5));
        assert!(!1.0.ties(f64::INFINITY));
        assert!(!(1, 0.5).ties((1, 0.6)));
        assert_eq!(f64::MAX.checked_add(f64::MAX), None);
    }

    #[test]
    fn sums_that_overflow_compare_by_the_first_part_that_differs() {
        let lost = [(1_u8, 200_u8), (1, 200)];
        assert_eq!(
            [(5, 0), (2, 255), (1, 0)].map(|cost| sum_exceeds(lost, cost)),
            [false, true, true]
        );
        assert!(sum_exceeds([100_i8, 100], i8::MAX) && !sum_exceeds([-100_i8, -100], i8::MIN));
        assert_eq!(Cost::cmp_sums([200_u8, 100], [250, 250]), None);
    }

    #[test]
    fn half_rounds_up() {
        assert_eq!([4, 5, -3, i32::MAX].map(Scalar::half), [2, 3, -1, 1 << 30]);
        assert_eq!(3.0.half(), 1.5);
    }
}
