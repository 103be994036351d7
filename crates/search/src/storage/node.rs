//! What most engines know of a state.

use crate::storage::NodeId;

const FLAG: u32 = 1 << 31;
const NO_PARENT: u32 = FLAG - 1;

/// A parent, a flag, and the cost or the depth at which the state was reached.
/// It is packed, so that a cost of eight bytes does not waste four.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Node<C> {
    link: u32,
    cost: C,
}

debug_fields!([C] Node<C>);

const _: () = assert!(size_of::<(u64, Node<u32>)>() == 16);

impl<C> Node<C> {
    pub(crate) fn root(cost: C) -> Self {
        Self { link: NO_PARENT, cost }
    }

    #[inline(always)]
    pub(crate) fn child(parent: NodeId, cost: C) -> Self {
        Self { link: parent.0, cost }
    }

    #[inline(always)]
    pub(crate) fn cost(self) -> C {
        self.cost
    }

    #[inline(always)]
    pub(crate) fn parent(self) -> Option<NodeId> {
        Some(self.link & !FLAG).filter(|&id| id != NO_PARENT).map(NodeId)
    }

    /// A best-first search flags the states that it has closed, a breadth-first one those that lie
    /// on a shortest path, and Bellman-Ford those in its queue.
    #[inline(always)]
    pub(crate) fn is_flagged(&self) -> bool {
        self.link & FLAG != 0
    }

    #[inline(always)]
    pub(crate) fn flagged(self) -> Self {
        Self { link: self.link | FLAG, ..self }
    }

    pub(crate) fn unflagged(self) -> Self {
        Self { link: self.link & !FLAG, ..self }
    }
}
