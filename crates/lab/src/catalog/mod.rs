//! The engines and heuristics that fit a puzzle, and how a name becomes one of them.

mod depth_first;
mod engines;
mod heuristics;
mod layers;
mod menu;
mod named;
mod pattern_databases;
mod pruning;
mod puzzle;
mod runner;
mod tables;

pub(crate) use heuristics::Resources;
pub(crate) use menu::{Choice, Menu};
pub use named::{NamedEngine, Setup};
pub(crate) use puzzle::Puzzle;
pub(crate) use runner::{Question, Runner};
pub use tables::Tables;

use std::rc::Rc;

use search::{Heuristic, StateSpace};

use self::depth_first::Transpositions;
use self::heuristics::{Backward, Prepare, Prepared};
use self::named::Make;

/// A menu, and what makes each engine and heuristic on it, in the same order.
pub(crate) struct Catalog<'a, S: StateSpace> {
    pub(crate) menu: Menu,
    engines: Vec<Option<Make<'a, S>>>,
    heuristics: Vec<Prepare<'a, S>>,
    backward: Rc<Backward<'a, S>>,
    transpositions: Transpositions,
    rules: menu::Rules,
    moves_in_place: bool,
}

impl<S: StateSpace> Default for Catalog<'_, S> {
    fn default() -> Self {
        let (menu, engines, heuristics, backward, transpositions) = Default::default();
        Self {
            menu,
            engines,
            heuristics,
            backward,
            transpositions,
            rules: menu::Rules::default(),
            moves_in_place: false,
        }
    }
}

impl<'a, S: StateSpace> Catalog<'a, S> {
    #[inline(never)]
    fn add(&mut self, engine: NamedEngine<'a, S>) {
        if let Some(place) = self.menu.add_engine(engine.entry) {
            menu::put(&mut self.engines, place, engine.make);
        }
    }

    #[inline(never)]
    fn add_heuristic(&mut self, name: &str, prepare: Prepare<'a, S>) {
        menu::put(&mut self.heuristics, self.menu.add_heuristic(name), prepare);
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
