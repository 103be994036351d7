//! Any value of each state of a space without cycles, from the values of its successors.

use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::mem::needs_drop;

use super::moves::{Move, Moves, Noted};
use crate::machines::memoized::{Memoized, Policy};
use crate::model::{Error, Halt, StateSpace, refuse_passing};
use crate::run::{Budget, Limits, NO_LIMITS, Observer, Outcome};
use crate::storage::{Dense, Hashed, Layout, Storage, Store, Usage, grow};

/// Memoized DP for any value: a maximum, a probability, a winner. It returns one value for each
/// distinct start, in their order.
///
/// A goal has the value `leaf(goal)`. Any other state has `combine(state, moves)`, where `moves`
/// gives the values of its successors, and is empty at a dead end. [`Fold`] can also stop at a
/// deciding move, show each move's state, and keep the value of every state.
///
/// To count paths, call [`count_paths`](crate::count_paths), which cannot overflow. For other values
/// that may, call [`try_fold`].
///
/// ```
/// use search::{fold, space};
///
/// // The chance that the throws of a die ever add up to just 100.
/// let throws = |&sum: &u32| (1..=6).map(move |pips| (pips, sum + pips, 1));
/// let game = space(0, throws, |&sum| sum >= 100);
/// let chance = fold(&game, |&sum| f64::from(sum == 100), |_, moves| moves.map(|m| m.value / 6.0).sum())?;
/// assert!((chance[0] - 2.0 / 7.0).abs() < 1e-9);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Cycle`], a NaN cost, the model's [failure](StateSpace::failure), or [`Error::Stopped`]
/// if the system has no more memory.
pub fn fold<S: StateSpace, V>(
    space: &S,
    mut leaf: impl FnMut(&S::State) -> V,
    mut combine: impl FnMut(&S::State, Moves<'_, S::Action, S::Cost, V>) -> V,
) -> Result<Vec<V>, Error> {
    try_fold(space, |goal| Ok(leaf(goal)), |state, moves| Ok(combine(state, moves)))
}

/// A [`fold`] whose functions can fail. [`Error::model`] wraps an error of your own.
///
/// ```
/// use search::{Error, space, try_fold};
///
/// // The largest product of whole numbers that add up to `sum`.
/// let largest = |sum: u64| {
///     let parts = space(sum, |&left| (1..=left).map(move |part| (part, left - part, 0)), |&left| left == 0);
///     try_fold(&parts, |_| Ok(1), |_, mut moves| {
///         moves.try_fold(0, |most: u64, m| Some(most.max(m.action.checked_mul(*m.value)?))).ok_or(Error::Overflow)
///     })
/// };
/// assert_eq!((largest(10), largest(200)), (Ok(vec![36]), Err(Error::Overflow)));
/// ```
///
/// # Errors
///
/// The first error of `leaf` or `combine`, or as [`fold`].
pub fn try_fold<S: StateSpace, V>(
    space: &S,
    leaf: impl FnMut(&S::State) -> Result<V, Error>,
    combine: impl FnMut(&S::State, Moves<'_, S::Action, S::Cost, V>) -> Result<V, Error>,
) -> Result<Vec<V>, Error> {
    let decides = |_: &S::State, _: Move<'_, S::Action, S::Cost, V>| false;
    let folding =
        Folding { leaf, combine, decides, values: Vec::new(), shown: PhantomData::<Nothing> };
    Ok(folding.run::<S, Hashed>(space, &NO_LIMITS, None)?.complete()?.into_starts())
}

/// A [`fold`] that can stop at a deciding move, shows each move's state, and keeps its table.
///
/// ```
/// use search::{Fold, space};
///
/// // Two players take 1, 3 or 4 stones in turn, and whoever cannot has lost.
/// let takes = |&n: &u32| [1, 3, 4].into_iter().filter_map(move |k| Some((k, n.checked_sub(k)?, 0)));
/// let game = space(1000, takes, |_| false);
///
/// // A state's value is the move that wins, if there is one.
/// let winning = Fold::new(&game, |_| None, |_, mut moves| Some(*moves.find(|m| m.value.is_none())?.action))
///     .until(|_, m| m.value.is_none())
///     .run()?;
/// assert_eq!(winning.get(&game, &1000), Some(&Some(4)));
/// assert_eq!(winning.get(&game, &996), Some(&None));
/// # Ok::<(), search::Error>(())
/// ```
#[must_use = "a fold does nothing until it is run"]
pub struct Fold<'a, S, L, F, D = (), K = Hashed> {
    space: &'a S,
    leaf: L,
    combine: F,
    decides: D,
    layout: PhantomData<K>,
}

type MoveOf<'a, S, V> =
    Move<'a, <S as StateSpace>::Action, <S as StateSpace>::Cost, V, <S as StateSpace>::State>;
type MovesOf<'a, S, V> =
    Moves<'a, <S as StateSpace>::Action, <S as StateSpace>::Cost, V, <S as StateSpace>::State>;

impl<'a, S: StateSpace, L, F> Fold<'a, S, L, F> {
    /// A fold in which a goal has the value `leaf(goal)`, and any other state has
    /// `combine(state, moves)`.
    pub fn new<V>(
        space: &'a S,
        mut leaf: L,
        mut combine: F,
    ) -> Fold<
        'a,
        S,
        impl FnMut(&S::State) -> Result<V, Error> + use<S, L, F, V>,
        impl FnMut(&S::State, MovesOf<'_, S, V>) -> Result<V, Error> + use<S, L, F, V>,
        impl FnMut(&S::State, MoveOf<'_, S, V>) -> bool + use<S, L, F, V>,
    >
    where
        L: FnMut(&S::State) -> V,
        F: FnMut(&S::State, MovesOf<'_, S, V>) -> V,
    {
        Fold::try_new(
            space,
            move |goal: &S::State| Ok(leaf(goal)),
            move |state: &S::State, moves: MovesOf<'_, S, V>| Ok(combine(state, moves)),
        )
    }

    /// As [`new`](Self::new), with functions that can fail. Their first error ends the fold.
    pub fn try_new<V>(
        space: &'a S,
        leaf: L,
        combine: F,
    ) -> Fold<'a, S, L, F, impl FnMut(&S::State, MoveOf<'_, S, V>) -> bool + use<S, L, F, V>>
    where
        L: FnMut(&S::State) -> Result<V, Error>,
        F: FnMut(&S::State, MovesOf<'_, S, V>) -> Result<V, Error>,
    {
        let decides = |_: &S::State, _: MoveOf<'_, S, V>| false;
        Fold { space, leaf, combine, decides, layout: PhantomData }
    }
}

impl<'a, S: StateSpace, V, L, F, D, K> Fold<'a, S, L, F, D, K>
where
    L: FnMut(&S::State) -> Result<V, Error>,
{
    /// Stops evaluating a state's moves after the first for which `decides(state, move)` holds.
    /// `combine` then sees the moves up to that one, and what only the others lead to is not visited.
    pub fn until<E>(self, decides: E) -> Fold<'a, S, L, F, E, K>
    where
        E: FnMut(&S::State, Move<'_, S::Action, S::Cost, V, S::State>) -> bool,
    {
        let Self { space, leaf, combine, layout, .. } = self;
        Fold { space, leaf, combine, decides, layout }
    }

    /// The same fold with [`Dense`] storage, for an [`Indexed`](crate::Indexed) space.
    pub fn dense(self) -> Fold<'a, S, L, F, D, Dense> {
        let Self { space, leaf, combine, decides, .. } = self;
        Fold { space, leaf, combine, decides, layout: PhantomData }
    }
}

impl<S: StateSpace, V, L, F, D, K: Storage<S>> Fold<'_, S, L, F, D, K>
where
    L: FnMut(&S::State) -> Result<V, Error>,
    F: FnMut(&S::State, MovesOf<'_, S, V>) -> Result<V, Error>,
    D: FnMut(&S::State, Move<'_, S::Action, S::Cost, V, S::State>) -> bool,
{
    /// Evaluates the starts.
    ///
    /// # Errors
    ///
    /// As [`try_fold`].
    pub fn run(self) -> Result<Folded<S::State, V, K>, Error> {
        self.run_with(&NO_LIMITS, None)?.complete()
    }

    /// As [`run`](Self::run), under `limits` and in sight of `observer`. Heap memory that the values
    /// own does not count toward the limit.
    ///
    /// # Errors
    ///
    /// [`Error::Cycle`], another fault of the model, or the error of a function.
    pub fn run_with(
        self,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
    ) -> Result<Outcome<Folded<S::State, V, K>, S::Cost>, Error> {
        let Self { space, leaf, combine, decides, .. } = self;
        let folding =
            Folding { leaf, combine, decides, values: Vec::new(), shown: PhantomData::<Whole> };
        folding.run(space, limits, observer)
    }
}

impl<S, L, F, D, K> Debug for Fold<'_, S, L, F, D, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fold").finish_non_exhaustive()
    }
}

/// The value `V` of each state `T` that a [`Fold`] visited.
#[derive(Debug)]
pub struct Folded<T, V, K: Layout = Hashed> {
    /// The place of each state's value, since a value need not be `Copy`.
    places: Store<T, Option<u32>, K>,
    values: Vec<V>,
    starts: Vec<u32>,
}

impl<T: Clone + Debug, V, K: Layout> Folded<T, V, K> {
    /// The value of each distinct start, in their order.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = &V> {
        self.starts.iter().map(|&place| &self.values[place as usize])
    }

    /// The value of `state`, or `None` if the fold did not visit it.
    pub fn get<S: StateSpace<State = T>>(&self, space: &S, state: &T) -> Option<&V>
    where
        K: Storage<S>,
    {
        self.values.get(self.places.find(space, state)?.1? as usize)
    }

    /// The number of states visited.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether the space has no start.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    fn into_starts(self) -> Vec<V> {
        let ranks: foldhash::HashMap<_, _> = self.starts.into_iter().zip(0..).collect();
        let mut taken: Vec<_> = (0..ranks.len()).map(|_| None).collect();
        for (place, value) in (0..).zip(self.values) {
            if let Some(&rank) = ranks.get(&place) {
                taken[rank] = Some(value);
            }
        }
        taken.into_iter().flatten().collect()
    }
}

impl<T, V> Folded<T, V> {
    /// Each state and its value, in the order in which the fold first met them.
    pub fn iter(&self) -> impl Iterator<Item = (&T, &V)> {
        self.places
            .iter()
            .filter_map(|(state, &place)| Some((state, &self.values[place? as usize])))
    }
}

/// What a move shows of the state that it leads to.
trait Shown<T> {
    type State;

    fn of(state: &T) -> Self::State;
}

struct Nothing;
struct Whole;

impl<T> Shown<T> for Nothing {
    type State = ();

    #[inline]
    fn of(_: &T) {}
}

impl<T: Clone> Shown<T> for Whole {
    type State = T;

    #[inline]
    fn of(state: &T) -> T {
        state.clone()
    }
}

/// The user's closures as the machine's policy.
struct Folding<V, L, F, D, W> {
    leaf: L,
    combine: F,
    decides: D,
    values: Vec<V>,
    shown: PhantomData<W>,
}

impl<V, L, F, D, W> Folding<V, L, F, D, W> {
    fn run<S: StateSpace, K: Storage<S>>(
        mut self,
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
    ) -> Result<Outcome<Folded<S::State, V, K>, S::Cost>, Error>
    where
        Self: Policy<S, K, Value = u32>,
    {
        Budget::run(space, limits, observer, |budget| {
            refuse_passing(space, "a fold")?;
            let mut machine = Memoized::new();
            machine.start(space, budget)?;
            machine.run(space, budget, &mut self)?;
            let mut seen = foldhash::HashSet::default();
            let starts = machine.starts().filter(|&place| seen.insert(place)).collect();
            Ok(Some(Folded { places: machine.store, values: self.values, starts }))
        })
    }
}

impl<S: StateSpace, K: Layout, V, L, F, D, W: Shown<S::State>> Policy<S, K>
    for Folding<V, L, F, D, W>
where
    L: FnMut(&S::State) -> Result<V, Error>,
    F: FnMut(&S::State, Moves<'_, S::Action, S::Cost, V, W::State>) -> Result<V, Error>,
    D: FnMut(&S::State, Move<'_, S::Action, S::Cost, V, W::State>) -> bool,
{
    type Value = u32;
    type Note = (S::Action, W::State);

    #[inline]
    fn note(action: S::Action, next: &S::State) -> Self::Note {
        (action, W::of(next))
    }

    #[inline]
    fn value(
        &mut self,
        _: &S,
        state: &S::State,
        moves: Option<&[Noted<S::Action, S::Cost, W::State>]>,
    ) -> Result<u32, Halt> {
        let value = match moves {
            Some(moves) => {
                (self.combine)(state, Moves { edges: moves.iter(), values: &self.values })
            }
            None => (self.leaf)(state),
        };
        grow::push(&mut self.values, value?).map(|()| (self.values.len() - 1) as u32)
    }

    #[inline]
    fn decides(&mut self, state: &S::State, edge: &Noted<S::Action, S::Cost, W::State>) -> bool {
        Move::of(edge, &self.values).is_some_and(|last| (self.decides)(state, last))
    }

    fn usage(&self, heap: usize, edges: usize) -> Usage {
        let copies = if needs_drop::<W::State>() { edges } else { 0 };
        Usage::of_slice(&self.values) + Usage::new(0, copies * heap)
    }
}
