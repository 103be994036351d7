//! A long key on a large dial.

use std::thread;

use anyhow::{Result, anyhow};
use fastrand::Rng;
use ring::{Move, Nearest, Puzzle, State};
use search::{Layered, StateSpace};

use crate::contest::{Data, Role, Run, time};
use crate::peers::{solved, start};

const SIZE: usize = 10_000;

pub fn letters(rng: &mut Rng, count: usize) -> String {
    (0..count).map(|_| rng.char('a'..='d')).collect()
}

/// The cost, and the number of moves in the plan.
pub fn large(role: Role, _: &Data) -> Result<Run> {
    let mut rng = Rng::with_seed(1);
    let (dial, key) = (letters(&mut rng, SIZE), letters(&mut rng, SIZE));
    let puzzle = Puzzle::new(&dial, &key)?;
    match role {
        Role::Ours => time(|| {
            let plan = solved(Layered::new().dense().solve(&Nearest::new(&puzzle))?)?;
            Ok((plan.cost(), plan.actions().len()))
        }),
        Role::Baseline => thread::scope(|scope| {
            let deep = thread::Builder::new().stack_size(64 << 20);
            let run = deep.spawn_scoped(scope, || time(|| recursion(&Nearest::new(&puzzle))))?;
            run.join().map_err(|_| anyhow!("the recursion panicked"))?
        }),
        Role::Hand => time(|| Ok(by_hand(dial.as_bytes(), key.as_bytes()))),
    }
}

fn recursion(model: &Nearest<'_>) -> Result<(u64, usize)> {
    fn least(model: &Nearest<'_>, table: &mut [u32], state: State) -> u32 {
        let cell = state.spelled() * SIZE + state.position();
        if model.is_goal(&state) {
            return 0;
        }
        if table[cell] == 0 {
            let mut best = u32::MAX;
            model.successors(&state, |_, next, cost| {
                best = best.min(cost as u32 + least(model, table, next))
            });
            table[cell] = best;
        }
        table[cell]
    }
    let (mut table, mut state) = (vec![0; SIZE * SIZE], start(model)?);
    let (cost, mut plan) = (least(model, &mut table, state), Vec::<Move>::new());
    while !model.is_goal(&state) {
        let (rest, mut chosen) = (least(model, &mut table, state), None);
        model.successors(&state, |action, next, cost| {
            if cost as u32 + least(model, &mut table, next) == rest {
                chosen = Some((action, next));
            }
        });
        let (action, next) = chosen.ok_or_else(|| anyhow!("the table has no plan"))?;
        plan.push(action);
        state = next;
    }
    Ok((cost.into(), plan.len()))
}

/// The same moves, with one array of costs a letter and the parents in a flat list.
fn by_hand(dial: &[u8], key: &[u8]) -> (u64, usize) {
    const UNREACHED: u64 = u64::MAX;
    let size = dial.len();
    let places: Vec<Vec<usize>> =
        (b'a'..=b'd').map(|letter| (0..size).filter(|&at| dial[at] == letter).collect()).collect();
    // For each letter and position: the nearest occurrence either way, and the steps to press it.
    let nearest = |places: &Vec<usize>| -> Vec<[(u32, u32); 2]> {
        let side = |from: usize, rank: usize| {
            let (rank, gap) = (rank % places.len(), places[rank % places.len()].abs_diff(from));
            (rank as u32, gap.min(size - gap) as u32 + 1)
        };
        let ranks = |from| {
            [
                places.partition_point(|&at| at < from),
                places.partition_point(|&at| at <= from) + places.len() - 1,
            ]
        };
        (0..size).map(|from| ranks(from).map(|rank| side(from, rank))).collect()
    };
    let nearest: Vec<_> = places.iter().map(nearest).collect();

    // A label is a cost above a place in `parents`, so that one `min` keeps both.
    let (mut live, mut labels, mut parents) = (vec![(0, 0_u64)], Vec::new(), vec![0_u32]);
    for letter in key.iter().map(|letter| usize::from(letter - b'a')) {
        labels.clear();
        labels.resize(places[letter].len(), UNREACHED);
        for &(position, label) in &live {
            for (rank, steps) in nearest[letter][position] {
                labels[rank as usize] = labels[rank as usize].min(label + (u64::from(steps) << 32));
            }
        }
        live.clear();
        for (&label, &position) in
            labels.iter().zip(&places[letter]).filter(|(label, _)| **label != UNREACHED)
        {
            live.push((position, label >> 32 << 32 | parents.len() as u64));
            parents.push(label as u32);
        }
    }
    let best = live.iter().map(|&(_, label)| label).min().unwrap_or(0);
    let plan = std::iter::successors(Some(best as u32), |&at| Some(parents[at as usize]))
        .take_while(|&at| at != 0);
    (best >> 32, plan.count())
}
