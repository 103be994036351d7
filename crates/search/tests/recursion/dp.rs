//! Memoized DP where sums round or overflow, against every path of small graphs.

use fastrand::Rng;
use search::{
    Capped, Cost, Dijkstra, Dp, Error, Gain, Indexed, Limits, Search, SolveAll, Status, StopReason,
    space,
};

const NODES: usize = 8;

type Arc<C> = (usize, usize, C);

/// Arcs that lead upward. The last two nodes are goals, and the first two starts.
fn arcs<C>(rng: &mut Rng, cost: impl Fn(&mut Rng) -> C) -> Vec<Arc<C>> {
    let arc = |_| {
        let from = rng.usize(..NODES - 2);
        (from, rng.usize(from + 1..NODES.min(from + 4)), cost(rng))
    };
    (0..12).map(arc).collect()
}

fn graph<C: Cost>(arcs: &[Arc<C>]) -> impl Indexed<State = usize, Action = usize, Cost = C> {
    let moves = move |&at: &usize| {
        arcs.iter()
            .enumerate()
            .filter(move |(_, arc)| arc.0 == at)
            .map(|(id, arc)| (id, arc.1, arc.2))
    };
    space(0, moves, |&at| at >= NODES - 2).and_starts([1]).indexed(NODES, |&at| at)
}

fn paths<C: Copy>(arcs: &[Arc<C>], at: usize) -> Vec<Vec<C>> {
    if at >= NODES - 2 {
        return vec![Vec::new()];
    }
    let after = |&(_, to, cost): &Arc<C>| {
        paths(arcs, to).into_iter().map(move |rest| [vec![cost], rest].concat())
    };
    arcs.iter().filter(|arc| arc.0 == at).flat_map(after).collect()
}

/// `wide` turns a cost into parts that cannot overflow, and that sort as it does.
fn agrees_with_wider_integers<C: Cost>(
    cost: impl Fn(&mut Rng) -> C,
    wide: impl Fn(C) -> [i32; 2],
) -> usize {
    let (mut rng, mut needless_errors, mut solved_past_overflow) = (Rng::with_seed(5), 0, 0);
    for _ in 0..2000 {
        let arcs = arcs(&mut rng, &cost);
        let sums = |path: Vec<C>| {
            let exact = path
                .iter()
                .fold([0, 0], |sum, &step| [0, 1].map(|part| sum[part] + wide(step)[part]));
            (exact, path.into_iter().try_fold(C::ZERO, C::checked_add).is_some())
        };
        let all: Vec<_> =
            [0, 1].into_iter().flat_map(|start| paths(&arcs, start)).map(sums).collect();
        let least = all.iter().map(|path| path.0).min();
        let best: Vec<_> = all.iter().filter(|path| Some(path.0) == least).collect();
        let space = graph(&arcs);
        match Dp::new().solve_all(&space) {
            Ok(outcome) => {
                assert_eq!(outcome.cost().map(&wide), least, "{arcs:?}");
                assert_eq!(
                    outcome.solution().map_or(0, |paths| paths.iter().count()),
                    best.len(),
                    "{arcs:?}"
                );
                assert_eq!(Dp::new().dense().solve(&space).unwrap().cost(), outcome.cost());
                solved_past_overflow += usize::from(all.iter().any(|path| !path.1));
            }
            Err(error) => {
                assert!(error == Error::Overflow && all.iter().any(|path| !path.1), "{arcs:?}");
                needless_errors += usize::from(best.iter().all(|path| path.1));
            }
        }
    }
    assert!(C::MAXIMISES || solved_past_overflow > 100, "{solved_past_overflow}");
    needless_errors
}

#[test]
fn an_overflow_is_an_error_where_it_may_hide_the_answer() {
    assert_eq!(agrees_with_wider_integers(|rng| 40 * rng.u8(..5), |cost| [cost.into(), 0]), 0);
    let gain = |rng: &mut Rng| Gain(30 * rng.u8(..4));
    assert_eq!(agrees_with_wider_integers(gain, |gain| [-i32::from(gain.0), 0]), 0);
    // What follows a lost sum is at times known only by a bound, which may be too weak to clear it.
    let pair = |rng: &mut Rng| (rng.u8(..4), 50 * rng.u8(..4));
    let doubts = agrees_with_wider_integers(pair, |(a, b)| [a.into(), b.into()]);
    let signed_doubts =
        agrees_with_wider_integers(|rng| 25 * rng.i8(-2..5), |cost| [cost.into(), 0]);
    assert!(doubts < 5 && signed_doubts == 0, "{doubts} {signed_doubts}");
}

#[test]
fn every_listed_path_of_floats_ties_with_the_least_and_dijkstra_lists_the_same() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..1000 {
        let costs = [0.0, 0.1, 0.2, 0.3, 0.7, 1.0, 1.25, 2.0, 1e6, 2e6, f32::INFINITY];
        let arcs = arcs(&mut rng, |rng| costs[rng.usize(..costs.len())]);
        let space = graph(&arcs);
        let sums =
            [0, 1].into_iter().flat_map(|start| paths(&arcs, start)).map(|path| path.iter().sum());
        let least = sums.filter(|sum: &f32| sum.is_finite()).reduce(f32::min);
        let list = |engine: &mut dyn SolveAll<_>| {
            assert_eq!(engine.solve(&space).unwrap().cost(), least, "{arcs:?}");
            let paths = engine.solve_all(&space).unwrap().into_solution()?;
            assert!(paths.iter().all(|path| path.cost().ties(least.unwrap())), "{arcs:?}");
            assert_eq!(paths.count(), Ok(paths.iter().count().into()));
            Some(paths.iter().map(|path| path.into_parts()).collect::<Vec<_>>())
        };
        let expected = list(&mut Dijkstra::new());
        assert_eq!(list(&mut Dp::new()), expected, "{arcs:?}");
        assert_eq!(list(&mut Dp::new().dense()), expected, "{arcs:?}");
    }
}

#[test]
fn a_search_in_slices_gives_the_same_path_for_the_same_work() {
    fn compare<C: Cost>(cost: impl Fn(&mut Rng) -> C) {
        let mut rng = Rng::with_seed(7);
        for _ in 0..300 {
            let arcs = arcs(&mut rng, &cost);
            let (space, slice) = (graph(&arcs), Limits::none().with_expansions(rng.u64(1..3)));
            let mut search = Search::new(Dp::new(), &space);
            while !search.is_finished() {
                drop(search.run(&slice));
            }
            let [sliced, whole] = [search.run(&slice), Dp::new().solve(&space)].map(|result| {
                result.map(|outcome| (outcome.stats().expanded(), outcome.into_solution()))
            });
            assert_eq!(sliced, whole, "{arcs:?}");
        }
    }
    compare(|rng| 40 * rng.u8(..5));
    compare(Rng::f32);
}

#[test]
fn near_ties_do_not_add_up() {
    let moves = |&at: &u32| match at {
        0 => [((), 1, 2e6_f32), ((), 1001, 2_001_500.0)],
        _ => [((), at + 1, 2.0), ((), at + 1, 1.0)],
    };
    let stages = space(0, moves, |&at| at == 1001);
    let paths = Dp::new().solve_all(&stages).unwrap().into_solution().unwrap();
    assert_eq!((paths.cost(), paths.count()), (2_001_000.0, Ok(1_u8.into())));
}

#[test]
fn under_a_cap_it_ends_on_an_infinite_space() {
    let sums =
        |goal| space(0, |&n: &u64| [((), n + 2, 1_u32), ((), n + 4, 2)], move |&n| n == goal);
    let mut capped = Capped::new(Dp::new(), 50);
    assert_eq!(capped.solve(&sums(100)).unwrap().cost(), Some(50));
    assert_eq!(capped.solve_all(&sums(102)).unwrap().status(), Status::Stopped(StopReason::Cost));

    let (space, slice) = (sums(100), Limits::none().with_expansions(7));
    let mut search = Search::new(capped, &space);
    assert_eq!((0..20).find_map(|_| search.run(&slice).unwrap().cost()), Some(50));
}
