//! A word list and its index.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use input::Column;

use crate::index::{Edits, Words};
use crate::text::ListReader;
use crate::word::Word;
use crate::{Error, Note, Skipped};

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
    edits: OnceLock<Edits>,
    notes: Vec<Note>,
    /// How many entries of the list were words, repeats included.
    taken: usize,
    has_columns: bool,
}

impl Dictionary {
    /// Reads a word list as people save one. All of these give the same words:
    ///
    /// - any line ends, blank lines, padding, repeats, and a byte-order mark;
    /// - any letter case, and composed or decomposed accents;
    /// - words separated by spaces, tabs, commas or semicolons, or a pasted JSON array;
    /// - a count beside each word, and comments from `#` to the end of the line.
    ///
    /// So do these forms. The first that fits is taken, judged by the first 500 lines.
    ///
    /// | If the text | the words are |
    /// |---|---|
    /// | is a JSON object | its keys, or its arrays if one has more words than it has keys |
    /// | is JSON objects, in an array or a line each | the `word` of each |
    /// | has LeetCode's `wordList = […]` | that list |
    /// | is CSV or TSV with a column headed `word` | that column |
    /// | is mostly lines such as `CAT a pet` | the upper-case headwords |
    /// | has hunspell's `cat/SM`, mostly or after a count | the stems |
    /// | has Knuth's `cat*3,1` or `cot+`, mostly or after a `*` comment | without the marks |
    ///
    /// Entries that are not all letters are skipped. So are lines of several entries, if more lines
    /// have just one: they are titles or phrases. The [`notes`](Self::notes) tell of both. For a
    /// user's file, also ask [`require_words`](Self::require_words) and
    /// [`has_columns`](Self::has_columns).
    ///
    /// # Errors
    ///
    /// If the text has more than [`MAX_LIST_BYTES`](crate::MAX_LIST_BYTES), a word has more than
    /// [`MAX_WORD_LETTERS`](crate::MAX_WORD_LETTERS), or a JSON object or a table is malformed.
    pub fn parse(text: &str) -> Result<Self, Error> {
        ListReader::read_text(text).map(Self::from_reader)
    }

    /// Reads one column of a table, by its heading or by its number from 1.
    ///
    /// Cells are apart by tabs, commas, semicolons, `|` or spaces: whichever puts the most words in
    /// that column. A header that has a column `word` is skipped.
    ///
    /// ```
    /// let column = std::num::NonZeroUsize::new(2).unwrap();
    /// let dictionary = ladder::Dictionary::parse_column("noun cat\nverb cut\n", column)?;
    /// assert!(dictionary.words().eq(["cat", "cut"]));
    /// # Ok::<(), ladder::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`parse`](Self::parse).
    pub fn parse_column(text: &str, column: impl Into<Column>) -> Result<Self, Error> {
        ListReader::read_column(text, &column.into()).map(Self::from_reader)
    }

    /// Refuses a list that was not understood, on which "no ladder" would mean nothing.
    ///
    /// ```
    /// let error = ladder::Dictionary::parse("1\n2\n3\n")?.require_words().unwrap_err();
    /// assert_eq!(error.to_string(), "the list holds no words");
    /// # Ok::<(), ladder::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::MostlySkipped`] if most of its entries were skipped, or else [`Error::NoWords`].
    pub fn require_words(self) -> Result<Self, Error> {
        match self.notes.iter().find(|note| note.kind() == Skipped::NotLetters) {
            Some(note) if note.count() > self.taken => Err(Error::MostlySkipped(note.clone())),
            _ if self.is_empty() => Err(Error::NoWords),
            _ => Ok(self),
        }
    }

    /// Whether most lines of the list held several words, which were all read. If only some of them
    /// are meant, use [`parse_column`](Self::parse_column).
    pub fn has_columns(&self) -> bool {
        self.has_columns
    }

    /// This dictionary without `words`, so that no ladder passes through them.
    ///
    /// Only the lengths that lose a word are indexed again, and any index for edits.
    ///
    /// ```
    /// let dictionary = ladder::Dictionary::parse("hot dot dog lot log")?.without(["DOT"]);
    /// assert_eq!(ladder::count("hit", "cog", &dictionary)?, 1_u8.into());
    /// # Ok::<(), ladder::Error>(())
    /// ```
    #[must_use]
    pub fn without(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut dropped = vec![Vec::new(); self.by_length.len()];
        for word in words {
            if let Ok(Word { text, length }) = Word::new(word.as_ref())
                && let Ok(number) = self.of_length(length).table().find(&text)
            {
                dropped[length].push(number);
            }
        }
        for (length, numbers) in dropped.iter().enumerate().filter(|(_, list)| !list.is_empty()) {
            self.by_length[length] = self.by_length[length].without(numbers);
            self.edits.take();
        }
        self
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
        self.len() == 0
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

    /// Indexes the words of every length now, so that no later query without edits has to wait.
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

    pub(crate) fn edits(&self) -> &Edits {
        self.edits.get_or_init(|| Edits::new(&self.by_length))
    }

    fn from_reader(ListReader { piles, notes, taken, has_columns }: ListReader) -> Self {
        let by_length =
            (0..).zip(piles).map(|(length, pile)| Words::new(pile.into_sorted().into(), length));
        Self { by_length: by_length.collect(), edits: OnceLock::new(), notes, taken, has_columns }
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
