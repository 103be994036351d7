//! Numbered spaces, and a plain breadth-first search of them to compare with.

use std::collections::VecDeque;

use search::{Census, Enumerable, Indexed, Layers, Limits, Outcome, StateSpace, Undirected};

pub const THREADS: &[usize] = if cfg!(feature = "parallel") { &[1, 2, 5] } else { &[1] };

/// Numbered states, and a rule for the neighbours of each. It claims to be undirected.
pub struct Net<F> {
    pub size: usize,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    pub neighbours: F,
}

pub trait Rule: Fn(usize) -> Vec<usize> + Sync {}
impl<F: Fn(usize) -> Vec<usize> + Sync> Rule for F {}

pub fn net<F: Rule>(size: usize, neighbours: F) -> Net<F> {
    Net { size, starts: vec![0], goals: Vec::new(), neighbours }
}

impl<F: Rule> StateSpace for Net<F> {
    type State = usize;
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }

    fn is_goal(&self, state: &usize) -> bool {
        self.goals.contains(state)
    }

    fn successors(&self, state: &usize, mut emit: impl FnMut(usize, usize, u32)) {
        (self.neighbours)(*state).into_iter().for_each(|next| emit(next, next, 1));
    }

    /// Its states are the corners of a cube, and those with as many ones are alike.
    fn canonical(&self, corner: &usize) -> Option<usize> {
        Some((1 << corner.count_ones()) - 1)
    }

    fn class_size(&self, corner: &usize) -> Option<u64> {
        Some((0..self.size).filter(|other| other.count_ones() == corner.count_ones()).count() as u64)
    }
}

impl<F: Rule> Undirected for Net<F> {}

impl<F: Rule> Indexed for Net<F> {
    fn index_count(&self) -> usize {
        self.size
    }

    fn index(&self, state: &usize) -> usize {
        *state
    }
}

impl<F: Rule> Enumerable for Net<F> {
    fn state_at(&self, index: usize) -> usize {
        index
    }
}

impl<F: Rule> Net<F> {
    pub fn distances(&self) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.size];
        let mut queue: VecDeque<_> = self.starts.iter().map(|&start| (start, 0)).collect();
        while let Some((state, distance)) = queue.pop_front() {
            if distances[state].is_none() {
                distances[state] = Some(distance);
                queue.extend((self.neighbours)(state).into_iter().map(|next| (next, distance + 1)));
            }
        }
        distances
    }

    pub fn assert_counted(&self, layers: &Layers<usize>) {
        let distances = self.distances();
        let mut counts = vec![0; distances.iter().flatten().max().map_or(0, |most| most + 1)];
        distances.iter().flatten().for_each(|&distance| counts[distance] += 1);
        assert_eq!(layers.counts(), counts);
        assert!(layers.is_complete());
        assert_eq!(layers.farthest().len() as u64, counts.last().map_or(0, |&last| last.min(32)));
        assert!(layers.farthest().iter().all(|&state| distances[state] == Some(counts.len() - 1)));
    }

    /// Both kinds of census, each on every number of threads.
    pub fn censuses(&self, limits: &Limits) -> [Vec<Outcome<Layers<usize>, u32>>; 2] {
        [false, true].map(|dense| {
            let run = |&threads| {
                let mut reported = Vec::new();
                let report = |distance, count| reported.push((distance, count));
                let outcome = match dense {
                    true => Census::new(threads).dense().count_with(self, limits, None, report),
                    false => Census::new(threads).count_with(self, limits, None, report),
                };
                let outcome = outcome.unwrap();
                assert!(outcome.best().unwrap().counts().iter().copied().enumerate().eq(reported));
                outcome
            };
            THREADS.iter().map(run).collect()
        })
    }
}

/// Loops and parallel edges included, and with up to three starts that may repeat.
pub fn random_net(seed: u64, both_ways: bool) -> Net<impl Rule> {
    let mut random = fastrand::Rng::with_seed(seed);
    let size = random.usize(1..if seed.is_multiple_of(10) { 30_000 } else { 60 });
    let mut edges = vec![Vec::new(); size];
    for _ in 0..random.usize(size / 2..=3 * size) {
        let (from, to) = (random.usize(..size), random.usize(..size));
        edges[from].extend(vec![to; random.usize(1..3)]);
        edges[to].extend(both_ways.then_some(from));
    }
    let mut some = || (0..random.usize(..4)).map(|_| random.usize(..size)).collect();
    Net {
        size,
        starts: some(),
        goals: some(),
        neighbours: move |state: usize| edges[state].clone(),
    }
}

pub fn corners_beside(corner: usize, dimensions: usize) -> Vec<usize> {
    (0..dimensions).map(|bit| corner ^ 1 << bit).collect()
}

pub fn cube(dimensions: usize) -> Net<impl Rule> {
    net(1 << dimensions, move |corner| corners_beside(corner, dimensions))
}

pub fn work<R>(outcome: &Outcome<R, u32>) -> [u64; 4] {
    let stats = outcome.stats();
    [stats.expanded(), stats.generated(), stats.stored(), stats.peak_bytes() as u64]
}

pub fn assert_alike<R: PartialEq + std::fmt::Debug>(runs: &[Outcome<R, u32>]) {
    for run in runs {
        assert_eq!((run.status(), run.best()), (runs[0].status(), runs[0].best()));
        assert_eq!(work(run), work(&runs[0]));
    }
}
