//! Checks of the capability traits.

use foldhash::{HashMap, HashSet};

use super::report::{Counterexample, Fault};
use super::sample::{Sample, Visit, moves_of, predecessors_of};
use crate::{Cost, Enumerable, Indexed, Reversible, Staged, StateSpace};

pub(super) fn reversible<S: Reversible>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    let space = sample.space;
    let goals: HashSet<S::State> = space.goals().into_iter().collect();
    sample.each(&sample.visits, |Visit { state, is_goal, moves, .. }| {
        if goals.contains(state) != *is_goal {
            let listed = if *is_goal { "does not list" } else { "lists" };
            return Some((Fault::Goals, format!("`goals` {listed} {state:?}, for which `is_goal` is {is_goal}")));
        }
        for (action, next, cost) in moves.iter().filter(|_| !is_goal) {
            let mirrored = predecessors_of(space, next);
            if !mirrored.iter().any(|(previous, back)| previous == state && back.ties(*cost)) {
                let problem = format!(
                    "the move {action:?} leads from {state:?} to {next:?} for {cost:?}, but the \
                     predecessors of {next:?} are {mirrored:?}"
                );
                return Some((Fault::MissingPredecessor, problem));
            }
        }
        // A backward search never passes through a goal, so a move out of one does no harm.
        let mut claimed = predecessors_of(space, state).into_iter().filter(|(previous, _)| !space.is_goal(previous));
        let (previous, cost) = claimed.find(|(previous, cost)| {
            !moves_of(space, previous).iter().any(|(_, next, step)| next == state && step.ties(*cost))
        })?;
        let problem = format!(
            "{previous:?} is given as a predecessor of {state:?} for {cost:?}, but it has no such move"
        );
        Some((Fault::FalsePredecessor, problem))
    })
}

pub(super) fn indexed<S: Indexed>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    let (space, mut owners) = (sample.space, HashMap::default());
    sample.each(&sample.visits, |Visit { state, .. }| {
        let (index, count) = (space.index(state), space.index_count());
        if index >= count {
            return Some((
                Fault::IndexOutOfRange,
                format!("the index of {state:?} is {index}, but `index_count` is {count}"),
            ));
        }
        let other = owners.insert(index, state)?;
        Some((
            Fault::IndexCollision,
            format!("{other:?} and {state:?} both have the index {index}"),
        ))
    })?;
    sample.each(&sample.visits, |visit| {
        visit.moves.iter().find_map(|(_, next, _)| {
            let known = &sample.visits[sample.place(next)?].state;
            let problem =
                || format!("{known:?} and {next:?} are equal, but have different indexes");
            (space.index(known) != space.index(next)).then(|| (Fault::Unstable, problem()))
        })
    })
}

pub(super) fn enumerable<S: Enumerable>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    sample.each(&sample.visits, |Visit { state, .. }| {
        let index = sample.space.index(state);
        let back = sample.space.state_at(index);
        let problem =
            || format!("the index of {state:?} is {index}, but `state_at({index})` is {back:?}");
        (back != *state).then(|| (Fault::IndexNotInverted, problem()))
    })
}

pub(super) fn staged<S: Staged>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    sample.each(sample.maybe_reachable(), |Visit { state, moves, .. }| {
        let from = sample.space.stage(state);
        moves.iter().find_map(|(action, next, _)| {
            let to = sample.space.stage(next);
            let problem = || format!("the move {action:?} leads from {state:?} in stage {from} to {next:?} in stage {to}");
            (to.checked_sub(from) != Some(1)).then(|| (Fault::StageSkipped, problem()))
        })
    })
}

pub(super) fn undirected<S: StateSpace>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    sample.each(sample.maybe_reachable(), |Visit { state, moves, .. }| {
        let is_undone =
            |next| moves_of(sample.space, next).iter().any(|(_, back, _)| back == state);
        let (action, next, _) = moves.iter().find(|(_, next, _)| !is_undone(next))?;
        Some((
            Fault::OneWayMove,
            format!("the move {action:?} leads from {state:?} to {next:?}, and no move leads back"),
        ))
    })
}
