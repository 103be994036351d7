//! Labs that hold few engines, and on them the costs and questions that need a space of their own.

use std::time::Duration;

use lab::{Exit, Lab};
use search::{Cost, Peak, Widest, Zero, estimate, space};
use serde_json::{Value, json};

use crate::walk::values;

const FEW: u64 = lab::engines(&["dijkstra", "beam"]);

/// The cost reported under `flags`, where two moves of `short` or one of `long` reach the goal.
fn cost<C: Cost>(short: C, long: C, flags: &str) -> (Exit, Value) {
    let roads = space(0, move |&n: &u8| [((), n + 1, short), ((), 2, long)], |&n| n == 2);
    values(Lab::only::<FEW>().bound("zero", Zero), roads, flags, &["cost"])
}

#[test]
fn bottlenecks_and_durations_are_solved_and_capped() {
    let (solved, beyond) = (|cost| (Exit::Success, json!([cost])), (Exit::Stopped, json!([null])));
    assert_eq!(cost(Peak(3_u8), Peak(5), "--max-cost Peak(3)"), solved("Peak(3)"));
    assert_eq!(cost(Peak(3_u8), Peak(5), "--max-cost Peak(2)"), beyond);
    assert_eq!(cost(Widest(3_u8), Widest(5), "--engine beam"), solved("Widest(5)"));
    let [short, long] = [750, 2000].map(Duration::from_millis);
    assert_eq!(cost(short, long, "--max-cost 1500ms"), solved("1.5s"));
    assert_eq!(cost(short, long, "--max-cost 1.499999999s"), beyond);
}

#[test]
fn a_lab_of_few_engines_names_what_it_lacks() {
    let line = space(0, |&n: &u8| [((), n + 1, 1_u8)], |&n| n == 2);
    let run = |flags| {
        let lab = Lab::only::<{ lab::engines(&["bfs"]) }>().parallel();
        lab.capture(flags, [("line", &line)]).map(|run| run.1).map_err(|error| error.to_string())
    };
    assert_eq!(run("--no-paths").unwrap(), "cost 2, fewest moves\n");
    assert!(run("--engine dp").unwrap_err().ends_with("these do: bfs"));
    assert!(run("--best 2").unwrap_err().contains("k-best"));
}

#[test]
fn the_look_for_the_closest_state_keeps_to_the_time_limit() {
    let line = space(0, |&n: &u32| [((), n + 1, 1_u32)], |_| false);
    let lab = Lab::only::<{ lab::engines(&["bfs"]) }>().closest_by(|_, _| {
        std::thread::sleep(Duration::from_millis(1));
        0
    });
    let flags = "--closest --max-expansions 5000 --timeout 1s";
    let (exit, found) = values(lab, line, flags, &["closest", "note"]);
    let note = "the closest state was not found: the time limit was reached";
    assert_eq!((exit, found), (Exit::Stopped, json!([null, note])));
}

#[test]
fn the_complete_beam_widens_by_its_parameter() {
    // Only a beam of at least 8 states keeps the one way that pays off at the end.
    let moves = |&(at, way): &(u8, u32)| {
        let ways = if at == 0 { 0..8 } else { way..way + 1 };
        ways.map(move |way| ((), (at + 1, way), if at == 3 { 80 - 10 * way } else { way }))
    };
    let fan = &space((0, 0), moves, |at| at.0 == 4);
    let work = |engine: &str| {
        let lab = Lab::only::<{ lab::engines(&["complete-beam"]) }>()
            .bound("zero", estimate(&fan, |_| 0));
        let found = values(lab, fan, &format!("--engine {engine}"), &["cost", "stats/expanded"]).1;
        assert_eq!(found[0], 31);
        found[1].as_u64()
    };
    assert!(work("complete-beam:8") < work("complete-beam:2"));
    assert_eq!(work("complete-beam"), work("complete-beam:4"));
}
