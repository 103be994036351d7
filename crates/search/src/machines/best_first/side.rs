//! The step that moves a best-first search on: closing states, and expanding them.

use super::frontier::{Closed, Frontier, FrontierOf, Label};
use super::order::{Order, Reached, Sighting};
use crate::machines::WaitingOf;
use crate::model::{
    Cost, Direction, Halt, StateSpace, is_no_worse, refuse_known_negative, refuse_negative,
};
use crate::run::Budget;
use crate::storage::{Handle, Layout, Node, Step, Storage, WAIT_FROM, grow};

const BATCH: usize = 32;
/// From this many states on, nearly equal priorities may leave the queue out of order.
const ROUGH_FROM: usize = 1 << 10;

type ClosedOf<S, O, K> =
    Closed<<S as StateSpace>::State, <S as StateSpace>::Cost, <O as Order<S>>::Estimate, K>;

/// A frontier at work in the direction `D`. It lives for one call, and lets the bounds be written once.
pub(crate) struct Side<'a, S: StateSpace, O: Order<S>, D: Direction<S>, K: Layout> {
    pub(crate) it: &'a mut FrontierOf<S, O, K>,
    pub(crate) order: &'a mut O,
    pub(crate) space: &'a S,
    pub(crate) waiting: &'a mut WaitingOf<S, D>,
}

impl<S: StateSpace, O: Order<S>, D: Direction<S>, K: Storage<S>> Side<'_, S, O, D, K> {
    /// Forgets any earlier search, and opens the roots.
    #[inline(never)]
    pub(crate) fn start(&mut self, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        let (Self { it, order, space, .. }, settings) = (self, budget.settings);
        order.begin()?;
        refuse_known_negative(*space)?;
        it.open.reset(settings.ties.unwrap_or_default());
        if const { !S::Cost::ROUNDS } {
            it.open.tie_key = |&estimate| O::rest(estimate)?.radix_key();
        }
        it.batch.clear();
        it.undominated.clear();
        it.ancestry = Default::default();
        (it.expanded, it.reopened, it.wants_all, it.by_class) = (0, 0, false, settings.symmetry);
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
            let seen = Sighting { space: *space, state: &root, arrival: None };
            let Some(estimate) = order.estimate(seen)? else { continue };
            let Some(total) = budget.bound::<D>(cost, O::rest(estimate).unwrap_or(cost), &root)
            else {
                continue;
            };
            let Some(handle) = it.store.insert(*space, root, Node::root(cost))? else { continue };
            let (state, id) = (it.store.state(&handle), K::id(space, &handle.0));
            if let Some(priority) = order.priority(Reached { state, id, cost, estimate, total })? {
                it.open.push(priority, estimate, handle.0)?;
            }
        }
        Ok(())
    }

    /// Closes a state, unless it is closed already or no longer wanted.
    #[inline(always)]
    fn take(
        &mut self,
        token: K::Token<S::State>,
        estimate: O::Estimate,
    ) -> Result<Option<ClosedOf<S, O, K>>, Halt> {
        let (id, node) = self.it.store.node_of(self.space, &token)?;
        if node.is_flagged() || !self.order.still_wants(node.cost(), estimate) {
            return Ok(None);
        }
        self.it.store.set(id, node.flagged());
        Ok(Some((Handle(token), Label { id, cost: node.cost(), estimate })))
    }

    /// Closes the best open state, and gives it with its priority.
    #[inline(always)]
    pub(super) fn take_best(
        &mut self,
        roughly: bool,
    ) -> Result<Option<(O::Priority, ClosedOf<S, O, K>)>, Halt> {
        loop {
            let it = &mut *self.it;
            // Being out of order pays while few states have to be opened again for it.
            let is_rough =
                || roughly && it.may_be_rough && 32 * it.reopened + ROUGH_FROM <= it.store.len();
            let Some(entry) = it.open.pop_roughly(is_rough)? else { return Ok(None) };
            if let Some(closed) = self.take(entry.item, entry.estimate)? {
                return Ok(Some((entry.priority, closed)));
            }
        }
    }

    /// Adds a state to the batch, unless it is closed already or no longer wanted.
    #[inline(always)]
    pub(crate) fn close(
        &mut self,
        token: K::Token<S::State>,
        estimate: O::Estimate,
    ) -> Result<(), Halt> {
        self.take(token, estimate)?.map_or(Ok(()), |closed| grow::push(&mut self.it.batch, closed))
    }

    /// Begins a batch with the best open state, and returns its priority.
    #[inline(always)]
    pub(crate) fn close_best(&mut self) -> Result<Option<O::Priority>, Halt> {
        let Some((priority, closed)) = self.take_best(false)? else { return Ok(None) };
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
            if !self.it.store.node_of(self.space, &entry.item)?.1.is_flagged() {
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
        // Until then a search is the textbook's. Taking several states spoils its tie-breaking.
        if K::IS_DENSE || self.it.store.len() < WAIT_FROM {
            return Ok(());
        }
        let is_unsorted = self.it.open.floor().is_some();
        for _ in 1..BATCH {
            let Frontier { store, open, .. } = &mut *self.it;
            if let Some(entry) = open.upcoming(BATCH / 2) {
                K::prefetch(&store.table, &entry.item);
            }
            let equal = open.pop_ready_if(|entry| {
                (is_unsorted || entry.priority == priority)
                    && !ends(K::state(&store.table, &entry.item))
            });
            let Some(entry) = equal else { break };
            self.close(entry.item, entry.estimate)?;
        }
        Ok(())
    }

    /// Expands the batch or a part of it. Moves to a hashed store always wait, so that the loop
    /// is compiled in one form only.
    #[inline(always)]
    pub(crate) fn expand(&mut self, budget: &mut Budget<'_, S>) -> Result<(), Halt> {
        self.expand_or(None, !K::IS_DENSE, budget)
    }

    /// Expands the batch, or else a state that is `alone`, which `budget` has counted.
    #[inline(always)]
    pub(super) fn expand_or(
        &mut self,
        alone: Option<ClosedOf<S, O, K>>,
        waits: bool,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt> {
        let mut count = 1;
        if alone.is_none() {
            let wanted = if waits { self.it.batch.len() - self.it.expanded } else { 1 };
            count = budget.admit(wanted, || self.it.usage() + self.order.usage())?;
            if budget.shows_states() {
                let (handle, label) = &self.it.batch[self.it.expanded];
                budget.show_moves::<D>(self.space, self.it.store.state(handle), Some(label.cost));
            }
        }
        if alone.is_some() || !waits {
            let Some(closed) = alone.or_else(|| self.it.batch.pop()) else { return Ok(()) };
            return self.relax(Some(&closed), 1, budget).map(drop);
        }
        self.it.expanded += self.relax(None, count, budget)?;
        if self.it.expanded == self.it.batch.len() {
            self.it.batch.clear();
            self.it.expanded = 0;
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
        let (it, order, space, mut has_key) = (&mut *self.it, &mut *self.order, self.space, false);
        let parents = alone.map_or_else(|| &it.batch[it.expanded..][..count], std::slice::from_ref);
        let done = self.waiting.expand::<S, D, K, _, _>(
            (&mut it.store, space, budget),
            parents,
            alone.is_none(),
            #[inline(always)]
            |budget, parent, (action, next, cost)| {
                refuse_negative(parent, cost).map(|()| (action, budget.class_of(space, next), cost))
            },
            #[inline(always)]
            |budget, (_, parent), view, step, known: Option<Node<S::Cost>>| {
                let Step { state, id, .. } = step;
                let Some(cost) = budget.extend::<D>(parent.cost, step.cost, state) else {
                    return Ok(None);
                };
                if let Some(known) = known {
                    if cost >= known.cost() {
                        if it.wants_all && !S::Cost::ROUNDS {
                            std::hint::cold_path();
                            if cost == known.cost() {
                                it.ancestry.tie(id, parent.id)?;
                            }
                        }
                        return Ok(None);
                    }
                    if known.is_flagged() {
                        // Gains this small beside their moves cannot add up to break a tie.
                        let is_rounding =
                            !it.wants_all && cost.tie_share(known.cost(), step.cost) < 0.5;
                        if is_rounding || !it.reopens {
                            return Ok(None);
                        }
                        it.reopened += 1;
                    }
                }
                let key = budget.key_of(space, state);
                let is_dominated = |other: &Handle<_, K>| {
                    is_no_worse(space, K::viewed(view, &other.0, state), state)
                };
                if key.is_some_and(|key| it.undominated.has(key, cost, is_dominated)) {
                    return Ok(None);
                }
                // An action leads to a state of the class, but not to its canonical form.
                let action = D::forward_action(&step.action).filter(|_| !it.by_class);
                let arrival = action.map(|action| (step.parent, parent.estimate, action));
                let Some(estimate) = order.estimate(Sighting { space, state, arrival })? else {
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
                it.open.push(priority, estimate, step.handle().0)?;
                if let Some(key) = key {
                    has_key = true;
                    it.undominated.insert(key, (step.handle(), cost), |other| {
                        is_no_worse(space, state, K::viewed(view, &other.0, state))
                            .then(|| K::id(space, &other.0))
                    })?;
                }
                Ok(Some(Node::child(parent.id, cost)))
            },
        )?;
        // A state that has been dominated is closed, unless it was reached more cheaply since.
        while has_key && let Some((id, cost)) = it.undominated.displaced.pop() {
            if let Some(node) = it.store.get(id).filter(|node| node.cost() == cost) {
                it.store.set(id, node.flagged());
            }
        }
        Ok(done)
    }

    /// Forgets the paths that overflowed on the way to states that have been reached more cheaply.
    #[inline]
    pub(crate) fn review(&self, budget: &mut Budget<'_, S>) {
        budget.review::<D>(&|state| Some(self.it.store.find(self.space, state)?.1.cost()));
    }
}
