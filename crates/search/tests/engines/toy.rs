//! An explicit graph as a state space, with slow and plain solvers for it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use fastrand::Rng;
use search::{Cost, Enumerable, Heuristic, Indexed, Reversible, SolutionOf, StateSpace};

/// States are nodes, and actions are places in `arcs`.
#[derive(Clone, Debug)]
pub struct Graph<C> {
    pub nodes: usize,
    pub arcs: Vec<(usize, usize, C)>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    leaving: Vec<Vec<usize>>,
    entering: Vec<Vec<usize>>,
    depths: OnceLock<Vec<Option<i64>>>,
}

/// A start and the arcs taken from it.
pub type Route = (usize, Vec<usize>);

impl<C: Cost> Graph<C> {
    /// A graph from node 0 to node 1.
    pub fn new(arcs: &[(usize, usize, C)]) -> Self {
        let nodes = arcs.iter().map(|arc| arc.0.max(arc.1) + 1).max().unwrap_or(0).max(8);
        let (mut leaving, mut entering) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
        for (arc, &(from, to, _)) in arcs.iter().enumerate() {
            leaving[from].push(arc);
            entering[to].push(arc);
        }
        let (arcs, depths) = (arcs.to_vec(), OnceLock::new());
        Self { nodes, arcs, starts: vec![0], goals: vec![1], leaving, entering, depths }
    }

    pub fn with_ends(self, starts: &[usize], goals: &[usize]) -> Self {
        Self { starts: starts.to_vec(), goals: goals.to_vec(), depths: OnceLock::new(), ..self }
    }

    pub fn convert<D: Cost>(&self, convert: impl Fn(C) -> D) -> Graph<D> {
        let arcs: Vec<_> =
            self.arcs.iter().map(|&(from, to, cost)| (from, to, convert(cost))).collect();
        Graph::new(&arcs).with_ends(&self.starts, &self.goals)
    }

    /// Checks that the solution is a path to its first goal, at the cost that it states.
    pub fn replay(&self, solution: &SolutionOf<Self>) -> Route {
        let (states, mut cost) = (solution.states(), C::ZERO);
        assert_eq!(states.len(), solution.actions().len() + 1);
        assert!(self.starts.contains(&states[0]) && self.goals.contains(states.last().unwrap()));
        for (pair, &arc) in states.windows(2).zip(solution.actions()) {
            let (from, to, step) = self.arcs[arc];
            assert!([from, to] == pair && !self.goals.contains(&from));
            cost = cost.checked_add(step).unwrap();
        }
        assert_eq!(cost, solution.cost());
        (states[0], solution.actions().to_vec())
    }
}

impl Graph<i64> {
    /// Eight nodes with loops, parallel arcs, and up to three starts and goals.
    pub fn random(rng: &mut Rng, weights: &[i64], acyclic: bool) -> Self {
        let ends: Vec<_> =
            (0..rng.usize(4..24)).map(|_| (rng.usize(..8), rng.usize(..8))).collect();
        let ends = ends.into_iter().filter(|(a, b)| !acyclic || a != b);
        let ends = ends.map(|(a, b)| if acyclic { (a.min(b), a.max(b)) } else { (a, b) });
        let arcs: Vec<_> =
            ends.map(|(from, to)| (from, to, weights[rng.usize(..weights.len())])).collect();
        let starts: Vec<_> = (0..rng.usize(1..4)).map(|_| rng.usize(..5)).collect();
        let goals: Vec<_> = (0..rng.usize(1..4)).map(|_| rng.usize(4..8)).collect();
        Self::new(&arcs).with_ends(&starts, &goals)
    }

    pub fn cost(&self, route: &Route) -> i64 {
        route.1.iter().map(|&arc| self.arcs[arc].2).sum()
    }

    /// Every path that repeats no state, in the order of the starts and the arcs.
    pub fn routes(&self) -> Vec<Route> {
        let mut found = Vec::new();
        for (at, &start) in self.starts.iter().enumerate() {
            if !self.starts[..at].contains(&start) {
                self.extend(&[start], &[], &mut found);
            }
        }
        found
    }

    fn extend(&self, states: &[usize], arcs: &[usize], found: &mut Vec<Route>) {
        let here = *states.last().unwrap();
        if self.goals.contains(&here) {
            return found.push((states[0], arcs.to_vec()));
        }
        for &arc in self.leaving[here].iter().filter(|&&arc| !states.contains(&self.arcs[arc].1)) {
            self.extend(&[states, &[self.arcs[arc].1]].concat(), &[arcs, &[arc]].concat(), found);
        }
    }

    /// The least cost from the starts, through goals too.
    pub fn distances(&self) -> Vec<Option<i64>> {
        let mut costs = vec![None; self.nodes];
        let mut heap: BinaryHeap<_> =
            self.starts.iter().map(|&start| Reverse((0, start))).collect();
        while let Some(Reverse((cost, node))) = heap.pop() {
            if costs[node].is_none() {
                costs[node] = Some(cost);
                heap.extend(
                    self.leaving[node]
                        .iter()
                        .map(|&arc| Reverse((cost + self.arcs[arc].2, self.arcs[arc].1))),
                );
            }
        }
        costs
    }

    pub fn reversed(&self) -> Self {
        let arcs: Vec<_> = self.arcs.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
        Self::new(&arcs).with_ends(&self.goals, &self.starts)
    }
}

impl<C: Cost> StateSpace for Graph<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, node: &usize, mut emit: impl FnMut(usize, usize, C)) {
        self.leaving[*node].iter().for_each(|&arc| emit(arc, self.arcs[arc].1, self.arcs[arc].2));
    }

    /// True only of a graph in which all paths to a node have the same number of moves.
    fn stage(&self, node: &usize) -> Option<usize> {
        Some(self.depths.get_or_init(|| self.convert(|_| 1).distances())[*node].unwrap_or(0)
            as usize)
    }
}

impl<C: Cost> Reversible for Graph<C> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.goals.clone()
    }

    fn predecessors(&self, node: &usize, mut emit: impl FnMut(usize, C)) {
        self.entering[*node].iter().for_each(|&arc| emit(self.arcs[arc].0, self.arcs[arc].2));
    }
}

impl<C: Cost> Indexed for Graph<C> {
    fn index_count(&self) -> usize {
        self.nodes
    }

    fn index(&self, node: &usize) -> usize {
        *node
    }
}

impl<C: Cost> Enumerable for Graph<C> {
    fn state_at(&self, index: usize) -> usize {
        index
    }
}

/// A heuristic given node by node. Nodes beyond it get zero.
#[derive(Clone, Debug)]
pub struct Estimates<C>(pub Vec<Option<C>>);

impl<C: Cost> Heuristic<Graph<C>> for Estimates<C> {
    fn estimate(&self, _: &Graph<C>, node: &usize) -> Option<C> {
        self.0.get(*node).copied().unwrap_or(Some(C::ZERO))
    }
}
