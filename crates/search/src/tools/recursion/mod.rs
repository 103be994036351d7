//! Values other than a least cost: folds over a space, and memoized recursion without one.

mod fold;
#[cfg(feature = "memo")]
mod memo;
mod moves;

pub use fold::{Fold, Folded, fold, try_fold};
#[cfg(feature = "memo")]
pub use memo::{ByIndex, Memo, MemoLayout, Recurse};
pub use moves::{Move, Moves};
