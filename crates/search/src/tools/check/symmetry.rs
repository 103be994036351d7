//! Checks of a canonical form and of the sizes of its classes.

use foldhash::HashMap;

use super::neighbours::Neighbours;
use super::report::{Counterexample, Fault};
use super::sample::{Sample, Visit};
use crate::model::{Cost, StateSpace, cold_successors};

fn form_of<S: StateSpace>(space: &S, state: &S::State) -> S::State {
    space.canonical(state).unwrap_or_else(|| state.clone())
}

pub(super) fn canonical_form<S: StateSpace>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    let space = sample.space;
    let into_classes = |state: &S::State, emit: &mut dyn FnMut(S::State, S::Cost)| {
        cold_successors(space, state, &mut |_, next, cost| emit(form_of(space, &next), cost));
    };
    let mut classes = Neighbours::new(sample, &into_classes);
    sample.each(sample.maybe_reachable(), |Visit { state, is_goal, .. }| {
        let form = form_of(space, state);
        if form == *state {
            return None;
        }
        let fault = |difference: String| {
            let problem = format!("the canonical form of {state:?} is {form:?}, but {difference}");
            Some((Fault::Symmetry, problem))
        };
        let again = form_of(space, &form);
        if again != form {
            return fault(format!("its own is {again:?}"));
        }
        if space.is_goal(&form) != *is_goal {
            return fault("only one of them is a goal".into());
        }
        if space.stage(&form) != space.stage(state) { return fault("they are in different stages".into()); }
 if *is_goal && !sample.settings.passes_goals {
            return None;
        }
        [(state, &form), (&form, state)].into_iter().find_map(|(one, other)| {
            let mut unmatched = None;
            cold_successors(space, one, &mut |action, next, cost| {
                if unmatched.is_none()
                    && !cost.is_impassable()
                    && classes.lacks(other, &form_of(space, &next), Some(cost))
                {
                    unmatched = Some((action, next, cost));
                }
            });
            let (action, next, cost) = unmatched?;
            fault(format!(
                "the move {action:?} leads from {one:?} to {next:?} for {cost:?}, and {other:?} has \
                 no move of that cost into that class"
            ))
        })
    })
}

pub(super) fn class_sizes<S: StateSpace>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    let (space, visits) = (sample.space, sample.maybe_reachable());
    if visits.iter().all(|visit| space.class_size(&visit.state).is_none()) {
        return Ok(());
    }
    // For each class, how many of its states were met, and how many of those are starts.
    let mut members = HashMap::<S::State, (u64, u64)>::default();
    sample.each(visits, |visit| {
        sample.meter.hold(3 * size_of::<(S::State, u64, u64)>() + space.heap_bytes(&visit.state));
        let (met, starts) = members.entry(form_of(space, &visit.state)).or_default();
        (*met, *starts) = (*met + 1, *starts + u64::from(visit.is_start()));
        None
    })?;
    // From starts that are whole classes, all the states of a class lie at one distance.
    let starts_are_whole = members
        .iter()
        .all(|(form, &(_, starts))| starts == 0 || space.class_size(form) == Some(starts));
    let whole = if starts_are_whole { sample.whole_layers() } else { 0 };
    sample.each(visits, |Visit { state, .. }| {
        let form = form_of(space, state);
        let (size, form_size) = (space.class_size(state), space.class_size(&form));
        let met = members.get(&form)?.0;
        let problem = match size {
            _ if size != form_size => format!(
                "`class_size` gives {size:?} for {state:?}, but {form_size:?} for its canonical \
                 form {form:?}"
            ),
            Some(size) if size < met || (size > met && sample.place(state)? < whole) => format!(
                "`class_size` gives {size} for {state:?}, but the states with its canonical form \
                 {form:?} number {}{met}",
                if sample.place(state)? < whole { "" } else { "at least " }
            ),
            _ => return None,
        };
        Some((Fault::ClassSize, problem))
    })
}
