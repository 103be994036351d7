//! The travelling salesman problem, symmetric or not, and its files.
//!
//! The states are those of Held and Karp's dynamic program, so DP solves about 20 cities, A*
//! with [`SpanningTree`] about 30, and complete beam search with [`OneTree`] most instances that fit.
//!
//! ```
//! use domains::tsp::{SpanningTree, Tsp};
//! use search::AStar;
//!
//! let corners: Tsp = "
//!     TYPE: TSP
//!     DIMENSION: 4
//!     EDGE_WEIGHT_TYPE: EUC_2D
//!     NODE_COORD_SECTION
//!     1 0 0
//!     2 3 4
//!     3 3 0
//!     4 0 4"
//!     .parse()?;
//! assert_eq!(AStar::new(SpanningTree::new()).solve(&corners)?.cost(), Some(14));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod one_tree;
mod penalties;
mod read;
mod roads;
mod space;
mod state;
mod table;
mod tsplib;
mod weights;

pub use bounds::{CheapestIncoming, SpanningTree};
pub use one_tree::OneTree;
pub use roads::{MAX_CITIES, MAX_DISTANCE, Roads};
pub use space::Tsp;
pub use state::{State, Tour, WideState};
