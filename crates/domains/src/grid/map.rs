//! A map: its terrain, and the moves out of each cell.

use std::fmt;

use super::cell::{Cell, Direction};

/// What covers a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// `.`, `G` or `E`, which can be walked.
    Ground,
    /// `S`, which can be walked.
    Swamp,
    /// `W`, which leads only to more water.
    Water,
    /// `T`, which blocks.
    Trees,
    /// `@`, `O` or `#`, which blocks.
    Wall,
}

impl Terrain {
    /// Whether no path may touch it.
    pub fn is_blocked(self) -> bool {
        matches!(self, Self::Trees | Self::Wall)
    }

    fn leads_to(self, next: Self) -> bool {
        !self.is_blocked() && !next.is_blocked() && (next == Self::Water) == (self == Self::Water)
    }
}

/// A Moving AI map. It parses from the lines `type octile`, `height H`, `width W` and `map`, and
/// then its rows.
///
/// A diagonal step needs both cells beside it to be ones that could be entered as well.
#[derive(Clone, PartialEq, Eq)]
pub struct Map {
    width: u16,
    height: u16,
    terrain: Vec<Terrain>,
    /// For each cell, a bit for each direction that a move leaves in. Every move can be undone.
    exits: Vec<u8>,
}

impl Map {
    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u16 {
        self.height
    }

    /// What covers `cell`, or `None` if it is off the map.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        (cell.x() < self.width && cell.y() < self.height).then(|| self.terrain[self.index(cell)])
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Terrain]> {
        self.terrain.chunks_exact(self.width.into())
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y()) * usize::from(self.width) + usize::from(cell.x())
    }

    #[inline]
    pub(super) fn cell_at(&self, index: usize) -> Cell {
        let (index, width) = (index as u32, u32::from(self.width));
        Cell::new((index % width) as u16, (index / width) as u16)
    }

    #[inline]
    pub(super) fn exits(&self, cell: Cell) -> u8 {
        self.exits.get(self.index(cell)).copied().unwrap_or(0)
    }

    /// The exits of each cell, by its index.
    pub(super) fn all_exits(&self) -> &[u8] {
        &self.exits
    }

    pub(super) fn new(width: usize, terrain: Vec<Terrain>) -> Self {
        let mut map = Self {
            width: width as u16,
            height: (terrain.len() / width) as u16,
            exits: vec![0; terrain.len()],
            terrain,
        };
        for index in 0..map.terrain.len() {
            let cell = map.cell_at(index);
            map.exits[index] = map.find_exits(cell, map.terrain[index]);
        }
        map
    }

    fn find_exits(&self, cell: Cell, here: Terrain) -> u8 {
        let is_open =
            |&way: &Direction| self.terrain(cell.step(way)).is_some_and(|next| here.leads_to(next));
        let open: u8 = Direction::ALL.into_iter().filter(is_open).map(Direction::bit).sum();
        let straight = open & 0xf;
        let clear_corners = straight & (straight >> 1 | straight << 3);
        open & (clear_corners << 4 | 0xf)
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}
