//! The heuristics of a puzzle, and the engines that follow them.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use search::check::Checker;
use search::{
    AStar, AnytimeAStar, Bae, Cost, Ees, Greedy, Heuristic, IdaStar, Limits, Nbs, Reversible,
    Scalar, StateSpace, WeightedAStar,
};

use super::depth_first::Prices;
use super::menu::{Entry, Parameter};
use super::named::{Make, Solver};
use super::{NamedEngine, Setup, Tables};
use crate::Lab;

/// What building a heuristic may use.
pub(crate) struct Resources {
    pub(crate) limits: Limits,
    /// The folder of `--tables`.
    pub(crate) tables: Option<PathBuf>,
}

pub(super) type Prepare<'a, S> =
    Box<dyn Fn(&S, &Resources) -> Result<Rc<Prepared<'a, S>>, search::Error> + 'a>;

/// Calls `build` only when `key` differs from that of the space before.
pub(super) fn lazily<'a, S: StateSpace + 'a, Key: PartialEq + 'a>(
    key: impl Fn(&S) -> Key + 'a,
    build: impl Fn(&S, &Resources) -> Result<Rc<Prepared<'a, S>>, search::Error> + 'a,
) -> Prepare<'a, S> {
    // A stop is kept too, or every later instance would run into the same limit again.
    let last = RefCell::new(None);
    Box::new(move |space, resources| {
        let (key, mut last) = (key(space), last.borrow_mut());
        last.take_if(|(known, _)| *known != key);
        last.get_or_insert_with(|| (key, build(space, resources))).1.clone()
    })
}

/// A heuristic that is ready for use.
pub(crate) struct Prepared<'a, S: StateSpace> {
    pub(crate) heuristic: Rc<dyn Heuristic<S> + 'a>,
    /// The engines that are compiled for the heuristic's own type, since their speed matters most.
    engines: Vec<(&'static str, Make<'a, S>)>,
    pub(super) prices: Option<Box<dyn Prices<S> + 'a>>,
}

impl<'a, S: StateSpace + 'a> Prepared<'a, S> {
    /// A heuristic that brings no engine.
    pub(super) fn new(heuristic: Rc<dyn Heuristic<S> + 'a>) -> Self {
        Self { heuristic, engines: Vec::new(), prices: None }
    }

    /// Brings the engine that [`NamedEngine::of_heuristic`] lists under `name`.
    pub(super) fn with_engine(
        mut self,
        name: &'static str,
        make: impl Fn(&Setup<'a, S>) -> Solver<'a, S> + 'a,
    ) -> Self {
        self.engines.push((name, Box::new(make)));
        self
    }

    /// A heuristic with `branch-and-bound`, its own `astar` and, unless it bounds a gain, `idastar`.
    pub(super) fn of<K: Tables<S>>(heuristic: impl Heuristic<S> + 'a) -> Rc<Self> {
        let (first, second) = {
            let shared = Rc::new(heuristic);
            (Rc::clone(&shared), shared)
        };
        let mut prepared =
            Self::new(first.clone()).with_branch_and_bound().with_engine("astar", move |setup| {
                Solver::all(setup.tune(AStar::new(first.clone()).stored_in::<K>()))
            });
        if const { !S::Cost::MAXIMISES } {
            prepared = prepared.with_engine("idastar", move |setup| {
                Solver::one(IdaStar::new(second.clone()).with_table(setup.transpositions.idastar))
            });
        }
        Rc::new(prepared)
    }
}

impl<'a, S: StateSpace> Prepared<'a, S> {
    /// Tells `checker` of the heuristic.
    pub(crate) fn check<'c>(&'c self, checker: Checker<'c, S>) -> Checker<'c, S> {
        let checker = checker.heuristic(&*self.heuristic);
        self.prices.iter().fold(checker, |checker, prices| prices.check(checker))
    }

    pub(super) fn engine(&self, entry: &Entry) -> Option<&Make<'a, S>> {
        let mut engines = self.engines.iter().rev();
        engines.find(|known| known.0 == entry.name).map(|known| &known.1)
    }
}

/// The estimate from the start, which changes with the instance while its engine stays.
pub(super) struct Backward<'a, S: StateSpace> {
    makers: RefCell<Vec<(String, Box<dyn Fn(&S) -> Box<dyn Heuristic<S> + 'a> + 'a>)>>,
    current: RefCell<Option<Box<dyn Heuristic<S> + 'a>>>,
}

impl<S: StateSpace> Default for Backward<'_, S> {
    fn default() -> Self {
        Self { makers: RefCell::default(), current: RefCell::default() }
    }
}

impl<S: StateSpace> Backward<'_, S> {
    pub(super) fn aim(&self, name: &str, space: &S) {
        let makers = self.makers.borrow();
        let maker = makers.iter().find(|(known, _)| known == name).or(makers.first());
        self.current.replace(maker.map(|(_, make)| make(space)));
    }
}

impl<S: StateSpace> Heuristic<S> for Backward<'_, S> {
    fn estimate(&self, space: &S, state: &S::State) -> Option<S::Cost> {
        let current = self.current.borrow();
        current.as_ref().map_or(Some(S::Cost::ZERO), |current| current.estimate(space, state))
    }
}

pub(super) fn weighted_astar<'a, S: StateSpace, K: Tables<S>>(
    setup: &Setup<'a, S>,
) -> WeightedAStar<Rc<dyn Heuristic<S> + 'a>, S::State, S::Cost, K> {
    let engine =
        setup.tune(WeightedAStar::new(setup.heuristic(), setup.parameter).stored_in::<K>());
    if setup.reopens { engine } else { engine.without_reopening() }
}

struct Closure<F>(F);

impl<S: StateSpace, F: Fn(&S, &S::State) -> S::Cost> Heuristic<S> for Closure<F> {
    #[inline]
    fn estimate(&self, space: &S, state: &S::State) -> Option<S::Cost> {
        Some(self.0(space, state))
    }
}

/// # Heuristics
///
/// A heuristic appears in `--heuristic` under its name, and `--check` checks it. The first one adds
/// `astar`, `weighted-astar`, `anytime-astar`, `ees`, `greedy`, `beam`, `complete-beam`, `idastar`
/// and `branch-and-bound`.
/// Where a cost is no single number, use [`bound`](Self::bound).
impl<'a, S: StateSpace<Cost: Scalar> + 'a, K: Tables<S>> Lab<'a, S, K> {
    /// Adds a heuristic that serves every instance.
    pub fn heuristic(self, name: &str, heuristic: impl Heuristic<S> + 'a) -> Self {
        let prepared = Prepared::of::<K>(heuristic);
        self.with_heuristic(name, Box::new(move |_, _| Ok(Rc::clone(&prepared))))
    }

    /// As [`heuristic`](Self::heuristic), for a function of the space and a state.
    pub fn estimate(self, name: &str, estimate: impl Fn(&S, &S::State) -> S::Cost + 'a) -> Self {
        self.heuristic(name, Closure(estimate))
    }

    /// Adds a heuristic that takes work to build, such as a pattern database.
    ///
    /// `build` is called when an engine first needs it, and again whenever `key` differs from that
    /// of the instance before. So let `key` give all that the heuristic depends on. `build` should
    /// keep to the limits that it is given, return [`search::Error::Stopped`] if it reaches one,
    /// and call [`progress`](crate::progress).
    ///
    /// ```
    /// use search::{Limits, estimate, space};
    ///
    /// let line = |from| space(from, |&n: &usize| [((), n + 1, 1)], |&n| n == 99);
    /// let lab = lab::Lab::new().lazy_heuristic("table", |_| (), |line, _: &Limits| {
    ///     let table: Vec<u32> = (0..100).rev().collect();
    ///     Ok(estimate(line, move |&n| table[n]))
    /// });
    /// let (_, text) = lab.capture("--no-paths", [("far", line(0)), ("near", line(90))])?;
    /// assert!(text.starts_with("far: cost 99"));
    /// # Ok::<(), lab::Error>(())
    /// ```
    pub fn lazy_heuristic<Key: PartialEq + 'a, H: Heuristic<S> + 'a>(
        self,
        name: &str,
        key: impl Fn(&S) -> Key + 'a,
        build: impl Fn(&S, &Limits) -> Result<H, search::Error> + 'a,
    ) -> Self {
        let prepare = lazily(key, move |space, resources| {
            build(space, &resources.limits).map(Prepared::of::<K>)
        });
        self.with_heuristic(name, prepare)
    }

    /// Adds `bae` and `nbs`, which also need an estimate of the cost from the start to a state. `make` gives
    /// that for each instance. It is paired with the heuristic `name`, and the first one added is
    /// also paired with those that have none of their own.
    pub fn heuristic_from_start<H: Heuristic<S> + 'a>(
        self,
        name: &str,
        make: impl Fn(&S) -> H + 'a,
    ) -> Self
    where
        S: Reversible,
    {
        let makers = &self.puzzle.catalog.backward.makers;
        makers.borrow_mut().push((name.into(), Box::new(move |space| Box::new(make(space)))));
        self.with_bidirectional_engines()
    }

    /// Apart from its caller, so that the engines are compiled once for all heuristics.
    fn with_bidirectional_engines(self) -> Self
    where
        S: Reversible,
    {
        let bae = NamedEngine::new("bae", |setup| {
            Bae::new(setup.heuristic(), setup.heuristic_from_start()).stored_in::<K>()
        });
        let nbs = NamedEngine::new("nbs", |setup| {
            Nbs::new(setup.heuristic(), setup.heuristic_from_start()).stored_in::<K>()
        });
        self.with(bae.bidirectional()).with(nbs.bidirectional())
    }

    /// Adds a heuristic, and the engines that follow one.
    pub(super) fn with_heuristic(self, name: &str, prepare: Prepare<'a, S>) -> Self {
        let weighted = NamedEngine::new("weighted-astar", weighted_astar::<S, K>);
        let anytime = NamedEngine::new("anytime-astar", |setup| {
            setup.tune(AnytimeAStar::new(setup.heuristic(), setup.parameter).stored_in::<K>())
        });
        let ees = NamedEngine::new("ees", |setup| Ees::new(setup.heuristic(), setup.parameter));
        self.with_bound(name, prepare)
            .with(weighted.informed().taking(Parameter::Weight(1.5)))
            .with(anytime.informed().taking(Parameter::Weight(2.0)))
            .with(ees.informed().taking(Parameter::Weight(1.5)))
    }
}

/// # Heuristics for any cost
impl<'a, S: StateSpace + 'a, K: Tables<S>> Lab<'a, S, K> {
    /// As [`heuristic`](Self::heuristic), for a cost that is no single number. It adds no weighted
    /// engine. For a [`Gain`](search::Gain), give an optimistic bound on what can still be gained.
    ///
    /// ```
    /// use search::{Gain, estimate, space};
    ///
    /// let picks = space(0, |&n: &u32| [("low", n + 1, Gain(1)), ("high", n + 1, Gain(5))], |&n| n == 3);
    /// let lab = lab::Lab::new().bound("best-case", estimate(&picks, |n| Gain(5 * (3 - n))));
    /// let (_, text) = lab.capture("", [("picks", picks)])?;
    /// assert!(text.starts_with("value 15, optimal"));
    /// # Ok::<(), lab::Error>(())
    /// ```
    pub fn bound(self, name: &str, bound: impl Heuristic<S> + 'a) -> Self {
        let prepared = Prepared::of::<K>(bound);
        self.with_bound(name, Box::new(move |_, _| Ok(Rc::clone(&prepared))))
    }

    /// Lets `--closest` go by `distance` instead of the heuristic. It adds no engine, and need not be
    /// a bound.
    pub fn closest_by(mut self, distance: impl Fn(&S, &S::State) -> S::Cost + 'a) -> Self {
        self.puzzle.distance = Some(Box::new(Closure(distance)));
        self
    }

    /// Without `--heuristic`, uses this one instead of the first.
    pub fn default_heuristic(mut self, name: &str) -> Self {
        self.puzzle.catalog.menu.default_heuristic = Some(name.into());
        self
    }

    /// Adds a heuristic, and the engines that follow one whatever the cost.
    pub(super) fn with_bound(mut self, name: &str, prepare: Prepare<'a, S>) -> Self {
        self.puzzle.catalog.add_heuristic(name, prepare);
        self = self
            .with(NamedEngine::of_heuristic("astar", true))
            .with(NamedEngine::of_heuristic("branch-and-bound", false));
        if const { !S::Cost::MAXIMISES } {
            let greedy =
                NamedEngine::new("greedy", |setup| Greedy::new(setup.heuristic()).stored_in::<K>());
            self = self.with(NamedEngine::of_heuristic("idastar", false)).with(greedy.informed());
        }
        self.with_beams()
    }
}
