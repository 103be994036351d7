//! A bucket of a hash table that fills one cache line: twelve one-byte tags, a count, twelve ids.
//!
//! One comparison of all the tags settles a look-up, so there is no probe loop to mispredict.

/// Four words of tags, of which the last byte is the count, and then the ids.
pub(super) type Line = [u32; 16];

pub(super) const WAYS: usize = 12;

/// The tag of `hash` in each byte. The top bit tells it from an unused byte and from the count.
/// Only the largest tables address their lines by these bits too.
#[inline(always)]
fn tags(hash: u32) -> u32 {
    (hash >> 25 | 0x80) * 0x0101_0101
}

#[inline(always)]
pub(super) fn count(line: &Line) -> usize {
    (line[3] >> 24) as usize
}

/// The id behind the lowest bit of what [`matches`] gave.
#[inline(always)]
pub(super) fn first_id(line: &Line, found: u32) -> usize {
    line[(4 + found.trailing_zeros() as usize) % 16] as usize
}

#[cfg(not(target_arch = "x86_64"))]
pub(super) use portable::{append, matches};
#[cfg(target_arch = "x86_64")]
pub(super) use sse2::{append, matches};

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    use super::{Line, count, tags};

    /// A bit for each way that has the tag of `hash`.
    #[inline(always)]
    pub(crate) fn matches(line: &Line, hash: u32) -> u32 {
        const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        let equal = |low: u32, high: u32| {
            let apart = u64::from(low ^ tags(hash)) | u64::from(high ^ tags(hash)) << 32;
            let zeros = !(((apart & LOW) + LOW) | apart | LOW);
            // The product gathers the top bit of each byte in the top byte.
            (zeros.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
        };
        equal(line[0], line[1]) | equal(line[2], line[3]) << 8
    }

    /// The line must not be full.
    #[inline(always)]
    pub(crate) fn append(line: &mut Line, hash: u32, id: u32) {
        let at = count(line) % 16;
        line[(4 + at) % 16] = id;
        line[at / 4] |= tags(hash) & 0xff << (8 * (at % 4));
        line[3] += 1 << 24;
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "a look-up takes five instructions instead of twenty")]
mod sse2 {
    use std::arch::x86_64::*;

    use super::{Line, count, tags};

    #[inline(always)]
    pub(crate) fn matches(line: &Line, hash: u32) -> u32 {
        // SAFETY: every x86-64 processor has SSE2, and a line has more than 16 bytes.
        unsafe {
            let wanted = _mm_set1_epi32(tags(hash).cast_signed());
            _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(line.as_ptr().cast()), wanted)) as u32
        }
    }

    /// The tags are stored whole, since a load cannot be forwarded from a store of one byte.
    #[inline(always)]
    pub(crate) fn append(line: &mut Line, hash: u32, id: u32) {
        static ONE_BYTE: [u8; 32] = {
            let mut bytes = [0; 32];
            bytes[16] = 0xff;
            bytes
        };
        let at = count(line) % 16;
        line[(4 + at) % 16] = id;
        // SAFETY: as in `matches`, and `ONE_BYTE` has 16 bytes from each place up to 16.
        unsafe {
            let way = _mm_loadu_si128(ONE_BYTE[16 - at..].as_ptr().cast());
            let tag = _mm_and_si128(_mm_set1_epi32(tags(hash).cast_signed()), way);
            let more = _mm_or_si128(tag, _mm_set_epi32(1 << 24, 0, 0, 0));
            let sum = _mm_add_epi8(_mm_loadu_si128(line.as_ptr().cast()), more);
            _mm_storeu_si128(line.as_mut_ptr().cast(), sum);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_find_just_the_ways_that_have_a_tag() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (mut native, mut plain, mut hashes) = ([0; 16], [0; 16], Vec::new());
            for id in 0..WAYS as u32 {
                hashes.push(rng.u32(..) & 0x8fff_ffff);
                append(&mut native, hashes[id as usize], id);
                portable::append(&mut plain, hashes[id as usize], id);
                let asked = rng.u32(..) & 0x8fff_ffff;
                let alike = hashes.iter().rev().map(|hash| u32::from(hash >> 25 == asked >> 25));
                let expected = alike.fold(0, |bits, bit| 2 * bits + bit);
                assert_eq!(
                    [matches(&native, asked), portable::matches(&plain, asked)],
                    [expected; 2]
                );
                assert_eq!(native, plain);
            }
        }
    }
}
