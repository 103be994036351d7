//! Stacks that are too tall for a word.

use std::fmt;
use std::hash::{Hash, Hasher};

use search::{InPlace, Reversible, StateSpace, Undirected};

use super::stack::{Given, Touching};
use super::{Flip, MAX_PANCAKES, Stack};
use crate::text;

/// A stack of up to [`MAX_PANCAKES`]. It shows as its sizes joined by spaces, top first.
// A zero follows the last pancake and stands for the plate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TallState(pub(super) [u8; MAX_PANCAKES + 1]);

impl TallState {
    fn of(stack: &Stack) -> Self {
        let mut sizes = [0; MAX_PANCAKES + 1];
        sizes[..stack.height()].copy_from_slice(stack.sizes());
        Self(sizes)
    }

    /// The sizes, from 1, top first.
    pub fn sizes(&self) -> impl Iterator<Item = u8> {
        self.0.iter().copied().take_while(|&size| size != 0)
    }
}

#[cfg(feature = "disk")]
impl search::Packed for TallState {
    const BYTES: usize = MAX_PANCAKES;

    fn pack(&self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.0[..MAX_PANCAKES]);
    }

    fn unpack(bytes: &[u8]) -> Self {
        let mut sizes = [0; MAX_PANCAKES + 1];
        sizes[..MAX_PANCAKES].copy_from_slice(bytes);
        Self(sizes)
    }
}

impl Hash for TallState {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.0[..MAX_PANCAKES]);
    }
}

impl fmt::Display for TallState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_spaced(f, self.sizes())
    }
}

impl fmt::Debug for TallState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

/// As [`Pancakes`](super::Pancakes), for a stack of any height. Its states are large, so search it
/// in place.
///
/// ```
/// use domains::pancake::{Gap, Stack, TallPancakes};
/// use search::IdaStar;
///
/// let sizes: Vec<u8> = (1..=40).rev().chain(41..=90).rev().collect();
/// let pancakes = TallPancakes::new(&Stack::new(&sizes)?);
/// assert_eq!(IdaStar::new(Gap::to_goal()).solve(&pancakes)?.cost(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TallPancakes {
    height: u8,
    start: TallState,
    goal: TallState,
    given: Given,
    pub(super) touching: [Touching; 2],
}

impl TallPancakes {
    /// The problem of sorting `start`, smallest on top.
    pub fn new(start: &Stack) -> Self {
        let goal = &start.in_order();
        Self {
            height: start.height() as u8,
            start: TallState::of(start),
            goal: TallState::of(goal),
            given: start.given.clone(),
            touching: [goal, start].map(Touching::in_stack),
        }
    }

    /// The number of pancakes.
    #[inline]
    pub fn height(&self) -> usize {
        // The limit lets the compiler drop the bounds checks of every flip.
        usize::from(self.height).min(MAX_PANCAKES)
    }

    /// `state` in the sizes that the stack was given in.
    pub fn show(&self, state: &TallState) -> String {
        self.given.show(state.sizes())
    }
}

impl StateSpace for TallPancakes {
    type State = TallState;
    type Action = Flip;
    type Cost = u16;

    fn starts(&self) -> impl IntoIterator<Item = TallState> {
        [self.start]
    }

    #[inline]
    fn is_goal(&self, state: &TallState) -> bool {
        state.0[0] == 1 && *state == self.goal
    }

    #[inline]
    fn successors(&self, state: &TallState, mut emit: impl FnMut(Flip, TallState, u16)) {
        self.actions(state, None, |flip, cost| emit(flip, self.applied(state, &flip), cost));
    }
}

impl InPlace for TallPancakes {
    type Undo = ();

    #[inline]
    fn actions(&self, _: &TallState, last: Option<&Flip>, emit: impl FnMut(Flip, u16)) {
        Flip::each(self.height(), last, emit);
    }

    #[inline]
    fn apply(&self, state: &mut TallState, flip: &Flip) {
        state.0[..flip.count()].reverse();
    }

    #[inline]
    fn undo(&self, state: &mut TallState, flip: &Flip, (): ()) {
        self.apply(state, flip);
    }
}

impl Reversible for TallPancakes {
    fn goals(&self) -> impl IntoIterator<Item = TallState> {
        [self.goal]
    }

    #[inline]
    fn predecessors(&self, state: &TallState, mut emit: impl FnMut(TallState, u16)) {
        self.successors(state, |_, previous, cost| emit(previous, cost));
    }
}

impl Undirected for TallPancakes {}
