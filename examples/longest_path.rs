//! The longest walk that enters no town twice, by branch and bound on gains.

use search::{BranchAndBound, Gain, Heuristic, StateSpace};

/// A walk from town 0 to the last of up to 64 towns. A road is its two ends and its length.
struct Walk {
    towns: usize,
    roads: &'static [(usize, usize, u32)],
}

impl Walk {
    fn roads_from(&self, town: usize) -> impl Iterator<Item = (usize, u32)> {
        let both_ways = self.roads.iter().flat_map(|&(a, b, km)| [(a, b, km), (b, a, km)]);
        both_ways.filter(move |road| road.0 == town).map(|(_, to, km)| (to, km))
    }
}

impl StateSpace for Walk {
    /// The town, and those that have been seen as bits.
    type State = (usize, u64);
    type Action = usize;
    type Cost = Gain<u32>;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [(0, 1)]
    }

    fn is_goal(&self, &(town, _): &Self::State) -> bool {
        town == self.towns - 1
    }

    fn successors(
        &self,
        &(town, seen): &Self::State,
        mut emit: impl FnMut(usize, Self::State, Gain<u32>),
    ) {
        for (to, km) in self.roads_from(town).filter(|(to, _)| seen >> to & 1 == 0) {
            emit(to, (to, seen | 1 << to), Gain(km));
        }
    }
}

/// At best, the walk enters every town that is left, each by its longest road.
struct LongestRoads;

impl Heuristic<Walk> for LongestRoads {
    fn estimate(&self, walk: &Walk, &(_, seen): &(usize, u64)) -> Option<Gain<u32>> {
        let left = (0..walk.towns).filter(|town| seen >> town & 1 == 0);
        Some(Gain(left.filter_map(|town| walk.roads_from(town).map(|road| road.1).max()).sum()))
    }
}

#[rustfmt::skip]
const VALLEY: Walk = Walk {
    towns: 7,
    roads: &[
        (0, 1, 4), (0, 2, 9), (1, 2, 3), (1, 3, 8), (2, 4, 2), (3, 4, 7),
        (2, 5, 6), (4, 5, 5), (3, 6, 1), (5, 6, 4),
    ],
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let outcome = BranchAndBound::new(LongestRoads).solve(&VALLEY)?;
    let best = outcome.into_solution().ok_or("no road leads there")?;
    println!("from town 0 through {:?}: {} km", best.actions(), best.cost());
    Ok(())
}

#[test]
fn the_bound_holds_and_the_walk_is_as_long_as_any() {
    let best = BranchAndBound::new(LongestRoads).solve(&VALLEY).unwrap().into_solution().unwrap();
    assert_eq!((best.cost(), best.actions()), (Gain(36), &[2, 1, 3, 4, 5, 6][..]));
    assert_eq!(search::Dp::new().solve(&VALLEY).unwrap().cost(), Some(best.cost()));
    let checker = search::check::Checker::new(&VALLEY).admissible(&LongestRoads);
    assert!(checker.run().unwrap().is_complete());
}
