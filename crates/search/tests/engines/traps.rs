//! Small models on which a careless search is wrong without a word.

use search::*;

use crate::table;
use crate::toy::{Estimates, Graph};

#[test]
fn a_free_wait_does_not_hide_a_gain() {
    let graph = Graph::new(&[(0, 0, Gain(0.0)), (0, 2, Gain(2.5)), (2, 1, Gain(5.0))]);
    let bound = estimate(&graph, |&node| Gain(if node == 1 { 0.0 } else { 10.0 }));
    let paths = AStar::new(bound).solve_all(&graph).unwrap().into_solution().unwrap();
    assert_eq!((paths.cost(), paths.iter().count()), (Gain(7.5), 1));
}

#[test]
fn a_path_may_pass_the_cap_and_come_back() {
    let graph = Graph::new(&[(0, 2, 9), (2, 1, -7)]);
    assert_eq!(Capped::new(BellmanFord::new(), 5).solve(&graph).unwrap().cost(), Some(2));
    // Breadth-first search may refuse, but must not say that there is no such path.
    let outcome = Capped::new(Bfs::new(), 5).solve(&graph);
    assert!(outcome.as_ref().map_or(true, |outcome| outcome.cost() == Some(2)), "{outcome:?}");
}

#[test]
fn a_cost_that_can_erase_a_lead_is_refused_before_the_last_place() {
    // The way through node 2 leads at node 3, but ties at the goal and loses in the second part.
    let arcs = [(0, 2, (1, 5)), (2, 3, (0, 0)), (0, 3, (2, 0)), (3, 1, (1 << 60, 0))];
    let graph = Graph::<(u64, u8)>::new(&arcs);
    for (name, mut engine) in table::any_cost() {
        assert!(engine.solve(&graph.convert(|(a, b)| (a as f64, b))).is_err(), "{name}");
    }
    assert!(Dijkstra::new().solve(&graph.convert(|(a, b)| (Peak(a), b))).is_err());
    assert!(Dijkstra::new().solve_all(&graph.convert(|cost| Peak(cost.0))).is_err());
}

#[test]
fn two_states_with_one_index_are_an_error() {
    let steps = |&(x, y): &(usize, usize)| [((), (x + 1, y), 1), ((), (x, y + 1), 1)];
    let square = space((0, 0), steps, |&(x, y)| x + y == 6).staged(|&(x, y)| x + y);
    let square = square.indexed(7, |&(x, y)| x + y);
    let engines: [&mut dyn Engine<_>; 4] = [
        &mut Bfs::new().dense(),
        &mut Dijkstra::new().dense(),
        &mut Dp::new().dense(),
        &mut Layered::new().dense(),
    ];
    for (at, engine) in engines.into_iter().enumerate() {
        assert!(matches!(engine.solve(&square), Err(Error::IndexCollision { .. })), "{at}");
    }
}

#[test]
fn the_memory_limit_counts_what_states_own_without_being_told() {
    const OWNED: usize = 1000;
    let children =
        |(n, row): &(u64, Vec<u8>)| [0, 1].map(|bit| ((), (2 * n + bit, row.clone()), 1));
    let tree = space((1, vec![0; OWNED]), children, |_| false);
    let outcome = Bfs::new().solve_with(&tree, &Limits::none().with_memory(4 << 20), None).unwrap();
    assert_eq!(outcome.status(), Status::Stopped(StopReason::Memory));
    assert!((3 << 20..5 << 20).contains(&(outcome.stats().stored() as usize * OWNED)));
}

#[test]
fn a_beam_that_lost_a_path_does_not_blame_the_cap() {
    let graph = Graph::new(&[(0, 2, 2), (0, 3, 4), (2, 3, 5), (2, 3, u32::MAX), (3, 1, 2)]);
    let outcome = Capped::new(Beam::new(Zero, 1), 6).solve(&graph).unwrap();
    assert_eq!(outcome.status(), Status::Stopped(StopReason::Pruned));
}

#[test]
fn a_search_from_both_ends_reopens_whatever_it_is_told() {
    let graph = Graph::new(&[(0, 2, 0), (0, 3, 5), (2, 3, 0), (3, 4, 6), (4, 5, 0), (5, 1, 0)]);
    let [to_goal, from_start] =
        [[6, 0, 6, 0, 0, 0], [0, 0, 0, 0, 0, 6]].map(|all| Estimates(all.map(Some).into()));
    let outcome = Nbs::new(to_goal, from_start).without_reopening().solve(&graph).unwrap();
    assert_eq!(outcome.cost(), Some(6));
}
