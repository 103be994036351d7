//! Path-finding on mazes, and on the grid maps of the Moving AI Lab.
//!
//! A move goes to one of eight neighbours and may not cut a corner. A [`Map`] is read once, and
//! each query is a cheap [`Route`] that borrows it. [`Jumps`] finds a walk of the same length much
//! sooner, and a [`StraightRoute`] has no diagonal steps. A [`Maze`] is a map as people draw one, whose
//! cells may have costs for a [`TollRoute`] to pay.
//!
//! ```
//! use domains::grid::{Cell, DIAGONAL, Map, Octile, Route};
//! use search::AStar;
//!
//! let map: Map = "type octile\nheight 2\nwidth 3\nmap\n...\n@..".parse()?;
//! let route = Route::new(&map, Cell::new(0, 0), Cell::new(2, 1))?;
//! let outcome = AStar::new(Octile::to_goal()).dense().solve(&route)?;
//! assert_eq!(outcome.cost(), Some(1.0 + DIAGONAL));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod drawing;
mod jump_map;
mod jumps;
mod map;
mod maze;
mod moving_ai;
mod route;
mod scenario;
mod straight;
mod toll;

pub use cell::{Cell, DIAGONAL, Direction, MAX_SIDE};
pub use jump_map::JumpMap;
pub use jumps::Jumps;
pub use map::{Map, Terrain};
pub use maze::Maze;
pub use route::{Octile, Route};
pub use scenario::{Scenario, parse_scenarios};
pub use straight::{Manhattan, StraightRoute};
pub use toll::TollRoute;
