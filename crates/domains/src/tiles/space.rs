//! Boards and slides as a state space.

use std::fmt;

use search::{Enumerable, Indexed, Reversible, StateSpace, Undirected};

use super::distance::Target;
use super::{Board, Goal, Size, Slide};
use crate::error::check_count;
use crate::permutation::{self, Orders, saturate};
use crate::word::TABLE;
use crate::{Error, Word, text};

/// A board packed into one word. It shows as its numbers joined by spaces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State<W = u64>(pub(super) W);

impl<W: Word> State<W> {
    pub(super) fn of(board: &Board) -> Result<Self, Error> {
        check_count("the number of cells", board.size().cells(), W::CAPACITY)?;
        Ok(Self(W::pack(board.tiles())))
    }

    /// The tiles row by row, with 0 for the blank.
    pub fn tiles(self) -> impl Iterator<Item = u8> {
        permutation::unpack(self.0)
    }
}

impl<W: Word> fmt::Display for State<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_spaced(f, self.tiles())
    }
}

impl<W: Word> fmt::Debug for State<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

/// The slides into one cell, each with a word that holds 1 in both of its cells.
#[derive(Clone, Copy, Default)]
struct Slides<W> {
    count: usize,
    list: [(Slide, W); 4],
}

impl<W: Word> Slides<W> {
    fn into_cell(size: Size, blank: usize) -> Self {
        let mut slides = Self::default();
        for from in size.neighbours(blank) {
            let ends = W::only(from, 1) | W::only(blank, 1);
            slides.list[slides.count] = (Slide::between(size, from, blank), ends);
            slides.count += 1;
        }
        slides
    }
}

/// The space of slides from one board to another. Each costs 1.
///
/// `W` is the [`Word`] that holds a state. If the goal cannot be reached the space has no start,
/// so every engine answers "unsolvable" at once.
///
/// The index counts only the half of all boards that has the goal's parity. On 5x5 that does not
/// fit: the count is `usize::MAX`, and no state has an index below it.
#[derive(Clone)]
pub struct Tiles<W: Word = u64> {
    size: Size,
    start: State<W>,
    goal: State<W>,
    is_solvable: bool,
    slides: [Slides<W>; TABLE],
    orders: Orders,
    /// A bit for each cell: whether the tiles are in an odd order when the blank is there.
    odd_cells: u32,
    pub(super) targets: [Target; 2],
    /// The convention that the goal follows, if any.
    pub(super) convention: Option<Goal>,
}

impl<W: Word> Tiles<W> {
    /// The problem of putting `start` in order.
    ///
    /// # Errors
    ///
    /// If the board does not fit in `W`.
    pub fn new(start: &Board, goal: Goal) -> Result<Self, Error> {
        Self::between(start, &Board::solved(start.size(), goal))
    }

    /// The space that starts at its goal, for a census.
    ///
    /// # Errors
    ///
    /// If the size does not fit in `W`.
    pub fn solved(size: Size, goal: Goal) -> Result<Self, Error> {
        Self::new(&Board::solved(size, goal), goal)
    }

    /// The problem of turning `start` into `goal`, which may be any board.
    ///
    /// # Errors
    ///
    /// If the boards differ in size or do not fit in `W`.
    pub fn between(start: &Board, goal: &Board) -> Result<Self, Error> {
        let size = start.size();
        if goal.size() != size {
            return Err(Error::invalid(format!("the start is {size}, the goal {}", goal.size())));
        }
        let mut tiles = Self {
            size,
            start: State::of(start)?,
            goal: State::of(goal)?,
            is_solvable: start.can_reach(goal),
            slides: Default::default(),
            orders: Orders::new(size.cells() - 1),
            odd_cells: 0,
            targets: [goal, start].map(Target::new),
            convention: goal.convention(),
        };
        for cell in 0..size.cells() {
            tiles.slides[cell] = Slides::into_cell(size, cell);
            tiles.odd_cells |= u32::from(goal.is_odd_with_blank_at(cell)) << cell;
        }
        Ok(tiles)
    }

    /// The board's rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The board to begin with.
    pub fn start(&self) -> State<W> {
        self.start
    }

    /// The board to reach.
    #[inline]
    pub fn goal(&self) -> State<W> {
        self.goal
    }

    /// Whether the goal can be reached from the start.
    pub fn is_solvable(&self) -> bool {
        self.is_solvable
    }
}

impl<W: Word> fmt::Debug for Tiles<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tiles")
            .field("size", &self.size)
            .field("start", &self.start)
            .field("goal", &self.goal)
            .finish_non_exhaustive()
    }
}

impl<W: Word> StateSpace for Tiles<W> {
    type State = State<W>;
    type Action = Slide;
    type Cost = u16;

    fn starts(&self) -> impl IntoIterator<Item = State<W>> {
        self.is_solvable.then_some(self.start)
    }

    #[inline]
    fn is_goal(&self, state: &State<W>) -> bool {
        *state == self.goal
    }

    #[inline]
    fn successors(&self, &State(board): &State<W>, mut emit: impl FnMut(Slide, State<W>, u16)) {
        let slides = &self.slides[board.first_zero() % TABLE];
        for &(slide, ends) in &slides.list[..slides.count] {
            let tile = board.slot(slide.from());
            emit(slide.of(tile), State(board ^ ends.times(tile)), 1);
        }
    }
}

impl<W: Word> Reversible for Tiles<W> {
    fn goals(&self) -> impl IntoIterator<Item = State<W>> {
        [self.goal]
    }

    #[inline]
    fn predecessors(&self, state: &State<W>, mut emit: impl FnMut(State<W>, u16)) {
        self.successors(state, |_, previous, cost| emit(previous, cost));
    }
}

impl<W: Word> Undirected for Tiles<W> {}

// An index is the order of the tiles and then the blank's cell, so a sideways slide changes it by
// one. The rank's last bit swaps the first two tiles; parity settles that, so it is dropped.
impl<W: Word> Indexed for Tiles<W> {
    fn index_count(&self) -> usize {
        let halved = self.orders.count().div_ceil(2);
        saturate(halved.saturating_mul(self.size.cells() as u64))
    }

    #[inline(always)]
    fn index(&self, &State(board): &State<W>) -> usize {
        let (cells, blank) = (self.size.cells(), board.first_zero());
        let halved = board.remove(blank).rank(cells - 1) / 2;
        saturate(halved.saturating_mul(cells as u64).saturating_add(blank as u64))
    }
}

impl<W: Word> Enumerable for Tiles<W> {
    #[inline]
    fn state_at(&self, index: usize) -> State<W> {
        let (halved, blank) = (index / self.size.cells(), index % self.size.cells());
        let (order, is_odd): (W, _) = self.orders.unrank((halved as u64).wrapping_mul(2), 1);
        let must_swap = u8::from(is_odd) ^ (self.odd_cells >> blank) as u8 & 1;
        let difference = (order.slot(0) ^ order.slot(1)) * must_swap;
        State((order ^ W::only(0, difference) ^ W::only(1, difference)).insert_zero(blank))
    }
}
