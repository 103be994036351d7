//! An engine under a name: what it needs, and how it is made.

use std::fmt;
use std::rc::Rc;

use search::{Engine, Heuristic, SolveAll, Solver, StateSpace};

use super::backward::Backward;
use super::menu::{Entry, Needs, Parameter, Rules};

/// The most bytes of each depth-first engine's table, where the engine's own default will not do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Transpositions {
    pub(crate) idastar: Option<usize>,
    pub(crate) branch_and_bound: Option<usize>,
}

pub(super) enum AnyEngine<'a, S: StateSpace> {
    One(Box<dyn Engine<S> + 'a>),
    All(Box<dyn SolveAll<S> + 'a>),
}

impl<S: StateSpace> AnyEngine<'_, S> {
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
    pub(super) depth_first_rules: Rules,
    pub(super) transpositions: Transpositions,
    pub(super) heuristic: Rc<dyn Heuristic<S> + 'a>,
    pub(super) backward: Rc<Backward<'a, S>>,
}

impl<'a, S: StateSpace> Setup<'a, S> {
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

    /// `engine`, set to use the rules of the model as far as the flags allow.
    pub fn tune<E>(&self, engine: Solver<E>) -> Solver<E> {
        with_rules(engine.staged(), self.rules)
    }

    pub(super) fn tune_idastar<E>(&self, engine: Solver<E>) -> Solver<E> {
        self.tune_depth_first(engine, self.transpositions.idastar)
    }

    pub(super) fn tune_branch_and_bound<E>(&self, engine: Solver<E>) -> Solver<E> {
        self.tune_depth_first(engine, self.transpositions.branch_and_bound)
    }

    fn tune_depth_first<E>(&self, engine: Solver<E>, table: Option<usize>) -> Solver<E> {
        with_rules(table.into_iter().fold(engine, Solver::with_table), self.depth_first_rules)
    }

    pub(super) fn reopening<E>(&self, engine: Solver<E>) -> Solver<E> {
        if self.reopens { engine } else { engine.without_reopening() }
    }

    pub(super) fn count(&self) -> usize {
        self.parameter as usize
    }
}

fn with_rules<E>(engine: Solver<E>, rules: Rules) -> Solver<E> {
    let engine = if rules.dominance { engine.with_dominance() } else { engine };
    if rules.symmetry { engine.with_symmetry() } else { engine }
}

pub(super) type Make<'a, S> = Box<dyn Fn(&Setup<'a, S>) -> AnyEngine<'a, S> + 'a>;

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
    /// `None` for an engine that each heuristic brings.
    pub(super) make: Option<Make<'a, S>>,
}

impl<'a, S: StateSpace> NamedEngine<'a, S> {
    /// An engine that finds one path. `make` is called before the first search, and again when the
    /// heuristic has been rebuilt.
    pub fn new<E: Engine<S> + 'a>(name: &str, make: impl Fn(&Setup<'a, S>) -> E + 'a) -> Self {
        let make: Make<'a, S> = Box::new(move |setup| AnyEngine::One(Box::new(make(setup))));
        Self { entry: Entry::new(name, false), make: Some(make) }
    }

    /// An engine that also serves `--all`, `--count` and `--limit`.
    pub fn finding_all<E: SolveAll<S> + 'a>(
        name: &str,
        make: impl Fn(&Setup<'a, S>) -> E + 'a,
    ) -> Self {
        let make: Make<'a, S> = Box::new(move |setup| AnyEngine::All(Box::new(make(setup))));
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

    /// An engine of which each heuristic brings its own form.
    pub(super) fn of_heuristic(name: &str) -> Self {
        Self { entry: Entry::new(name, false), make: None }.informed()
    }

    pub(super) fn taking(mut self, parameter: Parameter) -> Self {
        self.entry.parameter = parameter;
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
