//! One query on a map without diagonal steps, and its heuristic.

use search::{Enumerable, Heuristic, Indexed, Reversible, StateSpace};

use super::{Cell, Direction, Map, Route};
use crate::Error;
use crate::end::{End, either_end};

/// The bits of north, east, south and west.
pub(super) const STRAIGHT: u8 = 0xf;

/// The walks of a [`Route`] that take no diagonal step.
///
/// ```
/// use domains::grid::{Cell, Manhattan, Map, StraightRoute};
/// use search::AStar;
///
/// let map: Map = "height 2\nwidth 3\nmap\n...\n@..".parse()?;
/// let route = StraightRoute::new(&map, Cell::new(0, 0), Cell::new(2, 1))?;
/// assert_eq!(AStar::new(Manhattan::to_goal()).dense().solve(&route)?.cost(), Some(3.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct StraightRoute<'a>(Route<'a>);

impl<'a> StraightRoute<'a> {
    /// The walks on `map` from `start` to `goal`.
    ///
    /// # Errors
    ///
    /// As [`Route::new`].
    pub fn new(map: &'a Map, start: Cell, goal: Cell) -> Result<Self, Error> {
        Route::new(map, start, goal).map(Self)
    }

    /// The same query with diagonal steps.
    #[inline]
    pub fn route(&self) -> &Route<'a> {
        &self.0
    }
}

impl StateSpace for StraightRoute<'_> {
    type State = Cell;
    type Action = Direction;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.0.starts()
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        self.0.is_goal(cell)
    }

    #[inline]
    fn successors(&self, &cell: &Cell, mut emit: impl FnMut(Direction, Cell, f64)) {
        for way in Direction::all_in(self.0.map().exits(cell) & STRAIGHT) {
            emit(way, cell.step(way), 1.0);
        }
    }
}

impl Reversible for StraightRoute<'_> {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        self.0.goals()
    }

    #[inline]
    fn predecessors(&self, &cell: &Cell, mut emit: impl FnMut(Cell, f64)) {
        for way in Direction::all_in(self.0.map().exits(cell) & STRAIGHT) {
            emit(cell.step(way), 1.0);
        }
    }
}

impl Indexed for StraightRoute<'_> {
    fn index_count(&self) -> usize {
        self.0.index_count()
    }

    #[inline]
    fn index(&self, cell: &Cell) -> usize {
        self.0.index(cell)
    }
}

impl Enumerable for StraightRoute<'_> {
    #[inline]
    fn state_at(&self, index: usize) -> Cell {
        self.0.state_at(index)
    }
}

/// The columns and rows between two cells. It is consistent on a [`StraightRoute`], and is no
/// heuristic for a space with diagonal steps, where it would overestimate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manhattan(pub(super) End);

either_end!(Manhattan);

impl Heuristic<StraightRoute<'_>> for Manhattan {
    #[inline]
    fn estimate(&self, route: &StraightRoute<'_>, cell: &Cell) -> Option<f64> {
        Some(cell.manhattan(route.0.end(self.0)))
    }
}
