//! The store for any space, which keeps its states in a hash table.

use std::borrow::Borrow;
use std::hash::Hash;
use std::mem::needs_drop;

use super::layout::{RawLayout, RawStorage};
use crate::model::{Halt, StateSpace};
use crate::storage::{Layout, NodeId, Storage, Table, Usage, hash, prefetch};

/// The [`Layout`] for any space, and the default. A state costs its own size, its node's, and 6 to
/// 14 bytes of hash table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hashed;

/// Below this many states the table is in cache, and making moves wait only costs.
pub(crate) const WAIT_FROM: usize = 24 << 10;
/// Below this many the arena still is.
const FETCH_ENTRIES_FROM: usize = 1 << 17;

impl Layout for Hashed {}
impl<S: StateSpace> Storage<S> for Hashed {}

impl RawLayout for Hashed {
    type Table<T, N> = Table<T, N>;
    /// A plain number, so that the queues of all spaces are one type, and are compiled once.
    type Token<T> = u32;
    const IS_DENSE: bool = false;
    type View<T, N> = [(T, N)];
    #[inline(always)]
    fn token<T: Clone>(id: NodeId, _: &T) -> u32 {
        id.0
    }

    #[inline(always)]
    fn copy<T: Clone>(id: &u32) -> u32 {
        *id
    }

    #[inline(always)]
    fn state<'a, T, N>(table: &'a Table<T, N>, &id: &'a u32) -> &'a T {
        &table.entries()[id as usize].0
    }

    #[inline(always)]
    fn viewed<'a, T, N>(entries: &'a Self::View<T, N>, &id: &'a u32, or: &'a T) -> &'a T {
        entries.get(id as usize).map_or(or, |entry| &entry.0)
    }

    #[inline(always)]
    fn detached<'a, T: Clone, N>(
        table: &Table<T, N>,
        &id: &'a u32,
    ) -> impl Borrow<T> + use<'a, T, N> {
        table.entries()[id as usize].0.clone()
    }

    fn entries<T, N>(table: &Table<T, N>) -> Option<&[(T, N)]> {
        Some(table.entries())
    }

    #[inline]
    fn kept_id<T: Hash + Eq, N>(table: &Table<T, N>, state: &T) -> Option<NodeId> {
        table.find(hash(state) as u32, state).ok().map(|id| NodeId(id as u32))
    }

    #[inline(always)]
    fn node<T, N: Copy>(table: &Table<T, N>, id: NodeId) -> Option<N> {
        table.entries().get(id.index()).map(|entry| entry.1)
    }

    #[inline(always)]
    fn set<T, N>(table: &mut Table<T, N>, id: NodeId, node: N) {
        if let Some(place) = table.node_mut(id.index()) {
            *place = node;
        }
    }

    #[inline(always)]
    fn len<T, N>(table: &Table<T, N>) -> usize {
        table.entries().len()
    }

    fn usage<T, N>(table: &Table<T, N>) -> Usage {
        table.usage()
    }

    fn token_heap<T, N>(_: &Table<T, N>) -> usize {
        0
    }

    #[inline(always)]
    fn prefetch<T, N>(table: &Table<T, N>, &id: &u32) {
        prefetch(table.entries(), id as usize);
    }
}

impl<S: StateSpace> RawStorage<S> for Hashed {
    fn reset<N>(table: &mut Table<S::State, N>, _: &S) -> Result<(), Halt> {
        table.clear()
    }

    #[inline(always)]
    fn id(_: &S, &id: &u32) -> NodeId {
        NodeId(id)
    }

    #[inline]
    fn is<N>(table: &Table<S::State, N>, _: &S, id: NodeId, state: &S::State) -> bool {
        table.entries().get(id.index()).is_some_and(|entry| entry.0 == *state)
    }

    #[inline]
    fn find<N: Copy>(table: &Table<S::State, N>, _: &S, state: &S::State) -> Option<(NodeId, N)> {
        let id = table.find(hash(state) as u32, state).ok()?;
        Some((NodeId(id as u32), table.entries()[id].1))
    }

    #[inline(always)]
    fn offer<N: Copy>(
        table: &mut Table<S::State, N>,
        space: &S,
        (key, hint): (usize, Option<u32>),
        state: S::State,
        decide: impl FnOnce(
            &Self::View<S::State, N>,
            &S::State,
            NodeId,
            Option<N>,
        ) -> Result<Option<N>, Halt>,
    ) -> Result<(), Halt> {
        table.offer(space, (key as u32, hint), state, decide)
    }

    #[inline(always)]
    fn defers<N>(table: &Table<S::State, N>, _: bool) -> bool {
        // Moves that do not wait need a copy of their parent, which heap data makes dear.
        needs_drop::<S::State>() || table.entries().len() >= WAIT_FROM
    }

    #[inline(always)]
    fn probe<N>(table: &Table<S::State, N>, _: &S, state: &S::State) -> Result<(u32, bool), Halt> {
        let key = hash(state) as u32;
        table.prefetch(key);
        Ok((key, false))
    }

    #[inline(always)]
    fn advance<'a, N>(table: &Table<S::State, N>, keys: impl Iterator<Item = (u32, &'a mut u32)>) {
        if needs_drop::<S::State>() || table.entries().len() >= FETCH_ENTRIES_FROM {
            keys.for_each(|(key, hint)| *hint = table.prefetch_entry(key));
        }
    }

    #[inline(always)]
    fn key(_: &S, state: &S::State) -> usize {
        hash(state) as usize
    }
}
