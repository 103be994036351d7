//! Paths on grids.

use std::f64::consts::SQRT_2;

use anyhow::{Context, Result};
use domains::grid::{JumpMap, Jumps, Map, Octile, Route, Scenario, parse_scenarios};
use fastrand::Rng;
use petgraph::graph::{DiGraph, NodeIndex};
use search::{AStar, Cost, Dijkstra, Heuristic, Indexed, KBest, StateSpace, Zero, graph, space};

use crate::contest::{Data, Role, Run, time};
use crate::peers::{Length, dijkstra, moves, solved, start};

const SIDE: u32 = 1000;
const FAR_CORNER: (u32, u32) = (SIDE - 1, SIDE - 1);

#[inline]
fn beside(side: u32, (x, y): (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
    [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]
        .into_iter()
        .filter(move |&(x, y)| x < side && y < side)
}

fn weights<C>(mut draw: impl FnMut(&mut Rng) -> C) -> Vec<C> {
    let mut rng = Rng::with_seed(1);
    (0..SIDE * SIDE).map(|_| draw(&mut rng)).collect()
}

/// From corner to corner, as a user would write it with closures.
fn field<C: Cost>(weights: &[C]) -> impl StateSpace<State = (u32, u32), Cost = C> {
    let steps = move |&at: &(u32, u32)| {
        beside(SIDE, at).map(move |(x, y)| ((), (x, y), weights[(y * SIDE + x) as usize]))
    };
    space((0, 0), steps, |&at| at == FAR_CORNER)
}

pub fn petgraph(role: Role, _: &Data) -> Result<Run> {
    let weights = weights(|rng| rng.u32(1..=9));
    let edges = (0..SIDE * SIDE).flat_map(|from| {
        beside(SIDE, (from % SIDE, from / SIDE)).map(move |(x, y)| (from, y * SIDE + x))
    });
    let roads =
        DiGraph::<(), u32>::from_edges(edges.map(|(from, to)| (from, to, weights[to as usize])));
    let (from, to) = (NodeIndex::new(0), NodeIndex::new(roads.node_count() - 1));
    time(|| match role {
        Role::Ours => Ok(Dijkstra::new()
            .dense()
            .solve(&graph(&roads, from, to, |edge| *edge.weight()))?
            .cost()),
        _ => Ok(petgraph::algo::dijkstra(&roads, from, Some(to), |edge| *edge.weight())
            .get(&to)
            .copied()),
    })
}

pub fn closures(role: Role, _: &Data) -> Result<Run> {
    let weights = weights(|rng| rng.u32(1..=9));
    let steps = |&at: &(u32, u32)| {
        beside(SIDE, at).map(|(x, y)| ((x, y), weights[(y * SIDE + x) as usize]))
    };
    time(|| match role {
        Role::Ours => Ok(Dijkstra::new().solve(&field(&weights))?.cost()),
        _ => Ok(pathfinding::prelude::dijkstra(&(0, 0), steps, |&at| at == FAR_CORNER)
            .map(|found| found.1)),
    })
}

pub fn floats(role: Role, _: &Data) -> Result<Run> {
    let weights = weights(|rng| 1.0 + 8.0 * rng.f64());
    time(|| match role {
        Role::Ours => Ok(Dijkstra::new().solve(&field(&weights))?.cost()),
        _ => Ok(dijkstra::<4, _, _>(&field(&weights), Length)?.map(|length| length.0)),
    })
}

/// The costs of the twenty cheapest paths from corner to corner. Neither side has a heuristic.
pub fn k_best(role: Role, _: &Data) -> Result<Run> {
    const SMALL: u32 = 100;
    const PATHS: usize = 20;
    let weights = &weights(|rng| rng.u32(1..=9));
    let steps = |&at: &(u32, u32)| {
        beside(SMALL, at).map(|(x, y)| ((x, y), weights[(y * SMALL + x) as usize]))
    };
    let is_goal = |&at: &(u32, u32)| at == (SMALL - 1, SMALL - 1);
    time(|| -> Result<Vec<u32>> {
        if role != Role::Ours {
            let paths = pathfinding::prelude::yen(&(0, 0), steps, is_goal, PATHS);
            return Ok(paths.into_iter().map(|(_, cost)| cost).collect());
        }
        let field = space((0, 0), |at| steps(at).map(|(to, cost)| ((), to, cost)), is_goal);
        KBest::new(&field, Zero).take(PATHS).map(|path| Ok(path?.cost())).collect()
    })
}

/// The sum of the lengths of all the scenarios of one map.
pub fn scenarios(role: Role, data: &Data) -> Result<Run> {
    let (map, scenarios) = read_scenarios(data)?;
    let routes =
        scenarios.iter().map(|scenario| scenario.route(&map)).collect::<Result<Vec<_>, _>>()?;
    let mut engine = AStar::new(Octile::to_goal()).dense();
    let length = |route: &Route<'_>| match role {
        Role::Ours => Ok(solved(engine.solve(route)?)?.cost()),
        _ => octile_length(route, |at| moves::<8, _, _>(route, at, |to, cost| (to, Length(cost)))),
    };
    time(|| routes.iter().map(length).sum::<Result<f64>>())
}

/// Every eighth scenario, as one would first write it: closures on pairs, and no index.
pub fn hashed(role: Role, data: &Data) -> Result<Run> {
    let (_, scenarios) = read_scenarios(data)?;
    let mut free = vec![false; 512 * 512];
    for (y, row) in data.read("grid/den520d.map")?.lines().skip(4).enumerate() {
        row.bytes().enumerate().for_each(|(x, cell)| free[(y + 1) * 512 + x + 1] = cell == b'.');
    }
    let is_free = |x: i32, y: i32| free[(y * 512 + x) as usize];
    let steps = |&(x, y): &(i32, i32)| {
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .filter(move |(dx, dy)| {
                is_free(x + dx, y + dy) && is_free(x + dx, y) && is_free(x, y + dy)
            })
            .map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { 1.0 } else { SQRT_2 }))
    };
    let length = |scenario: &Scenario| -> Result<f64> {
        let [start, goal] = [scenario.start(), scenario.goal()]
            .map(|at| (i32::from(at.x()) + 1, i32::from(at.y()) + 1));
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
            f64::from(dx.max(dy)) + (SQRT_2 - 1.0) * f64::from(dx.min(dy))
        };
        let length = if role == Role::Ours {
            search::astar(&start, steps, octile, |&at| at == goal)?.map(|path| path.cost())
        } else {
            let steps = |at: &_| steps(at).map(|(to, cost)| (to, Length(cost)));
            pathfinding::prelude::astar(&start, steps, |at| Length(octile(at)), |&at| at == goal)
                .map(|found| found.1.0)
        };
        length.context("there is no path")
    };
    time(|| Ok(format!("{:.4}", scenarios.iter().step_by(8).map(length).sum::<Result<f64>>()?)))
}

/// As [`scenarios`], with both sides on jump points.
pub fn jumps_alike(role: Role, data: &Data) -> Result<Run> {
    let (map, scenarios) = read_scenarios(data)?;
    let (jump_map, mut engine) = (JumpMap::new(&map), AStar::new(Octile::to_goal()).dense());
    let length = |scenario: &Scenario| {
        let jumps = Jumps::new(&jump_map, scenario.start(), scenario.goal())?;
        match role {
            Role::Ours => Ok(solved(engine.solve(&jumps)?)?.cost()),
            // A jump point may have any number of moves.
            _ => octile_length(&jumps, |at| {
                let mut moves = Vec::with_capacity(16);
                jumps.successors(at, |_, next, cost| moves.push((next, Length(cost))));
                moves
            }),
        }
    };
    time(|| Ok(format!("{:.4}", scenarios.iter().map(length).sum::<Result<f64>>()?)))
}

/// The length that pathfinding's `astar` finds.
#[inline(always)]
fn octile_length<S: StateSpace<Cost = f64>, J: IntoIterator<Item = (S::State, Length)>>(
    space: &S,
    successors: impl FnMut(&S::State) -> J,
) -> Result<f64>
where
    Octile: Heuristic<S>,
{
    let estimate = |at: &S::State| Length(Octile::to_goal().estimate(space, at).unwrap_or(0.0));
    let found =
        pathfinding::prelude::astar(&start(space)?, successors, estimate, |at| space.is_goal(at));
    Ok(found.context("there is no path")?.1.0)
}

/// As [`scenarios`], with only our side on jump points. Its time includes finding them, and listing
/// every cell of each path.
pub fn jumps(role: Role, data: &Data) -> Result<Run> {
    if role != Role::Ours {
        return scenarios(role, data);
    }
    let (map, scenarios) = read_scenarios(data)?;
    time(|| {
        let (jump_map, mut engine) = (JumpMap::new(&map), AStar::new(Octile::to_goal()).dense());
        let length = |scenario: &Scenario| {
            let jumps = Jumps::new(&jump_map, scenario.start(), scenario.goal())?;
            let path = solved(engine.solve(&jumps)?)?;
            let mut steps = Vec::with_capacity(path.cost() as usize);
            path.states().windows(2).for_each(|jump| steps.extend(jump[0].steps_to(jump[1])));
            std::hint::black_box(steps);
            Ok(path.cost())
        };
        scenarios.iter().map(length).sum::<Result<f64>>()
    })
}

fn read_scenarios(data: &Data) -> Result<(Map, Vec<Scenario>)> {
    let map = data.read("grid/den520d.map")?.parse()?;
    Ok((map, parse_scenarios(&data.read("grid/den520d.map.scen")?)?))
}

pub const TRIPS: usize = 5000;

/// The steps on a plain that is too large to hold its weights.
#[inline]
fn plain(side: u32, at: (u32, u32)) -> impl Iterator<Item = ((u32, u32), u32)> {
    beside(side, at).map(|(x, y)| ((x, y), 1 + (x * 7 + y * 13) % 5))
}

fn corners(side: u32) -> impl Iterator<Item = (u32, u32)> {
    let mut rng = Rng::with_seed(1);
    (0..TRIPS).map(move |_| (rng.u32(..side - 8), rng.u32(..side - 8)))
}

/// Trips of a few cells anywhere on the plain.
pub fn short_trips(
    side: u32,
) -> impl Iterator<Item = impl Indexed<State = (u32, u32), Cost = u32>> {
    let steps = move |&at: &(u32, u32)| plain(side, at).map(|(to, cost)| ((), to, cost));
    corners(side).map(move |(x, y)| {
        // Blocks of 32 by 32 keep neighbours on the same pages.
        let blocks = side.div_ceil(32) as usize;
        let index = move |&(x, y): &(u32, u32)| {
            ((y / 32) as usize * blocks + (x / 32) as usize) * 1024
                + (y % 32 * 32 + x % 32) as usize
        };
        space((x, y), steps, move |&at| at == (x + 8, y + 8)).indexed(blocks * blocks * 1024, index)
    })
}

pub fn short_queries(role: Role, _: &Data) -> Result<Run> {
    let costs = corners(10_000).map(|(x, y)| {
        let (steps, is_goal) = (|&at: &_| plain(10_000, at), |&at: &_| at == (x + 8, y + 8));
        Ok(match role {
            Role::Ours => search::dijkstra(&(x, y), steps, is_goal)?.map(|path| path.cost()),
            _ => pathfinding::prelude::dijkstra(&(x, y), steps, is_goal).map(|found| found.1),
        })
    });
    time(|| costs.sum::<Result<Option<u32>>>())
}
