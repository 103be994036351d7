//! The letters round the dial.

use crate::Error;

/// The most letters that a dial may have.
pub const MAX_RING_LETTERS: usize = 1 << 24;

/// Letters round a dial, read clockwise from twelve o'clock.
///
/// A letter is a `char`, and letters match exactly. A *position* is the place, from 0, of the
/// letter that is on top. Turning anticlockwise raises it.
///
/// ```
/// let dial = ring::Dial::new("godding")?;
/// assert_eq!(dial.reading(2).collect::<String>(), "ddinggo");
/// # Ok::<(), ring::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dial {
    letters: Box<[char]>,
}

impl Dial {
    /// The dial that reads `ring` before it is turned.
    ///
    /// # Errors
    ///
    /// If `ring` is empty or has more than [`MAX_RING_LETTERS`].
    pub fn new(ring: &str) -> Result<Self, Error> {
        let letters: Box<[char]> = ring.chars().take(MAX_RING_LETTERS + 1).collect();
        match letters.len() {
            0 => Err(Error::EmptyRing),
            1..=MAX_RING_LETTERS => Ok(Self { letters }),
            _ => Err(Error::RingTooLong),
        }
    }

    /// The letters before any turn. There is at least one.
    #[inline]
    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    /// The letters clockwise from the top when the dial is at `position`, which wraps round.
    pub fn reading(&self, position: usize) -> impl Iterator<Item = char> + Clone + use<'_> {
        let (passed, coming) = self.letters.split_at(position % self.letters.len());
        coming.iter().chain(passed).copied()
    }

    #[inline]
    pub(crate) fn size(&self) -> u32 {
        self.letters.len() as u32
    }

    /// How many places anticlockwise lead from one position to another.
    #[inline]
    pub(crate) fn places(&self, from: u32, to: u32) -> u32 {
        to.wrapping_sub(from).wrapping_add(if to < from { self.size() } else { 0 })
    }

    /// The places between two positions, the shorter way round.
    #[inline]
    pub(crate) fn distance(&self, from: u32, to: u32) -> u32 {
        let gap = from.abs_diff(to);
        gap.min(self.size().wrapping_sub(gap))
    }

    /// The shorter turn from one position to another, anticlockwise being positive.
    #[inline]
    pub(crate) fn shorter_turn(&self, from: u32, to: u32) -> i32 {
        let places = self.places(from, to);
        let lap = if places > self.size() / 2 { self.size() } else { 0 };
        places.wrapping_sub(lap).cast_signed()
    }
}
