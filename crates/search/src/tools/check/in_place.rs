//! Checks of moves in place, and of their prices.

use super::capabilities::successors;
use super::heuristics::shown;
use super::neighbours::Neighbours;
use super::report::{Counterexample, Fault};
use super::sample::{Sample, Visit};
use crate::model::{Cost, InPlace, Incremental};

/// What `find` first gives for an action out of `state`, after `last`, and its cost.
pub(super) fn find_action<S: InPlace, R>(
    sample: &Sample<'_, S>,
    (state, last): (&S::State, Option<&S::Action>),
    mut find: impl FnMut(S::Action, S::Cost) -> Option<R>,
) -> Option<R> {
    let mut found = None;
    sample.space.actions(state, last, |action, cost| {
        if found.is_none() && !cost.is_impassable() && sample.meter.spend(1) {
            found = find(action, cost);
        }
    });
    found
}

pub(super) fn moves<S: InPlace>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    let space = sample.space;
    let copied = successors(space);
    let applied = |state: &S::State, emit: &mut dyn FnMut(_, _)| {
        space.actions(state, None, |action, cost| emit(space.applied(state, &action), cost));
    };
    let (mut copied, mut applied) =
        (Neighbours::new(sample, &copied), Neighbours::new(sample, &applied));
    sample.each(sample.maybe_reachable(), |Visit { state, is_end, moves, .. }| {
        if *is_end {
            return None;
        }
        // Most models list both in one order, which spares a search for each move.
        let (mut in_order, mut is_alike) = (moves.iter(), true);
        let found = find_action(sample, (state, None), |action, cost| {
            let mut next = state.clone();
            let undo = space.apply(&mut next, &action);
            is_alike &= in_order.next().is_some_and(|known| known.1 == next && known.2 == cost);
            if !is_alike && copied.lacks(state, &next, Some(cost)) {
                let problem = format!(
                    "in place, the move {action:?} leads from {state:?} to {next:?} for {cost:?}, \
                     but `successors` has no such move"
                );
                return Some((Fault::InPlace, problem));
            }
            let copy = space.applied(state, &action);
            if copy != next {
                let problem = format!(
                    "for the move {action:?} from {state:?}, `apply` gives {next:?}, but `applied` \
                     gives {copy:?}"
                );
                return Some((Fault::InPlace, problem));
            }
            space.undo(&mut next, &action, undo);
            (next != *state).then(|| {
                let problem = format!(
                    "the move {action:?} leads from {state:?} to {copy:?}, but `undo` then gives \
                     {next:?}"
                );
                (Fault::Undo, problem)
            })
        });
        if found.is_some() || (is_alike && in_order.len() == 0) {
            return found;
        }
        let (action, next, cost) =
            moves.iter().find(|(_, next, cost)| applied.lacks(state, next, Some(*cost)))?;
        let problem = format!(
            "the move {action:?} leads from {state:?} to {next:?} for {cost:?}, but `actions` has no \
             such move"
        );
        Some((Fault::InPlace, problem))
    })
}

pub(super) fn prices<S: InPlace, P: Clone>(
    sample: &Sample<'_, S>,
    heuristic: &dyn Incremental<S, Parts = P>,
) -> Result<(), Counterexample> {
    let space = sample.space;
    // The parts that the price of the first move into each state gave. They can be judged only by
    // the prices that follow from them.
    let mut carried: Vec<Option<P>> = vec![None; sample.visits.len()];
    sample.meter.hold(size_of_val(&carried[..]));
    sample.each(sample.maybe_reachable(), |Visit { state, is_end, .. }| {
        let before = heuristic.estimate(space, state).filter(|h| !is_end && !h.is_impassable())?;
        let fresh = heuristic.parts(space, state);
        let inherited = carried[sample.place(state)?].clone();
        find_action(sample, (state, None), |action, _| {
            let next = space.applied(state, &action);
            let whole = heuristic.estimate(space, &next);
            let mut after = None;
            for (parts, whose) in [
                (Some(&fresh), ""),
                (inherited.as_ref(), " with the parts that earlier prices gave"),
            ] {
                let Some(parts) = parts else { break };
                let price;
                (price, after) = heuristic.price(space, state, before, parts, &action).unzip();
                // An infinite estimate is another way to name a dead end.
                let [whole, price] =
                    [whole, price].map(|cost| cost.filter(|cost| !cost.is_impassable()));
                if !whole.zip(price).map_or(whole == price, |(whole, price)| whole.ties(price)) {
                    let (whole, price) = (shown(whole), shown(price));
                    let problem = format!(
                        "`price` gives {price} for the move {action:?} from {state:?}{whose}, but \
                         `estimate` gives {whole} for {next:?}"
                    );
                    return Some((Fault::Incremental, problem));
                }
            }
            let slot = &mut carried[sample.place(&next)?];
            *slot = slot.take().or(after);
            None
        })
    })
}
