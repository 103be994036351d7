//! One instance behind a trait, so that the driver in `solve` is compiled once for all puzzles.

use search::{BigUint, Limits, StateSpace};

use super::Watch;
use super::watch::Commentary;
use crate::Error;
use crate::catalog::{Choice, Puzzle, Question, Resources, Runner};
use crate::export::{Exports, Record};
use crate::report::{Answer, AnyCost, Notation, Report, Steps};

/// Fills in the steps of a path.
pub(super) type Words<'a> = &'a dyn Fn(&mut Steps);

pub(super) trait Job {
    fn notation(&self) -> Notation;

    /// Takes another engine, for this instance and those after it.
    fn select(&mut self, choice: Choice);

    fn prepare(&mut self, resources: &Resources) -> Result<(), search::Error>;

    fn refusal_of_closest(&mut self) -> Option<String>;

    fn search(
        &mut self,
        question: Question<'_>,
        limits: &Limits,
        commentary: Commentary<'_>,
    ) -> Result<Report, search::Error>;

    fn why_unsolvable(&self) -> Option<String>;

    /// The number of paths to be listed, if all were found.
    fn count(&self, limits: &Limits) -> Result<Option<BigUint>, search::Error>;

    fn export(&self, exports: &mut Exports, caption: String) -> Result<(), Error>;

    /// Gives each path and its cost to `visit`, until that returns false.
    fn each_path(&self, visit: &mut dyn FnMut(Words<'_>, &dyn AnyCost) -> bool);
}

pub(super) struct TypedJob<'j, 'p, 'a, S: StateSpace> {
    pub(super) puzzle: &'p Puzzle<'a, S>,
    pub(super) runner: &'j mut Runner<'p, 'a, S>,
    /// `None` for an instance that is known to be unsolvable, and so is never searched.
    pub(super) space: Option<&'j S>,
    pub(super) record: Record<S>,
    pub(super) answer: Option<Answer<S>>,
}

impl<'j, S: StateSpace> TypedJob<'j, '_, '_, S> {
    fn space(&self) -> &'j S {
        self.space.expect("only an instance with a space is searched")
    }
}

impl<S: StateSpace> Job for TypedJob<'_, '_, '_, S> {
    fn notation(&self) -> Notation {
        self.puzzle.show.notation(self.space)
    }

    fn select(&mut self, choice: Choice) {
        *self.runner = Runner::new(self.puzzle, choice);
    }

    fn prepare(&mut self, resources: &Resources) -> Result<(), search::Error> {
        self.runner.prepare(self.space(), resources)
    }

    fn refusal_of_closest(&mut self) -> Option<String> {
        self.runner.refusal_of_closest(self.space())
    }

    fn search(
        &mut self,
        question: Question<'_>,
        limits: &Limits,
        commentary: Commentary<'_>,
    ) -> Result<Report, search::Error> {
        let space = self.space();
        let mut watch = Watch { commentary, record: Some(&mut self.record) };
        let run = self.runner.search(space, question, limits, &mut watch)?;
        self.answer = run.answer;
        Ok(run.report)
    }

    fn why_unsolvable(&self) -> Option<String> {
        self.space.and_then(&self.puzzle.show.why_unsolvable)
    }

    fn count(&self, limits: &Limits) -> Result<Option<BigUint>, search::Error> {
        let Some(Answer::All(paths)) = &self.answer else { return Ok(None) };
        let is_unlisted = |&start: &usize| {
            !self.puzzle.lists_empty_paths && self.space().is_goal(&paths.states()[start])
        };
        Ok(Some(paths.count_with(limits)? - paths.starts().filter(is_unlisted).count()))
    }

    fn export(&self, exports: &mut Exports, caption: String) -> Result<(), Error> {
        let (show, picture) = (&self.puzzle.show, self.puzzle.picture.as_deref());
        exports.write(show, picture, self.space, &self.record, self.answer.as_ref(), caption)
    }

    fn each_path(&self, visit: &mut dyn FnMut(Words<'_>, &dyn AnyCost) -> bool) {
        let Some(answer) = &self.answer else { return };
        let lists_empty = self.puzzle.lists_empty_paths || matches!(answer, Answer::Closest(_));
        answer.each_path(&mut |path| {
            (path.actions().is_empty() && !lists_empty)
                || visit(&|steps| self.puzzle.show.path(self.space(), path, steps), &path.cost())
        });
    }
}
