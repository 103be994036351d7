//! Which tiles share a database.

use crate::tiles::{Board, Goal, Size};

/// The groups of the square boards, with the blank's home at the top left. One group walls that
/// home in, which lets its database see the last moves. Of the 6-6-3 splits that were tried, this
/// one searches least on Korf's boards.
const DRAWN: [&[&str]; 2] =
    [&["_abb", "aabb", "aabb", "accc"], &["_aabb", "aaabb", "ccddb", "ccdde", "ceeee"]];

/// Splits the tiles into groups whose homes lie close together.
pub(super) fn partition(size: Size, goal: Goal) -> Vec<Vec<u8>> {
    let mut tiles = Board::solved(size, goal).tiles().to_vec();
    if goal == Goal::BlankLast {
        // Half a turn brings the blank's home to the top left.
        tiles.reverse();
    }
    let is_square = size.rows() == size.columns();
    let drawing = DRAWN.iter().find(|rows| is_square && rows.len() == size.rows());
    let mut cells: Vec<usize> = (1..size.cells()).collect();
    let tiles_in = |cells: &[usize]| cells.iter().map(|&cell| tiles[cell]).collect();
    if let Some(rows) = drawing {
        let letters = rows.concat().into_bytes();
        cells.sort_by_key(|&cell| letters[cell]);
        return cells.chunk_by(|&a, &b| letters[a] == letters[b]).map(tiles_in).collect();
    }
    if size.columns() > size.rows() {
        cells.sort_by_key(|cell| cell % size.columns());
    }
    // These keep each table under ten million entries.
    let most = if size.cells() <= 16 { 6 } else { 5 };
    cells.chunks(most).map(tiles_in).collect()
}
