//! Lists with their words in one column.

use input::{Column, Header, Role, Table};

use crate::Error;
use crate::word::Word;

const WORD: Role = Role::named(&["word"]);

/// What else a table of words may have. They tell a lone header from a short list.
const OTHERS: Role = Role::named(&[
    "count",
    "frequency",
    "freq",
    "rank",
    "id",
    "index",
    "length",
    "score",
    "definition",
    "meaning",
    "hint",
    "pos",
    "type",
    "translation",
]);

/// One column of a table, which is read as far as its first word.
pub(super) struct WordColumn<'a> {
    pub(super) table: Table<'a>,
    /// From 0.
    pub(super) place: usize,
    pub(super) header: Option<Header>,
}

impl<'a> WordColumn<'a> {
    /// The column headed `word`, in a table that has others too.
    pub(super) fn headed(text: &'a str) -> Option<Self> {
        let tables = [Table::new(text), Table::separated_by(text, b'|')];
        tables.into_iter().filter(|table| table.separator() != b' ').find_map(|mut table| {
            let header = table.find_header(|header| word_column(header).is_some())?;
            // A row of a plain list may hold the word "word" too.
            let is_table = header.has(&OTHERS)
                || table.clone().take(9).any(|row| row.map_or(true, |row| row.cells().len() > 1));
            is_table.then_some(Self { table, place: word_column(&header)?, header: Some(header) })
        })
    }

    /// The user's `column`, by the separator that puts the most words in it.
    pub(super) fn chosen(text: &'a str, column: &Column) -> Result<Self, Error> {
        let choose = |mut table: Table<'a>| {
            let is_header = |header: &Header| word_column(header).is_some();
            let (_, places) = table.choose(std::slice::from_ref(column), is_header)?;
            Ok(Self { table, place: places[0], header: None })
        };
        let words = |chosen: &Result<Self, Error>| {
            let Self { table, place, .. } = chosen.as_ref().ok()?;
            let is_word = |cell: &&str| Word::new(cell).is_ok();
            Some(table.peek(500).iter().filter_map(|row| row.get(*place)).filter(is_word).count())
        };
        let others = b"|\t ".map(|separator| choose(Table::separated_by(text, separator)));
        let better = |best, other| if words(&other) > words(&best) { other } else { best };
        others.into_iter().fold(choose(Table::new(text)), better)
    }
}

fn word_column(header: &Header) -> Option<usize> {
    let width = header.headings().len();
    (0..width).find(|&at| width > 1 && header.is(at, &WORD))
}
