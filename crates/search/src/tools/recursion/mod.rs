//! Values other than a least cost: folds over a space, and memoized recursion without one.

mod fold;
#[cfg(feature = "memo")]
mod memo;
mod moves;
#[cfg(feature = "memo")]
mod tables;

pub use fold::{Fold, Folded, fold};
#[cfg(feature = "memo")]
pub use memo::{Memo, Recurse};
pub use moves::{Move, Moves};
#[cfg(feature = "memo")]
pub use tables::{ByIndex, MemoLayout};
