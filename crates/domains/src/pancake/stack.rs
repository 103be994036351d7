//! A stack as people write it, and files of them.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::text::check_count;
use crate::{Error, permutation, text};

/// The most pancakes in a stack.
pub const MAX_PANCAKES: usize = 128;

pub(super) const HEIGHT: &str = "the number of pancakes";

/// Pancakes of different sizes, top first.
///
/// It parses from distinct whole numbers separated by spaces, commas or line breaks, and shows them
/// joined by spaces. Only their order matters to a search, which calls them 1 to `n`.
///
/// ```
/// let stack: domains::pancake::Stack = "23, 10, 20".parse()?;
/// assert_eq!((stack.sizes(), stack.to_string().as_str()), (&[3, 1, 2][..], "23 10 20"));
/// # Ok::<(), domains::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    sizes: Vec<u8>,
    pub(super) given: Given,
}

/// The sizes as they were given, smallest first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Given(Arc<[i128]>);

impl Given {
    /// Shows sizes from 1 to `n` as they were given.
    pub(super) fn show(&self, sizes: impl Iterator<Item = u8>) -> String {
        let given = |size: u8| self.0.get(usize::from(size) - 1).map_or(size.into(), |&size| size);
        sizes.map(|size| given(size).to_string()).collect::<Vec<_>>().join(" ")
    }
}

impl Stack {
    /// The stack of these sizes, top first.
    ///
    /// # Errors
    ///
    /// Unless each size from 1 to `n` is there once, and `n` is from 1 to [`MAX_PANCAKES`].
    pub fn new(sizes: &[u8]) -> Result<Self, Error> {
        check_count(HEIGHT, sizes.len(), MAX_PANCAKES)?;
        permutation::check(sizes, 1, "pancake")?;
        Ok(Self { sizes: sizes.to_vec(), given: Given((1..=sizes.len() as i128).collect()) })
    }

    /// The stack of `height` pancakes with the smallest on top.
    ///
    /// # Errors
    ///
    /// Unless `height` is from 1 to [`MAX_PANCAKES`].
    pub fn sorted(height: usize) -> Result<Self, Error> {
        check_count(HEIGHT, height, MAX_PANCAKES)?;
        Self::new(&(1..=height as u8).collect::<Vec<u8>>())
    }

    /// The number of pancakes.
    pub fn height(&self) -> usize {
        self.sizes.len()
    }

    /// The sizes, top first, with 1 for the smallest and `n` for the largest.
    pub fn sizes(&self) -> &[u8] {
        &self.sizes
    }

    /// The same pancakes with the smallest on top.
    pub(super) fn in_order(&self) -> Self {
        Self { sizes: (1..=self.height() as u8).collect(), given: self.given.clone() }
    }
}

impl FromStr for Stack {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let items = || input::lines(text).flat_map(|(_, line)| text::items(line));
        let height = check_count(HEIGHT, items().count(), MAX_PANCAKES)?;
        let size = |item: &str| {
            item.parse()
                .map_err(|_| Error::expected("a pancake's size, a whole number", Some(item)))
        };
        let numbers = items().map(size).collect::<Result<Vec<i128>, Error>>()?;
        let (mut sizes, mut given) = (Vec::new(), vec![0; height]);
        for (at, number) in numbers.iter().enumerate() {
            if numbers[..at].contains(number) {
                return Err(Error::invalid(format!("pancake {number} appears twice")));
            }
            let smaller = numbers.iter().filter(|&other| other < number).count();
            given[smaller] = *number;
            sizes.push(smaller as u8 + 1);
        }
        Ok(Self { sizes, given: Given(given.into()) })
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.given.show(self.sizes.iter().copied()))
    }
}

/// Reads a stack from each line, and gives each with its line's number, from 1. A `#` begins a
/// comment.
///
/// # Errors
///
/// At the first line that is no stack; if there is no stack; or if there are several lines of one
/// number each, which is one stack written downward.
pub fn parse_stacks(text: &str) -> Result<Vec<(usize, Stack)>, Error> {
    let mut stacks = Vec::new();
    for (number, line) in input::lines(text) {
        let line = line.split_once('#').map_or(line, |(before, _)| before);
        if text::items(line).next().is_some() {
            stacks.push((number, line.parse::<Stack>().map_err(|error| error.at(number))?));
        }
    }
    if stacks.is_empty() {
        return Err(Error::expected("a stack on each line", None));
    }
    if stacks.len() > 1 && stacks.iter().all(|(_, stack)| stack.height() == 1) {
        return Err(Error::invalid("each line has one number, but a stack goes on one line"));
    }
    Ok(stacks)
}

/// The place of each size in a target stack, and of the plate below it.
#[derive(Clone, Debug)]
pub(super) struct Touching(pub(super) [u8; 256]);

impl Touching {
    pub(super) fn in_stack(target: &Stack) -> Self {
        let mut places = [target.height() as u8; 256];
        for (place, &size) in (0..).zip(target.sizes()) {
            places[usize::from(size)] = place;
        }
        Self(places)
    }
}
