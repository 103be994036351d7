//! The settings of a search, and the rules of the model as far as they allow them.

use crate::model::StateSpace;
use crate::run::{Budget, Condition};
use crate::storage::{TieBreak, hash};

/// What the caller has asked of an engine. Each is a hint, which an engine may ignore.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) dominance: bool,
    pub(crate) symmetry: bool,
    pub(crate) stages: bool,
    /// Whether a state is never to be expanded twice.
    pub(crate) closes_for_good: bool,
    pub(crate) ties: Option<TieBreak>,
    /// The bytes of a transposition table.
    pub(crate) table: Option<usize>,
}

impl Settings {
    /// What either asks for. Where they differ, the `outer` one was said last.
    #[inline]
    pub(crate) fn within(self, outer: Self) -> Self {
        Self {
            dominance: self.dominance | outer.dominance,
            symmetry: self.symmetry | outer.symmetry,
            stages: self.stages | outer.stages,
            closes_for_good: self.closes_for_good | outer.closes_for_good,
            ties: outer.ties.or(self.ties),
            table: outer.table.or(self.table),
        }
    }

    /// For a question about all paths or all states, which a rule would lose some of.
    #[inline]
    pub(crate) fn without_rules(self) -> Self {
        Self { dominance: false, symmetry: false, ..self }
    }
}

// For a model without a rule, each of these folds to a constant, and what depends on it is dropped.
impl<S: StateSpace> Budget<'_, S> {
    /// Notes that the answer rests on `condition`.
    #[inline(always)]
    pub(crate) fn assume(&mut self, condition: Condition) {
        self.findings.assumed = self.findings.assumed.and(condition);
    }

    /// The form in which `state` is stored.
    #[inline(always)]
    pub(crate) fn class_of(&mut self, space: &S, state: S::State) -> S::State {
        match self.settings.symmetry.then(|| space.canonical(&state)).flatten() {
            Some(class) => {
                self.assume(Condition::Symmetry);
                class
            }
            None => state,
        }
    }

    /// The hash of the dominance key of `state`, if it is to be compared with others.
    #[inline(always)]
    pub(crate) fn key_of(&mut self, space: &S, state: &S::State) -> Option<u64> {
        let key = self.settings.dominance.then(|| space.dominance_key(state)).flatten()?;
        self.assume(Condition::Dominance);
        Some(hash(&key))
    }
}
