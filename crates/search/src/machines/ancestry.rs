//! Which stored states lie on an optimal path.

use foldhash::{HashSet, HashSetExt};

use crate::model::{Halt, StopReason};
use crate::storage::{NodeId, Usage, grow};

/// The parents that tied with the one that a node keeps. Some may have been beaten since, so the
/// ancestors found through them include the optimal paths but may hold more.
#[derive(Debug, Default)]
pub(crate) struct Ancestry {
    /// Each child above its parent in one word, which sorts quickly.
    ties: Vec<u64>,
}

impl Ancestry {
    #[inline]
    pub(crate) fn tie(&mut self, child: NodeId, parent: NodeId) -> Result<(), Halt> {
        grow::push(&mut self.ties, u64::from(child.0) << 32 | u64::from(parent.0))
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
                let first = self.ties.partition_point(|&tie| tie >> 32 < id.0.into());
                let tied = self.ties[first..].iter().take_while(|&&tie| tie >> 32 == id.0.into());
                for parent in tied.map(|&tie| NodeId(tie as u32)).chain(parent_of(id)) {
                    grow::push(&mut stack, parent)?;
                }
            }
        }
        Ok(found)
    }
}
