//! The distances between cities, as whole numbers.

use input::{Decimal, Error};

use crate::rounding;
use crate::text::check_count;

/// The most cities.
pub const MAX_CITIES: usize = 256;

/// The greatest distance between two cities. It is also the longest tour: where the shortest is
/// longer, engines report an overflow.
pub const MAX_DISTANCE: u32 = u32::MAX;

/// The cities of a file, and the distance of each road between two. A [`Tsp`](super::Tsp) is made
/// of them.
///
/// A file's decimals are exact if a tour's length fits [`MAX_DISTANCE`] in units of their last
/// place. If not, they are rounded, and one of the [`notes`](Self::notes) says so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roads {
    cities: usize,
    /// Row by row.
    distances: Vec<Option<u32>>,
    places: u32,
    pub(super) names: Vec<String>,
    pub(super) notes: Vec<String>,
}

impl Roads {
    /// The roads with `distance(from, to)` between two different cities, numbered from 1, or `None`
    /// where there is no road.
    ///
    /// # Errors
    ///
    /// Unless `cities` is from 1 to [`MAX_CITIES`].
    pub fn new(
        cities: usize,
        mut distance: impl FnMut(usize, usize) -> Option<u32>,
    ) -> Result<Self, Error> {
        check_count("the number of cities", cities, MAX_CITIES)?;
        let pairs = (1..=cities).flat_map(|from| (1..=cities).map(move |to| (from, to)));
        let distances = pairs.map(|(a, b)| if a == b { Some(0) } else { distance(a, b) }).collect();
        Ok(Self { cities, distances, places: 0, names: Vec::new(), notes: Vec::new() })
    }

    /// Keeps as many decimal places of a matrix as leave room for each distance, and for some tour.
    pub(super) fn rounded(matrix: &[Vec<Option<Decimal>>]) -> Result<Self, Error> {
        let (cities, all) = (matrix.len(), || matrix.iter().flatten().flatten().copied());
        let longest = |places| all().map(|one| rounding::units(one, places)).max().unwrap_or(0);
        if longest(0) > MAX_DISTANCE.into() {
            return Err(Error::limit("a distance", longest(0), MAX_DISTANCE));
        }
        let units =
            |from: usize, to: usize, places| Some(rounding::units(matrix[from][to]?, places));
        let tour = |places| match all().count() == cities * cities {
            true => greedy_length(cities, &|from, to| units(from, to, places).unwrap_or(0)),
            false => longest(places) * ESTIMATES * cities as u64,
        };
        let written = rounding::written(all());
        let places = rounding::most_places(written, |places| {
            longest(places) <= MAX_DISTANCE.into() && tour(places) <= MAX_DISTANCE.into()
        });
        let roads = Self::new(cities, |from, to| Some(units(from - 1, to - 1, places)? as u32))?;
        let notes = Vec::from_iter(rounding::note("distances", written, places));
        Ok(Self { places, notes, ..roads })
    }

    /// The number of cities.
    pub fn cities(&self) -> usize {
        self.cities
    }

    /// The distance between two cities, numbered from 1, or `None` if there is no such road.
    pub fn distance(&self, from: usize, to: usize) -> Option<u32> {
        let place = |city: usize| city.checked_sub(1).filter(|&place| place < self.cities);
        self.distances[place(from)? * self.cities + place(to)?]
    }

    /// The decimal place that distances count in: with 2, hundredths.
    pub fn decimals(&self) -> u32 {
        self.places
    }

    /// What the file calls a city that is numbered from 1, if that is not a number.
    pub fn name(&self, city: usize) -> Option<&str> {
        self.names.get(city.checked_sub(1)?).map(String::as_str)
    }

    /// Sentences for the user, on whatever in the file may not have been meant as it was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What a bound may charge for a missing road. Any length is true of one; this one is long, but
    /// leaves room for a sum of them.
    pub(super) fn missing_length(&self) -> u32 {
        let longest = u64::from(self.distances.iter().flatten().copied().max().unwrap_or(0));
        let cities = self.cities as u64;
        (longest * cities).min(u64::from(MAX_DISTANCE) / ESTIMATES / cities) as u32
    }
}

/// A path's cost and its estimate together are less than this many tours of the longest road.
const ESTIMATES: u64 = 4;

/// The length of the tour that always goes on to the nearest city, counting cities from 0.
pub(super) fn greedy_length(cities: usize, distance: &dyn Fn(usize, usize) -> u64) -> u64 {
    let (mut unvisited, mut here, mut length) = (Vec::from_iter(1..cities), 0, 0);
    while let Some(at) = (0..unvisited.len()).min_by_key(|&at| distance(here, unvisited[at])) {
        length += distance(here, unvisited[at]);
        here = unvisited.swap_remove(at);
    }
    length + distance(here, 0)
}
