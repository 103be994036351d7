//! Word lists as people save them.

use super::entries::{entries, lines};
use crate::index::Pile;
use crate::word::Word;
use crate::{Error, MAX_WORD_LETTERS, Note, Skipped};

/// The most bytes that the text of a word list, or of a file of pairs, may have.
// A text has no more letters than bytes, and the index has a few entries for each letter, so this
// keeps every offset within a `u32`.
pub const MAX_LIST_BYTES: usize = 256 << 20;

pub(super) fn check_size(bytes: usize) -> Result<(), Error> {
    if bytes > MAX_LIST_BYTES { Err(Error::ListTooLarge) } else { Ok(()) }
}

/// The words of a list by length, and what was left out.
#[derive(Default)]
pub(crate) struct ListReader {
    pub(crate) piles: Vec<Pile>,
    pub(crate) notes: Vec<Note>,
}

impl ListReader {
    pub(crate) fn read_text(text: &str) -> Result<Self, Error> {
        check_size(text.len())?;
        let mut reader = Self::default();
        let mut single_lines = 0;
        // What a line of several words is depends on the rest of the list, so it waits.
        let mut long_lines = Vec::new();
        for line in lines(text) {
            if line.is_plain && (1..=MAX_WORD_LETTERS).contains(&line.text.len()) {
                reader.add_word(line.text, line.text.len());
                single_lines += 1;
                continue;
            }
            let mut entries = entries(line.text);
            let Some(entry) = entries.next() else {
                continue;
            };
            if entries.next().is_some() {
                long_lines.push(line);
            } else {
                reader.add_entry(&entry, line.number)?;
                single_lines += 1;
            }
        }

        let one_word_a_line = single_lines > long_lines.len();
        for line in long_lines {
            if one_word_a_line {
                Note::record(
                    &mut reader.notes,
                    Skipped::SeveralWords,
                    line.number,
                    line.text.trim(),
                );
            } else {
                entries(line.text).try_for_each(|entry| reader.add_entry(&entry, line.number))?;
            }
        }
        Ok(reader)
    }

    pub(crate) fn read_words(words: impl Iterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let mut reader = Self::default();
        let mut bytes = 0;
        for (line, word) in (1..).zip(words) {
            bytes += word.as_ref().len() + 1;
            check_size(bytes)?;
            reader.add_entry(word.as_ref(), line)?;
        }
        Ok(reader)
    }

    fn add_entry(&mut self, entry: &str, line: usize) -> Result<(), Error> {
        match Word::new(entry) {
            Ok(word) => self.add_word(&word.text, word.length),
            Err(Error::NotAWord(_)) => {
                Note::record(&mut self.notes, Skipped::NotLetters, line, entry)
            }
            Err(error) => return Err(error.on_line(line)),
        }
        Ok(())
    }

    #[inline]
    fn add_word(&mut self, word: &str, length: usize) {
        if self.piles.len() <= length {
            self.piles.resize_with(length + 1, Pile::default);
        }
        self.piles[length].push(word);
    }
}
