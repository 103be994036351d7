//! The k best paths against a list of every path.

use search::*;

use crate::pruning::bounds;
use crate::random::{graphs, heuristics};
use crate::toy::{Graph, Route};

/// Checks that `paths` are the `wanted` routes, each once, and the better first.
fn ranks<C: Cost>(graph: &Graph<C>, paths: &[SolutionOf<Graph<C>>], mut wanted: Vec<Route>) {
    let in_order = |a: C, b: C| a <= b || a.ties(b);
    assert!(paths.is_sorted_by(|a, b| in_order(a.cost(), b.cost())), "{graph:?}");
    assert!(paths.iter().all(|path| matches!(path.guarantee(), Guarantee::Optimal(_))
        == path.cost().ties(paths[0].cost())));
    let mut routes: Vec<_> = paths.iter().map(|path| graph.replay(path)).collect();
    routes.sort();
    wanted.sort();
    assert_eq!(routes, wanted, "{graph:?}");
}

fn all<T>(paths: impl Iterator<Item = Result<T, Error>>) -> Vec<T> {
    paths.map(Result::unwrap).collect()
}

#[test]
fn every_path_is_listed_once_in_order() {
    for (graph, mut rng) in graphs(51, false) {
        let h = heuristics(&graph, &mut rng, |cost| cost).admissible;
        ranks(&graph, &all(KBest::new(&graph, Zero)), graph.routes());
        ranks(&graph, &all(KBest::new(&graph, &h)), graph.routes());
        let tenths = graph.convert(|cost| cost as f64 * 0.1);
        ranks(&tenths, &all(KBest::new(&tenths, Zero)), graph.routes());

        let cap = rng.i64(0..8);
        let within = graph.routes().into_iter().filter(|route| graph.cost(route) <= cap).collect();
        ranks(&graph, &all(KBest::new(&graph, &h).with_max_cost(cap)), within);
    }
}

#[test]
fn gains_are_listed_from_the_greatest() {
    for (exact, mut rng) in graphs(52, true) {
        let graph = exact.convert(Gain);
        ranks(&graph, &all(KBest::new(&graph, bounds(&exact, &mut rng))), exact.routes());
    }
}

#[test]
fn a_stopped_list_goes_on_and_expands_no_state_twice() {
    for (graph, _) in graphs(53, false) {
        let (mut list, mut paths, mut expanded) = (KBest::new(&graph, Zero), Vec::new(), 0);
        let mut bounds = Vec::new();
        loop {
            let outcome = list.take_with(3, &Limits::none().with_expansions(1), None).unwrap();
            expanded += outcome.stats().expanded();
            paths.extend(outcome.best().into_iter().flatten().cloned());
            bounds.extend(outcome.lower_bound().map(|bound| (paths.len(), bound)));
            if outcome.status() == Status::Unsolvable {
                break;
            }
        }
        ranks(&graph, &paths, graph.routes());
        assert!(expanded <= 8);
        assert!(
            bounds.iter().all(|&(at, bound)| paths.get(at).is_none_or(|path| path.cost() >= bound))
        );
    }
}

#[test]
fn an_infinite_space_is_explored_only_as_far_as_needed() {
    let steps = |&(x, y): &(i32, i32)| {
        [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| ((), (x + dx, y + dy), 1))
    };
    let plane = space((0, 0), steps, |&at| at == (3, 3));
    let blocks = estimate(&plane, |&(x, y)| (x - 3).abs() + (y - 3).abs());
    let outcome = KBest::new(&plane, blocks).take_with(21, &Limits::none(), None).unwrap();
    // Six moves, of which any three go east.
    let costs: Vec<_> = outcome.solution().unwrap().iter().map(Solution::cost).collect();
    assert_eq!(costs, [&[6; 20][..], &[8]].concat());
    assert!(outcome.stats().expanded() < 50, "{:?}", outcome.stats());

    let capped = KBest::new(&plane, Zero).with_max_cost(5).take_with(9, &Limits::none(), None);
    assert_eq!(capped.unwrap().status(), Status::Stopped(StopReason::Cost));
    let limits = Limits::none().with_memory(1 << 16);
    let endless = KBest::new(&plane, blocks).take_with(usize::MAX, &limits, None).unwrap();
    assert_eq!(endless.status(), Status::Stopped(StopReason::Memory));
}

#[test]
fn the_list_ends_after_a_fault() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 5), (2, 1, -1_i64)]);
    let listed: Vec<_> = KBest::new(&graph, Zero).collect();
    assert!(matches!(listed[..], [Ok(_), Err(Error::NegativeCost { .. })]), "{listed:?}");
}

#[test]
fn a_list_keeps_to_its_limits_and_knows_its_bound() {
    let tree = space(1, |&n: &u64| [((), 2 * n, 1_u32), ((), 2 * n + 1, 1)], |&n| n == 1 << 14);
    for (limits, reason) in [
        (Limits::none().with_expansions(300), StopReason::Expansions),
        (Limits::none().with_memory(50_000), StopReason::Memory),
    ] {
        let outcome = KBest::new(&tree, Zero).take_with(2, &limits, None).unwrap();
        assert_eq!(outcome.status(), Status::Stopped(reason));
        assert!((100..=2000).contains(&outcome.stats().expanded()), "{outcome:?}");
        assert_eq!(outcome.stats().generated(), 2 * outcome.stats().expanded());
        assert!(outcome.lower_bound().is_some_and(|bound| bound <= 14));
    }

    // The graph is small, and the paths are what fills the memory.
    let diamonds = space(0, |&n: &u32| [(0, n + 1, 1_u32), (1, n + 1, 1)], |&n| n == 40);
    let limits = Limits::none().with_memory(100_000);
    let outcome = KBest::new(&diamonds, Zero).take_with(5000, &limits, None).unwrap();
    assert_eq!(outcome.status(), Status::Stopped(StopReason::Memory));
}

#[test]
fn the_paths_through_a_hub_come_in_order() {
    let mut rng = fastrand::Rng::with_seed(4);
    let spokes: Vec<_> = (2..300).map(|at| (at, rng.i64(1..999), rng.i64(1..999))).collect();
    let arcs = spokes.iter().flat_map(|&(at, out, back)| [(0, at, out), (at, 1, back)]);
    let hub = Graph::new(&arcs.collect::<Vec<_>>());
    let mut costs: Vec<_> = spokes.iter().map(|spoke| spoke.1 + spoke.2).collect();
    costs.sort_unstable();
    assert!(all(KBest::new(&hub, Zero)).iter().map(Solution::cost).eq(costs));
}

#[test]
fn a_model_that_fails_ends_the_list() {
    let moves = |&n: &usize| ["4", "five"][n].parse::<u32>().map(|toll| [((), n + 1, toll)]);
    let road = || try_space(0, moves, |&n| n == 2);
    assert!(matches!(KBest::new(&road(), Zero).collect::<Vec<_>>()[..], [Err(Error::Model(_))]));
    let outcome = KBest::new(&road(), Zero).take_with(2, &Limits::none(), None);
    assert!(matches!(outcome, Err(Error::Model(_))));
}
