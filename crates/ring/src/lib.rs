//! The Freedom Trail dial as state spaces.
//!
//! Letters stand round a dial, the first at twelve o'clock. Turning one place either way costs 1,
//! and pressing the button to spell the letter on top costs 1. The task is to spell a key at the
//! least cost. Letters repeat, so the nearest one is not always the best.
//!
//! ```
//! let plan = ring::solve("godding", "gd")?;
//! assert_eq!(plan.cost(), 4);
//! assert_eq!(plan.to_string(), "press g, anticlockwise 2, press d");
//! # Ok::<(), ring::Error>(())
//! ```
//!
//! To choose the engine or set limits, make a [`Puzzle`], search one of its models, and give the
//! solution's actions to [`Plan::new`]. The models agree on the least cost.
//!
//! | Model | A move is | It suits |
//! |---|---|---|
//! | [`Nearest`] | turn to the nearest wanted letter on either side, and press | DP, Dijkstra |
//! | [`EveryOccurrence`] | turn to any wanted letter, and press | comparison with the textbook |
//! | [`SingleSteps`] | turn one place, or press | BFS |

mod dial;
mod error;
mod models;
mod plan;
mod puzzle;
mod solve;
mod state;

pub use dial::{Dial, MAX_RING_LETTERS};
pub use error::Error;
pub use models::{EveryOccurrence, Nearest, SingleSteps};
pub use plan::{Instruction, Plan, Step};
pub use puzzle::{MAX_KEY_LETTERS, Puzzle};
pub use solve::solve;
pub use state::{Move, State};
