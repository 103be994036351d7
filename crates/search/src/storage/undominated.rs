//! For each key of a space with dominance, the stored states that no other dominates.
//!
//! They are chained through one array. A map of small vectors, as a layer has, takes a best-first
//! search half as much memory again, since it keeps every key to the end.

use crate::model::{Cost, Halt, StopReason};
use crate::storage::{Handle, Layout, NodeId, Usage, grow};

const END: u32 = u32::MAX;

#[derive(Debug)]
struct Member<T, C, K: Layout> {
    handle: Handle<T, K>,
    cost: C,
    /// The hash of its key. Keys that collide are taken for one, which costs only time.
    key: u32,
    older: u32,
}

#[derive(Debug)]
pub(crate) struct Undominated<T, C, K: Layout> {
    members: Vec<Member<T, C, K>>,
    /// The newest member whose key has these low bits.
    chains: Vec<u32>,
    /// The states that have been displaced, each with the cost that it had, until they are closed.
    pub(crate) displaced: Vec<(NodeId, C)>,
}

default_fields!([T, C, K: Layout] Undominated<T, C, K> { members, chains, displaced });

impl<T, C, K: Layout> Undominated<T, C, K> {
    pub(crate) fn clear(&mut self) {
        self.members.clear();
        self.chains.clear();
        self.displaced.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.members.len()
    }

    pub(crate) fn usage(&self) -> Usage {
        // The next doubling of the chains counts already.
        Usage::new(0, grow::bytes(&self.members) + 3 * self.len() * size_of::<u32>())
    }

    #[inline]
    fn chain(&self, key: u32) -> usize {
        key as usize & self.chains.len().wrapping_sub(1)
    }

    #[cold]
    fn widen(&mut self) -> Result<(), Halt> {
        if self.len() >= NodeId::LIMIT {
            return Err(StopReason::NodeIds.into());
        }
        let wider = grow::filled(END, (2 * self.chains.len()).max(64))?;
        for mut at in std::mem::replace(&mut self.chains, wider) {
            while at != END {
                let chain = self.chain(self.members[at as usize].key);
                let newest = std::mem::replace(&mut self.chains[chain], at);
                at = std::mem::replace(&mut self.members[at as usize].older, newest);
            }
        }
        Ok(())
    }
}

impl<T, C: Cost, K: Layout> Undominated<T, C, K> {
    /// Whether a state of this key that costs no more than `cost` `dominates` the one in question.
    #[inline]
    pub(crate) fn has(&self, key: u64, cost: C, dominates: impl Fn(&Handle<T, K>) -> bool) -> bool {
        let key = key as u32;
        let mut at = self.chains.get(self.chain(key)).copied().unwrap_or(END);
        while let Some(other) = self.members.get(at as usize) {
            if other.key == key && other.cost <= cost && dominates(&other.handle) {
                return true;
            }
            at = other.older;
        }
        false
    }

    /// Adds a state, and displaces those that cost no less and for which `dominated` gives an id.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        key: u64,
        (handle, cost): (Handle<T, K>, C),
        dominated: impl Fn(&Handle<T, K>) -> Option<NodeId>,
    ) -> Result<(), Halt> {
        if self.len() >= self.chains.len() {
            self.widen()?;
        }
        let key = key as u32;
        let chain = self.chain(key);
        let (mut at, mut newer, mut freed) = (self.chains[chain], END, None);
        while let Some(other) = self.members.get(at as usize) {
            let (older, is_rival) = (other.older, other.key == key && cost <= other.cost);
            if let Some(id) = is_rival.then(|| dominated(&other.handle)).flatten() {
                grow::push(&mut self.displaced, (id, other.cost))?;
                match self.members.get_mut(newer as usize) {
                    Some(newer) => newer.older = older,
                    None => self.chains[chain] = older,
                }
                freed = Some(at);
            } else {
                newer = at;
            }
            at = older;
        }
        let member = Member { handle, cost, key, older: self.chains[chain] };
        let place = freed.unwrap_or(self.len() as u32);
        match self.members.get_mut(place as usize) {
            Some(freed) => *freed = member,
            None => grow::push(&mut self.members, member)?,
        }
        self.chains[chain] = place;
        Ok(())
    }
}
