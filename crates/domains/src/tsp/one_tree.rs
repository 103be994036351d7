//! Held and Karp's bound: a spanning tree under penalties that push it toward being a tour.

use search::Heuristic;

use super::bounds::tree_length;
use super::penalties::Reduced;
use super::space::Tsp;
use super::state::Tour;

/// Longer than any two distances.
const FAR: i64 = 1 << 40;

/// As [`SpanningTree`](super::SpanningTree), with a penalty for leaving and for entering each city.
///
/// Every tour pays each penalty once, so any penalties give a consistent bound. They are tuned at
/// an instance's first estimate, which takes some milliseconds for 50 cities, and typically bring the bound
/// within 1% of the shortest tour.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct OneTree;

impl OneTree {
    /// The heuristic, for any instance.
    pub const fn new() -> Self {
        Self
    }
}

impl<T: Tour> Heuristic<Tsp<T>> for OneTree {
    #[inline]
    fn estimate(&self, tsp: &Tsp<T>, state: &T) -> Option<u32> {
        let here = state.here();
        if state.is_homeward() {
            return Some(tsp.distances[here].as_ref()[0]);
        }
        let reduced = tsp.reduced.get_or_init(|| Reduced::new(&tsp.distances));
        let (mut cities, mut count) = (T::row(0), 0);
        let (mut way_in, mut way_home, mut ends) = (FAR, FAR, FAR);
        let mut bound = reduced.leaving[here] + reduced.entering[0];
        state.for_each(false, |city| {
            let [into, out] =
                [reduced.directed[here].as_ref()[city], reduced.directed[city].as_ref()[0]]
                    .map(i64::from);
            // The way in and the way home meet different cities, unless there is only one.
            ends = ends.min(way_in + out).min(into + way_home);
            (way_in, way_home) = (way_in.min(into), way_home.min(out));
            bound += reduced.leaving[city] + reduced.entering[city];
            cities.as_mut()[count] = city as u8;
            count += 1;
        });
        bound += tree_length::<T>(&reduced.undirected, &mut cities.as_mut()[..count]) as i64;
        bound += if count == 1 { way_in + way_home } else { ends };
        Some((bound.max(0) as u64).div_ceil(1 << reduced.shift).try_into().unwrap_or(u32::MAX))
    }
}
