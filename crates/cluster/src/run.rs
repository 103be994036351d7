//! What one process knows when a search is over.

use search::Outcome;

/// The end of a search whose answer is an `R`, in a space whose costs are `C`, with this process's
/// part in it.
///
/// [`Cluster`](crate::Cluster) shows how to get one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Run<R, C> {
    pub(crate) outcome: Outcome<R, C>,
    pub(crate) share: Share,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Share {
    pub(crate) states_held: u64,
    pub(crate) bytes_sent: u64,
}

impl<R, C> Run<R, C> {
    /// How the search ended. Its statistics count the work and the states of the whole cluster,
    /// and the bytes and the time of this process, the wait for its peers included.
    pub fn outcome(&self) -> &Outcome<R, C> {
        &self.outcome
    }

    /// As [`outcome`](Self::outcome), by value.
    pub fn into_outcome(self) -> Outcome<R, C> {
        self.outcome
    }

    /// How many states this process stored.
    pub fn states_held(&self) -> u64 {
        self.share.states_held
    }

    /// How many bytes this process sent to the others, timely's and the encryption's own included.
    pub fn bytes_sent(&self) -> u64 {
        self.share.bytes_sent
    }
}
