//! Partial packings as a state space.

use std::fmt;

use search::{Gain, StateSpace};

use crate::{Decimal, Error};

/// The most items.
pub const MAX_ITEMS: usize = 1 << 22;

/// A partial packing: how many items have been decided on, and the room that is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    decided: usize,
    room: u64,
}

impl State {
    /// How many items have been taken or left.
    #[inline]
    pub fn decided(self) -> usize {
        self.decided
    }

    /// The weight that still fits.
    #[inline]
    pub fn room(self) -> u64 {
        self.room
    }
}

/// What is done with one item. It shows as `take 3` or `leave 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    item: u32,
    takes: bool,
}

impl Choice {
    /// The item's place in the list that was given, from 1.
    pub fn item(self) -> usize {
        self.item as usize
    }

    /// Whether the item is packed.
    pub fn takes(self) -> bool {
        self.takes
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.takes { "take" } else { "leave" }, self.item)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Item {
    profit: u64,
    weight: u64,
    number: u32,
}

/// The space of packings. Each move takes or leaves one item, those with the most profit for their
/// weight first. Of two packings that have decided on the same items, the one with more room
/// dominates.
///
/// It parses as a [`Reader`](super::Reader) reads it.
#[derive(Clone, PartialEq, Eq)]
pub struct Knapsack {
    items: Vec<Item>,
    /// The total weight and the total profit of the items before each, and of all.
    weight_before: Vec<u128>,
    profit_before: Vec<u128>,
    capacity: u64,
    pub(super) profit_places: u32,
    pub(super) weight_places: u32,
    pub(super) notes: Vec<String>,
}

impl Knapsack {
    /// The instance whose `items` are each a profit and a weight.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_ITEMS`], or if [`Dantzig`](super::Dantzig)'s bound on the value
    /// does not fit a `u64`.
    pub fn new(capacity: u64, items: &[(u64, u64)]) -> Result<Self, Error> {
        if items.len() > MAX_ITEMS {
            return Err(Error::limit("the number of items", items.len(), MAX_ITEMS));
        }
        let item = |(number, &(profit, weight))| Item { profit, weight, number };
        let mut items: Vec<Item> = (1..).zip(items).map(item).collect();
        // What can never be packed adds nothing to the bound.
        items.iter_mut().filter(|item| item.weight > capacity).for_each(|item| item.profit = 0);
        items.sort_unstable_by(|a, b| {
            let cross = |a: &Item, b: &Item| u128::from(a.profit) * u128::from(b.weight);
            let by_ratio = cross(b, a).cmp(&cross(a, b));
            // An item of no profit and no weight has every ratio, so it is placed first.
            (a.weight > 0).cmp(&(b.weight > 0)).then(by_ratio).then(a.number.cmp(&b.number))
        });
        let totals = |part: fn(&Item) -> u64| {
            let sums = items.iter().scan(0, |sum, item| {
                *sum += u128::from(part(item));
                Some(*sum)
            });
            [0].into_iter().chain(sums).collect()
        };
        let (weight_before, profit_before) =
            (totals(|item| item.weight), totals(|item| item.profit));
        let knapsack = Self {
            items,
            weight_before,
            profit_before,
            capacity,
            profit_places: 0,
            weight_places: 0,
            notes: Vec::new(),
        };
        match relaxed_profit(&knapsack, 0, capacity) {
            bound if bound > u64::MAX.into() => {
                Err(Error::limit("the bound on the value", bound, u64::MAX))
            }
            _ => Ok(knapsack),
        }
    }

    /// The number of items.
    pub fn items(&self) -> usize {
        self.items.len()
    }

    /// The decimal places of the file's profits. With 2, gains count hundredths.
    pub fn decimals(&self) -> u32 {
        self.profit_places
    }

    /// Sentences for the user, on whatever in the file may not have been meant as it was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// `state` in the file's units, as `3 decided, room 2.5`.
    pub fn show(&self, state: &State) -> String {
        format!("{} decided, room {}", state.decided, Decimal::new(state.room, self.weight_places))
    }
}

/// The profit of filling `room` with the items from `first` on, the last of them in part.
#[inline]
pub(super) fn relaxed_profit(knapsack: &Knapsack, first: usize, room: u64) -> u128 {
    let weights = &knapsack.weight_before[first..];
    let full = weights[0] + u128::from(room);
    // Few items fit in most states, so the search doubles its reach before it halves it.
    let mut reach = 1;
    while weights.get(reach).is_some_and(|&weight| weight <= full) {
        reach *= 2;
    }
    let unsure = &weights[reach / 2 + 1..reach.min(weights.len())];
    let whole = reach / 2 + unsure.partition_point(|&weight| weight <= full);
    let part = knapsack.items.get(first + whole).map_or(0, |item| {
        let left = (full - weights[whole]) as u64;
        match left.checked_mul(item.profit) {
            Some(product) => u128::from(product / item.weight),
            None => u128::from(left) * u128::from(item.profit) / u128::from(item.weight),
        }
    });
    knapsack.profit_before[first + whole] - knapsack.profit_before[first] + part
}

impl fmt::Debug for Knapsack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Knapsack")
            .field("items", &self.items())
            .field("capacity", &self.capacity)
            .finish_non_exhaustive()
    }
}

impl StateSpace for Knapsack {
    type State = State;
    type Action = Choice;
    type Cost = Gain<u64>;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [State { decided: 0, room: self.capacity }]
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        state.decided == self.items.len()
    }

    #[inline]
    fn successors(&self, state: &State, mut emit: impl FnMut(Choice, State, Gain<u64>)) {
        let Some(&Item { profit, weight, number: item }) = self.items.get(state.decided) else {
            return;
        };
        let decided = state.decided + 1;
        if let Some(room) = state.room.checked_sub(weight) {
            emit(Choice { item, takes: true }, State { decided, room }, Gain(profit));
        }
        emit(Choice { item, takes: false }, State { decided, ..*state }, Gain(0));
    }

    #[inline]
    fn stage(&self, state: &State) -> Option<usize> {
        Some(state.decided)
    }

    #[inline]
    fn dominance_key(&self, state: &State) -> Option<impl std::hash::Hash + Eq> {
        Some(state.decided)
    }

    #[inline]
    fn dominates(&self, a: &State, b: &State) -> bool {
        a.room >= b.room
    }
}
