//! One call for the common case, with the arguments of the crate pathfinding.

use std::cell::RefCell;
use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::slice::from_ref;

use num_bigint::BigUint;

use super::recursion::count;
use crate::answers::Distances;
use crate::engines::{AStar, BellmanFord, Bfs, Dijkstra, Dp};
use crate::model::{Cost, Error, Gain, Heuristic, Scalar, Space, StateSpace, emit_all};
use crate::run::{Budget, Engine, Solution, SolutionOf};

/// What a state of these calls must be.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a state, which must be `Clone + Eq + Hash + Debug`",
    note = "write `#[derive(Clone, Debug, PartialEq, Eq, Hash)]` on it"
)]
pub trait State: Clone + Eq + Hash + Debug {}

impl<T: Clone + Eq + Hash + Debug> State for T {}

/// A move that has a cost.
#[diagnostic::on_unimplemented(
    message = "a move must be a state and a cost, `({T}, cost)`, but is `{Self}`",
    label = "should give `({T}, cost)`",
    note = "moves without a cost are for `search::bfs`, and `(action, next, cost)` is for `search::space`"
)]
pub trait Pair<T> {
    type Cost;

    fn parts(self) -> ((), T, Self::Cost);
}

impl<T, C> Pair<T> for (T, C) {
    type Cost = C;

    #[inline(always)]
    fn parts(self) -> ((), T, C) {
        ((), self.0, self.1)
    }
}

/// Closures that may change what they hold, as a space. No engine that is used here calls one from
/// inside itself, or from another thread.
struct Call<T, I, M, R, G> {
    starts: I,
    moves: RefCell<M>,
    /// Makes an action, a state and a cost of a move. Wrapping the iterator instead would copy it each time.
    read: R,
    is_goal: RefCell<G>,
    state: PhantomData<fn(T)>,
}

fn call<T, I, M, R, G>(starts: I, moves: M, read: R, is_goal: G) -> Call<T, I, M, R, G> {
    let (moves, is_goal) = (RefCell::new(moves), RefCell::new(is_goal));
    Call { starts, moves, read, is_goal, state: PhantomData }
}

impl<T: State, C: Cost, I: AsRef<[T]>, J: IntoIterator, M, R, G> StateSpace for Call<T, I, M, R, G>
where
    M: FnMut(&T) -> J,
    R: Fn(J::Item) -> ((), T, C),
    G: FnMut(&T) -> bool,
{
    type State = T;
    type Action = ();
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = T> {
        self.starts.as_ref().iter().cloned()
    }

    #[inline(always)]
    fn is_goal(&self, state: &T) -> bool {
        self.is_goal.borrow_mut()(state)
    }

    #[inline(always)]
    fn successors(&self, state: &T, emit: impl FnMut((), T, C)) {
        let moves = self.moves.borrow_mut()(state);
        emit_all(moves, &self.read, emit);
    }
}

#[inline(always)]
fn unit<T>(next: T) -> ((), T, u32) {
    ((), next, 1)
}

struct Guess<F>(RefCell<F>);

impl<S: StateSpace, F: FnMut(&S::State) -> S::Cost> Heuristic<S> for Guess<F> {
    #[inline(always)]
    fn estimate(&self, _: &S, state: &S::State) -> Option<S::Cost> {
        Some(self.0.borrow_mut()(state))
    }
}

/// The path that `engine` finds.
#[inline]
fn once<S: StateSpace>(
    mut engine: impl Engine<S>,
    space: &S,
) -> Result<Option<SolutionOf<S>>, Error> {
    let mut budget = Budget::unwatched();
    let found = engine.search(space, &mut budget);
    budget.conclude(space, found)?.finished()
}

/// A path of the fewest moves from `start` to a goal, or `None` if there is none. `next` gives the
/// states that one move leads to, and each move costs 1.
///
/// ```
/// let path = search::bfs(&1_u32, |&n| [n + 1, 2 * n], |&n| n == 10)?.unwrap();
/// assert_eq!((path.states(), path.cost()), (&[1, 2, 4, 5, 10][..], 4));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Replay`] if `next` gives other states when it is asked again for those on the path, or
/// [`Error::Stopped`] if the system has no more memory.
pub fn bfs<T: State, J: IntoIterator<Item = T>>(
    start: &T,
    next: impl FnMut(&T) -> J,
    is_goal: impl FnMut(&T) -> bool,
) -> Result<Option<Solution<T, (), u32>>, Error> {
    once(Bfs::new(), &call(from_ref(start), next, unit, is_goal))
}

/// The cheapest path from `start` to a goal, or `None` if there is none. `moves` gives
/// `(next, cost)` pairs.
///
/// ```
/// let path = search::dijkstra(&1_u32, |&n| [(n + 1, 1.5), (2 * n, 2.0)], |&n| n == 10)?.unwrap();
/// assert_eq!((path.states(), path.cost()), (&[1, 2, 4, 5, 10][..], 7.0));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
///
/// As [`bfs`]; a cost that is NaN or negative; or an overflow that may hide the answer.
pub fn dijkstra<T: State, C: Cost, J: IntoIterator<Item: Pair<T, Cost = C>>>(
    start: &T,
    moves: impl FnMut(&T) -> J,
    is_goal: impl FnMut(&T) -> bool,
) -> Result<Option<Solution<T, (), C>>, Error> {
    once(Dijkstra::new(), &call(from_ref(start), moves, Pair::parts, is_goal))
}

/// As [`dijkstra`], and sooner, given an `estimate` of the cost from a state to a goal. The path is
/// the cheapest if that never overestimates.
///
/// ```
/// let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, 1));
/// let path = search::astar(&(0, 0), steps, |&(x, y)| x.abs_diff(3) + y.abs_diff(4), |&at| at == (3, 4))?;
/// assert_eq!(path.unwrap().cost(), 7);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
///
/// As [`dijkstra`], or an estimate that is NaN.
pub fn astar<T: State, C: Cost, J: IntoIterator<Item: Pair<T, Cost = C>>>(
    start: &T,
    moves: impl FnMut(&T) -> J,
    estimate: impl FnMut(&T) -> C,
    is_goal: impl FnMut(&T) -> bool,
) -> Result<Option<Solution<T, (), C>>, Error> {
    once(
        AStar::new(Guess(RefCell::new(estimate))),
        &call(from_ref(start), moves, Pair::parts, is_goal),
    )
}

/// Lists lazily the states that `starts` lead to, nearest first, each with its number of moves. The
/// list owns `next`, so it can be returned from a function. After an error it ends.
///
/// ```
/// let near: Result<Vec<_>, _> = search::reach([0, 10], |&n: &u32| [n + 1]).take(4).collect();
/// assert_eq!(near?, [(0, 0), (10, 0), (1, 1), (11, 1)]);
/// # Ok::<(), search::Error>(())
/// ```
pub fn reach<
    'a,
    T: State + 'a,
    J: IntoIterator<Item = T> + 'a,
    I: IntoIterator<Item = T>,
    N: FnMut(&T) -> J + 'a,
>(
    starts: I,
    next: N,
) -> impl Iterator<Item = Result<(T, u32), Error>> + use<'a, T, J, I, N> {
    Bfs::new().explore::<'a>(call(Vec::from_iter(starts), next, unit, |_: &T| false))
}

/// The least cost from `starts` to every state that they lead to. `moves` gives `(next, cost)` pairs.
///
/// ```
/// let costs = search::distances([0_u32], |&n| (n < 6).then_some((n + 2, 3)))?;
/// assert_eq!((costs.cost_to(&4), costs.states_to(&4)), (Some(6), Some(vec![0, 2, 4])));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
///
/// A cost that is NaN or negative, an overflow that may hide a state, or [`Error::Stopped`] if the
/// system has no more memory.
pub fn distances<T: State, C: Cost, J: IntoIterator<Item: Pair<T, Cost = C>>>(
    starts: impl IntoIterator<Item = T>,
    moves: impl FnMut(&T) -> J,
) -> Result<Distances<T, C>, Error> {
    Dijkstra::new().distances(&call(Vec::from_iter(starts), moves, Pair::parts, |_: &T| false))
}

/// The exact number of paths from `start` to a goal, of any length, in a space without cycles.
///
/// ```
/// let stairs = search::count_paths(&0_u32, |&n| [n + 1, n + 2].into_iter().filter(|&n| n <= 100), |&n| n == 100)?;
/// assert_eq!(stairs.to_string(), "573147844013817084101");
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Cycle`], or [`Error::Stopped`] if the system has no more memory.
pub fn count_paths<T: State, J: IntoIterator<Item = T>>(
    start: &T,
    next: impl FnMut(&T) -> J,
    is_goal: impl FnMut(&T) -> bool,
) -> Result<BigUint, Error> {
    count(&call(from_ref(start), next, unit, is_goal))
}

/// The path from `start` that gains most. It may end anywhere, so it needs no goal, and it visits
/// every state, so it needs no bound. `moves` gives `(next, gain)` pairs.
///
/// ```
/// let best = search::maximise(&0, |&day: &usize| [18, -5, 2].get(day).map(|&gain| (day + 1, gain)))?;
/// assert_eq!((best.cost().0, best.states()), (18, &[0, 1][..]));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::NegativeCycle`] if each round of a cycle gains more, a gain that is NaN, an overflow,
/// or [`Error::Stopped`] if the system has no more memory.
pub fn maximise<T: State, C: Scalar, J: IntoIterator<Item: Pair<T, Cost = C>>>(
    start: &T,
    moves: impl FnMut(&T) -> J,
) -> Result<Solution<T, (), Gain<C>>, Error> {
    let gain = |one: J::Item| {
        let ((), next, gain) = one.parts();
        ((), next, Gain(gain))
    };
    let space = Space::of(call(from_ref(start), moves, gain, |_: &T| false)).ending_anywhere();
    match Dp::new().solve(&space) {
        Err(Error::Cycle { .. }) => BellmanFord::new().solve(&space)?.complete(),
        outcome => outcome?.complete(),
    }
}
