//! Generated instances, comparisons that are repeated, split and resumed, and traces.

use std::collections::HashMap;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::sandbox::{HARD, Sandbox};

const RELEASED: &str = "instance,engine,heuristic,status,reason,cost,guarantee,lower_bound,\
                        expanded,generated,stored,peak_bytes,seconds";
const BOARDS: &str = "compare tiles --boards boards.txt --csv runs.csv";

/// The cells under `columns`, for each row of a file whose cells hold no comma.
fn cells(sandbox: &Sandbox, file: &str, columns: &str) -> Vec<String> {
    let text = sandbox.read(file);
    let header: Vec<_> = text.lines().next().unwrap().split(',').collect();
    let picked = |line: &str| {
        let row: HashMap<_, _> = header.iter().copied().zip(line.split(',')).collect();
        Vec::from_iter(columns.split(',').map(|column| row[column])).join(",")
    };
    text.lines().skip(1).map(picked).collect()
}

#[test]
fn a_seed_gives_the_same_instances_for_ever() {
    let sandbox = Sandbox::new();
    for (puzzle, instances) in [
        ("tiles 3x3", "7 2 3 5 0 4 6 1 8\n0 5 2 8 3 4 6 7 1\n"),
        ("tiles 2x3 --goal blank-first", "1 5 0 / 2 4 3\n3 0 4 / 2 5 1\n"),
        ("pancake 8", "2 5 6 3 7 1 4 8\n2 3 5 1 4 6 8 7\n"),
        ("ladder 5", "poked fakir\nfilly voter\n"),
    ] {
        assert_eq!(sandbox.run(&format!("generate {puzzle} --seed 7 --count 2"), 0).0, instances);
    }
}

#[test]
fn generated_instances_are_solvable_and_equally_likely() {
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", "aa ab bb xy xz qq");
    for (puzzle, solver, different) in [
        ("tiles 2x2", "tiles --boards", 12),
        ("tiles 2x2 --goal blank-first", "tiles --goal blank-first --boards", 12),
        ("pancake 3", "pancake --stacks", 6),
        ("ladder 2 --dict words.txt", "ladder --dict words.txt --pairs", 8),
    ] {
        let (text, _) = sandbox.run(&format!("generate {puzzle} --count {}", 200 * different), 0);
        let mut counts = HashMap::new();
        text.lines().for_each(|line| *counts.entry(line).or_insert(0) += 1);
        assert!(counts.len() == different && counts.values().all(|n| (150..250).contains(n)));
        sandbox.write("made.txt", Vec::from_iter(counts.into_keys()).join("\n"));
        let reports = sandbox.reports(&format!("{solver} made.txt"), 0);
        assert!(reports.len() == different && reports.iter().all(|r| r["status"] == "solved"));
    }
    sandbox.refuses("generate ladder 3 --dict words.txt", "no ladder joins two words of 3");
    sandbox.refuses("generate tiles 1x4", "two rows and two columns");
    sandbox.refuses("generate pancake 0", "1..=128");
}

#[test]
fn jobs_and_repeats_do_the_same_work() {
    let sandbox = Sandbox::new();
    let rows = |jobs: u8| {
        sandbox
            .run(&format!("{BOARDS} --engines bfs,weighted-astar:1.8 --repeat 2 --jobs {jobs}"), 0);
        let mut rows = cells(&sandbox, "runs.csv", "instance,engine,repeat,cost,factor,expanded");
        rows.sort();
        rows
    };
    let alone = rows(1);
    assert_eq!((alone.len(), alone[3].as_str()), (12, "7,weighted-astar:1.8,2,2,1.8,2"));
    assert_eq!(rows(3), alone);
    let header = format!("{RELEASED},repeat,cpu_seconds,factor,condition,upper_bound,note,");
    assert!(sandbox.read("runs.csv").starts_with(&header));
}

#[test]
fn the_released_columns_are_resumed() {
    let sandbox = Sandbox::new();
    let rows = [
        RELEASED,
        "7,bfs,,solved,,2,fewest-moves,,3,8,7,336,123.5",
        "7,dijkstra,,stopped,time,,,1,3,8,7,336,0.0000001",
        "7,astar,linear-conflict,stopped,cancelled,,,,1,2,3,4,5",
        "line 2,bfs,,solved,,1,fewest-moves,,1,2,3,144,0.0",
    ];
    for saved in [rows.join("\n"), format!("\u{feff}{}", rows.join("\r\n\r\n"))] {
        sandbox.write("runs.csv", saved);
        let (table, notes) = sandbox.run(&format!("{BOARDS} --engines bfs,astar --resume"), 0);
        assert!(table.contains("123.50s") && notes.contains("1 of the runs"), "{table}{notes}");
        assert!(notes.contains("1 of them were kept unchecked"), "{notes}");
        let text = sandbox.read("runs.csv");
        assert!(
            text.lines()
                .skip(1)
                .take(2)
                .eq(rows[1..3].iter().map(|row| format!("{row},1,,,,,,,,,,")))
        );
        assert_eq!(
            cells(&sandbox, "runs.csv", "engine,cost")[2..],
            ["astar,2", "bfs,1", "astar,1", "bfs,", "astar,"]
        );
        sandbox.run(&format!("{BOARDS} --engines bfs,astar --resume"), 0);
        assert_eq!(sandbox.read("runs.csv"), text);
    }
}

#[test]
fn files_cut_anywhere_are_completed() {
    let sandbox = Sandbox::new();
    sandbox.write("pairs.txt", "hit cog\nhit cog\nhit hot\n");
    let command = "compare ladder --pairs pairs.txt --words hot,dot,dog --engines bfs --csv runs.csv \
                   --curves curves.csv --resume";
    let both = || ["runs.csv", "curves.csv"].map(|file| cells(&sandbox, file, "instance,cost"));
    sandbox.run(command, 0);
    let (text, curves, whole) = (sandbox.read("runs.csv"), sandbox.read("curves.csv"), both());
    assert_eq!(whole[1], ["hit cog,4", "hit cog,4", "hit hot,1"]);
    for end in (text.find('\n').unwrap()..text.len()).step_by(17).chain([0]) {
        sandbox.write("runs.csv", &text[..end]);
        sandbox.write("curves.csv", &curves);
        sandbox.run(command, 0);
        assert_eq!(both(), whole, "{end}");
        assert!(
            sandbox.read("runs.csv").starts_with(&text[..text[..end].rfind('\n').unwrap_or(0)])
        );
    }
}

#[test]
fn another_file_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    for (text, naming) in [
        ("name,age\nAda,36\n".into(), "its columns are \"name,age\""),
        ("a note".into(), "its columns are"),
        (format!("{RELEASED},mine\n"), "its columns are"),
        (format!("{RELEASED}\n7,bfs\n"), "line 2: it has 2 cells"),
        (format!("{RELEASED}\n7,bfs,,solved,,2,none,,x,8,7,336,1\n"), "expanded is \"x\""),
        (format!("{RELEASED}\n7,bfs,,solved,,2,none,,3,8,7,336,NaN\n"), "a time in seconds"),
    ] {
        sandbox.write("runs.csv", &text);
        sandbox.refuses(&format!("{BOARDS} --engines bfs --resume"), naming);
        assert_eq!(sandbox.read("runs.csv"), text);
    }
    sandbox.refuses("compare pancake 2 1 --engines bfs --resume", "--csv");
}

#[test]
fn other_flags_and_other_files_are_not_resumed() {
    let sandbox = Sandbox::new();
    let (boards, roads) = (sandbox.read("boards.txt"), sandbox.read("roads.gr"));
    sandbox.write("copy.txt", boards.replace('\n', "\r\n"));
    sandbox.write("other.txt", boards.replace("1 2 0 3", "1 0 3 2"));
    let tiles =
        |flags: &str| format!("compare tiles --engines bfs --csv runs.csv --resume {flags}");
    sandbox.run(&tiles("--boards boards.txt"), 0);
    let before = sandbox.read("runs.csv");
    sandbox.run(&tiles("--boards copy.txt --goal blank-last --jobs 2"), 0);
    sandbox.refuses(&tiles("--boards boards.txt --heavy"), "--heavy is given now, and was not");
    sandbox.refuses(&tiles("--boards boards.txt --goal blank-first"), "--goal is given now");
    sandbox.refuses(&tiles("--boards other.txt"), "what --boards holds has changed");
    assert_eq!(sandbox.read("runs.csv"), before);

    let graph = "compare graph roads.gr 1 2 --engines bfs --csv graph.csv --resume";
    sandbox.run(graph, 0);
    sandbox.write("roads.gr", roads.replace("a 3 2 1", "a 3 2 2"));
    sandbox.refuses(graph, "holds has changed");
}

#[test]
fn a_closed_pipe_ends_only_an_experiment_that_saves_nothing() {
    let sandbox = Sandbox::new();
    for (files, code) in [(" --csv runs.csv --plot a.svg", 3), ("", 0)] {
        let command =
            format!("compare {HARD} --engines astar --repeat 3 --max-expansions 9{files}");
        let (_, unread) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        assert_eq!(sandbox.command(&command).stdout(unread).status().unwrap().code(), Some(code));
    }
    assert_eq!(cells(&sandbox, "runs.csv", "repeat"), ["1", "2", "3"]);
    assert!(sandbox.path("a.svg").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn jobs_are_forked_after_threads_have_filled_a_table() {
    let command = "compare tiles 8,6,7,2,5,4,3,0,1 --engines astar@pdb --repeat 2 --jobs 2";
    assert_eq!(Sandbox::new().run(command, 0).1, "");
}

#[test]
fn a_kept_row_can_be_refuted() {
    let sandbox = Sandbox::new();
    sandbox.write("runs.csv", format!("{RELEASED}\n7,dijkstra,,stopped,time,,,3,3,8,7,336,1\n"));
    let (_, notes) = sandbox.run(&format!("{BOARDS} --engines dijkstra,bfs --resume --jobs 2"), 2);
    assert!(notes.contains("dijkstra gives a lower bound of 3, but bfs found a path of cost 2"));
}

#[cfg(unix)]
#[test]
fn a_kill_loses_no_row_and_leaves_no_job() {
    let sandbox = Sandbox::new();
    let command =
        format!("compare {HARD} --engines idastar,greedy --jobs 2 --csv runs.csv --timeout 100s");
    let mut running = sandbox.command(&command).stdout(Stdio::piped()).spawn().unwrap();
    while !sandbox.path("runs.csv").exists() && running.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    running.kill().unwrap();
    // The job of IDA* holds the pipe open for as long as it lives.
    let started = std::time::Instant::now();
    running.wait_with_output().unwrap();
    assert!(started.elapsed() < Duration::from_secs(50));
    assert_eq!(cells(&sandbox, "runs.csv", "engine,status"), ["greedy,solved"]);
}

#[test]
fn curves_fall_and_are_drawn() {
    let sandbox = Sandbox::new();
    let flags =
        "--engines anytime-astar:5,astar --curves curves.csv --plot a.svg --heuristic manhattan";
    sandbox.run(&format!("compare tiles 8,6,7,2,5,4,3,0,1 {flags}"), 0);
    let number = |column| {
        Vec::from_iter(
            cells(&sandbox, "curves.csv", column).iter().map(|n| n.parse::<f64>().unwrap()),
        )
    };
    let (costs, work) = (number("cost"), number("expanded"));
    let last = costs.len() - 1;
    assert!(last > 1 && costs[last - 1..] == [31.0; 2], "{costs:?}");
    assert!(
        costs[..last].is_sorted_by(|a, b| a > b)
            && work[..last].is_sorted_by(|a, b| 0.0 < *a && a < b)
    );
    let plot = sandbox.read("a.svg");
    for label in ["anytime-astar:5, bound", "CPU time allowed", "expansions of astar", "proved"] {
        assert!(plot.contains(label), "{label}");
    }
    assert_eq!(plot.matches(", bound").count(), 1);
}

#[test]
fn a_run_that_never_started_is_no_failure() {
    let sandbox = Sandbox::new();
    let flags = "--engines idastar@pdb --timeout 1ms --plot a.svg";
    let (table, notes) = sandbox.run(&format!("compare {HARD} {flags}"), 3);
    assert!(notes.contains("building its tables used up --timeout"), "{notes}");
    assert!(table.contains("0 of 0") && sandbox.read("a.svg").contains("1 not started"), "{table}");
}

#[test]
fn each_event_of_a_trace_is_one_move() {
    let sandbox = Sandbox::new();
    sandbox.write("open.map", "height 3\nwidth 5\nmap\n.....\n...@.\n...@.\n");
    for engine in ["astar", "idastar", "dijkstra"] {
        let flags = format!("--moves 4 --engine {engine} --trace a.trace.json");
        sandbox.run(&format!("grid open.map --from 0,2 --to 4,2 {flags}"), 0);
        let trace: Value = serde_json::from_str(&sandbox.read("a.trace.json")).unwrap();
        let (events, mut places) = (trace["events"].as_array().unwrap(), HashMap::new());
        for event in events {
            let [x, y] = ["x", "y"].map(|key| event[key].as_f64().unwrap());
            assert_eq!(event["state"], format!("{x},{y}"));
            places.insert(&event["id"], (x, y));
            if let Some(action) = event["action"].as_str() {
                let (from_x, from_y) = places[&event["pId"]];
                let ways = [("north", 0, -1), ("east", 1, 0), ("south", 0, 1), ("west", -1, 0)];
                assert!(
                    ways.contains(&(action, (x - from_x) as i8, (y - from_y) as i8)),
                    "{event}"
                );
            }
        }
        let last = events.last().unwrap();
        assert!(
            events[0]["type"] == "source"
                && last["type"] == "destination"
                && last["state"] == "4,2"
        );
        assert_eq!(trace["views"]["main"][0]["$"], "rect");
    }
}
