//! What lets an engine skip states: dominance, optimistic bounds and symmetry.

use fastrand::Rng;
use search::check::{Checker, Fault};
use search::{Gain, StateSpace, estimate, space};

use crate::mistake;

/// A state of a knapsack: the next item and the room left.
type Sack = (usize, u32);

fn choices(items: &[(u32, u32)], &(item, room): &Sack) -> Vec<(&'static str, Sack, Gain<u32>)> {
    let (weight, value) = items[item];
    let take = room.checked_sub(weight).map(|left| ("take", (item + 1, left), Gain(value)));
    take.into_iter().chain([("leave", (item + 1, room), Gain(0))]).collect()
}

#[test]
fn a_wrong_dominance_rule_is_shown_by_its_nearest_pair() {
    let items = [(2, 3), (3, 4), (4, 5)];
    let sack = |rule: fn(&Sack, &Sack) -> bool| {
        space((0, 5), |at| choices(&items, at), |at| at.0 == 3).dominance(|at| at.0, rule)
    };
    assert!(Checker::new(&sack(|a, b| a.1 >= b.1)).run().unwrap().is_complete());
    let found = mistake(Checker::new(&sack(|a, b| a.1 <= b.1)));
    assert_eq!(found.fault(), Fault::Dominance);
    assert_eq!(
        found.to_string(),
        "(1, 3) is said to dominate (1, 5), but has no way to a goal that is as good in as few moves\n\
         from (1, 5) the moves \"leave\", \"take\" reach a goal for Gain(5)\n\
         from (1, 3), at best, the moves \"take\", \"leave\" reach a goal for Gain(4)\n\
         (1, 3) is reached from the start (0, 5) by \"take\"\n\
         (1, 5) is reached from the start (0, 5) by \"leave\""
    );
}

#[test]
fn a_state_may_not_dominate_the_one_that_it_must_pass_through() {
    let line = space(0, |&n: &u8| [((), n + 1, 0)], |&n| n == 3).dominance(|_| (), |a, b| a <= b);
    assert_eq!(mistake(Checker::new(&line)).state(), "1");
}

#[test]
fn mistakes_are_found_where_breadth_first_search_reaches_no_goal() {
    let mut rng = Rng::with_seed(1);
    let items: Vec<_> = (0..60).map(|_| (rng.u32(1..50), rng.u32(1..50))).collect();
    let sack = |rule: fn(&Sack, &Sack) -> bool| {
        space((0, 600), |at| choices(&items, at), |at| at.0 == 60).dominance(|at| at.0, rule)
    };
    let (right, wrong) = (sack(|a, b| a.1 >= b.1), sack(|a, b| a.1 + 5 >= b.1));
    let rest = |skipped: usize| {
        let items = &items;
        estimate(&right, move |at| Gain(items.iter().skip(at.0 + skipped).map(|item| item.1).sum()))
    };
    let checker = |space| Checker::new(space).with_max_states(2000);
    assert!(!checker(&right).heuristic(&rest(0)).run().unwrap().is_complete());
    assert_eq!(mistake(checker(&wrong)).fault(), Fault::Dominance);
    let found = mistake(checker(&right).admissible(&rest(1)).with_max_states(2001));
    assert!(found.to_string().starts_with("the heuristic is no optimistic bound"), "{found}");
}

/// The checker objects exactly where Bellman and Ford's algorithm says that it should.
#[test]
#[ignore = "slow"]
fn bounds_and_dominance_are_judged_by_the_true_best_ways() {
    const NODES: usize = 7;
    let (mut rng, mut faults) = (Rng::with_seed(2), [0; 2]);
    for _ in 0..1500 {
        // Every node is a start. Only the moves that lead upward earn, so no cycle does.
        let arc = |_| {
            let (from, to) = (rng.usize(1..NODES), rng.usize(..NODES));
            (from, to, Gain(if to < from { rng.i32(-2..4) } else { -30 }))
        };
        let arcs: Vec<_> = (0..12).map(arc).collect();
        let mut best = [None; NODES];
        best[0] = Some((Gain(0), 0));
        for &(from, to, step) in arcs.iter().cycle().take(NODES * arcs.len()) {
            let way =
                best[to].map(|(rest, moves): (Gain<i32>, u32)| (Gain(rest.0 + step.0), moves + 1));
            if way.is_some() && (best[from].is_none() || way < best[from]) {
                best[from] = way;
            }
        }
        let (a, b, claim) = (rng.usize(..NODES), rng.usize(..NODES), Gain(rng.i32(0..6)));
        let moves =
            |&at: &usize| arcs.iter().filter(move |arc| arc.0 == at).map(|arc| ((), arc.1, arc.2));
        let graph = space(0, moves, |&at| at == 0).and_starts(1..NODES);
        let ruled = space(0, moves, |&at| at == 0).and_starts(1..NODES);
        let ruled = ruled.dominance(|_| (), |x, y| (*x, *y) == (a, b));
        let bound = estimate(&graph, |&at| if at == a { claim } else { Gain(100) });
        let expected = [
            best[a].is_some_and(|(most, _)| most < claim),
            best[b].is_some() && (best[a].is_none() || best[b] < best[a]),
        ];
        let verdicts = [Checker::new(&graph).admissible(&bound).run(), Checker::new(&ruled).run()];
        assert_eq!(verdicts.map(|verdict| verdict.is_err()), expected, "{arcs:?} {a} {b}");
        faults = [0, 1].map(|kind| faults[kind] + u32::from(expected[kind]));
    }
    assert!(faults.iter().all(|&count| count > 50), "{faults:?}");
}

#[test]
fn a_cycle_that_earns_has_no_bound() {
    let moves = |&n: &u8| [("again", n, Gain(1_u32)), ("leave", 1, Gain(0))];
    let wheel = space(0, moves, |&n| n == 1);
    let found = mistake(Checker::new(&wheel).admissible(&estimate(&wheel, |_| Gain(5))));
    assert_eq!((found.fault(), found.state()), (Fault::Overestimate, "0"));
}

/// A walk from 0 to either end of a line, which is its own mirror image unless a field is changed.
#[derive(Clone, Copy)]
struct Line {
    goals: [i32; 2],
    dear_at: i32,
    canonical: fn(i32) -> i32,
    size: fn(i32) -> u64,
}

impl StateSpace for Line {
    type State = i32;
    type Action = i32;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = i32> {
        [0]
    }

    fn is_goal(&self, at: &i32) -> bool {
        self.goals.contains(at)
    }

    fn successors(&self, &at: &i32, mut emit: impl FnMut(i32, i32, u32)) {
        [1, -1]
            .into_iter()
            .for_each(|step| emit(step, at + step, 1 + u32::from(at == self.dear_at)));
    }

    fn canonical(&self, &at: &i32) -> Option<i32> {
        Some((self.canonical)(at))
    }

    fn class_size(&self, &at: &i32) -> Option<u64> {
        Some((self.size)(at))
    }
}

#[test]
fn a_canonical_form_that_is_no_symmetry_and_a_wrong_class_size_are_found() {
    let line = Line {
        goals: [-6, 6],
        dear_at: 99,
        canonical: i32::abs,
        size: |at| 1 + u64::from(at != 0),
    };
    for states in 1..15 {
        assert!(Checker::new(&line).with_max_states(states).run().is_ok(), "{states}");
    }
    let cases = [
        (Line { goals: [-3, 6], ..line }, Fault::Symmetry, "-3", "only one of them is a goal"),
        (Line { dear_at: 3, ..line }, Fault::Symmetry, "-3", "no move of that cost"),
        (Line { canonical: |at| -at, ..line }, Fault::Symmetry, "1", "its own is 1"),
        (
            Line { canonical: |at| at.abs() / 2 * 2, ..line },
            Fault::Symmetry,
            "1",
            "into that class",
        ),
        (Line { size: |_| 1, ..line }, Fault::ClassSize, "1", "number 2"),
        (
            Line { size: |at| [1, 2, 2, 4][at.abs().min(3) as usize], ..line },
            Fault::ClassSize,
            "3",
            "number 2",
        ),
        (
            Line { size: |at| [1, 2, 3][(at != 0) as usize + (at == -2) as usize], ..line },
            Fault::ClassSize,
            "-2",
            "canonical form 2",
        ),
    ];
    for (line, fault, state, words) in cases {
        let found = mistake(Checker::new(&line).with_max_states(10));
        assert_eq!((found.fault(), found.state()), (fault, state), "{found}");
        assert!(found.to_string().contains(words), "{found}");
    }
}
