//! Whether an outcome claims only what brute force confirms.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::{Exact, Graph, Trial, TrialCost, Truth};
use crate::model::{Error, StopReason};
use crate::run::{Condition, Engine, Guarantee, Limits, Outcome, OutcomeOf, SolutionOf, Status};
use crate::solver::Search;

/// What is wrong, if anything, in a sentence about the engine.
pub type Verdict = Result<(), String>;

macro_rules! require {
    ($is_right:expr, $($problem:tt)*) => {
        if $is_right { Ok(()) } else { Err(format!($($problem)*)) }?
    };
}

/// A space, its answers, and a cap that is near its optimum.
#[derive(Clone, Debug)]
pub struct Case {
    pub graph: Arc<Graph>,
    pub truth: Truth,
    pub cap: Exact,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub states: Vec<usize>,
    pub actions: Vec<usize>,
    pub cost: Exact,
    pub guarantee: Guarantee,
}

impl Path {
    pub fn of<C: TrialCost>(path: &SolutionOf<Trial<C>>) -> Self {
        let (states, actions) = path.clone().into_parts();
        Self { states, actions, cost: path.cost.exact(), guarantee: path.guarantee }
    }
}

/// An outcome, without its cost type.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub ending: Result<Status, Error>,
    pub path: Option<Path>,
    pub bound: Option<Exact>,
    pub expanded: u64,
    pub generated: u64,
    pub has_failed: bool,
}

impl Report {
    pub fn of<C: TrialCost>(space: &Trial<C>, result: &Result<OutcomeOf<Trial<C>>, Error>) -> Self {
        let path = result.as_ref().ok().and_then(Outcome::best).map(Path::of);
        Self { path, ..Self::without_path(space, result) }
    }

    pub fn without_path<C: TrialCost, R>(
        space: &Trial<C>,
        result: &Result<Outcome<R, C>, Error>,
    ) -> Self {
        let outcome = result.as_ref().ok();
        let stats = outcome.map(|outcome| outcome.stats).unwrap_or_default();
        Self {
            ending: result.as_ref().map(Outcome::status).map_err(Error::clone),
            path: None,
            bound: outcome.and_then(Outcome::lower_bound).map(C::exact),
            expanded: stats.expanded,
            generated: stats.generated,
            has_failed: space.has_failed(),
        }
    }

    /// The outcome of each slice of a search, up to the last or to the `most`. They take the
    /// `limits` in turn, and every pause is reported as one for expansions.
    pub fn of_slices<C: TrialCost>(
        engine: &mut dyn Engine<Trial<C>>,
        space: &Trial<C>,
        limits: &[Limits],
        most: usize,
    ) -> Vec<Self> {
        let (mut search, mut slices) = (Search::new(engine, space), Vec::new());
        for slice in limits.iter().cycle().take(most) {
            let report = Self::of(space, &search.run(slice));
            if search.is_finished() {
                slices.push(report);
                break;
            }
            slices.push(Self { ending: Ok(Status::Stopped(StopReason::Expansions)), ..report });
        }
        slices
    }

    /// Whether both give one answer. Each failure of a model is an error of its own, and any of
    /// several cycles may be named.
    pub fn agrees(&self, other: &Self) -> bool {
        let names_cycle = |it: &Self| matches!(it.ending, Err(Error::NegativeCycle { .. }));
        (self.has_failed && other.has_failed)
            || (names_cycle(self) && names_cycle(other))
            || (self.ending == other.ending && self.path == other.path)
    }

    fn summary(&self) -> String {
        let ending = self.ending.as_ref().map_or_else(Error::to_string, Status::to_string);
        let path = self.path.as_ref().map(|path| format!(" with the path {:?}", path.states));
        format!("\"{ending}\"{} after {} expansions", path.unwrap_or_default(), self.expanded)
    }

    /// Fails unless `self` gives the answer of `first`, and for the same work.
    pub fn repeats(&self, first: &Self, how: &str) -> Verdict {
        let work = |report: &Self| (report.expanded, report.generated);
        require!(
            self.agrees(first) && work(self) == work(first),
            "{how} it gives {}, but one fresh run gives {}",
            self.summary(),
            first.summary()
        );
        Ok(())
    }
}

/// Fails unless each slice of `expansions` is right by `judge`, keeps to its limit, and loses nothing
/// that those before it had.
pub fn judge_slices(
    slices: &[Report],
    expansions: u64,
    judge: &dyn Fn(&Report) -> Verdict,
) -> Verdict {
    slices.iter().try_for_each(judge)?;
    for (before, after) in slices.iter().zip(&slices[1..]).filter(|pair| pair.1.ending.is_ok()) {
        require!(after.expanded <= before.expanded + expansions, "a slice passes its limit");
        let cost = |report: &Report| report.path.as_ref().map(|path| path.cost);
        require!(
            cost(before).is_none_or(|best| cost(after).is_some_and(|cost| cost <= best)),
            "a slice loses the best path of the one before it"
        );
    }
    Ok(())
}

/// Runs `test`, and takes a panic for a fault of the engine.
pub fn survive(test: &mut dyn FnMut() -> Verdict) -> Verdict {
    catch_unwind(AssertUnwindSafe(test)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied());
        Err(format!("it is cut short: {}", message.unwrap_or("a panic")))
    })
}

impl Case {
    /// Fails unless `path` is made of moves from a start, and costs their sum.
    pub fn judge_walk(&self, Path { states, actions, cost, .. }: &Path) -> Verdict {
        let (graph, mut sum) = (&self.graph, Exact::ZERO);
        require!(graph.starts.contains(&states[0]), "the path {states:?} has no start");
        require!(states.len() == actions.len() + 1, "the path {states:?} lacks actions");
        for (pair, &action) in states.windows(2).zip(actions) {
            let step = graph.moves.get(action).filter(|step| [step.from, step.to] == *pair);
            let step = step.ok_or_else(|| format!("the path {states:?} has a false move"))?;
            sum = graph.kind.add(sum, step.cost);
        }
        require!(sum == *cost, "the cost of the path {states:?} is not the sum of its moves");
        Ok(())
    }

    /// Fails unless `path` ends at a goal within `cap`, and keeps its guarantee.
    pub fn judge_path(&self, path: &Path, cap: Option<Exact>) -> Verdict {
        self.judge_walk(path)?;
        let (Self { graph, truth, .. }, Path { states, actions, cost, guarantee }) = (self, path);
        let (earlier, last) = (&states[..actions.len()], states[actions.len()]);
        require!(graph.is_goal[last], "the path {states:?} ends at no goal");
        require!(earlier.iter().all(|&at| graph.goes_on(at)), "the path {states:?} passes a goal");
        let is_within = |cost: Exact| cap.is_none_or(|cap| cost <= cap);
        require!(is_within(*cost), "the path {states:?} is over the cap");
        if guarantee.condition().is_some_and(|condition| !truth.holds(condition)) {
            return Ok(());
        }
        let refutation = truth.ways.iter().find(|way| match *guarantee {
            Guarantee::Optimal(_) => way.cost < *cost,
            Guarantee::WithinFactor(factor, _) => {
                factor * (1.0 + 1e-12) * (way.cost.0 as f64) < cost.0 as f64
            }
            Guarantee::FewestMoves(_) => way.actions.len() < actions.len() && is_within(way.cost),
            Guarantee::None => false,
        });
        if let Some(way) = refutation {
            let rest = way.actions.iter().map(|&action| graph.moves[action].to);
            let better: Vec<_> = [way.start].into_iter().chain(rest).collect();
            return Err(format!("it says \"{guarantee}\" of {states:?}, which {better:?} refutes"));
        }
        require!(
            !(truth.has_negative_cycle && matches!(guarantee, Guarantee::Optimal(_))),
            "it says \"{guarantee}\" beside a cycle that makes a path better"
        );
        Ok(())
    }

    /// Fails unless the space gives cause for `error`. Any space may be refused as a setting.
    pub fn judge_error(&self, error: &Error) -> Verdict {
        let has_cause = match error {
            Error::Setting(_) => true,
            Error::Overflow => self.truth.may_overflow,
            Error::NegativeCost { .. } => self.truth.has_negative_cost,
            Error::Overestimate { .. } => {
                !self.truth.holds(Condition::Consistent) || self.graph.jumps_past_a_goal()
            }
            Error::NegativeCycle { .. } => self.truth.has_negative_cycle,
            Error::Cycle { .. } => self.truth.has_cycle,
            _ => false,
        };
        require!(has_cause, "it fails without cause: {error}");
        Ok(())
    }

    /// Fails unless all that `report` says is true. Its bounds rest on `condition`.
    pub fn judge(&self, report: &Report, cap: Option<Exact>, condition: Condition) -> Verdict {
        let status = match &report.ending {
            Err(Error::Model(_)) if report.has_failed => return Ok(()),
            _ if report.has_failed => return Err("it hides that the model has failed".into()),
            Err(error) => return self.judge_error(error),
            Ok(status) => *status,
        };
        report.path.as_ref().map_or(Ok(()), |path| self.judge_path(path, cap))?;
        let best = self.truth.best().filter(|_| self.truth.holds(condition));
        require!(
            report.bound.zip(best).is_none_or(|(bound, best)| bound <= best),
            "it proves a bound above the optimum"
        );
        match status {
            Status::Unsolvable => {
                require!(self.truth.ways.is_empty(), "it says \"unsolvable\", but there is a path");
            }
            Status::Stopped(StopReason::Cost) => {
                require!(cap.is_some(), "it stops for a cap, but has none");
                require!(report.bound >= cap, "it stops for the cap, with a bound below it");
                require!(best.is_none() || best > cap, "it misses a path within the cap");
            }
            Status::Solved | Status::Stopped(StopReason::Expansions | StopReason::Pruned) => {}
            Status::Stopped(reason) => return Err(format!("it stops without cause: {reason}")),
        }
        Ok(())
    }
}
