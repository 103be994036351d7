//! Reading text as people save it.

mod entries;
mod list;
mod note;
mod pairs;

pub(crate) use list::ListReader;
pub use list::MAX_LIST_BYTES;
pub use note::{Note, Skipped};
pub use pairs::{Pair, parse_pairs};
