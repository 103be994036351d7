//! One query on a map as a state space, and its heuristic.

use search::{Enumerable, Heuristic, Indexed, Reversible, StateSpace};

use super::{Cell, Direction, Map, Terrain};
use crate::Error;
use crate::end::{End, either_end};

/// The space of walks from one cell of a map to another. A straight step costs 1 and a diagonal
/// one [`DIAGONAL`](super::DIAGONAL).
///
/// If an end is blocked the space has no start, so every engine answers "unsolvable" at once.
#[derive(Clone, Copy, Debug)]
pub struct Route<'a> {
    map: &'a Map,
    ends: [Cell; 2],
}

impl<'a> Route<'a> {
    /// The walks on `map` from `start` to `goal`.
    ///
    /// # Errors
    ///
    /// If an end is off the map. One that is blocked is no error: see
    /// [`blocked_end`](Self::blocked_end).
    pub fn new(map: &'a Map, start: Cell, goal: Cell) -> Result<Self, Error> {
        for (name, cell) in [("start", start), ("goal", goal)] {
            if map.terrain(cell).is_none() {
                let last = Cell::new(map.width() - 1, map.height() - 1);
                let cause = format!("the {name} {cell} is off the map, which ends at {last}");
                return Err(Error::invalid(cause));
            }
        }
        Ok(Self { map, ends: [goal, start] })
    }

    /// The map.
    #[inline]
    pub fn map(&self) -> &'a Map {
        self.map
    }

    /// The cell to begin in.
    #[inline]
    pub fn start(&self) -> Cell {
        self.ends[End::Start as usize]
    }

    /// The cell to reach.
    #[inline]
    pub fn goal(&self) -> Cell {
        self.ends[End::Goal as usize]
    }

    #[inline]
    pub(super) fn end(&self, end: End) -> Cell {
        self.ends[end as usize]
    }

    /// The start if it is blocked, or else the goal if that is.
    pub fn blocked_end(&self) -> Option<Cell> {
        let is_blocked = |&cell: &Cell| self.map.terrain(cell).is_some_and(Terrain::is_blocked);
        [self.start(), self.goal()].into_iter().find(is_blocked)
    }
}

impl StateSpace for Route<'_> {
    type State = Cell;
    type Action = Direction;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.blocked_end().is_none().then_some(self.start())
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.goal()
    }

    #[inline]
    fn successors(&self, &cell: &Cell, mut emit: impl FnMut(Direction, Cell, f64)) {
        for way in Direction::all_in(self.map.exits(cell)) {
            emit(way, cell.step(way), way.cost());
        }
    }
}

impl Reversible for Route<'_> {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        [self.goal()]
    }

    #[inline]
    fn predecessors(&self, &cell: &Cell, mut emit: impl FnMut(Cell, f64)) {
        for way in Direction::all_in(self.map.exits(cell)) {
            emit(cell.step(way), way.cost());
        }
    }
}

impl Indexed for Route<'_> {
    fn index_count(&self) -> usize {
        usize::from(self.map.width()) * usize::from(self.map.height())
    }

    #[inline]
    fn index(&self, cell: &Cell) -> usize {
        self.map.index(*cell)
    }
}

impl Enumerable for Route<'_> {
    #[inline]
    fn state_at(&self, index: usize) -> Cell {
        self.map.cell_at(index)
    }
}

/// The length of a shortest walk if nothing were in the way. It is consistent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Octile(End);

either_end!(Octile);

impl Heuristic<Route<'_>> for Octile {
    #[inline]
    fn estimate(&self, route: &Route<'_>, cell: &Cell) -> Option<f64> {
        Some(cell.octile(route.end(self.0)))
    }
}
