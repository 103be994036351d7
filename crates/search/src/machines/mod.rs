//! The search loops. Each is written once, keeps all its state in itself so that it can pause, and
//! is configured by the engines.

mod ancestry;
pub(crate) mod best_first;
pub(crate) mod breadth_first;
pub(crate) mod depth_first;
mod expander;
mod intersection;
pub(crate) mod layers;
pub(crate) mod memoized;
mod preorder;
pub(crate) mod sharded;
mod tree;

pub(crate) use ancestry::Ancestry;
pub use expander::Expander;
pub(crate) use expander::{Waiting, WaitingOf};
pub(crate) use intersection::Intersection;
pub(crate) use preorder::Preorder;
pub(crate) use tree::Tree;
