//! Boards and slides as a state space.

use std::fmt;

use search::{Enumerable, InPlace, Indexed, Reversible, StateSpace, Undirected};

use super::target::Target;
use super::{Board, Goal, Size, Slide};
use crate::permutation::{self, Orders, saturate};
use crate::text::check_count;
use crate::word::{Slots, TABLE};
use crate::{Error, Word, text};

/// A board packed into one word. It shows as its numbers joined by spaces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State<W = u64>(pub(super) W);

crate::word::packed_as_word!(State);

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

/// All that a table of distances depends on, in a form that is quick to compare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key {
    goal: u128,
    size: Size,
    is_heavy: bool,
}

impl Key {
    pub(super) fn new(goal: &Board, is_heavy: bool) -> Self {
        Self { goal: u128::pack(goal.tiles()), size: goal.size(), is_heavy }
    }
}

/// The space of slides from one board to another. Each costs 1, unless the tiles are
/// [`heavy`](Self::heavy).
///
/// `W` is the [`Word`] that holds a state. If the goal cannot be reached the space has no start,
/// so every engine answers "unsolvable" at once.
///
/// The index counts only the half of all boards that has the goal's parity. Past 20 cells that
/// does not fit, and the count is `usize::MAX`.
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
    pub(super) key: Key,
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
            targets: [goal, start].map(|end| Target::new(end, false)),
            key: Key::new(goal, false),
        };
        for cell in 0..size.cells() {
            tiles.slides[cell] = Slides::into_cell(size, cell);
            tiles.odd_cells |= u32::from(goal.is_odd_with_blank_at(cell)) << cell;
        }
        Ok(tiles)
    }

    /// Makes a slide cost its tile's number. Each heuristic follows.
    ///
    /// ```
    /// use domains::tiles::{Goal, LinearConflict, Tiles};
    /// use search::AStar;
    ///
    /// let tiles = Tiles::<u64>::new(&"1 2 3 4 5 6 _ 7 8".parse()?, Goal::BlankLast)?.heavy();
    /// assert_eq!(AStar::new(LinearConflict::to_goal()).solve(&tiles)?.cost(), Some(7 + 8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn heavy(mut self) -> Self {
        self.targets = [self.goal, self.start].map(|end| Target::new(&self.board(end), true));
        self.key.is_heavy = true;
        self
    }

    /// Whether a slide costs its tile's number.
    #[inline]
    pub fn is_heavy(&self) -> bool {
        self.key.is_heavy
    }

    #[inline]
    fn cost(&self, tile: u8) -> u16 {
        if self.is_heavy() { tile.into() } else { 1 }
    }

    pub(super) fn board(&self, state: State<W>) -> Board {
        let tiles: Vec<u8> = state.0.slots(self.size.cells()).collect();
        Board::new(self.size, &tiles).expect("a state holds each tile once")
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
            emit(slide.of(tile), State(board ^ ends.times(tile)), self.cost(tile));
        }
    }
}

impl<W: Word> InPlace for Tiles<W> {
    type Undo = ();

    #[inline]
    fn actions(&self, state: &State<W>, last: Option<&Slide>, mut emit: impl FnMut(Slide, u16)) {
        let (blank, before) = match last {
            Some(last) => (last.from(), last.to()),
            None => (state.0.first_zero(), TABLE),
        };
        let slides = &self.slides[blank % TABLE];
        for (slide, _) in &slides.list[..slides.count] {
            if slide.from() != before {
                let tile = state.0.slot(slide.from());
                emit(slide.of(tile), self.cost(tile));
            }
        }
    }

    #[inline]
    fn apply(&self, state: &mut State<W>, slide: &Slide) {
        state.0 = state.0 ^ W::only(slide.from(), slide.tile()) ^ W::only(slide.to(), slide.tile());
    }

    #[inline]
    fn undo(&self, state: &mut State<W>, slide: &Slide, (): ()) {
        self.apply(state, slide);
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
