//! How much work and memory the engines need, which is what keeps them fast.

use search::queues::TieBreak;
use search::*;

use crate::toy::{Estimates, Graph};

#[test]
fn ties_toward_the_smaller_estimate_cross_a_plateau_directly() {
    let moves = |&(x, y): &(u32, u32)| [((), (x + 1, y), 1), ((), (x, y + 1), 1)];
    let town = space((0, 0), moves, |&at| at == (60, 60));
    let blocks = estimate(&town, |&(x, y)| x.abs_diff(60) + y.abs_diff(60));
    let expanded =
        |ties| AStar::new(blocks).with_tie_break(ties).solve(&town).unwrap().stats().expanded();
    assert_eq!(
        [expanded(TieBreak::SmallerEstimate), expanded(TieBreak::LargerEstimate)],
        [120, 61 * 61 - 1]
    );
}

#[test]
fn a_short_query_on_a_huge_dense_space_touches_little() {
    let line = space(1 << 27, |&n: &usize| [((), n + 1, 1_u32)], |&n| n == (1 << 27) + 100)
        .indexed(1 << 28, |&n| n);
    let outcome = Dijkstra::new()
        .dense()
        .solve_with(&line, &Limits::none().with_memory(1 << 16), None)
        .unwrap();
    assert_eq!((outcome.cost(), outcome.stats().stored()), (Some(100), 101));
}

#[test]
fn layered_dp_forgets_the_paths_that_lost() {
    const WIDTH: u32 = 50;
    let cost = |stage: u32, from: u32, to: u32| (stage * 31 + from * 17 + to * 7 + from * to) % 23;
    let moves = |&(stage, at): &(u32, u32)| {
        [1, 7, 20].map(|by| (at + by) % WIDTH).map(|to| (to, (stage + 1, to), cost(stage, at, to)))
    };
    let trellis =
        space((0, 0), moves, |&(stage, _)| stage == 20_000).staged(|&(stage, _)| stage as usize);
    let (layered, memoized) =
        (Layered::new().solve(&trellis).unwrap(), Dp::new().solve(&trellis).unwrap());
    assert_eq!(
        (layered.cost(), layered.stats().expanded()),
        (memoized.cost(), memoized.stats().expanded())
    );
    assert_eq!(layered.stats().stored(), 2 * u64::from(WIDTH));
    assert!(layered.stats().peak_bytes() < 4 << 20, "{:?}", layered.stats());
}

#[test]
fn bidirectional_engines_meet_in_the_middle() {
    let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
    let plane = space((0, 0), |at| steps(at).map(|next| ((), next, 1)), |&at| at == (40, 0))
        .reversible([(40, 0)], |at| steps(at).map(|previous| (previous, 1)));
    let one_way = Bfs::new().solve(&plane).unwrap().stats().expanded();
    let (to_goal, from_start) =
        (estimate(&plane, |at| (at.0 - 40).abs() / 2), estimate(&plane, |at| at.0.abs() / 2));
    let engines: [(&mut dyn Engine<_>, u64); 3] = [
        (&mut BidirectionalBfs::new(), 55),
        (&mut BidirectionalDijkstra::new(), 55),
        (&mut Bae::new(to_goal, from_start), 35),
    ];
    for (engine, percent) in engines {
        let outcome = engine.solve(&plane).unwrap();
        assert!(
            outcome.cost() == Some(40) && outcome.stats().expanded() * 100 < one_way * percent,
            "{outcome:?}"
        );
    }
}

#[test]
fn counting_is_exact_at_any_size() {
    let diamonds = space(0, |&n: &u32| [(0, n + 1, 1), (1, n + 1, 1)], |&n| n == 200);
    let paths = Dp::new().solve_all(&diamonds).unwrap().into_solution().unwrap();
    let count = paths.count().unwrap();
    assert_eq!(count, BigUint::from(1_u8) << 200);
    let middle = paths.nth(&count / 2_u8 + 1_u8).unwrap().unwrap();
    assert_eq!(middle.actions(), [&[1][..], &[0; 198], &[1]].concat());
}

#[test]
fn public_types_can_cross_threads() {
    fn shareable<T: Send + Sync + std::fmt::Debug>() {}
    shareable::<(
        Bfs<u8>,
        BidirectionalBfs<u8, stores::Dense>,
        Dijkstra<u8, u8>,
        Dp<u8, u8>,
        Layered<u8, u8>,
    )>();
    shareable::<(
        AStar<Zero, u8, u8>,
        IdaStar<Zero, u8, u8>,
        Beam<Zero, u8, u8>,
        Bae<Zero, Zero, u8, u8>,
    )>();
    shareable::<(
        Outcome<Solution<u8, u8, u8>, u8>,
        OptimalPaths<u8, u8, u8>,
        Distances<u8, u8>,
        Limits,
        Error,
    )>();
}

#[test]
fn the_exact_order_expands_each_state_once_and_the_rough_one_few_more() {
    const NODES: usize = 4000;
    let mut rng = fastrand::Rng::with_seed(1);
    // The heavy arcs widen the queue's buckets, and the light ones lead within a bucket.
    let mut arc = |at: usize| {
        let heaviest = if at.is_multiple_of(8) { 1 << 10 } else { 1 << 30 };
        (at / 8, rng.usize(..NODES), rng.i64(1..heaviest))
    };
    let arcs: Vec<_> = (0..8 * NODES).map(&mut arc).collect();
    let graph = Graph::new(&arcs);
    let costs = graph.distances();
    let all = Dijkstra::new().distances(&graph).unwrap();
    assert!((0..NODES).all(|node| all.get(&graph, &node) == costs[node]));
    for goal in 1..20 {
        let nearer = costs.iter().flatten().filter(|&&cost| Some(cost) < costs[goal]).count();
        let (trip, nearer) = (graph.clone().with_ends(&[0], &[goal]), nearer as u64);
        let exact = AStar::new(Zero).without_reopening().solve(&trip).unwrap();
        assert_eq!((exact.cost(), exact.stats().expanded()), (costs[goal], nearer));
        let rough = Dijkstra::new().solve(&trip).unwrap();
        assert_eq!(rough.cost(), costs[goal]);
        // The goal's bucket leaves the queue unsorted, and a few states are opened again.
        assert!(
            rough.stats().expanded() <= nearer + 512 + NODES as u64 / 32,
            "{:?} for {nearer}",
            rough.stats()
        );
    }
}

#[test]
fn weighted_astar_stops_at_its_first_goal_and_reopens_only_if_asked() {
    // Node 3 is closed at cost 5, and then reached through node 2 at cost 2.
    let graph = Graph::new(&[(0, 3, 5), (0, 2, 1), (2, 3, 1), (3, 1, 20)]);
    let h = Estimates(vec![Some(0), Some(0), Some(3), Some(2)]);
    let run = |mut engine: WeightedAStar<_, _, _>| {
        let outcome = engine.solve(&graph).unwrap();
        (outcome.cost(), outcome.stats().expanded())
    };
    assert_eq!(run(WeightedAStar::new(&h, 5.0)), (Some(22), 4));
    assert_eq!(run(WeightedAStar::new(&h, 5.0).without_reopening()), (Some(25), 3));
    assert_eq!(run(WeightedAStar::new(&h, 100.0)), (Some(25), 2));
}

#[test]
fn a_beam_keeps_the_cheaper_way_to_a_state() {
    for (first, second) in [(1, 5), (5, 1)] {
        let graph = Graph::new(&[(0, 2, 1), (0, 3, 1), (2, 4, first), (3, 4, second), (4, 1, 1)]);
        assert_eq!(Beam::new(Zero, 2).solve(&graph).unwrap().cost(), Some(3));
    }
}

#[test]
fn explicit_estimation_spends_its_weight_on_less_work() {
    let steps = |&(x, y): &(u32, u32)| {
        let toll = 2 + (x * 7 + y * 13) % 2;
        [(x + 1, y), (x, y + 1)]
            .into_iter()
            .filter(|to| to.0.max(to.1) <= 60)
            .map(move |to| ((), to, toll))
    };
    let town = space((0, 0), steps, |&at| at == (60, 60));
    let blocks = estimate(&town, |&(x, y)| 2 * (120 - x - y));
    let work = |engine: &mut dyn Engine<_>| engine.solve(&town).unwrap().stats().expanded();
    assert!(10 * work(&mut Ees::new(blocks, 1.5)) < work(&mut AStar::new(blocks)));
}

#[test]
fn a_beam_keeps_its_solution_while_it_drops_old_moves() {
    // Lane 0 fans out at each stage. Only the least promising lane has an exit, ever better.
    const OUT: u32 = 1000;
    let moves = |&(stage, lane): &(u32, u32)| {
        let lanes = 0..if lane == 0 && stage < 300 { OUT } else { 0 };
        lanes.chain((lane == OUT - 1).then_some(OUT)).map(move |to| (to, (stage + 1, to), Gain(1)))
    };
    let road = space((0, 0), moves, |&(_, lane)| lane == OUT);
    let bound = estimate(&road, |&(_, lane)| Gain(2000 - lane));
    assert_eq!(CompleteBeam::new(bound).solve(&road).unwrap().cost(), Some(Gain(301)));
}
