//! One query on a map whose cells have costs, and its heuristics.

use search::{Heuristic, Indexed, Reversible, StateSpace};

use super::cell::{Cell, Direction};
use super::maze::Maze;
use super::route::{Octile, Route};
use super::straight::{Manhattan, STRAIGHT};
use crate::Error;

/// The walks on a [`Maze`] in which a step costs its length times the cost of the cell it enters.
///
/// ```
/// use domains::grid::{Cell, Manhattan, Maze, TollRoute};
/// use search::AStar;
///
/// let maze: Maze = "139\n182\n111".parse()?;
/// let route = TollRoute::new(&maze, Cell::new(0, 0), Cell::new(2, 1))?;
/// assert_eq!(AStar::new(Manhattan::to_goal()).dense().solve(&route)?.cost(), Some(6.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TollRoute<'a> {
    route: Route<'a>,
    maze: &'a Maze,
    /// A bit for each direction that a step may take.
    ways: u8,
}

impl<'a> TollRoute<'a> {
    /// The walks on `maze` from `start` to `goal`, without diagonal steps.
    ///
    /// # Errors
    ///
    /// As [`Route::new`].
    pub fn new(maze: &'a Maze, start: Cell, goal: Cell) -> Result<Self, Error> {
        Ok(Self { route: Route::new(maze.map(), start, goal)?, maze, ways: STRAIGHT })
    }

    /// Allows diagonal steps too.
    #[must_use]
    pub fn with_diagonals(self) -> Self {
        Self { ways: u8::MAX, ..self }
    }

    /// The same query without the costs.
    #[inline]
    pub fn route(&self) -> &Route<'a> {
        &self.route
    }

    /// The maze.
    pub fn maze(&self) -> &'a Maze {
        self.maze
    }

    #[inline]
    fn ways_from(&self, cell: Cell) -> impl Iterator<Item = Direction> {
        Direction::all_in(self.maze.map().exits(cell) & self.ways)
    }
}

impl StateSpace for TollRoute<'_> {
    type State = Cell;
    type Action = Direction;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.route.starts()
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        self.route.is_goal(cell)
    }

    #[inline]
    fn successors(&self, &cell: &Cell, mut emit: impl FnMut(Direction, Cell, f64)) {
        for way in self.ways_from(cell) {
            let next = cell.step(way);
            emit(way, next, way.cost() * f64::from(self.maze.cost(next)));
        }
    }
}

impl Reversible for TollRoute<'_> {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        self.route.goals()
    }

    #[inline]
    fn predecessors(&self, &cell: &Cell, mut emit: impl FnMut(Cell, f64)) {
        for way in self.ways_from(cell) {
            emit(cell.step(way), way.cost() * f64::from(self.maze.cost(cell)));
        }
    }
}

impl Indexed for TollRoute<'_> {
    fn index_count(&self) -> usize {
        self.route.index_count()
    }

    #[inline]
    fn index(&self, cell: &Cell) -> usize {
        self.route.index(cell)
    }
}

/// Each step is charged the least cost of any cell.
impl Heuristic<TollRoute<'_>> for Octile {
    #[inline]
    fn estimate(&self, toll: &TollRoute<'_>, cell: &Cell) -> Option<f64> {
        Some(self.estimate(&toll.route, cell)? * f64::from(toll.maze.least_cost()))
    }
}

/// As [`Octile`], which it is if the route has diagonal steps.
impl Heuristic<TollRoute<'_>> for Manhattan {
    #[inline]
    fn estimate(&self, toll: &TollRoute<'_>, cell: &Cell) -> Option<f64> {
        let end = toll.route.end(self.0);
        let steps = if toll.ways == STRAIGHT { cell.manhattan(end) } else { cell.octile(end) };
        Some(steps * f64::from(toll.maze.least_cost()))
    }
}
