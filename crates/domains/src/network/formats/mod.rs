//! One reader a format.

mod cells;
mod columns;
mod counts;
pub(super) mod dimacs;
mod direction;
pub(super) mod edge_list;
pub(super) mod foreign;
mod layout;
pub(super) mod matrix_market;
pub(super) mod pairs;
