//! The knapsack against every subset, and against a table of capacities.

use domains::knapsack::{Dantzig, Knapsack, Reader};
use fastrand::Rng;
use search::{CompleteBeam, Engine, Gain, Layered, SolutionOf};

use crate::common::{
    check_consistent, check_forms, check_mutations, check_some_mutations, moves, refused, walk,
};

const HIKE: &str = "4 10\n10 5\n40 4\n30 6\n50 3\n0 1 0 1\n";

fn value(packing: &SolutionOf<Knapsack>, items: &[(u64, u64)], capacity: u64) -> u64 {
    let mut decided: Vec<_> = packing.actions().iter().map(|choice| choice.item()).collect();
    decided.sort_unstable();
    assert!(decided.into_iter().eq(1..=items.len()));
    let taken = || packing.actions().iter().filter(|c| c.takes()).map(|c| items[c.item() - 1]);
    assert!(taken().map(|item| item.1).sum::<u64>() <= capacity);
    assert_eq!(Gain(taken().map(|item| item.0).sum()), packing.cost());
    packing.cost().0
}

fn engines() -> [Box<dyn Engine<Knapsack>>; 4] {
    [
        Box::new(CompleteBeam::new(Dantzig::new()).staged().with_dominance()),
        Box::new(CompleteBeam::new(Dantzig::new())),
        Box::new(Layered::new().with_dominance()),
        Box::new(Layered::new()),
    ]
}

#[test]
fn engines_find_the_best_subset_even_where_doubles_cannot_tell_profits_apart() {
    let (mut rng, mut engines) = (Rng::with_seed(1), engines());
    for case in 0..400 {
        let (base, unit) = [(0, 1), (10_u64.pow(17), 1), (10_u64.pow(17), 1 << 55)][case % 3];
        let items: Vec<_> =
            (0..case % 11).map(|_| (base + rng.u64(..9), unit * rng.u64(..9))).collect();
        let capacity = unit * rng.u64(..25);
        let totals = |set: u32| {
            let taken = (0..items.len()).filter(|at| set >> at & 1 == 1).map(|at| items[at]);
            taken.fold((0, 0), |sum, item| (sum.0 + item.0, sum.1 + item.1))
        };
        let best =
            (0..1 << items.len()).map(totals).filter(|sum| sum.1 <= capacity).max().unwrap().0;
        let knapsack = Knapsack::new(capacity, &items).unwrap();
        for engine in &mut engines {
            let packing = engine.solve(&knapsack).unwrap().into_solution().unwrap();
            assert_eq!(value(&packing, &items, capacity), best, "{items:?} in {capacity}");
        }
        walk(&knapsack, 99, &mut rng)
            .iter()
            .for_each(|at| check_consistent(&knapsack, &Dantzig::new(), at));
    }
}

#[test]
#[ignore = "slow"]
fn wide_layers_match_a_table_of_capacities() {
    const CAPACITY: usize = 3000;
    let mut rng = Rng::with_seed(2);
    let items: Vec<_> =
        (0..300).map(|_| rng.u64(1..200)).map(|weight| (weight + 20, weight)).collect();
    let mut best = vec![0; CAPACITY + 1];
    for &(profit, weight) in &items {
        for room in (weight as usize..=CAPACITY).rev() {
            best[room] = best[room].max(best[room - weight as usize] + profit);
        }
    }
    let knapsack = Knapsack::new(CAPACITY as u64, &items).unwrap();
    for mut engine in engines() {
        let packing = engine.solve(&knapsack).unwrap().into_solution().unwrap();
        assert_eq!(value(&packing, &items, CAPACITY as u64), best[CAPACITY]);
    }
}

#[test]
fn files_are_read_exactly() {
    assert_eq!(HIKE.parse(), Knapsack::new(10, &[(10, 5), (40, 4), (30, 6), (50, 3)]));
    check_forms(HIKE, str::parse::<Knapsack>);
    let tenths: Knapsack = "# a comment\n3 0.3\n1.25 0.1\n1 0.2\n2 0.3".parse().unwrap();
    let packing = Layered::new().solve(&tenths).unwrap().into_solution().unwrap();
    assert_eq!((packing.cost(), tenths.decimals()), (Gain(225), 2));
    assert_eq!(tenths.show(&packing.states()[1]), "1 decided, room 0.2");
    assert_eq!(packing.actions()[0].to_string(), "take 1");
}

#[test]
fn faults_name_their_line_and_cause() {
    for (old, new, naming) in [
        ("50 3\n0 1 0 1\n", "", "line 4: the file ends after 3 of 4 items"),
        (" 3\n0 1 0 1\n", "", "line 5: expected a weight, found nothing"),
        ("50 3\n", "", "line 5: expected the end of the line"),
        ("4 10", "3 10", "line 5: after the 3 items"),
        (HIKE, "1\n2 3", "there is no capacity"),
        (
            "4 10\n10 5\n40 4\n30 6\n50 3\n0 1 0 1",
            "10 2\n40 4\n30 6",
            "the capacity seems to come first",
        ),
        ("4 10", "99999999999 10", "line 1: the number of items is 99999999999, past the limit"),
        ("40 4", "40 -4", "line 3: expected a weight that is not negative"),
        ("40 4", "1e20 4", "line 3: a profit is 100000000000000000000, past the limit"),
        ("10 5\n40 4", "1e19 5\n1e19 4", "the bound on the value is"),
        (HIKE, "", "there is no item"),
    ] {
        refused(HIKE.replace(old, new).parse::<Knapsack>(), naming);
    }
}

#[test]
fn damage_never_panics() {
    check_mutations(HIKE, |text| {
        let knapsack: Knapsack = text.parse()?;
        assert!(engines()[0].solve(&knapsack).unwrap().cost().is_some());
        Ok(())
    });
}

#[test]
fn a_random_instance_reads_the_same_in_every_form() {
    let mut rng = Rng::with_seed(3);
    for n in (1..=9).cycle().take(45) {
        let items: Vec<_> = (0..n).map(|_| (rng.u64(1..999), rng.u64(2..99))).collect();
        let c = rng.u64(20..200);
        let rows = |row: &dyn Fn(usize, u64, u64) -> String| {
            String::from_iter(items.iter().enumerate().map(|(at, &(v, w))| row(at, v, w) + "\n"))
        };
        let plain = rows(&|_, v, w| format!("{v} {w}"));
        let pisinger = format!(
            "a_1\nn {n}\nc {c}\nz 1\ntime 0.00\n{}-----\n\n",
            rows(&|at, v, w| format!("{at},{v},{w},0"))
        );
        let given = Reader::new().with_capacity(c.to_string().parse().unwrap());
        for (reader, text) in [
            (Reader::new(), format!("\n{n}\n{c}\n\n{plain}")),
            (Reader::new(), format!("{n}\n{}{c}\n", rows(&|at, v, w| format!("{at} {v} {w}")))),
            (Reader::new(), pisinger.repeat(2)),
            (
                Reader::new(),
                format!("{n},{c}\nweight,value\n{}", rows(&|_, v, w| format!("{w},{v}"))),
            ),
            (Reader::new(), format!("{n} {c}\n{}", rows(&|_, v, w| format!("{v},0 {w},00")))),
            (
                Reader::new(),
                format!("capacity;{c}\nvalue;weight\n{}", rows(&|_, v, w| format!("{v},0;{w}"))),
            ),
            (
                given.clone(),
                format!("item,Weight (kg),Profit\n{}", rows(&|at, v, w| format!("a {at},{w},{v}"))),
            ),
            (given.clone(), format!("{n} 1\n{plain}")),
            (given, rows(&|at, v, w| format!("a{at},{v},{w}"))),
        ] {
            for knapsack in reader.read(&text).unwrap_or_else(|error| panic!("{error}: {text}")) {
                let wanted = Knapsack::new(c, &items).unwrap();
                let states = |space| walk(space, 99, &mut Rng::with_seed(c));
                let all_moves =
                    |space| Vec::from_iter(states(space).iter().map(|at| moves(space, at)));
                assert_eq!(all_moves(&knapsack), all_moves(&wanted), "{text}");
            }
            if c.is_multiple_of(20) {
                check_some_mutations(60, &text, |text| reader.read(text).map(drop));
            }
        }
    }
}
