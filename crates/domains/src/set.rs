//! Sets of small numbers, such as the cities that a tour has yet to enter.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr};

use crate::word::members;

/// A set of numbers below `64 * WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<const WORDS: usize>(pub(crate) [u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    /// This set with `member` added if it was not there, and otherwise taken out.
    #[inline]
    pub(crate) fn toggled(self, member: usize) -> Self {
        // Indexing by a variable would keep the words out of registers.
        let bit = |word| u64::from(WORDS == 1 || word == member / 64) << (member % 64);
        Self(std::array::from_fn(|word| self.0[word] ^ bit(word)))
    }

    #[inline]
    pub(crate) fn contains(self, member: usize) -> bool {
        self.0[member / 64 % WORDS] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// This set without 0.
    #[inline]
    pub(crate) fn without_zero(mut self) -> Self {
        self.0[0] &= !1;
        self
    }

    /// Visits the members in rising order.
    #[inline(always)] // The visit is a search's inner loop.
    pub(crate) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (at, word) in self.0.into_iter().enumerate() {
            for bit in members(word) {
                visit(64 * at + bit);
            }
        }
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..64 * WORDS).filter(move |&member| self.contains(member))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Set<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::EMPTY.toggled(member))
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// Hashers take integers much faster than the bytes of an array.
impl<const WORDS: usize> Hash for Set<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}
