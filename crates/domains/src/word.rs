//! A row of small numbers packed into one integer, the first in its lowest bits.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::permutation;

/// The integer that a board or a stack is packed into: `u64` for up to 16 cells or pancakes, and
/// `u128` for up to 25. The narrow one is faster and takes half the memory.
///
/// ```
/// use domains::Word;
///
/// assert_eq!((u64::CAPACITY, u128::CAPACITY), (16, 25));
/// ```
pub trait Word: Slots {
    /// The most cells or pancakes that the word holds.
    const CAPACITY: usize;
}

/// The length of a table with an entry for each value of a slot, or for each slot. It is a power
/// of two, so that a mask can stand in for a bounds check.
pub(crate) const TABLE: usize = 32;

/// The operations on a [`Word`]. Other crates cannot name this trait, which seals that one.
pub trait Slots:
    Copy
    + Debug
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + From<u8>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// The bits in a slot.
    const WIDTH: usize;
    /// The word whose slots hold 0, 1, 2 and so on.
    const ASCENDING: Self;

    /// The lowest 32 bits.
    fn low_bits(self) -> u32;

    /// The product with a slot's value.
    fn times(self, value: u8) -> Self;

    /// The first slot that holds zero.
    fn first_zero(self) -> usize;

    /// The first slot that holds `value`.
    fn find(self, value: u8) -> usize;

    /// The rank of the order of the first `len` slots, which differ; the others hold zero.
    fn rank(self, len: usize) -> u64;

    /// The value in the first slot.
    #[inline]
    fn first(self) -> u8 {
        self.low_bits() as u8 & ((1 << Self::WIDTH) - 1)
    }

    /// The value in slot `at`.
    #[inline]
    fn slot(self, at: usize) -> u8 {
        (self >> (at * Self::WIDTH)).first()
    }

    /// The values in the first `len` slots.
    #[inline]
    fn slots(self, len: usize) -> impl Iterator<Item = u8> {
        let mut rest = self;
        (0..len).map(move |_| {
            let value = rest.first();
            rest = rest >> Self::WIDTH;
            value
        })
    }

    /// The word that holds `value` in slot `at` and zero elsewhere.
    #[inline]
    fn only(at: usize, value: u8) -> Self {
        Self::from(value) << (at * Self::WIDTH)
    }

    /// The word that holds `values`.
    fn pack(values: &[u8]) -> Self {
        let push = |word: Self, &value| word << Self::WIDTH | Self::from(value);
        values.iter().rev().fold(Self::default(), push)
    }

    /// The bits of slot `at` and of all after it.
    #[inline]
    fn mask_from(at: usize) -> Self {
        !Self::default() << (at * Self::WIDTH)
    }

    /// The word without slot `at`: the later slots move down.
    #[inline]
    fn remove(self, at: usize) -> Self {
        self ^ ((self ^ self >> Self::WIDTH) & Self::mask_from(at))
    }

    /// The word with a zero put in at slot `at`: the later slots move up.
    #[inline]
    fn insert_zero(self, at: usize) -> Self {
        let later = self & Self::mask_from(at);
        self ^ later | later << Self::WIDTH
    }
}

/// Gives a state that is one word the bytes of that word.
macro_rules! packed_as_word {
    ($state:ident) => {
        #[cfg(feature = "disk")]
        impl<W: search::Packed> search::Packed for $state<W> {
            const BYTES: usize = W::BYTES;

            #[inline]
            fn pack(&self, bytes: &mut [u8]) {
                self.0.pack(bytes);
            }

            #[inline]
            fn unpack(bytes: &[u8]) -> Self {
                Self(W::unpack(bytes))
            }
        }
    };
}
pub(crate) use packed_as_word;

macro_rules! word {
    ($int:ty, $width:expr, $rank:path) => {
        impl Word for $int {
            const CAPACITY: usize = <$int>::BITS as usize / $width;
        }

        impl Slots for $int {
            const WIDTH: usize = $width;
            const ASCENDING: Self = {
                let (mut word, mut at) = (0, 0);
                while at < Self::CAPACITY {
                    word |= (at as Self) << (at * $width);
                    at += 1;
                }
                word
            };

            #[inline]
            fn low_bits(self) -> u32 {
                self as u32
            }

            #[inline]
            fn times(self, value: u8) -> Self {
                self.wrapping_mul(value.into())
            }

            #[inline]
            fn first_zero(self) -> usize {
                self.find(0)
            }

            #[inline]
            fn find(self, value: u8) -> usize {
                const ONES: $int = (<$int>::MAX >> (<$int>::BITS % $width)) / ((1 << $width) - 1);
                let word = self ^ ONES.times(value);
                // Taking one from each slot first borrows at the first zero.
                let borrowed = word.wrapping_sub(ONES) & !word & (ONES << ($width - 1));
                borrowed.trailing_zeros() as usize / $width
            }

            #[inline(always)]
            fn rank(self, len: usize) -> u64 {
                $rank(self, len)
            }
        }
    };
}

word!(u64, 4, permutation::rank_nibbles);
word!(u128, 5, permutation::rank_slots);

/// The places of the bits of `set`, in rising order.
#[inline]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}
