//! What each engine achieved on each instance, as the numbers that the summary and the plots need.

use super::dispute::{Ranking, Typed};
use super::row::{Ending, Point, Trial};
use crate::instance::Published;

/// Times, rising, each with the level from then on.
pub(super) type Curve = Vec<(f64, f64)>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    Time,
    CpuTime,
    Expansions,
}

impl Measure {
    /// What a smaller figure counts as where logarithms are taken. A shorter time is mostly that of
    /// reading the clock.
    pub(super) fn least(self) -> f64 {
        if self == Self::Expansions { 1.0 } else { 1e-6 }
    }
}

/// The work up to some point of a run.
#[derive(Clone, Copy)]
pub(super) struct Effort([Option<f64>; 3]);

impl Effort {
    fn until(point: &Point) -> Self {
        let cpu = point.cpu_seconds.map(|cpu| cpu.0);
        Self([Some(point.seconds.0), cpu, Some(point.expanded as f64)])
    }

    /// CPU time is not known on every system, nor to every file.
    pub(super) fn by(self, measure: Measure) -> Option<f64> {
        self.0[measure as usize]
    }
}

pub(super) struct Run {
    engine: usize,
    pub(super) has_started: bool,
    /// Whether it ended by itself, with a path of any quality or the proof that there is none.
    pub(super) is_solved: bool,
    /// Whether it proved its path optimal, or that there is none.
    pub(super) is_proved: bool,
    /// Whether it has a path, and none that is known is better.
    pub(super) is_best: bool,
    pub(super) first_path: Option<Effort>,
    /// Whether it has given a path that was not known to be the best.
    pub(super) approximates: bool,
    /// `None` if there was no search to measure, or it ended in an error.
    pub(super) end: Option<Effort>,
    pub(super) peak_bytes: u64,
    /// Its costs and its bounds over time. They are empty where a cost is not one number.
    pub(super) costs: Curve,
    pub(super) bounds: Curve,
}

fn number(cost: &str) -> Option<f64> {
    cost.parse().ok().filter(|cost: &f64| cost.is_finite())
}

impl Run {
    fn of(engine: usize, Trial { row, curve, bounds, .. }: &Trial, is_best: bool) -> Self {
        let end = row.point();
        let is_optimal = row.status == Ending::Solved && row.guarantee == "optimal";
        let last_bound = if is_optimal { &row.cost } else { end.bound() };
        let bounds = bounds.iter().map(|(seconds, bound)| (seconds.0, bound.as_str()));
        let bounds = bounds.chain(curve.iter().map(|at| (at.seconds.0, at.bound())));
        let mut bounds = numbers(bounds.chain([(row.seconds.0, last_bound)]));
        bounds.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self {
            engine,
            has_started: !row.never_started(),
            is_solved: row.is_answered(),
            is_proved: is_optimal || row.status == Ending::Unsolvable,
            is_best,
            first_path: curve.first().map(Effort::until),
            approximates: match row.guarantee.as_str() {
                "" => false,
                "optimal" => curve.len() > 1,
                "fewest-moves" => !is_best,
                _ => true,
            },
            end: row.has_searched().then(|| Effort::until(&end)),
            peak_bytes: row.peak_bytes,
            costs: numbers(curve.iter().map(|at| (at.seconds.0, at.cost.as_str()))),
            bounds,
        }
    }

    pub(super) fn cost(&self) -> Option<f64> {
        self.costs.last().map(|&(_, cost)| cost)
    }
}

fn numbers<'a>(amounts: impl Iterator<Item = (f64, &'a str)>) -> Curve {
    amounts.filter_map(|(seconds, amount)| Some((seconds, number(amount)?))).collect()
}

/// The runs on one instance.
pub(super) struct Standing {
    /// The best cost that was found or is published, if it is one number.
    pub(super) best: Option<f64>,
    runs: Vec<Run>,
}

impl Standing {
    pub(super) fn new(
        (engines, trials): (&[usize], &[Trial]),
        published: Option<Published>,
        ranking: Ranking,
        typed: Typed<'_>,
    ) -> Self {
        let winner = ranking.winner(trials, typed);
        let found = winner.and_then(|winner| number(&winner.row.cost));
        let record = found.and_then(|found| published?.if_better_than(found, ranking.maximises));
        let run = |(&engine, trial): (&usize, &Trial)| {
            let is_beaten = winner.is_none_or(|winner| ranking.wins(winner, trial, typed));
            Run::of(engine, trial, !trial.row.cost.is_empty() && !is_beaten && record.is_none())
        };
        Self { best: record.or(found), runs: engines.iter().zip(trials).map(run).collect() }
    }

    pub(super) fn of(&self, engine: usize) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(move |run| run.engine == engine)
    }

    /// Whether the engine has a run, and each of its runs passes `test`.
    pub(super) fn always(&self, engine: usize, test: impl Fn(&Run) -> bool) -> bool {
        self.of(engine).next().is_some() && self.of(engine).all(test)
    }

    /// The mean over the engine's repeats.
    pub(super) fn effort(&self, engine: usize, measure: Measure) -> Option<f64> {
        let efforts: Option<Vec<_>> = self.of(engine).map(|run| run.end?.by(measure)).collect();
        mean(efforts?)
    }
}

pub(super) fn mean(numbers: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (count, sum) = numbers.into_iter().fold((0.0, 0.0), |(n, sum), x| (n + 1.0, sum + x));
    (count > 0.0).then(|| sum / count)
}

pub(super) struct Standings<'a> {
    pub(super) engines: Vec<&'a str>,
    pub(super) maximises: bool,
    pub(super) instances: Vec<Standing>,
}

impl Standings<'_> {
    pub(super) fn of(&self, engine: usize) -> impl Iterator<Item = &Run> {
        self.instances.iter().flat_map(move |standing| standing.of(engine))
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = &Run> {
        self.instances.iter().flat_map(|standing| &standing.runs)
    }

    /// The word for what the engines minimise or maximise.
    pub(super) fn objective(&self) -> &'static str {
        if self.maximises { "value" } else { "cost" }
    }
}
