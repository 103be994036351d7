//! Each domain against independent oracles and published answers, in one binary to link once.

mod common;
mod dimacs;
mod grid;
mod jumps;
mod knapsack;
mod mazes;
mod network;
mod pancake;
mod patterns;
mod tiles;
mod tsp;
mod tsptw;
