//! What a user's own puzzle gets.

use std::cell::Cell;
use std::fs;

use lab::{Exit, Lab};
use search::{Bfs, Budget, Engine, Halt, SolutionOf, StateSpace, StopReason, Zero};
use serde_json::{Value, json};

use crate::walk::{FAR, TOLLS, Walk, lines};

#[test]
fn instances_borrow_a_map_and_are_chosen_by_name() {
    let tolls = TOLLS.to_vec();
    let walks = [1, 3, 4].map(|from| (from, Walk { tolls: &tolls, from }));
    let (exit, text) = Lab::new().capture("1 4 --json", walks).unwrap();
    let found: Vec<_> = lines(&text).iter().map(|r| json!([r["instance"], r["cost"]])).collect();
    assert_eq!((exit, found), (Exit::Success, vec![json!(["1", 1]), json!(["4", 3])]));
    let error = Lab::new().capture("2", walks).unwrap_err();
    assert_eq!(error.to_string(), r#"there is no instance "2"; there are 1, 3, 4"#);
}

#[test]
fn a_capability_unlocks_its_engines() {
    let error = Lab::new().capture("--engine bidirectional-dijkstra", FAR).unwrap_err();
    assert!(error.to_string().ends_with("these do: bfs, dijkstra, dp"), "{error}");
    let (_, text) =
        Lab::new().reversible().capture("--engine bidirectional-dijkstra", FAR).unwrap();
    assert!(text.starts_with("cost 3, optimal"), "{text}");
}

#[test]
fn parameters_are_checked_before_the_search() {
    for engine in ["beam:0", "beam:1.5", "weighted-astar:0.5", "weighted-astar:nan", "bfs:2"] {
        let lab = Lab::new().heuristic("zero", Zero);
        let error = lab.capture(&format!("--engine {engine}"), FAR).unwrap_err();
        assert!(error.to_string().contains(" takes "), "{error}");
    }
}

#[test]
fn a_lazy_heuristic_is_built_once_for_each_key_and_only_if_needed() {
    let builds = |arguments: &str| {
        let count = Cell::new(0);
        let lab = Lab::new().lazy_heuristic(
            "table",
            |walk: &Walk<'_>| walk.from / 3,
            |_, _| {
                count.set(count.get() + 1);
                Ok(Zero)
            },
        );
        lab.capture(arguments, (1..5).map(|from| (from, Walk { tolls: TOLLS, from }))).unwrap();
        count.get()
    };
    assert_eq!(["", "--engine bfs", "compare --engines astar,greedy"].map(builds), [2, 0, 2]);
}

#[test]
fn a_stop_while_building_is_a_stop_of_the_search() {
    let stop = search::Error::Stopped(StopReason::Allocation);
    let lab = Lab::new().lazy_heuristic("table", |_| (), |_, _| Err::<Zero, _>(stop.clone()));
    let (exit, text) = lab.capture("--json", FAR).unwrap();
    let report = &lines(&text)[0];
    assert_eq!(
        (exit, &report["reason"], &report["guarantee"]),
        (Exit::Stopped, &json!("memory"), &Value::Null)
    );
}

#[test]
fn the_heuristic_from_start_is_made_for_each_instance() {
    let made = Cell::new(0);
    let lab = Lab::new().heuristic("zero", Zero).heuristic_from_start("zero", |walk: &Walk<'_>| {
        made.set(10 * made.get() + walk.from);
        Zero
    });
    lab.capture("--engine bae", [3, 4].map(|from| (from, Walk { tolls: TOLLS, from }))).unwrap();
    assert_eq!(made.get(), 34);
}

fn with_overestimate() -> Lab<'static, Walk<'static>> {
    Lab::new().estimate("wild", |_, &at| if at % 2 == 1 { 99 } else { 0 })
}

#[test]
fn an_overestimate_fails_the_check_and_the_comparison() {
    let (exit, text) = with_overestimate().capture("--check", FAR).unwrap();
    assert_eq!(exit, Exit::Fault);
    assert!(text.contains("the model passed") && text.contains("wild failed"), "{text}");
    let compare =
        |engines| with_overestimate().capture(&format!("compare --engines {engines}"), FAR);
    assert_eq!(compare("astar,dijkstra").unwrap().0, Exit::Fault);
    assert_eq!(compare("bfs,greedy,dijkstra").unwrap().0, Exit::Success);
}

#[test]
fn the_heuristic_from_start_is_checked_too() {
    let wild = |walk: &Walk<'static>| search::estimate(walk, |_| 99);
    let lab = Lab::new().heuristic("zero", Zero).heuristic_from_start("zero", wild);
    assert_eq!(lab.capture("--check", FAR).unwrap().0, Exit::Fault);
}

#[test]
fn an_engine_of_ones_own_is_compared_and_caught() {
    struct Pessimist;
    impl<S: StateSpace> Engine<S> for Pessimist {
        fn search(&mut self, _: &S, _: &mut Budget<'_, S>) -> Result<Option<SolutionOf<S>>, Halt> {
            Ok(None)
        }
    }
    let lab = Lab::new()
        .engine("pessimist", || Pessimist)
        .with_engine(lab::NamedEngine::finding_all("mine", |_| Bfs::new()));
    let (exit, text) = lab.capture("compare --engines pessimist,mine --json", FAR).unwrap();
    let statuses: Vec<_> = lines(&text).iter().map(|row| row["status"].clone()).collect();
    assert_eq!((exit, statuses), (Exit::Fault, vec![json!("unsolvable"), json!("solved")]));
}

#[test]
fn any_cost_is_valid_json_and_integers_stay_exact() {
    let huge = search::space(0, |&n: &u8| [((), n + 1, u128::MAX)], |&n| n == 1);
    let (_, text) = Lab::new().capture("--json", [("huge", huge)]).unwrap();
    assert!(text.contains(&format!(r#""cost":{},"#, u128::MAX)), "{text}");
    let pair = search::space(0, |&n: &u8| [((), n + 1, (1, 2))], |&n| n == 2);
    let (_, text) = Lab::new().capture("--json", [("pair", pair)]).unwrap();
    assert_eq!(lines(&text)[0]["cost"], "(2, 4)");
}

#[test]
fn json_escapes_all_that_could_steer_a_terminal() {
    const TEXT: &str = "a\u{7f}\u{9b}\u{200f}\u{202e}\u{2066}b";
    let folder = tempfile::tempdir().unwrap();
    let trace = folder.path().join("trace");
    let run = |arguments: &str| {
        let lab = Lab::new().heuristic("zero", Zero).show_states(|_, _| TEXT.into());
        lab.capture(&format!("{arguments} --json"), [(TEXT, FAR[0].1)]).unwrap().1
    };
    for json in [
        run(&format!("--trace {}", trace.display())),
        fs::read_to_string(&trace).unwrap(),
        run("--closest --max-expansions 1"),
        run("--check"),
        run("compare --engines bfs,dp"),
    ] {
        assert!(json.is_ascii() && !json.contains('\u{7f}'), "{json}");
        assert!(lines(&json).iter().all(|line| line.to_string().contains(TEXT)), "{json}");
    }
}

#[test]
fn text_stays_text_in_every_output() {
    const TEXT: &str = "=<b>&lt;\"\\\u{1b}[2J";
    let folder = tempfile::tempdir().unwrap();
    let [svg, dot, csv] = ["svg", "dot", "csv"].map(|name| folder.path().join(name));
    let run = |arguments: String| {
        let lab = Lab::new().show_states(|_, _| TEXT.into());
        lab.capture(&arguments, [(TEXT, FAR[0].1)]).unwrap().1
    };
    let printed = run(format!("--svg {} --dot {}", svg.display(), dot.display()))
        + &run(format!("compare --engines bfs --csv {}", csv.display()));
    let [svg, dot, csv] = [svg, dot, csv].map(|path| fs::read_to_string(path).unwrap());
    assert!([&printed, &svg, &dot, &csv].iter().all(|text| !text.contains('\u{1b}')));
    assert!(svg.contains(r"=&lt;b&gt;&amp;lt;&quot;\\u{1b}[2J"), "{svg}");
    assert!(dot.contains(r#""=<b>&amp;lt;\"\\\\u{1b}[2J""#), "{dot}");
    assert!(csv.contains(r#""'=<b>&lt;""\\u{1b}[2J",bfs"#), "{csv}");
    assert_eq!(lines(&run("--json".into()))[0]["paths"][0]["states"][0], TEXT);
}
