//! Every engine, with every setting, question and kind of cost, against brute force.
//!
//! The first spaces run by default, and `cargo test --test combinations -- --ignored` runs many more.
#![cfg(all(feature = "check", feature = "parallel"))]

mod engines;
mod large;
mod lists;
mod one_path;
mod setup;

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use search::check::trial::{Case, Sketch, Verdict, survive};
use search::check::{Hint, Trial, TrialCost};
use search::{AStar, Gain, Peak, Widest};

use engines::{Entry, engines, for_any_cost};
use setup::{Run, Setup};

type Question<C> = fn(&Run<'_, C>) -> Verdict;

/// Asks each engine each question on each space, with settings that are drawn anew every time. It
/// fails with the smallest space that it has for each engine and question at fault.
fn sweep<C: TrialCost>(engines: &[Entry<C>], seeds: Range<u64>) {
    let questions: [(&str, Question<C>); _] = [
        ("solve", one_path::solve),
        ("slices", one_path::slices),
        ("closest", one_path::closest),
        ("solve_all", lists::solve_all),
        ("distances", lists::distances),
        ("k best", lists::k_best),
    ];
    let (mut at_fault, mut faults) = (BTreeSet::new(), String::new());
    // Each cost type gets spaces of its own.
    let first = std::any::type_name::<C>().bytes().map(u64::from).sum::<u64>() << 16;
    for seed in seeds.map(|seed| first + seed) {
        let sketch = Sketch::new(C::KIND, seed, true);
        let (case, other) = (sketch.case(), Sketch::new(C::KIND, seed + 1, true).case());
        for (place, entry) in (0..).zip(engines) {
            // Threads take long to start.
            if entry.needs.has_threads && seed % 4 != 0 {
                continue;
            }
            let setup = Setup::new(seed << 8 | place);
            for (name, question) in questions {
                let mut test = |case: &Case| {
                    survive(&mut || question(&Run { entry, setup: &setup, case, other: &other }))
                };
                if test(&case).is_ok() || !at_fault.insert((entry.name, name)) {
                    continue;
                }
                let smallest = sketch.clone().shrink(&mut test);
                let (case, problem) =
                    smallest.unwrap_or((case.clone(), "it fails at times".into()));
                let (space, cap) = (Trial::<C>::new(&case.graph), setup.cap(&case).map(C::of));
                faults += &format!(
                    "\n{}, {name}, seed {seed}: {problem}\n{setup:?}, cap {cap:?}\n{space:?}\n",
                    entry.name
                );
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

const QUICK: u64 = 80;
const ALL: u64 = 1200;

/// Dense stores and moves in place double the time to compile, so only some costs have them.
macro_rules! costs {
    ($($name:ident: $list:expr;)*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn quick() {
                sweep(&$list(), 0..QUICK);
            }

            #[test]
            #[ignore = "slow"]
            fn thorough() {
                sweep(&$list(), QUICK..ALL);
            }
        }
    )*};
}

costs! {
    unsigned: engines::<u32, false>;
    unsigned_specialised: engines::<u32, true>;
    signed: engines::<i16, false>;
    float: engines::<f64, false>;
    float_specialised: engines::<f64, true>;
    duration: engines::<Duration, false>;
    tuple: for_any_cost::<(u8, u8), false>;
    float_tuple: for_any_cost::<(u8, f64), false>;
    gain: for_any_cost::<Gain<i16>, false>;
    gain_specialised: for_any_cost::<Gain<i16>, true>;
    float_gain: for_any_cost::<Gain<f64>, false>;
    peak: for_any_cost::<Peak<u8>, false>;
    widest: for_any_cost::<Widest<u8>, false>;
}

/// Spaces that were too easy would let every engine pass.
#[test]
fn the_spaces_punish_a_search_that_never_reopens() {
    let is_missed = |&seed: &u64| {
        let case = Sketch::new(u32::KIND, seed, true).case();
        let outcome =
            AStar::new(Hint::ToGoal).without_reopening().solve(&Trial::<u32>::new(&case.graph));
        outcome.is_ok_and(|outcome| outcome.cost().map(u32::exact) > case.truth.best())
    };
    let missed = (0..ALL).filter(is_missed).count();
    assert!(missed as u64 >= ALL / 100, "{missed}");
}

#[test]
fn the_list_names_the_engines_of_the_manual() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/engines.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let section = manual.split("\n## ").find(|text| text.starts_with("All of them")).unwrap();
    let rows = section.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let listed: BTreeSet<_> = engines::<u32, false>().iter().map(|entry| entry.name).collect();
    assert_eq!(listed, rows.collect());
}
