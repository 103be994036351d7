//! Owns `examples/` and `tests/`, and compiles the code in the manual.
