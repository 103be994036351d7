use domains::tsp::{CheapestIncoming, MAX_CITIES, OneTree, SpanningTree, Tsp};
use fastrand::Rng;
use search::{AStar, CompleteBeam, Dp, Engine, Heuristic, Layered, StateSpace};

use crate::common::*;

const MATRIX: &str = "NAME: three\nTYPE : ATSP\nDIMENSION:3\nEDGE_WEIGHT_TYPE: EXPLICIT\n\
    EDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n-1 1 2\n3 99999999999 4 5\n6 0\n\
    DISPLAY_DATA_SECTION\n1 0.5 2\n EOF\n";

fn points(metric: &str, lines: &str) -> String {
    let cities = lines.lines().count();
    format!(
        "TYPE: TSP\nDIMENSION: {cities}\nEDGE_WEIGHT_TYPE: {metric}\nNODE_COORD_SECTION\n{lines}"
    )
}

fn random_instance(cities: usize, longest: u32, rng: &mut Rng) -> Tsp {
    Tsp::new(cities, |_, _| rng.u32(..=longest)).unwrap()
}

#[test]
fn bounds_are_consistent_and_stages_rise() {
    let mut rng = Rng::with_seed(6);
    for cities in (1..=12).chain([MAX_CITIES]) {
        for longest in [3, 1000, u32::MAX] {
            let tsp = random_instance(cities, longest, &mut rng);
            let tour = walk(&tsp, usize::MAX, &mut rng);
            for (stage, state) in tour.iter().enumerate() {
                check_consistent(&tsp, &CheapestIncoming::new(), state);
                check_consistent(&tsp, &SpanningTree::new(), state);
                check_index(&tsp, state);
                assert_eq!((tsp.stage(state), tsp.is_goal(state)), (stage, stage == cities));
            }
            assert_eq!(CheapestIncoming::new().estimate(&tsp, &tour[cities]), Some(0));
            assert_eq!(SpanningTree::new().estimate(&tsp, &tour[cities]), Some(0));
        }
    }
}

#[test]
fn the_tree_of_a_line_is_the_line() {
    let places = [0_u32, 30, 10, 70, 20, 45];
    let line = Tsp::new(6, |from, to| places[from - 1].abs_diff(places[to - 1])).unwrap();
    assert_eq!(SpanningTree::new().estimate(&line, &line.start()), Some(10 + 60 + 10));
}

#[test]
fn the_index_is_compact() {
    for cities in 1..=9 {
        check_compact(&Tsp::new(cities, |_, _| 1).unwrap());
    }
}

#[test]
fn every_layout_gives_the_same_matrix() {
    let wanted = Tsp::new(4, |from, to| (10 * from.min(to) + from.max(to)) as u32);
    for (layouts, weights) in [
        ("FULL_MATRIX", "0 12 13 14 12 0 23 24 13 23 0 34 14 24 34 0"),
        ("UPPER_ROW LOWER_COL", "12 13 14 23 24 34"),
        ("LOWER_ROW UPPER_COL", "12 13 23 14 24 34"),
        ("UPPER_DIAG_ROW LOWER_DIAG_COL", "0 12 13 14 0 23 24 0 34 0"),
        ("LOWER_DIAG_ROW UPPER_DIAG_COL", "0 12 0 13 23 0 14 24 34 0"),
    ] {
        for layout in layouts.split(' ') {
            let head = "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT:";
            assert_eq!(format!("{head} {layout}\nEDGE_WEIGHT_SECTION\n{weights}").parse(), wanted);
        }
    }
    let directed: Tsp = MATRIX.parse().unwrap();
    assert_eq!((directed.distance(1, 2), directed.distance(2, 1)), (Some(1), Some(3)));
    check_forms(MATRIX, str::parse::<Tsp>);
}

#[test]
fn each_metric_rounds_as_tsplib_says() {
    for (metric, lines, distance) in [
        ("EUC_2D", "1 0 0\n2 1 1", 1),
        ("EUC_2D", "2 0 0\n1 -2.5e0 0", 3),
        ("CEIL_2D", "1 0 0\n2 1 1", 2),
        ("MAN_2D", "1 0 0\n2 -1.3 2.3", 4),
        ("MAX_2D", "1 0 0\n2 -3.5 2.3", 4),
        ("EUC_3D", "1 0 0 1\n2 2 3 7", 7),
        ("MAN_3D", "1 0 0 1\n2 2 3 7", 11),
        ("MAX_3D", "1 0 0 1\n2 2 3 7", 6),
        ("ATT", "1 0 0\n2 30 10", 10),
        ("ATT", "1 0 0\n2 30 11", 11),
        // A degree of the equator is 111.3 km, and 0.30 is half a degree.
        ("GEO", "1 0 0\n2 0 1", 112),
        ("GEO", "1 0 -0.30\n2 0 0.30", 112),
    ] {
        let tsp: Tsp = points(metric, lines).parse().unwrap();
        assert_eq!(tsp.distance(1, 2), Some(distance), "{metric} {lines}");
    }
}

#[test]
fn faults_name_their_line_and_cause() {
    for (old, new, naming) in [
        ("ATSP", "CVRP", "line 2: expected a TYPE"),
        (":3", ":59", "line 3: the DIMENSION is 59, past the limit of 58"),
        ("DIMENSION:3\n", "", "line 5: DIMENSION must come before"),
        ("NAME: three", "DIMENSION: 2", "line 3: this keyword appears twice"),
        ("EXPLICIT", "XRAY1", "line 4: expected an EDGE_WEIGHT_TYPE"),
        ("EXPLICIT", "GEO", "not EXPLICIT"),
        ("6 0", "6", "line 6: the section has 8 weights, but needs 9"),
        ("6 0", "6 0 7", "line 9: there are more weights"),
        ("4 5", "4 -5", "line 8: expected a whole weight"),
        ("4 5", "4 5.5", "line 8: expected a whole weight"),
        ("4 5", "4 4294967296", "limit of 4294967295"),
        ("DISPLAY_DATA", "FIXED_EDGES", "line 10: expected a keyword"),
    ] {
        refused(MATRIX.replace(old, new).parse::<Tsp>(), naming);
    }
    for (lines, naming) in [
        ("1 0 0\n1 1 1", "line 6: city 1 appears twice"),
        ("1 0 0\nEOF", "line 4: the section has no city 2"),
        ("1 0 0\n2 1 nan", "line 6: expected its y"),
        ("1 0 0\n2 1 1 1", "line 6: the EDGE_WEIGHT_TYPE needs 2 coordinates"),
        ("1 0 0\n2 1 1e300", "line 6: a distance is inf, past the limit"),
    ] {
        refused(points("EUC_2D", lines).parse::<Tsp>(), naming);
    }
}

#[test]
fn damage_never_panics() {
    let lines = "1 16.47 96.10\n2 -3 4e1\n3 0 0";
    for text in [MATRIX, &points("GEO", lines), &points("ATT", lines)] {
        check_mutations(text, |text| text.parse::<Tsp>().map(drop));
    }
    for text in
        [&MATRIX.replace("4 5", "4.25 5e-1"), &points("EUC_3D", "1 0 0 1\n2 2 3 7\n3 0 0 0")]
    {
        check_mutations(text, |text| {
            let tsp = Tsp::parse_with_decimals(text)?;
            assert!(OneTree::new().estimate(&tsp, &tsp.start()).is_some());
            Ok(())
        });
    }
}

#[test]
fn fractions_are_exact_or_come_with_a_note() {
    let read = |weights| Tsp::parse_with_decimals(&MATRIX.replace("4 5", weights)).unwrap();
    let (exact, long) = (read("4 5.125"), read("4 5.123456789876"));
    assert_eq!((exact.distance(1, 2), exact.decimals(), exact.note()), (Some(1000), 3, None));
    assert_eq!((long.distance(1, 2), long.decimals()), (Some(100_000_000), 8));
    assert!(long.note().unwrap().contains("rounded to 8 decimal places"));
    assert_eq!(read("4 5.000"), MATRIX.parse().unwrap());
}

#[test]
fn places_that_round_together_get_a_note() {
    let note = |lines| points("EUC_2D", lines).parse::<Tsp>().unwrap().note().map(String::from);
    assert!(note("1 0 0\n2 9 9\n3 .1 .2").unwrap().contains("cities 1 and 3"));
    assert_eq!(note("1 0 0\n2 9 9\n3 0 0"), None);
}

#[test]
fn the_one_tree_bound_is_consistent_and_close() {
    let mut rng = Rng::with_seed(11);
    for (cities, longest) in
        [(2, 9), (3, 0), (9, 3), (20, 1000), (9, u32::MAX), (MAX_CITIES, 1 << 24)]
    {
        let tsp = Tsp::new(cities, |_, _| rng.u32(..=longest)).unwrap();
        walk(&tsp, 99, &mut rng).iter().for_each(|at| check_consistent(&tsp, &OneTree::new(), at));
    }
    let places: Vec<_> = (0..=30).map(|_| (rng.f64() * 1000.0, rng.f64() * 1000.0)).collect();
    let plane =
        Tsp::new(30, |a, b| (places[a].0 - places[b].0).hypot(places[a].1 - places[b].1) as u32);
    for tsp in [plane, Tsp::new(30, |_, _| rng.u32(..1000))].map(Result::unwrap) {
        let outcome = CompleteBeam::new(OneTree::new()).staged().solve(&tsp).unwrap();
        let bound = OneTree::new().estimate(&tsp, &tsp.start()).unwrap();
        assert!(bound * 100 >= outcome.cost().unwrap() * 97, "{bound} for {:?}", outcome.cost());
    }
}

/// The shortest way from `here` through all of `left` and home, by trying every order.
fn shortest(tsp: &Tsp, here: usize, left: &[usize]) -> u32 {
    let through = |&next: &usize| {
        let rest: Vec<usize> = left.iter().copied().filter(|&city| city != next).collect();
        tsp.distance(here, next).unwrap() + shortest(tsp, next, &rest)
    };
    left.iter().map(through).min().or(tsp.distance(here, 1)).unwrap()
}

#[test]
fn engines_find_the_shortest_tour() {
    let mut rng = Rng::with_seed(10);
    for cities in (1..=8).cycle().take(40) {
        let tsp = random_instance(cities, 20, &mut rng);
        let wanted = shortest(&tsp, 1, &Vec::from_iter(2..=cities));
        for outcome in [
            AStar::new(SpanningTree::new()).solve(&tsp),
            AStar::new(CheapestIncoming::new()).dense().solve(&tsp),
            Dp::new().dense().solve(&tsp),
            Layered::new().solve(&tsp),
            Layered::new().dense().solve(&tsp),
            CompleteBeam::new(OneTree::new()).staged().solve(&tsp),
        ] {
            let tour = outcome.unwrap().into_solution().unwrap();
            let mut entered = tour.actions().to_vec();
            assert_eq!((tour.cost(), entered.last()), (wanted, Some(&1)));
            entered.sort_unstable();
            assert!(entered.into_iter().eq(1..=cities));
        }
    }
}

#[test]
fn a_tour_too_long_to_count_is_an_error() {
    let tsp = Tsp::new(4, |_, _| u32::MAX / 3).unwrap();
    assert_eq!(AStar::new(SpanningTree::new()).solve(&tsp).unwrap_err(), search::Error::Overflow);
}
