//! The store as engines see it, whatever its layout.

use std::fmt;
use std::hash::Hash;

use smallvec::SmallVec;

use crate::model::{Halt, StateSpace, StopReason};
use crate::storage::{Handle, Hashed, Layout, NodeId, Storage, Usage, hash};

/// A map from states `T` to nodes `N`, built for search.
///
/// Methods that store something fail with a stop if memory or ids run out, and with
/// [`Error::IndexOutOfRange`](crate::Error::IndexOutOfRange) for a faulty index. After a failure,
/// [`reset`](Self::reset) the store before using it again.
pub struct Store<T, N, K: Layout = Hashed> {
    pub(crate) table: K::Table<T, N>,
}

default_fields!([T, N, K: Layout] Store<T, N, K> { table });

debug_fields!([T, N, K: Layout] Store<T, N, K>, len());

impl<T, N> Store<T, N, Hashed> {
    /// Each state and its node, in the order in which they were stored.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&T, &N)> {
        self.table.entries().iter().map(|(state, node)| (state, node))
    }

    /// The state with this id.
    #[inline]
    pub(crate) fn state_of(&self, id: NodeId) -> &T {
        &self.table.entries()[id.index()].0
    }

    /// Starts fetching what a lookup of each of `states` will read. In a store that is larger than
    /// the cache, call it with a few dozen states before inserting them.
    pub fn anticipate(&self, states: &[T])
    where
        T: Hash,
    {
        states.iter().for_each(|state| self.table.prefetch(hash(state) as u32));
        for state in states {
            self.table.prefetch_entry(hash(state) as u32);
        }
    }
}

impl<T, N, K: Layout> Store<T, N, K> {
    /// An empty store. A dense one needs a [`reset`](Self::reset) before its first use.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of states stored.
    #[inline]
    pub fn len(&self) -> usize {
        K::len(&self.table)
    }

    /// Whether no state is stored.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What the store holds, for the [`Budget`](crate::Budget).
    pub fn usage(&self) -> Usage {
        K::usage(&self.table)
    }

    /// The heap memory behind `count` handles.
    pub(crate) fn handle_usage(&self, count: usize) -> Usage {
        Usage::new(0, count.saturating_mul(K::token_heap(&self.table)))
    }

    /// How many states are best given to an [`Expander`](crate::stores::Expander) at once: more as the
    /// search grows, so that the few expansions too many at its end never matter.
    #[inline(always)]
    pub fn batch_size(&self) -> usize {
        1 + (self.len() / if K::IS_DENSE { 32 } else { 768 }).min(31)
    }

    /// The state behind a handle.
    ///
    /// # Panics
    ///
    /// May panic if the handle is from another store, or from before a reset.
    #[inline(always)]
    pub fn state<'a>(&'a self, handle: &'a Handle<T, K>) -> &'a T {
        K::state(&self.table, &handle.0)
    }

    /// Replaces the node of a stored state.
    #[inline(always)]
    pub fn set(&mut self, id: NodeId, node: N) {
        K::set(&mut self.table, id, node);
    }
}

impl<T: Clone + fmt::Debug, N: Copy, K: Layout> Store<T, N, K> {
    /// The token of the state with this id. A store that keeps no states must be given it.
    pub(crate) fn token(&self, id: NodeId, state: Option<&T>) -> Option<K::Token<T>> {
        let kept = K::entries(&self.table).and_then(|entries| entries.get(id.index()));
        Some(K::token(id, state.or(kept.map(|entry| &entry.0))?))
    }

    /// The node with this id.
    #[inline(always)]
    pub fn get(&self, id: NodeId) -> Option<N> {
        K::node(&self.table, id)
    }

    /// Empties the store and fits it to `space`. It keeps its allocations.
    pub fn reset<S: StateSpace<State = T>>(&mut self, space: &S) -> Result<(), Halt>
    where
        K: Storage<S>,
    {
        K::reset(&mut self.table, space)
    }

    /// The id and the node of `state`, if it is stored.
    #[inline(always)]
    pub fn find<S: StateSpace<State = T>>(&self, space: &S, state: &T) -> Option<(NodeId, N)>
    where
        K: Storage<S>,
    {
        K::find(&self.table, space, state)
    }

    /// The id and the node behind a handle.
    #[inline(always)]
    pub fn node<S: StateSpace<State = T>>(
        &self,
        space: &S,
        handle: &Handle<T, K>,
    ) -> Result<(NodeId, N), Halt>
    where
        K: Storage<S>,
    {
        self.node_of(space, &handle.0)
    }

    #[inline(always)]
    pub(crate) fn node_of<S: StateSpace<State = T>>(
        &self,
        space: &S,
        token: &K::Token<T>,
    ) -> Result<(NodeId, N), Halt>
    where
        K: Storage<S>,
    {
        let id = K::id(space, token);
        self.get(id)
            .map(|node| (id, node))
            .ok_or_else(|| Halt::replay(&K::state(&self.table, token).clone()))
    }

    /// Stores `state` with `node` and returns its handle, unless it is stored already.
    #[inline]
    pub fn insert<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        state: T,
        node: N,
    ) -> Result<Option<Handle<T, K>>, Halt>
    where
        K: Storage<S>,
    {
        Ok(self.intern(space, state, node)?.1.err())
    }

    /// The id of `state`, with its node if it had one, or else with the handle that it now has.
    #[inline(always)]
    pub(crate) fn intern<S: StateSpace<State = T>>(
        &mut self,
        space: &S,
        state: T,
        node: N,
    ) -> Result<(NodeId, Result<N, Handle<T, K>>), Halt>
    where
        K: Storage<S>,
    {
        self.intern_by(K::key(space, &state), space, state, node)
    }

    /// As [`intern`](Self::intern), given the `key` that a probe for `state` gave.
    #[inline(always)]
    pub(crate) fn intern_by<S: StateSpace<State = T>>(
        &mut self,
        key: usize,
        space: &S,
        state: T,
        node: N,
    ) -> Result<(NodeId, Result<N, Handle<T, K>>), Halt>
    where
        K: Storage<S>,
    {
        let mut found = (NodeId(0), Ok(node));
        K::offer(
            &mut self.table,
            space,
            (key, None),
            state,
            #[inline(always)]
            |_, state, id, known| {
                found = (id, known.ok_or_else(|| Handle(K::token(id, state))));
                Ok(known.is_none().then_some(node))
            },
        )?;
        Ok(found)
    }

    /// The ids from `from` back to its root.
    pub(crate) fn chain(
        &self,
        from: NodeId,
        parent_of: impl Fn(N) -> Option<NodeId>,
    ) -> Result<SmallVec<[NodeId; 32]>, Halt> {
        let mut chain = SmallVec::new();
        let mut next = Some(from);
        while let Some(id) = next {
            let node = self.get(id).filter(|_| chain.len() < self.len());
            next = parent_of(node.ok_or_else(|| Halt::replay(&id))?);
            chain.try_reserve(1).map_err(|_| StopReason::Allocation)?;
            chain.push(id);
        }
        Ok(chain)
    }
}
