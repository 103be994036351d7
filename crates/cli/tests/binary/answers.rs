//! Answers, their JSON and their exit codes.

use serde_json::json;

use crate::sandbox::{HARD, Sandbox};

const PUZZLES: [(&str, f64); 8] = [
    ("ring godding gd", 4.0),
    ("ladder cold warm", 4.0),
    ("graph diamonds.gr 1 5", 4.0),
    ("tiles 4,1,2/5,_,3", 5.0),
    ("pancake 3 1 2", 2.0),
    ("grid room.map --from 0,0 --to 2,0", 4.0),
    ("tsp three.tsp", 12.0),
    ("tsptw windows.txt", 9.5),
];

#[test]
fn every_engine_that_is_offered_solves_its_puzzle() {
    let sandbox = Sandbox::new();
    for (puzzle, cost) in PUZZLES {
        assert_eq!(sandbox.reports(puzzle, 0)[0]["cost"].as_f64(), Some(cost), "{puzzle}");
        let (_, refusal) = sandbox.run(&format!("{puzzle} --engine none"), 2);
        let offered = refusal.trim().split_once("these do: ").unwrap().1.split(", ");
        // Water makes some maps one-way, so `grid` offers DP, but this one has cycles.
        for engine in offered.filter(|&engine| engine != "dp" || !puzzle.starts_with("grid")) {
            let report = &sandbox.reports(&format!("{puzzle} --engine {engine}"), 0)[0];
            assert_eq!(report["cost"].as_f64(), Some(cost), "{puzzle} {engine}");
        }
    }
}

#[test]
fn every_puzzle_passes_its_check() {
    let sandbox = Sandbox::new();
    for (puzzle, _) in PUZZLES {
        let reports = sandbox.reports(&format!("{puzzle} --check --check-states 500"), 0);
        assert!(!reports.is_empty() && reports.iter().all(|report| report["status"] == "passed"));
    }
}

#[test]
fn people_get_the_cost_and_then_the_paths() {
    let sandbox = Sandbox::new();
    let ladders = "cost 4, fewest moves, 2 paths\nhit hot dot dog cog\nhit hot lot log cog\n";
    assert_eq!(
        sandbox.run("ladder hit cog --words hot,dot,dog,lot,log", 0),
        (ladders.into(), String::new())
    );
    assert!(sandbox.run("ring godding gd", 0).0.contains("\nanticlockwise 2  ddinggo\n"));
}

#[test]
fn paths_are_counted_whatever_is_listed() {
    let sandbox = Sandbox::new();
    for (flag, listed) in [("--count", 0), ("--limit 3", 3)] {
        let report = &sandbox.reports(&format!("graph diamonds.gr 1 61 {flag}"), 0)[0];
        assert_eq!(report["count"], (1_u64 << 60).to_string());
        assert_eq!(report["paths"].as_array().unwrap().len(), listed);
    }
    let one = json!([null, [{"states": ["1", "3", "2"], "actions": ["2", "3"]}]]);
    assert_eq!(sandbox.values("graph roads.gr 1 2", 0, &["count", "paths"]), one);
    assert_eq!(
        sandbox.values("ladder hot hot", 0, &["cost", "count", "paths"]),
        json!([0, "0", []])
    );
}

#[test]
fn an_unsolvable_puzzle_exits_1_and_says_why() {
    let sandbox = Sandbox::new();
    let values = sandbox.values("graph roads.gr 1 4 --all", 1, &["cost", "guarantee", "count"]);
    assert_eq!(values, json!([null, null, "0"]));
    for (puzzle, why) in [
        ("ring abc az", "'z' is not on the dial"),
        ("ladder zzzz cold", "no neighbours"),
        ("tiles 0,1,2,3", "--goal blank-first"),
        ("grid room.map --from 0,0 --to 1,0", "1,0 is blocked"),
    ] {
        assert!(sandbox.run(puzzle, 1).0.contains(why), "{puzzle}");
    }
}

#[test]
fn a_file_of_queries_exits_0_once_each_has_an_answer() {
    let sandbox = Sandbox::new();
    let values = |arguments| sandbox.values(arguments, 0, &["instance", "cost"]);
    assert_eq!(values("ladder --pairs pairs.txt"), json!(["cold warm", 4, "zzzz cold", null]));
    assert_eq!(values("grid room.map --scen room.scen"), json!(["0,0 to 2,0", 4.0]));
    let boards = json!(["7", 2, "line 2", 1, "line 3", null]);
    assert_eq!(values("tiles --boards boards.txt --heuristic pdb"), boards);
    sandbox.run("tiles --boards boards.txt --max-expansions 1", 3);
}

#[test]
fn a_limit_exits_3_with_its_reason_and_a_bound() {
    let sandbox = Sandbox::new();
    let limits = [
        ("--timeout 100ms", "time"),
        ("--max-memory 1MiB", "memory"),
        ("--max-expansions 9", "expansions"),
    ];
    for (limit, reason) in limits {
        let report = &sandbox.reports(&format!("{HARD} --engine astar {limit}"), 3)[0];
        assert_eq!(report["reason"], reason);
        assert!(report["lower_bound"].as_u64().is_some_and(|bound| (1..=80).contains(&bound)));
    }
}

#[test]
fn the_timeout_ends_a_listing_and_the_building_of_tables() {
    let sandbox = Sandbox::new();
    let listing =
        sandbox.values("graph diamonds.gr 1 61 --all --timeout 200ms", 3, &["reason", "cost"]);
    assert_eq!(listing, json!(["time", 60]));
    let (stdout, _) = sandbox.run(&(HARD.replace("manhattan", "pdb") + " --timeout 20ms"), 3);
    assert!(stdout.contains("still being built"), "{stdout}");
}

#[test]
fn an_anytime_search_reports_each_solution_and_keeps_the_best() {
    let arguments = format!("{HARD} --engine anytime-astar:5 --max-expansions 200000 --no-paths");
    let (stdout, stderr) = Sandbox::new().run(&arguments, 3);
    let last = stderr.lines().last().unwrap();
    let (cost, _) = last.strip_prefix("found ").unwrap().split_once(", lower bound ").unwrap();
    assert!(stdout.starts_with(&format!("{cost}, within")), "{stdout}{stderr}");
}

#[test]
fn help_has_examples_and_completions_have_flags() {
    let sandbox = Sandbox::new();
    for (puzzle, _) in PUZZLES {
        let command = puzzle.split(' ').next().unwrap();
        let (help, _) = sandbox.run(&format!("{command} --help"), 0);
        assert!(help.contains(&format!("Examples:\n  statewalk {command} ")), "{help}");
    }
    assert!(sandbox.run("completions bash", 0).0.contains("--max-memory"));
}

#[test]
fn the_beam_on_threads_finds_the_same_optimum() {
    let sandbox = Sandbox::new();
    for puzzle in ["tsp three.tsp", "tsptw windows.txt", "knapsack items.txt"] {
        let keys = ["cost", "value", "guarantee", "pruning"];
        let found = |engine| sandbox.values(&format!("{puzzle} --engine {engine}"), 0, &keys);
        assert_eq!(found("parallel-beam:2"), found("complete-beam:2"), "{puzzle}");
    }
}

#[test]
fn a_knapsack_has_a_value_and_when_stopped_an_upper_bound() {
    let sandbox = Sandbox::new();
    for engine in ["complete-beam", "beam", "layered", "astar", "branch-and-bound", "idastar"] {
        for (flag, pruning) in [("", json!(["dominance"])), (" --no-dominance", json!([]))] {
            let command = format!("knapsack items.txt --engine {engine}{flag}");
            let pruning = if engine == "beam" { json!([]) } else { pruning };
            assert_eq!(sandbox.values(&command, 0, &["value", "pruning"]), json!([90.5, pruning]));
        }
    }
    assert!(sandbox.run("knapsack items.txt", 0).0.contains("take 4, take 2, leave 3, leave 1"));
    let stopped = sandbox.values("knapsack items.txt --max-expansions 1", 3, &["upper_bound"]);
    assert_eq!(stopped, json!([105.5]));
    sandbox.run("knapsack items.txt --check", 0);
    sandbox.write("short.txt", "2 10\n1 1\n");
    sandbox.refuses("knapsack items.txt short.txt", "short.txt");
}

#[test]
fn a_stopped_salesman_has_a_tour_and_a_bound() {
    let sandbox = Sandbox::new();
    let cities: String =
        (1..=40).map(|n| format!("{n} {} {}\n", n * n * 7 % 101, n * 53 % 97)).collect();
    sandbox.write(
        "forty.tsp",
        format!("DIMENSION: 40\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n{cities}"),
    );
    let report =
        &sandbox.reports("tsp forty.tsp --heuristic spanning-tree --max-expansions 50", 3)[0];
    assert_eq!(report["paths"][0]["actions"].as_array().unwrap().len(), 40);
    assert!(report["lower_bound"].as_u64().unwrap() < report["cost"].as_u64().unwrap());
}
