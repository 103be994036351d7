//! Joining the two halves of a bidirectional search.

use std::fmt::Debug;

use crate::model::{Halt, StateSpace};
use crate::run::{Guarantee, SolutionOf, replay};
use crate::storage::{Node, NodeId, Storage, Store};

/// One state, by its id in the forward store and in the backward store.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intersection {
    pub(crate) forward: NodeId,
    pub(crate) backward: NodeId,
}

impl Intersection {
    /// The intersection that the search in one direction makes with the other.
    #[inline]
    pub(crate) fn new(is_backward: bool, own: NodeId, other: NodeId) -> Self {
        let (forward, backward) = if is_backward { (other, own) } else { (own, other) };
        Self { forward, backward }
    }

    /// Replays the whole path forward, so a predecessor that is no real move is an error.
    pub(crate) fn solution<S: StateSpace, L: Copy + Debug, K: Storage<S>>(
        self,
        space: &S,
        [forward, backward]: [&Store<S::State, Node<L>, K>; 2],
        guarantee: Guarantee,
    ) -> Result<SolutionOf<S>, Halt> {
        let to_start = forward.chain(self.forward, Node::parent)?;
        let to_goal = backward.chain(self.backward, Node::parent)?;
        let middle = to_start.len() - 1;
        let wanted = |at: usize, _, state: &S::State| match at.checked_sub(middle) {
            Some(beyond) => K::is(&backward.table, space, to_goal[beyond], state),
            None => K::is(&forward.table, space, to_start[middle - at], state),
        };
        replay(space, middle + to_goal.len(), guarantee, &wanted)
    }
}
