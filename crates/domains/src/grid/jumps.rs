//! One query on a map as a space of jump points.

use search::{Enumerable, Heuristic, Indexed, StateSpace};

use super::jump_map::round_the_corners;
use super::{Cell, DIAGONAL, Direction, JumpMap, Octile, Route};
use crate::Error;

/// The walks of a [`Route`], with a state only where one may have to turn: just past a corner.
///
/// It has the same least cost as the route, and far fewer states to expand. Of walks that tie it
/// keeps only those that take their diagonal steps first, so count and list paths on the route.
///
/// A move is some diagonal steps and then some straight ones, and its action is the first of them.
/// [`Cell::steps_to`] gives them all.
///
/// ```
/// use domains::grid::{Cell, JumpMap, Jumps, Map, Octile};
/// use search::AStar;
///
/// let map: Map = "height 2\nwidth 6\nmap\n......\n.@@@@.".parse()?;
/// let jump_map = JumpMap::new(&map);
/// let jumps = Jumps::new(&jump_map, Cell::new(0, 1), Cell::new(5, 1))?;
/// let path = AStar::new(Octile::to_goal()).dense().solve(&jumps)?.into_solution().unwrap();
/// assert_eq!((path.cost(), path.actions().len()), (7.0, 3));
/// let steps = path.states().windows(2).flat_map(|jump| jump[0].steps_to(jump[1]));
/// assert_eq!(steps.count(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Jumps<'a> {
    route: Route<'a>,
    jump_map: &'a JumpMap<'a>,
    /// For each straight direction, the most steps that a walk can take in it to end at the goal.
    approaches: [u16; 4],
}

impl<'a> Jumps<'a> {
    /// The walks on the map of `jump_map` from `start` to `goal`.
    ///
    /// # Errors
    ///
    /// As [`Route::new`].
    pub fn new(jump_map: &'a JumpMap<'a>, start: Cell, goal: Cell) -> Result<Self, Error> {
        let map = jump_map.map();
        let route = Route::new(map, start, goal)?;
        let approaches = std::array::from_fn(|way| {
            let back = Direction::ALL[way].opposite();
            let is_entered = |&steps: &u16| map.exits(goal.after(back, steps)) & back.bit() != 0;
            (0..u16::MAX).take_while(is_entered).count() as u16
        });
        Ok(Self { route, jump_map, approaches })
    }

    /// The same query on single cells.
    #[inline]
    pub fn route(&self) -> &Route<'a> {
        &self.route
    }

    /// The first step of a move from `from` to the goal, if nothing is in its way.
    #[inline]
    fn straight_to_goal(&self, from: Cell) -> Option<Direction> {
        let goal = self.route.goal();
        let (across, down) = (from.x().abs_diff(goal.x()), from.y().abs_diff(goal.y()));
        let (first, diagonals) = (from.toward(goal)?, across.min(down));
        let last = from.after(first, diagonals).toward(goal);
        let is_open = |steps| self.route.map().exits(from.after(first, steps)) & first.bit() != 0;
        let is_clear = last
            .is_none_or(|way| across.abs_diff(down) <= self.approaches[way as usize % 4])
            && (0..diagonals).all(is_open);
        is_clear.then_some(first)
    }
}

impl StateSpace for Jumps<'_> {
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

    /// A state does not say from where it was entered, so its moves are those for every way in.
    /// That keeps one state a cell, and lets any engine merge them.
    #[inline]
    fn successors(&self, &cell: &Cell, mut emit: impl FnMut(Direction, Cell, f64)) {
        let (map, jump_map) = (self.route.map(), self.jump_map);
        if map.terrain(cell).is_none() {
            return;
        }
        // No walk is shorter than this one, so no other move is needed.
        if let Some(way) = self.straight_to_goal(cell) {
            return emit(way, self.route.goal(), cell.octile(self.route.goal()));
        }
        // A walk may set out in any direction.
        let exits = map.exits(cell);
        let ways = if cell == self.route.start() { u8::MAX } else { round_the_corners(exits) };
        let ways = ways & jump_map.leads(cell);

        for way in Direction::all_in(ways & 0xf) {
            let steps = jump_map.steps(cell, way);
            emit(way, cell.after(way, steps), steps.into());
        }
        for diagonal in Direction::all_in(ways & 0xf0) {
            for (diagonals, sides) in jump_map.bends(cell, diagonal) {
                let (bend, cost) =
                    (cell.after(diagonal, diagonals), DIAGONAL * f64::from(diagonals));
                for way in Direction::all_in(sides) {
                    let steps = jump_map.steps(bend, way);
                    emit(diagonal, bend.after(way, steps), cost + f64::from(steps));
                }
            }
        }
    }
}

impl Indexed for Jumps<'_> {
    fn index_count(&self) -> usize {
        self.route.index_count()
    }

    #[inline]
    fn index(&self, cell: &Cell) -> usize {
        self.route.index(cell)
    }
}

impl Enumerable for Jumps<'_> {
    #[inline]
    fn state_at(&self, index: usize) -> Cell {
        self.route.state_at(index)
    }
}

impl Heuristic<Jumps<'_>> for Octile {
    #[inline]
    fn estimate(&self, jumps: &Jumps<'_>, cell: &Cell) -> Option<f64> {
        self.estimate(&jumps.route, cell)
    }
}
