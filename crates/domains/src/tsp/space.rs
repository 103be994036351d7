//! Partial tours as a state space.

use std::fmt;
use std::sync::OnceLock;

use search::{Enumerable, Indexed, StateSpace};

use super::one_tree::Reduced;
use crate::Error;
use crate::error::check_count;
use crate::permutation::saturate;
use crate::word::members;

/// The most cities: one bit for each, and the current city, fill 64 bits.
pub const MAX_CITIES: usize = 64 - CITY_BITS;

/// The greatest distance between two cities. It is also the longest tour: where the shortest is
/// longer, engines report an overflow.
pub const MAX_DISTANCE: u32 = u32::MAX;

const CITY_BITS: usize = 6;

/// The length of a row of distances, padded so that a city's bits need no bounds check.
pub(super) const ROW: usize = 1 << CITY_BITS;

/// The bit of the first city, where a tour begins and ends. Cities count from 0 inside this module.
pub(super) const HOME: u64 = 1;

/// A partial tour: the city that it is in, and the cities that it has yet to enter. It shows as
/// `at 3, 5 to go`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State(u64);

impl State {
    const FINISHED: Self = Self(0);

    #[inline]
    fn new(here: usize, to_enter: u64) -> Self {
        Self(to_enter << CITY_BITS | here as u64)
    }

    /// The current city, from 1.
    pub fn city(self) -> usize {
        self.here() + 1
    }

    /// The cities yet to be entered, from 1. City 1 is among them until the tour has returned.
    pub fn remaining(self) -> impl Iterator<Item = usize> {
        members(self.to_enter()).map(|city| city + 1)
    }

    #[inline]
    pub(super) fn here(self) -> usize {
        self.0 as usize % ROW
    }

    #[inline]
    pub(super) fn to_enter(self) -> u64 {
        self.0 >> CITY_BITS
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at {}, {} to go", self.city(), self.to_enter().count_ones())
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State")
            .field("city", &self.city())
            .field("remaining", &self.remaining().collect::<Vec<_>>())
            .finish()
    }
}

/// The space of tours that leave city 1, enter every other city once, and return.
///
/// An action is the city entered, from 1, so the last one is 1. It parses from a TSPLIB file of the
/// type `TSP` or `ATSP`, with weights `EUC_2D`, `EUC_3D`, `MAN_2D`, `MAN_3D`, `MAX_2D`, `MAX_3D`,
/// `CEIL_2D`, `ATT`, `GEO`, or `EXPLICIT` in any layout. For a matrix with fractions, see
/// [`parse_with_decimals`](Self::parse_with_decimals).
#[derive(Clone)]
pub struct Tsp {
    pub(super) distances: Vec<[u32; ROW]>,
    /// The distances, each by the cheaper of its two directions.
    pub(super) undirected: Vec<[u32; ROW]>,
    pub(super) cheapest_into: [u32; ROW],
    pub(super) reduced: OnceLock<Reduced>,
    pub(super) places: u32,
    pub(super) note: Option<String>,
}

impl PartialEq for Tsp {
    fn eq(&self, other: &Self) -> bool {
        (&self.distances, self.places) == (&other.distances, other.places)
    }
}

impl Eq for Tsp {}

impl Tsp {
    /// The instance with `distance(from, to)` between two different cities, numbered from 1.
    ///
    /// ```
    /// let line = domains::tsp::Tsp::new(5, |from, to| from.abs_diff(to) as u32)?;
    /// assert_eq!((line.distance(1, 5), line.distance(1, 6)), (Some(4), None));
    /// # Ok::<(), domains::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless `cities` is from 1 to [`MAX_CITIES`].
    pub fn new(
        cities: usize,
        mut distance: impl FnMut(usize, usize) -> u32,
    ) -> Result<Self, Error> {
        check_count("the number of cities", cities, MAX_CITIES)?;
        let others = |city| (0..cities).filter(move |&other| other != city);
        let mut distances = vec![[0; ROW]; cities];
        for (from, row) in distances.iter_mut().enumerate() {
            others(from).for_each(|to| row[to] = distance(from + 1, to + 1));
        }
        let (mut undirected, mut cheapest_into) = (distances.clone(), [0; ROW]);
        for (to, row) in undirected.iter_mut().enumerate() {
            others(to).for_each(|from| row[from] = row[from].min(distances[from][to]));
            cheapest_into[to] = others(to).map(|from| distances[from][to]).min().unwrap_or(0);
        }
        Ok(Self {
            distances,
            undirected,
            cheapest_into,
            reduced: OnceLock::new(),
            places: 0,
            note: None,
        })
    }

    /// The number of cities.
    #[inline]
    pub fn cities(&self) -> usize {
        self.distances.len()
    }

    /// The distance between two cities, numbered from 1, or `None` if there is no such city.
    pub fn distance(&self, from: usize, to: usize) -> Option<u32> {
        let row = self.distances.get(from.checked_sub(1)?)?;
        row[..self.cities()].get(to.checked_sub(1)?).copied()
    }

    /// The decimal place that distances count in: with 2, hundredths. It is 0 unless the instance
    /// comes from [`parse_with_decimals`](Self::parse_with_decimals).
    pub fn decimals(&self) -> u32 {
        self.places
    }

    /// A warning, if rounding has changed the file's distances in a way that its user may not expect.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// The tour that has not yet left city 1.
    #[inline]
    pub fn start(&self) -> State {
        State::new(0, (1 << self.cities()) - 1)
    }
}

impl fmt::Debug for Tsp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tsp").field("cities", &self.cities()).finish_non_exhaustive()
    }
}

impl StateSpace for Tsp {
    type State = State;
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [self.start()]
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        *state == State::FINISHED
    }

    #[inline]
    fn successors(&self, state: &State, mut emit: impl FnMut(usize, State, u32)) {
        let (row, to_enter) = (&self.distances[state.here()], state.to_enter());
        let allowed = if to_enter == HOME { HOME } else { to_enter & !HOME };
        for city in members(allowed) {
            emit(city + 1, State::new(city, to_enter ^ 1 << city), row[city]);
        }
    }

    #[inline]
    fn stage(&self, state: &State) -> Option<usize> {
        Some(self.cities() - state.to_enter().count_ones() as usize)
    }
}

/// The start and the finished tour come first. Every other state is a set of cities without the
/// first and the current one, and then the current one.
const ENDS: usize = 2;

impl Indexed for Tsp {
    fn index_count(&self) -> usize {
        let away = self.cities() as u64 - 1;
        saturate(ENDS as u64 + (away << away) / 2)
    }

    #[inline]
    fn index(&self, state: &State) -> usize {
        let Some(here) = state.here().checked_sub(1) else {
            return usize::from(*state == State::FINISHED);
        };
        let (set, below) = (state.to_enter() >> 1, (1 << here) - 1);
        let others = set & below | set >> 1 & !below;
        saturate(others * (self.cities() as u64 - 1) + (here + ENDS) as u64)
    }
}

impl Enumerable for Tsp {
    #[inline]
    fn state_at(&self, index: usize) -> State {
        let Some(index) = index.checked_sub(ENDS) else {
            return [self.start(), State::FINISHED][index];
        };
        let away = (self.cities() - 1).max(1);
        let (others, here) = ((index / away) as u64, index % away);
        let below = (1 << here) - 1;
        let set = others & below | (others & !below) << 1;
        State::new(here + 1, set << 1 | HOME)
    }
}
