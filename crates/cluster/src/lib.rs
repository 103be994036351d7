//! Layered search over several machines.
