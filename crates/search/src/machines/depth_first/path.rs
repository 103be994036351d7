//! The current path of a depth-first search, which notices a repeated state without a scan.

use crate::model::Halt;
use crate::storage::{Usage, grow};

const FIRST_CHAINS: usize = 4096;

/// A path of items `X`, one for each state.
///
/// States whose hashes end alike are chained from the start down. Backing up repairs no links: a
/// link counts only if it leads to a step that is still on the path and of the same chain.
#[derive(Clone)]
pub(super) struct Path<X> {
    pub(super) steps: Vec<Step<X>>,
    /// The first step of each chain. The length is a power of two.
    heads: Vec<u32>,
    /// The items as they were at the last [`save`](Self::save).
    pub(super) saved: Vec<X>,
}

#[derive(Clone)]
pub(super) struct Step<X> {
    pub(super) item: X,
    /// The low bit is not part of the hash: it is clear once the step has been saved.
    hash: u32,
    deeper: u32,
}

default_fields!([X] Path<X> { steps, heads, saved });

impl<X> Path<X> {
    pub(super) fn clear(&mut self) {
        self.steps.clear();
        self.saved.clear();
        self.heads.resize(FIRST_CHAINS, 0);
    }

    pub(super) fn usage(&self) -> Usage {
        let grown = self.heads.get(FIRST_CHAINS..).unwrap_or_default();
        Usage::of_slice(&self.steps) + Usage::of_slice(&self.saved) + Usage::of_slice(grown)
    }

    /// Makes `item` the last, at `depth`. If its state is on the path already, gives the depth of
    /// that. `is_same(steps)` says whether the first and the last of `steps` have one state.
    #[inline(always)]
    pub(super) fn extend(
        &mut self,
        depth: usize,
        item: X,
        hash: u64,
        is_same: impl Fn(&[Step<X>]) -> bool,
    ) -> Result<Option<usize>, Halt> {
        let hash = hash as u32 | 1;
        self.steps.truncate(depth);
        grow::push(&mut self.steps, Step { item, hash, deeper: u32::MAX })?;
        let mask = self.heads.len() - 1;
        let head = &mut self.heads[(hash >> 1) as usize & mask];
        let first = (*head as usize).min(depth);
        if (((self.steps[first].hash ^ hash) >> 1) as usize & mask) | usize::from(first == depth)
            == 0
        {
            return self.join_chain(first, is_same);
        }
        *head = depth as u32;
        Ok(None)
    }

    #[cold]
    #[inline(never)]
    fn join_chain(
        &mut self,
        mut at: usize,
        is_same: impl Fn(&[Step<X>]) -> bool,
    ) -> Result<Option<usize>, Halt> {
        let (depth, mask) = (self.steps.len() - 1, self.heads.len() - 1);
        let hash = self.steps[depth].hash;
        let apart = |step: &Step<X>| ((step.hash ^ hash) >> 1) as usize;
        loop {
            if apart(&self.steps[at]) == 0 && is_same(&self.steps[at..]) {
                return Ok(Some(at));
            }
            let deeper = self.steps[at].deeper as usize;
            if deeper >= depth || apart(&self.steps[deeper]) & mask != 0 {
                break;
            }
            at = deeper;
        }
        self.steps[at].deeper = depth as u32;
        if depth > mask / 2 {
            self.add_chains()?;
        }
        Ok(None)
    }

    /// Keeps the chains short on a long path.
    fn add_chains(&mut self) -> Result<(), Halt> {
        self.heads = grow::filled(u32::MAX, 4 * self.heads.len())?;
        let mask = self.heads.len() - 1;
        for (at, step) in self.steps.iter_mut().enumerate().rev() {
            let head = &mut self.heads[(step.hash >> 1) as usize & mask];
            (step.deeper, *head) = (*head, at as u32);
        }
        Ok(())
    }

    /// Copies the items that have changed since the last time.
    pub(super) fn save(&mut self) -> Result<(), Halt>
    where
        X: Clone,
    {
        let kept = self.steps.iter().rposition(|step| step.hash & 1 == 0).map_or(0, |at| at + 1);
        self.saved.truncate(kept);
        self.steps[kept..].iter_mut().try_for_each(|step| {
            step.hash &= !1;
            grow::push(&mut self.saved, step.item.clone())
        })
    }

    /// The items as they are, or as they were saved.
    pub(super) fn items(&self, saved: bool) -> impl Iterator<Item = &X> {
        let (now, then) =
            if saved { (&[][..], &self.saved[..]) } else { (&self.steps[..], &[][..]) };
        now.iter().map(|step| &step.item).chain(then)
    }
}
