//! A state space made of closures.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::model::{Cost, Failure, StateSpace};

/// A [`StateSpace`] made of closures by [`space`]. Each of its methods adds a part `P`, which is a
/// rule or a capability, to the space `S` so far.
#[derive(Clone)]
pub struct Space<S, P = ()> {
    pub(super) base: S,
    pub(super) part: P,
}

impl<S> Space<S> {
    /// Any model as a `Space`, so that it can be given further parts.
    pub fn of(model: S) -> Self {
        Self { base: model, part: () }
    }
}

debug_fields!([S, P] Space<S, P>);

// The crate does not export these, so they are free to change.
#[derive(Clone, Debug)]
pub struct Closures<T, M, G> {
    /// One start needs no allocation, which a tiny search would feel.
    first: T,
    others: Vec<T>,
    moves: M,
    is_goal: G,
}
#[derive(Clone, Debug)]
pub struct Listed<M>(M);
#[derive(Clone, Debug)]
pub struct Emitted<M, A, C>(M, PhantomData<fn(A, C)>);
#[derive(Clone, Debug)]
pub struct Tried<M>(M, Failure);

/// A move as the closure of [`space`] gives it.
#[diagnostic::on_unimplemented(
    message = "a move must be `(action, next, cost)` with a next state of type `{T}`, but is `{Self}`",
    label = "should give `(action, {T}, cost)`",
    note = "write `()` for an action that does not matter, or pass `(next, cost)` pairs to `search::dijkstra`"
)]
pub trait Triple<T> {
    type Action;
    type Cost;

    fn parts(self) -> (Self::Action, T, Self::Cost);
}

impl<A, T, C> Triple<T> for (A, T, C) {
    type Action = A;
    type Cost = C;

    #[inline(always)]
    fn parts(self) -> Self {
        self
    }
}

fn of<T, M, G>(first: T, moves: M, is_goal: G) -> Space<Closures<T, M, G>> {
    Space::of(Closures { first, others: Vec::new(), moves, is_goal })
}

/// Describes a puzzle without a trait: its start, the `(action, next, cost)` moves out of a state,
/// and its goal test.
///
/// ```
/// use search::{Bfs, space};
///
/// let knight = |&(x, y): &(i32, i32)| {
///     let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
///     jumps.map(|(dx, dy)| ((dx, dy), (x + dx, y + dy), 1))
/// };
/// let trip = space((0, 0), knight, |&square| square == (7, 7));
/// assert_eq!(Bfs::new().solve(&trip)?.cost(), Some(6));
/// # Ok::<(), search::Error>(())
/// ```
pub fn space<T, J, M, G>(start: T, moves: M, is_goal: G) -> Space<Closures<T, Listed<M>, G>>
where
    M: Fn(&T) -> J,
    J: IntoIterator<Item: Triple<T>>,
    G: Fn(&T) -> bool,
{
    of(start, Listed(moves), is_goal)
}

/// As [`space`], where `moves` returns a `Result`. Its first error ends the search, and every later
/// one of this space, with an [`Error::Model`](crate::Error::Model) that has it as its source.
///
/// ```
/// use search::{Dijkstra, try_space};
///
/// let tolls = ["4", "five"];
/// let moves = |&at: &usize| tolls[at].parse::<u32>().map(|toll| [((), at + 1, toll)]);
/// assert!(Dijkstra::new().solve(&try_space(0, moves, |&at| at == 2)).is_err());
/// ```
pub fn try_space<T, J, E, M, G>(start: T, moves: M, is_goal: G) -> Space<Closures<T, Tried<M>, G>>
where
    M: Fn(&T) -> Result<J, E>,
    J: IntoIterator<Item: Triple<T>>,
    G: Fn(&T) -> bool,
{
    of(start, Tried(moves, Failure::default()), is_goal)
}

/// As [`space`], where `moves(state, emit)` calls `emit(action, next, cost)` for each move. Nothing
/// is returned, so the moves may borrow from the state, and need no `Vec`.
///
/// ```
/// use search::{Bfs, emitting_space};
///
/// let sort = emitting_space(vec![3, 1, 2], |row, emit| {
///     for at in (1..row.len()).filter(|&at| row[at - 1] > row[at]) {
///         let mut next = row.clone();
///         next.swap(at - 1, at);
///         emit(at, next, 1);
///     }
/// }, |row| row.is_sorted());
/// assert_eq!(Bfs::new().solve(&sort)?.cost(), Some(2));
/// # Ok::<(), search::Error>(())
/// ```
pub fn emitting_space<T, A, C, M, G>(
    start: T,
    moves: M,
    is_goal: G,
) -> Space<Closures<T, Emitted<M, A, C>, G>>
where
    M: Fn(&T, &mut dyn FnMut(A, T, C)),
    G: Fn(&T) -> bool,
{
    of(start, Emitted(moves, PhantomData), is_goal)
}

impl<T, M, G> Space<Closures<T, M, G>> {
    /// Adds further starts.
    #[must_use]
    pub fn and_starts(mut self, starts: impl IntoIterator<Item = T>) -> Self {
        self.base.others.extend(starts);
        self
    }
}

/// The ways in which a closure can give the moves out of a state `T`.
pub trait Source<T> {
    type Action;
    type Cost;

    fn moves(&self, state: &T, emit: impl FnMut(Self::Action, T, Self::Cost));

    #[inline]
    fn failure(&self) -> Option<&Failure> {
        None
    }
}

#[inline(always)]
pub(crate) fn emit_all<X, A, T, C>(
    moves: impl IntoIterator<Item = X>,
    read: impl Fn(X) -> (A, T, C),
    mut emit: impl FnMut(A, T, C),
) {
    // `for_each` is a little quicker where it is inlined, but behind a `map` it often is not, and
    // a small search then takes up to half as long again.
    for one in moves {
        let (action, next, cost) = read(one);
        emit(action, next, cost);
    }
}

impl<T, X: Triple<T>, J: IntoIterator<Item = X>, M: Fn(&T) -> J> Source<T> for Listed<M> {
    type Action = X::Action;
    type Cost = X::Cost;

    #[inline(always)]
    fn moves(&self, state: &T, emit: impl FnMut(X::Action, T, X::Cost)) {
        emit_all(self.0(state), X::parts, emit);
    }
}

impl<T, A, C, M: Fn(&T, &mut dyn FnMut(A, T, C))> Source<T> for Emitted<M, A, C> {
    type Action = A;
    type Cost = C;

    #[inline(always)]
    fn moves(&self, state: &T, mut emit: impl FnMut(A, T, C)) {
        self.0(state, &mut emit);
    }
}

impl<T, X: Triple<T>, J: IntoIterator<Item = X>, E, M: Fn(&T) -> Result<J, E>> Source<T>
    for Tried<M>
where
    E: Into<Box<dyn std::error::Error + Send + Sync>>,
{
    type Action = X::Action;
    type Cost = X::Cost;

    #[inline(always)]
    fn moves(&self, state: &T, emit: impl FnMut(X::Action, T, X::Cost)) {
        self.1.attempt(|| self.0(state).map(|moves| emit_all(moves, X::parts, emit)));
    }

    #[inline]
    fn failure(&self) -> Option<&Failure> {
        Some(&self.1)
    }
}

impl<T, M, G> StateSpace for Closures<T, M, G>
where
    T: Clone + Eq + Hash + Debug,
    M: Source<T, Action: Clone + Debug, Cost: Cost>,
    G: Fn(&T) -> bool,
{
    type State = T;
    type Action = M::Action;
    type Cost = M::Cost;

    fn starts(&self) -> impl IntoIterator<Item = T> {
        std::iter::once(&self.first).chain(&self.others).cloned()
    }

    #[inline]
    fn is_goal(&self, state: &T) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn successors(&self, state: &T, emit: impl FnMut(M::Action, T, M::Cost)) {
        self.moves.moves(state, emit);
    }

    #[inline]
    fn failure(&self) -> Option<&Failure> {
        self.moves.failure()
    }
}
