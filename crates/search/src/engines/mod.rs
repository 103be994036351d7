//! One file an algorithm. `wave` and `frontier` hold the two loops that most of them share.

mod ancestry;
mod anytime;
mod astar;
mod bae;
mod beam;
mod bfs;
mod bidirectional_bfs;
mod bidirectional_dijkstra;
mod descent;
mod dijkstra;
mod distances;
mod dp;
mod frontier;
mod greedy;
mod idastar;
mod layered;
mod meeting;
mod memo;
mod node;
mod order;
#[cfg(feature = "parallel")]
mod parallel_bfs;
mod sides;
mod trail;
mod wave;
mod weighted;

pub use anytime::AnytimeAStar;
pub use astar::AStar;
pub use bae::Bae;
pub use beam::Beam;
pub use bfs::Bfs;
pub use bidirectional_bfs::BidirectionalBfs;
pub use bidirectional_dijkstra::BidirectionalDijkstra;
pub use dijkstra::Dijkstra;
pub use distances::Distances;
pub use dp::{Dp, fold};
pub use greedy::Greedy;
pub use idastar::IdaStar;
pub use layered::Layered;
pub use memo::{Move, Moves};
#[cfg(feature = "parallel")]
pub use parallel_bfs::ParallelBfs;
pub use weighted::WeightedAStar;
