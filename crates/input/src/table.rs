//! The rows of a text, and the header above them.

use crate::error::Error;
use crate::header::{Column, Header};
use crate::lines::split_line;
use crate::numbers::Numbers;
use crate::rows::{Row, Rows};
use crate::separator::{self, SPACES};

/// A header may stand below this many rows of a title.
const TITLE_ROWS: usize = 10;

/// A wider row is not tried as a header, which takes some memory for each cell.
const MAX_HEADINGS: usize = 1 << 14;

/// The rows of a text that are yet to be read. A copy reads on by itself.
///
/// Quotes work as in CSV, so a cell may hold a separator or a line break. Blank rows are left out,
/// and so are comments, which begin with `#` or `%`.
#[derive(Clone, Debug)]
pub struct Table<'a>(Rows<'a>);

impl<'a> Table<'a> {
    /// The table whose separator is the one that a first line `sep=;` declares; or else the tab,
    /// semicolon or comma that most lines have; or else any run of spaces.
    pub fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        match separator::declared(text) {
            Some(separator) => Self(Rows::new(split_line(text).1, 2, separator)),
            None => Self::separated_by(text, separator::most_used(text)),
        }
    }

    /// The table with this separator. A space stands for any run of spaces and tabs.
    ///
    /// # Panics
    ///
    /// If the separator is not ASCII.
    pub fn separated_by(text: &'a str, separator: u8) -> Self {
        assert!(separator.is_ascii(), "a separator is one ASCII character");
        Self(Rows::new(text.trim_start_matches('\u{feff}'), 1, separator))
    }

    /// What separates its cells.
    pub fn separator(&self) -> u8 {
        self.0.separator
    }

    /// A reader for the numbers in its cells.
    pub fn numbers(&self) -> Numbers {
        Numbers::between(self.separator())
    }

    /// As [`next`](Self::next), into a row whose memory is used again. It tells if there was one.
    ///
    /// # Errors
    ///
    /// If a quote is never closed, or the row has millions of cells. No row follows that one.
    #[inline]
    pub fn read(&mut self, row: &mut Row<'a>) -> Result<bool, Error> {
        self.0.read(row)
    }

    /// The next rows, up to `count` of them and up to any fault, without reading on.
    pub fn peek(&self, count: usize) -> Vec<Row<'a>> {
        self.clone().map_while(Result::ok).take(count).collect()
    }

    /// The last comment that was passed, without its mark, and its line.
    #[inline]
    pub fn last_comment(&self) -> Option<(&'a str, usize)> {
        self.0.comment
    }

    /// Reads past the first row that has no number and that `is_header` accepts.
    ///
    /// Rows above it are a title, unless they have the shape of the table's own. A comment that is
    /// just above the first row, and as wide, may be the header too.
    pub fn find_header(&mut self, is_header: impl Fn(&Header) -> bool) -> Option<Header> {
        let as_header = |row: &Row<'_>| {
            let may_be = row.cells().len() <= MAX_HEADINGS && !row.has_number();
            may_be.then(|| Header::of(row)).filter(&is_header)
        };
        let rows = self.peek(TITLE_ROWS + 2);
        let width = |row: &Row<'_>| row.filled().count();
        for (at, row) in rows.iter().enumerate().take(TITLE_ROWS + 1) {
            let Some(header) = as_header(row) else { continue };
            let is_title = |above: &Row<'_>| {
                let is_unlike = rows[at..].iter().take(2).all(|row| width(row) != width(above));
                let is_prose = self.separator() == SPACES && width(row) > 2 && !above.has_number();
                (is_unlike || is_prose) && (rows.len() > at + 1 || width(above) == 1)
            };
            if rows[..at].iter().all(is_title) {
                self.nth(at);
                self.allow_marked_names(header.headings().len());
                return Some(header);
            }
        }
        let mut ahead = self.clone();
        let first = ahead.next()?.ok()?;
        let (comment, line) = ahead.last_comment()?;
        let row = Self(Rows::new(comment, line, self.separator())).next()?.ok()?;
        as_header(&row).filter(|_| row.cells().len() == first.cells().len())
    }

    /// Takes a row of `width` cells that begins with a name such as `#rust` for a row, as a table
    /// does under its header.
    pub fn allow_marked_names(&mut self, width: usize) {
        self.0.header_width = Some(width);
    }

    /// Reads past the next row, which is a header.
    pub fn take_header(&mut self) -> Option<Header> {
        let header = Header::of(&self.next()?.ok()?);
        self.allow_marked_names(header.headings().len());
        Some(header)
    }

    /// Reads past the header that has the headings among `columns`, or if all are numbers, past one
    /// that `is_header` accepts. It gives that header, and the place of each column from 0.
    ///
    /// # Errors
    ///
    /// If no header has those headings.
    pub fn choose(
        &mut self,
        columns: &[Column],
        is_header: impl Fn(&Header) -> bool,
    ) -> Result<(Option<Header>, Vec<usize>), Error> {
        let header = match columns.iter().any(Column::is_heading) {
            true => (self.find_header(|header| columns.iter().any(|column| column.heads(header))))
                .or_else(|| self.take_header()),
            false => self.find_header(is_header),
        };
        let places = columns.iter().map(|column| column.place(header.as_ref()));
        places.collect::<Result<_, _>>().map(|places| (header, places))
    }
}

impl<'a> Iterator for Table<'a> {
    type Item = Result<Row<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut row = Row::default();
        self.read(&mut row).map(|is_read| is_read.then_some(row)).transpose()
    }
}
