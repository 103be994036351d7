//! An engine under a name: what it needs, and how it is made.

use std::fmt;
use std::rc::Rc;

use search::{Engine, Heuristic, SolveAll, StateSpace};

use super::depth_first::Transpositions;
use super::heuristics::Backward;
use super::menu::{Entry, Needs, Origin, Parameter, Rules};

pub(super) enum Solver<'a, S: StateSpace> {
    One(Box<dyn Engine<S> + 'a>),
    All(Box<dyn SolveAll<S> + 'a>),
}

impl<'a, S: StateSpace> Solver<'a, S> {
    pub(super) fn one(engine: impl Engine<S> + 'a) -> Self {
        Self::One(Box::new(engine))
    }

    pub(super) fn all(engine: impl SolveAll<S> + 'a) -> Self {
        Self::All(Box::new(engine))
    }

    pub(super) fn engine(&mut self) -> &mut dyn Engine<S> {
        match self {
            Self::One(engine) => &mut **engine,
            Self::All(engine) => &mut **engine,
        }
    }
}

/// What the command line has chosen for a [`NamedEngine`].
pub struct Setup<'a, S: StateSpace> {
    pub(super) parameter: f64,
    pub(super) reopens: bool,
    pub(super) rules: Rules,
    pub(super) transpositions: Transpositions,
    pub(super) heuristic: Rc<dyn Heuristic<S> + 'a>,
    pub(super) backward: Rc<Backward<'a, S>>,
}

impl<'a, S: StateSpace> Setup<'a, S> {
    pub(super) fn tune<E>(&self, mut engine: search::Solver<E>) -> search::Solver<E> {
        if self.rules.dominance {
            engine = engine.with_dominance();
        }
        if self.rules.symmetry {
            engine = engine.with_symmetry();
        }
        if self.rules.stages { engine.staged() } else { engine }
    }

    pub(super) fn tune_depth_first<E>(
        &self,
        engine: search::Solver<E>,
        table: usize,
    ) -> search::Solver<E> {
        self.tune(if table == 0 { engine } else { engine.with_table(table) })
    }

    /// The number after the colon, or the default of [`NamedEngine::with_parameter`].
    pub fn parameter(&self) -> f64 {
        self.parameter
    }

    /// The chosen heuristic, for an [`informed`](NamedEngine::informed) engine. Otherwise zero.
    pub fn heuristic(&self) -> Rc<dyn Heuristic<S> + 'a> {
        Rc::clone(&self.heuristic)
    }

    /// The estimate from the start of whichever instance is being searched, for a
    /// [`bidirectional`](NamedEngine::bidirectional) engine. It is zero if the puzzle has none.
    pub fn heuristic_from_start(&self) -> Rc<dyn Heuristic<S> + 'a>
    where
        S: 'a,
    {
        self.backward.clone()
    }
}

pub(super) type Make<'a, S> = Box<dyn Fn(&Setup<'a, S>) -> Solver<'a, S> + 'a>;

/// An engine for [`Lab::with_engine`](crate::Lab::with_engine), which can have all that a built-in
/// one has.
///
/// ```
/// use lab::{Lab, NamedEngine};
/// use search::WeightedAStar;
///
/// let line = search::space(0, |&n: &u32| [((), n + 1, 1)], |&n| n == 9);
/// let mine = NamedEngine::new("mine", |setup| WeightedAStar::new(setup.heuristic(), setup.parameter()));
/// let lab = Lab::new()
///     .estimate("distance", |_, n: &u32| n.abs_diff(9))
///     .with_engine(mine.informed().with_parameter(2.0));
/// let (_, text) = lab.capture("--engine mine:3", [("line", line)])?;
/// assert!(text.starts_with("cost 9, within 3 times the optimum"));
/// # Ok::<(), lab::Error>(())
/// ```
#[must_use]
pub struct NamedEngine<'a, S: StateSpace> {
    pub(super) entry: Entry,
    /// `None` for an engine that each heuristic brings, compiled for its own type.
    pub(super) make: Option<Make<'a, S>>,
}

impl<'a, S: StateSpace> NamedEngine<'a, S> {
    /// An engine that finds one path. `make` is called before the first search, and again when the
    /// heuristic has been rebuilt.
    pub fn new<E: Engine<S> + 'a>(name: &str, make: impl Fn(&Setup<'a, S>) -> E + 'a) -> Self {
        let make: Make<'a, S> = Box::new(move |setup| Solver::one(make(setup)));
        Self { entry: Entry::new(name, false), make: Some(make) }
    }

    /// An engine that also serves `--all`, `--count` and `--limit`.
    pub fn finding_all<E: SolveAll<S> + 'a>(
        name: &str,
        make: impl Fn(&Setup<'a, S>) -> E + 'a,
    ) -> Self {
        let make: Make<'a, S> = Box::new(move |setup| Solver::all(make(setup)));
        Self { entry: Entry::new(name, true), make: Some(make) }
    }

    /// Follows the chosen heuristic, and fits only a puzzle that has one.
    pub fn informed(mut self) -> Self {
        self.entry.needs = Needs::Heuristic;
        self
    }

    /// As [`informed`](Self::informed), and follows the estimate from the start too.
    pub fn bidirectional(mut self) -> Self {
        self.entry.needs = Needs::BothHeuristics;
        self
    }

    /// Takes a finite number after a colon, as in `mine:2`.
    pub fn with_parameter(self, default: f64) -> Self {
        self.taking(Parameter::Number(default))
    }

    /// The engine that [`Prepared::with_engine`](super::Prepared::with_engine) gives each heuristic.
    pub(super) fn of_heuristic(name: &str, finds_all: bool) -> Self {
        Self { entry: Entry::new(name, finds_all), make: None }.informed()
    }

    pub(super) fn taking(mut self, parameter: Parameter) -> Self {
        self.entry.parameter = parameter;
        self
    }

    pub(super) fn of_origin(mut self, origin: Origin) -> Self {
        self.entry.origin = origin;
        self
    }
}

impl<S: StateSpace> fmt::Debug for NamedEngine<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NamedEngine").field("name", &self.entry.name).finish_non_exhaustive()
    }
}

impl<S: StateSpace> fmt::Debug for Setup<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup").field("parameter", &self.parameter).finish_non_exhaustive()
    }
}
