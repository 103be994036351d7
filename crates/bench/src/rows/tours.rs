//! Tours and packings. Both sides use the domain's own successors, bound and dominance.

use std::cmp::Ordering;
use std::hash::Hash;

use anyhow::{Context, Result, ensure};
use domains::knapsack::{Dantzig, Knapsack};
use domains::tsp::{CheapestIncoming, State, Tsp};
use domains::tsptw::{CheapestArcs, Tsptw};
use rpid::prelude::{CabsParameters, Search, SearchParameters};
use rpid::solvers::{create_astar, create_cabs};
use rpid::{Bound, DpMut, OptimizationMode};
use search::{AStar, CompleteBeam, Cost, Engine, Gain, Heuristic, ParallelBeam, StateSpace};

use crate::contest::{Data, Role, Run, time};
use crate::peers::{moves, solved};

const TIMED_TOURS: [&str; 7] = [
    "n40w100.001",
    "n60w100.001",
    "n80w80.001",
    "n100w60.001",
    "n20w200.001",
    "n40w160.001",
    "rc_202.1",
];

/// The tour gr21, with the cheapest-incoming-edge bound.
pub fn tsp(role: Role, data: &Data) -> Result<Run> {
    let (tsp, bound): (Tsp, _) = (data.read("tsp/gr21.tsp")?.parse()?, CheapestIncoming::new());
    time(|| match role {
        Role::Ours => Ok(AStar::new(bound).solve(&tsp)?.cost()),
        _ => {
            let successors = |at: &State| moves::<20, _, _>(&tsp, at, |next, cost| (next, cost));
            let estimate = |at: &State| bound.estimate(&tsp, at).unwrap_or(0);
            let tour = pathfinding::prelude::astar(&tsp.start(), successors, estimate, |at| {
                tsp.is_goal(at)
            });
            Ok(tour.map(|(_, cost)| cost))
        }
    })
}

pub fn tsptw(role: Role, data: &Data) -> Result<Run> {
    let bound = CheapestArcs::new();
    each(&timed_tours(data)?, |tour| match role {
        Role::Ours => ours(CompleteBeam::new(bound).staged().with_dominance(), tour),
        _ => widening(tour, bound),
    })
}

pub fn parallel_beam(role: Role, data: &Data) -> Result<Run> {
    let bound = CheapestArcs::new();
    each(&timed_tours(data)?, |tour| match role {
        Role::Ours => ours(ParallelBeam::new(bound, 2).staged().with_dominance(), tour),
        _ => ours(CompleteBeam::new(bound).staged().with_dominance(), tour),
    })
}

pub fn tsptw_astar(role: Role, data: &Data) -> Result<Run> {
    let bound = CheapestArcs::new();
    each(&timed_tours(data)?, |tour| match role {
        Role::Ours => ours(AStar::new(bound).with_dominance(), tour),
        _ => theirs(create_astar(ForRpid(tour, bound), quiet())),
    })
}

pub fn knapsack(role: Role, data: &Data) -> Result<Run> {
    let read = |items| Ok(data.read(&format!("knapsack/knapPI_3_{items}_1000_1"))?.parse()?);
    let knapsacks = [2000, 10_000].map(read).into_iter().collect::<Result<Vec<Knapsack>>>()?;
    let bound = Dantzig::new();
    each(&knapsacks, |knapsack| match role {
        Role::Ours => ours(CompleteBeam::new(bound).staged().with_dominance(), knapsack),
        _ => widening(knapsack, bound),
    })
}

fn timed_tours(data: &Data) -> Result<Vec<Tsptw>> {
    TIMED_TOURS.iter().map(|name| Ok(data.read(&format!("tsptw/{name}.txt"))?.parse()?)).collect()
}

fn each<S>(spaces: &[S], optimum: impl Fn(&S) -> Result<i64>) -> Result<Run> {
    time(|| spaces.iter().map(optimum).collect::<Result<Vec<_>>>())
}

fn ours<S: StateSpace<Cost: Number>>(mut engine: impl Engine<S>, space: &S) -> Result<i64> {
    Ok(solved(engine.solve(space)?)?.cost().number())
}

fn theirs(mut solver: Box<dyn Search<CostType = i64, Label = u32> + '_>) -> Result<i64> {
    let solution = solver.search();
    ensure!(solution.is_optimal, "rpid proved nothing");
    solution.cost.context("rpid found nothing")
}

/// rpid's complete beam, a pass at a time, so that it widens fourfold as ours does. Left alone it
/// doubles its width, and is slower.
fn widening<S: Keyed<Cost: Number>>(space: &S, bound: impl Heuristic<S> + Copy) -> Result<i64> {
    let (mut width, mut best) = (1, None);
    loop {
        let pass = CabsParameters {
            initial_beam_width: width,
            max_beam_width: Some(width),
            ..Default::default()
        };
        let settings = SearchParameters { primal_bound: best, ..quiet() };
        let (solution, _) = create_cabs(ForRpid(space, bound), settings, pass).search_next();
        best = solution.cost.or(best);
        if solution.is_optimal || solution.is_infeasible {
            return best.context("rpid found nothing");
        }
        width *= 4;
    }
}

fn quiet() -> SearchParameters<i64> {
    SearchParameters { quiet: true, ..Default::default() }
}

/// A cost as rpid needs it, which is signed.
trait Number: Cost {
    fn number(self) -> i64;
}

impl Number for u64 {
    fn number(self) -> i64 {
        self as i64
    }
}

impl Number for Gain<u64> {
    fn number(self) -> i64 {
        self.0 as i64
    }
}

struct ForRpid<'a, S, H>(&'a S, H);

impl<S: StateSpace<Cost: Number>, H> DpMut for ForRpid<'_, S, H> {
    type State = S::State;
    type CostType = i64;
    type Label = u32;

    fn get_target(&self) -> S::State {
        self.0.starts().into_iter().next().expect("these models have a start")
    }

    fn get_successors(&mut self, state: &S::State, moves: &mut Vec<(S::State, i64, u32)>) {
        self.0.successors(state, |_, next, cost| {
            moves.push((next, cost.number(), moves.len() as u32))
        });
    }

    fn get_base_cost(&mut self, state: &S::State) -> Option<i64> {
        self.0.is_goal(state).then_some(0)
    }

    fn get_optimization_mode(&self) -> OptimizationMode {
        if S::Cost::MAXIMISES {
            OptimizationMode::Maximization
        } else {
            OptimizationMode::Minimization
        }
    }
}

/// The model's dominance key, as a type that rpid can name.
trait Keyed: StateSpace {
    type Key: Hash + Eq;

    fn key(state: &Self::State) -> Self::Key;
}

impl Keyed for Tsptw {
    type Key = ([u64; 2], u8);

    fn key(state: &Self::State) -> Self::Key {
        (state.to_enter(), state.node() as u8)
    }
}

impl Keyed for Knapsack {
    type Key = usize;

    fn key(state: &Self::State) -> usize {
        state.decided()
    }
}

impl<S: Keyed, H> rpid::Dominance for ForRpid<'_, S, H> {
    type State = S::State;
    type Key = S::Key;

    fn get_key(&self, state: &S::State) -> S::Key {
        S::key(state)
    }

    fn compare(&self, a: &S::State, b: &S::State) -> Option<Ordering> {
        // Both models have one resource, so one of any two states dominates.
        Some(self.0.dominates(a, b).cmp(&self.0.dominates(b, a)))
    }
}

impl<S: StateSpace<Cost: Number>, H: Heuristic<S>> Bound for ForRpid<'_, S, H> {
    type State = S::State;
    type CostType = i64;

    fn get_dual_bound(&self, state: &S::State) -> Option<i64> {
        self.1.estimate(self.0, state).map(Number::number)
    }
}
