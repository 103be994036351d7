//! The adapter on each of petgraph's graph types.
#![cfg(feature = "petgraph")]

use std::fmt::Debug;
use std::hash::Hash;

use fastrand::Rng;
use petgraph::acyclic::Acyclic;
use petgraph::adj::List;
use petgraph::csr::Csr;
use petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use petgraph::graphmap::{DiGraphMap, UnGraphMap};
use petgraph::matrix_graph::{DiMatrix, UnMatrix};
use petgraph::stable_graph::{StableDiGraph, StableUnGraph};
use petgraph::visit::{
    EdgeFiltered, EdgeRef, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeFiltered,
    NodeIndexable, Reversed, UndirectedAdaptor,
};
use petgraph::{Directed, Undirected};
use search::{Error, Reversible, StateSpace, graph};

const NODES: u16 = 6;
const ABSENT: u16 = 40;

type Arc = (u16, u16, u32);

/// Arcs with no two between the same nodes. The last node has one, so that `from_edges` adds all.
fn arcs(seed: u64) -> Vec<Arc> {
    let mut rng = Rng::with_seed(seed);
    let pairs = (0..NODES).flat_map(|from| (0..from).map(move |to| (from, to)));
    let arc = |(from, to)| (to + 1 == from || rng.bool()).then(|| (from, to, rng.u32(1..9)));
    let mut arcs: Vec<_> = pairs.filter_map(arc).collect();
    arcs.sort_unstable();
    arcs
}

/// A weight that shows which way the closure was told that the edge runs.
fn weight(from: usize, to: usize, weight: u32) -> u32 {
    100 * from as u32 + 10 * to as u32 + weight
}

fn expected(arcs: &[Arc]) -> Vec<(usize, usize, u32)> {
    let ends = arcs.iter().map(|&(from, to, stored)| (from.into(), to.into(), stored));
    sorted(ends.map(|(from, to, stored)| (from, to, weight(from, to, stored))).collect())
}

fn sorted(mut moves: Vec<(usize, usize, u32)>) -> Vec<(usize, usize, u32)> {
    moves.sort_unstable();
    moves
}

/// The moves are `arcs`, and a space with an absent end has failed, and has no start.
fn forward<G>(g: G, absent: G::NodeId, arcs: &[Arc])
where
    G: IntoEdges<NodeId: Eq + Hash + Debug, EdgeId: Debug, EdgeWeight = u32>,
    G: IntoNodeIdentifiers + NodeIndexable,
{
    let cost = |edge: G::EdgeRef| {
        weight(g.to_index(edge.source()), g.to_index(edge.target()), *edge.weight())
    };
    let (first, mut moves) = (g.from_index(0), Vec::new());
    let trip = graph(g, first, first, cost).checked().unwrap();
    for from in g.node_identifiers() {
        trip.successors(&from, |_, to, cost| moves.push((g.to_index(from), g.to_index(to), cost)));
    }
    assert_eq!(sorted(moves), expected(arcs), "{}", std::any::type_name::<G>());

    for (from, to) in [(absent, first), (first, absent), (absent, absent)] {
        for lost in [graph(g, from, to, cost), trip.between(from, to)] {
            let error = Error::Setting(format!("the graph has no node {absent:?}"));
            assert_eq!(lost.starts().into_iter().count(), 0);
            assert_eq!(lost.failure().unwrap().error(), Some(&error));
            assert!(lost.between(first, first).checked().is_ok());
            assert_eq!(lost.checked().unwrap_err(), error);
        }
    }
}

/// The same, and the predecessors mirror the moves.
fn both_ways<G>(g: G, absent: G::NodeId, arcs: &[Arc])
where
    G: IntoEdgesDirected<NodeId: Eq + Hash + Debug, EdgeId: Debug, EdgeWeight = u32>,
    G: IntoNodeIdentifiers + NodeIndexable,
{
    forward(g, absent, arcs);
    let cost = |edge: G::EdgeRef| {
        weight(g.to_index(edge.source()), g.to_index(edge.target()), *edge.weight())
    };
    let (trip, mut moves) = (graph(g, g.from_index(0), absent, cost), Vec::new());
    for to in g.node_identifiers() {
        trip.predecessors(&to, |from, cost| moves.push((g.to_index(from), g.to_index(to), cost)));
    }
    assert_eq!(sorted(moves), expected(arcs), "{}", std::any::type_name::<G>());
    assert_eq!(trip.goals().into_iter().count(), 0);
}

#[test]
fn every_graph_type_gives_each_edge_the_way_that_it_is_travelled() {
    for seed in 0..20 {
        let arcs = arcs(seed);
        let back: Vec<_> = arcs.iter().map(|&(from, to, weight)| (to, from, weight)).collect();
        let (both, absent) = ([&arcs[..], &back].concat(), NodeIndex::from(ABSENT));

        let plain = DiGraph::<(), u32, u16>::from_edges(&arcs);
        both_ways(&plain, absent, &arcs);
        both_ways(Reversed(&plain), absent, &back);
        forward(UndirectedAdaptor(&plain), absent, &both);
        both_ways(&UnGraph::<(), u32, u16>::from_edges(&arcs), absent, &both);
        both_ways(&StableDiGraph::<(), u32, u16>::from_edges(&arcs), absent, &arcs);
        both_ways(&StableUnGraph::<(), u32, u16>::from_edges(&arcs), absent, &both);
        both_ways(&Acyclic::try_from_graph(plain.clone()).unwrap(), absent, &arcs);

        let kept = |keep: fn(&&Arc) -> bool| arcs.iter().filter(keep).copied().collect::<Vec<_>>();
        let light = EdgeFiltered::from_fn(&plain, |edge| *edge.weight() < 6);
        both_ways(&light, absent, &kept(|arc| arc.2 < 6));
        let most = NodeFiltered::from_fn(&plain, |node| node.index() != 3);
        both_ways(&most, 3.into(), &kept(|arc| arc.0 != 3 && arc.1 != 3));

        let matrix = DiMatrix::<(), u32>::from_edges(&arcs);
        both_ways(&matrix, absent, &arcs);
        both_ways(Reversed(&matrix), absent, &back);
        forward(&UnMatrix::<(), u32>::from_edges(&arcs), absent, &both);

        let (mut one_way, mut two_way) = (DiGraphMap::<_, _>::new(), UnGraphMap::<_, _>::new());
        let (mut list, mut rows) =
            (List::<u32, u16>::new(), Csr::<(), u32, Undirected, u16>::new());
        for node in 0..NODES {
            _ = (
                one_way.add_node(node),
                two_way.add_node(node),
                list.add_node(),
                rows.add_node(()),
            );
        }
        for &(from, to, weight) in &arcs {
            _ = (one_way.add_edge(from, to, weight), two_way.add_edge(from, to, weight));
            _ = (list.add_edge(from, to, weight), rows.add_edge(from, to, weight));
        }
        both_ways(&one_way, ABSENT, &arcs);
        both_ways(&two_way, ABSENT, &both);
        forward(&list, ABSENT, &arcs);
        forward(&rows, ABSENT, &both);
        forward(&Csr::<(), u32, Directed, u16>::from_sorted_edges(&arcs).unwrap(), ABSENT, &arcs);
    }
}

#[test]
fn a_search_with_an_absent_end_is_an_error_and_one_without_edges_is_not() {
    use search::{BidirectionalDijkstra, Dijkstra, KBest, Zero};

    let mut roads = DiGraphMap::<u16, u32>::from_edges([(0, 1, 4), (1, 2, 4)]);
    let alone = roads.add_node(9);
    let trip = graph(&roads, alone, alone, |edge| *edge.weight());
    for (from, to, cost) in [(alone, alone, Some(0)), (alone, 2, None), (0, alone, None)] {
        let outcome = BidirectionalDijkstra::new().dense().solve(&trip.between(from, to));
        assert_eq!(outcome.unwrap().cost(), cost);
    }
    for (from, to) in [(ABSENT, 2), (0, ABSENT), (ABSENT, ABSENT)] {
        let lost = trip.between(from, to);
        let errors = [
            BidirectionalDijkstra::new().dense().solve(&lost).err(),
            Dijkstra::new().solve_all(&lost).err(),
            Dijkstra::new().dense().distances(&lost).err(),
            KBest::new(&lost, Zero).next().unwrap().err(),
        ];
        assert!(errors.iter().all(|error| *error == lost.clone().checked().err()), "{errors:?}");
    }
}
