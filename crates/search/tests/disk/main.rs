//! The census and the breadth-first search that keep their layers in a folder.

#![cfg(feature = "disk")]

mod answers;
mod common;
mod faults;
mod folders;
