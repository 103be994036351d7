//! A model whose moves can fail, as when it reads them from a file.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use crate::model::{Error, Halt, StateSpace};

/// A model's first error. Keep one in the space, return it from
/// [`StateSpace::failure`](crate::StateSpace::failure), and [`attempt`](Self::attempt) the work that
/// can fail. Every search of that space from then on ends with the error.
///
/// ```
/// use search::{Dijkstra, Failure, StateSpace};
///
/// struct Tolls(Vec<&'static str>, Failure);
///
/// impl StateSpace for Tolls {
///     type State = usize;
///     type Action = ();
///     type Cost = u32;
///     fn starts(&self) -> impl IntoIterator<Item = usize> { [0] }
///     fn is_goal(&self, &at: &usize) -> bool { at == self.0.len() }
///     fn successors(&self, &at: &usize, mut emit: impl FnMut((), usize, u32)) {
///         self.1.attempt(|| self.0[at].parse().map(|toll| emit((), at + 1, toll)));
///     }
///     fn failure(&self) -> Option<&Failure> { Some(&self.1) }
/// }
///
/// assert!(Dijkstra::new().solve(&Tolls(vec!["4", "five"], Failure::default())).is_err());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Failure(OnceLock<Error>);

impl Failure {
    /// Runs `work`, and keeps its error. After an error it runs nothing, so that the search has no
    /// further moves and soon ends.
    #[inline]
    pub fn attempt<E: Into<Box<dyn std::error::Error + Send + Sync>>>(
        &self,
        work: impl FnOnce() -> Result<(), E>,
    ) {
        if self.0.get().is_none()
            && let Err(error) = work()
        {
            self.0.get_or_init(|| Error::model(error));
        }
    }

    /// That of a model which is known from the start to be faulty, if there is an `error`.
    #[cfg(feature = "petgraph")]
    pub(super) fn known(error: Option<Error>) -> Self {
        Self(error.map_or_else(OnceLock::new, OnceLock::from))
    }

    /// The error, if there has been one.
    pub fn error(&self) -> Option<&Error> {
        self.0.get()
    }

    #[inline]
    pub(crate) fn of(space: &impl StateSpace) -> Result<(), Halt> {
        space.failure().and_then(Self::error).map_or(Ok(()), |error| Err(error.clone().into()))
    }
}

/// A user's own error, inside an [`Error::Model`]. It is equal only to its own clones.
#[derive(Clone, Debug)]
pub struct Cause(pub(super) Arc<dyn std::error::Error + Send + Sync>);

impl Deref for Cause {
    type Target = dyn std::error::Error + Send + Sync;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for Cause {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Cause {}
