//! Partial tours as a state space.

use std::fmt;
use std::sync::OnceLock;

use search::{Enumerable, Indexed, StateSpace};

use super::penalties::Reduced;
use super::roads::Roads;
use super::state::{Moves, State, Tour};
use crate::Error;
use crate::permutation::saturate;
use crate::text::check_count;

/// The space of tours that leave city 1, enter every other city once, and return.
///
/// An action is the city entered, from 1, so the last one is 1. `T` is the form of its states: past
/// 58 cities, that is [`WideState`](super::WideState). It parses as [`Roads::read`] says.
#[derive(Clone)]
pub struct Tsp<T: Tour = State> {
    roads: Roads,
    /// Cities count from 0 in these tables, and a missing road is a long one.
    pub(super) distances: Vec<T::Row<u32>>,
    /// The distances, each by the cheaper of its two directions.
    pub(super) undirected: Vec<T::Row<u32>>,
    pub(super) cheapest_into: T::Row<u32>,
    /// For each city, a tour that has yet to enter those that its roads lead to.
    exits: T::Row<T>,
    pub(super) reduced: OnceLock<Reduced<T>>,
}

impl<T: Tour> PartialEq for Tsp<T> {
    fn eq(&self, other: &Self) -> bool {
        self.roads == other.roads
    }
}

impl<T: Tour> Eq for Tsp<T> {}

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
    /// Unless `cities` is from 1 to 58.
    pub fn new(
        cities: usize,
        mut distance: impl FnMut(usize, usize) -> u32,
    ) -> Result<Self, Error> {
        Self::on(Roads::new(cities, |from, to| Some(distance(from, to)))?)
    }
}

impl<T: Tour> Tsp<T> {
    /// The tours on `roads`.
    ///
    /// ```
    /// use domains::tsp::{Roads, Tsp, WideState};
    ///
    /// let ring = Roads::new(200, |from, to| (to == from % 200 + 1).then_some(1))?;
    /// assert_eq!(Tsp::<WideState>::on(ring)?.start().to_string(), "at 1, 200 to go");
    /// # Ok::<(), domains::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are more cities than `T` holds.
    pub fn on(roads: Roads) -> Result<Self, Error> {
        let cities = check_count("the number of cities", roads.cities(), T::MAX_CITIES)?;
        let (road, missing) = (|from, to| roads.distance(from + 1, to + 1), roads.missing_length());
        let length = |from, to| road(from, to).unwrap_or(missing);
        let row = |entry: &dyn Fn(usize) -> u32| {
            let mut row = T::row(0);
            (0..cities).for_each(|city| row.as_mut()[city] = entry(city));
            row
        };
        let others = |city| (0..cities).filter(move |&other| other != city);
        let mut exits = T::row(T::leaving(0..0));
        for (from, exits) in (0..cities).zip(exits.as_mut()) {
            *exits = T::leaving((0..cities).filter(|&to| road(from, to).is_some()));
        }
        Ok(Self {
            distances: (0..cities).map(|from| row(&|to| length(from, to))).collect(),
            undirected: (0..cities).map(|a| row(&|b| length(a, b).min(length(b, a)))).collect(),
            cheapest_into: row(&|to| others(to).map(|from| length(from, to)).min().unwrap_or(0)),
            exits,
            reduced: OnceLock::new(),
            roads,
        })
    }

    /// Its roads, with the unit that they are measured in and the cities' names.
    pub fn roads(&self) -> &Roads {
        &self.roads
    }

    /// The number of cities.
    #[inline]
    pub fn cities(&self) -> usize {
        self.distances.len()
    }

    /// The distance between two cities, numbered from 1, or `None` if there is no such road.
    pub fn distance(&self, from: usize, to: usize) -> Option<u32> {
        self.roads.distance(from, to)
    }

    /// The tour that has not yet left city 1.
    pub fn start(&self) -> T {
        T::leaving(0..self.cities())
    }
}

impl<T: Tour> fmt::Debug for Tsp<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tsp").field("cities", &self.cities()).finish_non_exhaustive()
    }
}

impl<T: Tour> StateSpace for Tsp<T> {
    type State = T;
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = T> {
        [self.start()]
    }

    #[inline]
    fn is_goal(&self, state: &T) -> bool {
        state.is_finished()
    }

    #[inline]
    fn successors(&self, &state: &T, mut emit: impl FnMut(usize, T, u32)) {
        let (row, exits) =
            (self.distances[state.here()].as_ref(), self.exits.as_ref()[state.here()]);
        state.within(exits).for_each(
            state.is_homeward(),
            #[inline(always)]
            |city| emit(city + 1, state.entering(city), row[city % T::ROW]),
        );
    }

    #[inline]
    fn stage(&self, state: &T) -> Option<usize> {
        Some(self.cities() - state.count())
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
            return usize::from(state.is_finished());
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
            return [self.start(), State::new(0, 0)][index];
        };
        let away = (self.cities() - 1).max(1);
        let (others, here) = ((index / away) as u64, index % away);
        let below = (1 << here) - 1;
        let set = others & below | (others & !below) << 1;
        State::new(here + 1, set << 1 | 1)
    }
}
