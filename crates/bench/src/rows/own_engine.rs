//! A* as a user would write it on the public store, queue and expander.

use search::queues::{PriorityQueue, TieBreak};
use search::stores::{Expander, NodeId, Store};
use search::{Budget, Condition, Cost, Engine, Guarantee, Halt, Heuristic, SolutionOf, StateSpace};

pub struct OwnAStar<H>(pub H);

/// Beside a narrow cost, this is smaller than a pair with an `Option`.
#[derive(Clone, Copy)]
enum Node<C> {
    Start,
    Reached(C, NodeId),
}

impl<C: Cost> Node<C> {
    fn cost(self) -> C {
        if let Self::Reached(cost, _) = self { cost } else { C::ZERO }
    }

    fn parent(self) -> Option<NodeId> {
        if let Self::Reached(_, parent) = self { Some(parent) } else { None }
    }
}

impl<S: StateSpace, H: Heuristic<S>> Engine<S> for OwnAStar<H> {
    fn search(&mut self, space: &S, budget: &mut Budget<S>) -> Result<Option<SolutionOf<S>>, Halt> {
        let mut nodes: Store<S::State, Node<S::Cost>> = Store::new();
        let (mut open, mut expander) = (PriorityQueue::new(TieBreak::default()), Expander::new());
        for start in space.starts() {
            if let Some(rest) = self.0.estimate(space, &start)
                && let Some(handle) = nodes.insert(space, start, Node::Start)?
            {
                open.push(rest, rest, handle)?;
            }
        }
        let mut batch = Vec::new();
        while let Some(least) = open.peek()?.map(|entry| entry.priority) {
            budget.prove(least);
            batch.clear();
            for _ in 0..nodes.batch_size() {
                let Some(entry) = open.pop_if(|entry| entry.priority == least)? else { break };
                let (id, node) = nodes.node(space, &entry.item)?;
                let cost = node.cost();
                if cost.checked_add(entry.estimate) != Some(least) {
                    continue;
                }
                if space.is_goal(nodes.state(&entry.item)) {
                    let optimal = Guarantee::Optimal(Condition::Admissible);
                    return nodes.solution(space, id, Node::parent, optimal).map(Some);
                }
                batch.push((entry.item, (id, cost, entry.estimate)));
            }
            let held = open.usage();
            expander.expand(
                &mut nodes,
                space,
                &batch,
                budget,
                held,
                |budget, parent, step, known| {
                    let &(id, cost, rest) = parent;
                    let Some(cost) = budget.add(cost, step.cost()) else { return Ok(None) };
                    if known.is_some_and(|known| known.cost() <= cost) {
                        return Ok(None);
                    }
                    let (from, to) = (step.parent(), step.state());
                    let Some(rest) = self.0.estimate_after(space, from, rest, step.action(), to)
                    else {
                        return Ok(None);
                    };
                    let Some(total) = budget.add(cost, rest) else { return Ok(None) };
                    open.push(total, rest, step.handle())?;
                    Ok(Some(Node::Reached(cost, id)))
                },
            )?;
        }
        Ok(None)
    }
}
