//! Which column of a table holds what.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use crate::error::{Error, quote};
use crate::rows::Row;

/// What a column may hold, known by the words that head one.
#[derive(Clone, Copy, Debug)]
pub struct Role(&'static [&'static str]);

impl Role {
    /// The role of a column whose heading is one of `words`, or has one among others, as
    /// `Distance (km)` and `fromNodeId` do. They are in lower case, and the first names the role.
    pub const fn named(words: &'static [&'static str]) -> Self {
        Self(words)
    }
}

/// A column as a user chooses it: by its heading, or by its number from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column(String);

impl Column {
    /// Its place from 0, in a table with this header or none.
    ///
    /// # Errors
    ///
    /// If it is a heading that the table lacks or has twice.
    pub fn place(&self, header: Option<&Header>) -> Result<usize, Error> {
        if let Some(number) = self.number() {
            return Ok(number.get() - 1);
        }
        let header = header
            .ok_or_else(|| Error::invalid(format!("no column is headed {}", quote(&self.0))))?;
        header.only(header.headed(&self.0), &quote(&self.0))
    }

    /// Whether `header` has this heading, which it cannot if this is a number.
    pub fn heads(&self, header: &Header) -> bool {
        self.is_heading() && !header.headed(&self.0).is_empty()
    }

    /// Whether it is chosen by its heading.
    pub fn is_heading(&self) -> bool {
        self.number().is_none()
    }

    fn number(&self) -> Option<NonZeroUsize> {
        self.0.parse().ok()
    }
}

impl From<NonZeroUsize> for Column {
    fn from(number: NonZeroUsize) -> Self {
        Self(number.to_string())
    }
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim() {
            "" | "0" => Err(Error::expected("a heading, or a number from 1", Some(text))),
            name => Ok(Self(name.into())),
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The headings of a table. Columns count from 0.
#[derive(Clone, Debug)]
pub struct Header {
    line: usize,
    headings: Vec<String>,
    /// The words of each heading, in lower case.
    words: Vec<Vec<String>>,
}

impl Header {
    /// The header that `row` is.
    pub fn of(row: &Row<'_>) -> Self {
        let headings: Vec<String> = row.cells().iter().map(|cell| cell.to_string()).collect();
        let words = headings.iter().map(|heading| words(heading)).collect();
        Self { line: row.line(), headings, words }
    }

    /// The line that it is on, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The headings as they were written.
    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    /// The words of a column's heading, in lower case: `from` and `id` for `fromID`.
    pub fn words(&self, column: usize) -> &[String] {
        self.words.get(column).map_or(&[], Vec::as_slice)
    }

    /// Whether the whole heading of `column` is a word of `role`.
    pub fn is(&self, column: usize, role: &Role) -> bool {
        role.0.contains(&self.words(column).concat().as_str())
    }

    /// Whether the heading of `column` is a word of `role`, or has one.
    pub fn mentions(&self, column: usize, role: &Role) -> bool {
        self.is(column, role) || self.words(column).iter().any(|word| role.0.contains(&&**word))
    }

    /// The columns that [are](Self::is) of `role`, or failing those, that mention it.
    pub fn find(&self, role: &Role) -> Vec<usize> {
        let all = 0..self.headings.len();
        let whole: Vec<usize> = all.clone().filter(|&column| self.is(column, role)).collect();
        if whole.is_empty() { all.filter(|&at| self.mentions(at, role)).collect() } else { whole }
    }

    /// Whether it [finds](Self::find) a column of `role`.
    pub fn has(&self, role: &Role) -> bool {
        !self.find(role).is_empty()
    }

    /// The one column that it [finds](Self::find) for `role`.
    ///
    /// # Errors
    ///
    /// If there is none, or more than one.
    pub fn column_of(&self, role: &Role) -> Result<usize, Error> {
        self.only(self.find(role), &quote(role.0[0]))
    }

    /// The one of `columns`. `what` names it in an error.
    ///
    /// # Errors
    ///
    /// If there is none, or more than one.
    pub fn only(&self, columns: Vec<usize>, what: &str) -> Result<usize, Error> {
        let cause = match columns[..] {
            [column] => return Ok(column),
            [] => format!("there is no column for {what} among {}", self.list(0..self.words.len())),
            _ => format!("the columns {} may each be {what}", self.list(columns)),
        };
        Err(Error::columns(cause).at(self.line))
    }

    /// A note that only the columns `used` were read, unless they are all that have a heading.
    pub fn note_on_unused(&self, used: &[usize]) -> Option<String> {
        let is_left = |at: &usize| !used.contains(at) && !self.headings[*at].is_empty();
        let left: Vec<usize> = (0..self.headings.len()).filter(is_left).collect();
        let used = self.list(used.iter().copied());
        (!left.is_empty()).then(|| format!("read the columns {used}, and not {}", self.list(left)))
    }

    fn headed(&self, name: &str) -> Vec<usize> {
        let name = name.to_lowercase();
        (0..self.headings.len()).filter(|&at| self.headings[at].to_lowercase() == name).collect()
    }

    fn list(&self, columns: impl IntoIterator<Item = usize>) -> String {
        const SHOWN: usize = 8;
        let name =
            |at: usize| self.headings.get(at).map_or((at + 1).to_string(), |name| quote(name));
        let mut names: Vec<String> = columns.into_iter().take(SHOWN + 1).map(name).collect();
        names.iter_mut().skip(SHOWN).for_each(|name| *name = "more".into());
        match names.split_last() {
            Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
            _ => names.concat(),
        }
    }
}

/// The runs of letters and of digits. A capital after a small letter begins a word too.
fn words(heading: &str) -> Vec<String> {
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    for letter in heading.chars() {
        let goes_on = before.is_alphanumeric()
            && before.is_numeric() == letter.is_numeric()
            && !(before.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        before = letter;
    }
    words
}
