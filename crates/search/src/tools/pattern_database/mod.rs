//! Pattern databases: exact distances in a smaller space, as a heuristic for a larger one.

mod builder;
#[cfg(feature = "saved-tables")]
mod draft;
mod entry;
#[cfg(feature = "saved-tables")]
mod file;
mod fill;
#[cfg(feature = "saved-tables")]
mod proof;

pub use self::builder::TableBuilder;
use self::entry::Entry;
pub use self::entry::TableCost;
use crate::model::{
    Cost, Enumerable, Error, Heuristic, InPlace, Incremental, Reversible, StateSpace,
};
use crate::run::{Budget, Limits, NO_LIMITS, Observer, Outcome, Workers};
use crate::storage::{Usage, grow};

/// A smaller space that imitates `S`.
///
/// Each goal of `S` must project to a goal. Each move of `S` must either keep its projection or
/// project to a move that costs no more. The database is then a consistent heuristic.
///
/// Databases are *additive* if the costs of a move's projections add up to no more than its own
/// cost. Their [`Sum`](crate::Sum) is then consistent too.
pub trait Abstraction<S: StateSpace>: Reversible + Enumerable {
    /// What is left of `state` in this space.
    fn project(&self, state: &S::State) -> Self::State;
}

/// The cost from every state of an abstract space `A` to its nearest goal, as a [`Heuristic`] for
/// each space that `A` is an [`Abstraction`] of. It holds one cost for each index, up to 2^32.
///
/// A [`TableBuilder`] makes several at once, and keeps them in a folder for the next run.
///
/// ```
/// use search::*;
///
/// /// One dial of a combination lock, which must be turned to 0.
/// struct Dial(usize);
///
/// impl StateSpace for Dial {
///     type State = u8;
///     type Action = ();
///     type Cost = u8;
///     fn starts(&self) -> impl IntoIterator<Item = u8> { [0] }
///     fn is_goal(&self, digit: &u8) -> bool { *digit == 0 }
///     fn successors(&self, digit: &u8, mut emit: impl FnMut((), u8, u8)) { emit((), (digit + 1) % 10, 1) }
/// }
/// impl Reversible for Dial {
///     fn goals(&self) -> impl IntoIterator<Item = u8> { [0] }
///     fn predecessors(&self, digit: &u8, mut emit: impl FnMut(u8, u8)) { emit((digit + 9) % 10, 1) }
/// }
/// impl Indexed for Dial {
///     fn index_count(&self) -> usize { 10 }
///     fn index(&self, digit: &u8) -> usize { *digit as usize }
/// }
/// impl Enumerable for Dial {
///     fn state_at(&self, index: usize) -> u8 { index as u8 }
/// }
/// impl<S: StateSpace<State = [u8; 2]>> Abstraction<S> for Dial {
///     fn project(&self, lock: &[u8; 2]) -> u8 { lock[self.0] }
/// }
///
/// let turns = |&[a, b]: &[u8; 2]| [(0, [(a + 1) % 10, b], 1_u32), (1, [a, (b + 1) % 10], 1)];
/// let lock = space([3, 8], turns, |&digits| digits == [0, 0]);
/// let both = Sum::new([PatternDatabase::build(Dial(0))?, PatternDatabase::build(Dial(1))?]);
/// let outcome = AStar::new(&both).solve(&lock)?;
/// assert_eq!((outcome.cost(), outcome.stats().expanded()), (Some(9), 9));
/// # Ok::<(), search::Error>(())
/// ```
pub struct PatternDatabase<A: StateSpace<Cost: TableCost>> {
    abstraction: A,
    table: Vec<A::Cost>,
}

impl<A: Reversible<Cost: TableCost> + Enumerable + Sync> PatternDatabase<A> {
    /// Searches the whole abstract space backward from its goals.
    ///
    /// # Errors
    ///
    /// An index that is out of range, the abstraction's [failure](StateSpace::failure), or
    /// [`Error::Stopped`] if the table does not fit in memory.
    pub fn build(abstraction: A) -> Result<Self, Error> {
        Self::fill(abstraction, 1, &NO_LIMITS, None)?.complete()
    }

    /// As [`build`](Self::build), on `threads` threads and under `limits`. The observer sees only
    /// progress. The table does not depend on the number of threads.
    ///
    /// # Errors
    ///
    /// An index that is out of range, or [`Error::Setting`] if the threads cannot be had.
    fn fill(
        abstraction: A,
        threads: usize,
        limits: &Limits,
        observer: Option<&mut dyn Observer<A>>,
    ) -> Result<Outcome<Self, A::Cost>, Error> {
        let table = Budget::run(&abstraction, limits, observer, |budget| {
            let (workers, count) = (Workers::new(threads)?, abstraction.index_count());
            budget.check(Usage::new(0, entry::table_bytes::<A::Cost>(count)?))?;
            fill::distances(&abstraction, &workers, 16 * threads, budget).map(Some)
        })?;
        Ok(table.map(|table| Self { abstraction, table }))
    }
}

impl<A: Enumerable<Cost: TableCost>> PatternDatabase<A> {
    /// The abstract space.
    pub fn abstraction(&self) -> &A {
        &self.abstraction
    }

    /// The cost from an abstract state to the nearest goal, or `None` if it reaches none. A state
    /// whose index is out of range gets zero, which misleads no engine.
    #[inline(always)]
    pub fn distance(&self, state: &A::State) -> Option<A::Cost> {
        let cost =
            self.table.get(self.abstraction.index(state)).map_or(A::Cost::ZERO, |&cost| cost);
        (cost != A::Cost::UNREACHED).then_some(cost)
    }

    /// The size of the table in bytes.
    pub fn bytes(&self) -> usize {
        grow::bytes(&self.table)
    }
}

impl<S, A> Heuristic<S> for PatternDatabase<A>
where
    S: StateSpace<Cost: From<A::Cost>>,
    A: Abstraction<S, Cost: TableCost>,
{
    #[inline]
    fn estimate(&self, _: &S, state: &S::State) -> Option<S::Cost> {
        self.distance(&self.abstraction.project(state)).map(Into::into)
    }
}

impl<S, A> Incremental<S> for PatternDatabase<A>
where
    S: InPlace<Cost: From<A::Cost>>,
    A: Abstraction<S, Cost: TableCost>,
{
    type Parts = ();

    fn parts(&self, _: &S, _: &S::State) {}
}

debug_fields!([A: StateSpace<Cost: TableCost>] PatternDatabase<A>);
