//! A random space with stages and dominance, and its least cost by correcting labels.

use std::collections::HashMap;

use fastrand::Rng;
use search::*;

/// A place, and the fuel and the water that are left.
pub type At = (usize, [u8; 2]);

/// The places of one stage.
const WIDTH: usize = 2;

/// A walk along arcs that use up supplies. More of both supplies dominates.
#[derive(Clone, Debug)]
pub struct Trip<C> {
    pub arcs: Vec<(usize, usize, [u8; 2], C)>,
    pub starts: Vec<At>,
    pub goals: Vec<usize>,
}

impl<C: Cost> StateSpace for Trip<C> {
    type State = At;
    type Action = usize;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = At> {
        self.starts.clone()
    }
    fn is_goal(&self, at: &At) -> bool {
        self.goals.contains(&at.0)
    }
    fn successors(&self, &(place, [fuel, water]): &At, mut emit: impl FnMut(usize, At, C)) {
        for (arc, &(from, to, needs, cost)) in self.arcs.iter().enumerate() {
            if from == place && needs[0] <= fuel && needs[1] <= water {
                emit(arc, (to, [fuel - needs[0], water - needs[1]]), cost);
            }
        }
    }

    fn stage(&self, at: &At) -> Option<usize> {
        Some(at.0 / WIDTH)
    }

    fn dominance_key(&self, at: &At) -> Option<impl std::hash::Hash + Eq> {
        Some(at.0)
    }
    fn dominates(&self, a: &At, b: &At) -> bool {
        a.1[0] >= b.1[0] && a.1[1] >= b.1[1]
    }
}

impl<C: Cost> Indexed for Trip<C> {
    fn index_count(&self) -> usize {
        1 << 24
    }
    fn index(&self, &(place, [fuel, water]): &At) -> usize {
        (place * 4 + usize::from(water)) * 64 + usize::from(fuel)
    }
}

impl<C: Cost> Trip<C> {
    /// Arcs that need nothing, from place 0 to `goal`.
    pub fn plain(arcs: &[(usize, usize, C)], goal: usize) -> Self {
        let arcs = arcs.iter().map(|&(from, to, cost)| (from, to, [0; 2], cost)).collect();
        Self { arcs, starts: vec![(0, [0; 2])], goals: vec![goal] }
    }

    /// Five stages, or else arcs between any places. `cost` is given the fuel that an arc needs.
    pub fn random(rng: &mut Rng, staged: bool, cost: impl Fn(&mut Rng, i64) -> C) -> Self {
        let arc = |_| {
            let (from, fuel) = (rng.usize(..8), if rng.u8(..4) == 0 { 0 } else { rng.u8(..20) });
            let to = if staged {
                (from / WIDTH + 1) * WIDTH + rng.usize(..WIDTH)
            } else {
                rng.usize(..10)
            };
            (from, to, [fuel, u8::from(rng.u8(..4) == 0)], cost(rng, fuel.into()))
        };
        let arcs = (0..if staged { 30 } else { 20 }).map(arc).collect();
        let starts =
            (0..rng.u8(1..3)).map(|_| (rng.usize(..3), [rng.u8(10..50), rng.u8(..3)])).collect();
        Self { arcs, starts, goals: (0..rng.u8(1..3)).map(|_| rng.usize(7..10)).collect() }
    }

    pub fn convert<D>(&self, convert: impl Fn(C) -> D) -> Trip<D> {
        let arcs = self.arcs.iter().map(|arc| (arc.0, arc.1, arc.2, convert(arc.3))).collect();
        Trip { arcs, starts: self.starts.clone(), goals: self.goals.clone() }
    }

    pub fn moves(&self, at: &At) -> Vec<(At, C)> {
        let mut moves = Vec::new();
        self.successors(at, |_, next, cost| moves.push((next, cost)));
        moves.retain(|step| !self.is_goal(at) && !step.1.is_impassable());
        moves
    }

    /// The least cost of reaching each state, by correcting labels until none changes.
    pub fn reached(&self) -> HashMap<At, C> {
        let mut labels: HashMap<_, _> = self.starts.iter().map(|&at| (at, C::ZERO)).collect();
        let mut changed = std::collections::VecDeque::from(self.starts.clone());
        while let Some(at) = changed.pop_front() {
            for (next, step) in self.moves(&at) {
                let cost = labels[&at].checked_add(step).unwrap();
                if labels.get(&next).is_none_or(|&known| cost < known) {
                    labels.insert(next, cost);
                    changed.push_back(next);
                }
            }
        }
        labels
    }

    pub fn least(&self) -> Option<C> {
        let ends = self.reached().into_iter().filter(|(at, _)| self.is_goal(at));
        ends.map(|(_, cost)| cost).reduce(|a, b| if b < a { b } else { a })
    }

    /// The cost of `path`, once it is seen to be one.
    pub fn walk(&self, path: &SolutionOf<Self>) -> C {
        let states = path.states();
        assert!(self.starts.contains(&states[0]) && self.is_goal(states.last().unwrap()));
        let add = |sum: C, (pair, &arc): (&[At], &usize)| {
            assert!(self.moves(&pair[0]).contains(&(pair[1], self.arcs[arc].3)));
            sum.checked_add(self.arcs[arc].3).unwrap()
        };
        assert_eq!(states.windows(2).zip(path.actions()).fold(C::ZERO, add), path.cost());
        path.cost()
    }
}

impl Trip<i64> {
    /// An admissible estimate for each state, drawn alone and so inconsistent.
    pub fn estimates<C>(&self, rng: &mut Rng, convert: fn(i64) -> C) -> Drawn<C> {
        let mut states: Vec<_> = self.reached().into_keys().collect();
        states.sort_unstable();
        let goals = states.iter().filter(|at| self.is_goal(at));
        let mut exact: HashMap<_, _> = goals.map(|&at| (at, 0)).collect();
        let moves: Vec<_> = states.iter().map(|at| self.moves(at)).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (at, moves) in states.iter().zip(&moves).rev() {
                let best = moves.iter().filter_map(|(to, cost)| Some(exact.get(to)? + cost)).min();
                changed |= best.is_some_and(|best| exact.insert(*at, best) != Some(best));
            }
        }
        let draw = |at: At| match exact.get(&at) {
            Some(cost) => (at, Some(convert(cost - [0, 3, 40][rng.usize(..3)]))),
            None => (at, rng.bool().then(|| convert(rng.i64(-9..9)))),
        };
        Drawn(states.into_iter().map(draw).collect())
    }
}

/// States that it does not list get zero.
#[derive(Clone)]
pub struct Drawn<C>(pub HashMap<At, Option<C>>);

impl<C: Cost> Heuristic<Trip<C>> for Drawn<C> {
    fn estimate(&self, _: &Trip<C>, at: &At) -> Option<C> {
        self.0.get(at).copied().unwrap_or(Some(C::ZERO))
    }
}

pub fn zero<C>() -> Drawn<C> {
    Drawn(HashMap::new())
}
