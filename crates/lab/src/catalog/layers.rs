//! The engines that search one layer at a time.

use search::{Beam, CompleteBeam, Layered, StateSpace};

use super::menu::Parameter;
use super::{NamedEngine, Tables};
use crate::Lab;

const WIDTH: Parameter = Parameter::Count(1000);

impl<'a, S: StateSpace + 'a, K: Tables<S>> Lab<'a, S, K> {
    /// Adds `layered`, and lets `complete-beam` forget earlier layers. `--check` checks the stages.
    pub fn staged(mut self) -> Self {
        self.puzzle.catalog.rules.stages = true;
        self.with(NamedEngine::new("layered", |setup| setup.tune(Layered::new())))
    }

    pub(super) fn with_beams(self) -> Self {
        let beam = NamedEngine::new("beam", |setup| {
            setup.tune(Beam::new(setup.heuristic(), setup.parameter as usize))
        });
        let complete = NamedEngine::new("complete-beam", |setup| {
            setup.tune(CompleteBeam::new(setup.heuristic()))
        });
        self.with(beam.informed().taking(WIDTH)).with(complete.informed())
    }
}
