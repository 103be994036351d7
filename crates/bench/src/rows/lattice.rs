//! The heaviest path that repeats no cell, between opposite corners of weighted 6x6 lattices.

use anyhow::Result;
use search::{BranchAndBound, Gain, Heuristic, StateSpace};

use crate::contest::{Data, Role, Run, time};

const SIDE: usize = 6;
const CELLS: usize = SIDE * SIDE;
const LATTICES: u64 = 8;

struct Lattice {
    /// By cell, its neighbours as bits.
    near: [u64; 64],
    weights: [[u8; 64]; 64],
    /// By cell, its heaviest edge: the most that entering it can gain.
    most: [u32; 64],
}

impl Lattice {
    fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut lattice = Self { near: [0; 64], weights: [[0; 64]; 64], most: [0; 64] };
        let across = (0..CELLS).filter(|cell| (cell + 1) % SIDE != 0).map(|cell| (cell, cell + 1));
        for (a, b) in across.chain((SIDE..CELLS).map(|cell| (cell - SIDE, cell))) {
            let weight = rng.u8(1..=100);
            for (from, to) in [(a, b), (b, a)] {
                lattice.near[from] |= 1 << to;
                lattice.weights[from][to] = weight;
                lattice.most[to] = lattice.most[to].max(weight.into());
            }
        }
        lattice
    }

    #[inline]
    fn each_step(&self, (at, seen): (usize, u64), mut visit: impl FnMut(usize, u32)) {
        let mut open = self.near[at % 64] & !seen;
        while open != 0 {
            let to = open.trailing_zeros() as usize;
            open &= open - 1;
            visit(to, self.weights[at % 64][to].into());
        }
    }

    fn bound(&self, seen: u64) -> u32 {
        (0..CELLS).filter(|cell| seen >> cell & 1 == 0).map(|cell| self.most[cell]).sum()
    }

    /// The recursion that a user would write, with the same bound.
    fn by_hand(&self, (at, seen): (usize, u64), gain: u32, bound: u32, best: &mut u32) {
        if at == CELLS - 1 {
            *best = gain.max(*best);
            return;
        }
        self.each_step((at, seen), |to, weight| {
            let (gain, bound) = (gain + weight, bound - self.most[to]);
            if gain + bound > *best {
                self.by_hand((to, seen | 1 << to), gain, bound, best);
            }
        });
    }
}

impl StateSpace for Lattice {
    /// The cell, and those that have been seen as bits.
    type State = (usize, u64);
    type Action = usize;
    type Cost = Gain<u32>;

    fn starts(&self) -> impl IntoIterator<Item = (usize, u64)> {
        [(0, 1)]
    }

    #[inline]
    fn is_goal(&self, state: &(usize, u64)) -> bool {
        state.0 == CELLS - 1
    }

    #[inline]
    fn successors(
        &self,
        &(at, seen): &(usize, u64),
        mut emit: impl FnMut(usize, (usize, u64), Gain<u32>),
    ) {
        self.each_step((at, seen), |to, weight| emit(to, (to, seen | 1 << to), Gain(weight)));
    }
}

/// The heaviest edge of each cell that has not been seen.
struct Unseen;

impl Heuristic<Lattice> for Unseen {
    fn estimate(&self, lattice: &Lattice, state: &(usize, u64)) -> Option<Gain<u32>> {
        Some(Gain(lattice.bound(state.1)))
    }

    #[inline]
    fn estimate_after(
        &self,
        lattice: &Lattice,
        _: &(usize, u64),
        Gain(bound): Gain<u32>,
        &to: &usize,
        _: &(usize, u64),
    ) -> Option<Gain<u32>> {
        Some(Gain(bound - lattice.most[to]))
    }
}

pub fn longest(role: Role, _: &Data) -> Result<Run> {
    let lattices: Vec<_> = (0..LATTICES).map(Lattice::new).collect();
    let solve = |lattice: &Lattice| {
        if role == Role::Ours {
            return Ok(BranchAndBound::new(Unseen).solve(lattice)?.cost().map(|gain| gain.0));
        }
        let mut best = 0;
        lattice.by_hand((0, 1), 0, lattice.bound(1), &mut best);
        Ok(Some(best))
    };
    time(|| lattices.iter().map(solve).collect::<Result<Vec<_>>>())
}
