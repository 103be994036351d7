//! Graphs from edge lists and other files, with their nodes' names and exact decimal weights.
//!
//! ```
//! use domains::network::Network;
//! use search::Dijkstra;
//!
//! let roads = Network::parse("from,to,km\nOslo,Lund,0.1\nLund,Kiel,0.7\n")?.undirected();
//! let trip = roads.trip(roads.node("Kiel")?, roads.node("Oslo")?);
//! let path = Dijkstra::new().dense().solve(&trip)?.into_solution().unwrap();
//! assert_eq!((path.cost(), roads.decimals()), (8, 1)); // 0.8
//! assert_eq!(roads.name(path.states()[1]), "Lund");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arcs;
mod formats;
mod graph;
mod names;
mod reader;
mod trip;

pub use graph::{Graph, MAX_ARCS, MAX_NODES, Network};
pub use reader::Reader;
pub use trip::Trip;
