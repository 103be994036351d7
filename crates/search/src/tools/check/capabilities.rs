//! Checks of the capability traits.

use foldhash::HashMap;

use super::neighbours::Neighbours;
use super::report::{Counterexample, Fault, abridged};
use super::sample::{Sample, Visit};
use crate::model::{Cost, Enumerable, Indexed, Reversible, StateSpace, cold_successors, text};
#[cfg(feature = "disk")]
use crate::tools::disk::Packed;

/// The most predecessors that a message is made from.
const MAX_LISTED: usize = 10_000;

pub(super) fn successors<S: StateSpace>(
    space: &S,
) -> impl Fn(&S::State, &mut dyn FnMut(S::State, S::Cost)) {
    |state, emit| cold_successors(space, state, &mut |_, next, cost| emit(next, cost))
}

/// Which visits are among the `goals`, and whether that list was read to its end.
fn listed_goals<S: Reversible>(sample: &Sample<'_, S>) -> (Vec<bool>, bool) {
    let (mut is_listed, mut goals) =
        (vec![false; sample.visits.len()], sample.space.goals().into_iter());
    let most = sample.settings.max_moves.max(sample.settings.max_states);
    for goal in goals.by_ref().take(most).take_while(|_| sample.meter.spend(1)) {
        if let Some(at) = sample.place(&goal) {
            is_listed[at] = true;
        }
    }
    (is_listed, goals.next().is_none())
}

pub(super) fn reversible<S: Reversible>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    let space = sample.space;
    let (is_listed, has_all_goals) = listed_goals(sample);
    if !has_all_goals {
        sample.meter.skip();
    }
    let forward = successors(space);
    let backward = |state: &S::State, emit: &mut dyn FnMut(_, _)| space.predecessors(state, emit);
    let (mut leaving, mut entering) =
        (Neighbours::new(sample, &forward), Neighbours::new(sample, &backward));
    let mut claims_left = sample.settings.max_moves.saturating_mul(4);
    sample.each(&sample.visits, |Visit { state, is_goal, moves, .. }| {
        if is_listed[sample.place(state)?] != *is_goal && (has_all_goals || !is_goal) {
            let listed = if *is_goal { "does not list" } else { "lists" };
            return Some((Fault::Goals, format!("`goals` {listed} {state:?}, for which `is_goal` is {is_goal}")));
        }
        for (action, next, cost) in moves.iter().filter(|_| !is_goal) {
            if entering.lacks(next, state, Some(*cost)) {
                let mut mirrored = Vec::new();
                backward(next, &mut |previous, back| {
                    mirrored.extend((mirrored.len() < MAX_LISTED).then(|| text(&(previous, back))));
                });
                let problem = format!(
                    "the move {action:?} leads from {state:?} to {next:?} for {cost:?}, but the \
                     predecessors of {next:?} are [{}]",
                    abridged(&mirrored)
                );
                return Some((Fault::MissingPredecessor, problem));
            }
        }
        if claims_left == 0 {
            sample.meter.skip();
            return None;
        }
        let mut false_claim = None;
        backward(state, &mut |previous, cost| {
            claims_left = claims_left.saturating_sub(1);
            // A backward search never passes through a goal, so a move out of one does no harm.
            if false_claim.is_none()
                && !cost.is_impassable()
                && !space.is_goal(&previous)
                && leaving.lacks(&previous, state, Some(cost))
            {
                false_claim = Some((previous, cost));
            }
        });
        let (previous, cost) = false_claim?;
        let problem = format!(
            "{previous:?} is given as a predecessor of {state:?} for {cost:?}, but it has no such move"
        );
        Some((Fault::FalsePredecessor, problem))
    })
}

pub(super) fn indexed<S: Indexed>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    let (space, mut owners) = (sample.space, HashMap::default());
    sample.meter.hold(3 * size_of::<(usize, usize)>() * sample.visits.len());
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

#[cfg(feature = "disk")]
pub(super) fn packed<S: StateSpace<State: Packed>>(
    sample: &Sample<'_, S>,
) -> Result<(), Counterexample> {
    let bytes = |state: &S::State| {
        let mut bytes = vec![0; S::State::BYTES];
        state.pack(&mut bytes);
        bytes
    };
    sample.each(&sample.visits, |Visit { state, moves, .. }| {
        let back = S::State::unpack(&bytes(state));
        if back != *state {
            return Some((
                Fault::Packed,
                format!("{state:?} comes back from its bytes as {back:?}"),
            ));
        }
        moves.iter().find_map(|(_, next, _)| {
            let known = &sample.visits[sample.place(next)?].state;
            let problem = || format!("{known:?} and {next:?} are equal, but have different bytes");
            (bytes(known) != bytes(next)).then(|| (Fault::Packed, problem()))
        })
    })
}

pub(super) fn staged<S: StateSpace>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    sample.each(sample.maybe_reachable(), |Visit { state, moves, .. }| {
        let from = sample.space.stage(state)?;
        moves.iter().find_map(|(action, next, _)| {
            let Some(to) = sample.space.stage(next) else {
                return Some((Fault::StageSkipped, format!("{state:?} has a stage, but the move {action:?} leads to {next:?}, which has none")));
            };
            let problem = || format!("the move {action:?} leads from {state:?} in stage {from} to {next:?} in stage {to}");
            (to.checked_sub(from) != Some(1)).then(|| (Fault::StageSkipped, problem()))
        })
    })
}

pub(super) fn undirected<S: StateSpace>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    let forward = successors(sample.space);
    let mut leaving = Neighbours::new(sample, &forward);
    sample.each(sample.maybe_reachable(), |Visit { state, moves, .. }| {
        let (action, next, _) =
            moves.iter().find(|(_, next, _)| leaving.lacks(next, state, None))?;
        Some((
            Fault::OneWayMove,
            format!("the move {action:?} leads from {state:?} to {next:?}, and no move leads back"),
        ))
    })
}
