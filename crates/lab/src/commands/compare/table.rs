//! The runs of a comparison on stdout, each as it ends: for people or as JSON.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount};
use serde_json::json;

use super::row::{Row, Trial};
use super::tally::Tallies;
use crate::io::write_json_line;
use crate::printable;

pub(super) struct Table<'a> {
    out: &'a mut dyn Write,
    is_json: bool,
    engines: &'a [&'a str],
    has_rows: bool,
    is_broken: bool,
}

impl<'a> Table<'a> {
    pub(super) fn new(out: &'a mut dyn Write, is_json: bool, engines: &'a [&'a str]) -> Self {
        Self { out, is_json, engines, has_rows: false, is_broken: false }
    }

    /// Whether a write has failed.
    pub(super) fn is_broken(&self) -> bool {
        self.is_broken
    }

    pub(super) fn add(&mut self, Trial { row, json, .. }: &Trial) -> io::Result<()> {
        let written = match json {
            Some(line) => self.out.write_all(line.as_bytes()),
            None if self.is_json => {
                let heuristic = Some(&row.heuristic).filter(|name| !name.is_empty());
                let failure = json!({
                    "instance": row.instance,
                    "engine": row.engine,
                    "heuristic": heuristic,
                    "status": row.status,
                    "note": row.note,
                });
                write_json_line(self.out, &failure)
            }
            None => self.write_text(row),
        };
        written.and_then(|()| self.out.flush()).inspect_err(|_| self.is_broken = true)
    }

    fn engine_cell(&self, engine: &str) -> String {
        let width = self.engines.iter().map(|name| name.len()).fold("engine".len(), usize::max);
        format!("{:<width$}", printable(engine), width = width.min(80))
    }

    /// The instance comes last, as the one column whose width cannot be foreseen.
    fn write_text(&mut self, row: &Row) -> io::Result<()> {
        let status = match row.reason.as_str() {
            "" => row.status.name().into(),
            _ if row.never_started() => "not started".into(),
            reason => format!("stopped: {reason}"),
        };
        let cells = [
            status,
            row.cost.clone(),
            HumanCount(row.expanded).to_string(),
            HumanCount(row.generated).to_string(),
            HumanCount(row.stored).to_string(),
            HumanBytes(row.peak_bytes).to_string(),
            time(row.seconds.0),
            printable(&row.instance).into(),
        ];
        let header =
            ["status", "cost", "expanded", "generated", "stored", "memory", "time", "instance"];
        let header = (!self.has_rows).then(|| ("engine", header.map(String::from)));
        self.has_rows = true;
        for (engine, cells) in header.into_iter().chain([(row.engine.as_str(), cells)]) {
            let [status, cost, expanded, generated, stored, memory, time, instance] = cells;
            write!(self.out, "{}  {status:<19} {cost:>18} ", self.engine_cell(engine))?;
            write!(self.out, "{expanded:>13} {generated:>13} {stored:>11} ")?;
            writeln!(self.out, "{memory:>10} {time:>9}  {instance}")?;
        }
        Ok(())
    }

    /// Prints each engine's totals.
    pub(super) fn finish(&mut self, tallies: &Tallies) -> io::Result<()> {
        if self.is_json || tallies.runs() == 0 {
            return Ok(());
        }
        let header = ["answered", "expanded", "memory", "time", ""].map(String::from);
        let totals = tallies.engines().iter().map(|tally| {
            let idle = tally.never_started;
            [
                format!("{} of {}", tally.answered.len(), tally.started()),
                HumanCount(tally.expanded).to_string(),
                HumanBytes(tally.peak_bytes).to_string(),
                time(tally.seconds),
                if idle > 0 { format!("  {idle} not started") } else { String::new() },
            ]
        });
        if self.has_rows {
            writeln!(self.out)?;
        }
        for (engine, cells) in
            [(&"engine", header)].into_iter().chain(self.engines.iter().zip(totals))
        {
            let [answered, expanded, memory, time, idle] = cells;
            write!(self.out, "{}  {answered:>14} {expanded:>15} ", self.engine_cell(engine))?;
            writeln!(self.out, "{memory:>10} {time:>9}{idle}")?;
        }
        self.out.flush()
    }
}

fn time(seconds: f64) -> String {
    format!("{:.2?}", Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
