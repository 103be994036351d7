//! The 0/1 knapsack on memoized DP: the best packing, and a count of all packings with `fold`.

use search::{Dp, Engine, StateSpace, fold};

/// Each item is a name, a weight and a value.
struct Knapsack {
    items: &'static [(&'static str, u32, i64)],
    capacity: u32,
}

impl StateSpace for Knapsack {
    /// The next item to decide on, and the room that is left.
    type State = (usize, u32);
    /// The item that is packed, if any.
    type Action = Option<&'static str>;
    /// Engines seek the least cost, so a value is a negative cost.
    type Cost = i64;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [(0, self.capacity)]
    }

    fn is_goal(&self, &(item, _): &Self::State) -> bool {
        item == self.items.len()
    }

    fn successors(
        &self,
        &(item, room): &Self::State,
        mut emit: impl FnMut(Self::Action, Self::State, i64),
    ) {
        let (name, weight, value) = self.items[item];
        emit(None, (item + 1, room), 0);
        if weight <= room {
            emit(Some(name), (item + 1, room - weight), -value);
        }
    }
}

const HIKE: Knapsack = Knapsack {
    items: &[("tent", 5, 10), ("stove", 4, 40), ("books", 6, 30), ("camera", 3, 50)],
    capacity: 10,
};

fn packings(knapsack: &Knapsack) -> Result<u64, search::Error> {
    Ok(fold(knapsack, |_| 1, |_, moves| moves.map(|choice| choice.value).sum())?[0])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let best = Dp::new().solve(&HIKE)?.into_solution().ok_or("nothing fits")?;
    let packed: Vec<_> = best.actions().iter().flatten().collect();
    println!("pack {packed:?} for a value of {}", -best.cost());
    println!("{} packings fit", packings(&HIKE)?);
    Ok(())
}

#[test]
fn the_stove_and_the_camera_are_the_best_of_ten_packings() {
    assert_eq!(Dp::new().solve(&HIKE).unwrap().cost(), Some(-90));
    assert_eq!(packings(&HIKE), Ok(10));
    assert!(search::check::Checker::new(&HIKE).allow_negative_costs().run().unwrap().is_complete());
}
