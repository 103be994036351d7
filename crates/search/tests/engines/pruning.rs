//! Dominance, symmetry and gains in the breadth-first and best-first engines.

use fastrand::Rng;
use search::*;

use crate::random::graphs;
use crate::toy::{Estimates, Graph};

/// A trip on a graph, on which each arc also burns fuel. More fuel at a node is never worse.
struct Trip {
    graph: Graph<i64>,
    burns: Vec<u8>,
    tank: u8,
}

impl StateSpace for Trip {
    type State = (usize, u8);
    type Action = usize;
    type Cost = i64;

    fn starts(&self) -> impl IntoIterator<Item = (usize, u8)> {
        self.graph.starts.iter().map(|&node| (node, self.tank))
    }
    fn is_goal(&self, state: &(usize, u8)) -> bool {
        self.graph.is_goal(&state.0)
    }
    fn successors(
        &self,
        &(node, fuel): &(usize, u8),
        mut emit: impl FnMut(usize, (usize, u8), i64),
    ) {
        self.graph.successors(&node, |arc, next, cost| {
            if let Some(left) = fuel.checked_sub(self.burns[arc]) {
                emit(arc, (next, left), cost);
            }
        });
    }

    fn dominance_key(&self, state: &(usize, u8)) -> Option<impl std::hash::Hash + Eq> {
        Some(state.0)
    }
    fn dominates(&self, a: &(usize, u8), b: &(usize, u8)) -> bool {
        a.1 >= b.1
    }
}

impl Indexed for Trip {
    fn index_count(&self) -> usize {
        self.graph.nodes * 16
    }
    fn index(&self, state: &(usize, u8)) -> usize {
        state.0 * 16 + usize::from(state.1)
    }
}

#[test]
fn dominance_keeps_the_optimum_and_saves_work() {
    let (mut pruned, mut plain, mut reused) = (0, 0, Dijkstra::new().with_dominance());
    for (graph, mut rng) in graphs(41, false) {
        let (routes, exact) = (graph.routes(), graph.reversed().distances());
        let trip = Trip {
            burns: graph.arcs.iter().map(|_| rng.u8(..5)).collect(),
            graph,
            tank: rng.u8(..12),
        };
        let within = routes
            .iter()
            .filter(|route| route.1.iter().map(|&arc| trip.burns[arc]).sum::<u8>() <= trip.tank);
        let least = within.map(|route| trip.graph.cost(route)).min();
        // It is admissible, but neither consistent nor lower for the dominating state.
        let h = estimate(&trip, |&(node, fuel)| exact[node].unwrap_or(0) * i64::from(fuel % 2));
        let engines: [(&mut dyn Engine<_>, i64); 5] = [
            (&mut reused, 1),
            (&mut AStar::new(h).with_dominance(), 1),
            (&mut AStar::new(h).with_dominance().dense(), 1),
            (&mut AnytimeAStar::new(h, 2.0).with_dominance(), 1),
            (&mut WeightedAStar::new(h, 2.0).without_reopening().with_dominance(), 2),
        ];
        for (at, (engine, factor)) in engines.into_iter().enumerate() {
            let outcome = engine.solve(&trip).unwrap();
            assert!(
                (least..=least.map(|least| least * factor)).contains(&outcome.cost()),
                "{at} on {:?}",
                trip.graph
            );
            assert!(outcome.solution().is_none_or(|path| {
                path.actions().is_empty()
                    || path.guarantee().to_string().ends_with("the dominance rule holds")
            }));
            pruned += if at == 0 { outcome.stats().expanded() } else { 0 };
        }
        plain += Dijkstra::new().solve(&trip).unwrap().stats().expanded();
    }
    assert!(pruned * 4 < plain * 3, "{pruned} of {plain}");
}

/// Three copies of a graph, between which the arcs turn. A state's class is its node.
#[test]
fn symmetry_stores_one_state_a_class_and_gives_a_real_path() {
    for (graph, mut rng) in graphs(42, false) {
        let turns: Vec<_> = graph.arcs.iter().map(|_| rng.usize(..3)).collect();
        let (arcs, turns) = (&graph.arcs, &turns);
        let moves = |&(node, copy): &(usize, usize)| {
            let leaving = (0..arcs.len()).filter(move |&arc| arcs[arc].0 == node);
            leaving.map(move |arc| (arc, (arcs[arc].1, (copy + turns[arc]) % 3), arcs[arc].2))
        };
        let copies = space((graph.starts[0], 1), moves, |at| graph.is_goal(&at.0))
            .and_starts(graph.starts[1..].iter().map(|&node| (node, 2)))
            .symmetric(|&(node, _)| (node, 0));
        let routes = graph.routes();
        let engines: [&mut dyn Engine<_>; 3] = [
            &mut Bfs::new().with_symmetry(),
            &mut Dijkstra::new().with_symmetry(),
            &mut AStar::new(Zero).with_symmetry(),
        ];
        for (at, engine) in engines.into_iter().enumerate() {
            let outcome = engine.solve(&copies).unwrap();
            let measure = |arcs: &[usize]| {
                arcs.iter().map(|&arc| if at == 0 { 1 } else { graph.arcs[arc].2 }).sum::<i64>()
            };
            assert_eq!(
                outcome.solution().map(|path| measure(path.actions())),
                routes.iter().map(|route| measure(&route.1)).min()
            );
            assert!(outcome.stats().stored() <= 8);
            let Some(path) = outcome.solution() else { continue };
            assert_ne!(path.states()[0].1, 0);
            for (pair, &arc) in path.states().windows(2).zip(path.actions()) {
                assert!(moves(&pair[0]).any(|step| (step.0, step.1) == (arc, pair[1])));
            }
        }
    }
}

/// An optimistic bound: the most that a path from each node earns, and perhaps a little more.
pub fn bounds(graph: &Graph<i64>, rng: &mut Rng) -> Estimates<Gain<i64>> {
    let most = |node| {
        let onward = graph.clone().with_ends(&[node], &graph.goals);
        onward.routes().iter().map(|route| graph.cost(route)).max()
    };
    Estimates((0..8).map(|node| most(node).map(|most| Gain(most + rng.i64(0..4)))).collect())
}

#[test]
fn astar_maximises_with_an_optimistic_bound() {
    for (exact, mut rng) in graphs(43, true) {
        let (graph, mut engine) = (exact.convert(Gain), AStar::new(bounds(&exact, &mut rng)));
        let wanted = crate::random::best(&exact, |route| -exact.cost(route));
        let most = wanted.first().map(|route| exact.cost(route));
        assert_eq!(engine.solve(&graph).unwrap().cost(), most.map(Gain), "{graph:?}");
        assert_eq!(BellmanFord::new().solve(&graph).unwrap().cost(), most.map(Gain), "{graph:?}");
        let all = engine.solve_all(&graph).unwrap().into_solution();
        assert_eq!(
            Vec::from_iter(all.iter().flatten().map(|path| graph.replay(&path))),
            wanted,
            "{graph:?}"
        );
        let stopped = engine.solve_with(&graph, &Limits::none().with_expansions(1), None).unwrap();
        assert!(stopped.upper_bound().is_none_or(|bound| Some(bound) >= most), "{graph:?}");
    }
}

#[test]
fn a_cycle_that_gains_is_an_error_and_dijkstra_refuses_gains() {
    let graph = Graph::new(&[(0, 2, 1), (2, 3, 1), (3, 2, 1), (3, 1, 1)]).convert(Gain::<i64>);
    let generous = Estimates(vec![Some(Gain(1000)); 8]);
    let error = AStar::new(generous).solve(&graph).unwrap_err();
    assert!(matches!(&error, Error::NegativeCycle { states, .. } if states.len() == 3), "{error}");
    assert!(matches!(Dijkstra::new().solve(&graph), Err(Error::Setting(_))));
}
