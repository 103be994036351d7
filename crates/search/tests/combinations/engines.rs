//! The one list of engines: how each is made, what it needs and what it promises.

use search::check::{Hint, Trial, TrialCost};
use search::*;

use crate::lists::{Flooded, flood};
use crate::setup::Setup;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Promise {
    Optimal,
    WithinWeight,
    FewestMoves,
    SomePath,
    Nothing,
}

/// Among which states `closest` chooses.
#[derive(Clone, Copy, PartialEq)]
pub enum Closest {
    Refused,
    Stored,
    OnOnePath,
}

/// All that may excuse an engine from answering.
#[derive(Clone, Copy)]
pub struct Needs {
    pub promise: Promise,
    pub condition: Condition,
    pub takes_gains: bool,
    pub needs_stages: bool,
    pub needs_no_cycle: bool,
    /// Whether it may overflow though the best path fits.
    pub overflows_early: bool,
    pub closest: Closest,
    pub has_threads: bool,
    /// Whether its statistics differ from run to run.
    pub varies: bool,
    /// Whether it forgets states, and so takes exponential time on a large graph.
    pub is_depth_first: bool,
}

const ALWAYS: Needs = Needs {
    promise: Promise::Optimal,
    condition: Condition::Always,
    takes_gains: true,
    needs_stages: false,
    needs_no_cycle: false,
    overflows_early: false,
    closest: Closest::Stored,
    has_threads: false,
    varies: false,
    is_depth_first: false,
};
const FEWEST: Needs = Needs { promise: Promise::FewestMoves, overflows_early: true, ..ALWAYS };
const BLIND: Needs = Needs { condition: Condition::NoNegativeCost, takes_gains: false, ..ALWAYS };
const INFORMED: Needs = Needs { condition: Condition::Admissible, ..ALWAYS };
const DEEP: Needs = Needs { closest: Closest::OnOnePath, is_depth_first: true, ..INFORMED };
const WEIGHTED: Needs = Needs { promise: Promise::WithinWeight, overflows_early: true, ..INFORMED };

pub enum Make<C> {
    One(fn(&Setup) -> Box<dyn Engine<Trial<C>>>),
    All(fn(&Setup) -> Box<dyn SolveAll<Trial<C>>>),
    KBest,
}

pub struct Entry<C> {
    pub name: &'static str,
    pub needs: Needs,
    pub make: Make<C>,
    pub flood: Option<fn(&Setup, &Trial<C>, Option<C>) -> Flooded>,
}

/// An entry whose engine gets the settings of `$setup`, and `$special` too if `SPECIALISED`.
macro_rules! entry {
    ($name:ident::new $arguments:tt $(.$more:ident($value:expr))*, $setup:ident, $special:ident, $make:ident, $needs:expr) => {
        Entry {
            name: stringify!($name),
            needs: $needs,
            make: Make::$make(|$setup| {
                let engine = $setup.apply($name::new $arguments $(.$more($value))*);
                if SPECIALISED { Box::new(engine.$special()) } else { Box::new(engine) }
            }),
            flood: None,
        }
    };
}

/// The entry of an engine that also finds distances, which `$exact` converts.
macro_rules! flooding {
    ($name:ident, $exact:expr, $needs:expr) => {
        Entry {
            flood: Some(|setup, space, cap| {
                if SPECIALISED {
                    flood(setup, space, cap, $exact, || $name::new().dense())
                } else {
                    flood(setup, space, cap, $exact, $name::new)
                }
            }),
            ..entry!($name::new(), setup, dense, All, $needs)
        }
    };
}

const H: Hint = Hint::ToGoal;

/// If `SPECIALISED`, each engine has a dense store or makes its moves in place.
#[rustfmt::skip]
pub fn for_any_cost<C: TrialCost, const SPECIALISED: bool>() -> Vec<Entry<C>> {
    let closest = Closest::Refused;
    vec![
        flooding!(Bfs, u32::exact, FEWEST),
        flooding!(Dijkstra, C::exact, BLIND),
        entry!(BidirectionalBfs::new(), s, dense, All, FEWEST),
        entry!(ParallelBfs::new(s.threads), s, dense, One, Needs { closest, has_threads: true, ..FEWEST }),
        entry!(BidirectionalDijkstra::new(), s, dense, One, BLIND),
        entry!(BellmanFord::new(), s, dense, One, ALWAYS),
        entry!(Dp::new(), s, dense, All, Needs { closest, needs_no_cycle: true, ..ALWAYS }),
        entry!(Layered::new(), s, dense, One, Needs { closest, needs_stages: true, ..ALWAYS }),
        entry!(AStar::new(H), s, dense, All, INFORMED),
        entry!(IdaStar::new(H), s, in_place, One, DEEP),
        entry!(ParallelIdaStar::new(H, s.threads), s, in_place, One, Needs { closest, has_threads: true, varies: true, ..DEEP }),
        entry!(BranchAndBound::new(H), s, in_place, One, DEEP),
        entry!(CompleteBeam::new(H).with_first_width(s.width), s, dense, One, Needs { closest, ..INFORMED }),
        entry!(ParallelBeam::new(H, s.threads).with_first_width(s.width), s, dense, One, Needs { closest, has_threads: true, ..INFORMED }),
        entry!(Beam::new(H, s.width), s, dense, One, Needs { closest, promise: Promise::Nothing, overflows_early: true, ..INFORMED }),
        entry!(Greedy::new(H), s, dense, One, Needs { promise: Promise::SomePath, overflows_early: true, ..BLIND }),
        Entry { name: "KBest", needs: INFORMED, make: Make::KBest, flood: None },
    ]
}

/// The whole list: the engines `for_any_cost`, and those that need a cost of one number.
#[rustfmt::skip]
pub fn engines<C: TrialCost + Scalar, const SPECIALISED: bool>() -> Vec<Entry<C>> {
    let mut list = for_any_cost::<C, SPECIALISED>();
    list.extend([
        entry!(WeightedAStar::new(H, s.weight), s, dense, One, WEIGHTED),
        entry!(AnytimeAStar::new(H, s.weight), s, dense, One, INFORMED),
        entry!(Ees::new(H, s.weight), s, dense, One, WEIGHTED),
        entry!(Nbs::new(H, Hint::FromStart), s, dense, One, INFORMED),
        entry!(Bae::new(H, Hint::FromStart), s, dense, One, Needs { condition: Condition::Consistent, overflows_early: true, ..ALWAYS }),
    ]);
    list
}
