//! What must be known before a graph with a negative arc is searched.

use domains::network::Network;
use lab::{Error, Instance, Task};
use petgraph::graph::NodeIndex;
use search::{BellmanFord, Expansion, Observer, Status};

use crate::named::Named;

/// The trip between two nodes, unless its start reaches a negative cycle.
///
/// No engine goes on from a goal, so none would meet a cycle that runs through one. And `dp`, which
/// counts paths with negative costs, takes no cycle at all, so it is shown only the cheapest paths.
pub fn instance(
    name: String,
    network: &'static Network,
    (from, to): (NodeIndex, NodeIndex),
    task: &Task,
) -> Result<Instance<Named>, Error> {
    let (trip, endless) =
        (Named::new(network, from, to), Named::new(network, from, NodeIndex::end()));
    let mut least = LeastCosts(vec![None; network.graph().node_count()]);
    let survey = BellmanFord::new().solve_with(&endless, &task.limits(), Some(&mut least));
    let is_for_dp = task.wants_all_paths() && task.engines().all(|engine| engine == "dp");
    match survey.map(|outcome| outcome.status()) {
        Ok(Status::Stopped(reason)) => Ok(Instance::stopped(name, reason)),
        Ok(_) if is_for_dp => Ok(Instance::new(name, trip.only_cheapest(least.0))),
        // The sum that does not fit may lie beyond the goal.
        Ok(_) | Err(search::Error::Overflow) => Ok(Instance::new(name, trip)),
        Err(error) => Err(Error::new(error)),
    }
}

/// A node is last expanded at its least cost.
struct LeastCosts(Vec<Option<i64>>);

impl Observer<Named> for LeastCosts {
    fn expanded(&mut self, expansion: &Expansion<'_, Named>) {
        self.0[expansion.state().0.index()] = expansion.cost();
    }
}
