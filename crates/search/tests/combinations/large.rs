//! Spaces large enough for queues to turn rough and for states to be expanded in batches, against a
//! plain Dijkstra.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use search::check::TrialCost;
use search::check::trial::{
    Case, Exact, Graph, Kind, Move, Report, Truth, Verdict, Way, judge_slices,
};

use crate::engines::{Entry, engines};
use crate::lists;
use crate::setup::{Run, Setup};

type Length = fn(&Move) -> i128;

/// The least length of a way from each state to a goal, or else from a start.
fn dijkstra(graph: &Graph, to_goal: bool, length: Length) -> Vec<Option<i128>> {
    let is_end = |at: &usize| if to_goal { graph.is_goal[*at] } else { graph.starts.contains(at) };
    let mut best = vec![None; graph.is_goal.len()];
    let mut open: BinaryHeap<_> =
        (0..best.len()).filter(is_end).map(|at| Reverse((0, at))).collect();
    while let Some(Reverse((known, at))) = open.pop() {
        if best[at].is_none() {
            best[at] = Some(known);
            let actions = if to_goal { &graph.entering[at] } else { &graph.leaving[at] };
            let steps = actions.iter().map(|&action| &graph.moves[action]);
            for step in steps.filter(|step| graph.goes_on(step.from)) {
                open.push(Reverse((
                    known + length(step),
                    if to_goal { step.from } else { step.to },
                )));
            }
        }
    }
    best
}

/// Each start's ways of the least length.
fn shortest(graph: &Graph, length: Length) -> Vec<Way> {
    let (rests, mut ways) = (dijkstra(graph, true, length), Vec::new());
    let begin = |&start| (vec![start], Way { cost: Exact::ZERO, start, actions: Vec::new() });
    let mut stack: Vec<_> = graph.starts.iter().map(begin).collect();
    while let Some((states, way)) = stack.pop() {
        let at = states[way.actions.len()];
        if graph.is_goal[at] {
            ways.push(way);
            continue;
        }
        for &action in &graph.leaving[at] {
            let step = &graph.moves[action];
            let is_tight =
                rests[step.to].is_some_and(|rest| Some(rest + length(step)) == rests[at]);
            if is_tight && !states.contains(&step.to) {
                let (cost, actions) =
                    (graph.kind.add(way.cost, step.cost), [&way.actions[..], &[action]].concat());
                stack.push(([&states[..], &[step.to]].concat(), Way { cost, actions, ..way }));
            }
        }
    }
    ways
}

/// Random moves that mostly lead on, a few of them free, toward goals at the far end. Each state has
/// a twin, which is its class and dominates it.
fn large(kind: Kind, states: usize, rng: &mut Rng) -> Case {
    let (reach, dearest) = (states / 6, [9, 3000, 5_000_000][rng.usize(..3)]);
    let mut moves = Vec::new();
    for from in (0..states).step_by(2).flat_map(|from| [from; 3]) {
        let to = rng.usize(from.saturating_sub(reach / 4)..states.min(from + reach));
        let cost = Exact(if rng.u8(..30) == 0 { 0 } else { rng.i128(1..=dearest) }, 0);
        moves.extend([Move { from, to, cost }, Move { from: from ^ 1, to: to ^ 1, cost }]);
    }
    let is_goal = (0..states).map(|state| state + 2 >= states).collect();
    let mut graph = Graph::new(kind, vec![0, 3, 4], is_goal, moves);
    (graph.is_mirrored, graph.keys) = (true, (0..states).map(|state| Some(state / 2)).collect());

    // The heuristics are weak, so that most states are searched.
    let is_consistent = rng.bool();
    [graph.to_goal, graph.from_start] = [true, false].map(|to_goal| {
        let mut weaken = |cost| cost * if is_consistent { 2 } else { rng.i128(0..=4) } / 16;
        let costs = dijkstra(&graph, to_goal, |step| step.cost.0).into_iter();
        costs.map(|cost| cost.map(|cost| Exact(weaken(cost), 0))).collect()
    });
    let mut ways = [shortest(&graph, |step| step.cost.0), shortest(&graph, |_| 1)].concat();
    ways.sort();
    ways.dedup();
    let cap = Exact(ways.first().map_or(0, |way| way.cost.0) + [-1, 0, dearest][rng.usize(..3)], 0);
    let truth =
        Truth { ways, has_cycle: true, is_admissible: true, is_consistent, ..Truth::default() };
    Case { graph: graph.into(), truth, cap }
}

fn whole_and_in_slices<C: TrialCost>(run: &Run<'_, C>) -> Verdict {
    let (Some(mut engine), space) = (run.engine(), run.space()) else { return Ok(()) };
    let whole = Report::of(&space, &engine.solve(&space));
    run.judge(&whole)?;
    let slice = whole.expanded / 23 + run.setup.slice;
    let slices = Report::of_slices(&mut engine, &run.space(), &run.setup.slices(slice), 1000);
    judge_slices(&slices, slice, &|slice| run.judge(slice))?;
    slices.last().unwrap().repeats(&whole, "in slices")
}

/// Runs each engine that stores its states, and says what is wrong.
fn faults<C: TrialCost>(engines: &[Entry<C>], states: usize, seed: u64) -> String {
    let (case, mut faults) = (&large(C::KIND, states, &mut Rng::with_seed(seed)), String::new());
    for (place, entry) in (0..).zip(engines).filter(|(_, entry)| !entry.needs.is_depth_first) {
        let setup = &Setup::new(seed << 8 | place);
        let run = &Run { entry, setup, case, other: case };
        for verdict in [whole_and_in_slices(run), lists::solve_all(run), lists::distances(run)] {
            if let Err(problem) = verdict {
                let name = entry.name;
                faults +=
                    &format!("\n{name}, {states} states, seed {seed}: {problem:.500}\n{setup:?}\n");
            }
        }
    }
    faults
}

fn compare(sizes: &[usize], first_seed: u64) {
    let faults = (first_seed..).zip(sizes).map(|(seed, &states)| match seed % 4 {
        0 => faults(&engines::<f64, false>(), states, seed),
        1 => faults(&engines::<u32, true>(), states, seed),
        2 => faults(&engines::<u32, false>(), states, seed),
        _ => faults(&engines::<f64, true>(), states, seed),
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn quick() {
    compare(&[3000; 2], 0);
}

#[test]
#[ignore = "slow"]
fn many() {
    compare(&[2000, 4000, 6000].repeat(6), 2);
}

#[test]
#[ignore = "slow"]
fn in_batches() {
    compare(&[60_000; 2], 20);
}
