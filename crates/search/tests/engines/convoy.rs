//! A random space with moves in place, dominance and symmetry, and its least cost.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

use fastrand::Rng;
use search::*;

/// Two tokens walk a graph on one tank of fuel, and may stop once both are at its last node. Their
/// moves commute, they may trade places, more fuel dominates, and moves that burn none make cycles.
///
/// A state is the tokens' nodes, the fuel and whether they have stopped. As a `Vec` it is undone,
/// and as an array it is copied.
#[derive(Clone, Debug)]
pub struct Convoy<T, C> {
    /// The ends, the fuel and the cost of each arc.
    pub arcs: Vec<(u8, u8, u8, i64)>,
    pub starts: Vec<T>,
    pub cost: fn(i64) -> C,
}

pub trait Row:
    Clone + Eq + Hash + Debug + Send + Sync + From<[u8; 4]> + AsRef<[u8]> + AsMut<[u8]>
{
}
impl Row for [u8; 4] {}
impl Row for Vec<u8> {}

pub const LAST: u8 = 3;
const STOP: (usize, usize) = (2, 0);

impl<T: Row, C: Cost> StateSpace for Convoy<T, C> {
    type State = T;
    type Action = (usize, usize);
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = T> {
        self.starts.clone()
    }
    fn is_goal(&self, state: &T) -> bool {
        state.as_ref()[3] == 1
    }
    fn successors(&self, state: &T, mut emit: impl FnMut((usize, usize), T, C)) {
        self.actions(state, None, |action, cost| emit(action, self.applied(state, &action), cost));
    }

    fn dominance_key(&self, state: &T) -> Option<impl std::hash::Hash + Eq> {
        Some([0, 1, 3].map(|at| state.as_ref()[at]))
    }
    fn dominates(&self, a: &T, b: &T) -> bool {
        a.as_ref()[2] >= b.as_ref()[2]
    }

    fn canonical(&self, state: &T) -> Option<T> {
        let mut form = state.clone();
        form.as_mut()[..2].sort_unstable();
        Some(form)
    }
}

impl<T: Row, C: Cost> InPlace for Convoy<T, C> {
    type Undo = [u8; 4];

    fn actions(
        &self,
        state: &T,
        last: Option<&(usize, usize)>,
        mut emit: impl FnMut((usize, usize), C),
    ) {
        let state = state.as_ref();
        for token in last.map_or(0, |last| last.0)..2 {
            for (at, &(from, _, fuel, cost)) in self.arcs.iter().enumerate() {
                if from == state[token] && fuel <= state[2] {
                    emit((token, at), (self.cost)(cost));
                }
            }
        }
        if state[..2] == [LAST; 2] {
            emit(STOP, C::ZERO);
        }
    }
    fn apply(&self, state: &mut T, &(token, at): &(usize, usize)) -> [u8; 4] {
        let (before, state) = (state.as_ref().try_into().unwrap(), state.as_mut());
        match (token, at) {
            STOP => state[3] = 1,
            _ => (state[token], state[2]) = (self.arcs[at].1, state[2] - self.arcs[at].2),
        }
        before
    }
    fn undo(&self, state: &mut T, &(token, _): &(usize, usize), before: [u8; 4]) {
        // Only what the move changed, so that undoing out of order shows.
        for at in [if token == 2 { 3 } else { token }, 2] {
            state.as_mut()[at] = before[at];
        }
    }
}

/// An estimate for each state, drawn alone and so inconsistent.
#[derive(Clone)]
pub struct Drawn(pub HashMap<[u8; 4], i64>);

impl<T: Row, C: Cost> Heuristic<Convoy<T, C>> for Drawn {
    fn estimate(&self, space: &Convoy<T, C>, state: &T) -> Option<C> {
        self.0.get(state.as_ref()).map(|&estimate| (space.cost)(estimate))
    }
}

impl<T: Row, C: Cost> Incremental<Convoy<T, C>> for Drawn {
    /// The state itself, which shows whether the engine keeps the right parts.
    type Parts = T;

    fn parts(&self, _: &Convoy<T, C>, state: &T) -> T {
        state.clone()
    }
    fn price(
        &self,
        space: &Convoy<T, C>,
        state: &T,
        estimate: C,
        parts: &T,
        action: &(usize, usize),
    ) -> Option<(C, T)> {
        assert_eq!((parts, Some(estimate)), (state, self.estimate(space, state)));
        let child = space.applied(state, action);
        Some((self.estimate(space, &child)?, child))
    }
}

/// A space, an admissible heuristic and the least cost, which value iteration finds. To maximise,
/// the arcs that burn fuel may cost less than nothing.
pub fn convoy<T: Row, C: Cost>(
    rng: &mut Rng,
    cost: fn(i64) -> C,
) -> (Convoy<T, C>, Drawn, Option<i64>) {
    let arc = |_| {
        let fuel = rng.u8(..3);
        let least = if C::MAXIMISES && fuel > 0 { -5 } else { 0 };
        (rng.u8(..=LAST), rng.u8(..=LAST), fuel, rng.i64(least..4))
    };
    let arcs: Vec<_> = (0..7).map(arc).collect();
    let starts: Vec<_> =
        (0..rng.u8(1..4)).map(|_| [rng.u8(..2), rng.u8(..2), rng.u8(2..7), 0]).collect();
    let states = (0..16 * 7).map(|n: u8| [n % 4, n / 4 % 4, n / 16, 0]);
    let mut exact: HashMap<_, _> = (0..14).map(|n| ([LAST, LAST, n / 2, n % 2], 0)).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (state, token) in states.clone().flat_map(|state| [(state, 0), (state, 1)]) {
            for &(_, to, fuel, cost) in
                arcs.iter().filter(|arc| arc.0 == state[token] && arc.2 <= state[2])
            {
                let mut next = state;
                (next[token], next[2]) = (to, state[2] - fuel);
                if let Some(&rest) = exact.get(&next)
                    && exact.get(&state).is_none_or(|&known| cost + rest < known)
                {
                    has_changed = true;
                    exact.insert(state, cost + rest);
                }
            }
        }
    }
    let least = starts.iter().filter_map(|start| exact.get(start)).min().copied();
    let mut drawn = HashMap::new();
    for state in states.chain((0..7).map(|fuel| [LAST, LAST, fuel, 1])) {
        let estimate =
            exact.get(&state).copied().or_else(|| (rng.u8(..4) == 0).then(|| rng.i64(..9) % 9));
        drawn.extend(estimate.map(|estimate| (state, estimate - rng.i64(0..2) * rng.i64(0..6))));
    }
    (Convoy { arcs, starts: starts.into_iter().map(T::from).collect(), cost }, Drawn(drawn), least)
}
