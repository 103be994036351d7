//! The table that a fold leaves.

use std::fmt::Debug;

use crate::model::StateSpace;
use crate::storage::{Hashed, Layout, Storage, Store};

/// The value `V` of each state `T` that a [`Fold`](crate::Fold) visited.
#[derive(Debug)]
pub struct Folded<T, V, K: Layout = Hashed> {
    /// The place of each state's value, since a value need not be `Copy`.
    pub(super) places: Store<T, Option<u32>, K>,
    pub(super) values: Vec<V>,
    pub(super) starts: Vec<u32>,
}

impl<T: Clone + Debug, V, K: Layout> Folded<T, V, K> {
    /// The value of each distinct start, in their order.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = &V> {
        self.starts.iter().map(|&place| &self.values[place as usize])
    }

    /// The value of `state`, or `None` if the fold did not visit it.
    pub fn get<S: StateSpace<State = T>>(&self, space: &S, state: &T) -> Option<&V>
    where
        K: Storage<S>,
    {
        self.values.get(self.places.find(space, state)?.1? as usize)
    }

    /// The number of states visited.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether the space has no start.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub(super) fn into_starts(mut self) -> Vec<V> {
        // Taken from the back, no value that is still wanted is moved.
        let mut ranks: Vec<_> = self.starts.into_iter().zip(0..).collect();
        ranks.sort_unstable();
        let mut taken: Vec<_> = ranks.iter().map(|_| None).collect();
        for (place, rank) in ranks.into_iter().rev() {
            taken[rank] = Some(self.values.swap_remove(place as usize));
        }
        taken.into_iter().flatten().collect()
    }
}

impl<T, V> Folded<T, V> {
    /// Each state and its value, in the order in which the fold first met them.
    pub fn iter(&self) -> impl Iterator<Item = (&T, &V)> {
        self.places
            .iter()
            .filter_map(|(state, &place)| Some((state, &self.values[place? as usize])))
    }
}
