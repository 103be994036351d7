//! The moves behind a layered search, kept without their states.

use crate::{Halt, StopReason, Usage, grow};

const NO_PARENT: u32 = u32::MAX;
/// A trail shorter than this is not worth tidying.
const TIDY_FROM: usize = 1 << 18;

/// How a state was reached: by successor number `choice` of the state that `parent` reached.
/// They share a word so that a link moves in one instruction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link(u64);

impl Link {
    #[inline(always)]
    fn new(parent: u32, choice: u32) -> Self {
        Self(u64::from(parent) << 32 | u64::from(choice))
    }

    pub(super) fn start(choice: usize) -> Self {
        Self::new(NO_PARENT, choice as u32)
    }

    #[inline(always)]
    fn parent(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub(super) fn choice(self) -> u32 {
        self.0 as u32
    }

    /// The link of the same parent's next successor.
    #[inline(always)]
    pub(super) fn sibling(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// The links of the states that have been expanded. A parent always stands before its children.
#[derive(Debug, Default)]
pub(super) struct Trail {
    links: Vec<Link>,
    /// While tidying, each link's new place, or `NO_PARENT` if it goes.
    places: Vec<u32>,
    tidy_len: usize,
}

impl Trail {
    pub(super) fn clear(&mut self) {
        self.links.clear();
        self.places.clear();
        self.tidy_len = 0;
    }

    pub(super) fn usage(&self) -> Usage {
        Usage::new(0, self.links.len() * (size_of::<Link>() + size_of::<u32>()))
    }

    /// Keeps `link`, and returns the link of the first successor of the state that it reached.
    #[inline(always)]
    pub(super) fn extend(&mut self, link: Link) -> Result<Link, Halt> {
        let parent = self.links.len() as u32;
        if parent == NO_PARENT {
            return Err(StopReason::NodeIds.into());
        }
        grow::push(&mut self.links, link)?;
        Ok(Link::new(parent, 0))
    }

    /// Drops the links that none of `live` descends from, once enough have come since the last
    /// time. Best paths soon merge when followed back, so little remains.
    pub(super) fn tidy<'a>(
        &mut self,
        live: impl Iterator<Item = &'a mut Link>,
    ) -> Result<(), Halt> {
        if self.links.len() < TIDY_FROM.max(8 * self.tidy_len) {
            return Ok(());
        }
        let Self { links, places, .. } = self;
        places.clear();
        grow::reserve(places, links.len())?;
        places.resize(links.len(), NO_PARENT);
        let mut live: Vec<&mut Link> = live.collect();
        for link in &live {
            let mut at = link.parent();
            while places.get(at) == Some(&NO_PARENT) {
                places[at] = 0;
                at = links[at].parent();
            }
        }
        let moved = |places: &[u32], link: Link| {
            Link::new(places.get(link.parent()).copied().unwrap_or(NO_PARENT), link.choice())
        };
        let mut kept = 0;
        for at in 0..links.len() {
            if places[at] != NO_PARENT {
                links[kept] = moved(places, links[at]);
                places[at] = kept as u32;
                kept += 1;
            }
        }
        links.truncate(kept);
        live.iter_mut().for_each(|link| **link = moved(places, **link));
        self.tidy_len = kept;
        Ok(())
    }

    /// The choices from the start to `last`.
    pub(super) fn choices(&self, last: Link) -> Result<Vec<u32>, Halt> {
        let mut choices = Vec::new();
        std::iter::successors(Some(&last), |link| self.links.get(link.parent()))
            .try_for_each(|link| grow::push(&mut choices, link.choice()))?;
        choices.reverse();
        Ok(choices)
    }
}
