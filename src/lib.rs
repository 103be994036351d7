//! Owns `examples/` and `tests/`, and compiles the code in the manual.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../docs/new-puzzle.md")]
mod new_puzzle {}

#[cfg(doctest)]
#[doc = include_str!("../docs/research.md")]
mod research {}

#[cfg(doctest)]
#[doc = include_str!("../docs/recursion.md")]
mod recursion {}

#[cfg(doctest)]
#[doc = include_str!("../docs/hard-puzzles.md")]
mod hard_puzzles {}
