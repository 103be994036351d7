//! What a model implements: one required trait, and a trait for each further capability.

use std::fmt::Debug;
use std::hash::Hash;

use crate::model::{Cost, Failure, owned_bytes};

/// A puzzle, described as states and the moves between them.
///
/// A path is a sequence of moves from a start, and it ends at the first goal that it meets.
///
/// Three methods are required. The provided ones state *rules*, by which an engine searches less
/// when it is asked to. An engine may always ignore a rule, and the checker tests every one.
///
/// ```
/// use search::{Bfs, StateSpace};
///
/// /// Reach a number from 1 by doubling and adding one.
/// struct Reach(u32);
///
/// impl StateSpace for Reach {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn starts(&self) -> impl IntoIterator<Item = u32> {
///         [1]
///     }
///     fn is_goal(&self, n: &u32) -> bool {
///         *n == self.0
///     }
///     fn successors(&self, n: &u32, mut emit: impl FnMut(&'static str, u32, u32)) {
///         emit("double", n * 2, 1);
///         emit("add one", n + 1, 1);
///     }
/// }
///
/// assert_eq!(Bfs::new().solve(&Reach(10))?.cost(), Some(4));
/// # Ok::<(), search::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state space",
    note = "implement `search::StateSpace` for it, or build a space from closures with `search::space`"
)]
pub trait StateSpace {
    /// A position of the puzzle. Small states without heap data search fastest.
    type State: Clone + Eq + Hash + Debug;
    /// The name of a move. Searches store none, so it may be as descriptive as is useful.
    type Action: Clone + Debug;
    /// What a move costs.
    type Cost: Cost;

    /// The states that a path may begin in.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Whether a path ends in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `emit(action, next, cost)` for each move out of `state`.
    ///
    /// Every call must give the same moves in the same order, because engines call it again to
    /// recover a path's actions. A move of infinite cost is no move.
    fn successors(
        &self,
        state: &Self::State,
        emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    );

    /// The state that stands for the class of `state`, where states fall into classes that are
    /// alike, such as the reflections of a board. `None` lets `state` stand for itself.
    ///
    /// An engine that is built [`with_symmetry`](crate::Solver::with_symmetry) stores one state a
    /// class, and still returns a path of the real puzzle. States of one class must all be goals or
    /// all not, be in one stage, and have moves of the same costs into the same classes.
    #[inline]
    fn canonical(&self, state: &Self::State) -> Option<Self::State> {
        let _ = state;
        None
    }

    /// How many states the class of `state` has. A census needs it to count real states.
    #[inline]
    fn class_size(&self, state: &Self::State) -> Option<u64> {
        let _ = state;
        None
    }

    /// What two states must share for one to [dominate](Self::dominates) the other. A state
    /// without a key is compared with no other.
    #[inline]
    fn dominance_key(&self, state: &Self::State) -> Option<impl Hash + Eq> {
        let _ = state;
        None::<()>
    }

    /// Whether each way from `b` to a goal has a counterpart from `a` that costs no more and has no
    /// more moves. It is asked only of states with equal [keys](Self::dominance_key).
    ///
    /// An engine that is built [`with_dominance`](crate::Solver::with_dominance) drops a state if
    /// one that dominates it was reached at no greater cost.
    #[inline]
    fn dominates(&self, a: &Self::State, b: &Self::State) -> bool {
        a == b
    }

    /// The stage of `state`, in a space where every move leads from one stage to the next.
    #[inline]
    fn stage(&self, state: &Self::State) -> Option<usize> {
        let _ = state;
        None
    }

    /// Whether a path may go on from a goal, and end at any goal that it meets. That matters only
    /// where going on can pay, with gains or negative costs. If every state is a goal, a path may
    /// then end anywhere.
    #[inline]
    fn passes_goals(&self) -> bool {
        false
    }

    /// Where the model notes that it has failed, if it can. A search of a model that has failed
    /// ends with that error, whatever it found.
    #[inline]
    fn failure(&self) -> Option<&Failure> {
        None
    }

    /// The heap memory that `state` owns, which counts toward the memory limit. By default it is
    /// estimated from the bytes that the state hashes, which overstates data that states share.
    #[inline]
    fn heap_bytes(&self, state: &Self::State) -> usize {
        owned_bytes(state)
    }

    /// A NaN cost or else a negative one, with the state that its move leaves, if the model knows
    /// of one without a search.
    ///
    /// An engine sees only the moves that it generates, and a negative cost beyond them can make
    /// its answer wrong. With this method, an engine that cannot take the cost refuses at once.
    fn suspect_cost(&self) -> Option<(Self::State, Self::Cost)> {
        None
    }
}

/// Whether `a` is `b`, or has its key and dominates it.
#[inline]
pub(crate) fn is_no_worse<S: StateSpace>(space: &S, a: &S::State, b: &S::State) -> bool {
    let (ours, theirs) = (space.dominance_key(a), space.dominance_key(b));
    ours == theirs && ((ours.is_some() && space.dominates(a, b)) || a == b)
}

/// A space that can be searched backward from its goals.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backward",
    note = "implement `search::Reversible` for it: `goals` and `predecessors`"
)]
pub trait Reversible: StateSpace {
    /// Every state for which [`is_goal`](StateSpace::is_goal) holds.
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;

    /// Calls `emit(previous, cost)` for each move from `previous` into `state`.
    fn predecessors(&self, state: &Self::State, emit: impl FnMut(Self::State, Self::Cost));
}

/// A space whose states have compact numbers, so that an array can replace the hash table.
///
/// Call `.dense()` on an engine to use it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no index, which dense storage needs",
    note = "implement `search::Indexed` for it: `index_count` and `index`; or drop `.dense()`"
)]
pub trait Indexed: StateSpace {
    /// A number above every index.
    fn index_count(&self) -> usize;

    /// The number of `state`. Two states with one index are
    /// [`Error::IndexCollision`](crate::Error::IndexCollision). To merge states that are alike, see
    /// [`canonical`](StateSpace::canonical).
    fn index(&self, state: &Self::State) -> usize;
}

/// An [`Indexed`] space that can turn an index back into its state.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot turn an index back into a state",
    note = "implement `search::Enumerable` for it: `state_at`, the inverse of `Indexed::index`"
)]
pub trait Enumerable: Indexed {
    /// The state with this index. It is called only with values that [`Indexed::index`] gave, in this
    /// run or in the one that saved a pattern database.
    fn state_at(&self, index: usize) -> Self::State;
}

/// A promise that every move can be undone by one move.
///
/// A census of such a space can forget all but its last layers.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not promise that every move can be undone",
    note = "if it is so, write `impl search::Undirected for YourSpace {{}}`, or call `.undirected()` on a space of closures"
)]
pub trait Undirected: StateSpace {}
