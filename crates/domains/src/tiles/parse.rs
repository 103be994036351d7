//! Reading boards, and files of them.

use std::str::FromStr;

use super::size::MAX_CELLS;
use super::{Board, MAX_SIDE, Size};
use crate::text::check_count;
use crate::{Error, text};

impl Board {
    /// Reads a board: numbers separated by spaces or commas, with `0`, `_` or `x` for the blank,
    /// or the number after the last tile's. A small board's digits may run together, as `123405786`.
    /// Rows may be ended by slashes, semicolons, closing brackets or line breaks. A first line may
    /// give the size, as `3`, `3 4` or `3x4`, and `#` begins a comment.
    ///
    /// With no size, it is that of the rows, or else square. [`str::parse`] does the same.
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
        let lines: Vec<&str> = content_lines(text).map(|(_, line)| line).collect();
        read_rows(&lines, size).or_else(|error| match after_size(&lines, size) {
            Some((board, count)) if count == lines.len() => board,
            _ => Err(error),
        })
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

/// One board of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedBoard {
    line: usize,
    name: Option<usize>,
    board: Board,
}

impl ListedBoard {
    /// The line that it begins on, from 1.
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

/// Reads boards, each as [`Board::parse`] does. A board takes one line, which may begin with a
/// number that names it; or a line for each row, perhaps after a line with its size.
///
/// ```
/// let boards = domains::tiles::parse_boards("# two boards\n17  1 2 3 0\n3 1 / 0 2", None)?;
/// assert_eq!((boards[0].name(), boards[1].name()), (Some(17), None));
/// # Ok::<(), domains::Error>(())
/// ```
///
/// # Errors
///
/// At the first line that begins no board, or if there is no board at all.
pub fn parse_boards(text: &str, size: Option<Size>) -> Result<Vec<ListedBoard>, Error> {
    let mut boards = Vec::new();
    let mut rest = content_lines(text);
    // The lines that the next board might take.
    let (mut numbers, mut lines) = (Vec::new(), Vec::new());
    loop {
        for (number, line) in rest.by_ref().take(MAX_SIDE + 1 - lines.len()) {
            numbers.push(number);
            lines.push(line);
        }
        let Some(&line) = numbers.first() else { break };
        let (name, board, count) = read_next(&lines, size).map_err(|error| error.at(line))?;
        boards.push(ListedBoard { line, name, board });
        numbers.drain(..count);
        lines.drain(..count);
    }
    if boards.is_empty() {
        return Err(Error::expected("a board", None));
    }
    Ok(boards)
}

/// The lines that hold an item, without their comments.
fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = input::lines(text).map(|(at, line)| (at, line.split('#').next().unwrap_or(line)));
    // LeetCode states a board as `board = [[1,2,3],[4,0,5]]`.
    let lines = lines.map(|(at, line)| {
        (
            at,
            line.split_once('=')
                .filter(|(name, _)| name.trim_end().ends_with("board"))
                .map_or(line, |(_, board)| board),
        )
    });
    lines.filter(|(_, line)| items(line).next().is_some())
}

fn items(line: &str) -> impl Iterator<Item = &str> {
    line.split('/').flat_map(text::items)
}

fn is_blank(item: &str) -> bool {
    matches!(item, "0" | "_" | "x" | "X")
}

/// The board that `lines` begin with, its name, and how many of them it takes.
///
/// A board has one blank, so lines that make a board together cannot each be one too.
fn read_next(lines: &[&str], size: Option<Size>) -> Result<(Option<usize>, Board, usize), Error> {
    let sized_error = match after_size(lines, size) {
        Some((Ok(board), count)) => return Ok((None, board, count)),
        sized => sized.and_then(|(board, _)| board.err()),
    };
    let width = items(lines[0]).count();
    let is_row = |line: &&&str| (2..=MAX_SIDE).contains(&width) && items(line).count() == width;
    let alike = lines.iter().take(MAX_SIDE).take_while(is_row).count();
    let mut heights = (2..=alike).rev();
    let in_rows = heights.find_map(|rows| Some((read_rows(&lines[..rows], size).ok()?, rows)));
    if let Some((board, count)) = in_rows {
        // One row alone is no board, so it belongs to this one. Two numbers may be a size.
        let is_followed = lines.get(alike).is_some_and(|line| is_row(&line));
        if alike == count + 1
            && !is_followed
            && width > 2
            && read_named(lines[count], size).is_err()
        {
            read_rows(&lines[..alike], size)?;
        }
        return Ok((None, board, count));
    }
    let error = match read_named(lines[0], size) {
        Ok((name, board)) => return Ok((name, board, 1)),
        Err(error) => error,
    };
    // The error is that of the form that was most likely meant.
    let rows = &lines[..alike.min(size.map_or(width, Size::rows))];
    let blanks = rows.iter().flat_map(|row| items(row)).filter(|item| is_blank(item)).count();
    let likely = match rows.len() {
        2.. if blanks < 2 => read_rows(rows, size).err(),
        2.. => None,
        _ => sized_error,
    };
    Err(likely.unwrap_or(error))
}

/// If the first line has the form of a size and more follow: the board there, and the lines in all.
fn after_size(lines: &[&str], given: Option<Size>) -> Option<(Result<Board, Error>, usize)> {
    let (first, rest) = lines.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let sides = items(first).flat_map(|item| item.split(['x', 'X', '×']));
    let sides = sides.filter(|side| !side.is_empty()).take(3).map(|side| side.parse().ok());
    let size = match sides.collect::<Option<Vec<usize>>>()?[..] {
        [side] => Size::new(side, side),
        [rows, columns] => Size::new(rows, columns),
        _ => return None,
    };
    let size = size.and_then(|size| match given {
        Some(given) if given != size => {
            Err(Error::invalid(format!("the line gives the size {size}, not {given}")))
        }
        _ => Ok(size),
    });
    let mut missing = size.as_ref().map_or(usize::MAX, |size| size.cells());
    let is_needed = |line: &&&str| {
        let is_needed = missing > 0;
        missing = missing.saturating_sub(items(line).count());
        is_needed
    };
    let count = rest.iter().take_while(is_needed).count();
    Some((size.and_then(|size| read_rows(&rest[..count], Some(size))), 1 + count))
}

fn read_rows(lines: &[&str], size: Option<Size>) -> Result<Board, Error> {
    Rows::read(lines, MAX_CELLS)?.board(size)
}

fn read_named(line: &str, size: Option<Size>) -> Result<(Option<usize>, Board), Error> {
    let mut rows = Rows::read(&[line], MAX_CELLS + 1)?;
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
    fn read(lines: &[&'a str], most: usize) -> Result<Self, Error> {
        let rows = || lines.iter().flat_map(|line| line.split(['/', ';', ']']));
        let count = rows().flat_map(text::items).count();
        if !(1..=most).contains(&count) {
            check_count("the number of cells", count, MAX_CELLS)?;
        }
        let rows = rows().map(|row| text::items(row).collect::<Vec<_>>());
        let rows = Self(rows.filter(|row| !row.is_empty()).collect());
        Ok(rows.spelled_out().unwrap_or(rows))
    }

    /// The rows of single digits, if each item is a run of them that is as long as the others.
    fn spelled_out(&self) -> Option<Self> {
        let (runs, width) = (self.0.concat(), self.0[0][0].len());
        let is_digit = |letter: char| letter.is_ascii_digit() || matches!(letter, '_' | 'x' | 'X');
        let is_run = |run: &&str| run.len() == width && run.chars().all(is_digit);
        let digits = |&run: &&'a str| (0..width).map(|at| &run[at..=at]).collect();
        let are_runs =
            width > 1 && (4..=10).contains(&(width * runs.len())) && runs.iter().all(is_run);
        are_runs.then(|| Self(runs.iter().map(digits).collect()))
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
            _ if is_blank(item) => Ok(0),
            _ => Ok(text::natural(Some(item), "a tile's number", MAX_CELLS)? as u8),
        });
        let mut tiles = tiles.collect::<Result<Vec<u8>, Error>>()?;
        let (cells, has_blank) = (tiles.len(), tiles.contains(&0));
        if let Some(last) = tiles.iter_mut().find(|tile| usize::from(**tile) == cells && !has_blank)
        {
            *last = 0;
        }
        Board::new(self.size(size)?, &tiles)
    }
}

fn square_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side > 1 && side * side == cells)
}
