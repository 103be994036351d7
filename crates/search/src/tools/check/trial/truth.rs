//! Brute force: every path that repeats no state.

use super::{Exact, Graph};
use crate::run::Condition;

/// A path from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    pub cost: Exact,
    pub start: usize,
    pub actions: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Truth {
    /// The cheapest come first.
    pub ways: Vec<Way>,
    /// Whether a path from a start can run into a cycle, and into one that makes it better.
    pub has_cycle: bool,
    pub has_negative_cycle: bool,
    /// Whether any move costs less than zero, and is no gain.
    pub has_negative_cost: bool,
    pub may_overflow: bool,
    pub is_admissible: bool,
    pub is_consistent: bool,
}

impl Truth {
    pub(super) fn of(graph: &Graph, is_huge: bool) -> Self {
        let mut truth = Self::default();
        for &start in &graph.starts {
            truth.walk(graph, &mut vec![(start, Exact::ZERO)], &mut Vec::new());
        }
        truth.ways.sort_unstable();
        truth.ways.dedup();
        truth.has_negative_cost =
            !graph.kind.gains && graph.moves.iter().any(|step| step.cost < Exact::ZERO);
        truth.may_overflow = is_huge || truth.has_negative_cycle;
        truth.is_admissible = graph.is_admissible() && !truth.has_negative_cycle;
        truth.is_consistent = truth.is_admissible && graph.is_consistent();
        truth
    }

    fn walk(&mut self, graph: &Graph, path: &mut Vec<(usize, Exact)>, actions: &mut Vec<usize>) {
        let (state, cost) = path[actions.len()];
        if graph.is_goal[state] {
            self.ways.push(Way { cost, start: path[0].0, actions: actions.clone() });
        }
        for &action in graph.leaving[state].iter().filter(|_| graph.goes_on(state)) {
            let step = graph.moves[action];
            let cost = graph.kind.add(cost, step.cost);
            if let Some(&(_, before)) = path.iter().find(|visit| visit.0 == step.to) {
                self.has_cycle = true;
                self.has_negative_cycle |= cost < before;
                continue;
            }
            path.push((step.to, cost));
            actions.push(action);
            self.walk(graph, path, actions);
            path.pop();
            actions.pop();
        }
    }

    pub fn best(&self) -> Option<Exact> {
        self.ways.first().map(|way| way.cost)
    }

    /// The rules of these spaces are always true, so only costs and heuristics can fail a condition.
    pub fn holds(&self, condition: Condition) -> bool {
        let has_no_negative = !self.has_negative_cost;
        [
            (Condition::NoNegativeCost, has_no_negative),
            (Condition::Admissible, has_no_negative && self.is_admissible),
            (Condition::Consistent, has_no_negative && self.is_consistent),
        ]
        .iter()
        .all(|&(clause, is_true)| is_true || !condition.includes(clause))
    }
}
