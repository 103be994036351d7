//! The store for an indexed space: an array of nodes, and a bit that says which are in use.

use std::borrow::Borrow;
use std::mem::MaybeUninit;

use super::layout::{RawLayout, RawStorage};
use crate::model::{Halt, Indexed, StopReason};
use crate::storage::{Layout, NodeId, Storage, Usage, Witness, grow};

/// The [`Layout`] for an [`Indexed`] space of up to 2,147,483,646 indexes.
///
/// An index costs its node's size and one bit. States are not kept at all: they travel in the
/// queue, and a path is replayed from its indexes. A search pays only for the part that it touches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dense;

const PAGE: usize = 4096;

/// The invariant behind the `unsafe`: `nodes[i]` has been written if bit `i` of `used` is set.
#[derive(Debug)]
pub struct Array<N> {
    nodes: Vec<MaybeUninit<N>>,
    used: Vec<u64>,
    /// The words of `used` that are not zero, so that a reset costs only what the search touched.
    touched: Vec<u32>,
    len: usize,
    largest_heap: usize,
    witness: Witness,
}

default_fields!([N] Array<N> { nodes, used, touched, len, largest_heap, witness });

#[allow(unsafe_code, reason = "filling the array would make a short query cost the whole space")]
impl<N> Array<N> {
    /// Spares a space of the library's own the watch for two states with one index.
    pub(crate) fn trust_indexes(&mut self) {
        self.witness = Witness::absent();
    }

    fn reset(&mut self, count: usize) -> Result<(), Halt> {
        for word in self.touched.drain(..) {
            self.used[word as usize] = 0;
        }
        self.nodes.clear();
        self.witness.clear();
        (self.len, self.largest_heap) = (0, 0);
        if count >= NodeId::LIMIT {
            return Err(StopReason::NodeIds.into());
        }
        if self.used.len() * 64 < count {
            self.used = bytemuck::allocation::try_zeroed_vec(count.div_ceil(64))
                .map_err(|()| StopReason::Allocation)?;
        }
        if self.nodes.capacity() < count {
            grow::reserve(&mut self.nodes, count)?;
        }
        // SAFETY: there is the capacity, and a `MaybeUninit` needs no initialising.
        unsafe { self.nodes.set_len(count) };
        Ok(())
    }

    /// Whether `index` has a node and one of these `bits` of its word, or `None` if it is out of range.
    #[inline(always)]
    fn is_used(&self, index: usize, bits: u64) -> Option<bool> {
        // SAFETY: `reset` gives `used` a bit for each node.
        let word =
            (index < self.nodes.len()).then(|| unsafe { self.used.get_unchecked(index / 64) })?;
        Some((word & bits) >> (index % 64) & 1 != 0)
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Option<N>
    where
        N: Copy,
    {
        // SAFETY: only `offer` sets a bit, after it has written the node, and `reset` clears
        // every bit before it gives up the nodes.
        self.is_used(index, !0)?.then(|| unsafe { self.nodes[index].assume_init() })
    }

    /// Shows `decide` the node of `state`, which has this `index`, and stores what it returns.
    #[inline(always)]
    fn offer<S: Indexed>(
        &mut self,
        space: &S,
        index: usize,
        state: S::State,
        decide: impl FnOnce(Option<N>, &S::State) -> Result<Option<N>, Halt>,
    ) -> Result<(), Halt>
    where
        N: Copy,
    {
        self.witness.see(index, &state)?;
        let count = self.nodes.len();
        let Some(place) = self.nodes.get_mut(index) else {
            return Err(Halt::index(&state.clone(), index, count));
        };
        // SAFETY: as in `is_used`.
        let word = unsafe { self.used.get_unchecked_mut(index / 64) };
        // SAFETY: as in `get`.
        let known = (*word >> (index % 64) & 1 != 0).then(|| unsafe { place.assume_init() });
        let Some(node) = decide(known, &state)? else { return Ok(()) };
        place.write(node);
        if known.is_none() {
            if *word == 0 {
                grow::push(&mut self.touched, (index / 64) as u32)?;
            }
            *word |= 1 << (index % 64);
            self.len += 1;
            self.largest_heap = self.largest_heap.max(space.heap_bytes(&state));
        }
        Ok(())
    }
}

impl Layout for Dense {}
impl<S: Indexed> Storage<S> for Dense {}

impl RawLayout for Dense {
    type Table<T, N> = Array<N>;
    type Token<T> = T;
    const IS_DENSE: bool = true;
    type View<T, N> = ();
    #[inline(always)]
    fn token<T: Clone>(_: NodeId, state: &T) -> T {
        state.clone()
    }

    #[inline(always)]
    fn copy<T: Clone>(state: &T) -> T {
        state.clone()
    }

    #[inline(always)]
    fn state<'a, T, N>(_: &'a Array<N>, state: &'a T) -> &'a T {
        state
    }

    #[inline(always)]
    fn viewed<'a, T, N>((): &'a Self::View<T, N>, state: &'a T, _: &'a T) -> &'a T {
        state
    }

    #[inline(always)]
    fn detached<'a, T: Clone, N>(_: &Array<N>, state: &'a T) -> impl Borrow<T> + use<'a, T, N> {
        state
    }

    fn entries<T, N>(_: &Array<N>) -> Option<&[(T, N)]> {
        None
    }

    #[inline(always)]
    fn node<T, N: Copy>(array: &Array<N>, id: NodeId) -> Option<N> {
        array.get(id.index())
    }

    #[inline(always)]
    fn set<T, N>(array: &mut Array<N>, id: NodeId, node: N) {
        if let Some(place) = array.nodes.get_mut(id.index()) {
            place.write(node);
        }
    }

    #[inline(always)]
    fn len<T, N>(array: &Array<N>) -> usize {
        array.len
    }

    fn usage<T, N>(array: &Array<N>) -> Usage {
        // The system supplies a page when it is first written, so untouched ones cost nothing.
        let whole = grow::bytes(&array.nodes) + array.nodes.len().div_ceil(8);
        let touched = array.touched.len().saturating_mul(2 * PAGE + 64 * size_of::<N>());
        Usage::new(array.len, whole.min(touched) + grow::bytes(&array.touched))
    }

    fn token_heap<T, N>(array: &Array<N>) -> usize {
        if std::mem::needs_drop::<T>() { array.largest_heap } else { 0 }
    }

    #[inline(always)]
    fn prefetch<T, N>(_: &Array<N>, _: &T) {}
}

impl<S: Indexed> RawStorage<S> for Dense {
    fn reset<N>(array: &mut Array<N>, space: &S) -> Result<(), Halt> {
        array.reset(space.index_count())
    }

    #[inline(always)]
    fn id(space: &S, state: &S::State) -> NodeId {
        NodeId(space.index(state) as u32)
    }

    fn index_count(space: &S) -> usize {
        space.index_count()
    }

    #[inline]
    fn is<N>(_: &Array<N>, space: &S, id: NodeId, state: &S::State) -> bool {
        space.index(state) == id.index()
    }

    #[inline(always)]
    fn find<N: Copy>(array: &Array<N>, space: &S, state: &S::State) -> Option<(NodeId, N)> {
        let index = space.index(state);
        array.get(index).map(|node| (NodeId(index as u32), node))
    }

    #[inline(always)]
    fn offer<N: Copy>(
        array: &mut Array<N>,
        space: &S,
        (key, _): (usize, Option<u32>),
        state: S::State,
        decide: impl FnOnce(
            &Self::View<S::State, N>,
            &S::State,
            NodeId,
            Option<N>,
        ) -> Result<Option<N>, Halt>,
    ) -> Result<(), Halt> {
        array.offer(
            space,
            key,
            state,
            #[inline(always)]
            |known, state| decide(&(), state, NodeId(key as u32), known),
        )
    }

    #[inline(always)]
    fn defers<N>(_: &Array<N>, only_new: bool) -> bool {
        // Most moves then lead to known states, and are dropped without a branch to mispredict.
        only_new
    }

    #[inline(always)]
    fn probe<N>(array: &Array<N>, space: &S, state: &S::State) -> Result<(u32, bool), Halt> {
        let index = space.index(state);
        let Some(is_used) = array.is_used(index, array.witness.unwatched) else {
            return Err(Halt::index(&state.clone(), index, array.nodes.len()));
        };
        Ok((index as u32, is_used))
    }

    #[inline(always)]
    fn key(space: &S, state: &S::State) -> usize {
        space.index(state)
    }
}
