//! What a comparison sums up, what it survives, and what it resumes.

use std::fs;
use std::rc::Rc;

use lab::{Error, Exit, Lab};
use search::{Bfs, Budget, Engine, Halt, Limits, SolutionOf, Zero};
use tempfile::TempDir;

use crate::walk::{FAR, TOLLS, Walk, lines};

/// The words of each line about `engine` in the two tables of the summary.
fn summary(text: &str, engine: &str) -> Vec<String> {
    let lines = text.split_once("\n\n").unwrap().1.lines();
    let words = lines.filter_map(|line| line.strip_prefix(engine)?.strip_prefix(' '));
    words.map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[test]
fn found_and_proved_are_counted_apart() {
    // The fewest moves from 4 pass the toll of 9, and cost 10 instead of 3.
    let walks = [4, 1].map(|from| (from, Walk { tolls: TOLLS, from }));
    let (_, text) = Lab::new().capture("compare --engines bfs,dijkstra", walks).unwrap();
    assert_eq!(summary(&text, "bfs")[0], "2 of 2 0 of 2 1 of 2 5.5 2 116.67%");
    assert_eq!(summary(&text, "dijkstra")[0], "2 of 2 2 of 2 2 of 2 2 2 0.00%");
}

#[test]
fn totals_leave_out_an_instance_on_which_any_engine_stopped() {
    let tolls = [1; 200];
    let walks = [2, 10, 199].map(|from| (from, Walk { tolls: &tolls, from }));
    let compare = |flags: &str| {
        let arguments = format!("compare --engines dijkstra,astar --repeat 2 {flags}");
        let lab = Lab::new().estimate("half", |_, &at: &usize| at.div_ceil(2) as u32);
        lab.capture(&arguments, walks).unwrap().1
    };
    // A* expands 1, 5 and 100 states. Dijkstra needs more than 150 for the last walk.
    let text = compare("--max-expansions 150");
    assert!(text.contains("solved (2 of 3)"), "{text}");
    assert!(summary(&text, "astar")[1].starts_with("6 2 "), "{text}");
    assert!(summary(&compare(""), "astar")[1].starts_with("106 8 "));
    assert!(compare("--max-expansions 0").contains("There are no totals"));
}

/// Breadth-first search, after a call of its closure.
struct After<F>(F, Bfs<usize>);

impl<'a, F: Fn()> Engine<Walk<'a>> for After<F> {
    fn search(
        &mut self,
        walk: &Walk<'a>,
        budget: &mut Budget<'_, Walk<'a>>,
    ) -> Result<Option<SolutionOf<Walk<'a>>>, Halt> {
        self.0();
        self.1.search(walk, budget)
    }
}

#[test]
fn a_panic_is_one_row() {
    let lab = Lab::new()
        .engine("rash", || After(|| panic!("at step {}", TOLLS.len()), Bfs::new()))
        .lazy_heuristic("table", |_| (), |_, _: &Limits| -> Result<Zero, _> { panic!("no table") });
    let (exit, text) = lab.capture("compare --engines rash,astar,dijkstra --json", FAR).unwrap();
    let row = |run: &serde_json::Value| format!("{} {}", run["status"], run["note"]);
    assert_eq!(exit, Exit::Fault);
    assert_eq!(
        Vec::from_iter(lines(&text).iter().map(row)),
        [
            r#""error" "it panicked: at step 5""#,
            r#""error" "it panicked: no table""#,
            r#""solved" null"#
        ]
    );
}

#[test]
fn an_idle_engine_keeps_only_a_small_part_of_the_memory() {
    let tolls = [1; 5000];
    let is_kept = |limit: &str| {
        let token = Rc::new(());
        let holder = || {
            let held = Rc::clone(&token);
            After(move || assert_eq!(Rc::strong_count(&held), 2), Bfs::new())
        };
        let witness = || After(|| assert_eq!(Rc::strong_count(&token), 2), Bfs::new());
        let lab = Lab::new().engine("holder", holder).engine("witness", witness);
        let arguments = format!("compare --engines holder,witness --max-memory {limit} --json");
        let text =
            lab.capture(&arguments, [("long", Walk { tolls: &tolls, from: 4999 })]).unwrap().1;
        Vec::from_iter(lines(&text).iter().map(|run| run["status"] == "solved"))
    };
    assert_eq!(["1GiB", "1MiB"].map(is_kept), [[true, true], [true, false]]);
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn compare(&self, flags: &str, walks: &[(&str, Walk<'_>)]) -> Result<(Exit, String), Error> {
        let folder = self.0.path().display();
        let files = format!("--csv {folder}/runs.csv --curves {folder}/curves.csv");
        Lab::new().capture(&format!("compare {files} {flags}"), walks.iter().copied())
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// The instance, engine and status of each row.
    fn runs(&self) -> Vec<String> {
        let cells = |line: &str| [0, 1, 3].map(|at| line.split(',').nth(at).unwrap()).join(" ");
        self.read("runs.csv").lines().skip(1).map(cells).collect()
    }
}

const NEAR: (&str, Walk<'_>) = ("near", Walk { tolls: TOLLS, from: 1 });

#[test]
fn other_instances_flags_and_lower_limits_are_not_resumed() {
    let folder = Folder::new();
    folder.compare("--engines dijkstra", &FAR).unwrap();
    let before = folder.read("runs.csv");
    for (flags, far, naming) in [
        ("", Walk { tolls: TOLLS, from: 3 }, "the instance \"far\" has changed"),
        ("", Walk { tolls: &[1, 1, 2, 1, 1], from: 4 }, "the instance \"far\" has changed"),
        ("--no-symmetry", FAR[0].1, "--no-symmetry is given now, and was not"),
        ("--max-expansions 1", FAR[0].1, "--max-expansions is lower now"),
    ] {
        let flags = format!("--engines dijkstra --resume {flags}");
        let refusal = folder.compare(&flags, &[NEAR, ("far", far)]).unwrap_err().to_string();
        assert!(refusal.contains(naming), "{refusal}");
        assert_eq!(folder.read("runs.csv"), before);
    }
    folder.compare("--engines dijkstra,bfs --resume --timeout 1h", &[NEAR, FAR[0]]).unwrap();
    assert!(folder.read("runs.csv").starts_with(&before) && folder.runs().len() == 4);
}

#[test]
fn a_higher_limit_makes_again_only_the_runs_that_it_stopped() {
    let (folder, walks) = (Folder::new(), [FAR[0], ("near", Walk { tolls: TOLLS, from: 0 })]);
    folder.compare("--engines dijkstra,bfs --max-expansions 1 --timeout 1001ms", &walks).unwrap();
    let before = folder.read("runs.csv");
    folder
        .compare("--engines dijkstra,bfs --max-expansions 1 --timeout 1h --resume", &walks)
        .unwrap();
    assert_eq!(folder.read("runs.csv"), before);
    folder.compare("--engines dijkstra --resume", &walks).unwrap();
    assert_eq!(
        folder.runs(),
        ["far bfs stopped", "near dijkstra solved", "near bfs solved", "far dijkstra solved"]
    );
    assert_eq!(folder.read("runs.old-1.csv"), before);
}

#[test]
fn no_experiment_is_lost_for_want_of_resume() {
    let (folder, mut saved) = (Folder::new(), Vec::new());
    for engine in ["bfs", "dijkstra", "bfs"] {
        folder.compare(&format!("--engines {engine}"), &FAR).unwrap();
        saved.extend(["runs.csv", "curves.csv"].map(|name| folder.read(name)));
    }
    let kept = ["runs.old-1.csv", "curves.old-1.csv", "runs.old-2.csv", "curves.old-2.csv"];
    assert_eq!(kept.map(|name| folder.read(name)), saved[..4]);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 6);
}

#[test]
fn files_of_13_and_of_19_columns_are_resumed_whole() {
    let header = "instance,engine,heuristic,status,reason,cost,guarantee,lower_bound,expanded,\
                  generated,stored,peak_bytes,seconds";
    let row = "far,dijkstra,,stopped,time,4,none,2,3,8,7,336,123.5";
    let points = "instance,engine,seconds,expanded,cost,lower_bound,heuristic,repeat,upper_bound";
    for (more_columns, more_cells, added) in [
        ("", "", ",1,,,,,,,,,,"),
        (",repeat,cpu_seconds,factor,condition,upper_bound,note", ",1,99.5,2,other,,hm", ",,,,,"),
    ] {
        let folder = Folder::new();
        folder.write("runs.csv", &format!("{header}{more_columns}\n{row}{more_cells}\n"));
        folder.write("curves.csv", &format!("{points}\nfar,dijkstra,7.5,2,4,1,,1,\n"));
        folder.compare("--engines dijkstra,bfs --resume", &FAR).unwrap();
        assert_eq!(folder.runs(), ["far dijkstra stopped", "far bfs solved"]);
        assert!(folder.read("runs.csv").contains(&format!("\n{row}{more_cells}{added}\n")));
        assert!(folder.read("curves.csv").contains("\nfar,dijkstra,7.5,2,4,1,,1,,\n"));
    }
}

/// Saved files hold the setup and the fingerprint, so neither may change.
const SAVED: &str = "\
instance,engine,heuristic,status,reason,cost,guarantee,lower_bound,expanded,generated,stored,\
peak_bytes,seconds,repeat,cpu_seconds,factor,condition,upper_bound,note,setup,fingerprint,timeout,\
max_expansions,max_memory
far,dijkstra,,stopped,time,,,1.5,3,8,7,336,0.25,1,0.125,,,,,compare,#49cda2e0,0.2,,4294967296
";

#[test]
fn a_file_that_a_spreadsheet_saved_is_the_same() {
    let localised =
        |delimiter| SAVED.replace(',', delimiter).replace('.', ",").replace('\n', "\r\n");
    for text in [SAVED.into(), format!("\u{feff}{}", localised(";")), localised("\t")] {
        let folder = Folder::new();
        folder.write("runs.csv", &text);
        folder.compare("--engines dijkstra --timeout 200ms --resume", &FAR).unwrap();
        assert_eq!(folder.read("runs.csv"), SAVED);
    }
}
