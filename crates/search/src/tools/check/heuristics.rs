//! Checks of a heuristic.

use std::fmt::Debug;

use super::remaining::Remaining;
use super::report::{Counterexample, Fault};
use super::sample::{Sample, Visit};
use crate::model::{Cost, Heuristic, StateSpace, beats, is_nan, text};

#[inline(never)]
pub(super) fn shown(estimate: Option<impl Debug>) -> String {
    estimate.map_or("\"dead end\"".into(), |estimate| text(&estimate))
}

/// The cost of no moves, in words. That of a `Widest`, say, is not the number zero.
#[inline(never)]
fn zero<C: Cost>() -> String {
    let shown = text(&C::ZERO);
    let is_nought = !shown.contains(|c| matches!(c, '1'..='9')) && shown.contains('0');
    if is_nought { "zero".into() } else { format!("{shown}, the cost of no moves") }
}

/// Whether `estimate` is more than `step` plus `other`, where `None` is infinite.
fn exceeds<C: Cost>(estimate: Option<C>, step: C, other: Option<C>) -> bool {
    let bound = other.and_then(|other| other.checked_add(step));
    bound.is_some_and(|bound| estimate.is_none_or(|estimate| beats(bound, estimate)))
}

#[inline(never)]
pub(super) fn admissible<S: StateSpace>(
    sample: &Sample<'_, S>,
    heuristic: &dyn Heuristic<S>,
) -> Result<(), Counterexample> {
    let visits = sample.maybe_reachable();
    sample.each(visits, |Visit { state, is_goal, .. }| {
        match heuristic.estimate(sample.space, state) {
            Some(estimate) if is_nan(estimate) => {
                Some((Fault::Nan, format!("the heuristic gives NaN for {state:?}")))
            }
            // A bound on a gain may promise more than a goal has left to give.
            Some(bound) if S::Cost::MAXIMISES && bound < S::Cost::ZERO => None,
            estimate if *is_goal && estimate != Some(S::Cost::ZERO) => Some((
                Fault::NotZeroAtGoal,
                format!(
                    "the heuristic gives {} for the goal {state:?}, not {}",
                    shown(estimate),
                    zero::<S::Cost>()
                ),
            )),
            _ => None,
        }
    })?;

    let remaining = Remaining::of(sample, S::Cost::MAXIMISES);
    sample.each(visits, |Visit { state, .. }| {
        let way = remaining.best(sample.place(state)?)?;
        let estimate = heuristic.estimate(sample.space, state);
        exceeds(estimate, S::Cost::ZERO, Some(way.cost)).then(|| {
            let claim = match estimate {
                Some(bound) if S::Cost::MAXIMISES => {
                    format!("is no optimistic bound: it gives {bound:?} for {state:?}")
                }
                Some(estimate) => format!("overestimates: it gives {estimate:?} for {state:?}"),
                None => format!("calls {state:?} a dead end"),
            };
            let problem = format!("the heuristic {claim}, but {}", remaining.describe(sample, way));
            (Fault::Overestimate, problem)
        })
    })
}

/// Fails at the first move, that a path may make for which `is_wrong(before, cost, after)`.
#[inline(never)]
fn along_moves<S: StateSpace>(
    sample: &Sample<'_, S>,
    heuristic: &dyn Heuristic<S>,
    is_wrong: fn(Option<S::Cost>, S::Cost, Option<S::Cost>) -> bool,
) -> Result<(), Counterexample> {
    sample.each(sample.maybe_reachable(), |Visit { state, is_end, moves, .. }| {
        let before = heuristic.estimate(sample.space, state);
        moves.iter().filter(|_| !is_end).find_map(|(action, next, cost)| {
            let after = heuristic.estimate(sample.space, next);
            is_wrong(before, *cost, after).then(|| {
                let (before, after) = (shown(before), shown(after));
                let verb = if S::Cost::MAXIMISES { "earns" } else { "costs only" };
                let problem = format!(
                    "the heuristic is inconsistent: it gives {before} for {state:?} and {after} for \
                     {next:?}, but the move {action:?} between them {verb} {cost:?}"
                );
                (Fault::Inconsistent, problem)
            })
        })
    })
}

pub(super) fn consistent<S: StateSpace>(
    sample: &Sample<'_, S>,
    heuristic: &dyn Heuristic<S>,
) -> Result<(), Counterexample> {
    along_moves(sample, heuristic, exceeds)
}

pub(super) fn consistent_from_start<S: StateSpace>(
    sample: &Sample<'_, S>,
    heuristic: &dyn Heuristic<S>,
) -> Result<(), Counterexample> {
    sample.each(sample.maybe_reachable(), |visit| {
        let estimate = heuristic.estimate(sample.space, &visit.state);
        let problem = || {
            format!(
                "the heuristic gives {} for the start {:?}, not {}",
                shown(estimate),
                visit.state,
                zero::<S::Cost>()
            )
        };
        (visit.is_start() && estimate != Some(S::Cost::ZERO))
            .then(|| (Fault::Overestimate, problem()))
    })?;
    along_moves(sample, heuristic, |before, cost, after| exceeds(after, cost, before))
}

pub(super) fn incremental<S: StateSpace>(
    sample: &Sample<'_, S>,
    heuristic: &dyn Heuristic<S>,
) -> Result<(), Counterexample> {
    let space = sample.space;
    sample.each(sample.maybe_reachable(), |Visit { state, moves, .. }| {
        let before = heuristic.estimate(space, state)?;
        moves.iter().find_map(|(action, next, _)| {
            let whole = heuristic.estimate(space, next);
            let quick = heuristic.estimate_after(space, state, before, action, next);
            let agrees =
                whole.zip(quick).map_or(whole == quick, |(whole, quick)| whole.ties(quick));
            (!agrees).then(|| {
                let (whole, quick) = (shown(whole), shown(quick));
                let problem = format!(
                    "after the move {action:?} from {state:?}, `estimate_after` gives {quick}, but \
                     `estimate` gives {whole} for {next:?}"
                );
                (Fault::Incremental, problem)
            })
        })
    })
}
