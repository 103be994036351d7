//! Branch and bound on searches that are long enough for it to recurse, and without a bound.

use fastrand::Rng;
use search::*;

use crate::slices::{in_slices, work};
use crate::toy::{Estimates, Graph};

const CHAIN: usize = 16;

/// Two chains with skips lead from 0 to 1. The first looks better, and keeps the search busy. So the
/// arcs that lead back, which only the second has, are met in a plunge.
fn chains(rng: &mut Rng, back_arcs: usize) -> Vec<(usize, usize, i64)> {
    let mut arcs = vec![(0, 2, 0), (0, 2 + CHAIN, 1)];
    for first in [2, 2 + CHAIN] {
        for (at, skip) in (0..CHAIN).flat_map(|at| [(at, 1), (at, 2)]) {
            let (to, toll) = if at + skip < CHAIN { (first + at + skip, 0) } else { (1, 40) };
            arcs.push((first + at, to, toll + rng.i64(0..4)));
        }
    }
    for _ in 0..back_arcs {
        let from = 2 + CHAIN + rng.usize(3..CHAIN);
        arcs.push((from, from - rng.usize(..4), rng.i64(0..3)));
    }
    rng.shuffle(&mut arcs);
    arcs
}

struct Expanded(u64);

impl<S: StateSpace> Observer<S> for Expanded {
    fn expanded(&mut self, _: &Expansion<'_, S>) {
        self.0 += 1;
    }
}

fn is_right_however_it_is_run<S: StateSpace>(
    mut engine: impl Engine<S>,
    space: &S,
    least: S::Cost,
    rng: &mut Rng,
) -> u64 {
    let (whole, mut seen) = (engine.solve(space).unwrap(), Expanded(0));
    assert_eq!(whole.cost(), Some(least));
    assert_eq!(work(&in_slices(&mut engine, space, rng.u64(1..40))), work(&whole));
    let watched = engine.solve_with(space, &Limits::none(), Some(&mut seen)).unwrap();
    assert_eq!((work(&watched), seen.0), (work(&whole), whole.stats().expanded()));
    let limits = Limits::none().with_expansions(rng.u64(..seen.0));
    assert!(engine.solve_with(space, &limits, None).unwrap().lower_bound() <= Some(least));
    seen.0
}

#[test]
fn pauses_observers_and_cycles_change_nothing() {
    let (mut rng, mut expanded) = (Rng::with_seed(1), 0);
    for case in 0..24 {
        let arcs = chains(&mut rng, case % 4);
        let costs = Graph::new(&arcs);
        let least = costs.distances()[1].unwrap();
        expanded += is_right_however_it_is_run(BranchAndBound::new(Zero), &costs, least, &mut rng);

        // Every path from 0 to 1 earns the same on top, and no cycle earns anything.
        let height = |node: usize| if node == 1 { 500 } else { 7 * (node % CHAIN) as i64 };
        let earn =
            |&(from, to, cost): &(_, _, i64)| (from, to, Gain(height(to) - height(from) - cost));
        let (gains, most) =
            (Graph::new(&arcs.iter().map(earn).collect::<Vec<_>>()), Gain(500 - least));
        let bound =
            Estimates((0..2 + 2 * CHAIN).map(|node| Some(Gain(500 - height(node)))).collect());
        expanded += is_right_however_it_is_run(BranchAndBound::new(&bound), &gains, most, &mut rng);
        expanded +=
            is_right_however_it_is_run(BranchAndBound::exhaustive(), &gains, most, &mut rng);
    }
    assert_eq!(expanded, 392_444);
}

#[test]
fn moves_in_place_and_goals_that_are_passed_are_right() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..6 {
        let items: Vec<(u32, i32)> = (0..13).map(|_| (rng.u32(1..9), rng.i32(-4..9))).collect();
        let chosen = |set: u32| items.iter().enumerate().filter(move |(at, _)| set >> at & 1 == 1);
        let fits = |&set: &u32| chosen(set).map(|(_, item)| item.0).sum::<u32>() <= 30;
        let value = |set| chosen(set).map(|(_, item)| item.1).sum::<i32>();
        let most = Gain((0..1 << 13).filter(fits).map(value).max().unwrap());

        let takes = |&set: &u32, _: Option<&u32>| {
            let later =
                (32 - set.leading_zeros()..13).map(|at| (1 << at, Gain(items[at as usize].1)));
            later.filter(|take| fits(&(set | take.0))).collect::<Vec<_>>()
        };
        let moves =
            |&set: &u32| takes(&set, None).into_iter().map(move |it| (it.0, set | it.0, it.1));
        let pack = space(0, moves, |_| false).ending_anywhere();
        let pack = in_place(pack, takes, |set, item| *set |= item, |set, item, ()| *set ^= item);
        let sets = is_right_however_it_is_run(BranchAndBound::exhaustive(), &pack, most, &mut rng);
        assert_eq!(sets, (0..1 << 13).filter(fits).count() as u64);
        is_right_however_it_is_run(BranchAndBound::exhaustive().in_place(), &pack, most, &mut rng);
    }
}

#[test]
fn without_a_bound_it_assumes_nothing_proves_nothing_early_and_keeps_a_cap() {
    let graph = Graph::new(&[(0, 1, 5), (0, 2, -9), (2, 3, 1), (3, 1, 20)]).convert(Gain);
    let best = BranchAndBound::exhaustive().solve(&graph).unwrap().into_solution().unwrap();
    assert_eq!((best.cost(), best.guarantee()), (Gain(12), Guarantee::Optimal(Condition::Always)));
    let limits = Limits::none().with_expansions(1);
    let stopped = BranchAndBound::exhaustive().solve_with(&graph, &limits, None).unwrap();
    assert_eq!((stopped.best().map(Solution::cost), stopped.lower_bound()), (Some(Gain(5)), None));
    let capped = |cap| Capped::new(BranchAndBound::exhaustive(), Gain(cap)).solve(&graph).unwrap();
    assert_eq!(capped(12).cost(), Some(Gain(12)));
    assert_eq!(capped(13).status(), Status::Stopped(StopReason::Cost));
}

#[test]
fn a_plunge_reports_a_cycle_that_gains_and_an_overflow_that_matters() {
    let (arcs, last) = (chains(&mut Rng::with_seed(3), 0), 2 + 2 * CHAIN);
    let with = |more: &[(usize, usize, i64)]| Graph::new(&[&arcs, more].concat());
    let solve = |more| {
        let gains = with(more).convert(|cost| Gain(-cost as i8));
        BranchAndBound::exhaustive().solve(&gains).map(|outcome| outcome.cost())
    };
    let (gaining, losing, lost) = (
        [(last - 1, last, -1), (last, last - 1, 0)],
        [(last - 1, last, 20), (last, last - 1, 20)],
        [(last - 1, last, 100), (last, 1, 100)],
    );
    assert!(matches!(solve(&gaining), Err(Error::NegativeCycle { .. })));
    // Going round this cycle again and again would overflow, but no path does.
    assert_eq!(solve(&losing), Ok(with(&[]).distances()[1].map(|cost| Gain(-cost as i8))));
    assert_eq!(solve(&lost), Err(Error::Overflow));
}

#[test]
fn no_depth_and_no_size_of_frame_overflows_the_stack() {
    /// One move ends the path at once, and the other leads down a long line.
    struct Line<const LOCALS: usize>(u32);

    impl<const LOCALS: usize> StateSpace for Line<LOCALS> {
        type State = u32;
        type Action = ();
        type Cost = Gain<u32>;

        fn starts(&self) -> impl IntoIterator<Item = u32> {
            [0]
        }
        fn is_goal(&self, &n: &u32) -> bool {
            n >= self.0
        }
        fn successors(&self, &n: &u32, mut emit: impl FnMut((), u32, Gain<u32>)) {
            let locals = [0_u8; LOCALS];
            if n == 0 {
                emit((), u32::MAX, Gain(2));
            }
            emit((), n + 1, Gain(1));
            std::hint::black_box(&locals);
        }
    }
    let search = || {
        let long = BranchAndBound::exhaustive().solve(&Line::<0>(200_000)).unwrap();
        let wide = BranchAndBound::exhaustive().solve(&Line::<{ 100 << 10 }>(3000)).unwrap();
        (long.cost(), wide.cost())
    };
    let costs = std::thread::Builder::new().stack_size(320 << 10).spawn(search).unwrap().join();
    assert_eq!(costs.unwrap(), (Some(Gain(200_000)), Some(Gain(3000))));
}
