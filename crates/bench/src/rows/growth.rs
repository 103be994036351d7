//! One job at one and at ten times its size. Each answers with that size.

use anyhow::Result;
use fastrand::Rng;
use ladder::Dictionary;
use search::{Bfs, Dijkstra, Dp};

use super::cart::Yard;
use super::grids::{TRIPS, short_trips};
use super::ordinary::knapsack;
use super::rings::letters;
use crate::contest::{Data, Role, Run, time};

fn size<N>(role: Role, small: N, large: N) -> N {
    if role == Role::Ours { large } else { small }
}

pub fn bfs(role: Role, _: &Data) -> Result<Run> {
    let yard = Yard::new(size(role, 300, 949));
    time(|| Ok(Bfs::new().solve(&yard)?.stats().stored()))
}

pub fn dijkstra(role: Role, _: &Data) -> Result<Run> {
    let yard = Yard::new(size(role, 300, 949));
    time(|| Ok(Dijkstra::new().solve(&yard)?.stats().stored()))
}

pub fn dp(role: Role, _: &Data) -> Result<Run> {
    let knapsack = knapsack(size(role, 135, 1035), 10_000);
    time(|| Ok(Dp::new().solve(&knapsack)?.stats().stored()))
}

pub fn key(role: Role, _: &Data) -> Result<Run> {
    let mut rng = Rng::with_seed(1);
    let (dial, key) = (letters(&mut rng, 100), letters(&mut rng, size(role, 100_000, 1_000_000)));
    time(|| Ok(ring::solve(&dial, &key).map(|_| key.len())?))
}

/// Both lists hold about one in ten of the words that their letters can spell.
pub fn words(role: Role, _: &Data) -> Result<Run> {
    let (mut rng, (count, length)) = (Rng::with_seed(1), size(role, (100_000, 6), (1_000_000, 7)));
    let word = |_| (0..length).map(|_| rng.char('a'..='j')).chain(['\n']).collect::<String>();
    let list: String = (0..count).map(word).collect();
    time(|| {
        let dictionary = Dictionary::parse(&list)?;
        dictionary.index_all();
        Ok(dictionary.len())
    })
}

pub fn space(role: Role, _: &Data) -> Result<Run> {
    let mut engine = Dijkstra::new().dense();
    time(|| {
        for trip in short_trips(size(role, 10_000, 31_623)) {
            crate::peers::solved(engine.solve(&trip)?)?;
        }
        Ok(TRIPS)
    })
}
