//! Which stored states lie on an optimal path.

use foldhash::{HashSet, HashSetExt};

use crate::model::{Halt, StopReason};
use crate::storage::{NodeId, Usage, grow};

/// The parents that tied with the one that a node keeps. Some may have been beaten since, so the
/// ancestors found through them include the optimal paths but may hold more.
#[derive(Debug, Default)]
pub(crate) struct Ancestry {
    ties: Vec<(NodeId, NodeId)>,
}

impl Ancestry {
    #[inline]
    pub(crate) fn tie(&mut self, child: NodeId, parent: NodeId) -> Result<(), Halt> {
        grow::push(&mut self.ties, (child, parent))
    }

    pub(crate) fn usage(&self) -> Usage {
        Usage::of_slice(&self.ties)
    }

    /// The goals and all their ancestors.
    pub(crate) fn of(
        mut self,
        goals: Vec<NodeId>,
        parent_of: &dyn Fn(NodeId) -> Option<NodeId>,
    ) -> Result<HashSet<NodeId>, Halt> {
        self.ties.sort_unstable();
        let mut found = HashSet::new();
        let mut stack = goals;
        while let Some(id) = stack.pop() {
            found.try_reserve(1).map_err(|_| StopReason::Allocation)?;
            if found.insert(id) {
                let first = self.ties.partition_point(|tie| tie.0 < id);
                let tied = self.ties[first..].iter().take_while(|tie| tie.0 == id);
                for parent in tied.map(|tie| tie.1).chain(parent_of(id)) {
                    grow::push(&mut stack, parent)?;
                }
            }
        }
        Ok(found)
    }
}
