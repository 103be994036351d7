//! What the engines say that they hold, which the memory limit relies on.

use search::*;

use crate::table;
use crate::toy::Graph;

/// A binary tree of the numbers below `size`, whose states each own `heap` bytes.
struct Heavy {
    size: usize,
    heap: usize,
}

impl StateSpace for Heavy {
    type State = (usize, Vec<u8>);
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [(1, vec![0; self.heap])]
    }
    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }
    fn successors(&self, (n, word): &Self::State, mut emit: impl FnMut((), Self::State, u32)) {
        (2 * n..(2 * n + 2).min(self.size)).for_each(|child| emit((), (child, word.clone()), 1));
    }
    fn heap_bytes(&self, state: &Self::State) -> usize {
        state.1.len()
    }

    fn stage(&self, state: &Self::State) -> Option<usize> {
        Some(state.0.ilog2() as usize)
    }
}

impl Indexed for Heavy {
    fn index_count(&self) -> usize {
        self.size
    }
    fn index(&self, state: &Self::State) -> usize {
        state.0
    }
}

#[test]
fn a_search_stops_near_its_memory_limit_and_counts_heap_data() {
    const LIMIT: usize = 8 << 20;
    let limits = Limits::none().with_memory(LIMIT);
    let words = Heavy { size: usize::MAX, heap: 500 };
    let tree = space(1, |&n: &u64| [((), 2 * n, 1_u32), ((), 2 * n + 1, 1)], |_| false);
    let runs = [
        (*Bfs::new().solve_with(&words, &limits, None).unwrap().stats(), 500..600),
        (*Bfs::new().solve_with(&tree, &limits, None).unwrap().stats(), 24..40),
        (*Dijkstra::new().solve_with(&tree, &limits, None).unwrap().stats(), 24..48),
    ];
    for (stats, bytes_a_state) in runs {
        assert!((LIMIT * 3 / 4..LIMIT * 21 / 20).contains(&stats.peak_bytes()), "{stats:?}");
        assert!(bytes_a_state.contains(&(stats.peak_bytes() as u64 / stats.stored())), "{stats:?}");
    }
}

#[test]
fn heap_data_counts_wherever_an_engine_keeps_states() {
    const SIZE: usize = 1 << 12;
    const HEAP: usize = 1000;
    let tree = Heavy { size: SIZE, heap: HEAP };
    // A dense engine keeps only its open states: at most the leaves, and in BFS their parents too.
    let engines: [(&str, &mut dyn Engine<_>, usize); 7] = [
        ("bfs", &mut Bfs::new(), SIZE),
        ("bfs, dense", &mut Bfs::new().dense(), SIZE * 3 / 4),
        ("dijkstra", &mut Dijkstra::new(), SIZE),
        ("dijkstra, dense", &mut Dijkstra::new().dense(), SIZE / 2),
        ("dp", &mut Dp::new(), SIZE),
        ("layered", &mut Layered::new(), SIZE * 3 / 4),
        ("beam", &mut Beam::new(Zero, 1), 14),
    ];
    for (name, engine, states) in engines {
        let (counted, owned) = (engine.solve(&tree).unwrap().stats().peak_bytes(), states * HEAP);
        assert!((owned * 4 / 5..owned * 5 / 4).contains(&counted), "{name}: {counted} of {owned}");
    }
}

#[test]
fn a_search_too_short_for_a_check_still_reports_what_it_held() {
    let chain = Graph::new(&[(0, 2, 1), (2, 3, 1), (3, 4, 1), (4, 1, 1)]);
    for (name, mut engine) in table::every() {
        let stats = *engine.solve(&chain).unwrap().stats();
        let held = engine.usage();
        let (most, last) = if name.starts_with("layered") { (2, 0) } else { (5, 4) };
        assert!(stats.stored() >= most && stats.peak_bytes() >= 5 * 4, "{name}: {stats:?}");
        assert!(held.states() >= last && held.bytes() <= stats.peak_bytes(), "{name}: {held:?}");
    }
}

#[test]
fn the_ties_of_a_search_for_all_paths_count() {
    const WIDTH: usize = 100;
    let node = |layer: usize, at: usize| 2 + layer * WIDTH + at;
    let mut arcs: Vec<_> = (0..WIDTH).map(|at| (0, node(0, at), 1)).collect();
    for layer in 0..8 {
        let pairs = (0..WIDTH * WIDTH).map(|pair| (pair / WIDTH, pair % WIDTH));
        arcs.extend(pairs.map(|(from, to)| (node(layer, from), node(layer + 1, to), 1)));
    }
    let (mesh, limits) = (Graph::new(&arcs), Limits::none().with_memory(100_000));
    let mut engine = Dijkstra::new();
    assert_eq!(engine.solve_with(&mesh, &limits, None).unwrap().status(), Status::Unsolvable);
    assert_eq!(
        engine.solve_all_with(&mesh, &limits, None).unwrap().status(),
        Status::Stopped(StopReason::Memory)
    );
}

#[test]
fn a_dense_array_counts_the_pages_that_were_written() {
    const STEPS: usize = 200;
    let peak = |stride: usize| {
        let line = space(0, |&n: &usize| [((), n + 1, 1_u32)], |&n| n == STEPS)
            .indexed(1 << 26, move |&n| n * stride);
        Dijkstra::new().dense().solve(&line).unwrap().stats().peak_bytes()
    };
    assert!((4096..1 << 16).contains(&peak(1)));
    assert!((STEPS * 4096..STEPS * 3 * 4096).contains(&peak(1 << 18)));
}

#[test]
fn layered_dp_counts_the_path_so_far_and_not_that_of_the_last_search() {
    const STAGES: usize = 10_000;
    let line = space(0, |&n: &usize| [((), n + 1, 1_u32)], |&n| n == STAGES).staged(|&n| n);
    let mut engine = Layered::new();
    let peaks = [(); 2].map(|()| engine.solve(&line).unwrap().stats().peak_bytes());
    assert!((8 * STAGES..10 * STAGES).contains(&peaks[0]) && peaks[0] == peaks[1], "{peaks:?}");
}

#[test]
fn a_wide_fan_passes_the_limit_by_one_state_s_moves_at_most() {
    const FAN: u64 = 20_000;
    let made = std::cell::Cell::new(0);
    let moves = |&n: &u64| {
        (1..=FAN).map(move |at| ((), n * FAN + at, 1_u32)).inspect(|_| made.set(made.get() + 1))
    };
    let (fan, limits) = (space(0, moves, |_| false), Limits::none().with_memory(1 << 20));
    let engines: [&mut dyn Engine<_>; 2] = [&mut Bfs::new(), &mut Dijkstra::new()];
    for engine in engines {
        let outcome = engine.solve_with(&fan, &limits, None).unwrap();
        assert_eq!(outcome.status(), Status::Stopped(StopReason::Memory));
        // A stored state takes over 16 bytes.
        assert!(made.take() <= (1 << 20) / 16 + FAN);
    }
}
