//! Expanding several states at once, so that the cache misses of their moves overlap.
//!
//! The closures from the model's `emit` down to the store are inlined by force, here and in the
//! loops above. A model calls `emit` from many places, and the compiler would not inline it.

use std::borrow::Borrow;
use std::fmt::Debug;
use std::marker::PhantomData;

use crate::model::{Direction, Forward, Halt, StateSpace, each_move};
use crate::run::Budget;
use crate::storage::{Handle, Layout, Step, Storage, Store, Usage, grow};

/// A batch ends early after this many moves, so that the limits are not out of sight for long.
const MOST_MOVES: usize = 1024;

/// Expands states of a [`Store`] in batches, which in a large search is about twice as fast as
/// [`Store::expand`]. The built-in engines run on the same code.
///
/// It also asks the [`Budget`] for leave, counts the work and tells the observer. Keep one for the
/// whole search. This is breadth-first search, with each state's depth as its node:
///
/// ```
/// use search::stores::{Expander, Store};
/// use search::{Budget, Limits, Usage, space};
///
/// let tree = space(1, |&n: &u32| [2 * n, 2 * n + 1].map(|m| ((), m % 1000, 1)), |_| false);
/// let outcome = Budget::run(&tree, &Limits::none(), None, |budget| {
///     let (mut depths, mut expander) = (Store::<u32, u32>::new(), Expander::new());
///     let mut layer = vec![(depths.insert(&tree, 1, 0)?.unwrap(), 0)];
///     while !layer.is_empty() {
///         let mut next = Vec::new();
///         expander.expand(&mut depths, &tree, &layer, budget, Usage::default(), |_, depth, step, known| {
///             next.extend(known.is_none().then(|| (step.handle(), depth + 1)));
///             Ok(known.is_none().then_some(depth + 1))
///         })?;
///         layer = next;
///     }
///     Ok(Some(depths.len()))
/// })?;
/// assert_eq!(outcome.solution(), Some(&1000));
/// # Ok::<(), search::Error>(())
/// ```
pub struct Expander<S: StateSpace> {
    waiting: WaitingOf<S, Forward>,
}

default_fields!([S: StateSpace] Expander<S> { waiting });
debug_fields!([S: StateSpace] Expander<S>);

impl<S: StateSpace> Expander<S> {
    /// An expander for the space `S`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Expands `parents` in order. Each is a handle and a note of the engine's, such as its cost.
    /// [`Store::batch_size`] of them are enough for full speed.
    ///
    /// `visit` gets the budget, the parent's note, each move, and the node that its state has, if any. It
    /// returns the node to store for that state, or `None` to leave the store as it is. `held` is
    /// what the engine has in memory besides the store.
    ///
    /// # Errors
    ///
    /// A stop from `budget`, a faulty index, or the first failure of `visit`.
    #[inline(always)]
    pub fn expand<N: Copy, K: Storage<S>, X>(
        &mut self,
        store: &mut Store<S::State, N, K>,
        space: &S,
        mut parents: &[(Handle<S::State, K>, X)],
        budget: &mut Budget<'_, S>,
        held: Usage,
        mut visit: impl FnMut(
            &mut Budget<'_, S>,
            &X,
            Step<'_, S::State, S::Action, S::Cost, K>,
            Option<N>,
        ) -> Result<Option<N>, Halt>,
    ) -> Result<(), Halt> {
        while !parents.is_empty() {
            let count =
                budget.admit(parents.len().min(store.batch_size()), || store.usage() + held)?;
            budget.show(space, store.state(&parents[0].0), None);
            let waits = K::defers(&store.table, false);
            let done = self.waiting.expand::<S, Forward, K, N, _>(
                (store, space, budget),
                &parents[..count],
                waits,
                |_, _, one| Ok(one),
                #[inline(always)]
                |budget, parent, _, step, known| visit(budget, &parent.1, step, known),
            )?;
            parents = &parents[done..];
        }
        Ok(())
    }
}

impl<T: Clone + Debug, N: Copy, K: Layout> Store<T, N, K> {
    /// Generates the successors of `parent`, and counts them in `budget`.
    ///
    /// `visit` gets each move and the node that its state has, if any. It returns the node to
    /// store for that state, or `None` to leave the store as it is.
    #[inline]
    pub fn expand<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        parent: &Handle<T, K>,
        budget: &mut Budget<'_, S>,
        mut visit: impl FnMut(Step<'_, T, S::Action, S::Cost, K>, Option<N>) -> Result<Option<N>, Halt>,
    ) -> Result<(), Halt>
    where
        K: Storage<S>,
    {
        self.expand_with(space, parent, budget, |_, step, known| visit(step, known))
    }

    /// As [`expand`](Self::expand), where `visit` also gets the budget, to [add](Budget::add) costs.
    #[inline]
    pub fn expand_with<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        parent: &Handle<T, K>,
        budget: &mut Budget<'_, S>,
        mut visit: impl FnMut(
            &mut Budget<'_, S>,
            Step<'_, T, S::Action, S::Cost, K>,
            Option<N>,
        ) -> Result<Option<N>, Halt>,
    ) -> Result<(), Halt>
    where
        K: Storage<S>,
    {
        let parents = std::slice::from_ref(parent);
        let visit =
            |budget: &mut Budget<'_, S>, _: &_, _: &_, step: Step<'_, _, _, _, _>, known| {
                visit(budget, step, known)
            };
        let waits = K::defers(&self.table, false);
        Waiting::default()
            .expand::<S, Forward, K, N, _>(
                (self, space, budget),
                parents,
                waits,
                |_, _, one| Ok(one),
                visit,
            )
            .map(drop)
    }
}

/// A loop's record of a state that it expands.
pub(crate) trait Parent<T, K: Layout> {
    fn handle(&self) -> &Handle<T, K>;
}

impl<T, K: Layout> Parent<T, K> for Handle<T, K> {
    #[inline(always)]
    fn handle(&self) -> &Self {
        self
    }
}

impl<T, K: Layout, X> Parent<T, K> for (Handle<T, K>, X) {
    #[inline(always)]
    fn handle(&self) -> &Handle<T, K> {
        &self.0
    }
}

/// The moves that have been generated, and wait for their turn at the store. One that holds
/// actions cannot be kept in an engine, whose type does not name them.
#[derive(Debug)]
pub struct Waiting<T, A, C>(Vec<Move<T, A, C>>);

pub(crate) type WaitingOf<S, D> =
    Waiting<<S as StateSpace>::State, <D as Direction<S>>::Action, <S as StateSpace>::Cost>;

#[derive(Debug)]
struct Move<T, A, C> {
    key: u32,
    hint: u32,
    /// The place of its parent in the batch.
    parent: u32,
    action: A,
    state: T,
    cost: C,
}

impl<T, A, C> Default for Waiting<T, A, C> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone + Debug, A, C> Waiting<T, A, C> {
    /// Offers each move of the first `parents`, which `budget` has admitted, to `visit` in order. It
    /// counts the work, and returns the number of those parents.
    ///
    /// `admit` sees each move as it is made, with its parent, and gives what `visit` needs of it.
    /// Unless it `waits`, as the store advises, the move then goes to the store at once.
    #[inline(always)]
    pub(crate) fn expand<
        S: StateSpace<State = T>,
        D: Direction<S>,
        K: Storage<S>,
        N: Copy,
        P: Parent<T, K>,
    >(
        &mut self,
        (store, space, budget): (&mut Store<T, N, K>, &S, &mut Budget<'_, S>),
        parents: &[P],
        waits: bool,
        admit: impl Fn(&mut Budget<'_, S>, &T, (D::Action, T, S::Cost)) -> Result<(A, T, C), Halt>,
        mut visit: impl FnMut(
            &mut Budget<'_, S>,
            &P,
            &K::View<T, N>,
            Step<'_, T, A, C, K>,
            Option<N>,
        ) -> Result<Option<N>, Halt>,
    ) -> Result<usize, Halt> {
        let (table, layout) = (&mut store.table, PhantomData);
        let (mut done, mut moves) = (0, 0);
        while let Some(record) = parents.get(done).filter(|_| moves < MOST_MOVES) {
            moves += if waits {
                let parent = K::state(table, &record.handle().0);
                each_move::<S, D>(
                    space,
                    parent,
                    #[inline(always)]
                    |action, state, cost| {
                        let (action, state, cost) = admit(budget, parent, (action, state, cost))?;
                        let (key, is_known) = K::probe(table, space, &state)?;
                        let waiting =
                            Move { key, hint: u32::MAX, parent: done as u32, action, state, cost };
                        grow::push_if(&mut self.0, !is_known, waiting)
                    },
                )
            } else {
                let parent = K::detached(table, &record.handle().0);
                let parent = parent.borrow();
                each_move::<S, D>(
                    space,
                    parent,
                    #[inline(always)]
                    |action, state, cost| {
                        let (action, state, cost) = admit(budget, parent, (action, state, cost))?;
                        K::offer(
                            table,
                            space,
                            (K::key(space, &state), None),
                            state,
                            #[inline(always)]
                            |view, state, id, known| {
                                let step = Step { parent, action, state, cost, id, layout };
                                visit(budget, record, view, step, known)
                            },
                        )
                    },
                )
            }?;
            done += 1;
        }
        if waits {
            // Each pass fetches what the next one reads: first the lines, then the entries.
            K::advance(table, self.0.iter_mut().map(|waiting| (waiting.key, &mut waiting.hint)));
            for Move { key, hint, parent, action, state, cost } in self.0.drain(..) {
                let record = &parents[parent as usize];
                K::offer(
                    table,
                    space,
                    (key as usize, Some(hint)),
                    state,
                    #[inline(always)]
                    |view, state, id, known| {
                        let parent = K::viewed(view, &record.handle().0, state);
                        visit(
                            budget,
                            record,
                            view,
                            Step { parent, action, state, cost, id, layout },
                            known,
                        )
                    },
                )?;
            }
        }
        Ok(budget.settle(parents.len(), (done, moves)))
    }

    /// Drops the moves that a failure has left behind.
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}
