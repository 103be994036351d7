//! A petgraph graph in, and every shortest route out: as a list, and as a petgraph graph again.

use petgraph::dot::Dot;
use petgraph::graph::UnGraph;
use search::{Dijkstra, graph};

/// The shortest routes from the harbour to the summit, and the part of the map that they use.
fn routes() -> Result<(Vec<String>, String), Box<dyn std::error::Error>> {
    let mut map = UnGraph::<&str, u32>::new_undirected();
    let [harbour, market, mill, bridge, quarry, summit] =
        ["harbour", "market", "mill", "bridge", "quarry", "summit"]
            .map(|place| map.add_node(place));
    map.extend_with_edges([
        (harbour, market, 2),
        (harbour, mill, 3),
        (market, bridge, 4),
        (mill, bridge, 3),
        (mill, quarry, 6),
        (bridge, summit, 5),
        (quarry, summit, 4),
    ]);

    let trip = graph(&map, harbour, summit, |road| *road.weight());
    let best = Dijkstra::new().dense().solve_all(&trip)?.into_solution().ok_or("no route")?;

    let listed = best.iter().map(|route| {
        let places: Vec<_> = route.states().iter().map(|&place| map[place]).collect();
        format!("{} ({} km)", places.join(", "), route.cost())
    });
    let used = best.to_petgraph().map(|_, &place| map[place], |_, &(_, length)| length);
    Ok((listed.collect(), Dot::new(&used).to_string()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (listed, dot) = routes()?;
    println!("{}\n\n{dot}", listed.join("\n"));
    Ok(())
}

#[test]
fn two_routes_tie_and_neither_passes_the_quarry() {
    let (mut listed, dot) = routes().unwrap();
    listed.sort();
    assert_eq!(
        listed,
        ["harbour, market, bridge, summit (11 km)", "harbour, mill, bridge, summit (11 km)"]
    );
    assert!(dot.contains("bridge") && !dot.contains("quarry"));
}
