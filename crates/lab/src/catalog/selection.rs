//! Sets of built-in engines as numbers, so that the compiler can leave the others out.

const NAMES: [&str; 22] = [
    "bfs",
    "dijkstra",
    "dp",
    "bellman-ford",
    "layered",
    "bidirectional-bfs",
    "bidirectional-dijkstra",
    "parallel-bfs",
    "astar",
    "branch-and-bound",
    "idastar",
    "greedy",
    "beam",
    "complete-beam",
    "weighted-astar",
    "anytime-astar",
    "ees",
    "bae",
    "nbs",
    "parallel-idastar",
    "parallel-beam",
    "k-best",
];

/// The set of all built-in engines, which [`Lab::new`](crate::Lab::new) holds.
pub const ALL_ENGINES: u64 = u64::MAX;

/// The set of the built-in engines with these names, for [`Lab::only`](crate::Lab::only). The names
/// are those of `--engine`, and `k-best` for the engine behind `--best`.
///
/// # Panics
///
/// If there is no such engine. In a constant, that is an error of compilation:
///
/// ```compile_fail,E0080
/// const ENGINES: u64 = lab::engines(&["a-star"]);
/// ```
pub const fn engines(names: &[&str]) -> u64 {
    let [name, others @ ..] = names else { return 0 };
    let mut place = 0;
    while !NAMES[place].as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
        place += 1;
        assert!(place < NAMES.len(), "no built-in engine has that name");
    }
    1 << place | engines(others)
}

pub(super) const fn holds(set: u64, name: &str) -> bool {
    set & engines(&[name]) != 0
}
