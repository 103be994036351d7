//! The choice between hashed and dense engines, made once so that only one kind is compiled.

use search::stores::{Dense, Hashed, Storage};
use search::{Indexed, StateSpace};

/// The storage of a [`Lab`](crate::Lab)'s engines: [`Hashed`], or [`Dense`] for an [`Indexed`] space.
pub trait Tables<S: StateSpace>: Storage<S> + 'static {}

impl<S: StateSpace> Tables<S> for Hashed {}
impl<S: Indexed> Tables<S> for Dense {}
