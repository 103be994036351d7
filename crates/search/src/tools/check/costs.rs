//! The check of the law of [`Cost`], on costs that the model's own moves and paths have.

use super::report::{Counterexample, Fault};
use super::sample::Sample;
use crate::model::{Cost, StateSpace, beats};

/// How many costs of moves are tried, and how many of paths. Every three of them meet.
const TRIED: usize = 16;

pub(super) fn law<S: StateSpace>(sample: &Sample<'_, S>) -> Result<(), Counterexample> {
    let (mut steps, mut paths) = (Spread::default(), Spread::default());
    let mut reached = vec![None; sample.visits.len()];
    sample.meter.hold(size_of_val(&reached[..]));
    for (at, visit) in sample.visits.iter().enumerate() {
        if !sample.meter.spend(1 + visit.moves.len()) {
            return Ok(());
        }
        let before = reached[at].unwrap_or(S::Cost::ZERO);
        for &(_, ref next, step) in &visit.moves {
            steps.offer(step, at);
            let Some(cost) = before.checked_add(step) else { continue };
            paths.offer(cost, at);
            if let Some(to) = sample.place(next) {
                reached[to].get_or_insert(cost);
            }
        }
    }
    let zero = sample.visits.first().map(|_| (S::Cost::ZERO, 0));
    // Inserting these few in order spares compiling the standard sort for each space.
    let mut costs = Vec::<(S::Cost, usize)>::new();
    steps.kept.append(&mut paths.kept);
    for &found in zero.iter().chain(&steps.kept) {
        costs.insert(costs.partition_point(|known| known.1 <= found.1), found);
    }
    // Each cost meets those before it, so the first fault is the nearest to the starts.
    for (last, &(newest, at)) in costs.iter().enumerate() {
        let refuse = |problem| Err(sample.fault(at, Fault::CostLaw, problem));
        of_one(newest).map_or(Ok(()), refuse)?;
        for pair in 0..(last + 1).pow(2) {
            let (a, b) = (costs[pair / (last + 1)].0, costs[pair % (last + 1)].0);
            for &triple in &[[newest, a, b], [a, newest, b], [a, b, newest]] {
                of_three(triple).map_or(Ok(()), refuse)?;
            }
        }
    }
    Ok(())
}

/// Distinct costs from all over a sample, each with the visit that showed it.
struct Spread<C> {
    kept: Vec<(C, usize)>,
    rng: fastrand::Rng,
    offered: usize,
}

default_fields!([C] Spread<C> { kept, rng: fastrand::Rng::with_seed(0), offered });

impl<C: Cost> Spread<C> {
    /// Keeps the first few, and an even sample of the others.
    fn offer(&mut self, cost: C, at: usize) {
        if self.kept.iter().any(|kept| kept.0 == cost) {
            return;
        }
        self.offered += 1;
        if self.kept.len() < TRIED {
            self.kept.push((cost, at));
        } else if let Some(slot) = self.kept.get_mut(self.rng.usize(TRIED / 4..self.offered)) {
            *slot = (cost, at);
        }
    }
}

#[inline(never)]
fn of_one<C: Cost>(a: C) -> Option<String> {
    if !a.keeps_order() {
        return Some(format!(
            "{a:?} has a float, or a cost that adds by taking the larger, before its last part: \
             that can turn a lead into a tie, and the best path is then missed"
        ));
    }
    if !C::SIGNED && a < C::ZERO {
        return Some(format!("{a:?} is below zero, but `Cost::SIGNED` is false"));
    }
    let sum =
        [a.checked_add(C::ZERO), C::ZERO.checked_add(a)].into_iter().find(|&sum| sum != Some(a))?;
    Some(format!("adding `Cost::ZERO` to {a:?} gives {sum:?}"))
}

#[inline(never)]
fn of_three<C: Cost>([a, b, c]: [C; 3]) -> Option<String> {
    let Some(order) = a.partial_cmp(&b) else {
        return Some(format!("the costs {a:?} and {b:?} cannot be compared"));
    };
    let keys = [a.radix_key(), b.radix_key()];
    if keys != [None; 2] && (keys.contains(&None) || keys[0].cmp(&keys[1]) != order) {
        return Some(format!("`radix_key` does not sort {a:?} and {b:?} as they compare"));
    }
    // A search from the goals adds the same moves from the other end.
    let differ = |ours: C, theirs: C| beats(ours, theirs) || beats(theirs, ours);
    let (first, second) = (a.checked_add(c)?, b.checked_add(c)?);
    if let Some(swapped) = c.checked_add(a).filter(|&swapped| differ(first, swapped)) {
        return Some(format!("{a:?} + {c:?} is {first:?}, but {c:?} + {a:?} is {swapped:?}"));
    }
    if let Some((left, right)) = first.checked_add(b).zip(a.checked_add(second))
        && !C::ROUNDS
        && differ(left, right)
    {
        return Some(format!(
            "{a:?} + {c:?} + {b:?} is {left:?} or {right:?}, by how it is grouped"
        ));
    }
    // A search knows that a lead may be lost where sums round, or where the cost shows it.
    let may_tie = C::ROUNDS || first.absorbs();
    (a < b && (second < first || (second == first && !may_tie))).then(|| {
        format!(
            "adding must keep a lead: {a:?} is better than {b:?}, but with {c:?} added they are \
             {first:?} and {second:?}"
        )
    })
}
