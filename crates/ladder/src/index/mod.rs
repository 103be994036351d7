//! The words of one length, and which of them are one letter apart.
//!
//! Words are numbered in sorted order, so neighbours in the order of their numbers are sorted too.

mod buckets;
mod graph;
mod pile;
mod rows;
mod words;

pub(crate) use graph::{Graph, Runs};
pub(crate) use pile::Pile;
pub(crate) use rows::RowsView;
pub(crate) use words::{WordTable, Words};
