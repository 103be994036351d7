//! Any value of each state of a space without cycles, from the values of its successors.

use std::marker::PhantomData;

use super::folded::Folded;
use super::folding::{Folding, Nothing, Whole};
use super::moves::{Move, Moves};
use crate::model::{Error, StateSpace};
use crate::run::{Limits, NO_LIMITS, Observer, Outcome};
use crate::storage::{Dense, Hashed, Storage};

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
    let folding = Folding::<S, V, _, _, _, Nothing>::new(leaf, combine, decides);
    Ok(folding.run::<Hashed>(space, &NO_LIMITS, None)?.complete()?.into_starts())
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
        Folding::<S, V, L, F, D, Whole>::new(leaf, combine, decides).run(space, limits, observer)
    }
}

debug_fields!([S, L, F, D, K] Fold<'_, S, L, F, D, K>);
