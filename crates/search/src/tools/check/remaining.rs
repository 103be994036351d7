//! The best way to a goal from each state of the sample, by the moves within the sample.
//!
//! These ways are real even if the sample is only a part of the space, though better ones may then
//! lie outside it.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::meter::Meter;
use super::report::abridged;
use super::sample::Sample;
use crate::model::{Cost, StateSpace, beats, text};

/// A way from a state to a goal.
#[derive(Clone, Copy)]
pub(super) struct Way<C> {
    pub(super) cost: C,
    pub(super) moves: usize,
    from: usize,
    /// The place of its first move among the state's, and the way that follows.
    first: Option<(usize, usize)>,
}

impl<C: Cost> Way<C> {
    /// Whether it is cheaper than `other`, or as cheap in fewer moves.
    pub(super) fn beats(&self, other: &Self) -> bool {
        beats(self.cost, other.cost) || self.is_as_cheap_but_shorter(other)
    }

    /// Where a cost absorbs, the best way need not be the shortest of its cost, so moves say nothing.
    pub(super) fn is_as_cheap_but_shorter(&self, other: &Self) -> bool {
        self.moves < other.moves && self.cost.ties(other.cost) && !self.cost.absorbs()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entering<C> {
    pub(super) from: usize,
    pub(super) choice: usize,
    pub(super) cost: C,
}

pub(super) struct Remaining<C> {
    ways: Vec<Way<C>>,
    best: Vec<Option<usize>>,
    /// The states from which a better way may have been missed.
    is_open: Vec<bool>,
}

impl<C: Cost> Remaining<C> {
    /// Without `takes_negative`, moves of a negative cost are left out.
    #[inline(never)]
    pub(super) fn of<S: StateSpace<Cost = C>>(
        sample: &Sample<'_, S>,
        takes_negative: bool,
    ) -> Self {
        let (visits, meter) = (&sample.visits, &sample.meter);
        let (mut entering, mut goals, mut open) = (vec![Vec::new(); visits.len()], vec![], vec![]);
        for (from, visit) in visits.iter().enumerate() {
            meter.hold(64 + visit.moves.len() * size_of::<Entering<C>>());
            if !meter.spend(1 + visit.moves.len()) {
                break;
            }
            goals.extend(visit.is_goal.then_some(from));
            if visit.is_end {
                continue;
            }
            let mut is_open = false;
            for (choice, &(_, ref next, cost)) in visit.moves.iter().enumerate() {
                match sample.place(next).filter(|_| takes_negative || cost >= C::ZERO) {
                    Some(to) => entering[to].push(Entering { from, choice, cost }),
                    None => is_open = true,
                }
            }
            open.extend(is_open.then_some(from));
        }
        Self::search(&entering, &goals, open, meter)
    }

    /// Dijkstra's algorithm backward or, with negative costs, the same in topological order.
    #[inline(never)]
    pub(super) fn search(
        entering: &[Vec<Entering<C>>],
        goals: &[usize],
        mut open: Vec<usize>,
        meter: &Meter<'_>,
    ) -> Self {
        let (states, moves) = (entering.len(), entering.iter().flatten());
        let has_negative = moves.clone().any(|step| step.cost < C::ZERO);
        let ranks = if has_negative { topological_ranks(entering) } else { vec![0; states] };
        // A cycle of negative cost would improve its ways without end.
        let max_ways = moves.count() + 8 * states;
        let (mut ways, mut best) = (Vec::<Way<C>>::new(), vec![None::<usize>; states]);
        let mut queue = BinaryHeap::new();
        let mut offers: Vec<_> =
            goals.iter().map(|&from| Way { cost: C::ZERO, moves: 0, from, first: None }).collect();
        while meter.spend(1 + offers.len()) {
            for way in offers.drain(..) {
                if best[way.from].is_none_or(|known| way.beats(&ways[known])) {
                    best[way.from] = Some(ways.len());
                    queue.push(Queued((ranks[way.from], way.cost, way.moves, ways.len())));
                    ways.push(way);
                    meter.hold(size_of::<(Way<C>, Queued<C>)>());
                }
            }
            let Some(Queued((.., at))) = queue.pop() else { break };
            let rest = ways[at];
            if ways.len() > max_ways {
                meter.skip();
                open = (0..states).collect();
                break;
            }
            for step in entering[rest.from].iter().filter(|_| best[rest.from] == Some(at)) {
                let (from, moves, first) = (step.from, rest.moves + 1, Some((step.choice, at)));
                match step.cost.checked_add(rest.cost) {
                    Some(cost) => offers.push(Way { cost, moves, from, first }),
                    None => open.push(from),
                }
            }
        }
        let mut is_open = vec![false; states];
        while let Some(at) = open.pop() {
            if !std::mem::replace(&mut is_open[at], true) {
                open.extend(entering[at].iter().map(|step| step.from));
            }
        }
        Self { ways, best, is_open }
    }

    /// The best way that was found from the visit `at`.
    pub(super) fn best(&self, at: usize) -> Option<&Way<C>> {
        self.best[at].map(|way| &self.ways[way])
    }

    /// Whether the whole space has no better way from the visit `at` than was found.
    pub(super) fn is_exact(&self, at: usize) -> bool {
        !self.is_open[at]
    }

    /// Each state that `way` leaves, and the place of the move among that state's.
    pub(super) fn steps<'a>(&'a self, way: &'a Way<C>) -> impl Iterator<Item = (usize, usize)> {
        let rests = std::iter::successors(Some(way), |way| Some(&self.ways[way.first?.1]));
        rests.filter_map(|way| Some((way.from, way.first?.0)))
    }

    /// Says by which moves, and for how much, `way` reaches a goal.
    #[inline(never)]
    pub(super) fn describe<S: StateSpace<Cost = C>>(
        &self,
        sample: &Sample<'_, S>,
        way: &Way<C>,
    ) -> String {
        let action = |(from, choice): (usize, usize)| text(&sample.visits[from].moves[choice].0);
        match &self.steps(way).map(action).collect::<Vec<_>>()[..] {
            [] => "it is a goal".into(),
            moves => format!("the moves {} reach a goal for {:?}", abridged(moves), way.cost),
        }
    }
}

/// Ranks each state after those that it leads to. The states that lead to a cycle come last.
#[inline(never)]
fn topological_ranks<C>(entering: &[Vec<Entering<C>>]) -> Vec<usize> {
    let (mut leaving, mut ranks) =
        (vec![0_usize; entering.len()], vec![usize::MAX; entering.len()]);
    entering.iter().flatten().for_each(|step| leaving[step.from] += 1);
    let mut ready: Vec<_> = (0..entering.len()).filter(|&at| leaving[at] == 0).collect();
    let mut rank = 0;
    while let Some(at) = ready.pop() {
        (ranks[at], rank) = (rank, rank + 1);
        for step in &entering[at] {
            leaving[step.from] -= 1;
            ready.extend((leaving[step.from] == 0).then_some(step.from));
        }
    }
    ranks
}

/// A rank, a cost, a number of moves and the place of their way. The least leaves the heap first.
#[derive(PartialEq)]
struct Queued<C>((usize, C, usize, usize));

impl<C: Cost> Eq for Queued<C> {}

impl<C: Cost> Ord for Queued<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.partial_cmp(&self.0).unwrap_or(Ordering::Equal)
    }
}

impl<C: Cost> PartialOrd for Queued<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
