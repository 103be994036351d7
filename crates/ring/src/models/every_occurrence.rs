//! The textbook model.

use search::StateSpace;

use crate::{Move, Puzzle, State};

/// A move turns the shorter way to any occurrence of the wanted letter, and presses.
///
/// This is the textbook table, for comparison: [`Nearest`](crate::Nearest) finds the same cost
/// with far fewer moves. Half a lap is turned anticlockwise only, so to count or list the cheapest
/// plans, search [`Cheapest`](crate::Cheapest).
///
/// ```
/// use ring::{EveryOccurrence, Puzzle};
/// use search::Layered;
///
/// let puzzle = Puzzle::new("godding", "gd")?;
/// assert_eq!(Layered::new().solve(&EveryOccurrence::new(&puzzle))?.cost(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct EveryOccurrence<'a> {
    puzzle: &'a Puzzle,
}

impl<'a> EveryOccurrence<'a> {
    /// This model of `puzzle`.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle }
    }
}

impl StateSpace for EveryOccurrence<'_> {
    start_and_goal!();
    a_stage_a_letter!();

    #[inline]
    fn successors(&self, state: &State, mut emit: impl FnMut(Move, State, u64)) {
        let Some(&wanted) = self.puzzle.key().get(state.spelled()) else {
            return;
        };
        for &to in self.puzzle.occurrences(wanted) {
            let action = Move::press_after(self.puzzle.dial().shorter_turn(state.position, to));
            emit(action, state.pressed_at(to), action.cost());
        }
    }
}

one_press_a_move!(EveryOccurrence<'_>);
