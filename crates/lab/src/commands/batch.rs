//! The instances of one command, and the exit code that they add up to.

use std::fmt;
use std::io::{self, IsTerminal};

use crate::io::{clear_progress, is_cancelled};
use crate::{Error, Exit, Instance, note, progress};

pub(crate) struct Batch<'a, S> {
    /// Those that have been looked at, which come before the others.
    ahead: Vec<Instance<S>>,
    instances: Box<dyn Iterator<Item = Result<Instance<S>, Error>> + 'a>,
    pub(crate) is_many: bool,
}

/// An instance's place in its batch. It shows as the beginning of a line of progress.
pub(crate) struct Turn<'a> {
    /// The instance's name, if there are many.
    pub(crate) name: Option<&'a str>,
    number: usize,
    total: Option<usize>,
}

impl<'a, S: 'a> Batch<'a, S> {
    pub(crate) fn one(instance: Instance<S>) -> Self {
        Self { is_many: false, ..Self::many(std::iter::once(Ok(instance))) }
    }

    pub(crate) fn many(instances: impl Iterator<Item = Result<Instance<S>, Error>> + 'a) -> Self {
        Self { ahead: Vec::new(), instances: Box::new(instances), is_many: true }
    }
}

impl<S> Batch<'_, S> {
    pub(crate) fn may_hold_several(&self) -> bool {
        self.instances.size_hint().1.is_none_or(|most| most > 1)
    }

    /// An instance that has not been looked at. It still has its turn.
    pub(crate) fn look_ahead(&mut self) -> Result<Option<&Instance<S>>, Error> {
        let Some(instance) = self.instances.next() else { return Ok(None) };
        self.ahead.push(instance?);
        Ok(self.ahead.last())
    }

    /// Gives each instance to `run`, until Ctrl-C or an error.
    #[inline(never)]
    pub(crate) fn for_each(
        &mut self,
        run: &mut dyn FnMut(&Instance<S>, &Turn<'_>) -> Result<Exit, Error>,
    ) -> Result<Exit, Error> {
        let total = self.instances.size_hint().1.map(|rest| rest.saturating_add(self.ahead.len()));
        let mut tally = Tally::new(self.is_many, total);
        self.ahead.reverse();
        while let Some(instance) = self.ahead.pop().map(Ok).or_else(|| self.instances.next()) {
            if tally.is_cancelled() {
                return Ok(Exit::Stopped);
            }
            let instance = instance?;
            tally.add(run(&instance, &tally.turn(&instance.name))?);
        }
        Ok(tally.exit)
    }
}

/// How far a batch has come.
struct Tally {
    is_many: bool,
    total: Option<usize>,
    done: usize,
    exit: Exit,
}

impl Tally {
    fn new(is_many: bool, total: Option<usize>) -> Self {
        Self { is_many, total, done: 0, exit: Exit::Success }
    }

    fn is_cancelled(&self) -> bool {
        let is_cancelled = is_cancelled();
        if is_cancelled {
            note(format_args!("stopped: it was cancelled after {} instances", self.done));
        }
        is_cancelled
    }

    fn turn<'a>(&self, name: &'a str) -> Turn<'a> {
        let name = self.is_many.then_some(name);
        let turn = Turn { name, number: self.done + 1, total: self.total };
        progress(format_args!("{turn}searching"));
        turn
    }

    fn add(&mut self, exit: Exit) {
        self.done += 1;
        if !(self.is_many && exit == Exit::Unsolvable) {
            self.exit = self.exit.worse(exit);
        }
    }
}

impl Exit {
    pub(crate) fn worse(self, other: Self) -> Self {
        let gravest_first = [Self::Fault, Self::Stopped, Self::Unsolvable];
        gravest_first.into_iter().find(|exit| [self, other].contains(exit)).unwrap_or(self)
    }
}

impl Turn<'_> {
    /// Names the instance in a fault of its model.
    pub(crate) fn blame(&self, fault: search::Error) -> Error {
        match self.name {
            Some(name) => Error::new(format_args!("{name}: {}", Error::from(fault))),
            None => fault.into(),
        }
    }

    /// Takes the progress off the screen, unless many results are going elsewhere.
    pub(crate) fn make_way(&self) {
        if self.name.is_none() || io::stdout().is_terminal() {
            clear_progress();
        }
    }
}

impl fmt::Display for Turn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name, self.total) {
            (None, _) => Ok(()),
            (Some(name), None) => write!(f, "[{}] {name}: ", self.number),
            (Some(name), Some(total)) => write!(f, "[{}/{total}] {name}: ", self.number),
        }
    }
}
