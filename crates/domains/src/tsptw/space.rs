//! Partial timed tours as a state space.

use std::fmt;

use search::StateSpace;

use super::bound::Charges;
use super::windows::Window;
use crate::Error;
use crate::decimal::Fixed;
use crate::error::check_count;
use crate::word::members;

/// The most nodes, the depot among them.
pub const MAX_NODES: usize = 128;

/// The greatest time, in units of an instance's last decimal place. No sum of a tour overflows.
pub const MAX_TIME: u64 = (1 << 56) - 1;

/// The bit of node 0, where a tour begins and ends.
pub(super) const DEPOT: u128 = 1;

/// A partial tour: the node that it is at, since when, and the nodes that it has yet to enter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// Two words, since the alignment of a `u128` would add a third to the state's size.
    to_enter: [u64; 2],
    /// The time above a byte for the node.
    clock: u64,
}

impl State {
    #[inline]
    fn new(node: usize, time: u64, to_enter: u128) -> Self {
        Self {
            to_enter: [to_enter as u64, (to_enter >> 64) as u64],
            clock: time << 8 | node as u64,
        }
    }

    /// The current node, from 0.
    #[inline]
    pub fn node(self) -> usize {
        self.clock as usize % MAX_NODES
    }

    /// The time of arrival, or of the window's opening if that is later.
    #[inline]
    pub fn time(self) -> u64 {
        self.clock >> 8
    }

    /// The nodes yet to be entered. The depot is among them until the tour has returned.
    pub fn remaining(self) -> impl Iterator<Item = usize> {
        nodes_of(self.to_enter())
    }

    #[inline]
    pub(super) fn is_to_enter(self, node: usize) -> bool {
        self.to_enter[node / 64 % 2] >> (node % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn to_enter(self) -> u128 {
        u128::from(self.to_enter[1]) << 64 | u128::from(self.to_enter[0])
    }
}

pub(super) fn nodes_of(set: u128) -> impl Iterator<Item = usize> {
    members(set as u64).chain(members((set >> 64) as u64).map(|node| node + 64))
}

impl fmt::Debug for State {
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
/// out. Of two tours at one node with the same nodes to go, the earlier [dominates](Dominance).
///
/// It parses from the number of nodes, the matrix of travel times, and each node's earliest and
/// latest time. `#` begins a comment. Decimals are exact: see [`decimals`](Self::decimals).
#[derive(Clone, PartialEq, Eq)]
pub struct Tsptw {
    /// The travel times, row by row.
    times: Vec<u64>,
    windows: Vec<Window>,
    pub(super) charges: Charges,
    pub(super) places: u32,
}

impl Tsptw {
    /// The instance with an earliest and a latest time for each node, and `travel(from, to)`
    /// between two of them, numbered from 0. A detour may be quicker than the direct way.
    ///
    /// # Errors
    ///
    /// Unless there are from 1 to [`MAX_NODES`] nodes, and no time is above [`MAX_TIME`].
    pub fn new(
        windows: &[(u64, u64)],
        mut travel: impl FnMut(usize, usize) -> u64,
    ) -> Result<Self, Error> {
        let nodes = check_count("the number of nodes", windows.len(), MAX_NODES)?;
        Self::from_matrix(
            windows,
            (0..nodes * nodes).map(|at| travel(at / nodes, at % nodes)).collect(),
        )
    }

    pub(super) fn from_matrix(given: &[(u64, u64)], times: Vec<u64>) -> Result<Self, Error> {
        let ends = given.iter().map(|&(earliest, latest)| earliest.max(latest));
        if let Some(time) = ends.chain(times.iter().copied()).find(|&time| time > MAX_TIME) {
            return Err(Error::limit("a time", time, MAX_TIME));
        }
        let windows = Window::all(given, &times);
        Ok(Self { charges: Charges::new(&windows, &times), times, windows, places: 0 })
    }

    /// The number of nodes, the depot among them.
    #[inline]
    pub fn nodes(&self) -> usize {
        self.windows.len()
    }

    /// The decimal places of the file's times. With 2, times and costs count hundredths.
    pub fn decimals(&self) -> u32 {
        self.places
    }

    /// `state` in the file's units, as `at 3, time 41.5, 5 to go`.
    pub fn show(&self, state: &State) -> String {
        let time = Fixed(state.time().into(), self.places);
        format!("at {}, time {time}, {} to go", state.node(), state.to_enter().count_ones())
    }
}

impl fmt::Debug for Tsptw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tsptw").field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}

impl StateSpace for Tsptw {
    type State = State;
    type Action = usize;
    type Cost = u64;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [State::new(0, self.windows[0].earliest, u128::MAX >> (MAX_NODES - self.nodes()))]
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        state.to_enter() == 0
    }

    #[inline]
    fn successors(&self, state: &State, mut emit: impl FnMut(usize, State, u64)) {
        let (here, to_enter) = (state.node(), state.to_enter());
        let times = &self.times[here * self.nodes()..][..self.nodes()];
        let mut allowed = to_enter & self.windows[here].next;
        while allowed != 0 {
            let node = allowed.trailing_zeros() as usize;
            let (window, others) = (&self.windows[node], allowed & (allowed - 1));
            let rest = to_enter ^ allowed ^ others;
            allowed = others;
            if rest & window.before != 0 {
                continue;
            }
            let time = (state.time() + times[node]).max(window.earliest);
            if time <= window.latest && rest & window.missed_from(time) == 0 {
                emit(node, State::new(node, time, rest), times[node]);
            }
        }
    }

    #[inline]
    fn stage(&self, state: &State) -> Option<usize> {
        Some(self.nodes() - state.to_enter().count_ones() as usize)
    }

    /// The nodes to go, and the current one.
    #[inline]
    fn dominance_key(&self, state: &State) -> Option<impl std::hash::Hash + Eq> {
        Some((state.to_enter(), state.node() as u8))
    }

    #[inline]
    fn dominates(&self, a: &State, b: &State) -> bool {
        a.time() <= b.time()
    }
}
