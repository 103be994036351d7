//! The engines. Each is a recipe for one of the machines, and a name for the solver that holds it.

mod astar;
mod bae;
mod beam;
mod bellman_ford;
mod bfs;
mod branch_and_bound;
mod capped;
mod dijkstra;
mod dp;
mod ees;
mod greedy;
mod idastar;
mod layered;
mod nbs;
#[cfg(feature = "parallel")]
mod parallel_beam;
#[cfg(feature = "parallel")]
mod parallel_bfs;
#[cfg(feature = "parallel")]
mod parallel_idastar;
mod weighted;

pub use astar::AStar;
pub use bae::Bae;
pub use beam::{Beam, CompleteBeam};
pub use bellman_ford::BellmanFord;
pub use bfs::{Bfs, BidirectionalBfs};
pub use branch_and_bound::BranchAndBound;
pub use capped::Capped;
pub use dijkstra::{BidirectionalDijkstra, Dijkstra};
pub use dp::Dp;
pub use ees::Ees;
pub use greedy::Greedy;
pub use idastar::IdaStar;
pub use layered::Layered;
pub use nbs::Nbs;
#[cfg(feature = "parallel")]
pub use parallel_beam::ParallelBeam;
#[cfg(feature = "parallel")]
pub use parallel_bfs::ParallelBfs;
#[cfg(feature = "parallel")]
pub use parallel_idastar::ParallelIdaStar;
pub use weighted::{AnytimeAStar, WeightedAStar};
