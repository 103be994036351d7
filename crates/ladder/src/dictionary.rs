//! A word list and its index.

use std::borrow::Cow;
use std::fmt;

use crate::index::Words;
use crate::text::ListReader;
use crate::word::Word;
use crate::{Error, Note};

/// A set of words, with an index of which are one letter apart.
///
/// The words of each length are indexed when a [`Query`](crate::Query) first needs them, in time
/// and memory proportional to their letters. One dictionary serves any number of queries, from any
/// number of threads.
///
/// ```
/// let dictionary = ladder::Dictionary::parse("Hot, dot, dog, hot")?;
/// assert_eq!(dictionary.words().collect::<Vec<_>>(), ["dog", "dot", "hot"]);
/// assert!(dictionary.contains("DOG"));
/// # Ok::<(), ladder::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Dictionary {
    by_length: Vec<Words>,
    notes: Vec<Note>,
}

impl Dictionary {
    /// Reads a word list as people save one. All of these give the same words:
    ///
    /// - any line ends, blank lines, padding, repeats, and a byte-order mark;
    /// - any letter case, and composed or decomposed accents;
    /// - words separated by spaces, tabs, commas or semicolons, or a pasted JSON array;
    /// - a count beside each word, and comments from `#` to the end of the line.
    ///
    /// Entries that are not all letters are skipped. So are lines of several entries, if more lines
    /// have just one: they are titles or phrases. The [`notes`](Self::notes) tell of both.
    ///
    /// # Errors
    ///
    /// If the text has more than [`MAX_LIST_BYTES`](crate::MAX_LIST_BYTES), or a word more than
    /// [`MAX_WORD_LETTERS`](crate::MAX_WORD_LETTERS).
    pub fn parse(text: &str) -> Result<Self, Error> {
        ListReader::read_text(text).map(Self::from_reader)
    }

    /// Takes each item for one word, in any letter case and any order.
    ///
    /// Items that are not all letters are skipped with a note. Notes and errors give an item's
    /// place, from 1, as its line.
    ///
    /// ```
    /// assert_eq!(ladder::Dictionary::from_words(["hot", "dot", "hot dog"])?.len(), 2);
    /// # Ok::<(), ladder::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`parse`](Self::parse).
    pub fn from_words(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        ListReader::read_words(words.into_iter()).map(Self::from_reader)
    }

    /// The built-in list: some 64,000 words of American English, without names or possessives.
    ///
    /// It comes from SCOWL, whose notice, [`ENGLISH_LICENSE`](crate::ENGLISH_LICENSE), must go with
    /// a program that holds it.
    ///
    /// ```
    /// let english = ladder::Dictionary::english();
    /// assert_eq!(ladder::one("cold", "warm", &english)?.map(|words| words.len()), Some(5));
    /// # Ok::<(), ladder::Error>(())
    /// ```
    #[cfg(feature = "english")]
    pub fn english() -> Self {
        let mut dictionary = Self::default();
        for text in include_str!("../english/words.txt").split('#').map(str::trim) {
            let length = text.chars().take_while(|&c| c != '\n').count();
            dictionary.by_length.resize_with(length, Words::default);
            dictionary.by_length.push(Words::new(text.into(), length));
        }
        dictionary
    }

    /// What was left out of the list, with one note at most for each kind.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The number of different words.
    pub fn len(&self) -> usize {
        self.by_length.iter().map(|words| words.table().count() as usize).sum()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.by_length.is_empty()
    }

    /// Whether `word` is here, whatever its letter case and however its accents are encoded.
    pub fn contains(&self, word: &str) -> bool {
        Word::new(word)
            .is_ok_and(|word| self.of_length(word.length).table().find(&word.text).is_ok())
    }

    /// The words in lower case and NFC, by length and then by code point.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let tables = self.by_length.iter().map(Words::table);
        tables.flat_map(|table| (0..table.count()).map(move |number| table.word(number)))
    }

    /// Indexes the words of every length now, so that no later query has to wait.
    pub fn index_all(&self) {
        for words in &self.by_length {
            words.table();
            words.graph();
        }
    }

    pub(crate) fn of_length(&self, length: usize) -> &Words {
        static NO_WORDS: Words = Words::new(Cow::Borrowed(""), 0);
        self.by_length.get(length).unwrap_or(&NO_WORDS)
    }

    fn from_reader(ListReader { piles, notes }: ListReader) -> Self {
        let by_length =
            (0..).zip(piles).map(|(length, pile)| Words::new(pile.into_sorted().into(), length));
        Self { by_length: by_length.collect(), notes }
    }
}

impl fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dictionary").field("len", &self.len()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_indexes_only_its_own_length() {
        let dictionary = Dictionary::parse("a at cat cats").unwrap();
        let indexed = || [1, 2, 3, 4].map(|length| dictionary.of_length(length).is_indexed());
        crate::Query::new("cat", "dog", &dictionary).unwrap();
        assert_eq!(indexed(), [false, false, true, false]);
        dictionary.index_all();
        assert_eq!(indexed(), [true; 4]);
    }
}
