//! The 0/1 knapsack: the packing of the most value, found with an optimistic bound and dominance.

use search::{CompleteBeam, Gain, StateSpace, estimate};

/// Each item is a name, a weight and a value.
struct Knapsack {
    items: &'static [(&'static str, u32, u32)],
    capacity: u32,
}

/// The next item to decide on, and the room that is left.
type State = (usize, u32);

impl StateSpace for Knapsack {
    type State = State;
    /// The item that is packed, if any.
    type Action = Option<&'static str>;
    type Cost = Gain<u32>;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [(0, self.capacity)]
    }

    fn is_goal(&self, &(item, _): &State) -> bool {
        item == self.items.len()
    }

    fn successors(
        &self,
        &(item, room): &State,
        mut emit: impl FnMut(Self::Action, State, Gain<u32>),
    ) {
        let Some(&(name, weight, value)) = self.items.get(item) else { return };
        emit(None, (item + 1, room), Gain(0));
        if weight <= room {
            emit(Some(name), (item + 1, room - weight), Gain(value));
        }
    }

    fn stage(&self, &(item, _): &State) -> Option<usize> {
        Some(item)
    }

    /// At the same item, more room is never worse.
    fn dominance_key(&self, &(item, _): &State) -> Option<impl std::hash::Hash + Eq> {
        Some(item)
    }

    fn dominates(&self, a: &State, b: &State) -> bool {
        a.1 >= b.1
    }
}

const HIKE: Knapsack = Knapsack {
    items: &[("tent", 5, 10), ("stove", 4, 40), ("books", 6, 30), ("camera", 3, 50)],
    capacity: 10,
};

/// No packing gains more than every remaining item that would fit alone.
fn all_that_fits(&(item, room): &State) -> Gain<u32> {
    Gain(HIKE.items[item..].iter().filter(|item| item.1 <= room).map(|item| item.2).sum())
}

fn best_packing() -> Result<(Vec<&'static str>, u32), Box<dyn std::error::Error>> {
    let mut engine = CompleteBeam::new(estimate(&HIKE, all_that_fits)).staged().with_dominance();
    let best = engine.solve(&HIKE)?.into_solution().ok_or("there is no packing")?;
    Ok((best.actions().iter().flatten().copied().collect(), best.cost().0))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (packed, value) = best_packing()?;
    println!("pack {packed:?} for a value of {value}");
    Ok(())
}

#[test]
fn the_stove_and_the_camera_are_best_and_the_rules_hold() {
    assert_eq!(best_packing().unwrap(), (vec!["stove", "camera"], 90));
    let bound = estimate(&HIKE, all_that_fits);
    let checker = search::check::Checker::new(&HIKE).heuristic(&bound);
    assert!(checker.run().unwrap().is_complete());
}
