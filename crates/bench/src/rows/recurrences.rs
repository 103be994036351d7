//! Memoized recursions: a chain of matrices, which nearly always finds its keys, a game and a knapsack.

use anyhow::Result;
use fastrand::Rng;
use rustc_hash::FxHashMap;
use search::{Halt, Memo, MemoLayout, Recurse};

use crate::contest::{Data, Role, Run, time};

const MATRICES: usize = 500;

/// The matrices from the first up to the second.
type Chain = (usize, usize);

fn sides() -> Vec<u64> {
    let mut rng = Rng::with_seed(1);
    (0..=MATRICES).map(|_| rng.u64(2..100)).collect()
}

fn by_hand(sides: &[u64], memo: &mut FxHashMap<Chain, u64>, (from, to): Chain) -> u64 {
    if let Some(&known) = memo.get(&(from, to)) {
        return known;
    }
    let mut best = if to - from == 1 { 0 } else { u64::MAX };
    for split in from + 1..to {
        let parts = by_hand(sides, memo, (from, split)) + by_hand(sides, memo, (split, to));
        best = best.min(parts + sides[from] * sides[split] * sides[to]);
    }
    memo.insert((from, to), best);
    best
}

fn by_memo<L: MemoLayout<Chain, u64>>(
    sides: &[u64],
    recurse: &mut Recurse<'_, Chain, u64, L>,
    (from, to): Chain,
) -> Result<u64, Halt> {
    let mut best = if to - from == 1 { 0 } else { u64::MAX };
    for split in from + 1..to {
        let parts = recurse.get((from, split))? + recurse.get((split, to))?;
        best = best.min(parts + sides[from] * sides[split] * sides[to]);
    }
    Ok(best)
}

pub fn hashed(role: Role, _: &Data) -> Result<Run> {
    let (sides, whole) = (sides(), (0, MATRICES));
    time(|| match role {
        Role::Ours => Ok(Memo::new(|recurse, &chain| by_memo(&sides, recurse, chain)).get(whole)?),
        _ => Ok(by_hand(&sides, &mut FxHashMap::default(), whole)),
    })
}

pub fn dense(role: Role, data: &Data) -> Result<Run> {
    if role != Role::Ours {
        return hashed(role, data);
    }
    let sides = sides();
    let (count, index) = (sides.len().pow(2), |&(from, to): &Chain| from * sides.len() + to);
    time(|| {
        let mut memo = Memo::dense(count, index, |recurse, &chain| by_memo(&sides, recurse, chain));
        Ok(memo.get((0, MATRICES))?)
    })
}

/// Whether the first player wins Domineering on five rows of six cells.
pub fn game(role: Role, _: &Data) -> Result<Run> {
    /// The free cells as bits, and how many bits apart the halves of the next domino lie.
    type Board = (u64, u32);
    #[inline]
    fn replies((free, apart): Board) -> impl Iterator<Item = Board> {
        let mut places = free & free >> apart;
        std::iter::from_fn(move || {
            let at = (places != 0).then(|| places.trailing_zeros())?;
            places &= places - 1;
            Some((free ^ (1 | 1 << apart) << at, 9 - apart))
        })
    }
    fn wins(memo: &mut FxHashMap<Board, bool>, board: Board) -> bool {
        if let Some(&known) = memo.get(&board) {
            return known;
        }
        let is_won = replies(board).any(|reply| !wins(memo, reply));
        memo.insert(board, is_won);
        is_won
    }
    let empty = std::hint::black_box((0x3f_3f3f_3f3f, 8));
    time(|| {
        if role != Role::Ours {
            return Ok(wins(&mut FxHashMap::default(), empty));
        }
        let mut wins = Memo::new(|wins, &board: &Board| {
            for reply in replies(board) {
                if !wins.get(reply)? {
                    return Ok(true);
                }
            }
            Ok(false)
        });
        Ok(wins.get(empty)?)
    })
}

/// The most value of 300 items that fits in a room of 10,000. A key is an item and the room left.
pub fn knapsack(role: Role, _: &Data) -> Result<Run> {
    fn most(goods: &[(u32, u64)], memo: &mut FxHashMap<(u32, u32), u64>, key: (u32, u32)) -> u64 {
        if let Some(&known) = memo.get(&key) {
            return known;
        }
        let (item, room) = key;
        let best = goods.get(item as usize).map_or(0, |&(weight, value)| {
            let without = most(goods, memo, (item + 1, room));
            let Some(left) = room.checked_sub(weight) else { return without };
            without.max(value + most(goods, memo, (item + 1, left)))
        });
        memo.insert(key, best);
        best
    }
    let mut rng = Rng::with_seed(1);
    let goods: Vec<_> = (0..300).map(|_| (rng.u32(1..400), rng.u64(1..1000))).collect();
    time(|| {
        if role != Role::Ours {
            return Ok(most(&goods, &mut FxHashMap::default(), (0, 10_000)));
        }
        let mut most = Memo::new(|most, &(item, room): &(u32, u32)| {
            let Some(&(weight, value)) = goods.get(item as usize) else { return Ok(0_u64) };
            let without: u64 = most.get((item + 1, room))?;
            let Some(left) = room.checked_sub(weight) else { return Ok(without) };
            Ok(without.max(value + most.get((item + 1, left))?))
        });
        Ok(most.get((0, 10_000))?)
    })
}
