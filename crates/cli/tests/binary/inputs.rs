//! Word lists, rings and edge lists as people have them, and the questions that they ask of them.

use std::fs::File;

use serde_json::json;

use crate::sandbox::{Sandbox, ended};

const HIT: &str = "ladder hit cog --words hot,dot,dog,lot,log";

#[test]
fn standard_input_stands_for_one_file() {
    let sandbox = Sandbox::new();
    sandbox.write("words", "hot\ndot\ndog\n");
    let run = |arguments, code| {
        let words = File::open(sandbox.path("words")).unwrap();
        ended(sandbox.command(arguments).stdin(words).output().unwrap(), code)
    };
    assert!(run("ladder hit cog --dict -", 0).0.ends_with("\nhit hot dot dog cog\n"));
    assert!(run("ladder --dict - --pairs -", 2).1.contains("only one file"));
    assert!(run("graph - a b", 2).1.contains("standard input: line 1"));
    run("ladder hit cog --dict - --svg words", 2);
    assert_eq!(sandbox.read("words"), "hot\ndot\ndog\n");
}

#[test]
fn an_unclear_word_list_gets_a_note_or_a_refusal() {
    let sandbox = Sandbox::new();
    sandbox.write("two", "cot hot\ncot dot\ncot dog\n");
    assert!(sandbox.run("ladder hit cog --dict two", 0).1.contains("--column"));
    assert_eq!(sandbox.values("ladder hit cog --dict two --column 2", 0, &["cost"]), json!([4]));
    sandbox.refuses("ladder hit cog --dict two --column 3", "two: column 3: the list holds no");
    sandbox.refuses("ladder hit cog --words 1,2", "--words: the list holds no words");
    sandbox.write("book.xlsx", b"PK\x03\x04\x14\0\xfe");
    sandbox.refuses("ladder hit cog --dict book.xlsx", "not a text file");
}

#[test]
fn leetcodes_text_is_one_argument() {
    let sandbox = Sandbox::new();
    let ladder = |list| format!(r#"ladder beginWord="hit",endWord="dot",wordList=[{list}]"#);
    assert_eq!(sandbox.values(&ladder(r#""hot","dot""#), 0, &["cost"]), json!([2]));
    assert!(sandbox.run(&ladder(r#""hot""#), 1).0.contains("not in the list"));
    sandbox.refuses(&(ladder("") + " --words hot"), "its own list");
    sandbox.refuses("ladder hit", "the last word is missing");
    assert_eq!(sandbox.values(r#"ring ring="godding",key="gd""#, 0, &["cost"]), json!([4]));
    assert!(sandbox.run("ring godding, gd", 0).0.contains("comma"));
}

#[test]
fn ladders_take_edits_avoided_words_and_a_rank() {
    let sandbox = Sandbox::new();
    let edits = "ladder at boat --words cat,coat,bat";
    sandbox.refuses(edits, "--edits");
    assert_eq!(sandbox.values(&format!("{edits} --edits"), 0, &["cost"]), json!([2]));
    assert_eq!(sandbox.values(&format!("{edits} --edits --avoid BAT"), 0, &["cost"]), json!([3]));
    sandbox.refuses(&format!("{HIT} --avoid cog"), "is an end");
    sandbox.refuses(&format!("{HIT} --avoid d0t"), "not a word");
    assert!(sandbox.run(&format!("{HIT} --avoid dto"), 0).1.contains("\"dto\" is not in the list"));
    let statuses = sandbox.values("ladder --pairs pairs.txt --avoid warm", 0, &["status"]);
    assert_eq!(statuses[0], "unsolvable");
}

#[test]
fn a_census_counts_words_from_one() {
    let sandbox = Sandbox::new();
    let census = "census ladder hit --words hot,dot,lot,dog,shot";
    let layers = |flags| sandbox.values(&format!("{census}{flags}"), 0, &["layers", "farthest"]);
    assert_eq!(layers(""), json!([[1, 1, 2, 1], ["dog"]]));
    assert_eq!(layers(" --hashed --edits --avoid lot"), json!([[1, 1, 2, 1], ["dog"]]));
    sandbox.refuses("census pancake 4 --edits", "census ladder");
}

#[test]
fn every_model_of_the_ring_counts_every_plan() {
    let sandbox = Sandbox::new();
    for flags in ["", " --model nearest", " --model every", " --model steps", " --engine dijkstra"]
    {
        let counted =
            sandbox.values(&format!("ring godding godding --count{flags}"), 0, &["count"]);
        assert_eq!(counted, json!(["3"]), "{flags}");
    }
    let stopped = sandbox.values("ring godding godding --count --max-memory 1", 3, &["reason"]);
    assert_eq!(stopped, json!(["memory"]));
}

#[test]
#[ignore = "slow"]
fn single_steps_need_no_array_of_all_their_states() {
    let sandbox = Sandbox::new();
    sandbox.write("ring", format!("a{}", "b".repeat(4_000_000)));
    let steps = format!("ring --ring-file ring {} --model steps --no-paths", "a".repeat(600));
    assert_eq!(sandbox.values(&steps, 0, &["cost"]), json!([600]));
}

#[test]
fn a_graph_is_shown_in_its_own_names_and_decimals() {
    let sandbox = Sandbox::new();
    sandbox.write("e.csv", "from,to,km\nOslo,Lund,0.1\nLund,Kiel,0.7\nOslo,Kiel,0.8\n");
    assert_eq!(
        sandbox.values("graph e.csv Oslo Kiel --count", 0, &["cost", "count"]),
        json!([0.8, "2"])
    );
    assert!(sandbox.run("graph e.csv Kiel Lund --undirected", 0).0.ends_with("\nKiel Lund\n"));
    sandbox.refuses("graph e.csv Oslo Bern", "e.csv: there is no node \"Bern\"");

    sandbox.write("long", "# It is undirected\na b 5.000000000000000001\nb c 5\n");
    assert!(sandbox.run("graph long a c", 0).1.contains("rounded to 17 decimal places"));
    let (answer, notes) = sandbox.run("graph long a c --places 3", 0);
    assert!(answer.starts_with("cost 10,") && notes.contains("--undirected"));
}

#[test]
fn a_negative_cycle_is_refused_even_if_it_runs_through_the_goal() {
    let sandbox = Sandbox::new();
    sandbox.write("g", "1 2 1\n1 3 5\n3 1 0\n3 4 -3\n4 3 1\n");
    sandbox.refuses("graph g 1 4", "3 -> 4 -> 3");
    sandbox.refuses("graph g 1 4 --count", "3 -> 4 -> 3");
    assert_eq!(sandbox.values("graph g 2 2", 0, &["cost"]), json!([0]));
}

#[test]
fn paths_are_counted_past_negative_arcs_and_harmless_cycles() {
    let sandbox = Sandbox::new();
    sandbox.write("g", "s a 2\na t -3\ns t -1\na s 5\nt s 1\ns x 1\nx y -1\ny x 1\nz s 1\n");
    assert_eq!(sandbox.values("graph g s t --count", 0, &["cost", "count"]), json!([-1, "2"]));
    sandbox.run("graph g s z --all", 1);
}

#[test]
fn what_is_unclear_is_refused_with_the_flag_that_settles_it() {
    let sandbox = Sandbox::new();
    sandbox.write("e.csv", "station1,station2,line,time\n1,2,7,2\n2,3,7,3\n");
    sandbox.write("k.csv", "item,weight,value\ntent,4,40\nstove,6,30\nrope,3,50\n");
    sandbox.write("c.txt", "7 0 0\n3 3 0\n5 3 4\n");
    sandbox.write("digits", "139\n182\n111\n");
    for (command, flags, key, wanted) in [
        ("graph e.csv 1 3", "--columns station1,station2,time", "cost", json!(5)),
        ("knapsack k.csv", "--capacity 10", "value", json!(90)),
        ("tsp c.txt", "--columns 2,3", "cost", json!(12)),
        ("grid digits --from 0,0", "--to 2,1", "cost", json!(6.0)),
    ] {
        sandbox.refuses(command, flags.split(' ').next().unwrap());
        assert_eq!(sandbox.values(&format!("{command} {flags}"), 0, &[key]), json!([wanted]));
    }
}

#[test]
fn a_maze_needs_no_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "#######\n#S  # #\n# #   #\n#   #E#\n#######\n");
    assert_eq!(sandbox.values("grid maze.txt --svg maze.svg", 0, &["cost"]), json!([6.0]));
    assert!(sandbox.read("maze.svg").contains("<polyline"));
}

#[test]
fn tours_take_a_state_as_wide_as_they_need() {
    let sandbox = Sandbox::new();
    for size in [3, 130] {
        let row = |from| {
            String::from_iter((0..size).map(|to| if to == (from + 1) % size { "1 " } else { "9 " }))
        };
        let matrix = String::from_iter((0..size).map(|from| row(from) + "\n"));
        sandbox.write("windows", format!("{size}\n{matrix}{}", format!("0 {size}\n").repeat(size)));
        sandbox.write(
            "matrix",
            format!("{size}\n{}", matrix.replace('9', "inf").replacen("inf", "0", 1)),
        );
        for command in ["tsptw windows", "tsp matrix --heuristic cheapest-incoming"] {
            assert_eq!(sandbox.values(command, 0, &["cost"]), json!([size]));
        }
    }
}
