//! A board to be reached, as the heuristics look it up.

use super::board::Board;
use super::size::{MAX_SIDE, Size};
use super::slide::Slide;
use crate::word::{TABLE, Word};

/// What the heuristics look up about a board to be reached.
#[derive(Clone)]
pub(super) struct Target {
    /// By tile and cell, the cost of going straight home. The blank's is zero.
    steps: [[u8; TABLE]; TABLE],
    /// By tile, the row and the column of its home. The blank's lie off the board.
    homes: [[u8; 2]; TABLE],
    is_heavy: bool,
}

/// The axes of a board, as they index a row and column pair.
pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;

impl Target {
    pub(super) fn new(board: &Board, is_heavy: bool) -> Self {
        let size = board.size();
        let mut target =
            Self { steps: [[0; TABLE]; TABLE], homes: [[u8::MAX; 2]; TABLE], is_heavy };
        for (home, &tile) in board.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0) {
            target.homes[usize::from(tile)] = size.locate(home).map(|line| line as u8);
            let cost = if is_heavy { tile } else { 1 };
            for cell in 0..size.cells() {
                target.steps[usize::from(tile)][cell] = size.steps(cell, home) as u8 * cost;
            }
        }
        target
    }

    #[inline]
    fn steps(&self, tile: u8, cell: usize) -> u16 {
        self.steps[usize::from(tile) % TABLE][cell % TABLE].into()
    }

    #[inline]
    pub(super) fn home(&self, tile: u8) -> [u8; 2] {
        self.homes[usize::from(tile) % TABLE]
    }

    #[inline]
    pub(super) fn manhattan<W: Word>(&self, board: W) -> u16 {
        // The slots past the board read as blanks, and a fixed length lets the loop unroll.
        board.slots(W::CAPACITY).enumerate().map(|(cell, tile)| self.steps(tile, cell)).sum()
    }

    #[inline]
    pub(super) fn manhattan_after(&self, before: u16, slide: Slide) -> u16 {
        before + self.steps(slide.tile(), slide.to()) - self.steps(slide.tile(), slide.from())
    }

    /// The extra moves in one row or column: two for each tile at home in it that is not in a
    /// longest increasing subsequence of those tiles.
    #[inline]
    pub(super) fn detours<W: Word>(&self, size: Size, board: W, axis: usize, line: u8) -> u16 {
        let (first, stride, length) = match axis {
            ROW => (usize::from(line) * size.columns(), 1, size.columns()),
            _ => (usize::from(line), size.columns(), size.rows()),
        };
        if self.is_heavy {
            let tiles = (0..length).map(|along| board.slot(first + along * stride));
            return self.heavy_detours(tiles, axis, line);
        }
        // Patience sorting, with the top of each pile as a bit. A tile that covers one is a detour.
        let (mut tops, mut moves) = (0_u32, 0);
        for along in 0..length {
            let home = self.home(board.slot(first + along * stride));
            let place = u32::from(home[axis] == line).wrapping_shl(home[1 - axis].into());
            let larger = tops & place.wrapping_neg();
            tops = tops ^ (larger & larger.wrapping_neg()) | place;
            moves += 2 * u16::from(larger != 0);
        }
        moves
    }

    /// The same for heavy tiles, of which the heaviest increasing subsequence stays in the line.
    #[inline(never)]
    fn heavy_detours(&self, tiles: impl Iterator<Item = u8>, axis: usize, line: u8) -> u16 {
        // By place, the heaviest subsequence so far whose last tile has its home there or before.
        let (mut heaviest, mut total) = ([0; MAX_SIDE], 0);
        for tile in tiles.filter(|&tile| self.home(tile)[axis] == line) {
            let place = usize::from(self.home(tile)[1 - axis]);
            let weight = heaviest[place] + u16::from(tile);
            heaviest[place..].iter_mut().for_each(|best| *best = weight.max(*best));
            total += u16::from(tile);
        }
        2 * (total - heaviest[MAX_SIDE - 1])
    }
}
