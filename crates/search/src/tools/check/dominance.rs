//! The check of a dominance rule, against the best ways to a goal.

use foldhash::HashMap;

use super::remaining::{Remaining, Way};
use super::report::{Counterexample, Fault};
use super::sample::Sample;
use crate::model::StateSpace;

/// How many pairs of states are compared for each move that the checker may explore.
const PAIRS_A_MOVE: usize = 64;

pub(super) fn dominance<S: StateSpace>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    let (space, visits, meter) = (sample.space, sample.maybe_reachable(), &sample.meter);
    if visits.iter().all(|visit| space.dominance_key(&visit.state).is_none()) {
        return Ok(());
    }
    let remaining = Remaining::of(sample, true);
    let is_wrong = |&(a, b): &(usize, usize)| {
        let is_worse = |theirs| remaining.best(a).is_none_or(|ours| Way::beats(theirs, ours));
        remaining.is_exact(a)
            && remaining.best(b).is_some_and(is_worse)
            && space.dominates(&visits[a].state, &visits[b].state)
    };
    let mut groups = HashMap::<_, Vec<usize>>::default();
    let mut pairs_left = sample.settings.max_moves.saturating_mul(PAIRS_A_MOVE);
    // Each state meets the earlier ones, so the first wrong pair is the nearest to the starts.
    for at in (0..visits.len()).filter(|&at| remaining.is_exact(at) || remaining.best(at).is_some())
    {
        let Some(key) = space.dominance_key(&visits[at].state) else { continue };
        let bytes = size_of_val(&key) + size_of::<Vec<usize>>();
        let group = groups.entry(key).or_default();
        meter.hold(if group.is_empty() { 3 * bytes } else { 16 });
        let Some(left) = pairs_left.checked_sub(group.len()) else {
            meter.skip();
            break;
        };
        pairs_left = left;
        if !meter.spend(1 + group.len()) {
            break;
        }
        if let Some((a, b)) =
            group.iter().flat_map(|&other| [(other, at), (at, other)]).find(is_wrong)
        {
            let [from_a, from_b] = [a, b].map(|at| match remaining.best(at) {
                Some(way) => remaining.describe(sample, way),
                None => "no goal can be reached".into(),
            });
            let (said_better, dropped) = (&visits[a].state, &visits[b].state);
            let problem = format!(
                "{said_better:?} is said to dominate {dropped:?}, but has no way to a goal that is \
                 as good in as few moves\nfrom {dropped:?} {from_b}\nfrom {said_better:?}, at best, \
                 {from_a}\n{}",
                sample.fault(a, Fault::Dominance, String::new()).route()
            );
            return Err(sample.fault(b, Fault::Dominance, problem));
        }
        group.push(at);
    }
    Ok(())
}
