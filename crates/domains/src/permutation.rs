//! Permutations packed in a word: checking them, and numbering them compactly.
//!
//! A rank is a factorial number whose digit `i`, of weight `i!`, counts the smaller values before
//! slot `i`. Reordering the first `k` slots then moves the rank by less than `k!`, so most of a
//! state's neighbours lie near it in a table.

use crate::{Error, Word};

/// The longest permutation whose ranks fit in 64 bits.
const MAX_RANKED: usize = 20;

const FACTORIALS: [u64; MAX_RANKED + 1] = {
    let (mut table, mut n) = ([1; MAX_RANKED + 1], 1);
    while n <= MAX_RANKED {
        table[n] = table[n - 1] * n as u64;
        n += 1;
    }
    table
};

/// What each byte, a pair of values, does to a word of counters in which nibble `v` counts the
/// values below `v` that have been seen.
struct Pairs {
    /// The increments of both values. The first one's own counter ignores the second, so that
    /// both digits can be read after one addition.
    counts: [u64; 256],
    /// For each of the two, the factor that lifts its counter to the top nibble. On baseline
    /// x86-64 a multiplication is cheaper than a shift by a variable.
    lifts: [[u64; 256]; 2],
}

static PAIRS: Pairs = {
    const ABOVE_ZERO: u64 = 0x1111_1111_1111_1110;
    let mut pairs = Pairs { counts: [0; 256], lifts: [[0; 256]; 2] };
    let mut byte = 0;
    while byte < 256 {
        let (first, second) = (byte % 16 * 4, byte / 16 * 4);
        pairs.counts[byte] = (ABOVE_ZERO << first) + (ABOVE_ZERO << second & !(0xf << first));
        pairs.lifts[0][byte] = 1 << (60 - first);
        pairs.lifts[1][byte] = 1 << (60 - second);
        byte += 1;
    }
    pairs
};

/// The rank of `len` nibbles, two at a time. A zero after the last one adds nothing.
#[inline(always)]
pub(crate) fn rank_nibbles(word: u64, len: usize) -> u64 {
    let (mut counters, mut rank) = (0_u64, 0);
    // One step for each pair, written out so that every weight is a constant.
    macro_rules! steps {
        ($($at:literal)*) => {$(
            if $at >= len {
                return rank;
            }
            let byte = usize::from((word >> (4 * $at)) as u8);
            counters = counters.wrapping_add(PAIRS.counts[byte]);
            let digit = |half: usize| counters.wrapping_mul(PAIRS.lifts[half][byte]) >> 60;
            rank += (digit(0) + digit(1) * ($at + 1)) * FACTORIALS[$at];
        )*};
    }
    steps!(0 2 4 6 8 10 12 14);
    rank
}

/// The rank of `len` slots of any width, or `u64::MAX` if such ranks do not fit.
#[inline]
pub(crate) fn rank_slots<W: Word>(word: W, len: usize) -> u64 {
    if len > MAX_RANKED {
        return u64::MAX;
    }
    let (mut seen, mut rank) = (0_u32, 0);
    for (value, weight) in word.slots(len).zip(FACTORIALS) {
        rank += u64::from((seen & ((1 << value) - 1)).count_ones()) * weight;
        seen |= 1 << value;
    }
    rank
}

/// The permutations of one length, by rank.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Orders {
    len: usize,
    count: u64,
    /// 2^128 over `count`, which lets multiplications do all the dividing.
    reciprocal: u128,
}

impl Orders {
    pub(crate) fn new(len: usize) -> Self {
        let count = FACTORIALS.get(len).copied().unwrap_or(u64::MAX);
        Self { len, count, reciprocal: u128::MAX / u128::from(count) }
    }

    /// How many there are, or `u64::MAX` if that does not fit.
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// The order with this rank of the values from `least` up, and whether it is an odd one.
    #[inline]
    pub(crate) fn unrank<W: Word>(&self, rank: u64, least: usize) -> (W, bool) {
        // `rank / count` in 64 binary places. Adding two makes up for rounding down twice, and is
        // less than the step to the next rank.
        let scaled = self.reciprocal.wrapping_mul(rank.into());
        let mut fraction = ((scaled >> 64) as u64).wrapping_add(2);
        let mut unused = W::ASCENDING >> (least * W::WIDTH);
        let (mut word, mut inversions) = (W::default(), 0);
        for at in (0..self.len).rev() {
            let product = u128::from(fraction) * (at as u128 + 1);
            let digit = (product >> 64) as usize;
            fraction = product as u64;
            word = word << W::WIDTH | W::from(unused.slot(digit));
            unused = unused.remove(digit);
            inversions += at - digit;
        }
        (word, inversions % 2 == 1)
    }
}

/// `number` as an index or a count of them. One that does not fit is out of every array's range.
#[inline]
pub(crate) fn saturate(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

/// The values of a packed permutation of `0..n`, which gives its own length.
pub(crate) fn unpack<W: Word>(word: W) -> impl Iterator<Item = u8> {
    let largest = word.slots(W::CAPACITY).max().unwrap_or(0);
    word.slots(usize::from(largest) + 1)
}

/// Checks that `values` holds each number from `least` up exactly once.
pub(crate) fn check(values: &[u8], least: u8, noun: &str) -> Result<(), Error> {
    let wanted = (least..=u8::MAX).take(values.len());
    let Some(missing) = wanted.clone().find(|number| !values.contains(number)) else {
        return Ok(());
    };
    let most = wanted.max().unwrap_or(least);
    let mut faults = values.iter().enumerate().filter_map(|(at, value)| {
        if !(least..=most).contains(value) {
            Some(format!("{noun} {value} is not from {least} to {most}, and "))
        } else {
            values[..at].contains(value).then(|| format!("{noun} {value} appears twice, and "))
        }
    });
    let fault = faults.next().unwrap_or_default();
    Err(Error::invalid(format!("{fault}{missing} is missing")))
}
