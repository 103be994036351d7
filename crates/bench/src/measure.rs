//! Running contestants in turn, each in a process of its own.

use std::env;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::contest::{Data, Run};
use crate::row::Row;

/// One run of each contestant.
pub struct Round {
    pub ours: Run,
    pub baseline: Run,
    pub hand: Option<Run>,
}

pub fn take_turns(row: &Row, data: &Data, rounds: u32) -> Result<Vec<Round>> {
    let run = |role: &str| -> Result<Run> {
        let mut command = Command::new(env::current_exe()?);
        command.args([row.name, "--only", role]).stderr(Stdio::inherit());
        if let Some(folder) = &data.0 {
            command.arg("--data").arg(folder);
        }
        let output = command.output()?;
        ensure!(output.status.success(), "{role} failed in {}", row.name);
        Ok(serde_json::from_slice(&output.stdout)?)
    };
    let round = |_| {
        let (ours, baseline) = (run("ours")?, run("baseline")?);
        let hand = row.has_hand.then(|| run("hand")).transpose()?;
        for other in hand.iter().chain([&baseline]).filter(|_| !row.is_growth()) {
            let (ours, theirs) = (&ours.answer, &other.answer);
            ensure!(ours == theirs, "the answers of {} differ: {ours} and {theirs}", row.name);
        }
        Ok(Round { ours, baseline, hand })
    };
    (0..rounds).map(round).collect()
}
