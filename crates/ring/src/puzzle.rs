//! A dial with a key to spell, and the tables that the models share.

use crate::{Dial, Error, State};

/// The most letters that a key may have.
pub const MAX_KEY_LETTERS: usize = 1 << 24;

/// A dial, and a key whose every letter is on it.
///
/// To search it, choose a model: [`Nearest`](crate::Nearest),
/// [`Cheapest`](crate::Cheapest), [`EveryOccurrence`](crate::EveryOccurrence) or
/// [`SingleSteps`](crate::SingleSteps).
///
/// ```
/// use ring::{Error, Puzzle};
///
/// assert_eq!(Puzzle::new("godding", "gd")?.key_len(), 2);
/// assert!(matches!(Puzzle::new("godding", "gun"), Err(Error::MissingLetter('u'))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    dial: Dial,
    /// The key, each letter as its place in the dial's sorted alphabet.
    key: Vec<u32>,
    /// The dial's positions, sorted by letter and then by position.
    positions: Vec<u32>,
    /// Where each letter begins in `positions`, and where the last one ends.
    letter_starts: Vec<u32>,
    /// For each position, how many before it hold the same letter.
    ranks: Vec<u32>,
    /// The first index of each stage, and the number of indexes.
    stage_starts: Vec<u64>,
}

impl Puzzle {
    /// The puzzle of spelling `key` on a dial that reads `ring`.
    ///
    /// # Errors
    ///
    /// If [`Dial::new`] refuses the ring, if the key has more than [`MAX_KEY_LETTERS`], or with
    /// [`Error::MissingLetter`] if the key cannot be spelled.
    pub fn new(ring: &str, key: &str) -> Result<Self, Error> {
        let dial = Dial::new(ring)?;
        if key.chars().nth(MAX_KEY_LETTERS).is_some() {
            return Err(Error::KeyTooLong);
        }

        let letter_at = |position: &u32| dial.letters()[*position as usize];
        let mut positions: Vec<u32> = (0..dial.size()).collect();
        positions.sort_by_key(letter_at);
        let mut alphabet = Vec::new();
        let mut letter_starts = vec![0];
        let mut ranks = vec![0; positions.len()];
        for same in positions.chunk_by(|a, b| letter_at(a) == letter_at(b)) {
            letter_starts.push(letter_starts[alphabet.len()] + same.len() as u32);
            alphabet.push(letter_at(&same[0]));
            for (rank, &position) in (0..).zip(same) {
                ranks[position as usize] = rank;
            }
        }

        let number = |letter| match alphabet.binary_search(&letter) {
            Ok(number) => Ok(number as u32),
            Err(_) => Err(Error::MissingLetter(letter)),
        };
        let key: Vec<u32> = key.chars().map(number).collect::<Result<_, _>>()?;
        let mut stage_starts: Vec<u64> = vec![0, 1];
        for (stage, &letter) in (1..).zip(&key) {
            let states = letter_starts[letter as usize + 1] - letter_starts[letter as usize];
            stage_starts.push(stage_starts[stage] + u64::from(states));
        }
        Ok(Self { dial, key, positions, letter_starts, ranks, stage_starts })
    }

    /// The dial.
    #[inline]
    pub fn dial(&self) -> &Dial {
        &self.dial
    }

    /// The number of letters in the key.
    #[inline]
    pub fn key_len(&self) -> usize {
        self.key.len()
    }

    /// The key, with a number below [`Self::alphabet_len`] for each letter.
    #[inline]
    pub(crate) fn key(&self) -> &[u32] {
        &self.key
    }

    pub(crate) fn alphabet_len(&self) -> usize {
        self.letter_starts.len() - 1
    }

    /// The positions of a numbered letter, rising. There is at least one.
    #[inline]
    pub(crate) fn occurrences(&self, letter: u32) -> &[u32] {
        let start = |letter: u32| self.letter_starts[letter as usize] as usize;
        &self.positions[start(letter)..start(letter + 1)]
    }

    /// The number of states in which the letter just spelled is still on top, and the start.
    #[inline]
    pub(crate) fn pressed_count(&self) -> usize {
        self.stage_starts.last().map_or(0, |&count| count.try_into().unwrap_or(usize::MAX))
    }

    /// The index of such a state. The start has index 0, since position 0 has rank 0.
    #[inline]
    pub(crate) fn pressed_index(&self, state: State) -> usize {
        match (self.stage_starts.get(state.spelled()), self.ranks.get(state.position())) {
            (Some(start), Some(&rank)) => {
                (start + u64::from(rank)).try_into().unwrap_or(usize::MAX)
            }
            _ => usize::MAX,
        }
    }
}
