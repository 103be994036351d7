//! The model in which every move costs one.

use search::{Indexed, StateSpace};

use crate::{Move, Puzzle, State};

/// A move turns one place, or presses if the wanted letter is on top.
///
/// Every move costs one, so breadth-first search finds the least cost. Every plan is a path of this
/// model, so it is the one to ask for the second best. It has a state for each position at each
/// stage of the key: where those are more than a dense store can number, leave out `.dense()`.
///
/// ```
/// use ring::{Puzzle, SingleSteps};
/// use search::Bfs;
///
/// let puzzle = Puzzle::new("godding", "gd")?;
/// assert_eq!(Bfs::new().dense().solve(&SingleSteps::new(&puzzle))?.cost(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SingleSteps<'a> {
    puzzle: &'a Puzzle,
    key: Vec<char>,
}

impl<'a> SingleSteps<'a> {
    /// This model of `puzzle`.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let letter = |&number| puzzle.dial().letters()[puzzle.occurrences(number)[0] as usize];
        let key = puzzle.key().iter().map(letter).collect();
        Self { puzzle, key }
    }
}

impl StateSpace for SingleSteps<'_> {
    start_and_goal!();

    #[inline]
    fn successors(&self, state: &State, mut emit: impl FnMut(Move, State, u64)) {
        let dial = self.puzzle.dial();
        let Some(wanted) = self.key.get(state.spelled()) else {
            return;
        };
        let (at, last) = (state.position, dial.size() - 1);
        if dial.letters().get(state.position()) == Some(wanted) {
            emit(Move::press_after(0), state.pressed_at(at), 1);
        }
        let turns =
            [(1, if at == last { 0 } else { at + 1 }), (-1, if at == 0 { last } else { at - 1 })];
        // One letter has nowhere to turn to, and with two both directions are the same move.
        for (turn, position) in turns.into_iter().take(last as usize) {
            emit(Move { turn, presses: false }, State { position, ..*state }, 1);
        }
    }
}

/// One index for each position at each stage of the key, since all of them can be reached.
impl Indexed for SingleSteps<'_> {
    #[inline]
    fn index_count(&self) -> usize {
        (self.key.len() + 1).saturating_mul(self.puzzle.dial().letters().len())
    }

    #[inline]
    fn index(&self, state: &State) -> usize {
        let stage_start = state.spelled().saturating_mul(self.puzzle.dial().letters().len());
        stage_start.saturating_add(state.position())
    }
}
