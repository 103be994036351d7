//! The Tower of Hanoi with four pegs, and what `Indexed` buys: two short methods let an array
//! replace the hash table.

use search::{Bfs, Indexed, StateSpace};

const PEGS: u32 = 4;

struct Hanoi {
    discs: u32,
}

impl StateSpace for Hanoi {
    /// Each disc's peg in two bits, the smallest disc lowest.
    type State = u32;
    /// From one peg to another.
    type Action = (u32, u32);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }

    fn is_goal(&self, &state: &u32) -> bool {
        state == PEGS.pow(self.discs) - 1
    }

    fn successors(&self, &state: &u32, mut emit: impl FnMut((u32, u32), u32, u32)) {
        let mut tops = [u32::MAX; PEGS as usize];
        for disc in (0..self.discs).rev() {
            tops[(state >> (2 * disc) & 3) as usize] = disc;
        }
        for (from, disc) in (0..).zip(tops) {
            for to in (0..PEGS).filter(|&to| disc < tops[to as usize]) {
                emit((from, to), state ^ (from ^ to) << (2 * disc), 1);
            }
        }
    }
}

impl Indexed for Hanoi {
    fn index_count(&self) -> usize {
        PEGS.pow(self.discs) as usize
    }

    fn index(&self, &state: &u32) -> usize {
        state as usize
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let hanoi = Hanoi { discs: 10 };
    for (name, outcome) in
        [("hashed", Bfs::new().solve(&hanoi)?), ("dense", Bfs::new().dense().solve(&hanoi)?)]
    {
        let (moves, stats) = (outcome.cost().ok_or("no solution")?, outcome.stats());
        let (time, mebibytes) = (stats.elapsed(), stats.peak_bytes() >> 20);
        println!("{name:6} {moves} moves, {} states, {mebibytes} MiB, {time:.0?}", stats.stored());
    }
    Ok(())
}

#[test]
fn eight_discs_take_33_moves() {
    let hanoi = Hanoi { discs: 8 };
    assert_eq!(Bfs::new().dense().solve(&hanoi).unwrap().cost(), Some(33));
    search::check::Checker::new(&hanoi).with_max_states(5000).indexed().run().unwrap();
}

#[test]
#[ignore = "slow"]
fn ten_discs_take_49_moves() {
    let hanoi = Hanoi { discs: 10 };
    assert_eq!(Bfs::new().dense().solve(&hanoi).unwrap().cost(), Some(49));
    search::check::Checker::new(&hanoi).with_max_states(5000).indexed().run().unwrap();
}
