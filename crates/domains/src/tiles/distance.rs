//! The heuristics that need no search: Manhattan distance and linear conflict.

use search::{Heuristic, Incremental};

use super::slide::Slide;
use super::space::{State, Tiles};
use super::target::{COLUMN, ROW};
use crate::Word;
use crate::end::{End, either_end};

/// The sum of each tile's distance from its place in the target, in rows plus columns, times
/// the cost of its slide. It is consistent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manhattan(End);

either_end!(Manhattan);

/// [`Manhattan`], plus two moves for each tile that must leave its own row or column to let others
/// pass. It counts the cheapest set of such tiles, not the pairs in conflict, and so is consistent.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinearConflict(End);

either_end!(LinearConflict);

impl<W: Word> Heuristic<Tiles<W>> for Manhattan {
    #[inline]
    fn estimate(&self, space: &Tiles<W>, state: &State<W>) -> Option<u16> {
        Some(space.targets[self.0 as usize].manhattan(state.0))
    }

    #[inline]
    fn estimate_after(
        &self,
        space: &Tiles<W>,
        _: &State<W>,
        parent_estimate: u16,
        slide: &Slide,
        _: &State<W>,
    ) -> Option<u16> {
        Some(space.targets[self.0 as usize].manhattan_after(parent_estimate, *slide))
    }
}

impl<W: Word> Incremental<Tiles<W>> for Manhattan {
    type Parts = ();

    fn parts(&self, _: &Tiles<W>, _: &State<W>) {}

    #[inline]
    fn price(
        &self,
        space: &Tiles<W>,
        _: &State<W>,
        estimate: u16,
        (): &(),
        slide: &Slide,
    ) -> Option<(u16, ())> {
        Some((space.targets[self.0 as usize].manhattan_after(estimate, *slide), ()))
    }
}

// A copy of a board is one word, so the provided price is as quick as any.
impl<W: Word> Incremental<Tiles<W>> for LinearConflict {
    type Parts = ();

    fn parts(&self, _: &Tiles<W>, _: &State<W>) {}
}

impl<W: Word> Heuristic<Tiles<W>> for LinearConflict {
    #[inline]
    fn estimate(&self, space: &Tiles<W>, state: &State<W>) -> Option<u16> {
        let (target, size) = (&space.targets[self.0 as usize], space.size());
        let detours = |axis, lines: usize| -> u16 {
            (0..lines as u8).map(|line| target.detours(size, state.0, axis, line)).sum()
        };
        Some(
            target.manhattan(state.0) + detours(ROW, size.rows()) + detours(COLUMN, size.columns()),
        )
    }

    #[inline]
    fn estimate_after(
        &self,
        space: &Tiles<W>,
        parent: &State<W>,
        parent_estimate: u16,
        slide: &Slide,
        child: &State<W>,
    ) -> Option<u16> {
        let target = &space.targets[self.0 as usize];
        // The order along the slide stays. Across it, only the tile's home line can change.
        let axis = if slide.is_sideways { COLUMN } else { ROW };
        let line = target.home(slide.tile())[axis];
        let detours = |state: &State<W>| target.detours(space.size(), state.0, axis, line);
        Some(target.manhattan_after(parent_estimate + detours(child), *slide) - detours(parent))
    }
}
