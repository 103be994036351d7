//! The table of engines that every test runs through.

use search::queues::TieBreak;
use search::*;

use crate::toy::{Estimates, Graph};

pub type AnyEngine<C> = Box<dyn Engine<Graph<C>>>;
pub type AllEngine<C> = Box<dyn SolveAll<Graph<C>>>;

pub const WEIGHT: f64 = 1.5;

pub struct Heuristics<C> {
    pub admissible: Estimates<C>,
    pub consistent: Estimates<C>,
    pub from_start: Estimates<C>,
}

impl<C> Heuristics<C> {
    pub fn zero() -> Self {
        let zero = || Estimates(Vec::new());
        Self { admissible: zero(), consistent: zero(), from_start: zero() }
    }
}

/// Each engine, hashed and dense, with its name.
macro_rules! both {
    ($($name:literal: $engine:expr),* $(,)?) => {
        vec![$(($name, Box::new($engine) as _), (concat!($name, ", dense"), Box::new($engine.dense()) as _)),*]
    };
}

pub fn fewest_moves<C: Cost + 'static>() -> Vec<(&'static str, AllEngine<C>)> {
    both!["bfs": Bfs::new(), "bidirectional bfs": BidirectionalBfs::new()]
}

pub fn all_cheapest<C: Cost + 'static>(h: &Heuristics<C>) -> Vec<(&'static str, AllEngine<C>)> {
    both![
        "dijkstra": Dijkstra::new(),
        "astar": AStar::new(h.admissible.clone()),
        "astar, other ties": AStar::new(h.admissible.clone()).with_tie_break(TieBreak::LargerEstimate),
    ]
}

pub fn memoized<C: Cost + 'static>() -> Vec<(&'static str, AllEngine<C>)> {
    both!["dp": Dp::new()]
}

/// The engines that store their states and give one cheapest path.
pub fn cheapest_stored<C: Scalar + 'static>(
    h: &Heuristics<C>,
) -> Vec<(&'static str, AnyEngine<C>)> {
    let mut engines = both![
        "bidirectional dijkstra": BidirectionalDijkstra::new(),
        "anytime": AnytimeAStar::new(h.admissible.clone(), WEIGHT),
        "bae": Bae::new(h.consistent.clone(), h.from_start.clone()),
    ];
    engines.push(("nbs", Box::new(Nbs::new(h.admissible.clone(), h.from_start.clone())) as _));
    engines.push(("bellman-ford", Box::new(BellmanFord::new()) as _));
    engines.extend(plain(all_cheapest(h)));
    engines
}

pub fn cheapest<C: Scalar + Send + Sync + 'static>(
    h: &Heuristics<C>,
) -> Vec<(&'static str, AnyEngine<C>)> {
    let mut engines = cheapest_stored(h);
    engines.push(("idastar", Box::new(IdaStar::new(h.admissible.clone()))));
    let with_table = IdaStar::new(h.admissible.clone()).with_table(1 << 20);
    engines.push(("idastar, table", Box::new(with_table)));
    #[cfg(feature = "parallel")]
    engines.push(("parallel idastar", Box::new(ParallelIdaStar::new(h.admissible.clone(), 2))));
    engines.push(("complete beam", Box::new(CompleteBeam::new(h.admissible.clone()))));
    engines.push(("branch and bound", Box::new(BranchAndBound::new(h.admissible.clone()))));
    engines
}

pub fn bounded<C: Scalar + 'static>(h: &Heuristics<C>) -> Vec<(&'static str, AnyEngine<C>)> {
    let mut engines = both![
        "weighted": WeightedAStar::new(h.admissible.clone(), WEIGHT),
        "weighted, no reopening": WeightedAStar::new(h.consistent.clone(), WEIGHT).without_reopening(),
    ];
    engines.push(("ees", Box::new(Ees::new(h.admissible.clone(), WEIGHT)) as _));
    let misled =
        Ees::new(h.admissible.clone(), WEIGHT).with_moves_left(|&node: &usize| node as u32 % 5);
    engines.push(("ees, moves left", Box::new(misled) as _));
    engines
}

/// The optimal engines that take any cost type.
pub fn any_cost<C: Cost + 'static>() -> Vec<(&'static str, AnyEngine<C>)> {
    let zero = || Estimates(Vec::new());
    vec![
        ("dijkstra", Box::new(Dijkstra::new())),
        ("bidirectional dijkstra", Box::new(BidirectionalDijkstra::new())),
        ("astar", Box::new(AStar::new(zero()))),
        ("bellman-ford", Box::new(BellmanFord::new())),
        ("idastar", Box::new(IdaStar::new(zero()))),
        ("branch and bound", Box::new(BranchAndBound::new(zero()))),
    ]
}

pub fn resumable(h: &Heuristics<i64>) -> Vec<(&'static str, Box<dyn Engine<Graph<i64>>>)> {
    let admissible = || h.admissible.clone();
    let mut engines = both![
        "bfs": Bfs::new(),
        "dijkstra": Dijkstra::new(),
        "astar": AStar::new(admissible()),
        "weighted": WeightedAStar::new(admissible(), WEIGHT),
        "anytime": AnytimeAStar::new(admissible(), WEIGHT),
        "greedy": Greedy::new(admissible()),
    ];
    engines.push(("idastar", Box::new(IdaStar::new(admissible())) as _));
    engines.push(("ees", Box::new(Ees::new(admissible(), WEIGHT)) as _));
    engines.push(("bellman-ford", Box::new(BellmanFord::new()) as _));
    engines
}

pub fn greedy<C: Cost + 'static>(h: &Heuristics<C>) -> Vec<(&'static str, AnyEngine<C>)> {
    both!["greedy": Greedy::new(h.admissible.clone())]
}

pub fn plain<C: Cost + 'static>(
    engines: Vec<(&'static str, AllEngine<C>)>,
) -> Vec<(&'static str, AnyEngine<C>)> {
    engines.into_iter().map(|(name, engine)| (name, engine as AnyEngine<C>)).collect()
}

/// The engines that take cycles and prove that there is no path.
pub fn complete<C: Scalar + Send + Sync + 'static>(
    h: &Heuristics<C>,
) -> Vec<(&'static str, AnyEngine<C>)> {
    let mut engines = plain(fewest_moves());
    #[cfg(feature = "parallel")]
    engines.push(("parallel bfs", Box::new(ParallelBfs::new(2))));
    engines.extend([cheapest(h), bounded(h), greedy(h)].into_iter().flatten());
    engines
}

pub fn every<C: Scalar + Send + Sync + 'static>() -> Vec<(&'static str, AnyEngine<C>)> {
    let mut engines = complete(&Heuristics::zero());
    engines.extend(plain(memoized()));
    engines.push(("layered", Box::new(Layered::new())));
    engines.push(("layered, dense", Box::new(Layered::new().dense())));
    engines.push(("beam", Box::new(Beam::new(Zero, 100))));
    engines
}
