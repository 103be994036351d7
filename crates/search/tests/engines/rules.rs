//! The rules that every engine keeps, in the order of `docs/architecture.md`.

use std::cell::Cell;

use search::*;

use crate::table::{self, Heuristics};
use crate::toy::{Estimates, Graph};

fn all_engines<C: Cost + 'static>() -> impl Iterator<Item = (&'static str, table::AllEngine<C>)> {
    table::all_cheapest(&Heuristics::zero())
        .into_iter()
        .chain(table::fewest_moves())
        .chain(table::memoized())
}

fn listed<C: Cost>(paths: &OptimalPathsOf<Graph<C>>) -> Vec<Vec<usize>> {
    paths.iter().map(|path| path.into_parts().1).collect()
}

#[test]
fn rule_1_parallel_moves_differ_and_a_path_ends_at_its_first_goal() {
    let graph = Graph::new(&[(0, 1, 1), (0, 1, 1), (1, 2, 0)]).with_ends(&[0], &[2, 1]);
    for (name, mut engine) in all_engines() {
        assert_eq!(
            listed(engine.solve_all(&graph).unwrap().solution().unwrap()),
            [[0], [1]],
            "{name}"
        );
    }
}

#[test]
fn rule_2_a_start_that_is_a_goal_costs_nothing() {
    let graph = Graph::new(&[(0, 1, 4), (2, 3, 1)]).with_ends(&[0, 2], &[1, 2]);
    for (name, mut engine) in table::every() {
        let solution = engine.solve(&graph).unwrap().into_solution().unwrap();
        assert_eq!((solution.states(), solution.cost()), (&[2][..], 0), "{name}");
    }
}

#[test]
fn rule_3_sums_never_wrap() {
    let only_overflow = Graph::new(&[(0, 2, 200_u8), (2, 1, 200)]);
    let with_detour = Graph::new(&[(0, 2, 100_u8), (2, 1, 200), (0, 1, 120)]);
    let in_stages = Graph::new(&[(0, 2, 100_u8), (2, 1, 200), (0, 3, 110), (3, 1, 10)]);
    for (name, mut engine) in table::every() {
        assert_eq!(engine.solve(&only_overflow).unwrap_err(), Error::Overflow, "{name}");
        let graph = if name.starts_with("layered") { &in_stages } else { &with_detour };
        let found = engine.solve(graph).map(|outcome| outcome.cost());
        assert!(
            found == Ok(Some(120)) || (name.starts_with("bae") && found == Err(Error::Overflow)),
            "{name}"
        );
    }
    for (name, mut engine) in all_engines() {
        assert_eq!(engine.solve_all(&only_overflow).unwrap_err(), Error::Overflow, "{name}");
    }
    assert_eq!(Dijkstra::new().distances(&only_overflow).unwrap_err(), Error::Overflow);
    assert_eq!(Dijkstra::new().explore(&only_overflow).last(), Some(Err(Error::Overflow)));

    let back_to_a_known_state = Graph::new(&[(0, 2, 200_u8), (2, 0, 200)]);
    assert_eq!(Dijkstra::new().solve(&back_to_a_known_state).unwrap().status(), Status::Unsolvable);
}

#[test]
fn rule_3_a_negative_move_may_undo_an_overflow() {
    let graph = Graph::new(&[(0, 2, -128_i8), (2, 3, 100), (3, 1, 100), (0, 1, 90)]);
    assert_eq!(Dp::new().solve(&graph).unwrap().cost(), Some(72));

    fn stairs<C: Cost>(costs: [[C; 2]; 3]) -> Result<Option<C>, Error> {
        let moves = |&(n, side): &(usize, usize)| {
            (0..2)
                .filter(move |&to| n == 0 || to == side)
                .map(move |to| ((), (n + 1, to), costs[n][to]))
        };
        Ok(Layered::new().solve(&space((0, 0), moves, |at| at.0 == 3).staged(|at| at.0))?.cost())
    }
    assert_eq!(stairs([[100_i8, 30], [100, 30], [-128, 30]]), Err(Error::Overflow));
    assert_eq!(stairs([[200_u8, 30], [100, 30], [0, 30]]), Ok(Some(90)));
    assert_eq!(stairs([[200_u8; 2]; 3]), Err(Error::Overflow));
    assert!(matches!(stairs([[f64::NAN; 2]; 3]), Err(Error::NanCost { .. })));
}

#[test]
fn rule_4_nan_and_negative_costs_are_refused() {
    for (name, mut engine) in table::every() {
        let nan = engine.solve(&Graph::new(&[(0, 1, f64::NAN)]));
        assert!(matches!(nan, Err(Error::NanCost { .. })), "{name}");
        let negative = engine.solve(&Graph::new(&[(0, 1, -1.0)]));
        if ["bfs", "dp", "layered", "bellman-ford"].iter().any(|kind| name.contains(kind)) {
            assert_eq!(negative.unwrap().cost(), Some(-1.0), "{name}");
        } else {
            assert!(matches!(negative, Err(Error::NegativeCost { .. })), "{name}");
        }
    }
    let (graph, nan) = (Graph::new(&[(0, 1, 1.0)]), Estimates(vec![Some(0.0), Some(f64::NAN)]));
    assert!(matches!(
        AStar::new(Max::new((Zero, &nan))).solve(&graph),
        Err(Error::NanEstimate { .. })
    ));
    assert!(matches!(
        IdaStar::new(Sum::new([&nan, &nan])).solve(&graph),
        Err(Error::NanEstimate { .. })
    ));
}

#[test]
fn rule_4_memoized_dp_shows_the_cycle() {
    let error =
        Dp::new().solve(&Graph::new(&[(0, 2, 1), (2, 3, 1), (3, 4, 1), (4, 2, 1), (4, 1, 1)]));
    assert!(error.unwrap_err().to_string().ends_with("cycle 2 -> 3 -> 4 -> 2"));
    let round = space(0, |&n: &u32| [((), (n + 1) % 1000, 1)], |_| false);
    assert!(
        Dp::new().solve(&round).unwrap_err().to_string().ends_with("19 -> ... -> 0 (1000 moves)")
    );
}

#[cfg(feature = "petgraph")]
#[test]
fn rule_4_the_petgraph_adapter_sees_weights_that_the_search_would_not() {
    use petgraph::graph::{DiGraph, UnGraph};

    let roads = DiGraph::<(), f64>::from_edges([(0, 1, 2.0), (0, 2, 3.0), (2, 1, -2.0)]);
    let trip = graph(&roads, 0.into(), 1.into(), |edge| *edge.weight());
    assert!(matches!(Dijkstra::new().solve(&trip), Err(Error::NegativeCost { .. })));
    assert!(matches!(IdaStar::new(Zero).solve(&trip), Err(Error::NegativeCost { .. })));
    assert_eq!(Dp::new().dense().solve(&trip).unwrap().cost(), Some(1.0));
    let nan = graph(&roads, 0.into(), 0.into(), |edge| edge.weight().sqrt());
    assert!(matches!(Bfs::new().solve(&nan), Err(Error::NanCost { .. })));
    assert!(matches!(Bfs::new().solve_all(&nan), Err(Error::NanCost { .. })));

    let square = UnGraph::<(), u8>::from_edges([(1, 0, 1), (1, 2, 1), (2, 3, 1), (0, 3, 1)]);
    let across = graph(&square, 0.into(), 2.into(), |edge| *edge.weight());
    let paths = BidirectionalBfs::new()
        .dense()
        .solve_all(&across)
        .unwrap()
        .into_solution()
        .unwrap()
        .to_petgraph();
    assert_eq!((paths.node_count(), paths.edge_count()), (4, 4));
}

#[test]
fn rule_5_zero_cost_cycles_stop_counting_only_on_an_optimal_path() {
    let on_path = Graph::new(&[(0, 2, 0), (2, 0, 0), (2, 1, 4), (0, 1, 4)]);
    let elsewhere = Graph::new(&[(0, 1, 1), (0, 2, 0), (2, 3, 0), (3, 2, 0), (3, 1, 5)]);
    for (name, mut engine) in table::all_cheapest(&Heuristics::zero()) {
        let paths = engine.solve_all(&on_path).unwrap().into_solution().unwrap();
        assert_eq!(
            (listed(&paths), paths.count()),
            (vec![vec![0, 2], vec![3]], Err(Error::ZeroCostCycle)),
            "{name}"
        );
        assert_eq!(
            engine.solve_all(&elsewhere).unwrap().solution().unwrap().count(),
            Ok(1_u8.into()),
            "{name}"
        );
    }
}

#[test]
fn rule_5_listing_does_not_stall_in_a_dead_end() {
    // Every way out of a clique of 40 leads back through the start: 40! dead ends.
    let clique =
        (2..42).flat_map(|from| (0..42).filter(|&to| to != 1).map(move |to| (from, to, 0)));
    let arcs: Vec<_> = [(0, 2, 0), (0, 1, 1)].into_iter().chain(clique).collect();
    let paths = Dijkstra::new().solve_all(&Graph::new(&arcs)).unwrap().into_solution().unwrap();
    assert_eq!(listed(&paths), [[1]]);
}

#[test]
fn rule_6_floats_tie_within_the_tolerance() {
    let graph = Graph::new(&[(0, 2, 0.1), (2, 1, 0.7), (0, 1, 0.8), (0, 1, 0.800_001)]);
    for (name, mut engine) in all_engines().filter(|(name, _)| !name.contains("bfs")) {
        assert_eq!(
            listed(engine.solve_all(&graph).unwrap().solution().unwrap()),
            [vec![0, 1], vec![2]],
            "{name}"
        );
    }
}

#[test]
fn rule_7_astar_reopens_and_takes_no_cost_from_the_heuristic() {
    let graph = Graph::new(&[(0, 2, 1), (0, 3, 3), (2, 3, 1), (3, 1, 5)]);
    let inconsistent = Estimates(vec![Some(0), Some(0), Some(6), Some(0)]);
    let outcome = AStar::new(inconsistent).solve(&graph).unwrap();
    assert_eq!((outcome.cost(), outcome.stats().expanded()), (Some(7), 4));
    for at_goal in [-100, 100] {
        assert_eq!(
            AStar::new(Estimates(vec![Some(0), Some(at_goal), Some(6)]))
                .solve(&graph)
                .unwrap()
                .cost(),
            Some(7)
        );
    }
}

#[test]
#[ignore = "slow"]
fn rule_8_no_depth_overflows_the_stack() {
    const DEPTH: usize = 100_000;
    let run = || {
        let arcs: Vec<_> = (0..DEPTH).map(|node| (node, node + 1, 1)).collect();
        let graph = Graph::new(&arcs).with_ends(&[0], &[DEPTH]);
        let exact = Estimates((0..=DEPTH).rev().map(|left| Some(left as i64)).collect());
        let h = Heuristics { admissible: exact, ..Heuristics::zero() };
        for (name, mut engine) in table::complete(&h) {
            assert_eq!(engine.solve(&graph).unwrap().cost(), Some(DEPTH as i64), "{name}");
        }
        for (name, mut engine) in all_engines() {
            let paths = engine.solve_all(&graph).unwrap().into_solution().unwrap();
            assert_eq!((paths.count(), paths.iter().count()), (Ok(1_u8.into()), 1), "{name}");
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn rule_9_every_engine_ends_on_a_finite_space() {
    let graph =
        Graph::new(&[(0, 2, 1), (2, 3, 0), (3, 4, 0), (4, 2, 0), (4, 0, 1), (1, 5, 0), (5, 1, 0)]);
    for (name, mut engine) in table::complete(&Heuristics::zero()) {
        assert_eq!(engine.solve(&graph).unwrap().status(), Status::Unsolvable, "{name}");
    }
    assert_eq!(
        Beam::new(Zero, 1).solve(&graph).unwrap().status(),
        Status::Stopped(StopReason::Pruned)
    );
}

#[test]
fn rule_10_a_reused_engine_repeats_a_fresh_one() {
    let lattice = |side: usize| {
        let arcs =
            (0..side * side).flat_map(|at| [(at, at + 1, 1 + at as i64 % 2), (at, at + side, 2)]);
        let arcs = arcs.filter(|&(from, to, _)| to % side >= from % side);
        Graph::new(&arcs.collect::<Vec<_>>()).with_ends(&[0], &[side * side - 1])
    };
    let (small, large) = (lattice(7), lattice(250));
    for ((name, mut fresh), (_, mut reused)) in table::every().into_iter().zip(table::every()) {
        let summary = |outcome: Outcome<_, _>| {
            let stats = *outcome.stats();
            let work = (stats.expanded(), stats.generated(), stats.stored(), stats.peak_bytes());
            // How its threads share the work is a matter of timing.
            (outcome.into_solution(), (name != "parallel idastar").then_some(work))
        };
        assert!(reused.solve_with(&large, &Limits::none().with_expansions(40_000), None).is_ok());
        assert_eq!(
            summary(reused.solve(&small).unwrap()),
            summary(fresh.solve(&small).unwrap()),
            "{name}"
        );
    }
}

#[test]
fn rule_11_a_faulty_model_is_an_error() {
    let calls = Cell::new(0);
    let fickle =
        space(0, |&n: &u32| [((), n + 1 + calls.replace(calls.get() + 1) / 3, 1)], |&n| n == 3);
    assert!(matches!(Bfs::new().solve(&fickle), Err(Error::Replay { .. })));

    let line = || space(0, |&n: &usize| [((), n + 1, 1)], |&n| n == 5);
    let error = Dijkstra::new().dense().solve(&line().indexed(4, |&n| n)).unwrap_err();
    assert_eq!(error.to_string(), "the index of 4 is 4, but index_count is 4");
    let outcome = Bfs::new().dense().solve(&line().indexed(usize::MAX, |&n| n)).unwrap();
    assert_eq!(outcome.status(), Status::Stopped(StopReason::NodeIds));
    let misindexed = Layered::new().dense().solve(&line().staged(|&n| n).indexed(4, |&n| n));
    assert_eq!(misindexed.unwrap_err().to_string(), error.to_string());
    let skipping = Layered::new().solve(&line().staged(|&n| n + n / 3));
    assert!(matches!(skipping, Err(Error::StageSkipped { from: 2, to: 4, .. })));

    let forked = || space(0, |&n: &i32| [((), n + 1, 2), ((), -1 - n, 2)], |&n| n == 5);
    let false_move = forked().reversible([5], |&n| [(n - 2, 2)]);
    assert!(matches!(BidirectionalBfs::new().solve(&false_move), Err(Error::Replay { .. })));
    let false_cost = forked().reversible([5], |&n| [(n - 1, 1)]);
    assert!(matches!(BidirectionalDijkstra::new().solve(&false_cost), Err(Error::Replay { .. })));
    let sound = forked().reversible([5], |&n| [(n - 1, 2)]);
    let too_high = Bae::new(Zero, estimate(&sound, |n| 9 * n.abs())).solve(&sound);
    assert!(matches!(too_high, Err(Error::Overestimate { .. })));
}

#[test]
fn a_replayed_solution_must_lead_from_a_start_to_its_first_goal() {
    let graph = Graph::new(&[(0, 2, 5), (0, 2, 3), (2, 1, 1), (1, 2, 1)]);
    let replay = |states: &[usize]| Solution::replay(&graph, states, Guarantee::None);
    assert_eq!(replay(&[0, 2, 1]).unwrap().actions(), [1, 2]);
    for wrong in [&[][..], &[2, 1], &[0, 2], &[0, 1], &[0, 2, 1, 2, 1]] {
        assert!(matches!(replay(wrong), Err(Error::Replay { .. })), "{wrong:?}");
    }
}

#[test]
fn engines_state_their_guarantees_and_refuse_bad_settings() {
    let graph = Graph::new(&[(0, 1, 1)]);
    for (name, mut engine) in table::every() {
        let wanted = match name.trim_end_matches(", dense") {
            "bfs" | "bidirectional bfs" | "parallel bfs" => "fewest moves",
            "dijkstra" | "bidirectional dijkstra" => "optimal if no cost is negative",
            "dp" | "layered" | "bellman-ford" => "optimal",
            "bae" => "optimal if the heuristic is consistent",
            "weighted" | "ees" | "ees, moves left" => {
                "within 1.5 times the optimum if the heuristic is admissible"
            }
            "weighted, no reopening" => {
                "within 1.5 times the optimum if the heuristic is consistent"
            }
            "greedy" | "beam" => "no guarantee",
            _ => "optimal if the heuristic is admissible",
        };
        assert_eq!(
            engine.solve(&graph).unwrap().solution().unwrap().guarantee().to_string(),
            wanted,
            "{name}"
        );
    }
    let shown = |factor| Guarantee::WithinFactor(factor, Condition::Always).to_string();
    assert_eq!(
        [shown(4.0 / 3.0), shown(1.1)],
        ["within 1.334 times the optimum", "within 1.1 times the optimum"]
    );
    for weight in [0.9, f64::NAN, f64::INFINITY] {
        assert!(matches!(WeightedAStar::new(Zero, weight).solve(&graph), Err(Error::Setting(_))));
    }
    assert!(matches!(Beam::new(Zero, 0).solve(&graph), Err(Error::Setting(_))));
}

#[test]
fn one_path_is_the_cheapest_even_where_others_tie_with_it() {
    let graph = Graph::new(&[(0, 1, 2_000_001_f32), (0, 2, 1e6), (2, 1, 1e6)]);
    let engines: [&mut dyn Engine<_>; 4] = [
        &mut Dijkstra::new(),
        &mut AStar::new(Zero),
        &mut Dp::new(),
        &mut BidirectionalDijkstra::new(),
    ];
    for engine in engines {
        assert_eq!(engine.solve(&graph).unwrap().cost(), Some(2e6));
    }
}

#[test]
fn an_infinite_estimate_is_a_dead_end_and_a_negative_one_is_zero() {
    let graph = Graph::new(&[(0, 2, 1.0), (2, 3, 1.0)]);
    let at_two = |estimate| Estimates(vec![Some(0.0), Some(0.0), Some(estimate)]);
    for (estimate, expanded) in [(f64::INFINITY, 1), (f64::NEG_INFINITY, 3)] {
        let outcome = AStar::new(at_two(estimate)).solve(&graph).unwrap();
        assert_eq!(
            (outcome.status().to_string(), outcome.stats().expanded()),
            ("unsolvable".into(), expanded)
        );
    }
    assert_eq!(Sum::new((at_two(-5.0), at_two(3.0))).estimate(&graph, &2), Some(3.0));
    assert_eq!(Max::new((at_two(-5.0), at_two(-5.0))).estimate(&graph, &2), Some(0.0));
}

#[test]
fn bae_takes_a_negative_estimate_from_the_start_for_zero() {
    let graph = Graph::new(&[(0, 2, 1), (2, 3, 1), (3, 1, 1), (0, 1, 4)]);
    let negative = || Estimates(vec![Some(0), Some(0), Some(-50), Some(-50)]);
    assert_eq!(Bae::new(negative(), negative()).solve(&graph).unwrap().cost(), Some(3));
}

#[test]
fn rule_10_a_search_without_a_start_holds_nothing_of_the_last() {
    let graph = Graph::new(&[(0, 1, 1)]);
    for (name, mut engine) in table::every()
        .into_iter()
        .filter(|(name, _)| !["bidirectional", "bae", "nbs"].iter().any(|kind| name.contains(kind)))
    {
        assert_eq!(engine.solve(&graph).unwrap().cost(), Some(1));
        assert_eq!(
            engine.solve(&graph.clone().with_ends(&[], &[1])).unwrap().stats().stored(),
            0,
            "{name}"
        );
    }
}

#[test]
fn references_and_boxes_stand_for_spaces_and_engines() {
    fn count<S: StateSpace>(mut engine: impl SolveAll<S>, space: S) -> BigUint {
        assert!(engine.solve(&space).unwrap().stats().stored() > 0);
        engine.solve_all(&space).unwrap().solution().unwrap().count().unwrap()
    }
    let graph = Graph::new(&[(0, 2, 1), (2, 1, 1), (2, 1, 1)]);
    assert_eq!(count(&mut BidirectionalBfs::new().dense(), &graph), 2_u8.into());
    assert_eq!(count(Box::new(Dp::new()), &graph), 2_u8.into());
}
