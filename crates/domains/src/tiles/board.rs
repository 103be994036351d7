//! A board as people write it, and which boards can reach each other.

use std::fmt;
use std::str::FromStr;

use super::Size;
use crate::{Error, permutation, text};

/// Where the blank lies when the tiles are in order. It parses from and shows as `blank-last` or
/// `blank-first`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// At the bottom right, as in the toy.
    #[default]
    BlankLast,
    /// At the top left, as in Korf's boards and most papers.
    BlankFirst,
}

const GOALS: [(&str, Goal); 2] =
    [("blank-last", Goal::BlankLast), ("blank-first", Goal::BlankFirst)];

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text::choice(text.trim(), "a goal", &GOALS)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(GOALS[*self as usize].0)
    }
}

/// Tiles on a rectangle, with 0 for the blank. It shows as its numbers joined by spaces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: Vec<u8>,
}

impl Board {
    /// The board with these tiles, row by row.
    ///
    /// # Errors
    ///
    /// Unless each number below `size.cells()` is there once.
    pub fn new(size: Size, tiles: &[u8]) -> Result<Self, Error> {
        let (wanted, found) = (size.cells(), tiles.len());
        if found != wanted {
            let cause = format!("a {size} board has {wanted} numbers, not {found}");
            return Err(Error::invalid(cause));
        }
        permutation::check(tiles, 0, "tile")?;
        Ok(Self { size, tiles: tiles.to_vec() })
    }

    /// The board with its tiles in order.
    pub fn solved(size: Size, goal: Goal) -> Self {
        let mut tiles: Vec<u8> = (0..size.cells() as u8).collect();
        if goal == Goal::BlankLast {
            tiles.rotate_left(1);
        }
        Self { size, tiles }
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles, row by row.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// Whether slides can put the tiles in order, by parity and without a search.
    ///
    /// ```
    /// use domains::tiles::{Board, Goal};
    ///
    /// let swapped: Board = "1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 15 14 _".parse()?;
    /// assert!(!swapped.is_solvable(Goal::BlankLast));
    /// assert!(swapped.is_solvable(Goal::BlankFirst));
    /// # Ok::<(), domains::Error>(())
    /// ```
    pub fn is_solvable(&self, goal: Goal) -> bool {
        self.can_reach(&Self::solved(self.size, goal))
    }

    /// Whether slides can turn this board into `other`.
    pub fn can_reach(&self, other: &Self) -> bool {
        if self.size != other.size {
            false
        } else if self.size.rows() == 1 || self.size.columns() == 1 {
            // In a single line no tile can pass another.
            self.order().eq(other.order())
        } else {
            self.is_odd_with_blank_at(0) == other.is_odd_with_blank_at(0)
        }
    }

    /// The goal that this board is, if it is one.
    pub(super) fn convention(&self) -> Option<Goal> {
        GOALS.into_iter().map(|(_, goal)| goal).find(|&goal| *self == Self::solved(self.size, goal))
    }

    /// Whether the tiles are in an odd order on every board that this one reaches with the blank
    /// in `cell`.
    pub(super) fn is_odd_with_blank_at(&self, cell: usize) -> bool {
        let larger_before =
            |(at, tile)| self.order().take(at).filter(|&other| other > tile).count();
        let inversions: usize = self.order().enumerate().map(larger_before).sum();
        let blank = self.tiles.iter().take_while(|&&tile| tile != 0).count();
        let rows_crossed = self.size.locate(blank)[0].abs_diff(self.size.locate(cell)[0]);
        // A slide up or down takes a tile past one tile for each other column.
        (inversions + rows_crossed * (self.size.columns() - 1)) % 2 == 1
    }

    fn order(&self) -> impl Iterator<Item = u8> {
        self.tiles.iter().copied().filter(|&tile| tile != 0)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_spaced(f, &self.tiles)
    }
}
