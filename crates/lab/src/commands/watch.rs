//! The observer of every search: progress, better solutions, and the record for files.

use std::fmt::Display;

use indicatif::{HumanBytes, HumanCount};
use search::{Condition, Expansion, Guarantee, Observer, SolutionOf, StateSpace, Stats};

use crate::export::Record;
use crate::report::{AnyCost, Notation, guarantee_text};
use crate::{note, progress};

pub(crate) struct Watch<'a, S: StateSpace> {
    pub(crate) commentary: Commentary<'a>,
    pub(crate) record: Option<&'a mut Record<S>>,
}

/// What is said on stderr while a search runs.
#[derive(Clone, Copy)]
pub(crate) struct Commentary<'a> {
    /// What each line begins with.
    pub(crate) prefix: &'a dyn Display,
    pub(crate) notation: Notation,
    /// What holds of the heuristic.
    pub(crate) known: Option<Condition>,
    pub(crate) reports_improvements: bool,
}

impl Commentary<'_> {
    fn bound_text(&self, bound: Option<&dyn AnyCost>) -> String {
        let name = self.notation.names()[1];
        bound.map_or_else(String::new, |bound| format!(", {name} {}", self.notation.amount(bound)))
    }

    pub(super) fn progress(&self, stats: &Stats, bound: Option<&dyn AnyCost>) {
        progress(format_args!(
            "{}{:.1} s, {} expanded, {}{}",
            self.prefix,
            stats.elapsed().as_secs_f64(),
            HumanCount(stats.expanded()),
            HumanBytes(stats.peak_bytes() as u64),
            self.bound_text(bound),
        ));
    }

    fn improved(&self, cost: &dyn AnyCost, guarantee: Guarantee, bound: Option<&dyn AnyCost>) {
        if self.reports_improvements {
            let (name, cost) = (self.notation.names()[0], self.notation.amount(cost));
            let (bound, guarantee) =
                (self.bound_text(bound), guarantee_text(guarantee, self.known));
            note(format_args!("{}found {name} {cost}{bound}, {guarantee}", self.prefix));
        }
    }
}

impl<S: StateSpace> Observer<S> for Watch<'_, S> {
    fn wants_states(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.has_room())
    }

    fn expanded(&mut self, expansion: &Expansion<'_, S>) {
        if let Some(record) = &mut self.record {
            record.add_expansion(expansion);
        }
    }

    fn generated(
        &mut self,
        _: &Expansion<'_, S>,
        action: Option<&S::Action>,
        next: &S::State,
        cost: S::Cost,
    ) {
        if let Some(record) = &mut self.record {
            record.add_move(action, next, cost);
        }
    }

    fn progress(&mut self, stats: &Stats, bound: Option<S::Cost>) {
        self.commentary.progress(stats, bound.as_ref().map(|bound| bound as _));
    }

    fn improved(&mut self, solution: &SolutionOf<S>, bound: Option<S::Cost>) {
        let bound = bound.as_ref().map(|bound| bound as _);
        self.commentary.improved(&solution.cost(), solution.guarantee(), bound);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_are_wanted_only_for_a_record() {
        fn wants<S: StateSpace>(_: &S, record: Option<&mut Record<S>>) -> bool {
            let (notation, known) = Default::default();
            let commentary =
                Commentary { prefix: &"", notation, known, reports_improvements: true };
            Watch { commentary, record }.wants_states()
        }
        let line = search::space(0, |&n: &u8| [((), n, 1)], |_| false);
        assert!(!wants(&line, None));
        assert!(!wants(&line, Some(&mut Record::new(0, 0))));
        assert!(wants(&line, Some(&mut Record::new(1, 0))));
    }
}
