//! The questions, each written once for all engines. None needs a trait to be imported.

use std::collections::VecDeque;

use crate::answers::{Distances, Flood, FoundAll, OptimalPathsOf, SolveAll};
use crate::model::{Error, Failure, Heuristic, StateSpace, StopReason, until_error};
use crate::run::{Budget, Engine, Found, Limits, Nearest, Observer, Outcome, OutcomeOf, Status};
use crate::solver::Solver;
use crate::storage::Usage;

impl<E> Solver<E> {
    /// Searches for one path, without limits.
    ///
    /// # Errors
    ///
    /// A fault of the model, or an overflow that may hide the answer. Finding no path is an
    /// [`Outcome`], not an error.
    pub fn solve<S: StateSpace>(&mut self, space: &S) -> Result<OutcomeOf<S>, Error>
    where
        E: Engine<S>,
    {
        Engine::solve(self, space)
    }

    /// As [`solve`](Self::solve), under `limits` and in sight of `observer`.
    ///
    /// # Errors
    ///
    /// As `solve`. Reaching a limit is an [`Outcome`], not an error.
    pub fn solve_with<S: StateSpace>(
        &mut self,
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
    ) -> Result<OutcomeOf<S>, Error>
    where
        E: Engine<S>,
    {
        Engine::solve_with(self, space, limits, observer)
    }

    /// Searches for every best path, to count or list them. [`SolveAll`] also takes limits.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve).
    pub fn solve_all<S: StateSpace>(
        &mut self,
        space: &S,
    ) -> Result<Outcome<OptimalPathsOf<S>, S::Cost>, Error>
    where
        E: SolveAll<S>,
    {
        SolveAll::solve_all(self, space)
    }

    /// The distance from the starts to every reachable state, or under a [cap](crate::Capped) to
    /// those within it. Goals play no part.
    ///
    /// # Errors
    ///
    /// A fault of the model, an overflow that may hide a state, or [`Error::Stopped`] if the system
    /// has no more memory.
    pub fn distances<S: StateSpace>(
        &mut self,
        space: &S,
    ) -> Result<Distances<S::State, E::Distance, E::Layout>, Error>
    where
        E: Flood<S>,
    {
        let mut outcome = Distances::of(&mut self.engine, space, Budget::unwatched())?;
        if outcome.status == Status::Stopped(StopReason::Cost) {
            outcome.status = Status::Solved;
        }
        outcome.complete()
    }

    /// As [`distances`](Self::distances), under `limits` and in sight of `observer`. If it stops,
    /// [`Outcome::best`] has the states that it had settled.
    ///
    /// # Errors
    ///
    /// A fault of the model, or an overflow that may hide a state.
    pub fn distances_with<S: StateSpace>(
        &mut self,
        space: &S,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
    ) -> Result<Outcome<Distances<S::State, E::Distance, E::Layout>, S::Cost>, Error>
    where
        E: Flood<S>,
    {
        Distances::of(&mut self.engine, space, Budget::new(limits, observer))
    }

    /// Lists the reachable states lazily, nearest first, each with its distance from a start. Goals
    /// play no part. After an error the list ends. Pass the space by value for a list that owns it.
    ///
    /// ```
    /// use search::{Dijkstra, space};
    ///
    /// let coins = space(0, |&n: &u32| [((), n + 3, 3), ((), n + 5, 5)], |_| false);
    /// let sums: Result<Vec<_>, _> = Dijkstra::new().explore(&coins).take(5).collect();
    /// assert_eq!(sums?, [(0, 0), (3, 3), (5, 5), (6, 6), (8, 8)]);
    /// # Ok::<(), search::Error>(())
    /// ```
    pub fn explore<'a, S: StateSpace + 'a>(
        self,
        space: S,
    ) -> impl Iterator<Item = Result<(S::State, E::Distance), Error>> + use<'a, S, E>
    where
        E: Flood<S>,
    {
        let (mut engine, mut budget) = (self.engine, Budget::<'a, S>::unwatched());
        let (mut settled, mut scratch, mut has_begun) =
            (VecDeque::new(), Default::default(), false);
        until_error(move || {
            while settled.is_empty() {
                if !std::mem::replace(&mut has_begun, true) {
                    engine.begin(&space, &mut budget)?;
                }
                let goes_on =
                    engine.settle(&space, &mut scratch, &mut budget, |state, _, distance| {
                        settled.push_back((state.clone(), distance));
                        Ok(())
                    });
                if !Failure::of(&space).and(goes_on)? {
                    // This fails if an overflow may have hidden a state.
                    budget.finish::<()>(&space, Ok(None)).map(drop)?;
                    break;
                }
            }
            Ok(settled.pop_front())
        })
    }
}

impl<S: StateSpace, E: Engine<S>> Engine<S> for Solver<E> {
    #[inline]
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        budget.settings = self.settings.within(budget.settings);
        self.engine.search(space, budget)
    }

    #[inline]
    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        budget.settings = self.settings.within(budget.settings);
        self.engine.resume(space, budget)
    }

    fn usage(&self) -> Usage {
        self.engine.usage()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, limits: &Limits) -> Nearest<S> {
        self.engine.closest_with(space, heuristic, limits)
    }
}

impl<S: StateSpace, E: SolveAll<S>> SolveAll<S> for Solver<E> {
    fn search_all(&mut self, space: &S, budget: &mut Budget<'_, S>) -> FoundAll<S> {
        budget.settings = self.settings.within(budget.settings).without_rules();
        self.engine.search_all(space, budget)
    }
}
