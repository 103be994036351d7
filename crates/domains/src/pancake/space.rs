//! Stacks and flips as a state space.

use std::fmt;

use search::{Enumerable, InPlace, Indexed, Reversible, StateSpace, Undirected};

use super::stack::{Given, HEIGHT, Stack, Touching};
use crate::permutation::{self, Orders, saturate};
use crate::text::check_count;
use crate::{Error, Word, text};

/// A stack packed into one word. It shows as its sizes joined by spaces, top first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State<W = u64>(pub(super) W);

crate::word::packed_as_word!(State);

impl<W: Word> State<W> {
    /// Sizes are stored from zero, so that sixteen fit in nibbles.
    fn of(stack: &Stack) -> Self {
        let from_zero: Vec<u8> = stack.sizes().iter().map(|size| size - 1).collect();
        Self(W::pack(&from_zero))
    }

    /// The sizes, from 1, top first.
    pub fn sizes(self) -> impl Iterator<Item = u8> {
        permutation::unpack(self.0).map(|size| size + 1)
    }
}

impl<W: Word> fmt::Display for State<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_spaced(f, self.sizes())
    }
}

impl<W: Word> fmt::Debug for State<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

/// A move. It shows as `flip 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flip(u8);

impl Flip {
    /// How many pancakes are turned over: two or more.
    #[inline]
    pub fn count(self) -> usize {
        self.0.into()
    }

    /// Every flip of a stack but `last`, which would only undo itself.
    #[inline]
    pub(super) fn each(height: usize, last: Option<&Self>, mut emit: impl FnMut(Self, u16)) {
        // Hidden, or the compiler tests for `None` again at each flip.
        let last = std::hint::black_box(last.map_or(0, |flip| flip.count()));
        for count in 2..height + 1 {
            if count != last {
                emit(Self(count as u8), 1);
            }
        }
    }
}

impl fmt::Display for Flip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "flip {}", self.0)
    }
}

/// The space of flips from one stack to another. Each costs 1, and shorter flips come first.
///
/// `W` is the [`Word`] that holds a state. The index counts all `n!` stacks. Past 20 pancakes that
/// does not fit: the count is `usize::MAX`, and no state has an index below it.
#[derive(Clone, Debug)]
pub struct Pancakes<W: Word = u64> {
    height: usize,
    start: State<W>,
    goal: State<W>,
    orders: Orders,
    given: Given,
    pub(super) touching: [Touching; 2],
}

impl<W: Word> Pancakes<W> {
    /// The problem of sorting `start`, smallest on top.
    ///
    /// # Errors
    ///
    /// If the stack does not fit in `W`.
    pub fn new(start: &Stack) -> Result<Self, Error> {
        Self::between(start, &start.in_order())
    }

    /// The space that starts at the sorted stack, for a census.
    ///
    /// # Errors
    ///
    /// If `height` is zero or does not fit in `W`.
    pub fn solved(height: usize) -> Result<Self, Error> {
        Self::new(&Stack::sorted(height)?)
    }

    /// The problem of turning `start` into `goal`.
    ///
    /// # Errors
    ///
    /// If the stacks differ in their pancakes or do not fit in `W`.
    pub fn between(start: &Stack, goal: &Stack) -> Result<Self, Error> {
        let height = check_count(HEIGHT, start.height(), W::CAPACITY)?;
        if goal.height() != height {
            let cause = format!("the start has {height} pancakes, the goal {}", goal.height());
            return Err(Error::invalid(cause));
        }
        if goal.given != start.given {
            return Err(Error::invalid("the start and the goal have pancakes of other sizes"));
        }
        Ok(Self {
            height,
            start: State::of(start),
            goal: State::of(goal),
            orders: Orders::new(height),
            given: start.given.clone(),
            touching: [goal, start].map(Touching::in_stack),
        })
    }

    /// The number of pancakes.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The stack to begin with.
    pub fn start(&self) -> State<W> {
        self.start
    }

    /// The stack to reach.
    pub fn goal(&self) -> State<W> {
        self.goal
    }

    /// `state` in the sizes that the stack was given in.
    pub fn show(&self, state: &State<W>) -> String {
        self.given.show(state.sizes())
    }
}

impl<W: Word> StateSpace for Pancakes<W> {
    type State = State<W>;
    type Action = Flip;
    type Cost = u16;

    fn starts(&self) -> impl IntoIterator<Item = State<W>> {
        [self.start]
    }

    #[inline]
    fn is_goal(&self, state: &State<W>) -> bool {
        *state == self.goal
    }

    #[inline]
    fn successors(&self, &State(stack): &State<W>, mut emit: impl FnMut(Flip, State<W>, u16)) {
        // Each flip is the one before with one more pancake put on top, so all shifts are constant.
        let (mut flipped, mut rest, mut kept) = (W::from(stack.first()), stack, W::mask_from(1));
        for last in 1..self.height as u8 {
            rest = rest >> W::WIDTH;
            kept = kept << W::WIDTH;
            flipped = flipped << W::WIDTH | W::from(rest.first());
            emit(Flip(last + 1), State(stack & kept | flipped), 1);
        }
    }
}

impl<W: Word> InPlace for Pancakes<W> {
    type Undo = State<W>;

    #[inline]
    fn actions(&self, _: &State<W>, last: Option<&Flip>, emit: impl FnMut(Flip, u16)) {
        Flip::each(self.height, last, emit);
    }

    #[inline]
    fn apply(&self, state: &mut State<W>, flip: &Flip) -> State<W> {
        let (mut flipped, mut kept) = (W::default(), !W::default());
        for size in state.0.slots(flip.count()) {
            (flipped, kept) = (flipped << W::WIDTH | W::from(size), kept << W::WIDTH);
        }
        std::mem::replace(state, State(state.0 & kept | flipped))
    }

    #[inline]
    fn undo(&self, state: &mut State<W>, _: &Flip, before: State<W>) {
        *state = before;
    }
}

impl<W: Word> Reversible for Pancakes<W> {
    fn goals(&self) -> impl IntoIterator<Item = State<W>> {
        [self.goal]
    }

    #[inline]
    fn predecessors(&self, state: &State<W>, mut emit: impl FnMut(State<W>, u16)) {
        self.successors(state, |_, previous, cost| emit(previous, cost));
    }
}

impl<W: Word> Undirected for Pancakes<W> {}

impl<W: Word> Indexed for Pancakes<W> {
    fn index_count(&self) -> usize {
        saturate(self.orders.count())
    }

    #[inline(always)]
    fn index(&self, state: &State<W>) -> usize {
        saturate(state.0.rank(self.height))
    }
}

impl<W: Word> Enumerable for Pancakes<W> {
    #[inline]
    fn state_at(&self, index: usize) -> State<W> {
        State(self.orders.unrank(index as u64, 0).0)
    }
}
