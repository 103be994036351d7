//! The Bellman-Ford algorithm, with Tarjan's subtree disassembly.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::iter::successors;

use crate::machines::{Preorder, Tree};
use crate::model::{
    Cost, Error, Forward, Halt, Heuristic, StateSpace, StopReason, each_successor, refuse_nan, text,
};
use crate::run::{Budget, Condition, Engine, Found, Guarantee, Limits, Nearest};
use crate::solver::Solver;
use crate::storage::{Node, NodeId, Store, Usage, grow, keeps_layout};

/// Bellman-Ford: the cheapest path of a finite space, with negative costs and cycles.
///
/// It stores every state that a start reaches without passing a goal. A cycle of negative cost among
/// them is [`Error::NegativeCycle`], found by the move that closes it. With floats, a cycle
/// whose sum is zero but for rounding is not negative. It maximises a [`Gain`](crate::Gain).
///
/// ```
/// use search::{BellmanFord, space};
///
/// let roads = [('a', 'z', 2), ('a', 'b', 3), ('b', 'a', 0), ('b', 'z', -2)];
/// let leaving = |&at: &char| roads.into_iter().filter(move |road| road.0 == at);
/// let trip = space('a', |at| leaving(at).map(|(_, to, cost)| ((), to, cost)), |&at| at == 'z');
/// assert_eq!(BellmanFord::new().solve(&trip)?.cost(), Some(1));
/// # Ok::<(), search::Error>(())
/// ```
pub type BellmanFord<T, C> = Solver<Relaxing<T, C>>;

impl<T, C> BellmanFord<T, C> {
    /// An engine for states `T` and costs `C`.
    pub fn new() -> Self {
        Self::of(Relaxing::default())
    }
}

#[derive(Debug)]
pub struct Relaxing<T, C> {
    /// A node is flagged while its state is in the queue.
    store: Store<T, Node<C>>,
    /// The cost of the move into each state from its parent.
    steps: Vec<C>,
    /// The states whose costs are up to date. One leaves when an ancestor's cost falls.
    tree: Preorder,
    queue: VecDeque<NodeId>,
    by_class: bool,
}

default_fields!([T, C] Relaxing<T, C> { store, steps, tree, queue, by_class });

keeps_layout!([T, C] Relaxing<T, C>);

impl<T: Clone + Debug, C: Cost> Relaxing<T, C> {
    fn held(&self) -> Usage {
        let queue = Usage::new(0, self.queue.len() * size_of::<NodeId>());
        self.store.usage() + Usage::of_slice(&self.steps) + self.tree.usage() + queue
    }

    /// Takes the way to `state` from `parent`, by a move of cost `step`, if it is the cheapest so far.
    fn relax(
        &mut self,
        space: &impl StateSpace<State = T>,
        parent: Option<NodeId>,
        state: T,
        [step, cost]: [C; 2],
    ) -> Result<(), Halt> {
        let node = parent.map_or(Node::root(cost), |parent| Node::child(parent, cost)).flagged();
        let (id, known) = self.store.intern(space, state, node)?;
        match known {
            Err(_) => grow::push(&mut self.steps, step)?,
            // Rounding may absorb the fall of an ancestor's cost, and the state must still return.
            Ok(known)
                if cost > known.cost() || (cost == known.cost() && self.tree.contains(id)) =>
            {
                return Ok(());
            }
            Ok(_) => {
                if let Some(parent) = parent.filter(|&parent| self.tree.is_under(parent, id)) {
                    return self.refuse_cycle(id, parent, step);
                }
                self.tree.remove(id);
                self.store.set(id, node);
                self.steps[id.index()] = step;
            }
        }
        if !known.is_ok_and(|known| known.is_flagged()) {
            self.queue.try_reserve(1).map_err(|_| StopReason::Allocation)?;
            self.queue.push_back(id);
        }
        self.tree.insert(id, parent)
    }

    /// Fails unless it is only by rounding that the cycle from `first` to `last`, and back by
    /// `step`, seems negative.
    fn refuse_cycle(&self, first: NodeId, last: NodeId, step: C) -> Result<(), Halt> {
        let ancestors = successors(Some(last), |&id| self.store.get(id)?.parent());
        let between: Vec<_> = ancestors.take_while(|&id| id != first).collect();
        let steps = || between.iter().map(|id| self.steps[id.index()]).chain([step]);
        let sums = || {
            steps().scan(C::ZERO, |sum, step| sum.checked_add(step).inspect(|&next| *sum = next))
        };
        if let Some(sum) = sums().nth(between.len()).filter(|_| C::ROUNDS)
            && (sum >= C::ZERO
                || steps().chain(sums()).any(|part| sum.tie_share(C::ZERO, part) < 1.0))
        {
            return Ok(());
        }
        let cycle = [&first].into_iter().chain(between.iter().rev()).chain([&first]);
        let states = cycle.map(|&id| text(self.store.state_of(id))).collect();
        Err(Error::NegativeCycle { states }.into())
    }
}

impl<S: StateSpace> Engine<S> for Relaxing<S::State, S::Cost> {
    fn search(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        *self = Self { by_class: budget.settings.symmetry, ..Self::default() };
        for start in space.starts() {
            self.relax(space, None, budget.class_of(space, start), [S::Cost::ZERO; 2])?;
        }
        self.resume(space, budget)
    }

    fn resume(&mut self, space: &S, budget: &mut Budget<'_, S>) -> Found<S> {
        while let Some(&id) = self.queue.front() {
            let (state, (_, node)) =
                (self.store.state_of(id).clone(), self.store.node_of(space, &id.0)?);
            // Only a cost that cannot fall again is known to stay over the cap.
            let is_wanted = self.tree.contains(id)
                && (space.passes_goals() || !space.is_goal(&state))
                && (S::Cost::SIGNED || !budget.is_over_cap(node.cost()));
            if is_wanted {
                budget.expand(1, || self.held())?;
            }
            self.queue.pop_front();
            self.store.set(id, node.unflagged());
            if is_wanted {
                budget.show(space, &state, Some(node.cost()));
                let moves = each_successor(space, &state, |_, next, step| {
                    refuse_nan(&state, step)?;
                    let next = budget.class_of(space, next);
                    let cost = budget.extend_any(node.cost(), step, &next);
                    cost.map_or(Ok(()), |cost| self.relax(space, Some(id), next, [step, cost]))
                })?;
                budget.generate(moves);
            }
        }

        let current =
            |(id, node): (NodeId, Node<S::Cost>)| self.tree.contains(id).then_some(node.cost());
        budget.review::<Forward>(&|state| self.store.find(space, state).and_then(current));
        budget.overflows().refuse_if_signed()?;
        let goals =
            (0..).map(NodeId).zip(self.store.iter()).filter(|(_, (state, _))| space.is_goal(state));
        let goals = goals.filter_map(|(id, (_, &node))| Some((id, current((id, node))?)));
        let best = goals
            .reduce(|a, b| if b.1 < a.1 { b } else { a })
            .filter(|best| !budget.is_over_cap(best.1));
        let tree = Tree { store: &self.store, space, by_class: self.by_class };
        best.map_or(Ok(None), |(goal, _)| tree.path(goal, Guarantee::Optimal(Condition::Always)))
    }

    fn usage(&self) -> Usage {
        self.held()
    }

    fn closest_with(&self, space: &S, heuristic: &dyn Heuristic<S>, limits: &Limits) -> Nearest<S> {
        Tree { store: &self.store, space, by_class: self.by_class }.closest(heuristic, limits)
    }
}
