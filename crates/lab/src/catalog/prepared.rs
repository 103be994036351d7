//! Heuristics that are ready for use, and those that are built when first needed.

use std::cell::RefCell;
use std::rc::Rc;

use search::check::Checker;
use search::{Heuristic, InPlace, Incremental, StateSpace};

use super::named::Make;
use super::tuning::Resources;

/// An [`Incremental`] heuristic, whatever its parts.
pub(super) trait Prices<S: StateSpace> {
    fn check<'c>(&'c self, checker: Checker<'c, S>) -> Checker<'c, S>;
}

impl<S: InPlace, H: Incremental<S>> Prices<S> for H {
    fn check<'c>(&'c self, checker: Checker<'c, S>) -> Checker<'c, S> {
        checker.incremental(self)
    }
}

/// A heuristic that is ready for use.
pub(crate) struct Prepared<'a, S: StateSpace> {
    pub(super) heuristic: Rc<dyn Heuristic<S> + 'a>,
    /// The engines that need to know more of the heuristic's type.
    pub(super) engines: Vec<(&'static str, Make<'a, S>)>,
    pub(super) prices: Option<Box<dyn Prices<S> + 'a>>,
}

impl<'a, S: StateSpace> Prepared<'a, S> {
    pub(super) fn new(heuristic: Rc<dyn Heuristic<S> + 'a>) -> Self {
        Self { heuristic, engines: Vec::new(), prices: None }
    }

    /// Tells `checker` of the heuristic.
    pub(crate) fn check<'c>(&'c self, checker: Checker<'c, S>) -> Checker<'c, S> {
        let checker = checker.heuristic(&*self.heuristic);
        self.prices.iter().fold(checker, |checker, prices| prices.check(checker))
    }

    pub(super) fn engine(&self, name: &str) -> Option<&Make<'a, S>> {
        self.engines.iter().find(|known| known.0 == name).map(|known| &known.1)
    }

    /// Serves every instance.
    pub(crate) fn for_all(self) -> Prepare<'a, S>
    where
        S: 'a,
    {
        let shared = Rc::new(self);
        Box::new(move |_, _| Ok(Rc::clone(&shared)))
    }
}

pub(crate) type Prepare<'a, S> =
    Box<dyn Fn(&S, &Resources) -> Result<Rc<Prepared<'a, S>>, search::Error> + 'a>;

/// Calls `build` only when `key` differs from that of the space before.
pub(crate) fn lazily<'a, S: StateSpace + 'a, Key: PartialEq + 'a>(
    key: impl Fn(&S) -> Key + 'a,
    build: impl Fn(&S, &Resources) -> Result<Prepared<'a, S>, search::Error> + 'a,
) -> Prepare<'a, S> {
    // A stop is kept too, or every later instance would run into the same limit again.
    let last = RefCell::new(None);
    Box::new(move |space, resources| {
        let (key, mut last) = (key(space), last.borrow_mut());
        last.take_if(|(known, _)| *known != key);
        last.get_or_insert_with(|| (key, build(space, resources).map(Rc::new))).1.clone()
    })
}
