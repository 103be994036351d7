//! Seeded random graphs, solved by every engine and by brute force.

use fastrand::Rng;
use search::*;

use crate::table::{self, AllEngine, Heuristics, WEIGHT};
use crate::toy::{Estimates, Graph, Route};

const WEIGHTS: [&[i64]; 4] = [&[0, 1, 2], &[1, 2, 3, 7], &[0, 0, 1], &[1, 1_000_000_000]];

pub fn graphs(seed: u64, acyclic: bool) -> impl Iterator<Item = (Graph<i64>, Rng)> {
    let mut rng = Rng::with_seed(seed);
    (0..1200).map(move |case| {
        let weights = if acyclic { &[-3, -1, 0, 1, 2, 3] } else { WEIGHTS[case % WEIGHTS.len()] };
        (Graph::random(&mut rng, weights, acyclic), rng.fork())
    })
}

/// Each admissible estimate is drawn alone, so most of those heuristics are inconsistent.
pub fn heuristics<C>(
    graph: &Graph<i64>,
    rng: &mut Rng,
    convert: impl Fn(i64) -> C,
) -> Heuristics<C> {
    let (to_goal, from_start) = (graph.reversed().distances(), graph.distances());
    let mut lowered = |exact: &[Option<i64>]| {
        let by = rng.i64(0..3);
        Estimates(exact.iter().map(|cost| cost.map(|cost| convert((cost - by).max(0)))).collect())
    };
    let (consistent, from_start) = (lowered(&to_goal), lowered(&from_start));
    let admissible = to_goal.iter().map(|cost| match cost {
        Some(cost) => Some(convert([0, *cost, rng.i64(0..=*cost)][rng.usize(..3)])),
        None => rng.bool().then(|| convert(rng.i64(0..9))),
    });
    Heuristics { admissible: Estimates(admissible.collect()), consistent, from_start }
}

pub fn best(graph: &Graph<i64>, measure: impl Fn(&Route) -> i64) -> Vec<Route> {
    let routes = graph.routes();
    let least = routes.iter().map(&measure).min();
    routes.into_iter().filter(|route| Some(measure(route)) == least).collect()
}

fn finds_one<C: Cost>(
    name: &str,
    engine: &mut dyn Engine<Graph<C>>,
    graph: &Graph<C>,
    allowed: &[Route],
) {
    let outcome =
        engine.solve(graph).unwrap_or_else(|error| panic!("{name}: {error} on {graph:?}"));
    match outcome.solution() {
        Some(solution) => {
            assert!(allowed.contains(&graph.replay(solution)), "{name}: {solution:?} on {graph:?}")
        }
        None => assert_eq!(
            (outcome.status(), allowed.len()),
            (Status::Unsolvable, 0),
            "{name} on {graph:?}"
        ),
    }
}

fn finds_all<C: Cost>(name: &str, engine: &mut AllEngine<C>, graph: &Graph<C>, wanted: &[Route]) {
    finds_one(name, engine.as_mut(), graph, wanted);
    let Some(paths) = engine.solve_all(graph).unwrap().finished().unwrap() else {
        return assert!(wanted.is_empty(), "{name} on {graph:?}");
    };
    let listed: Vec<_> = paths.iter().collect();
    assert_eq!(
        listed.iter().map(|path| graph.replay(path)).collect::<Vec<_>>(),
        wanted,
        "{name} on {graph:?}"
    );
    assert!(listed.iter().any(|path| path.cost() == paths.cost()));
    assert!(
        listed.iter().all(|path| path.cost() >= paths.cost() || path.cost().ties(paths.cost()))
    );
    let Ok(count) = paths.count() else {
        assert_eq!(paths.nth(0_u8), Err(Error::ZeroCostCycle));
        return assert!(paths.moves().any(|step| step.3 == C::ZERO), "{name} on {graph:?}");
    };
    assert_eq!(count, wanted.len().into(), "{name} on {graph:?}");
    for n in 0..=listed.len() {
        assert_eq!(paths.nth(n).unwrap().as_ref(), listed.get(n));
    }
    let mut states: Vec<_> = listed.iter().flat_map(|path| path.states()).collect();
    states.sort();
    states.dedup();
    assert_eq!(states.len(), paths.states().len());
    assert!(paths.moves().all(|(from, _, to, _)| from < to));
}

fn cheapest_engines_agree<C: Scalar + Send + Sync + 'static>(
    seed: u64,
    convert: impl Fn(i64) -> C + Copy,
) {
    for (exact, mut rng) in graphs(seed, false) {
        let (graph, h) = (exact.convert(convert), heuristics(&exact, &mut rng, convert));
        let wanted = best(&exact, |route| exact.cost(route));
        for (name, mut engine) in table::all_cheapest(&h) {
            finds_all(name, &mut engine, &graph, &wanted);
        }
        for (name, mut engine) in table::cheapest(&h) {
            finds_one(name, engine.as_mut(), &graph, &wanted);
        }
    }
}

#[test]
fn optimal_engines_match_brute_force() {
    cheapest_engines_agree(1, |cost| cost);
}

#[test]
fn optimal_engines_match_brute_force_with_floats() {
    cheapest_engines_agree(2, |cost| cost as f64 * 0.1);
}

#[test]
fn tuples_are_compared_in_order() {
    for (exact, _) in graphs(3, false) {
        let wanted = best(&exact, |route| exact.cost(route) * 100 + route.1.len() as i64);
        for (name, mut engine) in table::all_cheapest(&Heuristics::zero()) {
            finds_all(name, &mut engine, &exact.convert(|cost| (cost, 1_u8)), &wanted);
        }
    }
}

#[test]
fn breadth_first_engines_match_brute_force() {
    let mut engines = table::fewest_moves();
    for (graph, _) in graphs(4, false).chain(graphs(5, true)) {
        let wanted = best(&graph, |route| route.1.len() as i64);
        engines.iter_mut().for_each(|(name, engine)| finds_all(name, engine, &graph, &wanted));
    }
}

#[test]
fn memoized_dp_matches_brute_force_with_negative_costs() {
    let mut engines = table::memoized();
    for (graph, _) in graphs(6, true) {
        let wanted = best(&graph, |route| graph.cost(route));
        engines.iter_mut().for_each(|(name, engine)| finds_all(name, engine, &graph, &wanted));
        let counts = fold(
            &graph,
            |_| 1,
            |&node, moves| {
                assert_eq!(moves.len(), graph.arcs.iter().filter(|arc| arc.0 == node).count());
                moves.map(|step| step.value).sum::<usize>()
            },
        );
        assert_eq!(counts.unwrap().iter().sum::<usize>(), graph.routes().len());
    }
}

#[test]
fn layered_dp_matches_brute_force_with_negative_costs() {
    let (mut rng, mut engine) = (Rng::with_seed(7), Layered::new());
    for (ends, _) in graphs(7, true) {
        let arc = |_| (rng.usize(..6), rng.usize(..2), rng.i64(-3..4));
        let arcs: Vec<_> = (0..12)
            .map(arc)
            .map(|(from, side, cost)| (from, from / 2 * 2 + 2 + side, cost))
            .collect();
        let graph = Graph::new(&arcs).with_ends(&ends.starts, &ends.goals);
        let moves = |&node: &usize| {
            arcs.iter()
                .enumerate()
                .filter(move |(_, arc)| arc.0 == node)
                .map(|(at, arc)| (at, arc.1, arc.2))
        };
        let staged = space(graph.starts[0], moves, |node| graph.is_goal(node))
            .and_starts(graph.starts[1..].to_vec())
            .staged(|node| node / 2);
        let found =
            engine.solve(&staged).unwrap().finished().unwrap().map(|path| graph.replay(&path));
        let wanted = best(&graph, |route| graph.cost(route));
        assert!(found.map_or(wanted.is_empty(), |route| wanted.contains(&route)), "{graph:?}");
    }
}

#[test]
fn other_engines_keep_their_weaker_promises() {
    for (graph, mut rng) in graphs(8, false) {
        let (h, routes) = (heuristics(&graph, &mut rng, |cost| cost), graph.routes());
        let least = routes.iter().map(|route| graph.cost(route)).min().unwrap_or(0);
        let mut within = routes.clone();
        within.retain(|route| graph.cost(route) as f64 <= WEIGHT * least as f64);
        for (name, mut engine) in table::bounded(&h) {
            finds_one(name, engine.as_mut(), &graph, &within);
        }
        for (name, mut engine) in table::greedy(&h) {
            finds_one(name, engine.as_mut(), &graph, &routes);
        }
        for width in [1, 2, 8] {
            let outcome = Beam::new(&h.admissible, width).solve(&graph).unwrap();
            match outcome.solution() {
                Some(solution) => assert!(routes.contains(&graph.replay(solution))),
                None => assert!(
                    outcome.status() == Status::Stopped(StopReason::Pruned)
                        && (width < 8 || routes.is_empty())
                ),
            }
        }
    }
}

#[test]
fn a_stopped_search_proves_only_what_is_true() {
    for (graph, mut rng) in graphs(9, false) {
        let Some(least) = graph.routes().iter().map(|route| graph.cost(route)).min() else {
            continue;
        };
        let allowed = rng.u64(..5);
        for (name, mut engine) in table::complete(&heuristics(&graph, &mut rng, |cost| cost)) {
            let outcome =
                engine.solve_with(&graph, &Limits::none().with_expansions(allowed), None).unwrap();
            assert!(
                outcome.stats().expanded() <= allowed && outcome.status() != Status::Unsolvable,
                "{name}"
            );
            assert!(outcome.lower_bound() <= Some(least), "{name} on {graph:?}");
            if let Some(best) = outcome.best()
                && let Guarantee::WithinFactor(factor, _) = best.guarantee()
            {
                assert!(best.cost() as f64 <= factor * least as f64, "{name} on {graph:?}");
            }
        }
    }
}

#[test]
fn distances_and_lazy_orders_match_a_plain_search() {
    for (graph, _) in graphs(10, false) {
        let (costs, depths) = (graph.distances(), graph.convert(|_| 1).distances());
        let pairs = |all: &[Option<i64>]| -> Vec<_> {
            (0..8).filter_map(|node| Some((node, all[node]?))).collect()
        };
        let by_node = |mut listed: Vec<(usize, i64)>| {
            listed.sort_unstable();
            listed
        };
        let cheapest: Vec<_> = Dijkstra::new().explore(&graph).map(Result::unwrap).collect();
        let nearest = Bfs::new().dense().explore(&graph).map(Result::unwrap);
        let nearest: Vec<_> = nearest.map(|(node, depth)| (node, depth.into())).collect();
        assert!(
            cheapest.is_sorted_by_key(|pair| pair.1) && nearest.is_sorted_by_key(|pair| pair.1)
        );
        assert_eq!((by_node(cheapest), by_node(nearest)), (pairs(&costs), pairs(&depths)));

        let dense = Dijkstra::new().dense().distances(&graph).unwrap();
        let hashed = Bfs::new().distances(&graph).unwrap();
        assert_eq!((dense.len(), hashed.is_empty()), (pairs(&costs).len(), false));
        assert_eq!(
            by_node(dense.iter().map(|(&node, cost)| (node, cost)).collect()),
            pairs(&costs)
        );
        assert_eq!(
            by_node(hashed.iter().map(|(&node, depth)| (node, depth.into())).collect()),
            pairs(&depths)
        );
        for node in 0..8 {
            assert_eq!(dense.path_to(&graph, &node).unwrap().map(|path| path.cost()), costs[node]);
            assert_eq!(hashed.get(&graph, &node).map(i64::from), depths[node]);
        }
    }
}

/// Large enough for batches, wide tables and every level of the queue.
#[test]
#[ignore = "slow"]
fn large_graphs_match_a_plain_search() {
    const NODES: usize = 150_000;
    let mut rng = Rng::with_seed(11);
    for heaviest in [3, 1 << 40] {
        let arcs: Vec<_> =
            (0..3 * NODES).map(|at| (at / 3, rng.usize(..NODES), rng.i64(1..=heaviest))).collect();
        let graph = Graph::new(&arcs);
        let costs = graph.distances();
        let farthest = (0..NODES).max_by_key(|&node| costs[node]).unwrap();
        let graph = graph.with_ends(&[0], &[farthest]);
        let all = Dijkstra::new().distances(&graph).unwrap();
        assert!((0..NODES).all(|node| all.get(&graph, &node) == costs[node]));

        let mut h = heuristics(&graph, &mut rng, |cost| cost);
        h.admissible.0.iter_mut().flatten().for_each(|estimate| *estimate /= 4);
        for (name, mut engine) in table::cheapest_stored(&h) {
            assert_eq!(engine.solve(&graph).unwrap().cost(), costs[farthest], "{name}");
        }
        let count = |(_, mut engine): (_, AllEngine<i64>)| {
            engine.solve_all(&graph).unwrap().solution().unwrap().count()
        };
        for engines in [table::all_cheapest(&h), table::fewest_moves()] {
            let counts: Vec<_> = engines.into_iter().map(count).collect();
            assert!(counts.iter().all(|count| count.is_ok() && *count == counts[0]), "{counts:?}");
        }
    }
}

#[test]
fn pattern_databases_hold_exact_distances_or_less_where_they_do_not_fit() {
    for (graph, _) in graphs(12, false) {
        let graph = graph.convert(|cost| cost.min(200));
        let database = PatternDatabase::build(graph.convert(|cost| cost as u8)).unwrap();
        for (node, exact) in graph.reversed().distances().into_iter().enumerate() {
            assert_eq!(database.distance(&node), exact.map(|cost| cost.min(254) as u8));
        }
    }
}

#[cfg(feature = "parallel")]
#[test]
fn pattern_databases_do_not_depend_on_threads() {
    let mut rng = Rng::with_seed(13);
    let arcs: Vec<_> =
        (0..300_000).map(|at| (rng.usize(..60_000), at / 5, rng.i64(0..3))).collect();
    let graph = Graph::new(&arcs);
    let exact = graph.reversed().distances();
    for threads in [1, 3] {
        let mut builder = TableBuilder::new().with_threads(threads);
        let built = builder.build([("all", graph.convert(|cost| cost as u16))]).unwrap();
        assert_eq!(builder.stats().expanded(), exact.iter().flatten().count() as u64);
        assert!((0..60_000).all(|node| built[0].distance(&node).map(i64::from) == exact[node]));
    }
}
