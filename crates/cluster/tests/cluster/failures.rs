use std::net::TcpListener;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Barrier;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use cluster::{Cluster, Error};
use search::{Limits, Status, StopReason, space};
use serde::{Deserialize, Serialize};

use crate::common::{count, cube, hosts, member, on_ranks};

#[test]
fn a_peer_that_never_comes_is_named() {
    for rank in [0, 1] {
        let cluster = member(&hosts(2), rank);
        let impatient = cluster.clone().with_patience(Duration::from_millis(50));
        let error = count(&impatient, &cube(2, |_| {})).unwrap_err();
        assert!(
            matches!(error, Error::Absent { rank: absent, .. } if absent == 1 - rank),
            "{error}"
        );

        let limits = Limits::none().with_time(Duration::from_millis(20));
        let run = cluster.solve(&cube(2, |_| {}), &limits, None).unwrap();
        assert_eq!(run.outcome().status(), Status::Stopped(StopReason::Time));
    }
}

#[test]
fn a_peer_that_differs_is_refused_by_both() {
    let differences = ["different puzzle:", "threads", "kind of search", "starts", "near a start"];
    let refuse = |difference| {
        let errors = on_ranks(2, |rank, cluster| {
            let (same, cluster) = (cube(4, |_| {}), cluster.with_patience(Duration::from_secs(3)));
            match difference {
                _ if rank == 0 => count(&cluster, &same).err(),
                "different puzzle:" => count(&cluster.with_name("another"), &same).err(),
                "threads" => count(&cluster.with_threads(2), &same).err(),
                "kind of search" => cluster.solve(&same, &Limits::none(), None).err(),
                "starts" => count(&cluster, &space(1_u64, |_| [((), 1, 1)], |_| false)).err(),
                _ => count(&cluster, &cube(5, |_| {})).err(),
            }
        });
        for (rank, error) in errors.into_iter().map(Option::unwrap).enumerate() {
            assert!(matches!(error, Error::Mismatch { rank: other, .. } if other != rank));
            assert!(error.to_string().contains(difference), "{error}");
        }
    };
    std::thread::scope(|scope| _ = differences.map(|what| scope.spawn(move || refuse(what))));
}

#[test]
fn goals_that_differ_far_from_the_start_give_no_answer() {
    for goal in 70..74_u8 {
        let errors = on_ranks(3, |rank, cluster| {
            // The others' goal is now within the line, and now past its end.
            let goal = if rank == 1 { goal } else { 85 + goal % 2 * 100 };
            let line = space(0, |&n: &u8| (n < 90).then(|| ((), n + 1, 1)), |&n| n == goal);
            cluster.solve(&line, &Limits::none(), None).unwrap_err()
        });
        assert!(errors.iter().all(|error| error.to_string().contains("a different goal")));
    }
}

#[test]
fn grids_that_differ_far_from_the_start_give_no_count() {
    let errors = on_ranks(2, |rank, cluster| {
        let side = [70, 80][rank];
        let moves = |&(x, y): &(u8, u8)| {
            let inside = move |&(x, y): &(u8, u8)| x < side && y < side;
            [(x + 1, y), (x, y + 1)].into_iter().filter(inside).map(|to| ((), to, 1))
        };
        count(&cluster, &space((0, 0), moves, |_| false)).unwrap_err()
    });
    assert!(errors.iter().all(|error| error.to_string().contains("set of moves")), "{errors:?}");
}

#[test]
fn a_peer_that_hangs_is_named() {
    let given_up = Barrier::new(2);
    let results = on_ranks(2, |rank, cluster| {
        // It must also cover the start of both ranks on a busy machine.
        let cluster = cluster.with_patience(Duration::from_secs(3));
        let hang = |distance, _| _ = (rank == 1 && distance == 2).then(|| given_up.wait());
        let result = cluster.count(&cube(8, |_| {}), &Limits::none(), None, hang);
        (rank == 0).then(|| given_up.wait());
        result
    });
    assert!(results.iter().all(|result| matches!(result, Err(Error::Silent { rank: 1, .. }))));
}

#[test]
fn a_panic_reaches_its_caller_and_ends_the_others() {
    let results = on_ranks(2, |rank, cluster| {
        let faulty = space(
            0_u32,
            |&n| {
                assert!(rank == 0 || n < 100, "a faulty model");
                [((), n + 1, 1_u32)]
            },
            |_| false,
        );
        catch_unwind(AssertUnwindSafe(|| count(&cluster.with_threads(2), &faulty).unwrap_err()))
    });
    assert_eq!(results[0].as_ref().unwrap().to_string(), "rank 1 failed: its model panicked");
    assert_eq!(results[1].as_ref().unwrap_err().downcast_ref(), Some(&"a faulty model"));
}

#[test]
fn a_nan_cost_is_an_error_on_every_rank() {
    let line = space(
        0_u8,
        |&n| [((), n + 1, 1.0), ((), 0, if n == 5 { f64::NAN } else { 1.0 })],
        |&n| n == 9,
    );
    let errors = on_ranks(2, |_, cluster| {
        cluster.with_threads(3).solve(&line, &Limits::none(), None).unwrap_err()
    });
    assert!(
        errors.iter().all(|error| error.to_string().ends_with("a move at 5 has a cost of NaN"))
    );
    assert_eq!(errors.iter().filter(|error| matches!(error, Error::Search(_))).count(), 1);
}

#[test]
fn a_model_that_fails_on_one_rank_is_an_error_on_all() {
    let errors = on_ranks(2, |rank, cluster| {
        // It fails in the midst of a wide layer, past the states that are compared.
        let calls = AtomicU32::new(0);
        let moves = |&n: &u32| match rank == 1 && calls.fetch_add(1, Relaxed) == 500 {
            true => Err("the moves cannot be read"),
            false => Ok((1..if n == 0 { 3000 } else { 0 }).map(|to| ((), to, 1))),
        };
        count(&cluster, &search::try_space(0, moves, |_| false)).unwrap_err()
    });
    assert!(errors.iter().all(|error| error.to_string().contains("cannot be read")), "{errors:?}");
}

#[test]
fn states_that_change_on_the_way_are_an_error() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Lossy(u8, #[serde(skip)] u8);
    let line =
        space(Lossy(0, 1), |state| [((), Lossy(state.0.wrapping_add(1), 1), 1_u8)], |_| false);
    for error in on_ranks(2, |_, cluster| count(&cluster, &line).unwrap_err()) {
        assert!(error.to_string().contains("another hash"), "{error}");
    }
}

#[test]
fn bad_settings_and_a_busy_port_are_errors() {
    let (hosts, square) = (hosts(2), cube(2, |_| {}));
    assert!(matches!(Cluster::new(hosts.clone(), 2), Err(Error::Setting(_))));
    let cluster = member(&hosts, 0);
    let unnamed = Cluster::new(self::hosts(1), 0).unwrap();
    for bad in
        [unnamed, cluster.clone().with_threads(0), cluster.clone().with_name("x".repeat(1001))]
    {
        assert!(matches!(count(&bad, &square), Err(Error::Setting(_))));
    }
    let _busy = TcpListener::bind(&hosts.addresses()[0]).unwrap();
    assert!(count(&cluster, &square).unwrap_err().to_string().starts_with("cannot listen on"));
}
