//! `--jobs` forks only where that is safe, and no job hangs. The cases run in turn on the main
//! thread, since any other thread would itself prevent a fork.

use std::process;
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use lab::Lab;
use search::{Limits, Zero};
use serde_json::Value;

/// The reports of two runs of A* on one step, which costs what `cost` gives. `build` is called
/// before them, as the building of a table is.
fn compare(flags: &str, build: &dyn Fn(), cost: &dyn Fn() -> u32) -> Vec<Value> {
    let step = search::space(0, |&n: &u8| [((), n + 1, cost())], |&n| n == 1);
    let build = |_: &_, _: &Limits| {
        build();
        Ok(Zero)
    };
    let arguments = format!("compare --engines astar --repeat 2 --jobs 2 --json {flags}");
    let lab = Lab::new().lazy_heuristic("table", |_| (), build);
    let text = lab.capture(&arguments, [("step", step)]).unwrap().1;
    let reports = Vec::from_iter(text.lines().map(|line| serde_json::from_str(line).unwrap()));
    assert_eq!(reports.len(), 2);
    reports
}

fn threads_that_are_ending_are_waited_for() {
    let build = || drop(thread::spawn(|| thread::sleep(Duration::from_millis(20))));
    let reports = compare("", &build, &process::id);
    assert!(reports.iter().all(|run| run["status"] == "solved" && run["cost"] != process::id()));
}

fn a_job_that_panics_or_never_stops_is_an_error() {
    let stuck = || -> u32 {
        loop {
            thread::park();
        }
    };
    for (cost, note) in [
        (&(|| -> u32 { panic!("on purpose") }) as &dyn Fn() -> u32, "it panicked: on purpose"),
        (&stuck, "its process was ended, since it did not stop when it had to"),
    ] {
        for run in compare("--timeout 500ms", &|| (), cost) {
            assert!(run["status"] == "error" && run["note"] == note, "{run}");
        }
    }
}

fn a_model_that_needs_a_pool_is_not_forked() {
    let (pool, tasks) = channel::<std::sync::mpsc::Sender<u32>>();
    thread::spawn(move || tasks.iter().for_each(|reply| reply.send(7).unwrap()));
    let cost = || {
        let (reply, answer) = channel();
        pool.send(reply).unwrap();
        answer.recv().unwrap()
    };
    assert!(compare("--timeout 5s", &|| (), &cost).iter().all(|run| run["cost"] == 7));
}

fn main() {
    if cfg!(any(target_os = "linux", target_os = "macos")) {
        threads_that_are_ending_are_waited_for();
        a_job_that_panics_or_never_stops_is_an_error();
    }
    a_model_that_needs_a_pool_is_not_forked();
}
