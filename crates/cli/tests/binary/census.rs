use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{Sandbox, ended};

#[test]
fn every_mode_counts_the_published_layers() {
    let sandbox = Sandbox::new();
    for flags in ["--threads 1", "--threads 2", "--hashed", "--disk six"] {
        assert_eq!(
            sandbox.values(&format!("census pancake 6 {flags}"), 0, &["status", "layers"]),
            json!(["solved", [1, 5, 20, 79, 199, 281, 133, 2]])
        );
    }
    let (text, _) = sandbox.run("census tiles 3x3", 0);
    assert!(text.contains("181440 states in all") && text.contains("8 6 7 2 5 4 3 0 1"), "{text}");
}

#[test]
fn a_space_past_the_memory_limit_gives_its_first_layers() {
    let sandbox = Sandbox::new();
    for size in ["4x4", "5x5"] {
        let report =
            sandbox.reports(&format!("census tiles {size} --max-memory 1MiB"), 3).remove(0);
        assert_eq!((&report["reason"], &report["farthest"]), (&json!("memory"), &json!([])));
        assert_eq!(report["layers"].as_array().unwrap()[..4], [1, 2, 4, 10]);
    }
}

#[test]
fn every_mode_stops_at_a_depth() {
    let sandbox = Sandbox::new();
    for flags in ["--threads 2", "--hashed", "--disk six"] {
        let census = |depth| format!("census pancake 6 {flags} --max-depth {depth}");
        assert_eq!(
            sandbox.values(&census(2), 3, &["reason", "layers"]),
            json!(["depth", [1, 5, 20]])
        );
        assert_eq!(sandbox.values(&census(8), 0, &["status"]), json!(["solved"]));
    }
    sandbox.refuses("census pancake 7 --disk six", "six: it holds another search");
    sandbox.refuses("census ladder cold --disk words", "leave out");
}

#[test]
fn a_census_on_disk_goes_on_after_each_kill() {
    // Published by Korf and Schultze.
    let layers = [
        1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821, 60842, 119000,
        231844,
    ];
    let (sandbox, census) = (Sandbox::new(), "census tiles 4x4 --disk fifteen --max-memory 2MiB");
    for (lines, delay) in [(1, 0), (4, 1), (9, 3), (13, 10), (15, 40), (16, 90)] {
        let mut running = sandbox.command(census).stdout(Stdio::piped()).spawn().unwrap();
        let mut printed = BufReader::new(running.stdout.take().unwrap()).lines();
        assert_eq!(printed.by_ref().take(lines).count(), lines);
        std::thread::sleep(std::time::Duration::from_millis(delay));
        running.kill().and_then(|()| running.wait()).unwrap();
    }
    let ending = |flags| {
        sandbox.values(&format!("{census} --max-depth 17{flags}"), 3, &["reason", "layers"])
    };
    assert_eq!(ending(""), json!(["depth", layers]));
    assert_eq!(ending(" --max-expansions 1"), json!(["depth", layers]));
}

#[test]
fn a_closed_pipe_ends_the_count() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("census tiles 4x4");
    let mut census = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(census.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(ended(census.wait_with_output().unwrap(), 0).1, "");
}

#[test]
fn bad_arguments_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("hosts.txt", "127.0.0.1:1\nnowhere\n");
    sandbox.refuses("census pancake many", "a number of pancakes");
    sandbox.refuses("census pancake 26", "limit");
    sandbox.refuses("census tiles 9", "rows by columns");
    sandbox.refuses("census tiles 2x2 --threads 0", "threads");
    sandbox.refuses("census tiles 2x2 --rank 0", "--hosts");
    let cause = if cfg!(feature = "cluster") { "hosts.txt: line 2" } else { "--features cluster" };
    sandbox.refuses("census tiles 2x2 --hosts hosts.txt --rank 0", cause);
}

#[cfg(feature = "cluster")]
#[test]
fn two_processes_count_together_or_name_their_difference() {
    let sandbox = Sandbox::new();
    let run = |heights: [usize; 2], flags: &str, code| {
        let free = [0; 2].map(|_| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
        sandbox
            .write("hosts.txt", free.map(|port| port.local_addr().unwrap().to_string()).join("\n"));
        let ranks = [0, 1].map(|rank| {
            let arguments =
                format!("census pancake {} --hosts hosts.txt --rank {rank} {flags}", heights[rank]);
            sandbox
                .command(&arguments)
                .env("XDG_CONFIG_HOME", sandbox.path("config"))
                .env("APPDATA", sandbox.path("config"))
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap()
        });
        ranks.map(|rank| ended(rank.wait_with_output().unwrap(), code))
    };
    let [first, second] = run([7, 7], "--threads 1", 0);
    assert!(first.0.contains("5040 states in all"), "{first:?}");
    assert!((first.1 + &second.1).contains("made the key") && second.0.is_empty());
    assert!(sandbox.read("config/statewalk/cluster.key").starts_with("statewalk key 1\n"));
    let [first, second] = run([7, 7], "--key-file config/statewalk/cluster.key", 0);
    assert_eq!((first.1, second), Default::default());
    for (stdout, stderr) in run([7, 8], "--patience 3s", 2) {
        assert!(stdout.is_empty() && stderr.contains("a different puzzle"), "{stderr}");
    }
}
