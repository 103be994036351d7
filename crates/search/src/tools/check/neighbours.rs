//! Asking whether a state has a certain move, in a time that does not grow with its degree.

use std::cmp::Ordering;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::sample::Sample;
use crate::model::{Cost, StateSpace, is_nan};

/// A state with more moves than this is asked for them once, and not for each question.
const SCANNED: usize = 128;
/// Keeping a move in a set takes about as long as generating this many.
const KEEPING_WORK: usize = 32;

/// Calls its second argument with the far end and the cost of each move at a state.
pub(super) type List<'a, S> = &'a dyn Fn(
    &<S as StateSpace>::State,
    &mut dyn FnMut(<S as StateSpace>::State, <S as StateSpace>::Cost),
);

/// The moves at one state: the costs to each neighbour, sorted.
type MoveSet<S> = HashMap<<S as StateSpace>::State, SmallVec<[<S as StateSpace>::Cost; 1]>>;

pub(super) struct Neighbours<'a, 's, S: StateSpace> {
    sample: &'a Sample<'s, S>,
    list: List<'a, S>,
    sets: HashMap<S::State, MoveSet<S>>,
    /// The states outside the sample have moves without number, so the work on them is rationed.
    work_left: usize,
}

impl<'a, 's, S: StateSpace> Neighbours<'a, 's, S> {
    pub(super) fn new(sample: &'a Sample<'s, S>, list: List<'a, S>) -> Self {
        let work_left = sample.settings.max_moves.saturating_mul(2 * KEEPING_WORK);
        Self { sample, list, sets: HashMap::default(), work_left }
    }

    /// Whether it is certain that no move at `state` has the far end `other` and, if given, `cost`.
    #[inline(never)]
    pub(super) fn lacks(
        &mut self,
        state: &S::State,
        other: &S::State,
        cost: Option<S::Cost>,
    ) -> bool {
        let meter = &self.sample.meter;
        if !meter.spend(1) {
            return false;
        }
        if let Some(set) = self.sets.get(state) {
            return !set
                .get(other)
                .is_some_and(|costs| cost.is_none_or(|cost| has_tie(costs, cost)));
        }
        if self.work_left == 0 {
            meter.skip();
            return false;
        }
        let (mut degree, mut is_found) = (0, false);
        (self.list)(state, &mut |end, step| {
            degree += 1;
            is_found |=
                end == *other && !step.is_impassable() && cost.is_none_or(|cost| cost.ties(step));
        });
        meter.spend(degree);
        let work = if degree > SCANNED { degree.saturating_mul(KEEPING_WORK) } else { degree };
        self.work_left = self.work_left.saturating_sub(work);
        if degree > SCANNED && self.work_left > 0 {
            self.sets.insert(state.clone(), self.set_of(state));
        }
        !is_found
    }

    fn set_of(&self, state: &S::State) -> MoveSet<S> {
        let (mut set, meter) = (MoveSet::<S>::default(), &self.sample.meter);
        (self.list)(state, &mut |end, cost| {
            if meter.spend(1) && !cost.is_impassable() && !is_nan(cost) {
                let entry = size_of::<(S::State, SmallVec<[S::Cost; 1]>)>();
                meter.hold(3 * entry + self.sample.space.heap_bytes(&end));
                set.entry(end).or_default().push(cost);
            }
        });
        set.values_mut().for_each(|costs| sort(costs));
        set
    }
}

fn sort<C: Cost>(costs: &mut [C]) {
    costs.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
}

fn has_tie<C: Cost>(sorted: &[C], cost: C) -> bool {
    // A tie is nearly always beside the cost's place, but a tuple of floats can have one anywhere.
    let (below, above) = sorted.split_at(sorted.partition_point(|&other| other < cost));
    above.first().into_iter().chain(below.iter().rev()).chain(above).any(|other| other.ties(cost))
}
