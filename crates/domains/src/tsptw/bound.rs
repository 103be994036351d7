//! A lower bound on the rest of a timed tour.

use search::Heuristic;

use super::space::{State, Tsptw};

/// Charges each node that is yet to be left its cheapest arc out, and each that is yet to be
/// entered the least that an arc into it costs beyond that. It does the same the other way round,
/// and takes the larger sum. Arcs that the windows rule out do not count. It is consistent.
///
/// Where most windows are wide, a state is also a dead end if the cheapest arcs into the nodes that
/// are due by some time take longer than that. Otherwise a beam puts off the far nodes for too long.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CheapestArcs;

impl CheapestArcs {
    /// The heuristic, for any instance.
    pub const fn new() -> Self {
        Self
    }
}

impl<const WORDS: usize> Heuristic<Tsptw<WORDS>> for CheapestArcs {
    #[inline]
    fn estimate(&self, tsptw: &Tsptw<WORDS>, state: &State<WORDS>) -> Option<u64> {
        tsptw.charges.estimate(state.node(), state.time(), state.to_enter)
    }
}
