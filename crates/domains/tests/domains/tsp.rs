use domains::tsp::{CheapestIncoming, OneTree, Roads, SpanningTree, State, Tour, Tsp, WideState};
use fastrand::Rng;
use search::{AStar, CompleteBeam, Dp, Heuristic, Layered, StateSpace};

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
    for cities in (1..=12).chain([State::MAX_CITIES]) {
        for longest in [3, 1000, u32::MAX] {
            let tsp = random_instance(cities, longest, &mut rng);
            let tour = walk(&tsp, usize::MAX, &mut rng);
            for (stage, state) in tour.iter().enumerate() {
                check_consistent(&tsp, &CheapestIncoming::new(), state);
                check_consistent(&tsp, &SpanningTree::new(), state);
                check_index(&tsp, state);
                assert_eq!((tsp.stage(state), tsp.is_goal(state)), (Some(stage), stage == cities));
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
        (":3", ":257", "line 3: the DIMENSION is 257, past the limit of 256"),
        ("DIMENSION:3\n", "", "line 5: DIMENSION must come before"),
        ("NAME: three", "DIMENSION: 2", "line 3: this keyword appears twice"),
        ("EXPLICIT", "XRAY1", "line 4: expected an EDGE_WEIGHT_TYPE"),
        ("EXPLICIT", "GEO", "not EXPLICIT"),
        ("6 0", "6", "line 6: the section has 8 weights, but needs 9"),
        ("6 0", "6 0 7", "line 9: there are more weights"),
        ("4 5", "4 -5", "line 8: expected a weight that is not negative"),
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
            let tsp: Tsp = text.parse()?;
            assert!(OneTree::new().estimate(&tsp, &tsp.start()).is_some());
            Ok(())
        });
    }
}

#[test]
fn fractions_are_exact_or_come_with_a_note() {
    let read = |weights| Roads::read(&MATRIX.replace("4 5", weights), &[]).unwrap();
    let (exact, long) = (read("4 5.125"), read("4 5.123456789876"));
    assert_eq!((exact.distance(1, 2), exact.decimals(), exact.notes().len()), (Some(1000), 3, 0));
    assert_eq!((long.distance(1, 2), long.decimals()), (Some(100_000_000), 8));
    assert!(long.notes()[0].contains("rounded to 8 decimal places"));
    assert_eq!(read("4 5.000"), read("4 5"));
}

#[test]
fn places_that_round_together_get_a_note() {
    let note = |lines| Roads::read(&points("EUC_2D", lines), &[]).unwrap().notes().first().cloned();
    assert!(note("1 0 0\n2 9 9\n3 .1 .2").unwrap().contains("cities 1 and 3"));
    assert_eq!(note("1 0 0\n2 9 9\n3 0 0"), None);
}

#[test]
fn the_one_tree_bound_is_consistent_and_close() {
    let mut rng = Rng::with_seed(11);
    for (cities, longest) in
        [(2, 9), (3, 0), (9, 3), (20, 1000), (9, u32::MAX), (State::MAX_CITIES, 1 << 24)]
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

#[test]
fn the_wide_state_agrees_with_the_narrow_one_and_with_every_order_on_missing_roads() {
    fn least(roads: &Roads, here: usize, left: &[usize]) -> Option<u32> {
        let through = |&next: &usize| {
            let rest: Vec<usize> = left.iter().copied().filter(|&city| city != next).collect();
            Some(roads.distance(here, next)? + least(roads, next, &rest)?)
        };
        if left.is_empty() {
            roads.distance(here, 1)
        } else {
            left.iter().filter_map(through).min()
        }
    }
    fn costs<T: Tour>(roads: &Roads) -> [Option<u32>; 3] {
        let tsp = Tsp::<T>::on(roads.clone()).unwrap();
        [
            AStar::new(SpanningTree::new()).solve(&tsp),
            AStar::new(CheapestIncoming::new()).solve(&tsp),
            AStar::new(OneTree::new()).solve(&tsp),
        ]
        .map(|outcome| outcome.unwrap().cost())
    }
    let (mut rng, mut solved) = (Rng::with_seed(12), 0);
    for cities in (1..=7).cycle().take(140) {
        let roads =
            Roads::new(cities, |_, _| (rng.u8(..5) > 1).then(|| rng.u32(..1 << 24))).unwrap();
        let wanted = least(&roads, 1, &Vec::from_iter(2..=cities));
        assert_eq!(
            [costs::<State>(&roads), costs::<WideState>(&roads)],
            [[wanted; 3]; 2],
            "{roads:?}"
        );
        solved += usize::from(wanted.is_some());
    }
    assert!((40..130).contains(&solved), "{solved}");
}

#[test]
fn the_most_cities_are_toured() {
    // Each city has a short road to the one before it.
    let roads = Roads::new(256, |from, to| Some(if from == to % 256 + 1 { 1 } else { 9 })).unwrap();
    refused(Tsp::<State>::on(roads.clone()), "limit of 58");
    let tsp = Tsp::<WideState>::on(roads).unwrap();
    let tour = AStar::new(CheapestIncoming::new()).solve(&tsp).unwrap().into_solution().unwrap();
    assert!(tour.actions().iter().copied().eq((1..=256).rev()));
    assert_eq!(SpanningTree::new().estimate(&tsp, &tsp.start()), Some(256));
}

#[test]
fn a_random_instance_reads_the_same_in_every_form_of_table() {
    let mut rng = Rng::with_seed(13);
    for cities in (3..=9).cycle().take(28) {
        // On a line, every distance is whole.
        let places = shuffled(1..99, &mut rng);
        let apart = |a: usize, b: usize| 5 * u32::from(places[a].abs_diff(places[b]));
        let rows =
            |row: &dyn Fn(usize) -> String| String::from_iter((0..cities).map(|at| row(at) + "\n"));
        let across =
            |cell: &dyn Fn(usize) -> String| Vec::from_iter((0..cities).map(cell)).join(",");
        let point =
            |at: usize| format!("{},{}", 3 * u32::from(places[at]), 4 * u32::from(places[at]));
        let distances = |from| across(&|to| apart(from, to).to_string());
        let names = across(&|at| format!("Town {at}"));
        for text in [
            rows(&distances),
            format!("{cities}\n{}", rows(&distances).replace(',', " ")),
            format!("{names}\n{}", rows(&distances)),
            format!(",{names}\n{}", rows(&|at| format!("Town {at},{}", distances(at)))),
            format!("{cities}\n{}", rows(&point).replace(',', " ")),
            rows(&|at| format!("{},{}", at + 1, point(at))),
            rows(&|at| format!("Town {at},{}", point(at))),
            format!("Towns\npeople,Y,X,name\n{}", rows(&|at| format!("9,{},t{at}", point(at)))),
        ] {
            let roads = Roads::read(&text, &[]).unwrap_or_else(|error| panic!("{error}: {text}"));
            for (from, to) in (0..cities * cities).map(|at| (at / cities, at % cities)) {
                assert_eq!(roads.distance(from + 1, to + 1), Some(apart(from, to)), "{text}");
            }
            if cities == 3 {
                check_some_mutations(80, &text, |text| Roads::read(text, &[]).map(drop));
            }
        }
    }
}

#[test]
fn degrees_are_measured_on_the_globe_and_unclear_tables_are_refused() {
    let roads = Roads::read("lon;lat\n0;0\n90;0\n0;90", &[]).unwrap();
    let quarter = f64::from(roads.distance(2, 3).unwrap()) / 10_f64.powi(roads.decimals() as i32);
    assert!((quarter - 10_007.56).abs() < 0.01, "{quarter}");
    for (text, naming) in [
        ("5 1 2\n7 3 4\n6 5 6\n9 9 9", "which two columns"),
        ("4\n0 0\n3 4\n6 0", "line 1: expected the count of the 3 cities"),
        ("0,1,2,3\n1,0,,2\n2,1,0,1\n3,2,1,0", "line 2: expected a distance"),
        ("lat,lon\n120,5\n3,4", "line 2: expected a latitude"),
        ("city,x,y\na,1,2\nb,3,4\nTotal,4,6", "line 4: this row looks like a total"),
        (&"1 2\n".repeat(257), "limit of 256"),
    ] {
        refused(Roads::read(text, &[]), naming);
    }
}
