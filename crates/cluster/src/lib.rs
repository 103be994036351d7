//! Layered search over several machines, on timely dataflow: a census, and a breadth-first search
//! that returns its path.
//!
//! Every process runs the same program with the same [`Hosts`] and its own rank. A hash divides the
//! states among the workers, and each move is sent to the worker that owns its state. The model
//! needs nothing new, except that its states serialise with serde.
//!
//! ```
//! use cluster::{Cluster, Hosts};
//! use search::{Limits, space};
//!
//! let dial = space(0, |&n: &u8| [("back", (n + 9) % 10, 1), ("on", (n + 1) % 10, 1)], |&n| n == 7);
//!
//! // One line for each process. This program is rank 0 of a cluster of one.
//! let hosts: Hosts = "127.0.0.1:2101".parse()?;
//! let cluster = Cluster::new(hosts, 0)?.with_threads(2).with_name("a dial of 10");
//!
//! let census = cluster.count(&dial, &Limits::none(), None, |_, _| {})?;
//! assert_eq!(census.outcome().solution().unwrap().counts(), [1, 2, 2, 2, 2, 1]);
//!
//! let search = cluster.solve(&dial, &Limits::none(), None)?;
//! assert_eq!(search.outcome().solution().unwrap().states(), [0, 9, 8, 7]);
//! # Ok::<(), cluster::Error>(())
//! ```
//!
//! # Who can join
//!
//! Every connection is authenticated and encrypted with a [`Key`], which is a file that is made on
//! first use. Copy it to the other machines. A process listens only on its own line of the hosts,
//! and only until its peers have come.

mod agreement;
mod breadth_first;
mod cipher;
mod cluster;
mod communicator;
mod connect;
mod connection;
mod error;
mod handshake;
mod hosts;
mod key;
mod owner;
mod run;
mod searches;
mod workers;

pub use cluster::Cluster;
pub use error::Error;
pub use hosts::Hosts;
pub use key::Key;
pub use run::Run;

// Here, since no other crate's tests can compile the page's program for a cluster.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/scaling.md")]
mod scaling {}
