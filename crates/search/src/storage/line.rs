//! A bucket of a hash table that fills one cache line: twelve ids, their one-byte tags, a count.
//!
//! One comparison of all the tags settles a look-up, so there is no probe loop to mispredict.

pub(super) const WAYS: usize = 12;

/// The ids, and then four words of tags, of which the last byte is the count.
pub(super) type Line = [u32; 16];

const TAGS: usize = 4 * WAYS;

/// Only the largest tables address their lines by these bits too.
#[inline(always)]
fn tag(hash: u32) -> u8 {
    (hash >> 24) as u8
}

#[inline(always)]
pub(super) fn count(line: &Line) -> usize {
    // A byte would be read out of the vector of tags, by way of the stack.
    (u32::from_le(line[15]) >> 24) as usize
}

/// The word behind the lowest bit of what [`matches`] gave. A byte that is no tag can match too, so
/// this may be any number, and only a comparison of the states decides.
#[inline(always)]
pub(super) fn first_id(line: &Line, found: u16) -> usize {
    line[found.trailing_zeros() as usize % 16] as usize
}

/// The line must not be full.
#[inline(always)]
pub(super) fn append_bytewise(line: &mut Line, hash: u32, id: u32) {
    let at = count(line) % 16;
    line[at] = id;
    let bytes: &mut [u8; 64] = bytemuck::cast_mut(line);
    (bytes[TAGS + at], bytes[63]) = (tag(hash), at as u8 + 1);
}

/// A bit for each of the last 16 bytes that is the tag of `hash`.
#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
pub(super) fn matches_wordwise(line: &Line, hash: u32) -> u16 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let equal = |at: usize| {
        let apart = u64::from_le_bytes(bytemuck::cast::<_, [_; 8]>(*line)[at])
            ^ u64::from_le_bytes([tag(hash); 8]);
        let zeros = !(((apart & LOW) + LOW) | apart | LOW);
        // The product gathers the top bit of each byte in the top byte.
        (zeros.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u16
    };
    equal(6) | equal(7) << 8
}

#[cfg(target_arch = "x86_64")]
pub(super) use sse2::{append, matches};
#[cfg(not(target_arch = "x86_64"))]
pub(super) use {append_bytewise as append, matches_wordwise as matches};

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "a look-up takes five instructions instead of twenty")]
mod sse2 {
    use std::arch::x86_64::*;

    use super::{Line, WAYS, count, tag};

    #[inline(always)]
    fn tags(hash: u32) -> __m128i {
        bytemuck::cast([u32::from(tag(hash)) * 0x0101_0101; 4])
    }

    #[inline(always)]
    pub(crate) fn matches(line: &Line, hash: u32) -> u16 {
        // SAFETY: every x86-64 processor has SSE2, and a line has 16 bytes after its ids.
        unsafe {
            let known = _mm_loadu_si128(line[WAYS..].as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(known, tags(hash))) as u16
        }
    }

    /// The tags are stored whole, since a load cannot be forwarded from a store of one byte.
    #[inline(always)]
    pub(crate) fn append(line: &mut Line, hash: u32, id: u32) {
        const ONE_BYTE: [u8; 32] = {
            let mut bytes = [0; 32];
            bytes[16] = 0xff;
            bytes
        };
        let at = count(line) % 16;
        line[at] = id;
        let known = line[WAYS..].as_mut_ptr().cast();
        // SAFETY: as in `matches`, and `ONE_BYTE` has 16 bytes from each place up to 16.
        unsafe {
            let way = _mm_loadu_si128(ONE_BYTE[16 - at..].as_ptr().cast());
            let more =
                _mm_or_si128(_mm_and_si128(tags(hash), way), _mm_set_epi32(1 << 24, 0, 0, 0));
            _mm_storeu_si128(known, _mm_add_epi8(_mm_loadu_si128(known), more));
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
                hashes.push(rng.u32(..) & 0x87ff_ffff);
                append(&mut native, hashes[id as usize], id);
                append_bytewise(&mut plain, hashes[id as usize], id);
                let asked = rng.u32(..) & 0x87ff_ffff;
                let alike = hashes.iter().rev().map(|&hash| u16::from(tag(hash) == tag(asked)));
                let expected = alike.fold(0, |bits, bit| 2 * bits + bit);
                assert_eq!(matches(&native, asked) % (2 << id), expected);
                assert_eq!(matches(&native, asked), matches_wordwise(&plain, asked));
                assert_eq!(native, plain);
            }
        }
    }
}
