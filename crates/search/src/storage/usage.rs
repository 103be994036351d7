//! Counting memory.

use std::ops::Add;

/// What an engine holds at one moment. Add up the usage of its stores and queues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub(crate) states: usize,
    pub(crate) bytes: usize,
    /// A growth that is about to happen. A limit counts it, so that it cannot be passed.
    pub(crate) soon: usize,
}

impl Usage {
    /// The usage of something that holds `states` states in `bytes` bytes.
    #[inline]
    pub fn new(states: usize, bytes: usize) -> Self {
        Self { states, bytes, soon: 0 }
    }

    /// The usage of a list that only refers to states held elsewhere.
    pub fn of_slice<T>(items: &[T]) -> Self {
        Self::new(0, size_of_val(items))
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.states
    }

    /// The bytes that are held, or are about to be.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes.saturating_add(self.soon)
    }

    #[inline]
    pub(crate) fn larger(self, other: Self) -> Self {
        Self::new(self.states.max(other.states), self.bytes.max(other.bytes))
    }
}

impl Add for Usage {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            states: self.states.saturating_add(other.states),
            bytes: self.bytes.saturating_add(other.bytes),
            soon: self.soon + other.soon,
        }
    }
}
