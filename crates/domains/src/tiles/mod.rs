//! Sliding tiles, on any rectangle of up to 25 cells and 8 a side.
//!
//! A [`Board`] is what people write, and [`Tiles`] is the space that engines search. In rising
//! strength, its heuristics are [`Manhattan`], [`LinearConflict`] and [`Patterns`].
//!
//! ```
//! use domains::tiles::{Board, Goal, Manhattan, Tiles};
//! use search::AStar;
//!
//! let board: Board = "8 6 7 / 2 5 4 / 3 _ 1".parse()?;
//! let tiles = Tiles::<u64>::new(&board, Goal::BlankLast)?;
//! assert_eq!(AStar::new(Manhattan::to_goal()).solve(&tiles)?.cost(), Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod distance;
mod parse;
mod patterns;
mod size;
mod slide;
mod space;
mod target;

pub use board::{Board, Goal};
pub use distance::{LinearConflict, Manhattan};
pub use parse::{ListedBoard, parse_boards};
pub use patterns::{Partition, Patterns};
pub use size::{MAX_CELLS, MAX_SIDE, Size};
pub use slide::Slide;
pub use space::{State, Tiles};
