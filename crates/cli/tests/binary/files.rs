//! The files that a run leaves.

use std::collections::HashSet;

use serde_json::Value;

use crate::sandbox::{HARD, Sandbox};

#[test]
fn a_trace_has_parents_before_their_children() {
    let sandbox = Sandbox::new();
    for engine in ["astar", "bidirectional-bfs", "idastar"] {
        sandbox.run(&format!("pancake 5 2 4 1 3 --engine {engine} --trace a.trace.json"), 0);
        let trace: Value = serde_json::from_str(&sandbox.read("a.trace.json")).unwrap();
        let mut seen = HashSet::new();
        for event in trace["events"].as_array().unwrap() {
            assert!(event.get("pId").unwrap().as_str().is_none_or(|parent| seen.contains(parent)));
            seen.insert(event["id"].as_str().unwrap());
        }
        assert!(trace["version"] == "1.4.0" && seen.len() > 5);
    }
}

#[test]
#[ignore = "slow"]
fn a_cap_is_reported_only_when_it_is_passed() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("graph roads.gr 1 2 --dot a.dot --trace a.json --svg a.svg", 0).1, "");
    let (_, notes) =
        sandbox.run(&format!("{HARD} --max-expansions 50000 --dot a.dot --trace a.json"), 3);
    assert!(notes.contains("first 2000 ") && notes.contains("first 100000 "), "{notes}");
    assert!(sandbox.read("a.dot").contains("first 2000 "));
    let (_, notes) = sandbox.run(&format!("ring ab {} --svg a.svg", "ab".repeat(20)), 0);
    assert!(notes.contains("30 of 41 dials"), "{notes}");
}

#[test]
fn pictures_show_the_answer() {
    let sandbox = Sandbox::new();
    for (puzzle, code, part) in [
        ("ladder hit cog --words hot,dot,dog,lot,log", 0, ">lot</text>"),
        ("ring a<b <", 0, ">press &lt;</text>"),
        ("grid room.map --from 0,0 --to 2,0", 0, "<polyline"),
        ("ladder zzzz cold", 1, ">unsolvable"),
    ] {
        sandbox.run(&format!("{puzzle} --svg a.svg"), code);
        assert!(sandbox.read("a.svg").contains(part), "{puzzle}");
    }
}

#[test]
fn a_comparison_has_a_row_for_each_run() {
    let sandbox = Sandbox::new();
    let flags = "--engines bfs,idastar@manhattan --csv runs.csv --plot runs.svg";
    let (table, _) = sandbox.run(&format!("compare tiles --boards boards.txt {flags}"), 0);
    assert!(table.contains("2 of 3   3 of 3   2 of 3") && table.contains("(2 of 3)"), "{table}");
    let csv = sandbox.read("runs.csv");
    let costs: Vec<_> = csv.lines().map(|row| row.split(',').nth(5).unwrap()).collect();
    assert_eq!(costs, ["cost", "2", "2", "1", "1", "", ""]);
    assert!(sandbox.read("runs.svg").contains("idastar@manhattan (3)"));
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_search() {
    let sandbox = Sandbox::new();
    sandbox.refuses(&format!("{HARD} --dot absent/a.dot"), "absent/a.dot: cannot be written");
    sandbox.refuses(&format!("{HARD} --dot a --svg a"), "share one file");
    sandbox.refuses(&format!("compare {HARD} --engines idastar --plot ."), "cannot be written");
}

#[test]
fn a_good_file_survives_a_run_that_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("good", "kept");
    let files = || sandbox.path("").read_dir().unwrap().count();
    let before = files();
    sandbox.refuses("grid room.map --from 0,0 --to 2,0 --engine dp --svg good", "cycle");
    sandbox.refuses("compare tsp three.tsp --engines astar --csv good --plot absent/a", "absent");
    assert_eq!((sandbox.read("good").as_str(), files()), ("kept", before));
}

#[test]
fn an_output_is_known_by_its_file_and_not_by_its_name() {
    let sandbox = Sandbox::new();
    let roads = sandbox.read("roads.gr");
    std::fs::hard_link(sandbox.path("roads.gr"), sandbox.path("link")).unwrap();
    for name in ["roads.gr", "./roads.gr", "link"] {
        sandbox.refuses(&format!("graph roads.gr 1 2 --dot {name}"), "is an input");
    }
    sandbox.refuses("graph roads.gr 1 2 --dot a --svg ./a", "share one file");
    assert_eq!(sandbox.read("roads.gr"), roads);
}

#[cfg(unix)]
#[test]
fn an_output_that_is_standard_output_adds_to_it() {
    let sandbox = Sandbox::new();
    for (name, appends) in [("/dev/stdout", true), ("log", true), ("/dev/stdout", false)] {
        sandbox.write("log", "earlier\n");
        let mut options = std::fs::File::options();
        let log = options.write(true).append(appends).truncate(!appends).open(sandbox.path("log"));
        let mut command = sandbox.command(&format!("graph roads.gr 1 2 --dot {name}"));
        assert!(command.stdout(log.unwrap()).status().unwrap().success());
        let text = sandbox.read("log");
        let start = if appends { "earlier\ndigraph" } else { "digraph" };
        assert!(text.starts_with(start) && text.contains("}\ncost 2"), "{text}");
    }
}
