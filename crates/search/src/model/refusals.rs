//! The models and the settings that an engine cannot take.

use std::fmt::Debug;

use crate::model::{Cost, Error, Halt, StateSpace, is_nan, text};

#[inline(always)]
pub(crate) fn refuse_nan<C: Cost>(state: &impl Debug, cost: C) -> Result<(), Halt> {
    if is_nan(cost) { Err(Halt::bad_cost(state, cost)) } else { Ok(()) }
}

/// Refuses a NaN, and a negative cost unless it is a gain.
#[inline(always)]
pub(crate) fn refuse_negative<C: Cost>(state: &impl Debug, cost: C) -> Result<(), Halt> {
    if is_nan(cost) || (cost < C::ZERO && !C::MAXIMISES) {
        Err(Halt::bad_cost(state, cost))
    } else {
        Ok(())
    }
}

#[inline(always)]
pub(crate) fn refuse_nan_estimate<C: Cost>(state: &impl Debug, estimate: C) -> Result<(), Halt> {
    if is_nan(estimate) { Err(Error::NanEstimate { state: text(state) }.into()) } else { Ok(()) }
}

pub(crate) fn refuse_known_negative<S: StateSpace>(space: &S) -> Result<(), Halt> {
    space.suspect_cost().map_or(Ok(()), |(state, cost)| refuse_negative(&state, cost))
}

/// For an engine that takes a path's cost never to fall.
pub(crate) fn refuse_gains<C: Cost>(engine: &str) -> Result<(), Halt> {
    if !C::MAXIMISES {
        return Ok(());
    }
    let advice =
        "use DP or, with an optimistic bound, complete beam search, branch and bound or A*";
    Err(Error::Setting(format!("{engine} cannot maximise: {advice}")).into())
}

/// For a question that takes a path to end at its first goal.
pub(crate) fn refuse_passing<S: StateSpace>(space: &S, question: &str) -> Result<(), Halt> {
    if !space.passes_goals() {
        return Ok(());
    }
    let problem = "needs paths that end at their first goal: give the model a move that stops";
    Err(Error::Setting(format!("{question} {problem}")).into())
}

/// Refuses a tuple whose earlier parts can lose a lead, so that the later ones would decide wrongly.
#[inline]
pub(crate) fn refuse_disorder<C: Cost>(cost: C) -> Result<(), Halt> {
    if cost.keeps_order() {
        return Ok(());
    }
    let problem = "a float, or a cost that adds by taking the larger, can be only the last part of a \
                   tuple: elsewhere it can turn a lead into a tie, and the best path is then missed";
    Err(Error::Setting(problem.into()).into())
}

pub(crate) fn refuse_bad_weight(weight: f64) -> Result<(), Halt> {
    if (1.0..=f64::MAX).contains(&weight) {
        return Ok(());
    }
    Err(Error::Setting(format!("the weight must be a finite number of at least 1, not {weight}"))
        .into())
}
