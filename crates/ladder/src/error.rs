//! What is wrong with a list or a query, or why it has no ladder.

use std::fmt;

use crate::{MAX_LIST_BYTES, MAX_WORD_LETTERS, Note};

/// What is wrong with a list or a query, or why it has no ladder.
///
/// Faulty input is cut short where an error quotes it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This is empty, or has something other than letters in it.
    #[error("{0:?} is not a word: a word is one or more letters")]
    NotAWord(String),
    /// This word has more than [`MAX_WORD_LETTERS`].
    #[error("{0:?} is too long: the limit is {MAX_WORD_LETTERS} letters")]
    WordTooLong(String),
    /// The text of a list has more than [`MAX_LIST_BYTES`].
    #[error("the list is too large: the limit is {} MiB", MAX_LIST_BYTES >> 20)]
    ListTooLarge,
    /// A list opens a JSON object, and is malformed as this says.
    #[error("this is not valid JSON: {0}")]
    Json(String),
    /// A table is malformed, or lacks a column.
    #[error(transparent)]
    Table(#[from] input::Error),
    /// A list has no words, and no entries that were skipped.
    #[error("the list holds no words")]
    NoWords,
    /// Most entries of a list were skipped, as this note says, so it is not what it was taken for.
    #[error("most of the list is not words: {0}")]
    MostlySkipped(Note),
    /// Pasted text does not give this one of `beginWord`, `endWord` and `wordList`.
    #[error(
        "expected text such as beginWord = \"hit\", endWord = \"cog\", wordList = [\"hot\"], but \
         found no {0}"
    )]
    MissingValue(&'static str),
    /// The ends of a ladder differ in length.
    #[error("{0:?} and {1:?} differ in length, and a ladder only changes letters")]
    DifferentLengths(String, String),
    /// A line of a file of pairs has this many entries instead of two.
    #[error("expected two words, found {0}")]
    NotAPair(usize),
    /// A line of a text is at fault.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Line {
        /// The number of the line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// No ladder joins the two words. The input is well formed: this is the proved answer.
    #[error("there is no ladder: {0}")]
    Unreachable(Unreachable),
    /// The search could not finish.
    #[error(transparent)]
    Search(#[from] search::Error),
}

impl Error {
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self::Line { line, cause: Box::new(self) }
    }
}

/// Why no ladder joins two words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreachable {
    /// The query demands that the list hold this last word, and it does not.
    LastWordNotListed(String),
    /// The list has no words with this many letters.
    NoWordsOfLength(usize),
    /// No word of the list is one letter away from this end.
    NoNeighbours(String),
    /// Both ends have neighbours, but they lie in groups of words that no step joins.
    DifferentGroups(String, String),
}

impl fmt::Display for Unreachable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LastWordNotListed(word) => {
                write!(f, "the last word, {word:?}, is not in the list")
            }
            Self::NoWordsOfLength(length) => write!(f, "the list has no words of length {length}"),
            Self::NoNeighbours(word) => {
                write!(f, "{word:?} has no neighbours: no word in the list is one letter away")
            }
            Self::DifferentGroups(from, to) => {
                write!(
                    f,
                    "{from:?} and {to:?} lie in different groups of words, which no step joins"
                )
            }
        }
    }
}

/// As much of `text` as a message should quote.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
