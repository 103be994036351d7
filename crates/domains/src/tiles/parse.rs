//! Reading boards, and files of them.

use std::str::FromStr;

use super::size::MAX_CELLS;
use super::{Board, Size};
use crate::error::check_count;
use crate::{Error, text};

impl Board {
    /// Reads a board: numbers separated by spaces or commas, with `0` or `_` for the blank. Rows may
    /// be ended by slashes, semicolons, closing brackets or line breaks.
    ///
    /// With no `size`, it is that of the rows, or else square. [`str::parse`] does the same.
    ///
    /// ```
    /// use domains::tiles::Board;
    ///
    /// let by_rows = Board::parse("1,2,3 / 4,_,5", None)?;
    /// assert_eq!(by_rows, Board::parse("1 2 3 4 0 5", Some("2x3".parse()?))?);
    /// # Ok::<(), domains::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a tile is missing or there twice, or the size is unclear, too large or not that of the
    /// rows.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        Rows::read(text, MAX_CELLS)?.board(size)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

/// One line of a file of boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedBoard {
    line: usize,
    name: Option<usize>,
    board: Board,
}

impl ListedBoard {
    /// The line that it stands on, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The number that the line begins with, if it has one besides the tiles.
    pub fn name(&self) -> Option<usize> {
        self.name
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }
}

/// Reads one board a line, each as [`Board::parse`] does. A line may begin with a number that
/// names it, and `#` begins a comment.
///
/// ```
/// let boards = domains::tiles::parse_boards("# two boards\n17  1 2 3 0\n3 1 / 0 2", None)?;
/// assert_eq!((boards[0].name(), boards[1].name()), (Some(17), None));
/// # Ok::<(), domains::Error>(())
/// ```
///
/// # Errors
///
/// At the first line that is no board, or if there is no board at all.
pub fn parse_boards(text: &str, size: Option<Size>) -> Result<Vec<ListedBoard>, Error> {
    let mut boards = Vec::new();
    for (line, content) in text::lines(text) {
        let content = content.split('#').next().unwrap_or_default();
        if !content.is_empty() {
            let (name, board) = read_named(content, size).map_err(|error| error.at(line))?;
            boards.push(ListedBoard { line, name, board });
        }
    }
    if boards.is_empty() {
        return Err(text::expected("a board", None));
    }
    Ok(boards)
}

fn read_named(line: &str, size: Option<Size>) -> Result<(Option<usize>, Board), Error> {
    let mut rows = Rows::read(line, MAX_CELLS + 1)?;
    let name = if rows.has_one_too_many(size) {
        let name = rows.take_first().trim_end_matches([':', '.']);
        Some(text::natural(Some(name), "the board's number", usize::MAX)?)
    } else {
        None
    };
    Ok((name, rows.board(size)?))
}

/// The items of a board, in the rows that they were written in. No row is empty.
struct Rows<'a>(Vec<Vec<&'a str>>);

impl<'a> Rows<'a> {
    fn read(text: &'a str, most: usize) -> Result<Self, Error> {
        let rows = || text::lines(text).flat_map(|(_, line)| line.split(['/', ';', ']']));
        let count = rows().flat_map(text::items).count();
        if !(1..=most).contains(&count) {
            check_count("the number of cells", count, MAX_CELLS)?;
        }
        let rows = rows().map(|row| text::items(row).collect::<Vec<_>>());
        Ok(Self(rows.filter(|row| !row.is_empty()).collect()))
    }

    fn count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// The width of all rows but the first, if they agree and are not just single numbers.
    fn later_width(&self) -> Option<usize> {
        let width = self.0.get(1)?.len();
        (width > 1 && self.0[1..].iter().all(|row| row.len() == width)).then_some(width)
    }

    fn has_one_too_many(&self, size: Option<Size>) -> bool {
        match (size, self.later_width()) {
            (Some(size), _) => self.count() == size.cells() + 1,
            (None, Some(width)) => [1, width + 1].contains(&self.0[0].len()),
            (None, None) => square_side(self.count() - 1).is_some(),
        }
    }

    fn take_first(&mut self) -> &'a str {
        let first = self.0[0].remove(0);
        self.0.retain(|row| !row.is_empty());
        first
    }

    fn size(&self, given: Option<Size>) -> Result<Size, Error> {
        let width = self.later_width().filter(|&width| width == self.0[0].len());
        let written = width.map(|width| Size::new(self.0.len(), width)).transpose()?;
        match (given, written, square_side(self.count())) {
            (Some(given), Some(written), _) if given != written => {
                Err(Error::invalid(format!("the rows make a {written} board, not {given}")))
            }
            (Some(size), ..) | (_, Some(size), _) => Ok(size),
            (.., Some(side)) => Size::new(side, side),
            _ => Err(Error::invalid(format!(
                "{} numbers make no square: give the size, or rows of equal length",
                self.count()
            ))),
        }
    }

    fn board(&self, size: Option<Size>) -> Result<Board, Error> {
        let tiles = self.0.iter().flatten().map(|&item| match item {
            "_" => Ok(0),
            _ => Ok(text::natural(Some(item), "a tile's number", MAX_CELLS)? as u8),
        });
        let tiles = tiles.collect::<Result<Vec<u8>, Error>>()?;
        Board::new(self.size(size)?, &tiles)
    }
}

fn square_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side > 1 && side * side == cells)
}
