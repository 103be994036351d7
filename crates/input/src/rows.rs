//! Splitting text into rows of cells.

use std::borrow::Cow;

use csv_core::ReadFieldResult;

use crate::error::Error;
use crate::lines::split_line;
use crate::numbers::is_number;
use crate::separator::SPACES;

/// No table has more, and a row's cells take more memory than their text.
const MAX_CELLS: usize = 1 << 23;

/// One row of a [`Table`](crate::Table). Its cells are trimmed, and have lost their quotes.
#[derive(Clone, Debug, Default)]
pub struct Row<'a> {
    line: usize,
    cells: Vec<Cow<'a, str>>,
}

impl<'a> Row<'a> {
    /// The line that it begins on, from 1.
    #[inline]
    pub fn line(&self) -> usize {
        self.line
    }

    /// The cells, up to the last that is not empty.
    #[inline]
    pub fn cells(&self) -> &[Cow<'a, str>] {
        let last = self.cells.iter().rposition(|cell| !cell.is_empty());
        &self.cells[..last.map_or(0, |last| last + 1)]
    }

    /// The cell in `column`, from 0, unless it is empty.
    #[inline]
    pub fn get(&self, column: usize) -> Option<&str> {
        self.cells.get(column).map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }

    /// Drops the empty cells, for a table whose tabs are repeated to line it up.
    pub fn close_gaps(&mut self) {
        self.cells.retain(|cell| !cell.is_empty());
    }

    /// Whether it is the row that a spreadsheet sums the others in.
    pub fn is_total(&self) -> bool {
        let is_sum =
            |cell: &str| ["total", "totals", "sum"].iter().any(|w| cell.eq_ignore_ascii_case(w));
        self.filled().next().is_some_and(|first| is_sum(first.trim_end_matches(':')))
    }

    pub(crate) fn has_number(&self) -> bool {
        self.filled().any(is_number)
    }
}

/// A place in a text, from which rows are read.
#[derive(Clone, Debug)]
pub(crate) struct Rows<'a> {
    rest: &'a str,
    /// The line on which `rest` begins.
    line: usize,
    pub(crate) separator: u8,
    /// Under a header, a full row may begin with a name such as `#rust`.
    pub(crate) header_width: Option<usize>,
    /// The last comment that was passed, without its mark, and its line.
    pub(crate) comment: Option<(&'a str, usize)>,
    csv: Csv,
}

/// The reader of quoted cells. It is slow to build, so that waits for the first quote.
#[derive(Debug, Default)]
struct Csv(Option<Box<csv_core::Reader>>);

/// It keeps nothing between cells, so a copy may begin without one.
impl Clone for Csv {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl<'a> Rows<'a> {
    pub(crate) fn new(text: &'a str, line: usize, separator: u8) -> Self {
        let csv = Csv::default();
        Self { rest: text, line, separator, header_width: None, comment: None, csv }
    }

    /// Fills `row` with the next one that has a cell, and tells if there was one.
    #[inline]
    pub(crate) fn read(&mut self, row: &mut Row<'a>) -> Result<bool, Error> {
        while !self.rest.is_empty() {
            let start = self.rest.trim_start_matches([' ', '\t']);
            if start.starts_with(['#', '%']) && !self.begins_with_name(start) {
                self.comment = Some((split_line(&start[1..]).0, self.line));
                self.end_line();
            } else if start.starts_with("```") {
                self.end_line();
            } else {
                self.split(row).inspect_err(|_| self.rest = "")?;
                if !row.cells().is_empty() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn begins_with_name(&self, start: &str) -> bool {
        let line = split_line(start).0;
        let cells = match self.separator {
            SPACES => line.split_whitespace().count(),
            separator => line.split(char::from(separator)).count(),
        };
        let is_attached = line[1..].starts_with(|next: char| !next.is_whitespace());
        // A row may leave out its last cells, but between spaces, any comment has several.
        let fits = |width: usize| match self.separator {
            SPACES => cells == width,
            _ => cells >= width.min(3),
        };
        is_attached && self.header_width.is_some_and(fits)
    }

    #[inline]
    fn end_line(&mut self) {
        (self.rest, self.line) = (split_line(self.rest).1, self.line + 1);
    }

    #[inline]
    fn split(&mut self, row: &mut Row<'a>) -> Result<(), Error> {
        row.line = self.line;
        row.cells.clear();
        loop {
            let is_padding = |&byte: &u8| byte == b' ' || (byte == b'\t' && self.separator != byte);
            self.rest = &self.rest[self.rest.bytes().take_while(is_padding).count()..];
            let cell = match self.rest.as_bytes().first() {
                None | Some(b'\n' | b'\r') => break,
                Some(b'#' | b'%') if self.begins_comment(row.cells.len()) => break,
                Some(b'"') => self.quoted()?,
                Some(b'{') => self.braced().into(),
                Some(_) => self.bare().into(),
            };
            row.cells.push(cell);
            if row.cells.len() > MAX_CELLS {
                return Err(Error::limit("a row's width", row.cells.len(), MAX_CELLS).at(row.line));
            }
            match self.rest.as_bytes().first() {
                Some(&next) if next == self.separator => self.rest = &self.rest[1..],
                _ if self.separator == SPACES => {}
                _ => break,
            }
        }
        self.end_line();
        Ok(())
    }

    /// Whether the mark that the rest begins with is a comment's, after that many cells.
    fn begins_comment(&self, cells: usize) -> bool {
        let is_past_names = cells >= self.header_width.unwrap_or(2);
        match self.rest[1..].chars().next() {
            Some(' ' | '\t' | '\n' | '\r') | None if self.separator == SPACES => true,
            Some(' ' | '\t') => is_past_names,
            _ => is_past_names && self.separator == SPACES,
        }
    }

    #[inline]
    fn bare(&mut self) -> &'a str {
        // Most cells have no space, mark or letter beyond ASCII.
        let is_plain = |byte: &u8| (b'&'..=b'~').contains(byte) && *byte != self.separator;
        let (cell, rest) = self.rest.split_at(self.rest.bytes().take_while(is_plain).count());
        match rest.as_bytes().first() {
            Some(&next) if next == self.separator || matches!(next, b'\n' | b'\r') => {
                self.rest = rest;
                cell
            }
            _ => self.bare_with_marks(),
        }
    }

    fn bare_with_marks(&mut self) -> &'a str {
        let also = if self.separator == SPACES { b'\t' } else { self.separator };
        let mut has_mark = false;
        let end = self.rest.bytes().position(|byte| {
            has_mark |= matches!(byte, b'#' | b'%');
            byte == self.separator || byte == also || matches!(byte, b'\n' | b'\r')
        });
        let (mut cell, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        // A comment follows a number, or ends the row. Otherwise it is a name like `Room # 3`.
        if has_mark
            && let Some((before, _)) = cell.split_once(" # ").or_else(|| cell.split_once(" % "))
            && (is_number(before.trim()) || rest.as_bytes().first() != Some(&self.separator))
        {
            cell = before;
        }
        self.rest = &self.rest[cell.len()..];
        cell.trim()
    }

    /// A Python dictionary that ends its line, as networkx writes one, is a single cell.
    fn braced(&mut self) -> &'a str {
        if !self.rest[1..].starts_with(['\'', '"']) {
            return self.bare();
        }
        let cell = split_line(self.rest).0;
        self.rest = &self.rest[cell.len()..];
        cell.trim_end()
    }

    #[cold]
    fn quoted(&mut self) -> Result<Cow<'a, str>, Error> {
        let build = || Box::new(csv_core::ReaderBuilder::new().delimiter(self.separator).build());
        let csv = self.csv.0.get_or_insert_with(build);
        csv.reset();
        let (mut cell, mut length, mut chunk) = (Vec::new(), 0, [0; 128]);
        // Between spaces, a tab may end the cell too, and the reader knows one separator.
        let text = match self.separator {
            SPACES => &self.rest[..end_of_quote(self.rest)],
            _ => self.rest,
        };
        loop {
            let (result, read, written) = csv.read_field(&text.as_bytes()[length..], &mut chunk);
            cell.extend(&chunk[..written]);
            length += read;
            match result {
                ReadFieldResult::OutputFull => continue,
                ReadFieldResult::Field { .. } if read > 0 => length -= 1,
                _ => {}
            }
            break;
        }
        let written = &text[..length];
        let line_ends = written.matches(['\n', '\r']).count() - written.matches("\r\n").count();
        let is_closed = written.matches('"').count().is_multiple_of(2);
        if is_closed && (line_ends == 0 || written.trim_end().ends_with('"')) {
            (self.rest, self.line) = (&self.rest[length..], self.line + line_ends);
            Ok(String::from_utf8_lossy(&cell).trim().to_owned().into())
        } else if self.separator == b'\t' {
            // Many programs write tabs and no quotes, so a quote may be a letter like any other.
            Ok(self.bare().into())
        } else {
            Err(Error::invalid("a quote opens a cell, and none closes it").at(self.line))
        }
    }
}

/// Where the first white space outside quotes is.
fn end_of_quote(text: &str) -> usize {
    let mut is_inside = false;
    let ends = |byte: u8| {
        is_inside ^= byte == b'"';
        !is_inside && byte.is_ascii_whitespace()
    };
    text.bytes().position(ends).unwrap_or(text.len())
}
