//! Each process is this test program again, running only [`act_as_a_rank`].

use std::env;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

use cluster::Hosts;
use domains::pancake::Pancakes;
use search::Limits;

use crate::common::{EIGHT_PANCAKES, hosts, member};

const PART: &str = "STATEWALK_TEST_PART";

#[test]
#[ignore = "the other tests of this file run it in processes of their own"]
fn act_as_a_rank() {
    let Ok(part) = env::var(PART) else { return };
    let [rank, height, hosts] = part.splitn(3, '\n').collect::<Vec<_>>()[..] else { panic!() };
    let cluster = member(&hosts.parse().unwrap(), rank.parse().unwrap());
    let pancakes = Pancakes::<u64>::solved(height.parse().unwrap()).unwrap();
    let limits = Limits::none().with_memory(1 << 30).with_time(Duration::from_secs(120));
    match cluster.count(&pancakes, &limits, None, |_, count| eprintln!("{count}")) {
        Ok(run) => eprintln!("{:?}", run.outcome().status()),
        Err(error) => eprintln!("{error}"),
    }
}

struct Rank {
    process: Child,
    output: Lines<BufReader<ChildStderr>>,
}

impl Rank {
    fn start(hosts: &Hosts, rank: usize, height: usize) -> Self {
        let mut process = Command::new(env::current_exe().unwrap())
            .args(["--ignored", "--nocapture", "act_as_a_rank"])
            .env(PART, format!("{rank}\n{height}\n{}", hosts.addresses().join("\n")))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(process.stderr.take().unwrap()).lines();
        Self { process, output }
    }

    /// The counts that it goes on to report, and its last line. Any other line fails the test.
    fn finish(mut self) -> (Vec<u64>, String) {
        let mut lines: Vec<_> = self.output.by_ref().map(Result::unwrap).collect();
        assert!(self.process.wait().unwrap().success(), "{lines:?}");
        let last = lines.pop().unwrap();
        (lines.iter().map(|line| line.parse().expect(line)).collect(), last)
    }
}

impl Drop for Rank {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn two_processes_count_the_published_layers() {
    let hosts = hosts(2);
    for rank in [1, 0].map(|rank| Rank::start(&hosts, rank, 8)) {
        assert_eq!(rank.finish(), (EIGHT_PANCAKES.to_vec(), "Solved".into()));
    }
}

#[test]
fn a_killed_process_is_named_by_all_the_others() {
    for victim in 0..3 {
        let hosts = hosts(3);
        let mut ranks: Vec<_> = (0..3).map(|rank| Rank::start(&hosts, rank, 12)).collect();
        for rank in &mut ranks {
            let first: Vec<_> = rank.output.by_ref().take(4).map(Result::unwrap).collect();
            assert_eq!(first, ["1", "11", "110", "1099"]);
        }
        drop(ranks.remove(victim));
        for rank in ranks {
            let (counts, last) = rank.finish();
            assert!([9883, 77937, 533397, 3064788, 14141929].starts_with(&counts));
            assert!(
                last.starts_with(&format!("the connection to rank {victim} was lost")),
                "{last}"
            );
        }
    }
}
