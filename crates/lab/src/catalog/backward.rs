//! The heuristics of a search that runs backward.

use std::cell::RefCell;

use search::{Cost, Heuristic, StateSpace};

type Boxed<'a, S> = Box<dyn Heuristic<S> + 'a>;

/// The estimate from the start, which changes with the instance while its engine stays.
pub(crate) struct Backward<'a, S: StateSpace> {
    makers: RefCell<Vec<(String, Box<dyn Fn(&S) -> Boxed<'a, S> + 'a>)>>,
    current: RefCell<Option<Boxed<'a, S>>>,
}

impl<S: StateSpace> Default for Backward<'_, S> {
    fn default() -> Self {
        Self { makers: RefCell::default(), current: RefCell::default() }
    }
}

impl<'a, S: StateSpace> Backward<'a, S> {
    pub(crate) fn add(&self, name: &str, make: Box<dyn Fn(&S) -> Boxed<'a, S> + 'a>) {
        self.makers.borrow_mut().push((name.into(), make));
    }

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
