//! The one-call functions, against the plain solvers of a graph.

use std::collections::HashMap;
use std::error::Error as _;
use std::time::Duration;

use search::*;

use crate::random::{graphs, heuristics};
use crate::toy::Graph;

fn pairs(graph: &Graph<i64>, node: usize) -> Vec<(usize, i64)> {
    graph.arcs.iter().filter(|arc| arc.0 == node).map(|arc| (arc.1, arc.2)).collect()
}

fn ends(graph: &Graph<i64>, node: usize) -> Vec<usize> {
    pairs(graph, node).into_iter().map(|pair| pair.0).collect()
}

fn from_zero(graph: Graph<i64>) -> Graph<i64> {
    let goals = graph.goals.clone();
    graph.with_ends(&[0], &goals)
}

#[test]
fn paths_are_the_best_of_all_routes() {
    for (graph, mut rng) in graphs(71, false) {
        let graph = from_zero(graph);
        let (routes, h) = (graph.routes(), heuristics(&graph, &mut rng, |cost| cost).admissible);
        let (moves, is_goal) = (|&at: &_| pairs(&graph, at), |at: &_| graph.goals.contains(at));
        let least = routes.iter().map(|route| graph.cost(route)).min();
        assert_eq!(dijkstra(&0, moves, is_goal).unwrap().map(|path| path.cost()), least);
        let guided = astar(&0, moves, |&at| h.0[at].unwrap_or(0), is_goal).unwrap();
        assert_eq!(guided.map(|path| path.cost()), least);
        let fewest = bfs(&0, |&at| ends(&graph, at), is_goal).unwrap();
        let moves = routes.iter().map(|route| route.1.len() as u32).min();
        assert_eq!(fewest.map(|path| path.cost()), moves);
    }
}

#[test]
fn floods_give_every_distance_from_several_starts() {
    for (graph, _) in graphs(72, false) {
        let table = distances(graph.starts.clone(), |&at| pairs(&graph, at)).unwrap();
        let costs = graph.distances();
        assert_eq!(table.iter().count(), costs.iter().flatten().count());
        for (node, &cost) in costs.iter().enumerate() {
            let step = |way: &[usize]| {
                let parallel = pairs(&graph, way[0]).into_iter().filter(|pair| pair.0 == way[1]);
                parallel.map(|pair| pair.1).min().unwrap()
            };
            let walked = table.states_to(&node).map(|way| way.windows(2).map(step).sum());
            assert_eq!([table.cost_to(&node), walked], [cost; 2]);
        }
        let reached: Result<Vec<_>, _> =
            reach(graph.starts.clone(), |&at| ends(&graph, at)).collect();
        let (reached, depths) =
            (reached.unwrap(), graph.convert(|_| 1_i64).with_ends(&graph.starts, &[]).distances());
        assert!(reached.is_sorted_by_key(|found| found.1) && reached.len() == table.len());
        assert!(reached.iter().all(|&(node, depth)| depths[node] == Some(depth.into())));
    }
}

#[test]
fn counts_and_maxima_are_those_of_a_plain_recursion() {
    fn most(graph: &Graph<i64>, node: usize) -> i64 {
        pairs(graph, node).iter().map(|&(to, gain)| gain + most(graph, to)).fold(0, i64::max)
    }
    for (graph, _) in graphs(73, true) {
        let graph = from_zero(graph).convert(|cost| cost - 1);
        let count = count_paths(&0, |&at| ends(&graph, at), |at| graph.goals.contains(at));
        assert_eq!(count, Ok(graph.routes().len().into()));
        assert_eq!(maximise(&0, |&at| pairs(&graph, at)).unwrap().cost().0, most(&graph, 0));
    }
}

#[test]
fn a_maximum_takes_a_cycle_unless_it_gains() {
    let circuit = |back: i32| maximise(&0, move |&at: &u8| [(1 - at, [5, back][usize::from(at)])]);
    assert_eq!(circuit(-5).unwrap().states(), [0, 1]);
    assert!(matches!(circuit(-4), Err(Error::NegativeCycle { .. })));
}

#[test]
fn a_closure_may_fill_a_cache_but_not_hide_its_moves() {
    let mut cache = HashMap::new();
    let cached = |&n: &u32| *cache.entry(n).or_insert([n + 1, 2 * n]);
    assert_eq!(bfs(&1, cached, |&n| n == 10).unwrap().unwrap().cost(), 4);
    let mut seen = HashMap::new();
    let once = |&n: &u32| seen.insert(n, ()).is_none().then_some(n + 1);
    assert!(matches!(bfs(&1, once, |&n| n == 3), Err(Error::Replay { .. })));
}

#[test]
fn faults_of_a_cost_are_errors() {
    assert_eq!(dijkstra(&0, |&n: &u8| [(n + 1, 200_u8)], |&n| n == 2), Err(Error::Overflow));
    for cost in [f64::NAN, -1.0] {
        assert!(dijkstra(&0, |&n: &u8| [(n + 1, cost)], |&n| n == 2).is_err(), "{cost}");
    }
}

#[test]
fn each_kind_of_cost_picks_its_own_path() {
    fn way<C: Cost>(cost: fn(u64) -> C) -> Vec<u8> {
        let arcs = [(0, 9, 6), (0, 1, 4), (1, 9, 4), (0, 2, 8), (2, 9, 9)];
        let moves = |&at: &u8| {
            arcs.into_iter().filter(move |arc| arc.0 == at).map(|arc| (arc.1, cost(arc.2)))
        };
        dijkstra(&0, moves, |&at| at == 9).unwrap().unwrap().states().to_vec()
    }
    assert_eq!(way(Duration::from_secs), [0, 9]);
    assert_eq!(way(Peak), [0, 1, 9]);
    assert_eq!(way(Widest), [0, 2, 9]);
}

#[test]
fn a_failed_read_is_the_source_of_the_error_though_another_path_is_open() {
    let tolls = ["1", "one", "1"];
    let moves = |&at: &usize| tolls[at].parse::<u32>().map(|toll| [((), at + 1, toll), ((), 3, 9)]);
    let error = Dijkstra::new().solve(&try_space(0, moves, |&at| at == 3)).unwrap_err();
    assert_eq!(error.source().unwrap().to_string(), "one".parse::<u32>().unwrap_err().to_string());
}
