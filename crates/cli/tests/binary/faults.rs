//! Full disks, closed pipes, devices and Ctrl-C.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::sandbox::{HARD, Sandbox, ended};

const ENDLESS_LISTING: &str = "graph diamonds.gr 1 61 --all --timeout 60s";

/// Starts the binary, and waits for its first output.
fn started(sandbox: &Sandbox, arguments: &str) -> (Child, impl Read + use<>) {
    let mut child =
        sandbox.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdout.fill_buf().unwrap();
    (child, stdout)
}

fn send(child: &Child, signal: &str) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// What it prints, if it gets Ctrl-C after its first output.
fn interrupted(sandbox: &Sandbox, arguments: &str) -> String {
    let (child, stdout) = started(sandbox, arguments);
    send(&child, "INT");
    let printed = std::io::read_to_string(stdout).unwrap();
    ended(child.wait_with_output().unwrap(), 3);
    printed
}

#[test]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    for arguments in ["ladder cold warm", "completions bash", "--help"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let (_, stderr) = ended(sandbox.command(arguments).stdout(full).output().unwrap(), 2);
        assert!(stderr.contains("cannot write the results"), "{stderr}");
    }
    sandbox.refuses("ladder cold warm --svg /dev/full", "/dev/full: cannot be written");
}

#[test]
fn an_endless_device_is_refused() {
    Sandbox::new().refuses("ladder hit cog --dict /dev/zero", "device");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly_with_its_files_written() {
    let sandbox = Sandbox::new();
    let (child, stdout) = started(&sandbox, &format!("{ENDLESS_LISTING} --svg a.svg"));
    drop(stdout);
    assert_eq!(ended(child.wait_with_output().unwrap(), 0).1, "");
    assert!(sandbox.read("a.svg").ends_with("</svg>\n"));
}

#[test]
fn ctrl_c_ends_a_listing_with_valid_json() {
    let printed = interrupted(&Sandbox::new(), &format!("{ENDLESS_LISTING} --json"));
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["reason"], "cancelled");
}

#[test]
fn ctrl_c_leaves_a_comparison_its_rows() {
    let sandbox = Sandbox::new();
    interrupted(
        &sandbox,
        &format!("compare {HARD} --engines greedy,idastar --timeout 60s --csv runs.csv"),
    );
    assert!(sandbox.read("runs.csv").contains(",greedy,manhattan,solved,"));
}

#[test]
fn a_terminated_run_leaves_no_draft() {
    let sandbox = Sandbox::new();
    let files = || sandbox.path("").read_dir().unwrap().count();
    let before = files();
    let flags = "--engines greedy,idastar --timeout 60s --plot runs.svg";
    let (mut child, _stdout) = started(&sandbox, &format!("compare {HARD} {flags}"));
    send(&child, "TERM");
    assert_eq!((child.wait().unwrap().signal(), files()), (Some(15), before));
}

#[test]
fn ctrl_c_stays_ignored_where_the_caller_ignores_it() {
    let sandbox = Sandbox::new();
    let script = r#"trap '' INT; exec "$0" graph diamonds.gr 1 61 --limit 2000 --json"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_statewalk")]).current_dir(sandbox.path(""));
    let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
    // The listing is larger than the pipe, so it is still running when the signal comes.
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdout.fill_buf().unwrap();
    send(&child, "INT");
    let report: Value = serde_json::from_reader(stdout).unwrap();
    assert!(child.wait().unwrap().success() && report["status"] == "solved");
}

#[test]
#[ignore = "slow"]
#[cfg(target_os = "linux")]
fn one_search_after_another_stays_near_the_memory_limit() {
    let engines = "bfs,dijkstra,astar,bae,nbs,bidirectional-bfs,bidirectional-dijkstra";
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.command(&format!("compare {HARD} --engines {engines} --max-memory 60MiB"));
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        // The program's own pages are left out: in a debug build they are tens of MiB, and vary.
        let kibibytes =
            status.split("RssAnon:").nth(1).and_then(|rest| rest.split_whitespace().next());
        peak = peak.max(kibibytes.map_or(0, |text| text.parse::<u64>().unwrap() >> 10));
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert!((40..72).contains(&peak), "{peak} MiB");
}
