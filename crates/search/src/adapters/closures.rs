//! A state space made of closures.

use std::fmt::{self, Debug};
use std::hash::Hash;

use crate::{Cost, Indexed, Reversible, Staged, StateSpace};

/// A [`StateSpace`] made of closures by [`space`].
///
/// Its methods add capabilities. The last three type parameters hold them, and are `()` until then.
#[derive(Clone)]
pub struct Space<T, M, G, R = (), I = (), L = ()> {
    starts: Starts<T>,
    moves: M,
    is_goal: G,
    reverse: R,
    index: I,
    stage: L,
}

// The crate does not export these three, so they are free to change.
#[derive(Clone, Debug)]
pub struct Reverse<T, P>(Vec<T>, P);
#[derive(Clone, Debug)]
pub struct Index<F>(usize, F);
#[derive(Clone, Debug)]
pub struct Stage<F>(F);

/// One start needs no allocation, which a tiny search would feel.
#[derive(Clone, Debug)]
struct Starts<T> {
    first: T,
    others: Vec<T>,
}

/// Describes a puzzle without a trait: its start, the `(action, next, cost)` moves out of a state,
/// and its goal test.
///
/// ```
/// use search::{Bfs, Engine, space};
///
/// let knight = |&(x, y): &(i32, i32)| {
///     let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
///     jumps.map(|(dx, dy)| ((dx, dy), (x + dx, y + dy), 1))
/// };
/// let trip = space((0, 0), knight, |&square| square == (7, 7));
/// assert_eq!(Bfs::new().solve(&trip)?.cost(), Some(6));
/// # Ok::<(), search::Error>(())
/// ```
pub fn space<T, A, C, J, M, G>(start: T, moves: M, is_goal: G) -> Space<T, M, G>
where
    M: Fn(&T) -> J,
    J: IntoIterator<Item = (A, T, C)>,
    G: Fn(&T) -> bool,
{
    let starts = Starts { first: start, others: Vec::new() };
    Space { starts, moves, is_goal, reverse: (), index: (), stage: () }
}

impl<T, M, G, R, I, L> Space<T, M, G, R, I, L> {
    /// Adds further starts.
    #[must_use]
    pub fn and_starts(mut self, starts: impl IntoIterator<Item = T>) -> Self {
        self.starts.others.extend(starts);
        self
    }

    /// Makes the space [`Reversible`], given all its goals and the `(previous, cost)` moves into a
    /// state.
    pub fn reversible<C, J, P>(
        self,
        goals: impl IntoIterator<Item = T>,
        predecessors: P,
    ) -> Space<T, M, G, Reverse<T, P>, I, L>
    where
        P: Fn(&T) -> J,
        J: IntoIterator<Item = (T, C)>,
    {
        let Self { starts, moves, is_goal, index, stage, .. } = self;
        Space {
            starts,
            moves,
            is_goal,
            reverse: Reverse(goals.into_iter().collect(), predecessors),
            index,
            stage,
        }
    }

    /// Makes the space [`Indexed`], given an index below `count` for each state.
    pub fn indexed<F: Fn(&T) -> usize>(
        self,
        count: usize,
        index: F,
    ) -> Space<T, M, G, R, Index<F>, L> {
        let Self { starts, moves, is_goal, reverse, stage, .. } = self;
        Space { starts, moves, is_goal, reverse, index: Index(count, index), stage }
    }

    /// Makes the space [`Staged`], given the stage of each state.
    pub fn staged<F: Fn(&T) -> usize>(self, stage: F) -> Space<T, M, G, R, I, Stage<F>> {
        let Self { starts, moves, is_goal, reverse, index, .. } = self;
        Space { starts, moves, is_goal, reverse, index, stage: Stage(stage) }
    }
}

impl<T: Debug, M, G, R, I, L> Debug for Space<T, M, G, R, I, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Space").field("starts", &self.starts).finish_non_exhaustive()
    }
}

impl<T, A, C, J, M, G, R, I, L> StateSpace for Space<T, M, G, R, I, L>
where
    T: Clone + Eq + Hash + Debug,
    A: Clone + Debug,
    C: Cost,
    M: Fn(&T) -> J,
    J: IntoIterator<Item = (A, T, C)>,
    G: Fn(&T) -> bool,
{
    type State = T;
    type Action = A;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = T> {
        std::iter::once(&self.starts.first).chain(&self.starts.others).cloned()
    }

    #[inline]
    fn is_goal(&self, state: &T) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn successors(&self, state: &T, mut emit: impl FnMut(A, T, C)) {
        for (action, next, cost) in (self.moves)(state) {
            emit(action, next, cost);
        }
    }
}

impl<T: Clone, C, J, M, G, P, I, L> Reversible for Space<T, M, G, Reverse<T, P>, I, L>
where
    Self: StateSpace<State = T, Cost = C>,
    P: Fn(&T) -> J,
    J: IntoIterator<Item = (T, C)>,
{
    fn goals(&self) -> impl IntoIterator<Item = T> {
        self.reverse.0.iter().cloned()
    }

    #[inline]
    fn predecessors(&self, state: &T, mut emit: impl FnMut(T, C)) {
        for (previous, cost) in (self.reverse.1)(state) {
            emit(previous, cost);
        }
    }
}

impl<T, M, G, R, F: Fn(&T) -> usize, L> Indexed for Space<T, M, G, R, Index<F>, L>
where
    Self: StateSpace<State = T>,
{
    fn index_count(&self) -> usize {
        self.index.0
    }

    #[inline]
    fn index(&self, state: &T) -> usize {
        (self.index.1)(state)
    }
}

impl<T, M, G, R, I, F: Fn(&T) -> usize> Staged for Space<T, M, G, R, I, Stage<F>>
where
    Self: StateSpace<State = T>,
{
    #[inline]
    fn stage(&self, state: &T) -> usize {
        (self.stage.0)(state)
    }
}
