//! The gap heuristic.

use search::{Heuristic, Incremental};

use super::space::{Flip, Pancakes, State};
use super::stack::Touching;
use super::tall::{TallPancakes, TallState};
use crate::Word;
use crate::end::End;

/// Helmert's gap heuristic: how many pancakes lie on a pancake, or on the plate, that they do not
/// touch in the target. A flip parts only one pair, so it is consistent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gap {
    end: End,
    ignored: u8,
}

impl Gap {
    /// Estimates the cost from a state to the space's goal. This is the default.
    pub const fn to_goal() -> Self {
        Self { end: End::Goal, ignored: 0 }
    }

    /// Estimates the cost from the space's start to a state, for a backward search.
    pub const fn from_start() -> Self {
        Self { end: End::Start, ignored: 0 }
    }

    /// Leaves out the gaps beside the `smallest` pancakes. This is GAP-*k*, the weakened heuristic
    /// of experiments on bidirectional search. It is still consistent.
    #[must_use]
    pub fn ignoring(self, smallest: usize) -> Self {
        Self { ignored: smallest.try_into().unwrap_or(u8::MAX), ..self }
    }

    #[inline]
    fn between(self, touching: &[Touching; 2], upper: u8, lower: u8) -> u16 {
        let place = |size: u8| touching[self.end as usize].0[usize::from(size)];
        let is_gap = !matches!(place(upper).wrapping_sub(place(lower)), 1 | u8::MAX);
        u16::from(is_gap & self.counts(upper) & self.counts(lower))
    }

    #[inline]
    fn counts(self, size: u8) -> bool {
        // The plate wraps round to the largest size.
        size.wrapping_sub(1) >= self.ignored
    }

    #[inline]
    fn count(self, touching: &[Touching; 2], top: u8, rest: impl Iterator<Item = u8>) -> u16 {
        let (mut upper, mut gaps) = (top, 0);
        for lower in rest {
            gaps += self.between(touching, upper, lower);
            upper = lower;
        }
        gaps + self.between(touching, upper, PLATE)
    }

    /// The estimate after a flip that puts `top` on `below`, where `last` lay before.
    #[inline]
    fn after(self, touching: &[Touching; 2], estimate: u16, [top, last, below]: [u8; 3]) -> u16 {
        let place = |size: u8| touching[self.end as usize].0[usize::from(size)];
        // Without a branch: the places differ by one if this is 0 or 2.
        let touches = |size| place(size).wrapping_sub(place(below)).wrapping_add(1) & !2 == 0;
        if self.ignored == 0 {
            return estimate + u16::from(touches(last)) - u16::from(touches(top));
        }
        let is_gap = |size| !touches(size) & self.counts(size) & self.counts(below);
        estimate + u16::from(is_gap(top)) - u16::from(is_gap(last))
    }
}

const PLATE: u8 = 0;

impl<W: Word> Heuristic<Pancakes<W>> for Gap {
    #[inline]
    fn estimate(&self, space: &Pancakes<W>, state: &State<W>) -> Option<u16> {
        let rest = state.0.slots(space.height()).skip(1).map(|size| size + 1);
        Some(self.count(&space.touching, state.0.first() + 1, rest))
    }

    #[inline]
    fn estimate_after(
        &self,
        space: &Pancakes<W>,
        parent: &State<W>,
        parent_estimate: u16,
        flip: &Flip,
        _: &State<W>,
    ) -> Option<u16> {
        Some(self.price(space, parent, parent_estimate, &(), flip)?.0)
    }
}

impl<W: Word> Incremental<Pancakes<W>> for Gap {
    type Parts = ();

    fn parts(&self, _: &Pancakes<W>, _: &State<W>) {}

    #[inline]
    fn price(
        &self,
        space: &Pancakes<W>,
        state: &State<W>,
        estimate: u16,
        (): &(),
        flip: &Flip,
    ) -> Option<(u16, ())> {
        let (size, count) = (|at| state.0.slot(at) + 1, flip.count());
        let below = if count < space.height() { size(count) } else { PLATE };
        Some((self.after(&space.touching, estimate, [size(0), size(count - 1), below]), ()))
    }
}

impl Heuristic<TallPancakes> for Gap {
    #[inline]
    fn estimate(&self, space: &TallPancakes, state: &TallState) -> Option<u16> {
        Some(self.count(&space.touching, state.0[0], state.sizes().skip(1)))
    }

    #[inline]
    fn estimate_after(
        &self,
        space: &TallPancakes,
        parent: &TallState,
        parent_estimate: u16,
        flip: &Flip,
        _: &TallState,
    ) -> Option<u16> {
        Some(self.price(space, parent, parent_estimate, &(), flip)?.0)
    }
}

impl Incremental<TallPancakes> for Gap {
    type Parts = ();

    fn parts(&self, _: &TallPancakes, _: &TallState) {}

    #[inline(always)] // A call for each flip makes the search of a tall stack half as fast.
    fn price(
        &self,
        space: &TallPancakes,
        TallState(sizes): &TallState,
        estimate: u16,
        (): &(),
        flip: &Flip,
    ) -> Option<(u16, ())> {
        let touched = [sizes[0], sizes[flip.count() - 1], sizes[flip.count()]];
        Some((self.after(&space.touching, estimate, touched), ()))
    }
}
