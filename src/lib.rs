//! Owns `examples/` and `tests/`, and compiles the code in the manual.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme: "../README.md",
    new_puzzle: "../docs/new-puzzle.md",
    engines: "../docs/engines.md",
    recursion: "../docs/recursion.md",
    hard_puzzles: "../docs/hard-puzzles.md",
    research: "../docs/research.md",
}
