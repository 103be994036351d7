//! The model for counting and listing the cheapest plans.

mod frontier;
mod stops;

use search::{Budget, Indexed, Limits, StateSpace};

use self::stops::{Stop, Stops};
use crate::{Error, Move, Puzzle, State};

/// The moves of the cheapest plans, and no others: a press, or a turn toward the next one.
///
/// Its paths are exactly the optimal paths of [`SingleSteps`](crate::SingleSteps), each once, but
/// it has no cycles and only the few states at which such a plan may press. Making it does the
/// work of about two searches of [`Nearest`](crate::Nearest).
///
/// ```
/// use ring::{Cheapest, Puzzle};
/// use search::Dp;
///
/// let puzzle = Puzzle::new("godding", "godding")?;
/// let plans = Dp::new().solve_all(&Cheapest::new(&puzzle)?)?.into_solution().unwrap();
/// assert_eq!((plans.cost(), plans.count()?), (13, 3_u8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cheapest<'a> {
    puzzle: &'a Puzzle,
    stops: Stops,
}

impl<'a> Cheapest<'a> {
    /// This model of `puzzle`.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if memory runs out.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, Error> {
        Self::new_with(puzzle, &Limits::none())
    }

    /// As [`new`](Self::new), under the limits on time and memory, and the flag that cancels.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] with the reason, if it was stopped.
    pub fn new_with(puzzle: &'a Puzzle, limits: &Limits) -> Result<Self, Error> {
        let outcome = Budget::run(&super::SingleSteps::new(puzzle), limits, None, |budget| {
            Stops::find(puzzle, budget).map(Some)
        })?;
        let stops = outcome.finished()?.expect("every puzzle has a plan");
        Ok(Self { puzzle, stops })
    }

    /// The index of the first stop of the stage of `state`, those stops, and its place among them.
    fn find(&self, state: &State) -> Option<(usize, &[Stop], usize)> {
        let left = self.puzzle.key_len().checked_sub(state.spelled())?;
        let first = self.stops.bounds[left];
        let stage = &self.stops.all[first..self.stops.bounds[left + 1]];
        let place = stage.binary_search_by_key(&state.position, |stop| stop.position).ok()?;
        Some((first, stage, place))
    }
}

impl StateSpace for Cheapest<'_> {
    start_and_goal!();

    fn successors(&self, state: &State, mut emit: impl FnMut(Move, State, u64)) {
        let Some((_, stage, place)) = self.find(state) else {
            return;
        };
        let (dial, Stop { position, presses, turns }) = (self.puzzle.dial(), stage[place]);
        if presses {
            emit(Move::press_after(0), state.pressed_at(position), 1);
        }
        for way in (0..2).filter(|&way| turns[way]) {
            let to = stage[(place + [1, stage.len() - 1][way]) % stage.len()].position;
            let places = [dial.places(position, to), dial.places(to, position)][way];
            let action = Move { turn: [1, -1][way] * places.cast_signed(), presses: false };
            emit(action, State { position: to, ..*state }, action.cost());
        }
    }
}

/// One index for each state.
impl Indexed for Cheapest<'_> {
    fn index_count(&self) -> usize {
        self.stops.all.len()
    }

    fn index(&self, state: &State) -> usize {
        self.find(state).map_or(usize::MAX, |(first, _, place)| first + place)
    }
}
