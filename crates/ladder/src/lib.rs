//! Word lists, their index and all shortest word ladders.
//!
//! A ladder changes one word into another a letter at a time, and each word in between is in a
//! list. Neither end has to be. A letter is a Unicode scalar value after lower-casing and NFC, so
//! `bär` has three and `一心一意` has four.
//!
//! ```
//! let dictionary = ladder::Dictionary::parse("hot dot dog lot log")?;
//! let ladders = ladder::all("hit", "cog", &dictionary)?;
//! let lines: Vec<_> = ladders.iter().map(|words| words.join(" ")).collect();
//! assert_eq!(lines, ["hit hot dot dog cog", "hit hot lot log cog"]);
//! # Ok::<(), ladder::Error>(())
//! ```
//!
//! [`all`], [`one`], [`count`] and [`census`] answer in one call. [`Rules`] has the same calls for
//! ladders that may add and drop letters, or must end on a listed word, and
//! [`Dictionary::without`] leaves words out. To choose the engine, set limits, or keep an engine's
//! buffers over many queries, search a [`Query`].
//!
//! The feature `english` adds a built-in word list, `Dictionary::english`.

mod census;
mod dictionary;
mod error;
mod hamming;
mod index;
mod neighbours;
mod query;
mod rules;
mod solve;
mod text;
mod word;

pub use census::{Census, census};
pub use dictionary::Dictionary;
pub use error::{Error, Unreachable};
pub use hamming::Hamming;
pub use input::Column;
pub use query::{Query, WordId};
pub use rules::Rules;
pub use solve::{Ladders, all, count, one};
pub use text::{Input, MAX_LIST_BYTES, Note, Pair, Skipped};
pub use word::MAX_WORD_LETTERS;

/// The copyright and licence notice of [`Dictionary::english`], for a program to show.
#[cfg(feature = "english")]
pub const ENGLISH_LICENSE: &str = include_str!("../english/COPYRIGHT");
