//! One move of one tile.

use std::fmt;

use super::Size;

/// A tile sliding into the blank. It shows as the tile and the way that it goes: `5 left`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
// Aligned, it is copied as one integer.
#[repr(align(4))]
pub struct Slide {
    tile: u8,
    from: u8,
    to: u8,
    pub(super) is_sideways: bool,
}

impl Slide {
    /// The slide between two neighbouring cells, of a tile that is yet to be filled in.
    pub(super) fn between(size: Size, from: usize, to: usize) -> Self {
        Self {
            tile: 0,
            from: from as u8,
            to: to as u8,
            is_sideways: size.locate(from)[0] == size.locate(to)[0],
        }
    }

    /// This slide, made by `tile`.
    #[inline]
    pub(super) fn of(self, tile: u8) -> Self {
        Self { tile, ..self }
    }

    /// The number on the tile.
    #[inline]
    pub fn tile(self) -> u8 {
        self.tile
    }

    /// The cell that the tile leaves, counted from 0 row by row.
    #[inline]
    pub fn from(self) -> usize {
        self.from.into()
    }

    /// The cell that the tile enters, where the blank was.
    #[inline]
    pub fn to(self) -> usize {
        self.to.into()
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = match (self.is_sideways, self.to < self.from) {
            (true, true) => "left",
            (true, false) => "right",
            (false, true) => "up",
            (false, false) => "down",
        };
        write!(f, "{} {way}", self.tile)
    }
}
