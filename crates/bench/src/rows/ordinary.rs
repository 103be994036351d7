//! Models as people first write them: closures over strings, vectors and tuples.

use std::hint::black_box;

use anyhow::Result;
use fastrand::Rng;
use pathfinding::prelude::{bfs, dijkstra};
use rustc_hash::FxHashMap;
use search::{Dp, StateSpace, space};

use crate::contest::{Data, Role, Run, time};

/// Four litres with jugs of three and five, many times over.
pub fn tiny(role: Role, _: &Data) -> Result<Run> {
    let solve = |_| -> Result<Option<usize>> {
        let (small, large) = black_box((3_u8, 5_u8));
        let pours = |&(a, b): &(u8, u8)| {
            let (right, left) = (a.min(large - b), b.min(small - a));
            [(small, b), (a, large), (0, b), (a, 0), (a - right, b + right), (a + left, b - left)]
        };
        if role == Role::Ours {
            let path = search::bfs(&(0, 0), pours, |&(_, b)| b == 4)?;
            return Ok(path.map(|path| path.states().len()));
        }
        Ok(bfs(&(0, 0), pours, |&(_, b)| b == 4).map(|path| path.len()))
    };
    time(|| (0..300_000).map(solve).sum::<Result<Option<usize>>>())
}

/// Reverses ten letters by swapping neighbours, which passes through every order of them.
pub fn strings(role: Role, _: &Data) -> Result<Run> {
    let (start, goal) = (String::from("abcdefghii"), "iihgfedcba");
    let swaps = |text: &String| {
        let text = text.clone();
        (1..text.len()).map(move |at| {
            [&text[..at - 1], &text[at..=at], &text[at - 1..at], &text[at + 1..]].concat()
        })
    };
    time(|| match role {
        Role::Ours => {
            Ok(search::bfs(&start, swaps, |text| text == goal)?.map(|path| path.states().len()))
        }
        _ => Ok(bfs(&start, swaps, |text| text == goal).map(|path| path.len())),
    })
}

/// Moves five counters from one end of a row of 40 cells to the other.
pub fn bytes(role: Role, _: &Data) -> Result<Run> {
    let start: Vec<u8> = (0..40).map(|cell| u8::from(cell < 5)).collect();
    let goal: Vec<u8> = start.iter().rev().copied().collect();
    let slides = |row: &Vec<u8>| {
        let mut slides = Vec::with_capacity(10);
        for at in (1..row.len()).filter(|&at| row[at - 1] != row[at]) {
            let mut next = row.clone();
            next.swap(at - 1, at);
            slides.push((next, 1 + at as u32 % 3));
        }
        slides
    };
    time(|| match role {
        Role::Ours => {
            Ok(search::dijkstra(&start, slides, |row| *row == goal)?.map(|path| path.cost()))
        }
        _ => Ok(dijkstra(&start, slides, |row| *row == goal).map(|found| found.1)),
    })
}

/// Items to take or leave. A state is the next item and the room left, and a cost is a lost value.
pub fn knapsack(items: u32, room: u32) -> impl StateSpace<State = (u32, u32), Cost = i64> {
    let mut rng = Rng::with_seed(1);
    let goods: Vec<(u32, i64)> = (0..items).map(|_| (rng.u32(1..400), rng.i64(1..1000))).collect();
    let choices = move |&(item, room): &(u32, u32)| {
        let (weight, value) = goods[item as usize];
        let take = room.checked_sub(weight).map(|left| (true, (item + 1, left), -value));
        [(false, (item + 1, room), 0)].into_iter().chain(take)
    };
    space((0, room), choices, move |&(item, _)| item == items)
}

pub fn memo(role: Role, _: &Data) -> Result<Run> {
    fn least<S: StateSpace<Cost = i64>>(
        space: &S,
        memo: &mut FxHashMap<S::State, i64>,
        state: S::State,
    ) -> i64 {
        if space.is_goal(&state) {
            return 0;
        }
        if let Some(&known) = memo.get(&state) {
            return known;
        }
        let mut best = i64::MAX;
        space.successors(&state, |_, next, cost| best = best.min(cost + least(space, memo, next)));
        memo.insert(state, best);
        best
    }
    let knapsack = knapsack(300, 10_000);
    time(|| match role {
        Role::Ours => Ok(Dp::new().solve(&knapsack)?.cost()),
        _ => Ok(Some(least(&knapsack, &mut FxHashMap::default(), (0, 10_000)))),
    })
}
