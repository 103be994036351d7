//! Word ladders in the ENABLE list.

use anyhow::{Context, Result};
use fastrand::Rng;
use ladder::{Dictionary, Hamming, Query, WordId};
use pathfinding::prelude::{astar_bag, bfs_bidirectional};
use rustc_hash::FxHashMap;
use search::{AStar, BidirectionalBfs, Enumerable, Heuristic, Indexed, SolveAll, StateSpace};

use crate::contest::{Data, Role, Run, time};
use crate::peers::solved;

const LIST: &str = "words/enable1.txt";

/// A query, and the neighbours of all words of its length as plain slices for the baseline.
struct Pair<'a> {
    query: Query<'a>,
    neighbours: &'a [Vec<WordId>],
}

impl<'a> Pair<'a> {
    #[inline]
    fn neighbours(&self, word: &WordId) -> impl Iterator<Item = WordId> + use<'a> {
        self.neighbours[self.query.index(word)].iter().copied()
    }
}

/// Calls `contest` with 400 connected pairs of each length from 4 to 8.
fn with_pairs(data: &Data, contest: impl FnOnce(&[Pair<'_>]) -> Result<Run>) -> Result<Run> {
    let dictionary = Dictionary::parse(&data.read(LIST)?)?;
    let (mut rng, mut engine) = (Rng::with_seed(1), BidirectionalBfs::new().dense());
    let (mut queries, mut tables) = (Vec::new(), Vec::new());
    for length in 4..=8 {
        let words: Vec<&str> = dictionary.words().filter(|word| word.len() == length).collect();
        let any = Query::new(words[0], words[1], &dictionary)?;
        let mut table = vec![Vec::new(); any.index_count()];
        for (index, row) in table.iter_mut().enumerate() {
            any.successors(&any.state_at(index), |_, next, _| row.push(next));
        }
        tables.push(table);
        while queries.len() < 400 * tables.len() {
            let query = Query::new(
                words[rng.usize(..words.len())],
                words[rng.usize(..words.len())],
                &dictionary,
            )?;
            if engine.solve(&query)?.cost() > Some(0) {
                queries.push((query, tables.len() - 1));
            }
        }
    }
    let pairs: Vec<_> = queries
        .into_iter()
        .map(|(query, table)| Pair { query, neighbours: &tables[table] })
        .collect();
    contest(&pairs)
}

pub fn all(role: Role, data: &Data) -> Result<Run> {
    all_by(BidirectionalBfs::new().dense(), role, data)
}

pub fn all_by_astar(role: Role, data: &Data) -> Result<Run> {
    all_by(AStar::new(Hamming::ToLast).dense(), role, data)
}

/// The number of words in all shortest ladders.
fn all_by(mut engine: impl for<'a> SolveAll<Query<'a>>, role: Role, data: &Data) -> Result<Run> {
    let mut words = |pair @ Pair { query, .. }: &Pair<'_>| -> Result<usize> {
        if role == Role::Ours {
            return Ok(solved(engine.solve_all(query)?)?
                .iter()
                .map(|ladder| ladder.states().len())
                .sum());
        }
        let successors = |word: &WordId| pair.neighbours(word).map(|next| (next, 1));
        let estimate = |word: &WordId| Hamming::ToLast.estimate(query, word).unwrap_or(0);
        let (ladders, _) =
            astar_bag(&query.first(), successors, estimate, |word| query.is_goal(word))
                .context("no ladder")?;
        Ok(ladders.map(|ladder| ladder.len()).sum())
    };
    with_pairs(data, |pairs| time(|| pairs.iter().map(&mut words).sum::<Result<usize>>()))
}

/// The number of words in one shortest ladder for each pair.
pub fn one(role: Role, data: &Data) -> Result<Run> {
    let mut engine = BidirectionalBfs::new().dense();
    let mut words = |pair @ Pair { query, .. }: &Pair<'_>| -> Result<usize> {
        if role == Role::Ours {
            return Ok(solved(engine.solve(query)?)?.states().len());
        }
        let neighbours = |word: &WordId| pair.neighbours(word);
        Ok(bfs_bidirectional(&query.first(), &query.last(), neighbours, neighbours)
            .context("no ladder")?
            .len())
    };
    with_pairs(data, |pairs| time(|| pairs.iter().map(&mut words).sum::<Result<usize>>()))
}

/// What stands before and after one letter of `word`.
#[inline]
fn halves(word: &str, at: usize) -> (&[u8], &[u8]) {
    (&word.as_bytes()[..at], &word.as_bytes()[at + 1..])
}

/// The number of words, and of the neighbours of one.
pub fn index(role: Role, data: &Data) -> Result<Run> {
    time(|| {
        let (text, mut neighbours) = (data.read(LIST)?, 0);
        if role == Role::Ours {
            let dictionary = Dictionary::parse(&text)?;
            dictionary.index_all();
            let query = Query::new("cares", "cores", &dictionary)?;
            query.successors(&query.first(), |_, _, _| neighbours += 1);
            return Ok((dictionary.len(), neighbours));
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut buckets: FxHashMap<_, Vec<u32>> = FxHashMap::default();
        for (id, word) in (0..).zip(&words) {
            (0..word.len()).for_each(|at| buckets.entry(halves(word, at)).or_default().push(id));
        }
        let answer = (words.len(), (0..5).map(|at| buckets[&halves("cares", at)].len() - 1).sum());
        // Freeing millions of small blocks is no part of building the index.
        std::mem::forget(buckets);
        Ok(answer)
    })
}
