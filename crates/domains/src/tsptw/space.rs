//! Partial timed tours as a state space.

use std::fmt;

use search::StateSpace;

use super::charges::Charges;
use super::times::Times;
use super::windows::Window;
use crate::set::Set;
use crate::text::check_count;
use crate::{Decimal, Error};

/// A partial tour: the node that it is at, since when, and the nodes that it has yet to enter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State<const WORDS: usize = 2> {
    pub(super) to_enter: Set<WORDS>,
    /// The time above a byte for the node.
    clock: u64,
}

impl<const WORDS: usize> State<WORDS> {
    #[inline]
    fn new(node: usize, time: u64, to_enter: Set<WORDS>) -> Self {
        Self { to_enter, clock: time << 8 | node as u64 }
    }

    /// The current node, from 0.
    #[inline]
    pub fn node(self) -> usize {
        usize::from(self.clock as u8)
    }

    /// The nodes that the tour has yet to enter, as a value to compare or to hash.
    #[inline]
    pub fn to_enter(self) -> [u64; WORDS] {
        self.to_enter.0
    }

    /// The time of arrival, or of the window's opening if that is later.
    #[inline]
    pub fn time(self) -> u64 {
        self.clock >> 8
    }

    /// The nodes yet to be entered. The depot is among them until the tour has returned.
    pub fn remaining(self) -> impl Iterator<Item = usize> {
        self.to_enter.iter()
    }
}

impl<const WORDS: usize> fmt::Debug for State<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State")
            .field("node", &self.node())
            .field("time", &self.time())
            .field("remaining", &self.remaining().collect::<Vec<_>>())
            .finish()
    }
}

/// The space of tours that leave node 0 when it opens, enter every other node once, and return.
///
/// An action is the node entered, so the last one is 0, and its cost is the travel time. Arriving
/// early means waiting, which costs nothing. A move after which some window is out of reach is left
/// out. Of two tours at one node with the same nodes to go, the earlier dominates.
///
/// A state has 64 nodes in each of its `WORDS`, so more than 128 nodes need a `Tsptw<4>`. It parses
/// as [`Times`] does.
#[derive(Clone, PartialEq, Eq)]
pub struct Tsptw<const WORDS: usize = 2> {
    times: Times,
    windows: Vec<Window<WORDS>>,
    pub(super) charges: Charges,
}

impl Tsptw {
    /// The instance of [`Times::new`].
    ///
    /// # Errors
    ///
    /// Those of [`Times::new`], and if there are more than 128 nodes.
    pub fn new(
        windows: &[(u64, u64)],
        travel: impl FnMut(usize, usize) -> u64,
    ) -> Result<Self, Error> {
        Self::with_times(Times::new(windows, travel)?)
    }
}

impl<const WORDS: usize> Tsptw<WORDS> {
    /// The most nodes that its states hold.
    pub const CAPACITY: usize = 64 * WORDS;

    /// The tours that keep `times`.
    ///
    /// # Errors
    ///
    /// If there are more nodes than its [`CAPACITY`](Self::CAPACITY).
    pub fn with_times(times: Times) -> Result<Self, Error> {
        check_count("the number of nodes", times.nodes(), Self::CAPACITY)?;
        let windows = Window::all(&times);
        Ok(Self { charges: Charges::new(&windows, &times.travel), times, windows })
    }

    /// The number of nodes, the depot among them.
    #[inline]
    pub fn nodes(&self) -> usize {
        self.windows.len()
    }

    /// The decimal places of the file's times. With 2, times and costs count hundredths.
    pub fn decimals(&self) -> u32 {
        self.times.places
    }

    /// `state` in the file's units, as `at 3, time 41.5, 5 to go`.
    pub fn show(&self, state: &State<WORDS>) -> String {
        let time = Decimal::new(state.time(), self.times.places);
        format!("at {}, time {time}, {} to go", state.node(), state.to_enter.len())
    }
}

impl<const WORDS: usize> fmt::Debug for Tsptw<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tsptw").field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}

impl<const WORDS: usize> StateSpace for Tsptw<WORDS> {
    type State = State<WORDS>;
    type Action = usize;
    type Cost = u64;

    fn starts(&self) -> impl IntoIterator<Item = State<WORDS>> {
        [State::new(0, self.windows[0].earliest, (0..self.nodes()).collect())]
    }

    #[inline]
    fn is_goal(&self, state: &State<WORDS>) -> bool {
        state.to_enter.is_empty()
    }

    #[inline]
    fn successors(&self, state: &State<WORDS>, mut emit: impl FnMut(usize, State<WORDS>, u64)) {
        let (here, to_enter) = (state.node(), state.to_enter);
        let travel = &self.times.travel[here * self.nodes()..][..self.nodes()];
        let leaves = state.time() + self.windows[here].service;
        (to_enter & self.windows[here].next).for_each(
            #[inline(always)]
            |node| {
                let (window, rest) = (&self.windows[node], to_enter.toggled(node));
                if !(rest & window.before).is_empty() {
                    return;
                }
                let time = (leaves + travel[node]).max(window.earliest);
                if time <= window.latest && (rest & window.missed_from(time)).is_empty() {
                    emit(node, State::new(node, time, rest), travel[node]);
                }
            },
        );
    }

    #[inline]
    fn stage(&self, state: &State<WORDS>) -> Option<usize> {
        Some(self.nodes() - state.to_enter.len())
    }

    /// The nodes to go, and the current one.
    #[inline]
    fn dominance_key(&self, state: &State<WORDS>) -> Option<impl std::hash::Hash + Eq> {
        Some((state.to_enter, state.node() as u8))
    }

    #[inline]
    fn dominates(&self, a: &State<WORDS>, b: &State<WORDS>) -> bool {
        a.time() <= b.time()
    }
}
