//! What was left out of a word list.

use std::fmt;

use crate::error::excerpt;

/// A kind of thing that a word list may hold and a dictionary leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Skipped {
    /// An entry that is not all letters, such as `dog's`.
    NotLetters,
    /// A line of several words in a list that is otherwise one word a line: a title or a phrase.
    SeveralWords,
    /// The other columns of a table that has one headed `word`.
    OtherColumns,
    /// The affix flags of a hunspell entry such as `cat/SM`, and so the words that they would make.
    Affixes,
}

/// Everything of one kind that was left out of a list. It displays as a sentence for the user.
///
/// ```
/// let dictionary = ladder::Dictionary::parse("cat\ndog's\ncat's\n")?;
/// assert_eq!(
///     dictionary.notes()[0].to_string(),
///     r#"skipped 2 entries that are not all letters, such as "dog's" on line 2"#,
/// );
/// # Ok::<(), ladder::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    kind: Skipped,
    count: usize,
    line: usize,
    example: String,
}

impl Note {
    /// Counts `text`, found on `line`, in the note for its kind.
    pub(super) fn record(
        notes: &mut Vec<Self>,
        kind: Skipped,
        line: impl FnOnce() -> usize,
        text: &str,
    ) {
        match notes.iter_mut().find(|note| note.kind == kind) {
            Some(note) => note.count += 1,
            None => notes.push(Self { kind, count: 1, line: line(), example: excerpt(text) }),
        }
    }

    /// What was left out, and so why.
    pub fn kind(&self) -> Skipped {
        self.kind
    }

    /// How many were left out.
    pub fn count(&self) -> usize {
        self.count
    }

    /// One of them, cut short if it is long.
    pub fn example(&self) -> &str {
        &self.example
    }

    /// The line of the example, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, count, line, example } = self;
        let what = match (kind, count) {
            (Skipped::OtherColumns, _) => {
                return write!(
                    f,
                    "read only the column headed \"word\" of {example:?} on line {line}"
                );
            }
            (Skipped::Affixes, 1) => "set of hunspell affixes, whose stem may be no word:",
            (Skipped::Affixes, _) => {
                "sets of hunspell affixes, and read only their stems, which may not all be words, as in"
            }
            (Skipped::NotLetters, 1) => "entry that is not all letters:",
            (Skipped::NotLetters, _) => "entries that are not all letters, such as",
            (Skipped::SeveralWords, 1) => "line of several words, taken for a title or a phrase:",
            (Skipped::SeveralWords, _) => {
                "lines of several words, taken for titles or phrases, such as"
            }
        };
        write!(f, "skipped {count} {what} {example:?} on line {line}")
    }
}
