//! Moves in place, their prices and their pruning.

use fastrand::Rng;
use search::check::{Checker, Fault};
use search::{
    Cost, Gain, Heuristic, InPlace, Incremental, StateSpace, in_place, incremental, space,
};

use crate::mistake;

type Steps = fn(&i32, Option<&i32>) -> Vec<(i32, u32)>;
type Undo = fn(&mut i32, &i32, ());

const STEPS: Steps = |_, _| vec![(1, 2), (3, 5)];
const UNDO: Undo = |n, step, ()| *n -= step;

/// From 0 to `end` exactly, by steps of 1 and 3. A longer one is cheaper.
fn line(
    end: i32,
    steps: Steps,
    undo: Undo,
) -> impl InPlace<State = i32, Action = i32, Cost = u32> + search::Reversible {
    let fitting = move |n: i32, steps: Vec<(i32, u32)>| {
        steps.into_iter().filter(move |step| (0..=end).contains(&(n + step.0)))
    };
    let moves =
        move |&n: &i32| fitting(n, STEPS(&n, None)).map(move |(by, cost)| (by, n + by, cost));
    let line = space(0, moves, move |&n| n == end).reversible([end], |&n| {
        [(n - 1, 2), (n - 3, 5)].into_iter().filter(|before| before.0 >= 0)
    });
    in_place(line, move |n, last| fitting(*n, steps(n, last)), |n, step| *n += step, undo)
}

#[test]
fn an_undo_that_does_not_undo_is_shown_at_the_nearest_state() {
    assert!(Checker::new(&line(9, STEPS, UNDO)).in_place().run().unwrap().is_complete());
    let wrong = line(9, STEPS, |n, step, ()| *n = (*n - step).min(5));
    let found = mistake(Checker::new(&wrong).in_place());
    assert_eq!(found.fault(), Fault::Undo);
    assert_eq!(
        found.to_string(),
        "the move 1 leads from 6 to 7, but `undo` then gives 5\n6 is reached from the start 0 by 3, 3"
    );
}

#[test]
fn actions_must_be_the_successors_in_any_order() {
    let reversed = line(9, |_, _| vec![(3, 5), (1, 2)], UNDO);
    assert!(Checker::new(&reversed).in_place().run().unwrap().is_complete());
    let planted: [(Steps, &str); 3] = [
        (|&n, _| vec![(1, 2), (3, 5 - u32::from(n == 4))], "for 4, but `successors` has no"),
        (|&n, _| STEPS(&n, None).split_off(usize::from(n == 4)), "for 2, but `actions` has no"),
        (
            |&n, last| vec![(if (n, last) == (4, Some(&3)) { 2 } else { 1 }, 2), (3, 5)],
            "after 3, the move 2 leads from 4 to 6",
        ),
    ];
    for (steps, words) in planted {
        let found = mistake(Checker::new(&line(9, steps, UNDO)).in_place());
        assert_eq!((found.fault(), found.state()), (Fault::InPlace, "4"), "{found}");
        assert!(found.to_string().contains(words), "{found}");
    }
}

#[test]
fn a_price_that_differs_from_the_estimate_is_found() {
    let line = line(9, STEPS, UNDO);
    let priced = |slip: i32| {
        let price = move |&n: &i32, left, &step: &i32| left - step as u32 + u32::from(n == slip);
        incremental(&line, |n| n.abs_diff(9), price)
    };
    assert!(Checker::new(&line).incremental(&priced(-1)).run().unwrap().is_complete());
    let found = mistake(Checker::new(&line).incremental(&priced(4)));
    assert_eq!(found.fault(), Fault::Incremental);
    assert_eq!(
        found.to_string(),
        "`price` gives 5 for the move 1 from 4, but `estimate` gives 4 for 5\n\
         4 is reached from the start 0 by 1, 3"
    );
}

#[test]
fn parts_that_a_price_leaves_stale_are_found() {
    struct Stale;
    impl<S: StateSpace<State = i32, Cost = u32>> Heuristic<S> for Stale {
        fn estimate(&self, _: &S, n: &i32) -> Option<u32> {
            Some(n.abs_diff(9))
        }
    }
    impl<S: InPlace<State = i32, Action = i32, Cost = u32>> Incremental<S> for Stale {
        type Parts = i32;

        fn parts(&self, _: &S, n: &i32) -> i32 {
            *n
        }
        fn price(&self, _: &S, _: &i32, _: u32, &n: &i32, step: &i32) -> Option<(u32, i32)> {
            Some(((n + step).abs_diff(9), n + 1))
        }
    }
    let found = mistake(Checker::new(&line(9, STEPS, UNDO)).incremental(&Stale));
    assert_eq!((found.fault(), found.state()), (Fault::Incremental, "3"));
    assert!(found.to_string().contains("the parts that earlier prices gave"), "{found}");
}

#[test]
fn pruning_that_loses_the_optimum_is_found_even_in_a_large_space() {
    let ordered: Steps = |n, last| STEPS(n, None).split_off(usize::from(last == Some(&3)));
    assert!(Checker::new(&line(9, ordered, UNDO)).in_place().run().unwrap().is_complete());
    let no_repeat: Steps =
        |_, last| vec![(1, 2), (3, 5)][..2 - usize::from(last == Some(&3))].into();
    let found = mistake(Checker::new(&line(6, no_repeat, UNDO)).in_place());
    assert_eq!(found.fault(), Fault::MovePruning);
    assert_eq!(
        found.to_string(),
        "pruning by the last move loses the optimum: from 0 the moves 3, 3 reach a goal for 10, but \
         `actions` leaves out 3 after 3, and no way that remains is better than 11\n0 is a start"
    );

    let (right, wrong) = (line(1 << 20, ordered, UNDO), line(1 << 20, no_repeat, UNDO));
    let checker = |line| Checker::new(line).with_max_states(50).reversible().in_place();
    assert!(!checker(&right).run().unwrap().is_complete());
    assert_eq!(mistake(checker(&wrong)).state(), ((1 << 20) - 6).to_string());
}

/// A graph in which every node is a start and node 0 the goal, with pairs of arcs ruled out.
struct Turns<C> {
    arcs: Vec<(usize, usize, C)>,
    banned: Vec<(usize, usize)>,
}

const NODES: usize = 6;

impl<C: Cost> Turns<C> {
    fn out_of(&self, at: usize, last: Option<usize>) -> impl Iterator<Item = usize> {
        let is_allowed = move |arc| last.is_none_or(|last| !self.banned.contains(&(last, arc)));
        (0..self.arcs.len()).filter(move |&arc| self.arcs[arc].0 == at && is_allowed(arc))
    }

    /// The best of all ways that repeat no node.
    fn best(&self, at: usize, last: Option<usize>, seen: u32, prunes: bool) -> Option<C> {
        let way = |arc: usize| {
            let (_, to, cost) = self.arcs[arc];
            let seen = Some(seen | 1 << at).filter(|seen| seen >> to & 1 == 0)?;
            self.best(to, Some(arc).filter(|_| prunes), seen, prunes)?.checked_add(cost)
        };
        let best = |a, b| if b < a { b } else { a };
        if at == 0 { Some(C::ZERO) } else { self.out_of(at, last).filter_map(way).reduce(best) }
    }
}

impl<C: Cost> StateSpace for Turns<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        0..NODES
    }
    fn is_goal(&self, &at: &usize) -> bool {
        at == 0
    }
    fn successors(&self, at: &usize, mut emit: impl FnMut(usize, usize, C)) {
        self.actions(at, None, |arc, cost| emit(arc, self.arcs[arc].1, cost));
    }
}

impl<C: Cost> InPlace for Turns<C> {
    type Undo = ();

    fn actions(&self, &at: &usize, last: Option<&usize>, mut emit: impl FnMut(usize, C)) {
        self.out_of(at, last.copied()).for_each(|arc| emit(arc, self.arcs[arc].2));
    }
    fn apply(&self, at: &mut usize, &arc: &usize) {
        *at = self.arcs[arc].1;
    }
    fn undo(&self, at: &mut usize, &arc: &usize, (): ()) {
        *at = self.arcs[arc].0;
    }
}

fn judge_pruning<C: Cost>(seed: u64, cost: fn(&mut Rng, bool) -> C) {
    let (mut rng, mut faults) = (Rng::with_seed(seed), 0);
    for _ in 0..2000 {
        let arc = |_| {
            let (from, to) = (rng.usize(1..NODES), rng.usize(..NODES));
            (from, to, cost(&mut rng, to < from))
        };
        let arcs: Vec<_> = (0..12).map(arc).collect();
        let turns =
            Turns { arcs, banned: (0..30).map(|_| (rng.usize(..12), rng.usize(..12))).collect() };
        let loses = |&at: &usize| turns.best(at, None, 0, true) != turns.best(at, None, 0, false);
        let first = (0..NODES).find(loses).map(|at| at.to_string());
        faults += usize::from(first.is_some());
        let found = Checker::new(&turns).in_place().run().err();
        let state = found.as_ref().map(|found| found.state());
        let has_cycle =
            found.as_ref().is_some_and(|found| found.to_string().contains("comes back"));
        assert!(state == first.as_deref() || has_cycle, "{found:?} {:?}", turns.arcs);
        // A part of the space may hide a fault, but never makes one up.
        let part = Checker::new(&turns).with_max_moves(rng.usize(4..16)).in_place().run();
        assert!(part.is_ok() || found.is_some(), "{part:?}");
    }
    assert!((300..1700).contains(&faults), "{faults}");
}

#[test]
#[ignore = "slow"]
fn pruning_is_judged_as_a_list_of_all_paths_would() {
    judge_pruning(1, |rng, _| rng.u32(1..5));
    judge_pruning(2, |rng, _| rng.u32(..2));
    judge_pruning(3, |rng, is_downward| Gain(if is_downward { rng.i32(-2..4) } else { -30 }));
}

#[test]
fn a_way_round_a_free_cycle_does_not_make_up_for_a_pruned_move() {
    let arcs = vec![(1, 2, 1), (2, 0, 1), (2, 3, 0), (3, 2, 0)];
    let found = mistake(Checker::new(&Turns { arcs, banned: vec![(0, 1)] }).in_place());
    assert!(found.to_string().contains("comes back to 2"), "{found}");
}
