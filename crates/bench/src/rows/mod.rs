//! The workloads. Each is a function that sets up one contestant and times it.

mod cart;
mod disk;
mod everyday;
mod grids;
mod growth;
mod ladders;
mod lattice;
mod ordinary;
mod own_engine;
mod pancakes;
mod recurrences;
mod rings;
mod tall_stacks;
mod tiles;
mod tours;

use crate::row::Row;

#[rustfmt::skip]
static ROWS: &[Row] = &[
    Row::new("tiny", "pathfinding `bfs`", ordinary::tiny).speedup(1.3),
    Row::new("maze-small", "pathfinding `bfs`", everyday::mazes::<1000>).speedup(1.3),
    Row::new("maze-medium", "pathfinding `bfs`", everyday::mazes::<100_000>).speedup(1.7),
    Row::new("flood-fills", "pathfinding `bfs_reach`", everyday::flood_fills).speedup(1.0),
    Row::new("short-queries", "pathfinding `dijkstra`", grids::short_queries).speedup(1.4).memory(1.3),
    Row::new("cells-medium", "pathfinding `dijkstra`", everyday::cells).speedup(1.8),
    Row::new("floats", "pathfinding `dijkstra`", grids::floats).speedup(1.6).memory(0.7),
    Row::new("carts-small", "pathfinding `astar`", everyday::carts::<1000>).speedup(1.8),
    Row::new("carts-medium", "pathfinding `astar`", everyday::carts::<100_000>).speedup(3.0),
    Row::new("grid-hashed", "pathfinding `astar`", grids::hashed).speedup(1.35).data(),
    Row::new("recursion-hashed", "recursion on an `FxHashMap`", recurrences::hashed).speedup(1.1).memory(1.0),
    Row::new("recursion-game", "recursion on an `FxHashMap`", recurrences::game).speedup(1.0).memory(0.8),
    Row::new("recursion-knapsack", "recursion on an `FxHashMap`", recurrences::knapsack).speedup(0.85).memory(1.0),
    Row::new("ladder-all", "pathfinding `astar_bag`", ladders::all).speedup(10.0).by("bidirectional BFS").dense().data(),
    Row::new("ladder-all-astar", "pathfinding `astar_bag`", ladders::all_by_astar).speedup(2.4).dense().data(),
    Row::new("ladder-one", "pathfinding `bfs_bidirectional`", ladders::one).speedup(2.0).dense().data(),
    Row::new("ladder-index", "`FxHashMap` keyed by a word's two halves", ladders::index).speedup(12.0).by("hashing within sorted runs").data(),
    Row::new("ring", "recursion on a full table", rings::large).speedup(3.0).memory(0.5).by("layered DP").hand(),
    Row::new("bfs-hashed", "pathfinding `bfs`", pancakes::hashed).speedup(2.5).memory(0.7),
    Row::new("bfs-dense", "pathfinding `bfs`", pancakes::dense).speedup(5.0).memory(0.5).dense(),
    Row::new("dijkstra-hashed", "pathfinding `dijkstra`", cart::hashed).speedup(3.0).memory(0.7),
    Row::new("dijkstra-dense", "pathfinding `dijkstra`", cart::dense).speedup(9.0).memory(0.3).dense().hand(),
    Row::new("dijkstra-petgraph", "petgraph `dijkstra`", grids::petgraph).speedup(2.0).dense(),
    Row::new("astar", "pathfinding `astar`", tiles::astar).speedup(4.0).memory(0.5).data(),
    Row::new("own-engine", "our `AStar`", tiles::own_engine).speedup(0.9).data(),
    Row::new("idastar", "pathfinding `idastar`", tiles::idastar).speedup(4.0).data().hand(),
    Row::new("pancake-60", "a hand-written loop that prices a flip first", tall_stacks::sixty).speedup(0.6),
    Row::new("branch-and-bound", "a hand-written recursion", lattice::longest).speedup(0.8),
    Row::new("grid", "pathfinding `astar`", grids::scenarios).speedup(2.0).dense().data(),
    Row::new("grid-jumps-alike", "pathfinding `astar` on jump points", grids::jumps_alike).dense().data(),
    Row::new("grid-jumps", "pathfinding `astar`", grids::jumps).speedup(25.0).by("jump points").dense().data(),
    Row::new("k-best", "pathfinding `yen`", grids::k_best).speedup(5.0).by("one shared search tree"),
    Row::new("tsp", "pathfinding `astar`", tours::tsp).speedup(4.5).data(),
    Row::new("tsptw", "rpid `create_cabs`", tours::tsptw).speedup(3.3).memory(1.0).data(),
    Row::new("tsptw-astar", "rpid `create_astar`", tours::tsptw_astar).speedup(2.5).memory(0.7).data(),
    Row::new("knapsack", "rpid `create_cabs`", tours::knapsack).speedup(3.5).memory(1.0).data(),
    Row::new("strings", "pathfinding `bfs`", ordinary::strings).speedup(1.0),
    Row::new("bytes", "pathfinding `dijkstra`", ordinary::bytes).speedup(1.0),
    Row::new("closures", "pathfinding `dijkstra`", grids::closures).speedup(1.0),
    Row::new("memo", "recursion on an `FxHashMap`", ordinary::memo).speedup(0.9),
    Row::new("recursion-dense", "recursion on an `FxHashMap`", recurrences::dense).speedup(3.5).dense(),
    Row::new("census-threads", "our census on one thread", pancakes::census).speedup(1.6),
    Row::new("disk-census", "our hashed census, in memory", disk::census).speedup(0.5).memory(0.3).by("sorting and merging on disk"),
    Row::new("parallel-beam", "our `CompleteBeam`", tours::parallel_beam).speedup(1.4).data(),
    Row::new("parallel-bfs", "our `Bfs`", pancakes::parallel).speedup(1.6),
    Row::new("parallel-idastar", "our `IdaStar`", tiles::parallel_idastar).speedup(1.6).data(),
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
