//! The pancake problem: sort a stack by flipping some pancakes off its top, again and again.
//!
//! ```
//! use domains::pancake::{Gap, Pancakes, Stack};
//! use search::IdaStar;
//!
//! let stack: Stack = "3 1 2".parse()?;
//! let pancakes = Pancakes::<u64>::new(&stack)?;
//! assert_eq!(IdaStar::new(Gap::to_goal()).solve(&pancakes)?.cost(), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod gap;
mod space;
mod stack;
mod tall;

pub use gap::Gap;
pub use space::{Flip, Pancakes, State};
pub use stack::{MAX_PANCAKES, Stack, parse_stacks};
pub use tall::{TallPancakes, TallState};
