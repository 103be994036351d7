//! Word lists as people save them.

use input::{Column, Row};

use super::entries::{entries, lines};
use super::form::Form;
use super::table::WordColumn;
use super::{json, leetcode};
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
    /// How many entries were words, repeats included.
    pub(crate) taken: usize,
    /// Whether most lines held several words, and all were read.
    pub(crate) has_columns: bool,
}

impl ListReader {
    pub(crate) fn read_text(text: &str) -> Result<Self, Error> {
        let text = unmarked(text)?;
        let mut reader = Self::default();
        if json::has_objects(text) {
            reader.add_all(text, &mut json::entries(text)?.into_iter())?;
        } else if let Some(list) = leetcode::word_list(text) {
            reader.add_lines(list, Form::Plain)?;
        } else if let Some(column) = WordColumn::headed(text).filter(|_| !is_array(text)) {
            reader.add_column(column)?;
        } else {
            reader.add_lines(text, Form::of(text))?;
        }
        Ok(reader)
    }

    pub(crate) fn read_column(text: &str, column: &Column) -> Result<Self, Error> {
        let text = unmarked(text)?;
        let mut reader = Self::default();
        reader.add_column(WordColumn::chosen(text, column)?)?;
        Ok(reader)
    }

    pub(crate) fn read_words(words: impl Iterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let mut reader = Self::default();
        let mut bytes = 0;
        for (line, word) in (1..).zip(words) {
            bytes += word.as_ref().len() + 1;
            check_size(bytes)?;
            reader.add_entry(word.as_ref(), || line)?;
        }
        Ok(reader)
    }

    fn add_lines(&mut self, text: &str, form: Form) -> Result<(), Error> {
        let mut single_lines = 0;
        // What a line of several words is depends on the rest of the list, so it waits.
        let mut long_lines = Vec::new();
        for line in lines(text) {
            if line.is_plain && (1..=MAX_WORD_LETTERS).contains(&line.text.len()) {
                self.add_word(line.text, line.text.len());
                single_lines += 1;
                continue;
            }
            let mut entries = entries(form.cut(line.text));
            let Some(entry) = entries.next() else {
                continue;
            };
            if entries.next().is_some() {
                long_lines.push(line);
                continue;
            }
            if form == Form::Hunspell && line.text.contains('/') {
                Note::record(&mut self.notes, Skipped::Affixes, || line.number, line.text.trim());
            }
            self.add_entry(&entry, || line.number)?;
            single_lines += 1;
        }

        let one_word_a_line = form != Form::Plain || single_lines > long_lines.len();
        self.has_columns = !one_word_a_line && long_lines.len() > 1 && !is_array(text);
        for line in long_lines {
            let number = || line.number;
            if one_word_a_line {
                Note::record(&mut self.notes, Skipped::SeveralWords, number, line.text.trim());
            } else {
                entries(line.text).try_for_each(|entry| self.add_entry(&entry, number))?;
            }
        }
        Ok(())
    }

    fn add_column(&mut self, column: WordColumn<'_>) -> Result<(), Error> {
        let (WordColumn { mut table, place, header }, mut row) = (column, Row::default());
        if let Some(header) = header {
            let headings = header.headings().join(",");
            Note::record(&mut self.notes, Skipped::OtherColumns, || header.line(), &headings);
        }
        while table.read(&mut row)? {
            if let Some(cell) = row.get(place) {
                self.add_entry(cell, || row.line())?;
            }
        }
        Ok(())
    }

    /// Each entry comes with a slice of `text` that begins on its line.
    fn add_all(
        &mut self,
        text: &str,
        entries: &mut dyn Iterator<Item = (String, &str)>,
    ) -> Result<(), Error> {
        for (entry, place) in entries {
            self.add_entry(entry.trim(), || line_of(text, place))?;
        }
        Ok(())
    }

    /// `line` may be slow: it is called only for an error or a note's example.
    fn add_entry(&mut self, entry: &str, line: impl FnOnce() -> usize) -> Result<(), Error> {
        match Word::new(entry) {
            Ok(word) => self.add_word(&word.text, word.length),
            Err(Error::NotAWord(_)) => {
                Note::record(&mut self.notes, Skipped::NotLetters, line, entry)
            }
            Err(error) => return Err(error.on_line(line())),
        }
        Ok(())
    }

    #[inline]
    fn add_word(&mut self, word: &str, length: usize) {
        if self.piles.len() <= length {
            self.piles.resize_with(length + 1, Pile::default);
        }
        self.piles[length].push(word);
        self.taken += 1;
    }
}

/// `text` without its byte-order mark, if it is not too large.
fn unmarked(text: &str) -> Result<&str, Error> {
    check_size(text.len()).map(|()| text.trim_start_matches('\u{feff}'))
}

fn is_array(text: &str) -> bool {
    text.trim_start().starts_with('[')
}

/// Where `part`, a slice of `text`, begins in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The line on which `part`, a slice of `text`, begins.
fn line_of(text: &str, part: &str) -> usize {
    let start = offset(text, part);
    lines(text).take_while(|line| offset(text, line.text) <= start).count()
}
