//! Making a solution of what an engine remembers, by asking the model for the moves again.

use crate::model::{Cost, Error, FirstFailure, Halt, StateSpace, refuse_nan};
use crate::run::{Guarantee, Solution, SolutionOf};
use crate::storage::{NodeId, Storage, Store, grow};

/// As [`walk`], for a path that must be [`ending_at_goal`].
pub(crate) fn replay<S: StateSpace>(
    space: &S,
    len: usize,
    guarantee: Guarantee,
    wanted: &dyn Fn(usize, usize, &S::State) -> bool,
) -> Result<SolutionOf<S>, Halt> {
    ending_at_goal(space, walk(space, len, guarantee, wanted)?)
}

/// Fails unless `path` ends at a goal, and unless the space passes goals, at its first.
pub(crate) fn ending_at_goal<S: StateSpace>(
    space: &S,
    path: SolutionOf<S>,
) -> Result<SolutionOf<S>, Halt> {
    let last = path.actions.len();
    for at in if space.passes_goals() { last } else { 0 }..last + 1 {
        if space.is_goal(&path.states[at]) != (at == last) {
            return Err(Halt::replay(&path.states[at]));
        }
    }
    Ok(path)
}

/// Walks the path through the stored states of `chain`, which lists them from the last.
pub(crate) fn walk_back<S: StateSpace, N, K: Storage<S>>(
    (store, space, by_class): (&Store<S::State, N, K>, &S, bool),
    chain: &[NodeId],
    guarantee: Guarantee,
) -> Result<SolutionOf<S>, Halt> {
    walk(space, chain.len(), guarantee, &|at, _, state| {
        let id = chain[chain.len() - 1 - at];
        stands_for(space, by_class, state, |state| K::is(&store.table, space, id, state))
    })
}

/// Whether `is` holds of `state`, or of its canonical form in a search `by_class`. That picks the
/// real move into a class.
#[inline]
pub(crate) fn stands_for<S: StateSpace>(
    space: &S,
    by_class: bool,
    state: &S::State,
    is: impl FnOnce(&S::State) -> bool,
) -> bool {
    is(by_class.then(|| space.canonical(state)).flatten().as_ref().unwrap_or(state))
}

/// Walks a path of `len` states. `wanted(at, choice, state)` recognises its state number `at`,
/// where `choice` is the place of `state` among the starts or among its parent's successors.
pub(crate) fn walk<S: StateSpace>(
    space: &S,
    len: usize,
    guarantee: Guarantee,
    wanted: &dyn Fn(usize, usize, &S::State) -> bool,
) -> Result<SolutionOf<S>, Halt> {
    let mut starts = space.starts().into_iter().enumerate();
    let Some((_, start)) = starts.find(|(choice, start)| len > 0 && wanted(0, *choice, start))
    else {
        return Err(Halt::replay(&format_args!("the start")));
    };
    let (mut states, mut actions, mut cost) = (Vec::new(), Vec::new(), S::Cost::ZERO);
    grow::reserve(&mut states, len)?;
    grow::reserve(&mut actions, len - 1)?;
    states.push(start);
    for at in 1..len {
        let state = &states[at - 1];
        let mut cheapest: Option<(S::Action, S::State, S::Cost)> = None;
        let (mut choice, mut failure) = (0, FirstFailure::default());
        space.successors(state, |action, next, step| {
            if !step.is_impassable()
                && wanted(at, choice, &next)
                && cheapest.as_ref().is_none_or(|best| step < best.2)
            {
                failure.note(refuse_nan(state, step));
                cheapest = Some((action, next, step));
            }
            choice += 1;
        });
        failure.into_result()?;
        let (action, next, step) = cheapest.ok_or_else(|| Halt::replay(state))?;
        cost = cost.checked_add(step).ok_or_else(|| Halt::from(Error::Overflow))?;
        actions.push(action);
        states.push(next);
    }
    Ok(Solution { states, actions, cost, guarantee })
}
