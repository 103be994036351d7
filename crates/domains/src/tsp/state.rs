//! Partial tours, in a narrow form and a wide one.

use std::fmt;
use std::hash::Hash;

use crate::set::Set;
use crate::word::members;

/// The form of a partial tour: [`State`], or the [`WideState`] that more cities need.
pub trait Tour: Moves {
    /// The most cities that it holds.
    const MAX_CITIES: usize;
}

/// The operations on a [`Tour`], which count cities from 0. Other crates cannot name this trait,
/// which seals that one.
pub trait Moves: Copy + Eq + Hash + fmt::Debug + fmt::Display + Send + Sync + 'static {
    /// An entry for each city. Its length is a power of two, so that a mask is a bounds check.
    type Row<T: Copy + Send + Sync>: Copy + Send + Sync + AsRef<[T]> + AsMut<[T]>;
    /// The length of a row.
    const ROW: usize;

    /// The row that has `value` for each city.
    fn row<T: Copy + Send + Sync>(value: T) -> Self::Row<T>;

    /// The tour that is in city 0, and has yet to enter `cities`.
    fn leaving(cities: impl Iterator<Item = usize>) -> Self;

    /// The current city.
    fn here(self) -> usize;

    /// How many cities are yet to be entered, city 0 among them.
    fn count(self) -> usize;

    /// Whether it has returned.
    fn is_finished(self) -> bool;

    /// Whether no city but 0 is left.
    fn is_homeward(self) -> bool;

    /// This tour, once it has entered `city`.
    fn entering(self, city: usize) -> Self;

    /// A tour with only those cities to enter that `other` has too.
    fn within(self, other: Self) -> Self;

    /// Visits the cities yet to be entered, 0 among them only if `with_home`.
    fn for_each(self, with_home: bool, visit: impl FnMut(usize));
}

const CITY_BITS: usize = 6;

/// A partial tour of up to 58 cities: the city that it is in, and the cities that it has yet to
/// enter. It shows as `at 3, 5 to go`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State(u64);

impl State {
    #[inline]
    pub(super) fn new(here: usize, to_enter: u64) -> Self {
        Self(to_enter << CITY_BITS | here as u64)
    }

    #[inline]
    pub(super) fn to_enter(self) -> u64 {
        self.0 >> CITY_BITS
    }
}

impl Tour for State {
    const MAX_CITIES: usize = 64 - CITY_BITS;
}

impl Moves for State {
    type Row<T: Copy + Send + Sync> = [T; 1 << CITY_BITS];
    const ROW: usize = 1 << CITY_BITS;

    #[inline]
    fn row<T: Copy + Send + Sync>(value: T) -> Self::Row<T> {
        [value; _]
    }

    fn leaving(cities: impl Iterator<Item = usize>) -> Self {
        Self::new(0, cities.map(|city| 1 << city).sum())
    }

    #[inline]
    fn here(self) -> usize {
        self.0 as usize % Self::ROW
    }

    #[inline]
    fn count(self) -> usize {
        self.to_enter().count_ones() as usize
    }

    #[inline]
    fn is_finished(self) -> bool {
        self.0 == 0
    }

    #[inline]
    fn is_homeward(self) -> bool {
        self.to_enter() <= 1
    }

    #[inline]
    fn entering(self, city: usize) -> Self {
        Self::new(city, self.to_enter() ^ 1 << city)
    }

    #[inline]
    fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)] // The visit is a search's inner loop.
    fn for_each(self, with_home: bool, mut visit: impl FnMut(usize)) {
        for city in members(self.to_enter() & !u64::from(!with_home)) {
            visit(city);
        }
    }
}

/// As [`State`], for up to 256 cities. It is five times as large.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct WideState {
    to_enter: Set<4>,
    here: u8,
}

impl Tour for WideState {
    const MAX_CITIES: usize = 256;
}

impl Moves for WideState {
    type Row<T: Copy + Send + Sync> = [T; 256];
    const ROW: usize = 256;

    #[inline]
    fn row<T: Copy + Send + Sync>(value: T) -> Self::Row<T> {
        [value; _]
    }

    fn leaving(cities: impl Iterator<Item = usize>) -> Self {
        Self { to_enter: cities.collect(), here: 0 }
    }

    #[inline]
    fn here(self) -> usize {
        self.here.into()
    }

    #[inline]
    fn count(self) -> usize {
        self.to_enter.len()
    }

    #[inline]
    fn is_finished(self) -> bool {
        self.to_enter.is_empty()
    }

    #[inline]
    fn is_homeward(self) -> bool {
        self.to_enter.without_zero().is_empty()
    }

    #[inline]
    fn entering(self, city: usize) -> Self {
        Self { to_enter: self.to_enter.toggled(city), here: city as u8 }
    }

    #[inline]
    fn within(self, other: Self) -> Self {
        Self { to_enter: self.to_enter & other.to_enter, ..self }
    }

    #[inline]
    fn for_each(self, with_home: bool, visit: impl FnMut(usize)) {
        if with_home { self.to_enter } else { self.to_enter.without_zero() }.for_each(visit);
    }
}

macro_rules! shown {
    ($state:ident) => {
        impl $state {
            /// The current city, from 1.
            pub fn city(self) -> usize {
                self.here() + 1
            }

            /// The cities yet to be entered, from 1. City 1 is among them until the tour has returned.
            pub fn remaining(self) -> impl Iterator<Item = usize> {
                let mut cities = Vec::new();
                self.for_each(true, |city| cities.push(city + 1));
                cities.into_iter()
            }
        }

        impl fmt::Display for $state {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "at {}, {} to go", self.city(), self.count())
            }
        }

        impl fmt::Debug for $state {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct("State")
                    .field("city", &self.city())
                    .field("remaining", &self.remaining().collect::<Vec<_>>())
                    .finish()
            }
        }
    };
}

shown!(State);
shown!(WideState);
