//! A menu, and what makes each engine and heuristic on it.

use std::rc::Rc;

use search::{Heuristic, Limits, Observer, Outcome, SolutionOf, StateSpace};

use super::backward::Backward;
use super::menu::{Menu, Origin, Rules, put};
use super::named::{Make, NamedEngine, Transpositions};
use super::prepared::{Prepare, Prepared};
use super::tuning::Resources;

/// Finds so many of the best paths that are within a cap.
type Rank<S> = fn(
    &S,
    &dyn Heuristic<S>,
    Option<<S as StateSpace>::Cost>,
    usize,
    &Limits,
    &mut dyn Observer<S>,
) -> Result<Outcome<Vec<SolutionOf<S>>, <S as StateSpace>::Cost>, search::Error>;

pub(crate) struct Catalog<'a, S: StateSpace> {
    pub(crate) menu: Menu,
    /// In the order of the menu, as the heuristics are.
    pub(super) engines: Vec<Option<Make<'a, S>>>,
    heuristics: Vec<Prepare<'a, S>>,
    pub(super) k_best: Option<Rank<S>>,
    pub(crate) backward: Rc<Backward<'a, S>>,
    pub(crate) transpositions: Transpositions,
    /// The rules that every engine is to use, whatever they cost it.
    pub(crate) demanded: Rules,
}

impl<S: StateSpace> Default for Catalog<'_, S> {
    fn default() -> Self {
        let (menu, engines, heuristics, k_best, backward, transpositions, demanded) =
            Default::default();
        Self { menu, engines, heuristics, k_best, backward, transpositions, demanded }
    }
}

impl<'a, S: StateSpace> Catalog<'a, S> {
    #[inline(never)]
    pub(super) fn add(&mut self, engine: NamedEngine<'a, S>) {
        if let Some(place) = self.menu.add_engine(engine.entry) {
            put(&mut self.engines, place, engine.make);
        }
    }

    pub(crate) fn add_own(&mut self, mut engine: NamedEngine<'a, S>) {
        engine.entry.origin = Origin::User;
        self.add(engine);
    }

    pub(crate) fn add_heuristic(&mut self, name: &str, prepare: Prepare<'a, S>) {
        put(&mut self.heuristics, self.menu.add_heuristic(name), prepare);
    }

    /// The heuristic at `place` in the menu, built for `space` if need be.
    pub(crate) fn prepare(
        &self,
        place: usize,
        space: &S,
        resources: &Resources,
    ) -> Result<Rc<Prepared<'a, S>>, search::Error> {
        self.heuristics[place](space, resources)
    }

    /// The estimate from the start of `space` that goes with the heuristic at `place`, or else zero.
    pub(crate) fn backward(&self, place: usize, space: &S) -> &(dyn Heuristic<S> + '_) {
        self.backward.aim(&self.menu.heuristics[place], space);
        &*self.backward
    }
}
