//! What a user writes: the traits of a space, costs and heuristics, and the ways they can fail.

mod bottleneck;
mod closures;
mod combinators;
mod cost;
mod direction;
mod error;
mod failure;
mod forwarding;
mod gain;
#[cfg(feature = "petgraph")]
mod graph;
mod heuristic;
mod in_place;
mod incremental;
mod owned;
mod parts;
mod refusals;
mod space;

pub use bottleneck::{Peak, Widest};
pub(crate) use closures::emit_all;
pub use closures::{Space, emitting_space, space, try_space};
pub use combinators::{Max, Sum};
pub use cost::{Cost, Scalar};
pub(crate) use cost::{beats, is_nan, least, lesser, sum_exceeds};
pub(crate) use direction::{
    Backward, Direction, Forward, cold_successors, each_move, each_successor,
};
pub use error::{Error, Halt, StopReason};
pub(crate) use error::{FirstFailure, text, until_error};
pub use failure::{Cause, Failure};
pub use gain::Gain;
#[cfg(feature = "petgraph")]
pub use graph::{GraphSpace, graph};
pub use heuristic::{Estimate, Heuristic, Zero, estimate};
pub(crate) use heuristic::{at_goal, checked, total};
pub use in_place::{InPlace, Incremental};
pub use incremental::{Priced, incremental};
pub(crate) use owned::owned_bytes;
pub use parts::in_place;
pub(crate) use refusals::{
    refuse_bad_weight, refuse_disorder, refuse_gains, refuse_known_negative, refuse_nan,
    refuse_nan_estimate, refuse_negative, refuse_passing,
};
pub(crate) use space::is_no_worse;
pub use space::{Enumerable, Indexed, Reversible, StateSpace, Undirected};
