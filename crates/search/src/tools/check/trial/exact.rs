//! Costs as whole numbers that neither round nor overflow, and their forms in each cost type.

use std::time::Duration;

use crate::model::{Cost, Gain, Peak, Scalar, Widest};

/// Two parts, compared in order, of which less is better. Only a pair uses the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exact(pub i128, pub i128);

impl Exact {
    pub const ZERO: Self = Self(0, 0);
}

/// What the generator and brute force need to know of a cost type.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// The range of each part.
    pub least: i128,
    pub most: i128,
    pub rounds: bool,
    pub gains: bool,
    pub peaks: bool,
    pub pairs: bool,
}

impl Kind {
    const fn within(least: i128, most: i128) -> Self {
        Self { least, most, rounds: false, gains: false, peaks: false, pairs: false }
    }

    pub fn add(self, a: Exact, b: Exact) -> Exact {
        if self.peaks { a.max(b) } else { Exact(a.0 + b.0, a.1 + b.1) }
    }

    /// Brings each part within the range of the type.
    pub fn clamp(self, cost: Exact) -> Exact {
        let clamp = |part: i128| part.clamp(self.least, self.most);
        Exact(clamp(cost.0), if self.pairs { clamp(cost.1) } else { 0 })
    }
}

/// A cost that an engine can be [checked](super::super::engine()) with: an integer of up to 64 bits,
/// a float, a `Duration`, a pair of those, or a [`Gain`], [`Peak`] or [`Widest`] of one.
pub trait TrialCost: Cost + Send + Sync + 'static {
    #[doc(hidden)]
    const KIND: Kind;
    #[doc(hidden)]
    const IMPASSABLE: Option<Self> = None;
    #[doc(hidden)]
    fn of(exact: Exact) -> Self;
    #[doc(hidden)]
    fn exact(self) -> Exact;
}

macro_rules! integers {
    ($($int:ty),*) => {$(
        impl TrialCost for $int {
            const KIND: Kind = Kind::within(<$int>::MIN as i128, <$int>::MAX as i128);

            fn of(exact: Exact) -> Self {
                exact.0 as Self
            }

            fn exact(self) -> Exact {
                Exact(self as i128, 0)
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// A float counts tenths, so that its sums round.
macro_rules! floats {
    ($($float:ty),*) => {$(
        impl TrialCost for $float {
            const KIND: Kind = Kind { rounds: true, ..Kind::within(-1 << 40, 1 << 40) };
            const IMPASSABLE: Option<Self> = Some(<$float>::INFINITY);

            fn of(exact: Exact) -> Self {
                exact.0 as Self / 10.0
            }

            fn exact(self) -> Exact {
                Exact((self * 10.0).round() as i128, 0)
            }
        }
    )*};
}

floats!(f32, f64);

const NANOS: i128 = 1_000_000_000;

impl TrialCost for Duration {
    const KIND: Kind = Kind::within(0, Duration::MAX.as_nanos() as i128);

    fn of(exact: Exact) -> Self {
        Self::new((exact.0 / NANOS) as u64, (exact.0 % NANOS) as u32)
    }

    fn exact(self) -> Exact {
        Exact(self.as_nanos() as i128, 0)
    }
}

impl<A: TrialCost + Scalar, B: TrialCost + Scalar> TrialCost for (A, B) {
    const KIND: Kind = {
        let (a, b) = (A::KIND, B::KIND);
        let least = if a.least > b.least { a.least } else { b.least };
        let most = if a.most < b.most { a.most } else { b.most };
        Kind { rounds: Self::ROUNDS, pairs: true, ..Kind::within(least, most) }
    };

    fn of(exact: Exact) -> Self {
        (A::of(Exact(exact.0, 0)), B::of(Exact(exact.1, 0)))
    }

    fn exact(self) -> Exact {
        Exact(self.0.exact().0, self.1.exact().0)
    }
}

impl<C: TrialCost + Scalar> TrialCost for Gain<C> {
    const KIND: Kind = Kind { least: -C::KIND.most, most: -C::KIND.least, gains: true, ..C::KIND };

    fn of(exact: Exact) -> Self {
        Self(C::of(Exact(-exact.0, 0)))
    }

    fn exact(self) -> Exact {
        Exact(-self.0.exact().0, 0)
    }
}

/// The width of a move that is not narrow at all.
const WIDE: i128 = 100;

macro_rules! bottleneck {
    ($name:ident, $flip:expr) => {
        impl<C: TrialCost + Scalar> TrialCost for $name<C>
        where
            Self: Cost,
        {
            const KIND: Kind = Kind { peaks: true, ..Kind::within(0, WIDE - 1) };

            fn of(exact: Exact) -> Self {
                if exact.0 == 0 { Self::ZERO } else { Self(C::of(Exact($flip(exact.0), 0))) }
            }

            fn exact(self) -> Exact {
                if self == Self::ZERO { Exact::ZERO } else { Exact($flip(self.0.exact().0), 0) }
            }
        }
    };
}

bottleneck!(Peak, |height| height);
bottleneck!(Widest, |width| WIDE - width);
