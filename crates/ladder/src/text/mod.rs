//! Reading text as people save it.

mod entries;
mod form;
mod json;
mod leetcode;
mod list;
mod note;
mod pairs;
mod table;

pub use leetcode::Input;
pub(crate) use list::ListReader;
pub use list::MAX_LIST_BYTES;
pub use note::{Note, Skipped};
pub use pairs::Pair;
pub(crate) use pairs::read_pairs;
