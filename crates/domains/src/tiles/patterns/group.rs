//! The puzzle with only some tiles told apart, in which only their moves count.

use std::sync::Arc;

use search::{Enumerable, Indexed, Reversible, StateSpace};

use super::layouts::Layouts;
use crate::Word;
use crate::tiles::Board;
use crate::word::TABLE;

/// The cell of each tile, the blank first.
pub(super) type Cells = [u8; TABLE];

/// Makes [`Cells`] of tiles, each with its cell.
#[inline]
pub(super) fn locate(placed: impl Iterator<Item = (u8, u8)>) -> Cells {
    let mut cells = [0; TABLE];
    for (tile, cell) in placed {
        cells[usize::from(tile) % TABLE] = cell;
    }
    cells
}

/// Where a group's tiles and the blank lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Placement {
    layout: u32,
    order: u16,
}

/// The abstract space of one group of tiles.
pub(super) struct Group {
    tiles: Vec<u8>,
    layouts: Arc<Layouts>,
    goal: Placement,
}

impl Group {
    pub(super) fn new(tiles: Vec<u8>, layouts: Arc<Layouts>, goal: &Board) -> Self {
        let mut group = Self { tiles, layouts, goal: Placement::default() };
        group.goal = group.place::<u128>(&locate(goal.tiles().iter().copied().zip(0..)));
        group
    }

    /// Projects a board. Any word that holds the board gives the same placement.
    #[inline]
    pub(super) fn place<W: Word>(&self, cells: &Cells) -> Placement {
        let (mut set, mut packed) = (0, W::default());
        for &tile in &self.tiles {
            let cell = cells[usize::from(tile) % TABLE];
            set |= 1 << cell;
            packed = packed << W::WIDTH | W::from(cell);
        }
        Placement {
            layout: self.layouts.find(set, cells[0].into()),
            order: packed.rank(self.tiles.len()) as u16,
        }
    }
}

impl StateSpace for Group {
    type State = Placement;
    type Action = ();
    type Cost = u8;

    fn starts(&self) -> impl IntoIterator<Item = Placement> {
        [self.goal]
    }

    fn is_goal(&self, placement: &Placement) -> bool {
        *placement == self.goal
    }

    #[inline]
    fn successors(&self, from: &Placement, mut emit: impl FnMut((), Placement, u8)) {
        self.predecessors(from, |next, cost| emit((), next, cost));
    }
}

impl Reversible for Group {
    fn goals(&self) -> impl IntoIterator<Item = Placement> {
        [self.goal]
    }

    #[inline]
    fn predecessors(&self, to: &Placement, mut emit: impl FnMut(Placement, u8)) {
        self.layouts
            .moves(to.layout, to.order, |layout, order| emit(Placement { layout, order }, 1));
    }
}

impl Indexed for Group {
    fn index_count(&self) -> usize {
        self.layouts.count() * self.layouts.orders()
    }

    #[inline]
    fn index(&self, placement: &Placement) -> usize {
        placement.layout as usize * self.layouts.orders() + usize::from(placement.order)
    }
}

impl Enumerable for Group {
    #[inline]
    fn state_at(&self, index: usize) -> Placement {
        let (index, orders) = (index as u32, self.layouts.orders() as u32);
        Placement { layout: index / orders, order: (index % orders) as u16 }
    }
}
