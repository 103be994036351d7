use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use domains::pancake::Pancakes;
use domains::tiles::{Board, Goal, Tiles};
use search::{Bfs, Limits, Status, StopReason, space};

use crate::common::{EIGHT_PANCAKES, count, cube, on_ranks};

#[test]
fn pancakes_are_counted_by_any_cluster_in_even_shares() {
    let pancakes = Pancakes::<u64>::solved(8).unwrap();
    let distances = Bfs::new().distances(&pancakes).unwrap();
    for (ranks, threads) in [(1, 1), (1, 3), (2, 1), (3, 2)] {
        let runs =
            on_ranks(ranks, |_, cluster| count(&cluster.with_threads(threads), &pancakes).unwrap());
        for run in &runs {
            let (layers, stats) = (run.outcome().solution().unwrap(), run.outcome().stats());
            assert_eq!(layers.counts(), EIGHT_PANCAKES);
            assert_eq!(Some(layers), runs[0].outcome().solution());
            assert_eq!(layers.farthest().len(), 32);
            assert!(
                layers.farthest().iter().all(|stack| distances.get(&pancakes, stack) == Some(9))
            );
            assert_eq!([stats.expanded(), stats.stored(), stats.generated() / 7], [40320; 3]);
            assert!(run.states_held().abs_diff(40320 / ranks as u64) < 500);
            assert_eq!(run.bytes_sent() == 0, ranks == 1);
        }
    }
}

#[test]
fn every_rank_gets_the_path_of_the_hardest_eight_puzzle() {
    let board: Board = "8 6 7 2 5 4 3 0 1".parse().unwrap();
    let tiles = Tiles::<u64>::new(&board, Goal::BlankLast).unwrap();
    let paths = on_ranks(2, |_, cluster| {
        let run = cluster.with_threads(2).solve(&tiles, &Limits::none(), None).unwrap();
        run.into_outcome().into_solution().unwrap()
    });
    assert_eq!(paths[0].cost(), 31);
    assert_eq!(paths[0], paths[1]);
}

#[test]
fn directed_spaces_of_strings_agree_with_one_machine() {
    for seed in 0..25 {
        let mut random = fastrand::Rng::with_seed(seed);
        let size = random.usize(1..40);
        let edges: Vec<Vec<_>> = (0..size)
            .map(|_| (0..random.usize(1..3)).map(|_| random.usize(..size)).collect())
            .collect();
        let moves = |name: &String| edges[name.len()].iter().map(|&to| (to, "x".repeat(to), 1_u32));
        let goal = random.usize(..size);
        let net = space(String::new(), moves, |name| name.len() == goal);

        let mut counts = Vec::new();
        for (_, depth) in Bfs::new().explore(&net).map(Result::unwrap) {
            counts.resize(depth as usize + 1, 0);
            counts[depth as usize] += 1;
        }
        let alone = Bfs::new().solve(&net).unwrap();
        on_ranks(2, |_, cluster| {
            assert_eq!(
                count(&cluster, &net).unwrap().outcome().solution().unwrap().counts(),
                counts
            );
            let together = cluster.solve(&net, &Limits::none(), None).unwrap().into_outcome();
            assert_eq!((together.status(), together.cost()), (alone.status(), alone.cost()));
        });
    }
}

#[test]
fn a_limit_on_one_rank_stops_all_with_whole_layers() {
    let flag = Arc::new(AtomicBool::new(false));
    let endless = cube(64, |_| {});
    let cases = [
        (Limits::none().with_expansions(100), StopReason::Expansions),
        (Limits::none().with_memory(100_000), StopReason::Memory),
        (Limits::none().with_cancel(flag.clone()), StopReason::Cancelled),
    ];
    for (limits, reason) in cases {
        on_ranks(3, |rank, cluster| {
            let limits = if rank == 1 { limits.clone() } else { Limits::none() };
            let cancel = |distance, _| {
                flag.fetch_or(reason == StopReason::Cancelled && distance == 2, Ordering::Relaxed);
            };
            let outcome = cluster.count(&endless, &limits, None, cancel).unwrap().into_outcome();
            assert_eq!(outcome.status(), Status::Stopped(reason));
            assert!(reason != StopReason::Expansions || outcome.stats().expanded() == 100);
            let layers = outcome.best().unwrap();
            assert!(!layers.is_complete() && [1, 64, 2016, 41664].starts_with(layers.counts()));
        });
    }
}

#[test]
fn mail_counts_toward_the_memory_limit_and_rounds_shrink_to_fit() {
    const LIMIT: usize = 1 << 20;
    let limits = Limits::none().with_memory(LIMIT);
    let clique = |size: u64, fan: u64| {
        space(0, move |_: &u64| (0..fan).map(move |to| ((), to % size, 1_u32)), |_| false)
    };
    on_ranks(2, |_, cluster| {
        let count = |space| cluster.count(&space, &limits, None, |_, _| {}).unwrap().into_outcome();
        // The second layer makes twice the limit in mail.
        let outcome = count(clique(500, 1000));
        assert_eq!(outcome.solution().unwrap().counts(), [1, 499]);
        let stats = outcome.stats();
        assert_eq!([stats.expanded(), stats.generated()], [500, 500_000]);
        assert!((LIMIT / 8..LIMIT / 2).contains(&stats.peak_bytes()), "{stats:?}");
        assert_eq!(count(clique(2, 200_000)).status(), Status::Stopped(StopReason::Memory));
    });
}

#[test]
fn an_infinite_move_is_no_move_and_an_overflow_is_an_error() {
    let roads =
        space(0, |&n: &u8| [((), 3, f32::INFINITY), ((), (n + 1).min(3), 1.0)], |&n| n == 3);
    let dear = space(0, |&n: &u8| [((), n + 1, (1_u8, 200_u8))], |&n| n == 2);
    on_ranks(2, |_, cluster| {
        assert_eq!(count(&cluster, &roads).unwrap().outcome().solution().unwrap().counts(), [1; 4]);
        assert_eq!(
            cluster.solve(&roads, &Limits::none(), None).unwrap().outcome().cost(),
            Some(3.0)
        );
        let overflow = cluster.solve(&dear, &Limits::none(), None).unwrap_err();
        assert_eq!(overflow, search::Error::Overflow.into());
    });
}
