//! Seeded stacks of 60 pancakes, by IDA* with the gap heuristic.

use anyhow::Result;
use domains::pancake::{Gap, Stack, TallPancakes};
use search::IdaStar;

use crate::contest::{Data, Role, Run, time};

const HEIGHT: usize = 60;
const STACKS: u64 = 10;

/// The number of flips for each stack.
pub fn sixty(role: Role, _: &Data) -> Result<Run> {
    let shuffled = |seed| {
        let mut sizes: [u8; HEIGHT] = std::array::from_fn(|at| at as u8 + 1);
        fastrand::Rng::with_seed(seed).shuffle(&mut sizes);
        sizes
    };
    let stacks: Vec<_> = (0..STACKS).map(shuffled).collect();
    let solve = |sizes: &[u8; HEIGHT]| {
        if role != Role::Ours {
            return Ok(Some(ByHand::new(sizes).solve()));
        }
        let pancakes = TallPancakes::new(&Stack::new(sizes)?);
        Ok(IdaStar::new(Gap::to_goal()).in_place().solve(&pancakes)?.cost())
    };
    time(|| stacks.iter().map(solve).collect::<Result<Vec<_>>>())
}

/// One stack on its plate, flipped only where the price allows.
struct ByHand {
    sizes: [u8; HEIGHT + 1],
    path: Vec<usize>,
}

fn gap(a: u8, b: u8) -> u32 {
    u32::from(a.abs_diff(b) != 1)
}

impl ByHand {
    fn new(stack: &[u8; HEIGHT]) -> Self {
        let mut sizes = [HEIGHT as u8 + 1; HEIGHT + 1];
        sizes[..HEIGHT].copy_from_slice(stack);
        Self { sizes, path: Vec::new() }
    }

    fn solve(mut self) -> u16 {
        let gaps = self.sizes.windows(2).map(|pair| gap(pair[0], pair[1])).sum();
        let mut limit = gaps;
        while !self.descend(gaps, limit, 0) {
            limit += 1;
        }
        self.path.len() as u16
    }

    fn descend(&mut self, gaps: u32, flips_left: u32, last: usize) -> bool {
        if gaps == 0 {
            return true;
        }
        let top = self.sizes[0];
        for count in 2..HEIGHT + 1 {
            let below = self.sizes[count];
            let gaps = gaps + gap(top, below) - gap(self.sizes[count - 1], below);
            if gaps < flips_left && count != last {
                self.sizes[..count].reverse();
                if self.descend(gaps, flips_left - 1, count) {
                    self.path.push(count);
                    return true;
                }
                self.sizes[..count].reverse();
            }
        }
        false
    }
}
