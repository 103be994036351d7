//! A breadth-first search in progress, in either direction.

use std::fmt::Debug;
use std::mem;

use crate::machines::{Tree, Waiting};
use crate::model::{
    Direction, FirstFailure, Halt, StateSpace, is_no_worse, refuse_gains, refuse_known_negative,
    refuse_nan, refuse_negative,
};
use crate::run::Budget;
use crate::storage::{Handle, Layout, Node, NodeId, Storage, Store, Undominated, Usage, grow};

/// What a breadth-first search is for.
pub(super) trait Aim<S: StateSpace> {
    const WANTS_TIES: bool = false;

    /// Sees each state when it is first reached.
    fn reached(&mut self, state: &S::State, id: NodeId) -> Result<(), Halt>;

    /// Sees each further shortest way into a state, if it `WANTS_TIES`.
    fn tied(&mut self, _id: NodeId, _parent: NodeId) -> Result<(), Halt> {
        Ok(())
    }

    /// What the engine holds besides this search.
    fn usage(&self) -> Usage {
        Usage::default()
    }
}

impl<S: StateSpace> Aim<S> for () {
    #[inline(always)]
    fn reached(&mut self, _: &S::State, _: NodeId) -> Result<(), Halt> {
        Ok(())
    }
}

/// Each node's cost is its depth.
#[derive(Debug)]
pub(super) struct Wave<T, K: Layout> {
    pub(super) store: Store<T, Node<u32>, K>,
    pub(super) layer: Vec<Handle<T, K>>,
    next: Vec<Handle<T, K>>,
    undominated: Undominated<T, u8, K>,
    waiting: Waiting<T, (), ()>,
    /// How many states of `layer` have been expanded.
    pub(super) done: usize,
    /// Where the last batch ends. It is finished after a pause, so that slices do what one run does.
    batch_end: usize,
    /// The depth of `layer`.
    pub(super) depth: u32,
    by_class: bool,
}

default_fields!([T, K: Layout] Wave<T, K> {
    store, layer, next, undominated, waiting, done, batch_end, depth, by_class,
});

impl<T: Clone + Debug, K: Layout> Wave<T, K> {
    pub(super) fn usage(&self) -> Usage {
        let handles =
            self.store.handle_usage(self.layer.len() + self.next.len() + self.undominated.len());
        self.store.usage()
            + Usage::of_slice(&self.layer)
            + Usage::of_slice(&self.next)
            + handles
            + self.undominated.usage()
    }

    pub(super) fn tree<'a, S: StateSpace<State = T>>(
        &'a self,
        space: &'a S,
    ) -> Tree<'a, S, u32, K> {
        Tree { store: &self.store, space, by_class: self.by_class }
    }

    /// Whether a search that has found a goal may end here. Under a cap it finishes the layer,
    /// which may prove that no path is within the cap.
    #[inline]
    pub(super) fn may_end<S: StateSpace>(&self, budget: &Budget<'_, S>) -> bool {
        self.done == 0 || (budget.cap().is_none() && self.done == self.batch_end)
    }

    /// Forgets any earlier search, and makes the roots the first layer.
    pub(super) fn start<S: StateSpace<State = T>, D: Direction<S>>(
        &mut self,
        space: &S,
        aim: &mut impl Aim<S>,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt>
    where
        K: Storage<S>,
    {
        if budget.cap().is_some() {
            refuse_gains::<S::Cost>("breadth-first search under a cap")?;
            refuse_known_negative(space)?;
        }
        self.layer.clear();
        self.next.clear();
        self.undominated.clear();
        self.waiting.clear();
        (self.done, self.batch_end, self.depth, self.by_class) =
            (0, 0, 0, budget.settings.symmetry);
        self.store.reset(space)?;
        for root in D::roots(space) {
            if let (id, Err(handle)) =
                self.store.intern(space, budget.class_of(space, root), Node::root(0))?
            {
                aim.reached(self.store.state(&handle), id)?;
                grow::push(&mut self.layer, handle)?;
            }
        }
        Ok(())
    }

    /// How many states of the layer to expand together.
    #[inline(always)]
    pub(super) fn batch_size(&self) -> usize {
        match self.batch_end - self.done {
            0 => self.store.batch_size().min(self.layer.len() - self.done),
            unfinished => unfinished,
        }
    }

    /// Expands one state of the layer, or up to `most` in a large search, and goes on to the next
    /// layer after the last. That is empty once every state has been expanded, or the cap has been
    /// passed.
    #[inline(always)]
    pub(super) fn step<S: StateSpace<State = T>, D: Direction<S>, Y: Aim<S>>(
        &mut self,
        space: &S,
        most: usize,
        aim: &mut Y,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt>
    where
        K: Storage<S>,
    {
        let first = self.done;
        if K::defers(&self.store.table, !Y::WANTS_TIES) {
            self.batch_end = first + self.batch_size().min(most);
            let count = budget.admit(self.batch_end - first, || self.usage() + aim.usage())?;
            self.done += self.expand::<S, D, Y>(space, (count, true), aim, budget)?;
        } else {
            budget.expand(1, || self.usage() + aim.usage())?;
            self.expand::<S, D, Y>(space, (1, false), aim, budget)?;
            (self.done, self.batch_end) = (first + 1, first + 1);
        }
        if budget.cap().is_some() {
            self.price::<S, D>(space, first, budget)?;
        }
        if self.done == self.layer.len() {
            mem::swap(&mut self.layer, &mut self.next);
            self.next.clear();
            (self.done, self.batch_end, self.depth) = (0, 0, self.depth + 1);
        }
        Ok(())
    }

    /// Stores the new states that up to `count` more of the layer lead to, and says how many did.
    #[inline(always)]
    fn expand<S: StateSpace<State = T>, D: Direction<S>, Y: Aim<S>>(
        &mut self,
        space: &S,
        (count, waits): (usize, bool),
        aim: &mut Y,
        budget: &mut Budget<'_, S>,
    ) -> Result<usize, Halt>
    where
        K: Storage<S>,
    {
        let Self { store, layer, next, undominated, waiting, .. } = self;
        let (parents, depth) = (&layer[self.done..][..count], self.depth + 1);
        if budget.shows_states() {
            budget.show_moves::<D>(space, store.state(&parents[0]), None);
        }
        waiting.expand::<S, D, K, _, _>(
            (store, space, budget),
            parents,
            waits,
            #[inline(always)]
            |budget, parent, (_, next, cost)| {
                refuse_nan(parent, cost).map(|()| ((), budget.class_of(space, next), ()))
            },
            #[inline(always)]
            |budget, parent, view, step, known: Option<Node<u32>>| {
                let parent = || K::id(space, &parent.0);
                if let Some(node) = known {
                    return if Y::WANTS_TIES && node.cost() == depth {
                        aim.tied(step.id, parent()).map(|()| None)
                    } else {
                        Ok(None)
                    };
                }
                // A state that is no deeper may be dearer, so under a cap none is dropped for it.
                if budget.cap().is_none()
                    && let Some(key) = budget.key_of(space, step.state)
                {
                    if undominated.has(key, 0, |other| {
                        is_no_worse(space, K::viewed(view, &other.0, step.state), step.state)
                    }) {
                        return Ok(None);
                    }
                    let is_beaten = |other: &Handle<T, K>| {
                        is_no_worse(space, step.state, K::viewed(view, &other.0, step.state))
                    };
                    undominated.insert(key, (step.handle(), 0), |other| {
                        is_beaten(other).then_some(step.id)
                    })?;
                    undominated.displaced.clear();
                }
                aim.reached(step.state, step.id)?;
                grow::push(next, step.handle())?;
                Ok(Some(Node::child(parent(), depth)))
            },
        )
    }

    /// Tells the budget what the moves into the next layer cost, for the states just expanded.
    /// Asking the model again keeps costs out of the loop of a search without a cap.
    #[cold]
    #[inline(never)]
    fn price<S: StateSpace<State = T>, D: Direction<S>>(
        &mut self,
        space: &S,
        first: usize,
        budget: &mut Budget<'_, S>,
    ) -> Result<(), Halt>
    where
        K: Storage<S>,
    {
        let mut failure = FirstFailure::default();
        for state in self.layer[first..self.done].iter().map(|handle| self.store.state(handle)) {
            D::cold_moves(space, state, &mut |_, next, step| {
                failure.note(refuse_negative(state, step));
                let next = budget.class_of(space, next);
                if self.store.find(space, &next).is_none_or(|(_, node)| node.cost() > self.depth) {
                    budget.note_step(step);
                }
            });
        }
        if self.done == self.layer.len() && budget.finish_layer() {
            self.next.clear();
        }
        failure.into_result()
    }
}
