//! Values other than a least cost: folds over a space, and memoized recursion without one.

mod count;
mod fold;
mod folded;
mod folding;
#[cfg(feature = "memo")]
mod memo;
mod moves;

pub(super) use count::count;
pub use fold::{Fold, fold, try_fold};
pub use folded::Folded;
#[cfg(feature = "memo")]
pub use memo::{ByIndex, Memo, MemoLayout, Recurse};
pub use moves::{Move, Moves};
