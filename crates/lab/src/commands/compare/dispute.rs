//! Claims of one engine that another's path refutes. Every path was replayed, so it is real.

use std::cmp::Ordering;

use super::row::{Ending, Trial};

/// The share by which floats may differ where their type is not known: that of an `f32`.
const ROUNDING: f64 = 1e-6;

/// How a puzzle's costs compare.
#[derive(Clone, Copy)]
pub(super) struct Ranking {
    pub(super) maximises: bool,
    pub(super) rounds: bool,
}

/// Whether the cost in one place beats that in another, by the puzzle's own type.
pub(super) type Typed<'a> = &'a dyn Fn(usize, usize) -> bool;

/// A cost as text, and its place unless it came from a file or from another process.
type Figure<'a> = (&'a str, Option<usize>);

fn cost(trial: &Trial) -> Figure<'_> {
    (&trial.row.cost, trial.typed)
}

impl Ranking {
    /// Whether `a` is known to be better than `b` by more than rounding.
    fn beats(&self, a: Figure<'_>, b: Figure<'_>, typed: Typed<'_>) -> bool {
        let better = if self.maximises { Ordering::Greater } else { Ordering::Less };
        match a.1.zip(b.1) {
            Some((a, b)) => typed(a, b),
            None => self.compare(a.0, b.0) == Some(better),
        }
    }

    /// The order of two numbers or tuples of numbers. Other text has none.
    fn compare(&self, a: &str, b: &str) -> Option<Ordering> {
        let [a, b] = [a, b].map(|text| text.trim_matches(['(', ')']).split(", "));
        for (a, b) in a.zip(b) {
            let order = match a.parse::<i128>().ok().zip(b.parse().ok()) {
                Some((a, b)) => a.cmp(&b),
                None => {
                    let (a, b) = (a.parse::<f64>().ok()?, b.parse::<f64>().ok()?);
                    let ties = self.rounds && (a - b).abs() <= ROUNDING * a.abs().min(b.abs());
                    if ties { Ordering::Equal } else { a.partial_cmp(&b)? }
                }
            };
            if order.is_ne() {
                return Some(order);
            }
        }
        Some(Ordering::Equal)
    }

    fn is_past_factor(&self, cost: &str, factor: f64, best: &str) -> bool {
        let (Ok(cost), Ok(best)) = (cost.parse::<f64>(), best.parse::<f64>()) else { return false };
        let (more, less) = if self.maximises { (best, cost) } else { (cost, best) };
        less >= 0.0 && more > less * factor * (1.0 + ROUNDING)
    }

    /// Whether the path of `a` is known to be better than that of `b`.
    pub(super) fn wins(&self, a: &Trial, b: &Trial, typed: Typed<'_>) -> bool {
        self.beats(cost(a), cost(b), typed)
    }

    /// The first run with the best path.
    pub(super) fn winner<'t>(&self, trials: &'t [Trial], typed: Typed<'_>) -> Option<&'t Trial> {
        let found = trials.iter().filter(|trial| !trial.row.cost.is_empty());
        found.reduce(|a, b| if self.wins(b, a, typed) { b } else { a })
    }

    /// The first claim among the runs of one instance that the best path refutes.
    pub(super) fn dispute<'t>(&self, trials: &'t [Trial], typed: Typed<'_>) -> Option<String> {
        let (finder, beats) = (self.winner(trials, typed)?, |a, b| self.beats(a, b, typed));
        let (best, measure) = (cost(finder), if self.maximises { "value" } else { "cost" });
        let refuted = |trial @ Trial { row, .. }: &'t Trial| match (row.factor, row.bound()) {
            _ if row.status == Ending::Unsolvable => Some("calls it unsolvable".into()),
            _ if row.guarantee == "optimal" && beats(best, cost(trial)) => {
                Some(format!("calls {} optimal", row.cost))
            }
            (Some(factor), _) if self.is_past_factor(&row.cost, factor, best.0) => {
                Some(format!("puts {} within a factor of {factor} of the optimum", row.cost))
            }
            (_, bound) if beats(best, (bound, None)) => {
                let side = if self.maximises { "an upper" } else { "a lower" };
                Some(format!("gives {side} bound of {bound}"))
            }
            _ => None,
        };
        let (engine, claim) =
            trials.iter().find_map(|trial| Some((&trial.row.engine, refuted(trial)?)))?;
        let finder = &finder.row.engine;
        Some(format!("{engine} {claim}, but {finder} found a path of {measure} {}", best.0))
    }
}

#[cfg(test)]
mod tests {
    use super::super::row::Row;
    use super::*;

    fn found(cost: &str) -> Row {
        Row { engine: "a".into(), status: Ending::Solved, cost: cost.into(), ..Row::default() }
    }

    fn is_refuted(claim: Row, other: &str, maximises: bool) -> bool {
        let rounds = other.contains('.');
        let trials = [claim, found(other)].map(|row| Trial { row, ..Trial::default() });
        Ranking { maximises, rounds }.dispute(&trials, &|_, _| unreachable!()).is_some()
    }

    #[test]
    fn a_better_path_refutes_an_optimum() {
        for (optimum, better, tie) in [
            ("10", "9", "10"),
            ("-9", "-10", "-9"),
            ("9007199254740993", "9007199254740992", "9007199254740993"),
            ("0.8", "0.7999", "0.7999999999999999"),
            ("(2, 10.0)", "(2, 9.0)", "(2, 9.9999999999)"),
        ] {
            let optimal = |cost| Row { guarantee: "optimal".into(), ..found(cost) };
            assert!(is_refuted(optimal(optimum), better, false), "{optimum}");
            assert!(is_refuted(optimal(better), optimum, true), "{optimum}");
            assert!(!is_refuted(optimal(better), optimum, false), "{optimum}");
            assert!(!is_refuted(optimal(optimum), tie, false), "{optimum}");
        }
    }

    #[test]
    fn a_better_path_refutes_a_factor_or_a_bound() {
        let within = |cost| Row { factor: Some(1.5), ..found(cost) };
        let stopped = || Row { status: Ending::Stopped, ..Row::default() };
        for (claim, allowed, refuting, maximises) in [
            (within("15"), "10", "9", false),
            (within("10"), "15", "16", true),
            (Row { lower_bound: "10".into(), ..stopped() }, "10", "9", false),
            (Row { upper_bound: "10".into(), ..stopped() }, "10", "11", true),
        ] {
            assert!(!is_refuted(claim.clone(), allowed, maximises), "{allowed}");
            assert!(is_refuted(claim, refuting, maximises), "{refuting}");
        }
        assert!(!is_refuted(stopped(), "3", false));
    }
}
