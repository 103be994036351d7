//! The shape of a board.

use std::fmt;
use std::str::FromStr;

use crate::text::check_count;
use crate::{Error, text};

/// The most rows, and the most columns, of a board.
pub const MAX_SIDE: usize = 8;

/// The most cells of a board.
pub const MAX_CELLS: usize = 25;

const ROWS: &str = "the number of rows";
const COLUMNS: &str = "the number of columns";

/// The rows and columns of a board. It parses from and shows as `3x4`, rows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// The size with these sides.
    ///
    /// # Errors
    ///
    /// Unless both are from 1 to [`MAX_SIDE`], and make no more than [`MAX_CELLS`].
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        let cells = check_count(ROWS, rows, MAX_SIDE)? * check_count(COLUMNS, columns, MAX_SIDE)?;
        check_count("the number of cells", cells, MAX_CELLS)?;
        Ok(Self { rows: rows as u8, columns: columns as u8 })
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    #[inline]
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// The row and the column of `cell`.
    pub(super) fn locate(self, cell: usize) -> [usize; 2] {
        [cell / self.columns(), cell % self.columns()]
    }

    /// The length of a shortest walk between two cells.
    pub(super) fn steps(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.locate(from), self.locate(to));
        from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])
    }

    /// The cells next to `cell`, in reading order.
    pub(super) fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        (0..self.cells()).filter(move |&other| self.steps(cell, other) == 1)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (rows, columns) = text
            .split_once(['x', 'X', '×'])
            .ok_or_else(|| Error::expected("rows by columns, such as 3x4", Some(text)))?;
        Self::new(
            text::natural(Some(rows.trim()), ROWS, MAX_SIDE)?,
            text::natural(Some(columns.trim()), COLUMNS, MAX_SIDE)?,
        )
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
