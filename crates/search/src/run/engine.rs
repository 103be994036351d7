//! What every engine offers.

use crate::model::{Error, Halt, Heuristic, StateSpace};
use crate::run::{Budget, Limits, NO_LIMITS, Observer, OutcomeOf, SolutionOf};
use crate::storage::Usage;

/// A search algorithm for the space `S`.
///
/// An engine is a value that keeps its allocations between calls, so reuse one for many queries.
/// The trait is dyn-compatible, so an engine can be chosen at run time.
///
/// # Writing one
///
/// Only [`search`](Self::search) is required. This is depth-first search:
///
/// ```
/// use search::stores::{NodeId, Store};
/// use search::{Budget, Engine, Guarantee, Halt, SolutionOf, StateSpace, space};
///
/// struct DepthFirst;
///
/// impl<S: StateSpace> Engine<S> for DepthFirst {
///     fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Result<Option<SolutionOf<S>>, Halt> {
///         let mut parents: Store<S::State, Option<NodeId>> = Store::new();
///         let mut stack = Vec::new();
///         for start in space.starts() {
///             stack.extend(parents.insert(space, start, None)?);
///         }
///         while let Some(handle) = stack.pop() {
///             let (id, _) = parents.node(space, &handle)?;
///             if space.is_goal(parents.state(&handle)) {
///                 return parents.solution(space, id, |parent| parent, Guarantee::None).map(Some);
///             }
///             budget.expand(1, || parents.usage())?;
///             parents.expand(space, &handle, budget, |step, known| {
///                 stack.extend(known.is_none().then(|| step.handle()));
///                 Ok(known.is_none().then_some(Some(id)))
///             })?;
///         }
///         Ok(None)
///     }
/// }
///
/// let line = space(0, |&n: &u32| [((), n + 1, 1)], |&n| n == 5);
/// assert_eq!(DepthFirst.solve(&line)?.cost(), Some(5));
/// # Ok::<(), search::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "this engine cannot search `{S}`",
    note = "its heuristic must be `search::estimate(&space, closure)` or implement `search::Heuristic`; see also what the engine needs of the space and of its cost"
)]
pub trait Engine<S: StateSpace> {
    /// The algorithm itself. It returns `None` only if it has proved that there is no path.
    ///
    /// # Errors
    ///
    /// A stop from `budget`, or a fault of the model.
    fn search(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt>;

    /// Goes on with the search that `budget` last stopped for expansions, time, memory or a cancel
    /// flag. Every engine of this crate can, and [`Search`](crate::Search) runs one in slices.
    ///
    /// # Errors
    ///
    /// As [`search`](Self::search), or by default [`Error::Setting`].
    fn resume(
        &mut self,
        space: &S,
        budget: &mut Budget<'_, S>,
    ) -> Result<Option<SolutionOf<S>>, Halt> {
        let _ = (space, budget);
        Err(Error::Setting("this engine cannot pause: implement `Engine::resume`".into()).into())
    }

    /// What the engine holds after a search, which makes the statistics exact.
    fn usage(&self) -> Usage {
        Usage::default()
    }

    /// The path to the state of the least estimate among those that the last search of `space`
    /// reached, for when it found no goal. Of several such states it takes the cheapest to reach.
    ///
    /// It estimates each stored state once. It is `None` before a search, and if `heuristic` takes
    /// every state for a dead end.
    ///
    /// ```
    /// use search::{AStar, Engine, estimate, space};
    ///
    /// let pier = space(0, |&n: &u32| (n < 5).then_some(("walk", n + 1, 1)), |&n| n == 9);
    /// let distance = estimate(&pier, |n| 9 - n);
    /// let mut engine = AStar::new(distance);
    /// assert_eq!(engine.solve(&pier)?.cost(), None);
    /// assert_eq!(engine.closest(&pier, &distance)?.unwrap().states().last(), Some(&5));
    /// # Ok::<(), search::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Setting`] from an engine that keeps no such paths, or a fault of the model.
    fn closest(
        &self,
        space: &S,
        heuristic: &dyn Heuristic<S>,
    ) -> Result<Option<SolutionOf<S>>, Error> {
        self.closest_with(space, heuristic, &NO_LIMITS)
    }

    /// As [`closest`](Self::closest), under the time, the memory and the cancel flag of `limits`.
    ///
    /// # Errors
    ///
    /// As `closest`, or [`Error::Stopped`].
    fn closest_with(
        &self,
        space: &S,
        heuristic: &dyn Heuristic<S>,
        limits: &Limits,
    ) -> Result<Option<SolutionOf<S>>, Error> {
        let _ = (space, heuristic, limits);
        Err(Error::Setting("this engine keeps no path to the states that it reaches".into()))
    }

    /// Searches for one path, without limits.
    ///
    /// # Errors
    ///
    /// A fault of the model, or an overflow that may hide the answer. Finding no path is an
    /// [`Outcome`](crate::Outcome), not an error.
    fn solve(&mut self, space: &S) -> Result<OutcomeOf<S>, Error> {
        self.solve_with(space, &NO_LIMITS, None)
    }

    /// Searches for one path, under `limits` and in sight of `observer`.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve). Reaching a limit is an [`Outcome`](crate::Outcome), not an error.
    fn solve_with(
        &mut self,
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
    ) -> Result<OutcomeOf<S>, Error> {
        drive(space, limits, observer, &mut |budget| {
            let result = self.search(space, budget);
            budget.record(self.usage());
            result
        })
    }
}

/// What surrounds every search for one path. It is compiled once for a space, not for each engine.
#[inline(never)]
fn drive<S: StateSpace>(
    space: &S,
    limits: &Limits,
    observer: Option<&mut dyn Observer<S>>,
    search: &mut dyn FnMut(&mut Budget<'_, S>) -> Found<S>,
) -> Result<OutcomeOf<S>, Error> {
    let mut budget = Budget::new(limits, observer);
    let result = Budget::refuse_known_nan(space).and_then(|()| search(&mut budget));
    budget.conclude(space, result)
}

macro_rules! engine_pointers {
    ($($pointer:ty),*) => {$(
        impl<S: StateSpace, E: Engine<S> + ?Sized> Engine<S> for $pointer {
            fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
                E::search(self, space, budget)
            }

            fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
                E::resume(self, space, budget)
            }

            fn usage(&self) -> Usage {
                E::usage(self)
            }

            fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, limits: &Limits) -> Nearest<S> {
                E::closest_with(self, space, heuristic, limits)
            }
        }
    )*};
}

engine_pointers!(&mut E, Box<E>);

/// What a search for one path gives.
pub(crate) type Found<S> = Result<Option<SolutionOf<S>>, Halt>;
/// What a look for the closest state gives.
pub(crate) type Nearest<S> = Result<Option<SolutionOf<S>>, Error>;
