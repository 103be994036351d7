//! A search that is run a slice at a time.

use std::mem;
use std::ops::Deref;

use crate::model::{Error, StateSpace};
use crate::run::{
    Budget, Engine, Findings, Limits, Observer, Outcome, OutcomeOf, Solution, Stats, Status,
};

type Ending<S> = Result<OutcomeOf<S>, Error>;

/// One search by the engine `E`, which can pause and go on, as a game needs from frame to frame.
///
/// The slices give the answer that one whole run gives, and repeat no work. `P` is any pointer to
/// the space, such as a reference or an `Rc`. An [`OwnedSearch`] has a type that is easy to name.
///
/// ```
/// use search::{Dijkstra, Limits, Search, space};
///
/// let line = space(0, |&n: &u32| [("step", n + 1, 2)], |&n| n == 25);
/// let mut search = Search::new(Dijkstra::new(), &line);
/// let slice = Limits::none().with_expansions(10);
/// assert_eq!(search.run(&slice)?.lower_bound(), Some(20));
/// assert_eq!(search.run(&slice)?.lower_bound(), Some(40));
/// assert_eq!(search.run(&slice)?.cost(), Some(50));
/// assert!(search.is_finished());
/// # Ok::<(), search::Error>(())
/// ```
pub struct Search<E, P: Deref<Target: StateSpace + Sized>> {
    engine: E,
    space: P,
    /// `None` until the first slice.
    stats: Option<Stats>,
    findings: Findings<P::Target>,
    ending: Option<Ending<P::Target>>,
}

impl<S: StateSpace, E: Engine<S>, P: Deref<Target = S>> Search<E, P> {
    /// A search of `space` that has not begun. Pass `&mut engine` to keep the engine for another.
    pub fn new(engine: E, space: P) -> Self {
        Self { engine, space, stats: None, findings: Findings::default(), ending: None }
    }

    /// Searches on until the answer is known or this slice reaches `limits`. The outcome has the
    /// bound, the best solution and the statistics of all slices so far. Once the search
    /// [is finished](Self::is_finished), every call gives its last outcome again.
    ///
    /// # Errors
    ///
    /// As [`Engine::solve`](crate::Engine::solve).
    pub fn run(&mut self, limits: &Limits) -> Result<OutcomeOf<S>, Error> {
        self.run_with(limits, None)
    }

    /// As [`run`](Self::run), in sight of `observer`.
    ///
    /// # Errors
    ///
    /// As [`Engine::solve`](crate::Engine::solve).
    pub fn run_with(
        &mut self,
        limits: &Limits,
        observer: Option<&mut dyn Observer<S>>,
    ) -> Result<OutcomeOf<S>, Error> {
        if let Some(ending) = &self.ending {
            return ending.clone();
        }
        let mut budget = Budget::new(limits, observer);
        budget.allow_first_steps();
        mem::swap(&mut budget.findings, &mut self.findings);
        let result = match self.stats {
            Some(_) => self.engine.resume(&self.space, &mut budget),
            None => Budget::refuse_known_nan(&*self.space)
                .and_then(|()| self.engine.search(&self.space, &mut budget)),
        };
        budget.record(self.engine.usage());
        let mut result = budget.conclude(&self.space, result);
        mem::swap(&mut budget.findings, &mut self.findings);
        if let Ok(outcome) = &mut result {
            outcome.stats = *self.stats.insert(self.stats.unwrap_or_default().then(outcome.stats));
        }
        if !result
            .as_ref()
            .is_ok_and(|outcome| matches!(outcome.status, Status::Stopped(why) if why.is_pause()))
        {
            self.ending = Some(result.clone());
        }
        result
    }

    /// Whether the search has its answer, has failed, or has stopped for good.
    pub fn is_finished(&self) -> bool {
        self.ending.is_some()
    }

    /// The engine, to ask for its [closest](crate::Engine::closest) path so far.
    pub fn engine(&self) -> &E {
        &self.engine
    }
}

debug_fields!([E, P: Deref<Target: StateSpace + Sized>] Search<E, P>, stats);

/// A [`Search`] that owns its engine and its space, and names only the states `T`, the actions `A`
/// and the costs `C`. So it can be a field of a struct even if the space is made of closures.
///
/// ```
/// use search::{Dijkstra, Limits, OwnedSearch, space};
///
/// struct Walker {
///     way: OwnedSearch<u32, (), u32>,
/// }
///
/// let line = space(0, |&n: &u32| [((), n + 1, 2)], |&n| n == 25);
/// let mut walker = Walker { way: OwnedSearch::new(Dijkstra::new(), line) };
/// assert_eq!(walker.way.run(&Limits::none().with_expansions(10))?.lower_bound(), Some(20));
/// assert_eq!(walker.way.run(&Limits::none())?.cost(), Some(50));
/// # Ok::<(), search::Error>(())
/// ```
pub struct OwnedSearch<T, A, C> {
    slice: Box<dyn FnMut(&Limits) -> Result<Outcome<Solution<T, A, C>, C>, Error> + Send>,
}

impl<T: Send, A: Send, C: Send> OwnedSearch<T, A, C> {
    /// A search of `space` that has not begun.
    pub fn new<S>(engine: impl Engine<S> + Send + 'static, space: S) -> Self
    where
        S: StateSpace<State = T, Action = A, Cost = C> + Send + 'static,
    {
        let mut search = Search::new(engine, Box::new(space));
        Self { slice: Box::new(move |limits| search.run(limits)) }
    }

    /// As [`Search::run`].
    ///
    /// # Errors
    ///
    /// As [`Engine::solve`].
    pub fn run(&mut self, limits: &Limits) -> Result<Outcome<Solution<T, A, C>, C>, Error> {
        (self.slice)(limits)
    }
}

debug_fields!([T, A, C] OwnedSearch<T, A, C>);
