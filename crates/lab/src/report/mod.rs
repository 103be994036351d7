//! The report of one search, for people or as JSON. Only `answer` and `show` see a puzzle's types.

mod amount;
mod answer;
mod json;
mod show;
mod text;

pub(crate) use amount::{Amount, AnyCost, Notation};
pub(crate) use answer::Answer;
pub(crate) use show::Show;
pub use show::{PathStyle, Steps};
pub(crate) use text::{Text, guarantee_text};

use std::io;

use search::{Condition, Cost, Guarantee, Outcome, Stats, Status, StopReason};
use serde_json::Value;

pub(crate) struct Report {
    pub(crate) status: Status,
    pub(crate) stats: Stats,
    pub(crate) notation: Notation,
    /// The cost of the best path, or its value.
    pub(crate) cost: Option<Amount>,
    pub(crate) guarantee: Option<Guarantee>,
    pub(crate) count: Option<String>,
    /// With `--best`, the cost of each path.
    pub(crate) costs: Option<Vec<Amount>>,
    /// For a gain, this is the upper bound.
    pub(crate) lower_bound: Option<Amount>,
    pub(crate) note: Option<String>,
    pub(crate) extra: Vec<(&'static str, Value)>,
}

/// The paths of a report, which are put into words one at a time so that they need not be held.
pub(crate) trait Listing {
    fn role(&self) -> Role;

    /// Gives each path and its cost to `print`. It amends `report` if a limit cuts it short.
    fn list(
        &mut self,
        report: &mut Report,
        print: &mut dyn FnMut(&Steps, &Amount) -> io::Result<()>,
    ) -> io::Result<()>;
}

/// What the paths of a listing are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// Solutions that share the report's cost.
    Solutions,
    /// Solutions that each have their own cost.
    Ranked,
    /// The one path that came closest to a goal.
    Closest,
}

impl Report {
    pub(crate) fn new(status: Status, stats: Stats, notation: Notation) -> Self {
        let (cost, guarantee, count, costs, lower_bound, note, extra) = Default::default();
        Self { status, stats, notation, cost, guarantee, count, costs, lower_bound, note, extra }
    }

    /// All of `outcome` but its answer.
    pub(crate) fn of<R, C: Cost>(outcome: &Outcome<R, C>, notation: Notation) -> Self {
        let mut report = Self::new(outcome.status(), *outcome.stats(), notation);
        report.lower_bound = outcome.lower_bound().map(|bound| notation.amount(&bound));
        report
    }

    pub(crate) fn without_search(status: Status, note: &str, notation: Notation) -> Self {
        Self { note: Some(note.into()), ..Self::new(status, Stats::default(), notation) }
    }

    /// The report of a search that never began, because building its heuristic was stopped.
    pub(crate) fn while_building(reason: StopReason, notation: Notation) -> Self {
        Self::without_search(
            Status::Stopped(reason),
            "the heuristic was still being built",
            notation,
        )
    }

    /// Records a stop that came after the search had ended.
    pub(crate) fn stop(&mut self, reason: StopReason, note: &str) {
        if self.status == Status::Solved {
            let is_optimal = matches!(self.guarantee, Some(Guarantee::Optimal(_)));
            self.status = Status::Stopped(reason);
            self.lower_bound = self.cost.clone().filter(|_| is_optimal);
        }
        self.add_note(note);
    }

    /// Says why there are fewer ranked paths than were `wanted`, if there are.
    pub(crate) fn conclude_ranking(&mut self, wanted: usize, is_capped: bool) {
        let found = self.costs.get_or_insert_default().len();
        match self.status {
            _ if found == 0 || found == wanted => {}
            Status::Stopped(reason) if reason != StopReason::Cost => {
                self.lower_bound = self.cost.clone();
                self.add_note(&format!("only {found} of the {wanted} best paths were found"));
            }
            _ if is_capped => {
                (self.status, self.lower_bound) = (Status::Solved, None);
                self.add_note("no other path is within --max-cost");
            }
            _ => self.add_note("there is no other path"),
        }
    }

    pub(crate) fn add_note(&mut self, note: &str) {
        self.note = Some(self.note.take().map_or_else(|| note.into(), |first| first + "; " + note));
    }

    pub(crate) fn status_name(&self) -> &'static str {
        match self.status {
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Stopped(_) => "stopped",
        }
    }

    pub(crate) fn reason_name(&self) -> Option<&'static str> {
        let Status::Stopped(reason) = self.status else { return None };
        Some(match reason {
            StopReason::Time => "time",
            StopReason::Expansions => "expansions",
            StopReason::Cancelled => "cancelled",
            StopReason::Pruned => "pruned",
            StopReason::Cost => "cost",
            StopReason::Depth => "depth",
            StopReason::DiskFull => "disk",
            StopReason::Memory | StopReason::Allocation | StopReason::NodeIds => "memory",
            _ => "other",
        })
    }

    pub(crate) fn guarantee_name(&self) -> Option<&'static str> {
        self.guarantee.map(|guarantee| match guarantee {
            Guarantee::Optimal(_) => "optimal",
            Guarantee::FewestMoves(_) => "fewest-moves",
            Guarantee::WithinFactor(..) => "within-factor",
            _ => "none",
        })
    }

    /// The factor of the guarantee, as its text has it.
    pub(crate) fn factor(&self) -> Option<f64> {
        let guarantee = self.guarantee.filter(|g| matches!(g, Guarantee::WithinFactor(..)))?;
        guarantee.to_string().split(' ').find_map(|word| word.parse().ok())
    }

    /// What the guarantee rests on, apart from pruning.
    pub(crate) fn condition_name(&self) -> Option<&'static str> {
        let premises = [
            (Condition::Consistent, "consistent"),
            (Condition::Admissible, "admissible"),
            (Condition::NoNegativeCost, "no-negative-cost"),
        ];
        self.resting_on(premises).next()
    }

    /// The model's rules for skipping states that the guarantee rests on.
    pub(crate) fn pruning_names(&self) -> Vec<&'static str> {
        let rules = [
            (Condition::Dominance, "dominance"),
            (Condition::Symmetry, "symmetry"),
            (Condition::MovePruning, "moves"),
        ];
        self.resting_on(rules).collect()
    }

    fn resting_on(
        &self,
        named: [(Condition, &'static str); 3],
    ) -> impl Iterator<Item = &'static str> {
        let condition = self.guarantee.and_then(Guarantee::condition).unwrap_or(Condition::Always);
        named.into_iter().filter(move |part| condition.includes(part.0)).map(|part| part.1)
    }
}
