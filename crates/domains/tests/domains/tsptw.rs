//! Timed tours against every order of the nodes.

use domains::tsptw::{CheapestArcs, MAX_NODES, Times, Tsptw};
use fastrand::Rng;
use search::{AStar, CompleteBeam, Engine, Layered};

use crate::common::{
    check_consistent_with_dead_ends, check_forms, check_mutations, check_some_mutations, refused,
    walk,
};

const ROUND: &str = "3\n0 1 4\n3 0 1\n1 2 0\n0 20 # the depot\n6 9\n0 5\n";

#[derive(Debug)]
struct Plain {
    times: Vec<Vec<u64>>,
    windows: Vec<(u64, u64)>,
}

impl Plain {
    fn model(&self) -> Tsptw {
        Tsptw::new(&self.windows, |from, to| self.times[from][to]).unwrap()
    }

    /// The travel time of entering `order`, if that keeps every window.
    fn travel(&self, order: &[usize]) -> Option<u64> {
        let step = |(here, clock, travel): (usize, u64, u64), &to: &usize| {
            let (time, (earliest, latest)) = (self.times[here][to], self.windows[to]);
            (clock + time <= latest).then_some((to, earliest.max(clock + time), travel + time))
        };
        order.iter().try_fold((0, self.windows[0].0, 0), step).map(|end| end.2)
    }

    fn least(&self, order: &[usize]) -> Option<u64> {
        self.travel(order)?;
        if order.len() + 1 == self.windows.len() {
            return self.travel(&[order, &[0]].concat());
        }
        let others = (1..self.windows.len()).filter(|node| !order.contains(node));
        others.filter_map(|node| self.least(&[order, &[node]].concat())).min()
    }
}

fn engines() -> [Box<dyn Engine<Tsptw>>; 4] {
    [
        Box::new(CompleteBeam::new(CheapestArcs::new()).staged().with_dominance()),
        Box::new(CompleteBeam::new(CheapestArcs::new())),
        Box::new(Layered::new().with_dominance()),
        Box::new(Layered::new()),
    ]
}

#[test]
fn engines_find_the_best_order_though_detours_are_quicker() {
    let (mut rng, mut engines, mut solved) = (Rng::with_seed(1), engines(), 0);
    for (case, nodes) in (1..=8).cycle().take(2600).enumerate() {
        let mut row = || (0..nodes).map(|_| [0, 1, 2, 3, 9, 30][rng.usize(..6)]).collect();
        let times = (0..nodes).map(|_| row()).collect();
        let mut window = |node| {
            if case >= 2000 {
                // Windows this wide turn on the bound's test of deadlines.
                return (0, if node == 0 { 20 } else { rng.u64(11..20) });
            }
            let earliest = rng.u64(..20);
            (earliest, earliest + rng.u64(..25) + if node == 0 { 15 } else { 0 })
        };
        let plain = Plain { times, windows: (0..nodes).map(&mut window).collect() };
        let (model, least) = (plain.model(), plain.least(&[]));
        for engine in &mut engines {
            let tour = engine.solve(&model).unwrap().finished().unwrap();
            let found =
                tour.map(|tour| (tour.cost(), tour.actions().len(), plain.travel(tour.actions())));
            assert_eq!(found, least.map(|least| (least, nodes, Some(least))), "{plain:?}");
        }
        walk(&model, 99, &mut rng)
            .iter()
            .for_each(|at| check_consistent_with_dead_ends(&model, &CheapestArcs::new(), at));
        solved += usize::from(least.is_some());
    }
    assert!((300..2200).contains(&solved), "{solved}");
}

#[test]
fn the_most_nodes_are_solved() {
    // Nodes on a line, whose windows lead outward from the last to the first.
    let place = |node: usize| (MAX_NODES - node) as u64 % MAX_NODES as u64;
    let window = |node| if node == 0 { (0, 999) } else { (place(node), place(node) + 6) };
    let windows: Vec<_> = (0..MAX_NODES).map(window).collect();
    let times = Times::new(&windows, |from, to| place(from).abs_diff(place(to))).unwrap();
    refused(Tsptw::<2>::with_times(times.clone()), "limit of 128");
    let line = Tsptw::<4>::with_times(times).unwrap();
    assert_eq!(AStar::new(CheapestArcs::new()).solve(&line).unwrap().cost(), Some(510));
}

#[test]
fn decimals_are_exact() {
    // In doubles, 0.1 + 0.2 misses a window that closes at 0.3.
    let tight: Tsptw = "2\n0 0.1\n0.2 0\n0 0.3\n0 0.15".parse().unwrap();
    let tour = Layered::new().solve(&tight).unwrap().into_solution().unwrap();
    assert_eq!((tour.cost(), tight.decimals()), (30, 2));
    assert_eq!(tight.show(&tour.states()[1]), "at 1, time 0.1, 1 to go");
    check_forms(ROUND, str::parse::<Tsptw>);
}

#[test]
fn faults_name_their_line_and_cause() {
    for (old, new, naming) in [
        ("0 5\n", "0", "line 7: the file ends after 5 of the 6 times of the windows"),
        (ROUND, "3\n0 1 2\n", "line 2: the file ends after 3 of the 9 travel times"),
        ("0 5\n", "0 5\n1 2", "line 8: expected the end of the file"),
        ("3 0 1", "3 0 -1", "line 3: expected a travel time that is not negative"),
        ("6 9", "9 6", "line 6: the window of node 1 closes before it opens"),
        ("6 9", "6 1e17", "line 6: a time is 100000000000000000, past the limit"),
        (ROUND, "NAME: a\nTYPE: TSPTW\nDIMENSION: 3", "TSPLIB"),
        ("3\n0", "257\n0", "line 1: the number of nodes is 257, past the limit of 256"),
        (ROUND, "", "line 1: expected the number of nodes"),
    ] {
        refused(ROUND.replace(old, new).parse::<Tsptw>(), naming);
    }
}

#[test]
fn damage_never_panics() {
    check_mutations(ROUND, |text| {
        let model: Tsptw = text.parse()?;
        let [with_bound, _, _, plain] =
            engines().map(|mut engine| engine.solve(&model).unwrap().cost());
        assert_eq!(with_bound, plain);
        Ok(())
    });
}

#[test]
fn times_that_do_not_fit_are_rounded_with_a_note() {
    let times: Times = ROUND.replace("6 9", "1e-16 9").parse().unwrap();
    assert!(times.notes()[0].contains("rounded to 15 decimal places"));
}

#[test]
fn service_delays_a_tour_and_is_no_travel() {
    let solomon = "C101\n\nVEHICLE\nNUMBER CAPACITY\n25 200\n\nCUSTOMER\n\
        CUST NO.  XCOORD.  YCOORD.  DEMAND  READY TIME  DUE DATE  SERVICE TIME\n\n\
        0 0 0 0 0 400 0\n1 30 0 9 0 DUE 7\n2 30 40 9 0 76 5\n999 0 0 0 0 0 0\n";
    let table = "due,ready,x,y,service\n400,0,0,0,0\nDUE,0,30,0,7\n76,0,30,40,5\n";
    for text in [solomon, table] {
        let with_due =
            |due| text.replace(" DUE 7", &format!(" {due} 7")).replace("DUE,", &format!("{due},"));
        let cost = |due| {
            let model: Tsptw = with_due(due).parse().unwrap();
            AStar::new(CheapestArcs::new()).solve(&model).unwrap().cost()
        };
        // Node 2 is reached at 77 by way of node 1, so it comes first, and node 1 follows at 95.
        assert_eq!([cost(95), cost(94)], [Some(120), None]);
        check_some_mutations(500, &with_due(95), |text| text.parse::<Tsptw>().map(drop));
    }
}
