//! The checker's work is bounded, and it obeys limits.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use search::check::{Checker, Fault};
use search::{Limits, StopReason, estimate, space};

#[test]
fn the_work_is_linear_in_a_state_s_degree() {
    const LEAVES: u32 = 5000;
    let calls = Cell::new(0);
    // Every leaf is joined to the hub, and the first by many parallel moves too.
    let ends = |&n: &u32| {
        let leaves = (1..=LEAVES).filter(move |_| n == 0).map(|leaf| (leaf, 1));
        let parallel = (2..LEAVES).filter(move |_| n < 2).map(move |cost| (1 - n, cost));
        let ends: Vec<_> = match n {
            0 | 1 => leaves.chain(parallel).chain((n == 1).then_some((0, 1))).collect(),
            _ => vec![(0, 1)],
        };
        calls.update(|calls| calls + ends.len());
        ends
    };
    let moves = |n: &u32| ends(n).into_iter().map(|(next, cost)| ((), next, cost));
    let star = space(0, moves, |_| false).reversible([], ends).undirected();
    assert!(Checker::new(&star).reversible().undirected().run().unwrap().is_complete());
    assert!(calls.get() < 100 * LEAVES as usize, "{}", calls.get());

    let one_short = |n: &u32| ends(n).into_iter().filter(|&end| end != (4000, 1));
    let star = space(0, moves, |_| false).reversible([], one_short);
    let found = Checker::new(&star).reversible().run().unwrap_err();
    assert_eq!((found.fault(), found.state()), (Fault::MissingPredecessor, "4000"));
    assert!(found.to_string().len() < 2000);
}

#[test]
fn an_endless_fan_ends_at_the_bound_on_moves_or_at_a_limit() {
    let children = |&n: &u64| (1..=1000).map(move |at| ((), n.wrapping_mul(1000) + at, 1));
    let fan = space(0, children, |_| false);
    let seen = Checker::new(&fan).with_max_moves(10_500).run().unwrap();
    assert_eq!((seen.states(), seen.is_complete(), seen.stop_reason()), (10, false, None));

    for (limits, reason) in [
        (Limits::none().with_memory(1 << 20), StopReason::Memory),
        (Limits::none().with_expansions(7), StopReason::Expansions),
        (Limits::none().with_time(Duration::ZERO), StopReason::Time),
        (Limits::none().with_cancel(Arc::new(true.into())), StopReason::Cancelled),
    ] {
        let seen = Checker::new(&fan).run_with(&limits).unwrap();
        assert_eq!((seen.stop_reason(), seen.is_complete()), (Some(reason), false));
        assert!(seen.states() < 70 && seen.to_string().contains("not finished"), "{seen}");
    }
}

#[test]
fn a_check_that_is_cancelled_stops_and_passes_no_judgement() {
    let (limits, calls) = (Limits::none().with_cancel(Arc::default()), Cell::new(0));
    let line = space(0, |&n: &u32| [((), n + 1, 1)], |&n| n == 10_000);
    let left = estimate(&line, |&n| {
        calls.update(|calls| calls + 1);
        limits.cancel();
        10_000 - n
    });
    let seen = Checker::new(&line).heuristic(&left).run_with(&limits).unwrap();
    assert_eq!((seen.stop_reason(), seen.is_complete()), (Some(StopReason::Cancelled), false));
    assert!(calls.get() < 100);
}

#[test]
fn an_infinite_move_is_no_move() {
    let moves = |&n: &u32| [((), n + 1, 1.0), ((), n + 100, f64::INFINITY)];
    let back =
        |&n: &u32| n.checked_sub(1).map(|n| (n, 1.0)).into_iter().chain([(77, f64::INFINITY)]);
    let line = space(0, moves, |&n| n == 3).reversible([3], back).staged(|&n| n as usize);
    let seen = Checker::new(&line).reversible().run().unwrap();
    assert_eq!((seen.states(), seen.is_complete()), (4, true));
}
