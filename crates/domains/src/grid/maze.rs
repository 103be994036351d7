//! A map with the ends that its file marks, and the costs of its cells.

use std::str::FromStr;

use input::Error;

use super::cell::Cell;
use super::drawing::Cells;
use super::map::{Map, Terrain};
use super::moving_ai;

/// A map with all else that its file gives: the ends that it marks, and the costs of its cells.
///
/// It parses from a Moving AI file, or from rows alone, perhaps after a line with their size:
///
/// - a drawing, in which `#` is a wall, `.` or a space is open, `S` is the start and `E` or `G` is
///   the goal;
/// - zeros and ones, of which the ones are walls;
/// - other whole numbers, each the cost of entering its cell.
///
/// ```
/// let maze: domains::grid::Maze = "#####\n#S E#\n#####".parse()?;
/// assert_eq!((maze.start()?.to_string(), maze.goal()?.to_string()), ("1,1".into(), "3,1".into()));
/// # Ok::<(), domains::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    map: Map,
    /// By cell. It is empty if steps cost only their length.
    costs: Vec<u16>,
    least_cost: u16,
    /// The first two cells that are marked as the start, and as the goal.
    marks: [Vec<Cell>; 2],
    has_header: bool,
    note: Option<&'static str>,
}

impl Maze {
    /// Its walls and open cells.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Whether it has Moving AI's header, whose maps are walked with diagonal steps.
    pub fn has_header(&self) -> bool {
        self.has_header
    }

    /// Whether its cells have costs, which only a [`TollRoute`](super::TollRoute) pays.
    pub fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    /// The cost of entering `cell` by a straight step.
    #[inline]
    pub fn cost(&self, cell: Cell) -> u16 {
        self.costs.get(self.map.index(cell)).copied().unwrap_or(1)
    }

    #[inline]
    pub(super) fn least_cost(&self) -> u16 {
        self.least_cost
    }

    /// A sentence for the user, on what may not have been meant as it was read.
    pub fn note(&self) -> Option<&str> {
        self.note
    }

    /// The cell that is marked as the start.
    ///
    /// # Errors
    ///
    /// Unless there is just one.
    pub fn start(&self) -> Result<Cell, Error> {
        only(&self.marks[0], "the start, S")
    }

    /// The cell that is marked as the goal.
    ///
    /// # Errors
    ///
    /// Unless there is just one.
    pub fn goal(&self) -> Result<Cell, Error> {
        only(&self.marks[1], "the goal, E or G")
    }
}

fn only(marks: &[Cell], what: &str) -> Result<Cell, Error> {
    match marks {
        [cell] => Ok(*cell),
        [] => Err(Error::invalid(format!("no cell is marked as {what}"))),
        [one, other, ..] => {
            Err(Error::invalid(format!("{one} and {other} are both marked as {what}")))
        }
    }
}

impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut cells = Cells::default();
        let has_header = moving_ai::is_declared(text);
        match has_header {
            true => {
                (cells.width, cells.terrain) =
                    moving_ai::read(text, |cell, symbol| cells.mark(cell, symbol))?
            }
            false => cells.read(text)?,
        }
        let Cells { width, mut terrain, mut numbers, marks, mut note } = cells;
        let mut costs = Vec::new();
        if numbers.iter().any(|&number| number > Some(1)) {
            numbers.resize(terrain.len(), None);
            costs = numbers.iter().map(|number| number.unwrap_or(1)).collect();
            note = Some("each number is taken for the cost of entering its cell");
        } else if !numbers.is_empty() {
            let ones = terrain.iter_mut().zip(numbers).filter(|(_, number)| *number == Some(1));
            ones.for_each(|(cell, _)| *cell = Terrain::Wall);
            note = Some("each 1 is taken for a wall, and each 0 for an open cell");
        }
        let least_cost = costs.iter().copied().min().unwrap_or(1);
        Ok(Self { map: Map::new(width, terrain), costs, least_cost, marks, has_header, note })
    }
}
