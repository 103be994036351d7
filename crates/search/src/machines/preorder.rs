//! A forest kept as a list in preorder, in which a subtree is a run of deeper nodes.

use std::iter::successors;

use crate::model::Halt;
use crate::storage::{NodeId, Usage, grow};

/// The link at this place heads the list, which is a ring. Node `i` is at place `i + 1`.
const HEAD: u32 = 0;

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    before: u32,
    after: u32,
    /// One for a root, and zero for a node that is not in the forest.
    depth: u32,
}

#[derive(Debug)]
pub(crate) struct Preorder(Vec<Link>);

impl Default for Preorder {
    fn default() -> Self {
        Self(vec![Link::default()])
    }
}

impl Preorder {
    pub(crate) fn usage(&self) -> Usage {
        Usage::of_slice(&self.0)
    }

    fn link(&mut self, place: u32) -> &mut Link {
        &mut self.0[place as usize]
    }

    pub(crate) fn contains(&self, id: NodeId) -> bool {
        self.0.get(id.index() + 1).is_some_and(|link| link.depth > 0)
    }

    /// Whether `id` is `top` or one of its descendants.
    pub(crate) fn is_under(&self, id: NodeId, top: NodeId) -> bool {
        let depth = self.0[top.index() + 1].depth;
        let next = |&place: &u32| {
            Some(self.0[place as usize].after).filter(|&next| self.0[next as usize].depth > depth)
        };
        depth > 0 && successors(Some(top.0 + 1), next).any(|place| place == id.0 + 1)
    }

    /// Takes `top` and its descendants out of the forest, if it is in it.
    pub(crate) fn remove(&mut self, top: NodeId) {
        let Link { before, mut after, depth } = std::mem::take(self.link(top.0 + 1));
        if depth == 0 {
            return;
        }
        while self.link(after).depth > depth {
            after = std::mem::take(self.link(after)).after;
        }
        self.link(before).after = after;
        self.link(after).before = before;
    }

    /// Adds a leaf. It is a node that was removed, or the next in number.
    pub(crate) fn insert(&mut self, id: NodeId, parent: Option<NodeId>) -> Result<(), Halt> {
        let (place, before) = (id.0 + 1, parent.map_or(HEAD, |parent| parent.0 + 1));
        if place as usize == self.0.len() {
            grow::push(&mut self.0, Link::default())?;
        }
        let Link { after, depth, .. } = *self.link(before);
        *self.link(place) = Link { before, after, depth: depth + 1 };
        self.link(before).after = place;
        self.link(after).before = place;
        Ok(())
    }
}
