//! The runs of a comparison on stdout, each as it ends: for people or as JSON.

use std::io::{self, Write};

use indicatif::{HumanBytes, HumanCount};
use serde_json::json;

use super::row::{Row, Trial};
use super::standings::Standings;
use super::summary::{summary, time};
use crate::io::write_json_line;
use crate::{Compare, printable};

pub(super) struct Table<'a> {
    out: &'a mut dyn Write,
    is_json: bool,
    engine_width: usize,
    /// Whether the runs go on when the pipe is closed, because files are being saved.
    outlives_reader: bool,
    has_rows: bool,
    is_broken: bool,
}

impl<'a> Table<'a> {
    pub(super) fn new(out: &'a mut dyn Write, options: &Compare) -> Self {
        let names = options.engines.iter().map(|name| name.trim().len());
        let files = [&options.csv, &options.curves, &options.plot];
        Self {
            out,
            is_json: options.settings.json,
            engine_width: names.fold("engine".len(), usize::max).min(80),
            outlives_reader: files.iter().any(|file| file.is_some()),
            has_rows: false,
            is_broken: false,
        }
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
                    "repeat": row.repeat,
                    "status": row.status,
                    "note": row.note,
                });
                write_json_line(self.out, &failure)
            }
            None => self.write_text(row),
        };
        self.flush(written)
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
            let (engine, width) = (printable(engine), self.engine_width);
            write!(self.out, "{engine:<width$}  {status:<19} {cost:>18} ")?;
            write!(self.out, "{expanded:>13} {generated:>13} {stored:>11} ")?;
            writeln!(self.out, "{memory:>10} {time:>9}  {instance}")?;
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, standings: &Standings<'_>) -> io::Result<()> {
        if self.is_json || standings.instances.is_empty() {
            return Ok(());
        }
        let gap = if self.has_rows { "\n" } else { "" };
        let written = write!(self.out, "{gap}{}", summary(standings));
        self.flush(written)
    }

    fn flush(&mut self, written: io::Result<()>) -> io::Result<()> {
        match written.and_then(|()| self.out.flush()) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {
                Ok(())
            }
            flushed => flushed.inspect_err(|_| self.is_broken = true),
        }
    }
}
