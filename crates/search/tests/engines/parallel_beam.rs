//! The parallel beam, on layers that are wide enough to wake its threads.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

use fastrand::Rng;
use search::*;

use crate::slices::{in_slices, work};

const CITIES: usize = 11;

/// The cities that have been seen, as bits, and the last one.
type At = (u32, usize);

fn distances(seed: u64) -> [[u32; CITIES]; CITIES] {
    let mut rng = Rng::with_seed(seed);
    [[(); CITIES]; CITIES].map(|row| row.map(|()| rng.u32(20..40)))
}

/// The shortest path from city 0 through all the others.
fn round(seed: u64) -> impl StateSpace<State = At, Action = usize, Cost = u32> + Sync {
    let far = distances(seed);
    let moves = move |&(seen, at): &At| {
        let open = (0..CITIES).filter(move |to| seen >> to & 1 == 0);
        open.map(move |to| (to, (seen | 1 << to, to), far[at][to]))
    };
    let stage = |at: &At| at.0.count_ones() as usize;
    space((1, 0), moves, move |at| stage(at) == CITIES).staged(stage)
}

fn held_karp(seed: u64) -> Option<u32> {
    let (far, mut least) = (distances(seed), vec![[9999; CITIES]; 1 << CITIES]);
    least[1][0] = 0;
    for (seen, at) in (1..1 << CITIES).flat_map(|seen| (0..CITIES).map(move |at| (seen, at))) {
        for to in (0..CITIES).filter(|to| seen >> to & 1 == 0) {
            least[seen | 1 << to][to] =
                least[seen | 1 << to][to].min(least[seen][at] + far[at][to]);
        }
    }
    least.pop()?.into_iter().min()
}

#[test]
fn any_number_of_threads_finds_the_optimum_by_the_same_work_whole_or_in_slices() {
    for (seed, threads) in [(0, 1), (1, 2), (2, 3), (3, 4)] {
        let round = round(seed);
        let mut engine = ParallelBeam::new(Zero, threads).with_first_width(9).with_widening(20);
        if seed != 2 {
            engine = engine.staged();
        }
        let whole = engine.solve(&round).unwrap();
        assert_eq!(whole.cost(), held_karp(seed));
        assert_eq!(work(&in_slices(&mut engine, &round, 333)), work(&whole));
    }
}

#[test]
fn one_thread_does_the_work_of_the_complete_beam() {
    let serial = CompleteBeam::new(Zero).staged().solve(&round(5)).unwrap();
    assert_eq!((serial.cost(), serial.stats().expanded()), (held_karp(5), 12_147));
    assert_eq!(work(&ParallelBeam::new(Zero, 1).staged().solve(&round(5)).unwrap()), work(&serial));
}

#[test]
fn a_slow_heuristic_is_shared_among_the_threads_and_keeps_to_the_time() {
    let (round, threads) = (round(6), Mutex::new(HashSet::new()));
    let slow = estimate(&round, |_| {
        threads.lock().unwrap().insert(std::thread::current().id());
        std::thread::sleep(Duration::from_millis(1));
        0
    });
    let mut engine = ParallelBeam::new(slow, 2).with_first_width(9999);
    let outcome = engine.solve_with(&round, &Limits::none().with_expansions(40), None).unwrap();
    assert_eq!(outcome.status(), Status::Stopped(StopReason::Expansions));
    assert_eq!(threads.lock().unwrap().len(), 3, "the caller and two others");

    let limits = Limits::none().with_time(Duration::from_millis(30));
    let outcome = engine.solve_with(&round, &limits, None).unwrap();
    assert_eq!(outcome.status(), Status::Stopped(StopReason::Time));
    assert!(outcome.stats().expanded() < 200, "{outcome:?}");
}

#[test]
fn a_sudden_fan_ends_a_round_and_loses_no_move() {
    const FAN: u32 = 9000;
    let moves = |&(stage, n): &(usize, u32)| {
        let next = if stage == 0 {
            0..40
        } else if stage == 6 {
            0..FAN
        } else {
            n..n + 1
        };
        // Only the last state of the layer has the cheap way on.
        next.map(move |to| ((), (stage + 1, to), u32::from(stage == 6 && (n, to) != (39, 7))))
    };
    let fan = space((0, 0), moves, |at| at.0 == 7).staged(|at| at.0);
    let serial = CompleteBeam::new(Zero).with_first_width(40).solve(&fan).unwrap();
    let shared = ParallelBeam::new(Zero, 2).with_first_width(40).solve(&fan).unwrap();
    assert_eq!((shared.cost(), work(&shared)), (Some(0), work(&serial)));
}

#[test]
fn it_keeps_to_the_memory_limit_and_refuses_no_threads() {
    let moves = |&n: &u64| [0, 1, 2].map(|way| ((), n.wrapping_mul(3) + way, 1_u32));
    let (tree, limits) = (space(1, moves, |_| false), Limits::none().with_memory(4 << 20));
    let mut engine = ParallelBeam::new(Zero, 2).with_first_width(1 << 30);
    let outcome = engine.solve_with(&tree, &limits, None).unwrap();
    assert_eq!(outcome.status(), Status::Stopped(StopReason::Memory));
    assert!((10_000..80_000).contains(&outcome.stats().generated()), "{outcome:?}");
    assert!(matches!(ParallelBeam::new(Zero, 0).solve(&tree), Err(Error::Setting(_))));
}
