//! The workloads. Each is a function that sets up one contestant and times it.

mod cart;
mod grids;
mod growth;
mod ladders;
mod ordinary;
mod pancakes;
mod rings;
mod tiles;
mod tours;

use anyhow::Result;

use crate::measure::{Data, Role, Run};

pub struct Row {
    pub name: &'static str,
    /// The other contestant or, in a row of growth, what the size counts.
    pub baseline: &'static str,
    pub speedup_goal: Option<f64>,
    pub memory_goal: Option<f64>,
    pub needs_data: bool,
    pub has_hand: bool,
    pub run: fn(Role, &Data) -> Result<Run>,
}

impl Row {
    const fn new(
        name: &'static str,
        baseline: &'static str,
        run: fn(Role, &Data) -> Result<Run>,
    ) -> Self {
        Self {
            name,
            baseline,
            speedup_goal: None,
            memory_goal: None,
            needs_data: false,
            has_hand: false,
            run,
        }
    }

    const fn speedup(self, goal: f64) -> Self {
        Self { speedup_goal: Some(goal), ..self }
    }

    const fn memory(self, goal: f64) -> Self {
        Self { memory_goal: Some(goal), ..self }
    }

    const fn data(self) -> Self {
        Self { needs_data: true, ..self }
    }

    const fn hand(self) -> Self {
        Self { has_hand: true, ..self }
    }

    pub fn is_growth(&self) -> bool {
        self.name.starts_with("growth-")
    }
}

#[rustfmt::skip]
static ROWS: &[Row] = &[
    Row::new("ladder-all", "pathfinding `astar_bag`", ladders::all).speedup(10.0).data(),
    Row::new("ladder-one", "pathfinding `bfs_bidirectional`", ladders::one).speedup(2.0).data(),
    Row::new("ladder-index", "`FxHashMap` of patterns", ladders::index).speedup(20.0).memory(0.2).data(),
    Row::new("ring", "recursion on a full table", rings::large).speedup(2.0).memory(0.5).hand(),
    Row::new("bfs-hashed", "pathfinding `bfs`", pancakes::hashed).speedup(2.5).memory(0.7),
    Row::new("bfs-dense", "pathfinding `bfs`", pancakes::dense).speedup(5.0).memory(0.5),
    Row::new("dijkstra-hashed", "pathfinding `dijkstra`", cart::hashed).speedup(3.5).memory(0.7),
    Row::new("dijkstra-dense", "pathfinding `dijkstra`", cart::dense).speedup(10.0).memory(0.3).hand(),
    Row::new("dijkstra-petgraph", "petgraph `astar`", grids::petgraph).speedup(3.0),
    Row::new("tiny", "pathfinding `bfs`", ordinary::tiny).speedup(1.0),
    Row::new("astar", "pathfinding `astar`", tiles::astar).speedup(5.0).memory(0.5).data(),
    Row::new("idastar", "pathfinding `idastar`", tiles::idastar).speedup(4.0).data().hand(),
    Row::new("grid", "pathfinding `astar`", grids::scenarios).speedup(3.0).data(),
    Row::new("tsp", "rpid A\\*", tours::astar).speedup(10.0).memory(0.3).data(),
    Row::new("strings", "pathfinding `bfs`", ordinary::strings).speedup(1.0),
    Row::new("bytes", "pathfinding `dijkstra`", ordinary::bytes).speedup(1.0),
    Row::new("closures", "pathfinding `dijkstra`", grids::closures).speedup(1.0),
    Row::new("floats", "pathfinding `dijkstra`", grids::floats).speedup(1.0),
    Row::new("memo", "recursion on an `FxHashMap`", ordinary::memo).speedup(1.0),
    Row::new("short-queries", "pathfinding `dijkstra`", grids::short_queries).speedup(1.0),
    Row::new("census-threads", "our census on one thread", pancakes::census).speedup(1.6),
    Row::new("parallel-bfs", "our `Bfs`", pancakes::parallel).speedup(1.6),
    Row::new("growth-bfs", "state", growth::bfs),
    Row::new("growth-dijkstra", "state", growth::dijkstra),
    Row::new("growth-dp", "state", growth::dp),
    Row::new("growth-key", "letter of a ring's key", growth::key),
    Row::new("growth-words", "word indexed", growth::words),
    Row::new("growth-space", "short query, in 10^8 then 10^9 cells", growth::space),
];

pub fn all() -> impl Iterator<Item = &'static Row> {
    ROWS.iter()
}
