//! The moves behind a layered search, kept without their states.

use super::{LARGE_LAYER, Label};
use crate::model::{Halt, StateSpace, StopReason, cold_successors};
use crate::run::{Budget, Guarantee, SolutionOf, ending_at_goal, stands_for, walk};
use crate::storage::{Usage, grow, prefetch};

const NO_PARENT: u32 = u32::MAX;
/// Fewer links than this are not worth compacting.
const COMPACT_FROM: usize = 1 << 18;

/// How a state was reached: by successor number `choice` of the state that `parent` reached.
/// They share a word so that a link moves in one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) struct Link(u64);

impl Link {
    /// No move has this link.
    pub(crate) const NONE: Self = Self(u64::MAX);

    #[inline]
    fn new(parent: u32, choice: u32) -> Self {
        Self(u64::from(parent) << 32 | u64::from(choice))
    }

    pub(crate) fn start(choice: usize) -> Self {
        Self::new(NO_PARENT, choice as u32)
    }

    #[inline]
    fn parent(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline]
    pub(crate) fn choice(self) -> u32 {
        self.0 as u32
    }

    /// The link of the same parent's next successor.
    #[inline]
    pub(crate) fn sibling(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    /// The link of the same move out of the state that is `later` places on in the layer.
    #[inline]
    pub(crate) fn cousin(self, later: usize) -> Self {
        Self(self.0.wrapping_add((later as u64) << 32))
    }

    /// How many places in the layer this move's parent is past that of `first`.
    #[inline]
    pub(crate) fn past(self, first: Self) -> usize {
        self.parent() - first.parent()
    }
}

/// The links of the states that have been expanded. A parent always stands before its children.
#[derive(Debug, Default)]
pub(crate) struct Links {
    links: Vec<Link>,
    compact_len: usize,
    /// The most links that there have been, whose memory stays in use.
    most: usize,
    /// Whether the moves leave canonical forms.
    by_class: bool,
}

impl Links {
    pub(crate) fn reset(&mut self, by_class: bool) {
        self.links.clear();
        (self.compact_len, self.most, self.by_class) = (0, 0, by_class);
    }

    /// Begins another pass of the same search.
    pub(crate) fn clear(&mut self) {
        self.links.clear();
        self.compact_len = 0;
    }

    pub(crate) fn usage(&self) -> Usage {
        // Compacting needs a bit and a half for each link.
        Usage::new(0, self.most * size_of::<Link>() + self.most / 4)
    }

    /// Keeps the links of a `layer`, and returns that of the first successor of its first state.
    /// `held` is what the search holds elsewhere.
    #[inline]
    pub(crate) fn extend<S: StateSpace>(
        &mut self,
        layer: impl ExactSizeIterator<Item = Link>,
        held: impl FnOnce() -> Usage,
        budget: &mut Budget<'_, S>,
    ) -> Result<Link, Halt> {
        let first = self.links.len();
        if first + layer.len() >= NO_PARENT as usize {
            return Err(StopReason::NodeIds.into());
        }
        let more = (first + layer.len()).saturating_sub(self.most);
        if layer.len() >= LARGE_LAYER {
            budget.check(held() + self.usage() + Usage::new(0, more * size_of::<Link>()))?;
        }
        self.most += more;
        self.links.try_reserve(layer.len()).map_err(|_| StopReason::Allocation)?;
        self.links.extend(layer);
        Ok(Link::new(first as u32, 0))
    }

    /// Whether enough links have come since the last time to [`compact`](Self::compact) them.
    #[inline]
    pub(crate) fn is_due(&self) -> bool {
        self.links.len() >= COMPACT_FROM.max(8 * self.compact_len)
    }

    /// Drops the links that are not behind one of those that `live` visits. Best paths soon merge
    /// when followed back, so little remains.
    pub(crate) fn compact(
        &mut self,
        live: &mut dyn FnMut(&mut dyn FnMut(&mut Link)),
    ) -> Result<(), Halt> {
        let links = &mut self.links;
        let mut needed = Marks::new(links.len())?;
        live(&mut |link| needed.mark(link.parent()));
        // One sweep lets the reads overlap, where following each chain would wait for every one.
        for word in (0..needed.words.len()).rev() {
            let mut unseen = u64::MAX;
            while let Some(bit) = (needed.words[word] & unseen).checked_ilog2() {
                unseen = (1 << bit) - 1;
                let parent = links[word * 64 + bit as usize].parent();
                needed.mark(parent);
                prefetch(links, parent);
            }
        }
        let mut kept = 0;
        for word in 0..needed.words.len() {
            needed.before[word] = kept;
            let mut bits = needed.words[word];
            while bits != 0 {
                links[kept as usize] =
                    needed.moved(links[word * 64 + bits.trailing_zeros() as usize]);
                (kept, bits) = (kept + 1, bits & (bits - 1));
            }
        }
        links.truncate(kept as usize);
        live(&mut |link| *link = needed.moved(*link));
        self.compact_len = links.len();
        Ok(())
    }

    /// The path that `last` ends, which must lead to a goal at `cost`.
    pub(crate) fn solution<S: StateSpace>(
        &self,
        space: &S,
        Label { cost, link: last }: Label<S::Cost>,
        guarantee: Guarantee,
    ) -> Result<SolutionOf<S>, Halt> {
        let path = ending_at_goal(space, self.path(space, last, guarantee)?)?;
        let is_right = path.cost == cost || (self.by_class && path.cost < cost);
        if is_right { Ok(path) } else { Err(Halt::replay(&path.states[0])) }
    }

    /// The path that `last` ends.
    #[inline(never)]
    pub(crate) fn path<S: StateSpace>(
        &self,
        space: &S,
        last: Link,
        guarantee: Guarantee,
    ) -> Result<SolutionOf<S>, Halt> {
        let choices = self.choices(last)?;
        if !self.by_class {
            return walk(space, choices.len(), guarantee, &|at, choice, _| {
                choices[at] as usize == choice
            });
        }
        let mut classes: Vec<S::State> = Vec::new();
        for &choice in &choices {
            let (mut chosen, mut choices) = (None, 0..);
            let mut consider = |state| {
                chosen = chosen.take().or((choices.next() == Some(choice)).then_some(state))
            };
            match classes.last() {
                Some(from) => cold_successors(space, from, &mut |_, next, _| consider(next)),
                None => space.starts().into_iter().for_each(consider),
            }
            let state = chosen.ok_or_else(|| Halt::replay(&classes.last()))?;
            grow::push(&mut classes, space.canonical(&state).unwrap_or(state))?;
        }
        walk(space, classes.len(), guarantee, &|at, _, state| {
            stands_for(space, true, state, |class| *class == classes[at])
        })
    }

    fn choices(&self, last: Link) -> Result<Vec<u32>, Halt> {
        let mut choices = Vec::new();
        std::iter::successors(Some(&last), |link| self.links.get(link.parent()))
            .try_for_each(|link| grow::push(&mut choices, link.choice()))?;
        choices.reverse();
        Ok(choices)
    }
}

/// The links that stay, as a bit each, and how many of them stand before each word of bits.
struct Marks {
    words: Vec<u64>,
    before: Vec<u32>,
}

impl Marks {
    fn new(links: usize) -> Result<Self, Halt> {
        let words = links.div_ceil(64);
        Ok(Self { words: grow::filled(0, words)?, before: grow::filled(0, words)? })
    }

    #[inline]
    fn mark(&mut self, at: usize) {
        if at != NO_PARENT as usize {
            self.words[at / 64] |= 1 << (at % 64);
        }
    }

    /// The same link, once its parent has moved up with the others that stay.
    #[inline]
    fn moved(&self, link: Link) -> Link {
        let at = link.parent();
        if at == NO_PARENT as usize {
            return link;
        }
        let earlier = self.words[at / 64] & ((1 << (at % 64)) - 1);
        Link::new(self.before[at / 64] + earlier.count_ones(), link.choice())
    }
}
