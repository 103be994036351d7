//! The gap heuristic.

use search::Heuristic;

use super::{Flip, Pancakes, Stack, State};
use crate::Word;
use crate::end::{End, either_end};
use crate::word::TABLE;

/// Helmert's gap heuristic: how many pancakes lie on a pancake, or on the plate, that they do not
/// touch in the target. A flip parts only one pair, so it is consistent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gap(End);

either_end!(Gap);

/// The plate, as a pancake larger than any other.
const PLATE: u8 = TABLE as u8 - 1;

/// The place of each pancake in a target stack, and of the plate below it.
#[derive(Clone, Debug)]
pub(super) struct Touching([u8; TABLE]);

impl Touching {
    pub(super) fn in_stack(target: &Stack) -> Self {
        let mut places = [target.height() as u8; TABLE];
        for (place, &size) in (0..).zip(target.sizes()) {
            places[usize::from(size) - 1] = place;
        }
        Self(places)
    }

    #[inline]
    fn gap(&self, upper: u8, lower: u8) -> u16 {
        let place = |pancake: u8| self.0[usize::from(pancake) % TABLE];
        u16::from(place(upper).abs_diff(place(lower)) != 1)
    }
}

impl<W: Word> Heuristic<Pancakes<W>> for Gap {
    #[inline]
    fn estimate(&self, space: &Pancakes<W>, state: &State<W>) -> Option<u16> {
        let touching = &space.touching[self.0 as usize];
        let (mut upper, mut gaps) = (state.0.first(), 0);
        for lower in state.0.slots(space.height()).skip(1) {
            gaps += touching.gap(upper, lower);
            upper = lower;
        }
        Some(gaps + touching.gap(upper, PLATE))
    }

    #[inline]
    fn estimate_after(
        &self,
        space: &Pancakes<W>,
        parent: &State<W>,
        parent_estimate: u16,
        flip: &Flip,
        child: &State<W>,
    ) -> Option<u16> {
        let touching = &space.touching[self.0 as usize];
        let below = if flip.count() < space.height() { parent.0.slot(flip.count()) } else { PLATE };
        // The old top now lies on `below`, where the new top lay before.
        let (made, parted) = (parent.0.first(), child.0.first());
        Some(parent_estimate + touching.gap(made, below) - touching.gap(parted, below))
    }
}
