//! What a row needs to run one contestant: its role, the data and a clock.

use std::fmt::Debug;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Role {
    /// statewalk; in a row of growth, at ten times the size
    Ours,
    /// The other library; in a row of growth, statewalk at the small size
    Baseline,
    /// A loop written for this one puzzle
    Hand,
}

/// The folder of public files.
pub struct Data(pub Option<PathBuf>);

impl Data {
    pub fn read(&self, name: &str) -> Result<String> {
        let path =
            self.0.as_ref().with_context(|| format!("{name} is needed: give --data"))?.join(name);
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    pub seconds: f64,
    /// The process's peak resident memory, where the system tells it.
    pub peak_bytes: Option<f64>,
    pub answer: String,
}

/// Times `work`. What it allocates, it frees within the time.
pub fn time<A: Debug>(work: impl FnOnce() -> Result<A>) -> Result<Run> {
    let started = Instant::now();
    let answer = std::hint::black_box(work()?);
    let seconds = started.elapsed().as_secs_f64();
    Ok(Run { seconds, peak_bytes: peak_bytes(), answer: format!("{answer:?}") })
}

fn peak_bytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0)
}
