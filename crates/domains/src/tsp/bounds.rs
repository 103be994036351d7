//! Lower bounds on the rest of a tour.

use search::Heuristic;

use super::space::Tsp;
use super::state::Tour;

/// The sum, over the cities yet to be entered, of the cheapest edge into each. It is consistent,
/// and very cheap but weak.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CheapestIncoming;

impl CheapestIncoming {
    /// The heuristic, for any instance.
    pub const fn new() -> Self {
        Self
    }
}

impl<T: Tour> Heuristic<Tsp<T>> for CheapestIncoming {
    #[inline]
    fn estimate(&self, tsp: &Tsp<T>, state: &T) -> Option<u32> {
        let (mut sum, edges) = (0_u32, tsp.cheapest_into.as_ref());
        state.for_each(true, |city| sum = sum.saturating_add(edges[city]));
        Some(sum)
    }

    #[inline]
    fn estimate_after(
        &self,
        tsp: &Tsp<T>,
        _: &T,
        parent_estimate: u32,
        _: &usize,
        child: &T,
    ) -> Option<u32> {
        match parent_estimate {
            // A sum that was cut short cannot be subtracted from.
            u32::MAX => self.estimate(tsp, child),
            _ => Some(parent_estimate - tsp.cheapest_into.as_ref()[child.here()]),
        }
    }
}

/// A minimum spanning tree of the unvisited cities, plus the cheapest edge into them from the
/// current city and the cheapest edge from them to the first.
///
/// The tree takes each edge in its cheaper direction, so this is consistent for asymmetric
/// instances too.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SpanningTree;

impl SpanningTree {
    /// The heuristic, for any instance.
    pub const fn new() -> Self {
        Self
    }
}

impl<T: Tour> Heuristic<Tsp<T>> for SpanningTree {
    #[inline]
    fn estimate(&self, tsp: &Tsp<T>, state: &T) -> Option<u32> {
        let from_here = tsp.distances[state.here()].as_ref();
        if state.is_homeward() {
            return Some(from_here[0]);
        }
        let (mut cities, mut count) = (T::row(0), 0);
        let (mut way_in, mut way_home) = (u32::MAX, u32::MAX);
        state.for_each(false, |city| {
            way_in = way_in.min(from_here[city]);
            way_home = way_home.min(tsp.distances[city].as_ref()[0]);
            cities.as_mut()[count] = city as u8;
            count += 1;
        });
        let tree = tree_length::<T>(&tsp.undirected, &mut cities.as_mut()[..count]);
        Some((tree + u64::from(way_in) + u64::from(way_home)).try_into().unwrap_or(u32::MAX))
    }
}

/// Prim's algorithm. The newest city of the tree is kept last, and those outside it before it.
#[inline]
pub(super) fn tree_length<T: Tour>(distances: &[T::Row<u32>], cities: &mut [u8]) -> u64 {
    let (mut links, mut length) = (T::row(u32::MAX), 0);
    let links = links.as_mut();
    for outside in (1..cities.len()).rev() {
        let from_newest = distances[usize::from(cities[outside])].as_ref();
        // A link and its place share a word, so that the least is found without a branch.
        let mut least = u64::MAX;
        for (place, (link, &city)) in (0..).zip(links.iter_mut().zip(&cities[..outside])) {
            *link = from_newest[usize::from(city) % T::ROW].min(*link);
            least = least.min(u64::from(*link) << 32 | place);
        }
        length += least >> 32;
        let nearest = least as u32 as usize;
        cities.swap(nearest, outside - 1);
        links[nearest] = links[outside - 1];
    }
    length
}
