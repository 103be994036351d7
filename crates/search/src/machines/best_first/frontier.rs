//! The open and the closed states of a best-first search, and the step that moves it on.

use std::fmt::{self, Debug};

use super::order::{Arrival, Order, Reached};
use crate::machines::{Ancestry, Tree, WaitingOf, Wants};
use crate::model::{
    Cost, Direction, Halt, StateSpace, is_no_worse, refuse_known_negative, refuse_negative,
};
use crate::run::Budget;
use crate::storage::{
    Handle, Layout, Node, NodeId, PriorityQueue, Step, Storage, Store, Undominated, Usage, grow,
};

/// Until it has stored this many states a search is the textbook's, one state at a time. Taking
/// several spoils its tie-breaking, and gains nothing while the store is in cache.
const BATCH_FROM: usize = 24 << 10;
const BATCH: usize = 32;

/// A best-first search in progress, with priorities `P` and estimates `E`. A node is flagged while
/// its state is closed.
pub struct Frontier<T, C, P, E, K: Layout> {
    pub(crate) store: Store<T, Node<C>, K>,
    pub(crate) open: PriorityQueue<P, E, Handle<T, K>>,
    /// The states that have been closed together. A pause may fall among their expansions.
    pub(super) batch: Vec<Closed<T, C, E, K>>,
    pub(super) expanded: usize,
    undominated: Undominated<T, C, K>,
    /// The ties, in a search for every best path.
    pub(super) ancestry: Option<Ancestry>,
    pub(crate) reopens: bool,
    /// How often a closed state has been opened again.
    pub(super) reopened: usize,
    by_class: bool,
    /// Whether nearly equal priorities may leave the queue out of order.
    pub(super) may_be_rough: bool,
    /// The best goal so far, in a search for gains that goes on past goals.
    pub(super) passed: Option<(NodeId, C)>,
}

pub(crate) type FrontierOf<S, O, K> = Frontier<
    <S as StateSpace>::State,
    <S as StateSpace>::Cost,
    <O as Order<S>>::Priority,
    <O as Order<S>>::Estimate,
    K,
>;

pub(super) type Closed<T, C, E, K> = (Handle<T, K>, Label<C, E>);
type ClosedOf<S, O, K> =
    Closed<<S as StateSpace>::State, <S as StateSpace>::Cost, <O as Order<S>>::Estimate, K>;

/// What is known of a state that has been closed.
#[derive(Clone, Copy)]
pub(crate) struct Label<C, E> {
    pub(crate) id: NodeId,
    pub(crate) cost: C,
    pub(crate) estimate: E,
}

impl<T, C, P, E, K: Layout> Debug for Frontier<T, C, P, E, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frontier").field("store", &self.store).field("open", &self.open).finish()
    }
}

impl<T, C, P, E, K: Layout> Default for Frontier<T, C, P, E, K> {
    #[inline]
    fn default() -> Self {
        let (store, open, batch, expanded, undominated, ancestry, reopens, reopened, by_class) =
            Default::default();
        Self {
            store,
            open,
            batch,
            expanded,
            undominated,
            ancestry,
            reopens,
            reopened,
            by_class,
            may_be_rough: false,
            passed: None,
        }
    }
}

impl<T, C, P, E, K: Layout> Frontier<T, C, P, E, K> {
    pub(crate) fn usage(&self) -> Usage {
        let handles = self.store.handle_usage(self.open.len() + self.undominated.len());
        let ties = self.ancestry.as_ref().map(Ancestry::usage).unwrap_or_default();
        self.store.usage() + self.open.usage() + handles + self.undominated.usage() + ties
    }

    /// Whether states have been closed and are still to be expanded.
    #[inline(always)]
    pub(crate) fn is_mid_batch(&self) -> bool {
        !self.batch.is_empty()
    }

    pub(crate) fn tree<'a, S: StateSpace<State = T>>(&'a self, space: &'a S) -> Tree<'a, S, C, K> {
        Tree { store: &self.store, space, by_class: self.by_class }
    }
}

/// A frontier at work in the direction `D`. It lives for one call, and lets the bounds be written once.
pub(crate) struct Side<'a, S: StateSpace, O: Order<S>, D: Direction<S>, K: Layout> {
    pub(crate) it: &'a mut FrontierOf<S, O, K>,
    pub(crate) order: &'a mut O,
    pub(crate) space: &'a S,
    pub(crate) waiting: &'a mut WaitingOf<S, D>,
}

impl<S: StateSpace, O: Order<S>, D: Direction<S>, K: Storage<S>> Side<'_, S, O, D, K> {
    /// Forgets any earlier search, and opens the roots.
    pub(crate) fn start(&mut self, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        let (Self { it, order, space, .. }, settings) = (self, budget.settings);
        order.begin()?;
        refuse_known_negative(*space)?;
        it.open.reset(settings.ties.unwrap_or_default());
        it.batch.clear();
        it.undominated.clear();
        (it.expanded, it.reopened, it.ancestry, it.by_class) = (0, 0, None, settings.symmetry);
        // Each of these can drop the dearer way into a state, and count on the cheaper one to go on.
        it.reopens = order.reopens(!settings.closes_for_good)
            || settings.dominance
            || settings.symmetry
            || budget.cap().is_some()
            || S::Cost::MAXIMISES;
        let is_bounded = O::bound(O::Priority::ZERO).is_some();
        (it.may_be_rough, it.passed) =
            (is_bounded && it.reopens && !S::Cost::MAXIMISES && !settings.dominance, None);
        it.store.reset(*space)?;
        for root in D::roots(*space) {
            let (root, cost) = (budget.class_of(space, root), S::Cost::ZERO);
            let Some(estimate) = order.estimate(space, &root, None)? else { continue };
            let Some(total) = budget.bound::<D>(cost, O::rest(estimate).unwrap_or(cost), &root)
            else {
                continue;
            };
            let (id, Err(handle)) = it.store.intern(*space, root, Node::root(cost))? else {
                continue;
            };
            let state = it.store.state(&handle);
            if let Some(priority) = order.priority(Reached { state, id, cost, estimate, total })? {
                it.open.push(priority, estimate, handle)?;
            }
        }
        Ok(())
    }

    /// Closes a state, unless it is closed already or no longer wanted.
    #[inline(always)]
    fn take(
        &mut self,
        handle: Handle<S::State, K>,
        estimate: O::Estimate,
    ) -> Result<Option<ClosedOf<S, O, K>>, Halt> {
        let (id, node) = self.it.store.node(self.space, &handle)?;
        if node.is_flagged() || !self.order.still_wants(node.cost(), estimate) {
            return Ok(None);
        }
        self.it.store.set(id, node.flagged());
        Ok(Some((handle, Label { id, cost: node.cost(), estimate })))
    }

    /// Closes the best open state, and gives it with its priority.
    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Result<Option<(O::Priority, ClosedOf<S, O, K>)>, Halt> {
        while let Some(entry) = self.it.open.pop()? {
            if let Some(closed) = self.take(entry.item, entry.estimate)? {
                return Ok(Some((entry.priority, closed)));
            }
        }
        Ok(None)
    }

    /// Adds a state to the batch, unless it is closed already or no longer wanted.
    #[inline(always)]
    pub(crate) fn close(
        &mut self,
        handle: Handle<S::State, K>,
        estimate: O::Estimate,
    ) -> Result<(), Halt> {
        self.take(handle, estimate)?.map_or(Ok(()), |closed| grow::push(&mut self.it.batch, closed))
    }

    /// Begins a batch with the best open state, and returns its priority.
    #[inline(always)]
    pub(crate) fn close_best(&mut self) -> Result<Option<O::Priority>, Halt> {
        let Some((priority, closed)) = self.take_best()? else { return Ok(None) };
        grow::push(&mut self.it.batch, closed).map(|()| Some(priority))
    }

    /// Whether moves wait for their turn at the store, so that states are expanded in batches.
    #[inline(always)]
    pub(super) fn waits(&self) -> bool {
        K::defers(&self.it.store.table, false)
    }

    /// The priority of the best open state, which stays open.
    pub(crate) fn least_priority(&mut self) -> Result<Option<O::Priority>, Halt> {
        while let Some(entry) = self.it.open.peek()? {
            if !self.it.store.node(self.space, &entry.item)?.1.is_flagged() {
                return Ok(Some(entry.priority));
            }
            self.it.open.pop()?;
        }
        Ok(None)
    }

    /// The first state of the batch.
    #[inline(always)]
    pub(crate) fn best(&self) -> (&S::State, Label<S::Cost, O::Estimate>) {
        let (handle, label) = &self.it.batch[0];
        (self.it.store.state(handle), *label)
    }

    /// In a large search, adds more states to the batch, so that their cache misses overlap. They
    /// have the same priority, or share an unsorted bucket. It stops at one that `ends` the search.
    #[inline(always)]
    pub(crate) fn close_equals(
        &mut self,
        priority: O::Priority,
        ends: impl Fn(&S::State) -> bool,
    ) -> Result<(), Halt> {
        if K::IS_DENSE || self.it.store.len() < BATCH_FROM {
            return Ok(());
        }
        let is_unsorted = self.it.open.floor().is_some();
        for _ in 1..BATCH {
            let Frontier { store, open, .. } = &mut *self.it;
            if let Some(entry) = open.upcoming(BATCH / 2) {
                store.prefetch(&entry.item);
            }
            let equal = open.pop_ready_if(|entry| {
                (is_unsorted || entry.priority == priority) && !ends(store.state(&entry.item))
            });
            let Some(entry) = equal else { break };
            self.close(entry.item, entry.estimate)?;
        }
        Ok(())
    }

    /// Expands the batch or a part of it.
    #[inline(always)]
    pub(crate) fn expand(&mut self, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        self.expand_or(None, budget)
    }

    /// Expands the state that is `alone`, which spares a small search the batch, or else the batch.
    #[inline(always)]
    pub(super) fn expand_or(
        &mut self,
        alone: Option<ClosedOf<S, O, K>>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        if alone.is_some() || !self.waits() {
            let Some(closed) = alone.or_else(|| self.it.batch.pop()) else { return Ok(()) };
            if let Err(halt) = budget.expand(1, || self.it.usage() + self.order.usage()) {
                return grow::push(&mut self.it.batch, closed).and(Err(halt));
            }
            self.relax(Some(&closed), 1, budget)?;
        } else {
            let wanted = self.it.batch.len() - self.it.expanded;
            let count = budget.admit(wanted, || self.it.usage() + self.order.usage())?;
            self.it.expanded += self.relax(None, count, budget)?;
            if self.it.expanded == self.it.batch.len() {
                self.it.batch.clear();
                self.it.expanded = 0;
            }
        }
        // A state that has been dominated is closed, unless it was reached more cheaply since.
        while let Some((id, cost)) = self.it.undominated.displaced.pop() {
            if let Some(node) = self.it.store.get(id).filter(|node| node.cost() == cost) {
                self.it.store.set(id, node.flagged());
            }
        }
        Ok(())
    }

    /// Opens each state that is reached more cheaply than before, from the state that is `alone` or
    /// from up to `count` of the batch. It returns the number of those.
    #[inline(always)]
    fn relax(
        &mut self,
        alone: Option<&ClosedOf<S, O, K>>,
        count: usize,
        budget: &mut Budget<'_, S>,
    ) -> Result<usize, Halt> {
        let (order, space) = (&mut *self.order, self.space);
        let Frontier {
            store,
            open,
            batch,
            expanded,
            undominated,
            ancestry,
            reopens,
            reopened,
            by_class,
            ..
        } = &mut *self.it;
        let parents = alone.map_or_else(|| &batch[*expanded..][..count], std::slice::from_ref);
        if budget.shows_states() {
            budget.show_moves::<D>(space, store.state(&parents[0].0), Some(parents[0].1.cost));
        }
        self.waiting.expand::<S, D, K, _, _>(
            (store, space, budget),
            parents,
            (Wants::Classes, alone.is_none()),
            #[inline(always)]
            |budget, (_, parent), view, step, known: Option<Node<S::Cost>>| {
                let Step { state, id, .. } = step;
                refuse_negative(step.parent, step.cost)?;
                let Some(cost) = budget.extend::<D>(parent.cost, step.cost, state) else {
                    return Ok(None);
                };
                if let Some(known) = known {
                    if cost >= known.cost() {
                        if let Some(ancestry) =
                            ancestry.as_mut().filter(|_| !S::Cost::ROUNDS && cost == known.cost())
                        {
                            ancestry.tie(id, parent.id)?;
                        }
                        return Ok(None);
                    }
                    if known.is_flagged() {
                        // Gains this small beside their moves cannot add up to break a tie.
                        let is_rounding =
                            ancestry.is_none() && cost.tie_share(known.cost(), step.cost) < 0.5;
                        if is_rounding || !*reopens {
                            return Ok(None);
                        }
                        *reopened += 1;
                    }
                }
                let key = budget.key_of(space, state);
                let is_dominated =
                    |other: &Handle<_, K>| is_no_worse(space, K::viewed(view, &other.0), state);
                if key.is_some_and(|key| undominated.has(key, cost, is_dominated)) {
                    return Ok(None);
                }
                // An action leads to a state of the class, but not to its canonical form.
                let action = D::forward_action(&step.action).filter(|_| !*by_class);
                let arrival = action.map(|action| Arrival {
                    parent: step.parent,
                    estimate: parent.estimate,
                    action,
                });
                let Some(estimate) = order.estimate(space, state, arrival)? else {
                    return Ok(None);
                };
                let total = match O::rest(estimate) {
                    Some(rest) => budget.bound::<D>(cost, rest, state),
                    None => (!budget.is_over_cap(cost)).then_some(cost),
                };
                let Some(total) = total else { return Ok(None) };
                let Some(priority) =
                    order.priority(Reached { state, id, cost, estimate, total })?
                else {
                    return Ok(None);
                };
                open.push(priority, estimate, step.handle())?;
                if let Some(key) = key {
                    undominated.insert(key, (step.handle(), cost), |other| {
                        is_no_worse(space, state, K::viewed(view, &other.0))
                            .then(|| K::id(space, &other.0))
                    })?;
                }
                Ok(Some(Node::child(parent.id, cost)))
            },
        )
    }

    /// Forgets the paths that overflowed on the way to states that have been reached more cheaply.
    #[inline]
    pub(crate) fn review(&self, budget: &mut Budget<'_, S>) {
        budget.review::<D>(&|state| Some(self.it.store.find(self.space, state)?.1.cost()));
    }
}
