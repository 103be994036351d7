//! Path-finding on the grid maps of the Moving AI Lab.
//!
//! A move goes to one of eight neighbours and may not cut a corner. A [`Map`] is read once, and
//! each query is a cheap [`Route`] that borrows it.
//!
//! ```
//! use domains::grid::{Cell, DIAGONAL, Map, Octile, Route};
//! use search::{AStar, Engine};
//!
//! let map: Map = "type octile\nheight 2\nwidth 3\nmap\n...\n@..".parse()?;
//! let route = Route::new(&map, Cell::new(0, 0), Cell::new(2, 1))?;
//! let outcome = AStar::new(Octile::to_goal()).dense().solve(&route)?;
//! assert_eq!(outcome.cost(), Some(1.0 + DIAGONAL));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod map;
mod route;
mod scenario;

pub use cell::{Cell, DIAGONAL, Direction};
pub use map::{MAX_SIDE, Map, Terrain};
pub use route::{Octile, Route};
pub use scenario::{Scenario, parse_scenarios};
