//! One planted mistake of each kind, which the checker must find at the nearest state.
#![cfg(feature = "check")]

mod bounds;
mod costs;
mod engines;
mod in_place;
mod rules;

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use search::check::{Checker, Counterexample, Fault};
use search::{Enumerable, Heuristic, Indexed, Reversible, StateSpace, Undirected, estimate, space};

/// A walk from 0 to `end`, right in every way but for `fault`, which is planted at 3.
struct Walk {
    end: i32,
    fault: Option<Fault>,
    calls: Cell<u32>,
}

impl Walk {
    fn new(end: i32, fault: Option<Fault>) -> Self {
        Self { end, fault, calls: Cell::new(0) }
    }

    fn has(&self, fault: Fault, at: i32) -> bool {
        self.fault == Some(fault) && at == 3
    }

    fn checker(&self) -> Checker<'_, Self> {
        Checker::new(self).heuristic(&Remaining).reversible().enumerable()
    }
}

impl StateSpace for Walk {
    type State = i32;
    type Action = i32;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = i32> {
        [0]
    }

    fn is_goal(&self, at: &i32) -> bool {
        *at == self.end
    }

    fn successors(&self, &at: &i32, mut emit: impl FnMut(i32, i32, f64)) {
        emit(at + 1, at + 1, 2.0);
        if self.has(Fault::NegativeCost, at) {
            emit(0, at + 1, -1.0);
        }
        if self.has(Fault::Nan, at) {
            emit(0, at + 1, f64::NAN);
        }
        if self.has(Fault::Unstable, at) && self.calls.replace(self.calls.get() + 1) > 1 {
            emit(0, at + 1, 2.0);
        }
    }

    fn stage(&self, &at: &i32) -> Option<usize> {
        Some(at as usize + usize::from(self.has(Fault::StageSkipped, at - 1)))
    }
}

impl Reversible for Walk {
    fn goals(&self) -> impl IntoIterator<Item = i32> {
        [self.end].into_iter().chain(self.has(Fault::Goals, 3).then_some(3))
    }

    fn predecessors(&self, &at: &i32, mut emit: impl FnMut(i32, f64)) {
        if at > 0 {
            emit(at - 1, if self.has(Fault::MissingPredecessor, at - 1) { 1.0 } else { 2.0 });
        }
        if self.has(Fault::FalsePredecessor, at) {
            emit(0, 2.0);
        }
    }
}

impl Indexed for Walk {
    fn index_count(&self) -> usize {
        self.end as usize + 1
    }

    fn index(&self, &at: &i32) -> usize {
        match at {
            _ if self.has(Fault::IndexOutOfRange, at) => self.index_count(),
            _ if self.has(Fault::IndexCollision, at) => 1,
            _ => at as usize,
        }
    }
}

impl Enumerable for Walk {
    fn state_at(&self, index: usize) -> i32 {
        index as i32 + i32::from(self.has(Fault::IndexNotInverted, index as i32))
    }
}

impl Undirected for Walk {}

struct Remaining;

impl Heuristic<Walk> for Remaining {
    fn estimate(&self, walk: &Walk, &at: &i32) -> Option<f64> {
        let exact = 2.0 * f64::from(walk.end - at);
        Some(match at {
            _ if walk.has(Fault::Overestimate, at) => exact + 0.5,
            _ if walk.has(Fault::Inconsistent, at - 1) => 0.0,
            _ if walk.has(Fault::NotZeroAtGoal, at) => 0.5,
            _ => exact,
        })
    }

    fn estimate_after(&self, walk: &Walk, &from: &i32, _: f64, _: &i32, to: &i32) -> Option<f64> {
        self.estimate(walk, to).filter(|_| !walk.has(Fault::Incremental, from))
    }
}

fn mistake<S: StateSpace>(checker: Checker<'_, S>) -> Counterexample {
    checker.run().expect_err("a mistake was planted")
}

#[test]
fn each_planted_mistake_is_found_with_the_moves_that_reach_it() {
    use Fault::*;
    let faults = [
        Unstable,
        NegativeCost,
        Nan,
        NotZeroAtGoal,
        Overestimate,
        Inconsistent,
        Incremental,
        Goals,
        MissingPredecessor,
        FalsePredecessor,
        IndexOutOfRange,
        IndexCollision,
        IndexNotInverted,
        StageSkipped,
    ];
    for fault in faults {
        let walk = Walk::new(if fault == NotZeroAtGoal { 3 } else { 8 }, Some(fault));
        let found = mistake(walk.checker());
        assert_eq!((found.fault(), found.state()), (fault, "3"), "{found}");
        assert_eq!(found.moves().unwrap(), ["1", "2", "3"]);
        assert!(found.to_string().ends_with("\n3 is reached from the start 0 by 1, 2, 3"));
    }
}

#[test]
fn it_says_whether_it_saw_everything() {
    let walk = Walk::new(8, None);
    let whole = walk.checker().with_max_states(9).run().unwrap();
    assert_eq!(whole.to_string(), "no mistake in the whole space of 9 states");
    let part = walk.checker().with_max_states(8).run().unwrap();
    assert_eq!((part.states(), part.is_complete()), (8, false));
}

#[test]
fn what_is_allowed_is_not_reported() {
    let inconsistent = Walk::new(8, Some(Fault::Inconsistent));
    assert!(Checker::new(&inconsistent).admissible(&Remaining).run().is_ok());
    let negative = Walk::new(8, Some(Fault::NegativeCost));
    assert!(Checker::new(&negative).allow_negative_costs().run().is_ok());
}

#[test]
fn a_mistake_near_the_goal_of_a_large_space_is_found_backward() {
    let walk = Walk::new(1_000_000, None);
    let too_high = estimate(&walk, |&at| if at == 999_998 { 5.0 } else { 0.0 });
    let found = mistake(Checker::new(&walk).with_max_states(10).reversible().admissible(&too_high));
    assert_eq!((found.fault(), found.moves()), (Fault::Overestimate, None));
    assert!(found.to_string().ends_with("999998 leads to a goal through 999999, 1000000"));
}

#[test]
fn a_one_way_move_and_a_wrong_estimate_from_the_start_are_found() {
    let walk = Walk::new(8, None);
    assert_eq!(mistake(Checker::new(&walk).undirected()).fault(), Fault::OneWayMove);
    let times = |factor: f64| estimate(&walk, move |&at| factor * f64::from(at));
    assert!(Checker::new(&walk).heuristic_from_start(&times(2.0)).run().is_ok());
    assert_eq!(
        mistake(Checker::new(&walk).heuristic_from_start(&times(2.1))).fault(),
        Fault::Inconsistent
    );
    assert_eq!(
        mistake(Checker::new(&walk).heuristic_from_start(&Remaining)).fault(),
        Fault::Overestimate
    );
}

#[test]
fn a_hash_that_reads_more_than_eq_is_found() {
    #[derive(Clone, Debug)]
    struct Place {
        at: u8,
        moves_made: u32,
    }
    impl PartialEq for Place {
        fn eq(&self, other: &Self) -> bool {
            self.at == other.at
        }
    }
    impl Eq for Place {}
    impl Hash for Place {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            (self.at, self.moves_made).hash(hasher);
        }
    }
    let turn = |place: &Place| {
        [((), Place { at: (place.at + 1) % 20, moves_made: place.moves_made + 1 }, 1)]
    };
    let found = mistake(Checker::new(&space(Place { at: 0, moves_made: 0 }, turn, |_| false)));
    assert_eq!((found.fault(), found.moves().unwrap().len()), (Fault::HashAndEq, 20));
}
