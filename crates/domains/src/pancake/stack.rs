//! A stack as people write it.

use std::fmt;
use std::str::FromStr;

use crate::error::check_count;
use crate::{Error, Word, permutation, text};

/// The most pancakes in a stack.
pub const MAX_PANCAKES: usize = u128::CAPACITY;

pub(super) const HEIGHT: &str = "the number of pancakes";

/// Pancakes of the sizes 1 to `n`, top first.
///
/// It parses from numbers separated by spaces, commas or line breaks, and shows joined by spaces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stack(Vec<u8>);

impl Stack {
    /// The stack of these sizes, top first.
    ///
    /// # Errors
    ///
    /// Unless each size from 1 to `n` is there once, and `n` is from 1 to [`MAX_PANCAKES`].
    pub fn new(sizes: &[u8]) -> Result<Self, Error> {
        check_count(HEIGHT, sizes.len(), MAX_PANCAKES)?;
        permutation::check(sizes, 1, "pancake")?;
        Ok(Self(sizes.to_vec()))
    }

    /// The stack of `height` pancakes with the smallest on top.
    ///
    /// # Errors
    ///
    /// Unless `height` is from 1 to [`MAX_PANCAKES`].
    pub fn sorted(height: usize) -> Result<Self, Error> {
        check_count(HEIGHT, height, MAX_PANCAKES)?;
        Ok(Self((1..=height as u8).collect()))
    }

    /// The number of pancakes.
    pub fn height(&self) -> usize {
        self.0.len()
    }

    /// The sizes, top first.
    pub fn sizes(&self) -> &[u8] {
        &self.0
    }
}

impl FromStr for Stack {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let items = || text::lines(text).flat_map(|(_, line)| text::items(line));
        check_count(HEIGHT, items().count(), MAX_PANCAKES)?;
        let size = |item| Ok(text::count(Some(item), "a pancake's size", MAX_PANCAKES)? as u8);
        Self::new(&items().map(size).collect::<Result<Vec<u8>, Error>>()?)
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_spaced(f, &self.0)
    }
}
