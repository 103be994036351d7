use std::net::TcpListener;
use std::sync::Mutex;
use std::thread;

use cluster::{Cluster, Error, Hosts, Key, Run};
use search::{Layers, Limits, StateSpace, space};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The published counts for eight pancakes.
pub const EIGHT_PANCAKES: [u64; 10] = [1, 7, 42, 251, 1191, 4281, 10561, 15011, 8520, 455];

/// Free loopback ports, none of which another test has been given.
pub fn hosts(count: usize) -> Hosts {
    static GIVEN: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut given = GIVEN.lock().unwrap();
    let first = given.len();
    while given.len() < first + count {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        if !given.contains(&address) {
            given.push(address);
        }
    }
    given[first..].join("\n").parse().unwrap()
}

/// A process with the name and the key that the tests share. No key file is made.
pub fn member(hosts: &Hosts, rank: usize) -> Cluster {
    Cluster::new(hosts.clone(), rank)
        .unwrap()
        .with_name("a test")
        .with_key(Key::from_bytes([7; 32]))
}

/// Runs `job` as each of `ranks` processes would, and returns what each got.
pub fn on_ranks<R: Send>(ranks: usize, job: impl Fn(usize, Cluster) -> R + Sync) -> Vec<R> {
    let (hosts, job) = (hosts(ranks), &job);
    thread::scope(|scope| {
        let start = |rank| {
            let cluster = member(&hosts, rank);
            scope.spawn(move || job(rank, cluster))
        };
        let threads: Vec<_> = (0..ranks).map(start).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

pub fn count<S>(cluster: &Cluster, space: &S) -> Result<Run<Layers<S::State>, S::Cost>, Error>
where
    S: StateSpace<State: Serialize + DeserializeOwned> + Sync,
{
    cluster.count(space, &Limits::none(), None, |_, _| {})
}

/// The corners of a cube, with no goal. `visit` sees each that is expanded.
pub fn cube(
    dimensions: u32,
    visit: impl Fn(u64) + Sync,
) -> impl StateSpace<State = u64, Cost = u32> + Sync {
    let edges = move |&corner: &u64| {
        visit(corner);
        (0..dimensions).map(move |bit| (bit, corner ^ 1 << bit, 1))
    };
    space(0, edges, |_| false)
}
