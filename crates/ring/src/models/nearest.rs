//! The default model, with at most two moves from each state.

use std::cmp::Reverse;

use search::StateSpace;

use crate::{Move, Puzzle, State};

/// The most entries, of 8 bytes each, in a model's table.
const TABLE_BUDGET: usize = 1 << 22;

/// A search among this few occurrences is as quick as a look-up.
const FEW_OCCURRENCES: usize = 2;

/// A move turns to the nearest wanted letter on the left or on the right, and presses.
///
/// Passing a wanted letter never pays: pressing there and then turning on costs the same. So this
/// model has the least cost of the puzzle, though not every plan that has that cost: to count or
/// list those, search [`Cheapest`](crate::Cheapest).
///
/// The moves come from a table of at most 32 MiB. If the dial is too long for the table to hold
/// every letter, the rarest are found by binary search among their own occurrences.
///
/// ```
/// use ring::{Nearest, Plan, Puzzle};
/// use search::Dijkstra;
///
/// let puzzle = Puzzle::new("godding", "gd")?;
/// let outcome = Dijkstra::new().solve(&Nearest::new(&puzzle))?;
/// let plan = Plan::new(puzzle.dial(), outcome.solution().unwrap().actions());
/// assert_eq!(plan.to_string(), "press g, anticlockwise 2, press d");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Nearest<'a> {
    puzzle: &'a Puzzle,
    /// A row for each tabulated letter, with an entry for each position.
    table: Vec<Sides>,
    /// For each letter of the key, where its row begins; past the table's end if it has none.
    rows: Vec<u32>,
}

/// The positions of a letter's nearest occurrences, which are the same if it is on top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sides {
    pub(super) anticlockwise: u32,
    pub(super) clockwise: u32,
}

impl Sides {
    #[inline(never)]
    fn search(occurrences: &[u32], position: u32) -> Self {
        match occurrences.binary_search(&position) {
            Ok(_) => Self::at(position),
            Err(next) => Self::before(occurrences, next),
        }
    }

    fn at(position: u32) -> Self {
        Self { anticlockwise: position, clockwise: position }
    }

    /// The sides of the gap before occurrence number `next`, which may be one past the last.
    fn before(occurrences: &[u32], next: usize) -> Self {
        let count = occurrences.len();
        Self {
            anticlockwise: occurrences[if next == count { 0 } else { next }],
            clockwise: occurrences[if next == 0 { count } else { next } - 1],
        }
    }
}

impl<'a> Nearest<'a> {
    /// This model of `puzzle`.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let size = puzzle.dial().letters().len();
        let mut letters = puzzle.key().to_vec();
        letters.sort_unstable();
        letters.dedup();
        letters.retain(|&letter| puzzle.occurrences(letter).len() > FEW_OCCURRENCES);
        letters.sort_by_key(|&letter| Reverse(puzzle.occurrences(letter).len()));
        letters.truncate(TABLE_BUDGET / size);

        let mut table = Vec::with_capacity(letters.len() * size);
        let mut letter_rows = vec![TABLE_BUDGET as u32; puzzle.alphabet_len()];
        for letter in letters {
            let (row, occurrences) = (table.len(), puzzle.occurrences(letter));
            letter_rows[letter as usize] = row as u32;
            for (next, &position) in occurrences.iter().enumerate() {
                table.resize(row + position as usize, Sides::before(occurrences, next));
                table.push(Sides::at(position));
            }
            table.resize(row + size, Sides::before(occurrences, 0));
        }
        let rows = puzzle.key().iter().map(|&letter| letter_rows[letter as usize]).collect();
        Self { puzzle, table, rows }
    }

    /// Where the wanted letter is nearest, unless the key is spelled.
    #[inline(always)]
    pub(super) fn sides(&self, state: &State) -> Option<Sides> {
        let row = *self.rows.get(state.spelled())? as usize;
        Some(match self.table.get(row + state.position()) {
            Some(&sides) => sides,
            None => {
                let wanted = self.puzzle.key()[state.spelled()];
                Sides::search(self.puzzle.occurrences(wanted), state.position)
            }
        })
    }
}

impl StateSpace for Nearest<'_> {
    start_and_goal!();
    a_stage_a_letter!();

    #[inline]
    fn successors(&self, state: &State, mut emit: impl FnMut(Move, State, u64)) {
        let Some(sides) = self.sides(state) else {
            return;
        };
        let press = |to| Move::press_after(self.puzzle.dial().shorter_turn(state.position, to));
        // Not taken from the action, so that a search which drops the action need not work it out.
        let cost = |to| u64::from(self.puzzle.dial().distance(state.position, to)) + 1;
        let Sides { anticlockwise, clockwise } = sides;
        emit(press(anticlockwise), state.pressed_at(anticlockwise), cost(anticlockwise));
        if clockwise != anticlockwise {
            emit(press(clockwise), state.pressed_at(clockwise), cost(clockwise));
        }
    }
}

one_press_a_move!(Nearest<'_>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_dial_of_many_letters_keeps_to_the_budget_and_to_the_same_moves() {
        let mut rng = fastrand::Rng::with_seed(1);
        let ring: String = (0..100_000).map(|_| rng.char('一'..'怀')).collect();
        let puzzle = Puzzle::new(&ring, &ring).unwrap();
        let model = Nearest::new(&puzzle);
        assert!((TABLE_BUDGET / 2..=TABLE_BUDGET).contains(&model.table.len()));

        for (spelled, &letter) in (0..).zip(puzzle.key()) {
            let position = rng.u32(..100_000);
            let searched = Sides::search(puzzle.occurrences(letter), position);
            assert_eq!(model.sides(&State { spelled, position }), Some(searched));
        }
    }
}
