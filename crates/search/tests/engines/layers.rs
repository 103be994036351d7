//! `Layered` and the beams: with and without dominance, minimising and maximising, and at limits.

use std::collections::HashMap;

use fastrand::Rng;
use search::*;

use crate::slices::{in_slices, work};
use crate::trip::{Drawn, Trip, zero};

type Engines<C> = Vec<(&'static str, Box<dyn Engine<Trip<C>>>)>;

fn layered<C: Cost + 'static>() -> Engines<C> {
    vec![
        ("layered", Box::new(Layered::new())),
        ("layered, dense", Box::new(Layered::new().dense())),
        ("layered, dominance", Box::new(Layered::new().with_dominance())),
    ]
}

fn optimal<C: Cost + Send + Sync + 'static>(h: &Drawn<C>, staged: bool) -> Engines<C> {
    let complete = || CompleteBeam::new(h.clone());
    let mut engines: Engines<C> = vec![
        ("complete", Box::new(complete())),
        ("complete, dominance", Box::new(complete().with_dominance())),
    ];
    if staged {
        engines.push(("complete, staged", Box::new(complete().staged())));
        engines
            .push(("complete, staged, dominance", Box::new(complete().staged().with_dominance())));
        engines.extend(layered());
    }
    #[cfg(feature = "parallel")]
    {
        let threads = || ParallelBeam::new(h.clone(), 3);
        engines.push(("complete, threads", Box::new(threads().with_first_width(2))));
        if staged {
            let engine = threads().staged().with_dominance().with_widening(2);
            engines.push(("complete, staged, dominance, threads", Box::new(engine)));
        }
    }
    engines
}

fn beams<C: Cost + 'static>(h: &Drawn<C>, width: usize) -> Engines<C> {
    let beam = || Beam::new(h.clone(), width);
    vec![("beam", Box::new(beam())), ("beam, dominance", Box::new(beam().with_dominance()))]
}

fn every<C: Cost + Send + Sync + 'static>()
-> impl Iterator<Item = (&'static str, Box<dyn Engine<Trip<C>>>)> {
    optimal(&zero(), true).into_iter().chain(beams(&zero(), 9))
}

/// Arcs that need more fuel cost less, so that many states of one place are undominated. Only arcs
/// that need fuel can gain.
fn trips<C: Cost>(seed: u64, convert: fn(i64) -> C) -> impl Iterator<Item = Case<C>> {
    let mut rng = Rng::with_seed(seed);
    (0..400).map(move |case| {
        let cost = |rng: &mut Rng, fuel: i64| match fuel {
            0 if rng.bool() => 0,
            1.. if C::MAXIMISES => rng.i64(0..3) - fuel,
            _ => 20 - fuel + rng.i64(0..3),
        };
        let (staged, exact) = (case % 2 == 0, Trip::random(&mut rng, case % 2 == 0, cost));
        let (least, h) = (exact.least(), exact.estimates(&mut rng, convert));
        Case { trip: exact.convert(convert), staged, least, h, rng: rng.fork() }
    })
}

struct Case<C> {
    trip: Trip<C>,
    staged: bool,
    least: Option<i64>,
    h: Drawn<C>,
    rng: Rng,
}

struct Reports<C>(Vec<(C, Option<C>)>);

impl<C: Cost> Observer<Trip<C>> for Reports<C> {
    fn improved(&mut self, solution: &SolutionOf<Trip<C>>, bound: Option<C>) {
        self.0.push((solution.cost(), bound));
    }
}

fn engines_are_right<C: Cost + Send + Sync + 'static>(seed: u64, convert: fn(i64) -> C) {
    let (mut solved, mut improved) = (0, 0);
    for Case { trip, staged, least: exact, h, mut rng } in trips(seed, convert) {
        let least = exact.map(convert);
        let is_true = |bound: Option<C>| least.is_none() || bound <= least;
        for (name, mut engine) in optimal(&h, staged) {
            let mut reports = Reports(Vec::new());
            let outcome = engine.solve_with(&trip, &Limits::none(), Some(&mut reports)).unwrap();
            let expanded = outcome.stats().expanded();
            let sliced = in_slices(&mut engine, &trip, rng.u64(1..9));
            assert_eq!(work(&sliced), work(&outcome), "{name} on {trip:?}");
            let found = outcome.finished().unwrap();
            assert_eq!(found.as_ref().map(|path| trip.walk(path)), least, "{name} on {trip:?}");
            let promise = found.map(|path| path.guarantee().to_string());
            assert!(
                promise.is_none_or(|text| text.contains("dominance") == name.contains("dominance"))
            );
            if name.starts_with("complete") {
                assert!(reports.0.is_sorted_by(|a, b| a.0 > b.0), "{name} on {trip:?}");
                assert!(reports.0.iter().all(|report| is_true(report.1)), "{name} on {trip:?}");
                assert_eq!(reports.0.last().map(|report| report.0), least);
                improved += usize::from(reports.0.len() > 1);
            }

            let limits = Limits::none().with_expansions(rng.u64(..expanded.max(1)));
            let stopped = engine.solve_with(&trip, &limits, None).unwrap();
            assert!(expanded == 0 || stopped.status() == Status::Stopped(StopReason::Expansions));
            assert!(is_true(stopped.lower_bound()), "{name} on {trip:?}");
            assert!(stopped.best().is_none_or(|path| Some(trip.walk(path)) >= least));

            let Some(exact) = exact else { continue };
            let mut capped = |cap| Capped::new(&mut *engine, convert(cap)).solve(&trip).unwrap();
            assert_eq!(capped(exact).cost(), least, "{name} on {trip:?}");
            assert_eq!(capped(exact - 1).status(), Status::Stopped(StopReason::Cost), "{name}");
        }
        for width in [1, 3, 9999] {
            for (name, mut engine) in beams(&h, width) {
                match engine.solve(&trip).unwrap().finished() {
                    Ok(path) => assert!(Some(trip.walk(&path.unwrap())) >= least),
                    Err(error) => {
                        assert_eq!(error, Error::Stopped(StopReason::Pruned));
                        assert!(width < 9999 || least.is_none(), "{name} on {trip:?}");
                    }
                }
                let Some(cap) = least else { continue };
                let status = Capped::new(&mut *engine, cap).solve(&trip).unwrap().status();
                assert_ne!(status, Status::Stopped(StopReason::Cost), "{name} on {trip:?}");
            }
        }
        solved += usize::from(least.is_some());
    }
    assert!((200..390).contains(&solved) && improved > 50, "{solved}, {improved}");
}

#[test]
fn they_minimise() {
    engines_are_right(1, |cost| cost);
}

#[test]
fn they_maximise() {
    engines_are_right(2, |cost| Gain(-cost));
}

#[test]
fn floats_of_mixed_size_tie_with_the_least_and_an_infinite_move_is_none() {
    let (mut rng, costs) = (Rng::with_seed(3), [2e6, 2e6, 0.25, 1.0, 2.0, 0.0, f32::INFINITY]);
    for staged in [true, false].repeat(100) {
        let trip = Trip::random(&mut rng, staged, |rng, _| costs[rng.usize(..costs.len())]);
        for (name, mut engine) in optimal(&zero(), staged) {
            let found =
                engine.solve(&trip).unwrap().finished().unwrap().map(|path| trip.walk(&path));
            let ties = found.zip(trip.least()).is_some_and(|(found, least)| found.ties(least));
            assert!(ties || found == trip.least(), "{name} on {trip:?}");
        }
    }
}

#[test]
fn near_ties_do_not_add_up() {
    let stages = (1..=1000).flat_map(|n| [2.0, 1.0].map(|cost| (2 * n, 2 * n + 2, cost)));
    let arcs: Vec<_> = [(0, 2, 2e6_f32), (0, 3, 2_001_500.0)].into_iter().chain(stages).collect();
    let trip = Trip { goals: vec![3, 2002], ..Trip::plain(&arcs, 0) };
    for (name, mut engine) in optimal(&zero(), true) {
        assert_eq!(engine.solve(&trip).unwrap().cost(), Some(2_001_000.0), "{name}");
    }
}

#[test]
fn narrow_tuples_give_the_answer_of_wide_ones_unless_a_best_way_overflows() {
    let (mut rng, mut refused) = (Rng::with_seed(4), 0);
    for staged in [true, false].repeat(200) {
        let narrow =
            Trip::random(&mut rng, staged, |rng, _| (rng.u8(..3), [0, 9, 60, 200][rng.usize(..4)]));
        let widen = |(a, b): (u8, u8)| i64::from(a) << 32 | i64::from(b);
        let wide = narrow.convert(widen);
        let (least, all_fit) =
            (wide.least(), wide.reached().values().all(|&cost| cost as u32 <= 255));
        for (name, mut engine) in optimal(&zero(), staged) {
            match engine.solve(&narrow).and_then(Outcome::finished) {
                Ok(path) => {
                    assert_eq!(path.map(|path| widen(path.cost())), least, "{name} on {narrow:?}")
                }
                Err(error) => {
                    assert_eq!(error, Error::Overflow);
                    assert!(!all_fit || name.contains("dominance"), "{name} on {narrow:?}");
                    refused += 1;
                }
            }
            let limits = Limits::none().with_expansions(rng.u64(..30));
            let bound =
                engine.solve_with(&narrow, &limits, None).ok().and_then(|it| it.lower_bound());
            assert!(least.is_none() || bound.map(widen) <= least, "{name} on {narrow:?}");
        }
    }
    assert!((50..1400).contains(&refused), "{refused}");
}

#[test]
fn an_overflow_is_an_error_only_where_it_may_hide_the_answer() {
    let only_way = Trip::plain(&[(0, 2, (0_u8, 200_u8)), (2, 4, (0, 200))], 4);
    let needless =
        [(0, 2, (0, 200)), (0, 3, (0, 1)), (2, 4, (0, 200)), (3, 4, (0, 1)), (4, 6, (5, 0))];
    for (name, mut engine) in every() {
        assert_eq!(engine.solve(&only_way).unwrap_err(), Error::Overflow, "{name}");
        assert_eq!(
            engine.solve(&Trip::plain(&needless, 6)).unwrap().cost(),
            Some((5, 2)),
            "{name}"
        );
        assert_eq!(engine.solve(&Trip::plain(&needless, 9)).unwrap().cost(), None, "{name}");
    }
    let by_estimate = Drawn(HashMap::from([((2, [0; 2]), Some((0, 200)))]));
    for (name, mut engine) in optimal(&by_estimate, true).into_iter().chain(beams(&by_estimate, 9))
    {
        assert_eq!(engine.solve(&only_way).unwrap_err(), Error::Overflow, "{name}");
    }
    let rich = Trip::plain(
        &[(0, 2, Gain(i64::MAX)), (2, 4, Gain(1)), (0, 3, Gain(0)), (3, 4, Gain(0))],
        4,
    );
    for (name, mut engine) in every() {
        assert_eq!(engine.solve(&rich).unwrap_err(), Error::Overflow, "{name}");
    }
}

#[test]
fn layered_dp_takes_negative_costs_and_a_cap_does_not_hide_them() {
    let trip = Trip::plain(&[(0, 2, 9_i64), (0, 3, 1), (2, 4, -9), (3, 4, 1)], 4);
    for (name, mut engine) in layered() {
        assert_eq!(Capped::new(&mut *engine, 1).solve(&trip).unwrap().cost(), Some(0), "{name}");
    }
    let endless = space(0, |&n: &usize| [((), n + 1, 1_u32)], |_| false).staged(|&n| n);
    let outcome = Capped::new(Layered::new(), 100).solve(&endless).unwrap();
    assert_eq!(
        (outcome.status(), outcome.stats().expanded()),
        (Status::Stopped(StopReason::Cost), 101)
    );
}

#[test]
fn a_cycle_that_gains_or_that_the_stages_deny_is_a_fault() {
    let round = [(0, 2, Gain(0_i64)), (2, 4, Gain(1)), (4, 2, Gain(0)), (4, 6, Gain(0))];
    let hopeful = Drawn([0, 2, 4].map(|place| ((place, [0; 2]), Some(Gain(9)))).into());
    for goal in [6, 9] {
        for (name, mut engine) in optimal(&hopeful, true) {
            match engine.solve(&Trip::plain(&round, goal)).unwrap_err() {
                Error::NegativeCycle { .. } => {
                    assert!(name.starts_with("complete") && !name.contains("staged"))
                }
                error => assert!(
                    matches!(error, Error::StageSkipped { from: 2, to: 1, .. }),
                    "{name}: {error}"
                ),
            }
        }
    }
}

#[test]
fn dominance_leaves_only_the_undominated_of_a_long_list() {
    // Each amount of fuel comes with each of three amounts of water, all at one cost.
    let needs = (0..150_u8).map(|at| [(u32::from(at) * 7 % 50) as u8, at % 3]);
    let arcs = needs.map(|needs| (0, 2, needs, 50 - i64::from(needs[0]))).collect();
    let trip = Trip { arcs, starts: vec![(0, [50, 2])], goals: vec![9] };
    for (name, mut engine) in layered().into_iter().chain(beams(&zero(), 999)) {
        let expanded = engine.solve(&trip).unwrap().stats().expanded();
        assert_eq!(expanded, if name.contains("dominance") { 51 } else { 151 }, "{name}");
    }
}

#[test]
fn a_dense_stage_needs_room_only_for_its_own_indexes() {
    let line = |index: fn(&(usize, usize)) -> usize, count| {
        let moves = |&(n, _): &(usize, usize)| [0, 1].map(|side| ((), (n + 1, side), side as u32));
        let line = space((0, 0), moves, |at| at.0 == 999).staged(|at| at.0).indexed(count, index);
        let outcome =
            Layered::new().dense().solve_with(&line, &Limits::none().with_memory(1 << 16), None);
        outcome.map(|outcome| outcome.status())
    };
    assert_eq!(line(|at| (at.0 << 20) + at.1, usize::MAX), Ok(Status::Solved));
    assert_eq!(line(|at| (at.1 << 28) + at.0, usize::MAX), Ok(Status::Stopped(StopReason::Memory)));
    assert!(matches!(
        line(|at| 2 * at.0 + at.1, 99),
        Err(Error::IndexOutOfRange { index: 99, .. })
    ));
}

#[test]
fn the_memory_limit_is_passed_by_one_states_moves_at_most() {
    const FAN: u64 = 20_000;
    let moves =
        |&(stage, n): &(usize, u64)| (0..FAN).map(move |k| ((), (stage + 1, n * FAN + k), 1_u32));
    let fan = space((0, 0), moves, |_| false).staged(|at| at.0).dominance(|at| *at, |_, _| true);
    let engines: [&mut dyn Engine<_>; 3] =
        [&mut Layered::new(), &mut Layered::new().with_dominance(), &mut Beam::new(Zero, 1000)];
    for engine in engines {
        let outcome = engine.solve_with(&fan, &Limits::none().with_memory(4 << 20), None).unwrap();
        assert_eq!(outcome.status(), Status::Stopped(StopReason::Memory));
        assert!(
            (2 * FAN..(4 << 20) / 32 + 2 * FAN).contains(&outcome.stats().generated()),
            "{outcome:?}"
        );
    }
}

#[test]
fn the_memory_of_a_wide_layer_counts_after_it_has_gone() {
    // The candidates are many in the first stage, and the moves behind the layers in the last.
    let moves = |&(stage, n): &(usize, u32)| {
        let next = if stage == 0 { 0..50_000 } else { n..n + 1 };
        next.map(move |n| ((), (stage + 1, n), 1_u32))
    };
    let peak = |stages| {
        let fan = space((0, 0), moves, move |at| at.0 == stages).staged(|at| at.0);
        let outcome = CompleteBeam::new(Zero).staged().with_first_width(1000).solve_with(
            &fan,
            &Limits::none().with_expansions(1000 * (stages as u64 - 2)),
            None,
        );
        outcome.unwrap().stats().peak_bytes()
    };
    assert!(peak(103) >= peak(3) + 99 * 1000 * 8);
}

#[test]
fn paths_survive_the_dropping_of_moves_that_no_path_needs() {
    // The best goal comes early, and so many stages follow that the moves are compacted.
    const STAGES: usize = 3000;
    let moves = |&(stage, n): &(usize, usize)| {
        let next =
            [2 * n, 2 * n + 1].map(|next| ((), (stage + 1, next % 128), (next * stage % 5) as u32));
        next.into_iter().filter(move |_| stage < STAGES)
    };
    let mut least = vec![0_u32];
    for stage in 0..STAGES {
        let mut next = vec![u32::MAX; (2 * least.len()).min(128)];
        for (n, cost) in least.iter().enumerate() {
            moves(&(stage, n)).for_each(|(_, to, step)| next[to.1] = next[to.1].min(cost + step));
        }
        least = next;
    }
    let reach = |goal| space((0, 0), moves, move |&at| at == goal).staged(|at| at.0);
    let engines: [&mut dyn Engine<_>; 2] = [&mut Layered::new(), &mut Beam::new(Zero, 128)];
    for engine in engines {
        assert_eq!(engine.solve(&reach((STAGES, 77))).unwrap().cost(), Some(least[77]));
        assert_eq!(engine.solve(&reach((20, 77))).unwrap().solution().unwrap().states().len(), 21);
    }
}
