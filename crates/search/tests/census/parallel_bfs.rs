//! `ParallelBfs`, and what it shares with the census on threads.

use std::panic::{AssertUnwindSafe, catch_unwind};

use search::*;

use crate::net::*;

fn engines() -> Vec<ParallelBfs<usize>> {
    THREADS.iter().map(|&threads| ParallelBfs::new(threads)).collect()
}

#[test]
fn paths_are_shortest_and_alike_from_any_threads_fresh_or_reused() {
    let mut engines = engines();
    for seed in 0..200 {
        let net = random_net(seed, false);
        engines[0] = ParallelBfs::new(1);
        let runs: Vec<_> = engines.iter_mut().map(|bfs| bfs.solve(&net).unwrap()).collect();
        let distances = net.distances();
        match net.goals.iter().filter_map(|&goal| distances[goal]).min() {
            Some(fewest) => {
                let path = runs[0].solution().unwrap();
                assert_eq!(
                    (path.actions().len(), path.guarantee()),
                    (fewest, Guarantee::FewestMoves(search::Condition::Always))
                );
            }
            None => assert_eq!(runs[0].status(), Status::Unsolvable),
        }
        assert_alike(&runs);
    }
}

#[test]
fn limits_stop_every_number_of_threads_at_the_same_point() {
    let (cube, mut engines) = (cube(15), engines());
    let cases = [
        (Limits::none().with_memory(600_000), Status::Stopped(StopReason::Memory)),
        (Limits::none().with_expansions(9999), Status::Stopped(StopReason::Expansions)),
        (Limits::none().with_expansions(1 << 15), Status::Unsolvable),
    ];
    for (limits, status) in cases {
        let solve = |bfs: &mut ParallelBfs<_>| bfs.solve_with(&cube, &limits, None).unwrap();
        let runs: Vec<_> = engines.iter_mut().map(solve).collect();
        assert_eq!(runs[0].status(), status);
        assert!(limits.expansions().is_none_or(|most| runs[0].stats().expanded() == most));
        assert_alike(&runs);
    }
}

#[test]
fn the_observer_sees_what_the_statistics_count() {
    struct Counter([u64; 2]);
    impl<S: StateSpace> Observer<S> for Counter {
        fn expanded(&mut self, _: &Expansion<'_, S>) {
            self.0[0] += 1;
        }
        fn generated(
            &mut self,
            _: &Expansion<'_, S>,
            _: Option<&S::Action>,
            _: &S::State,
            _: S::Cost,
        ) {
            self.0[1] += 1;
        }
    }
    let (cube, mut counter) = (Net { goals: vec![0xfff], ..cube(14) }, Counter([0; 2]));
    let mut bfs = ParallelBfs::new(2);
    let watched = bfs.solve_with(&cube, &Limits::none(), Some(&mut counter)).unwrap();
    assert_eq!(counter.0, work(&watched)[..2]);
    assert_alike(&[watched, bfs.solve(&cube).unwrap()]);
}

#[test]
fn nan_and_overflow_are_errors() {
    let nan = space(0_u8, |&n| [((), n + 1, 1.0), ((), n, f64::NAN)], |&n| n == 9);
    assert!(matches!(ParallelBfs::new(2).solve(&nan), Err(Error::NanCost { .. })));
    let dear = space(0_u8, |&n| [((), n + 1, 100_u8)], |&n| n == 3);
    assert!(matches!(ParallelBfs::new(2).solve(&dear), Err(Error::Overflow)));
}

#[test]
fn a_cap_ends_an_infinite_search_and_misses_no_path_within_it() {
    // Free moves back and in place must not keep the bound down, nor must a dear one raise it.
    let moves = |&n: &u64| [((), n + 3, 9_u32), ((), n + 2, 2), ((), n, 0), ((), 0, 0)];
    let solve = |goal, cap| {
        let line = space(0, moves, move |&n| n == goal);
        Capped::new(ParallelBfs::new(2), cap).solve(&line).unwrap()
    };
    assert_eq!([solve(12, 12).cost(), solve(12, 36).cost()], [Some(12), Some(36)]);
    for (goal, cap) in [(12, 11), (1, 100)] {
        assert_eq!(solve(goal, cap).status(), Status::Stopped(StopReason::Cost));
    }
}

#[test]
fn an_infinite_move_is_no_move() {
    let moves = |&n: &u8| [((), 2, if n == 0 { f32::INFINITY } else { 1.0 }), ((), n ^ 1, 1.0)];
    let roads = space(0, move |n| moves(n).into_iter().take(2 * usize::from(*n < 2)), |&n| n == 2);
    assert_eq!(ParallelBfs::new(2).solve(&roads).unwrap().cost(), Some(2.0));
    let line = space(0_i8, |&n| [((), 1 - n, 1.0), ((), 5, f32::INFINITY)], |_| false);
    assert_eq!(Census::new(2).count(&line.undirected()).unwrap().counts(), [1, 1]);
}

#[test]
fn a_panic_in_the_model_reaches_the_caller() {
    let faulty = net(1 << 14, |corner| {
        assert!(corner != 0b1111_1111, "a faulty model");
        corners_beside(corner, 14)
    });
    let mut bfs = ParallelBfs::new(2);
    let panics = [
        catch_unwind(AssertUnwindSafe(|| drop(bfs.solve(&faulty)))),
        catch_unwind(|| drop(Census::new(2).count(&faulty))),
        catch_unwind(|| drop(Census::new(2).dense().count(&faulty))),
    ];
    for panic in panics {
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"a faulty model"));
    }
    assert_eq!(bfs.solve(&cube(14)).unwrap().stats().stored(), 1 << 14);
}
