//! The travelling salesman problem with time windows: the tour of least travel time that enters
//! every node within its window.
//!
//! ```
//! use domains::tsptw::{CheapestArcs, Tsptw};
//! use search::CompleteBeam;
//!
//! let round: Tsptw = "
//!     3
//!     0 1 4
//!     3 0 1
//!     1 2 0
//!     0 20  # the depot
//!     6 9
//!     0 5"
//!     .parse()?;
//! let best = CompleteBeam::new(CheapestArcs::new()).staged().with_dominance().solve(&round)?;
//! assert_eq!(best.solution().unwrap().actions(), [2, 1, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bound;
mod charges;
mod read;
mod space;
mod times;
mod windows;

pub use bound::CheapestArcs;
pub use space::{State, Tsptw};
pub use times::{MAX_NODES, MAX_TIME, Times};
