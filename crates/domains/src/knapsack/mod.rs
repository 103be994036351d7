//! The 0/1 knapsack: the most valuable set of items within a weight.
//!
//! ```
//! use domains::knapsack::{Dantzig, Knapsack};
//! use search::{CompleteBeam, Gain};
//!
//! // Four items and a capacity of 10, then each item's profit and weight.
//! let hike: Knapsack = "4 10\n10 5\n40 4\n30 6\n50 3".parse()?;
//! let best = CompleteBeam::new(Dantzig::new()).staged().with_dominance().solve(&hike)?;
//! assert_eq!(best.cost(), Some(Gain(90)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bound;
mod lead;
mod read;
mod space;

pub use bound::Dantzig;
pub use read::Reader;
pub use space::{Choice, Knapsack, MAX_ITEMS, State};
