//! The depth-first engines: moves in place, the table, dominance and symmetry, alone and together.

use std::hash::Hash;

use fastrand::Rng;
use search::*;

use crate::convoy::{Convoy, Drawn, LAST, Row, convoy};
use crate::toy::{Estimates, Graph};

type Engines<'a, S> = Vec<(String, Box<dyn Engine<S> + 'a>)>;

fn engines<'a, T: Row + 'a, C: Cost + Send + Sync + 'a>(h: &'a Drawn) -> Engines<'a, Convoy<T, C>> {
    let mut engines: Engines<'a, _> = Vec::new();
    // No table, one of a few entries, and one that holds everything.
    for bytes in [0, 300, 1 << 20] {
        let (ida, bound) =
            (|| IdaStar::new(h).with_table(bytes), || BranchAndBound::new(h).with_table(bytes));
        let mut add = |name, engine| engines.push((format!("{name}, table of {bytes}"), engine));
        add("idastar", Box::new(ida()) as Box<dyn Engine<_>>);
        add("idastar in place", Box::new(ida().in_place()));
        add("branch and bound in place", Box::new(bound().in_place()));
        add("dominance", Box::new(bound().with_dominance()));
        add("dominance in place", Box::new(bound().in_place().with_dominance()));
        add("idastar by dominance", Box::new(ida().with_dominance()));
        add("idastar by symmetry in place", Box::new(ida().with_symmetry().in_place()));
        add("symmetry", Box::new(bound().with_symmetry()));
    }
    engines
}

fn agree_with_value_iteration<T: Row, C: Cost + Send + Sync>(seed: u64, cost: fn(i64) -> C) {
    let (mut rng, mut solved) = (Rng::with_seed(seed), 0);
    for _ in 0..400 {
        let (space, h, least) = convoy::<T, C>(&mut rng, cost);
        solved += usize::from(least.is_some());
        let is_least = |found: Option<C>| match (found, least) {
            (Some(found), Some(least)) => found.ties(cost(least)),
            (found, least) => found.is_none() && least.is_none(),
        };
        for (name, mut engine) in engines(&h) {
            let whole = engine.solve(&space).unwrap();
            assert!(is_least(whole.cost()), "{name}: {whole:?}, not {least:?}, on {space:?}");

            let mut search = Search::new(&mut engine, &space);
            let slice = Limits::none().with_expansions(rng.u64(1..9));
            let mut sliced = search.run(&slice).unwrap();
            while !search.is_finished() {
                let bound = sliced.lower_bound().unwrap();
                assert!(
                    least.is_none_or(|least| bound < cost(least) || bound.ties(cost(least))),
                    "{name}"
                );
                sliced = search.run(&slice).unwrap();
            }
            let work = |stats: &Stats| (stats.expanded(), stats.generated());
            assert_eq!(
                (sliced.solution(), work(sliced.stats())),
                (whole.solution(), work(whole.stats())),
                "{name}"
            );

            let Some(least) = least else { continue };
            assert!(
                is_least(Capped::new(&mut engine, cost(least)).solve(&space).unwrap().cost()),
                "{name}"
            );
            let under = Capped::new(&mut engine, cost(least - 1)).solve(&space).unwrap();
            assert_eq!(under.status(), Status::Stopped(StopReason::Cost), "{name}");
        }
    }
    assert!((80..320).contains(&solved), "{solved}");
}

#[test]
fn every_pruning_keeps_the_least_cost() {
    agree_with_value_iteration::<Vec<u8>, _>(1, |cost| cost);
}

#[test]
fn every_pruning_keeps_the_most_gain_in_floats() {
    // Eighths add exactly, so a gain of zero is zero.
    agree_with_value_iteration::<[u8; 4], _>(2, |cost| Gain(cost as f32 / -8.0));
}

#[test]
fn a_guarantee_names_the_pruning_that_it_rests_on() {
    let mut rng = Rng::with_seed(4);
    let mut cases = std::iter::repeat_with(|| convoy::<Vec<u8>, _>(&mut rng, |cost| cost));
    let (space, h, _) = cases.find(|case| case.2 > Some(0)).unwrap();
    for (name, mut engine) in engines(&h) {
        let said = engine.solve(&space).unwrap().solution().unwrap().guarantee().to_string();
        let has_table = !name.ends_with("of 0");
        let uses = |rule| name.contains(rule) && has_table;
        assert_eq!(
            ["move pruning", "dominance", "symmetry"].map(|rule| said.contains(rule)),
            [name.contains("in place") && !has_table, uses("dominance"), uses("symmetry")],
            "{name}"
        );
    }
}

#[test]
fn each_pruning_spares_work() {
    let arcs = (0..LAST).flat_map(|at| [(at, at + 1, 1, 2), (at, at + 1, 2, 2)]).collect();
    let space = Convoy { arcs, starts: vec![[0, 0, 12, 0]], cost: |cost: i64| cost };
    let engines: [&mut dyn Engine<_>; 5] = [
        &mut IdaStar::new(Zero),
        &mut IdaStar::new(Zero).in_place(),
        &mut IdaStar::new(Zero).with_table(1 << 20),
        &mut IdaStar::new(Zero).with_symmetry(),
        &mut IdaStar::new(Zero).with_dominance(),
    ];
    let work = engines.map(|engine| engine.solve(&space).unwrap().stats().expanded());
    assert!(work.is_sorted_by(|more, less| more > less), "{work:?}");
}

/// A square with a wall, on which the paths to a cell are past counting.
fn walled(side: usize) -> Graph<i64> {
    let cells = (0..side * side).flat_map(|at| [(at, at + 1), (at, at + side)]);
    let is_open = |&(a, b): &(usize, usize)| {
        b < side * side
            && (b != a + 1 || (b % side != 0 && (b % side != side / 2 || a / side == side - 1)))
    };
    let arcs: Vec<_> = cells.filter(is_open).flat_map(|(a, b)| [(a, b, 1), (b, a, 1)]).collect();
    Graph::new(&arcs).with_ends(&[0], &[side - 1])
}

#[test]
fn a_table_makes_a_grid_polynomial_and_keeps_to_its_size() {
    let (grid, work) = (walled(30), Limits::none().with_expansions(100_000));
    assert_eq!(IdaStar::new(Zero).solve_with(&grid, &work, None).unwrap().cost(), None);
    let roomy = IdaStar::new(Zero).with_table(usize::MAX).solve_with(&grid, &work, None).unwrap();
    assert_eq!(roomy.cost(), Some(87));
    let fixed = IdaStar::new(Zero).with_table(20_000).solve_with(&grid, &work, None).unwrap();
    assert!((15_000..30_000).contains(&fixed.stats().peak_bytes()), "{fixed:?}");
    let limits = work.with_memory(40_000);
    let limited =
        IdaStar::new(Zero).with_table(usize::MAX).solve_with(&grid, &limits, None).unwrap();
    assert_eq!(
        (limited.status(), limited.stats().peak_bytes()),
        (fixed.status(), fixed.stats().peak_bytes())
    );
}

#[test]
fn a_long_path_compares_no_states_but_finds_a_repeat() {
    use std::sync::atomic::{AtomicU64, Ordering};
    static COMPARED: AtomicU64 = AtomicU64::new(0);
    #[derive(Clone, Debug, Eq)]
    struct Counted(u32);
    impl PartialEq for Counted {
        fn eq(&self, other: &Self) -> bool {
            COMPARED.fetch_add(1, Ordering::Relaxed);
            self.0 == other.0
        }
    }
    impl Hash for Counted {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.0.hash(hasher);
        }
    }
    const LENGTH: u32 = 200_000;
    let moves =
        |&Counted(n): &Counted| [n / 2, (n + 1) % LENGTH].map(|next| ((), Counted(next), 0));
    let outcome = IdaStar::new(Zero).solve(&space(Counted(0), moves, |_| false)).unwrap();
    assert_eq!((outcome.status(), outcome.stats().expanded()), (Status::Unsolvable, LENGTH.into()));
    assert!(COMPARED.load(Ordering::Relaxed) < 4 * u64::from(LENGTH));
}

#[test]
fn near_ties_do_not_add_up_and_an_infinite_move_is_none() {
    let stages =
        (2..14).flat_map(|at| [(at, at + 1, 2.0), (at, at + 1, 1.0), (at, 1, f32::INFINITY)]);
    let stages = stages.flat_map(|(a, b, cost)| match cost == 2.0 {
        true => vec![(a, a + 20, 1.0), (a + 20, b, 1.0)],
        false => vec![(a, b, cost)],
    });
    let graph = Graph::new(&stages.chain([(0, 2, 2e6), (14, 1, 0.0)]).collect::<Vec<_>>());
    let engines: [&mut dyn Engine<_>; 4] = [
        &mut IdaStar::new(Zero),
        &mut IdaStar::new(Zero).with_table(1 << 20),
        &mut BranchAndBound::new(Zero),
        &mut BranchAndBound::new(Zero).with_table(1 << 20),
    ];
    for engine in engines {
        assert!(engine.solve(&graph).unwrap().cost().unwrap().ties(2_000_012.0));
    }
}

#[test]
fn a_later_part_of_a_tuple_that_overflows_is_an_error_only_if_it_may_be_the_answer() {
    for (direct, wanted) in [(5, Err(Error::Overflow)), (1, Ok(Some((1, 0))))] {
        let graph = Graph::new(&[(0, 2, (1_u8, 200_u8)), (2, 1, (1, 200)), (0, 1, (direct, 0))]);
        assert_eq!(IdaStar::new(Zero).solve(&graph).map(|outcome| outcome.cost()), wanted);
        assert_eq!(BranchAndBound::new(Zero).solve(&graph).map(|outcome| outcome.cost()), wanted);
    }
}

#[test]
fn a_cycle_that_gains_is_an_error() {
    let graph = Graph::new(&[(0, 2, 1), (2, 3, 2), (3, 2, -1), (3, 1, 1)]).convert(Gain);
    let bound = Estimates(vec![Some(Gain(50)); 4]);
    let error = BranchAndBound::new(&bound).solve(&graph).unwrap_err();
    assert!(error.to_string().ends_with("2 -> 3 -> 2"), "{error}");
    assert_eq!(IdaStar::new(&bound).solve(&graph).unwrap_err(), error);
}

#[test]
fn branch_and_bound_takes_the_best_child_first_and_reports_each_better_solution() {
    struct Reports(Vec<(i64, Option<i64>)>);
    impl Observer<Graph<i64>> for Reports {
        fn improved(&mut self, path: &SolutionOf<Graph<i64>>, bound: Option<i64>) {
            self.0.push((path.cost(), bound));
        }
    }
    // More ways than insertion alone would sort. The cheaper a way begins, the dearer it is.
    let ways = (0..100).map(|way| way * 37 % 100);
    let arcs: Vec<_> =
        ways.flat_map(|n| [(0, 2 + n as usize, n), (2 + n as usize, 1, 300 - 2 * n)]).collect();
    let reports = |mut engine: BranchAndBound<_, _, _>| {
        let mut reports = Reports(Vec::new());
        let outcome = engine.solve_with(&Graph::new(&arcs), &Limits::none(), Some(&mut reports))?;
        assert_eq!(outcome.cost(), Some(201));
        Ok(reports.0)
    };
    let wanted: Vec<_> =
        (0..100).map(|n| (300 - n, Some(if n == 99 { 201 } else { n + 1 }))).collect();
    assert_eq!(reports(BranchAndBound::new(Zero)), Ok(wanted.clone()));
    let helped = reports(BranchAndBound::new(Zero).with_first_solution([0, 99, 1]));
    assert_eq!(helped, Ok([&[(203, Some(0))], &wanted[98..]].concat()));
    for wrong in [&[0, 1][..], &[0, 99], &[99, 1], &[]] {
        let engine = BranchAndBound::new(Zero).with_first_solution(wrong.iter().copied());
        assert!(matches!(reports(engine), Err(Error::Replay { .. })));
    }
}

#[test]
fn the_closest_path_is_the_cheapest_to_the_least_estimate() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let graph = Graph::random(&mut rng, &[0, 1, 2, 5], false);
        let starts = graph.starts.clone();
        let (graph, h) = (
            graph.with_ends(&starts, &[]),
            Estimates((0..8).map(|_| Some(rng.i64(0..4))).collect()),
        );
        let reached = graph.distances().into_iter().zip(&h.0);
        let wanted = reached.filter_map(|(cost, &estimate)| Some((estimate, cost?))).min();
        let engines: [&mut dyn Engine<_>; 2] =
            [&mut IdaStar::new(&h), &mut BranchAndBound::new(&h).with_table(9999)];
        for engine in engines {
            assert_eq!(engine.solve(&graph).unwrap().status(), Status::Unsolvable);
            let path = engine.closest(&graph, &h).unwrap().unwrap();
            assert_eq!(Some((h.0[*path.states().last().unwrap()], path.cost())), wanted);
        }
    }
}

#[cfg(feature = "parallel")]
mod parallel {
    use super::*;

    /// A tree in which about one state in 30,000 is a goal.
    fn tree(
        seed: u64,
    ) -> impl InPlace<State = Vec<u64>, Action = u64, Cost = u32, Undo = ()> + Sync {
        let mix = |n: u64| Rng::with_seed(n).u64(..);
        let steps = move |path: &Vec<u64>, _: Option<&u64>| {
            let here = path[path.len() - 1];
            (0..2 + here % 3)
                .map(move |way| (mix(here.wrapping_add(way)), 1 + (here >> (8 + way) & 1) as u32))
        };
        let moves = move |path: &Vec<u64>| {
            let path = path.clone();
            steps(&path, None).map(move |(next, cost)| (next, [&path[..], &[next]].concat(), cost))
        };
        let tree = space(vec![seed], moves, |path| path[path.len() - 1] % 30_000 == 29_999);
        let undo = |path: &mut Vec<u64>, &next: &u64, ()| assert_eq!(path.pop(), Some(next));
        in_place(tree.and_starts([vec![mix(seed)]]), steps, |path, &next| path.push(next), undo)
    }

    #[test]
    fn threads_find_the_path_that_one_does_whole_or_in_slices() {
        for seed in 0..9 {
            let tree = tree(seed);
            let serial = IdaStar::new(Zero).in_place().solve(&tree).unwrap();
            let mut engine = ParallelIdaStar::new(Zero, [2, 3, 9][seed as usize % 3]).in_place();
            let whole = engine.solve(&tree).unwrap();
            assert!(whole.stats().expanded() >= serial.stats().expanded());
            assert_eq!(whole.solution(), serial.solution());

            let (mut search, mut slices) = (Search::new(&mut engine, &tree), 0);
            let sliced = loop {
                let outcome = search.run(&Limits::none().with_expansions(3001)).unwrap();
                if search.is_finished() {
                    break outcome;
                }
                slices += 1;
                assert_eq!(outcome.stats().expanded(), 3001 * slices);
                assert!(outcome.lower_bound() <= serial.cost());
            };
            assert_eq!(sliced.solution(), serial.solution());
        }
    }

    #[test]
    fn threads_do_the_same_work_where_there_is_no_goal() {
        let grid = walled(5).with_ends(&[0, 24], &[]);
        let work = |outcome: Outcome<_, _>| {
            (outcome.status(), outcome.stats().expanded(), outcome.stats().generated())
        };
        let serial = work(IdaStar::new(Zero).solve(&grid).unwrap());
        assert!(serial.1 > 50_000, "{serial:?}");
        assert_eq!(work(ParallelIdaStar::new(Zero, 4).solve(&grid).unwrap()), serial);
        assert!(matches!(ParallelIdaStar::new(Zero, 0).solve(&grid), Err(Error::Setting(_))));
    }

    #[test]
    fn a_panic_in_one_thread_reaches_the_caller() {
        let moves = |&n: &u32| [0, 1].map(|bit| ((), 2 * n + bit, 1_u32));
        let faulty =
            space(1, moves, |&n| if n == 60_000 { panic!("the model's own") } else { false });
        assert!(std::panic::catch_unwind(|| ParallelIdaStar::new(Zero, 3).solve(&faulty)).is_err());
    }
}
