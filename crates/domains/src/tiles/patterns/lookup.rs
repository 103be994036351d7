//! The estimate: a sum of look-ups, afresh or from that of the board before a slide.

use search::{Heuristic, Incremental, PatternDatabase};

use super::group::{Distance, Group};
use super::partition::MAX_GROUPS;
use super::{Patterns, Tables};
use crate::Word;
use crate::tiles::{Manhattan, Slide, State, Tiles};
use crate::word::TABLE;

/// The look-ups for a board and for its reflection. A slide changes one of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lookups<W> {
    /// The cell of each tile, in its [`Member::slot`].
    cells: [W; 2],
    entries: [[u16; MAX_GROUPS]; 2],
    sums: [u16; 2],
}

const DIRECT: usize = 0;
const REFLECTED: usize = 1;

impl Patterns {
    #[inline]
    fn fits<W: Word>(&self, space: &Tiles<W>) -> bool {
        space.key == self.key
    }

    /// Calls `visit` with each table's entry for `state`, or gives `None` at a dead end.
    #[inline]
    fn entries<W: Word>(
        &self,
        space: &Tiles<W>,
        state: &State<W>,
        mut visit: impl FnMut(u16),
    ) -> Option<()> {
        match &self.tables {
            Tables::Unit(all) => {
                all.iter().try_for_each(|one| one.estimate(space, state).map(&mut visit))
            }
            Tables::Heavy(all) => {
                all.iter().try_for_each(|one| one.estimate(space, state).map(&mut visit))
            }
        }
    }

    /// The board, and its reflection if there is one.
    #[inline]
    fn views<W: Word>(&self, state: &State<W>) -> impl Iterator<Item = State<W>> {
        let reflect = |mirror: &super::Mirror| mirror.reflect(state, self.size().cells());
        [*state].into_iter().chain(self.mirror.as_ref().map(reflect))
    }

    /// Moves `tile` in one view, and looks its group up again. The other groups' tiles stay, and the
    /// blank stays in its region between them.
    #[inline(always)] // So that the waits for the two views' entries overlap.
    fn slide<W: Word>(
        &self,
        lookups: &mut Lookups<W>,
        view: usize,
        tile: u8,
        [from, to]: [usize; 2],
    ) -> Option<()> {
        let member = self.members[usize::from(tile) % TABLE];
        let group = usize::from(member.group) % MAX_GROUPS;
        lookups.cells[view] = lookups.cells[view] ^ W::only(member.slot.into(), (from ^ to) as u8);
        let cells = lookups.cells[view] >> (usize::from(member.first) * W::WIDTH);
        let entry = match &self.tables {
            Tables::Unit(tables) => look_up(&tables[group], cells, from),
            Tables::Heavy(tables) => look_up(&tables[group], cells, from),
        }?;
        lookups.sums[view] = lookups.sums[view] + entry - lookups.entries[view][group];
        lookups.entries[view][group] = entry;
        Some(())
    }
}

#[inline]
fn look_up<W: Word, C: Distance>(
    table: &PatternDatabase<Group<C>>,
    cells: W,
    blank: usize,
) -> Option<u16> {
    let group = table.abstraction();
    table.distance(&group.place(cells.slots(group.tiles().len()), blank)).map(Into::into)
}

impl<W: Word> Heuristic<Tiles<W>> for Patterns {
    fn estimate(&self, space: &Tiles<W>, state: &State<W>) -> Option<u16> {
        if !self.fits(space) {
            return Manhattan::to_goal().estimate(space, state);
        }
        self.views(state).try_fold(0, |largest, view| {
            let mut sum = 0;
            self.entries(space, &view, |entry| sum += entry)?;
            Some(sum.max(largest))
        })
    }
}

impl<W: Word> Incremental<Tiles<W>> for Patterns {
    type Parts = Lookups<W>;

    fn parts(&self, space: &Tiles<W>, state: &State<W>) -> Lookups<W> {
        let mut lookups = Lookups::default();
        for (view, board) in self.views(state).enumerate().filter(|_| self.fits(space)) {
            for tile in 1..self.size().cells() as u8 {
                let slot = self.members[usize::from(tile)].slot.into();
                lookups.cells[view] = lookups.cells[view] | W::only(slot, board.0.find(tile) as u8);
            }
            let mut group = 0;
            self.entries(space, &board, |entry| {
                lookups.entries[view][group] = entry;
                lookups.sums[view] += entry;
                group += 1;
            });
        }
        lookups
    }

    #[inline]
    fn price(
        &self,
        space: &Tiles<W>,
        state: &State<W>,
        estimate: u16,
        lookups: &Lookups<W>,
        slide: &Slide,
    ) -> Option<(u16, Lookups<W>)> {
        let mut lookups = *lookups;
        if !self.fits(space) {
            let (estimate, ()) = Manhattan::to_goal().price(space, state, estimate, &(), slide)?;
            return Some((estimate, lookups));
        }
        let (tile, ends) = (slide.tile(), [slide.from(), slide.to()]);
        self.slide(&mut lookups, DIRECT, tile, ends)?;
        if let Some(mirror) = &self.mirror {
            self.slide(
                &mut lookups,
                REFLECTED,
                mirror.twin(tile),
                ends.map(|end| mirror.cell(end)),
            )?;
        }
        Some((lookups.sums[DIRECT].max(lookups.sums[REFLECTED]), lookups))
    }
}
