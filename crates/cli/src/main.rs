//! The `statewalk` binary.

fn main() {}
