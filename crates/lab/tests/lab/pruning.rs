//! symmetry and gains on the command line.

use lab::{Exit, Lab};
use search::{Condition, Gain, StateSpace, Zero, estimate, space};
use serde_json::json;

use crate::walk::values;

/// Six steps east or west, each of which may also pick up a useless stone.
#[derive(Clone, Copy)]
struct Stroll {
    /// Claims that a walker dominates those who are nearer to the goal too.
    lies: bool,
}

impl StateSpace for Stroll {
    type State = (i8, u8);
    type Action = i8;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = (i8, u8)> {
        [(0, 0)]
    }

    fn is_goal(&self, &(at, _): &(i8, u8)) -> bool {
        at.abs() == 6
    }

    fn successors(&self, &(at, stones): &(i8, u8), mut emit: impl FnMut(i8, (i8, u8), u32)) {
        for way in [-1, 1].into_iter().filter(|way| at * way >= 0) {
            (0..2).for_each(|more| emit(way, (at + way, 2 * stones + more), 1));
        }
    }

    fn dominance_key(&self, &(at, _): &(i8, u8)) -> Option<impl std::hash::Hash + Eq> {
        Some(if self.lies { 0 } else { at })
    }

    fn dominates(&self, a: &(i8, u8), b: &(i8, u8)) -> bool {
        a.1 <= b.1
    }

    fn canonical(&self, &(at, stones): &(i8, u8)) -> Option<(i8, u8)> {
        Some((if self.lies { at.abs() / 2 } else { at.abs() }, stones))
    }
}

const STROLL: Stroll = Stroll { lies: false };

fn plain() -> Lab<'static, Stroll> {
    Lab::new().heuristic("zero", Zero)
}

#[test]
fn a_rule_saves_work_and_is_named_in_the_guarantee() {
    let engines = ["bfs", "dijkstra", "astar", "weighted-astar", "anytime-astar", "complete-beam"];
    for (rule, other) in [("dominance", "symmetry"), ("symmetry", "dominance")] {
        for engine in engines {
            let run = |flags: &str| {
                let keys = ["cost", "condition", "pruning", "stats/expanded"];
                values(plain(), STROLL, &format!("--engine {engine} --no-{other} {flags}"), &keys).1
            };
            let (on, off) = (run(""), run(&format!("--no-{rule}")));
            assert_eq!((&on[0], &on[1]), (&json!(6), &off[1]), "{engine}");
            assert_eq!((&on[2], &off[2]), (&json!([rule]), &json!([])), "{engine}");
            assert!(on[3].as_u64() < off[3].as_u64(), "{engine}: {on} {off}");
        }
    }
}

#[test]
fn both_rules_work_at_once_and_depth_first_engines_take_them_when_told() {
    let used =
        |lab, engine| values(lab, STROLL, &format!("--engine {engine}"), &["cost", "pruning"]).1;
    let both = json!([6, ["dominance", "symmetry"]]);
    assert_eq!(used(plain(), "astar"), both);
    for engine in ["idastar", "branch-and-bound"] {
        assert_eq!(used(plain(), engine), json!([6, []]));
        assert_eq!(used(plain().symmetric(), engine), json!([6, ["symmetry"]]));
        assert_eq!(used(plain().symmetric().dominance(), engine), both);
    }
}

#[test]
fn a_count_is_never_pruned() {
    let found = values(plain().dominance().symmetric(), STROLL, "--count", &["count", "pruning"]);
    assert_eq!(found, (Exit::Success, json!(["128", []])));
}

#[test]
fn a_wrong_rule_fails_the_check() {
    let check = |lies| plain().capture("--check", [("", Stroll { lies })]).unwrap().0;
    assert_eq!([false, true].map(check), [Exit::Success, Exit::Fault]);
}

#[test]
fn a_vouched_heuristic_leaves_the_other_conditions() {
    let lab = plain().heuristics_are(Condition::Consistent);
    let (_, text) = lab.capture("--no-paths --no-symmetry", [("", STROLL)]).unwrap();
    assert_eq!(text, "cost 6, optimal if the dominance rule holds\n");
}

#[test]
fn a_gain_is_a_value_with_an_upper_bound() {
    let moves = |&n: &u32| [("low", n + 1, Gain(10_u32)), ("high", n + 1, Gain(25))];
    let picks = &space(0, moves, |&n| n == 3);
    let lab =
        || Lab::new().bound("best", estimate(&picks, |n| Gain(30 * (3 - n)))).decimal_places(|_| 1);
    let keys = ["cost", "value", "lower_bound", "upper_bound"];
    assert_eq!(values(lab(), picks, "", &keys).1, json!([null, 7.5, null, null]));
    assert_eq!(values(lab(), picks, "--engine idastar", &["value"]).1, json!([7.5]));
    let stopped = values(lab(), picks, "--max-expansions 1", &keys);
    assert_eq!(stopped, (Exit::Stopped, json!([null, null, null, 8.5])));
    let error = lab().capture("--max-cost 3", [("", picks)]).unwrap_err();
    assert!(error.to_string().contains("a value to maximise"), "{error}");
}
