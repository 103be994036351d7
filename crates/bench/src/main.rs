//! Measures statewalk beside other libraries. `docs/performance.md` gives the method.

mod contest;
mod measure;
mod peers;
mod report;
mod row;
mod rows;

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Parser;

use contest::{Data, Role};
use report::Comparison;

/// Measures statewalk beside other libraries
#[derive(Parser)]
struct Arguments {
    /// The rows to run, or `growth` for the table of growth [default: every comparison]
    rows: Vec<String>,
    /// The folder of public files; without it, the rows that need one are skipped
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
    /// How often each contestant runs
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run only this contestant of one row, in this process, as for a profiler
    #[arg(long, value_enum)]
    only: Option<Role>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let data = Data(arguments.data);
    let mut rows = Vec::new();
    for name in &arguments.rows {
        let named =
            rows::all().filter(|row| row.name == name || (name == "growth" && row.is_growth()));
        let before = rows.len();
        rows.extend(named);
        if rows.len() == before {
            let names: Vec<_> = rows::all().map(|row| row.name).collect();
            bail!("there is no row {name:?}; the rows are {}", names.join(", "));
        }
    }
    if let Some(role) = arguments.only {
        let [row] = rows[..] else { bail!("--only needs exactly one row") };
        return Ok(writeln!(stdout(), "{}", serde_json::to_string(&(row.run)(role, &data)?)?)?);
    }
    if rows.is_empty() {
        let (skipped, runnable): (Vec<_>, _) = rows::all()
            .filter(|row| !row.is_growth())
            .partition(|row| row.needs_data && data.0.is_none());
        skipped.iter().for_each(|row| eprintln!("skipping {}: it needs --data", row.name));
        rows = runnable;
    }
    let mut header = "";
    for row in rows {
        let comparison = Comparison::new(row, measure::take_turns(row, &data, arguments.rounds)?);
        if arguments.json {
            writeln!(stdout(), "{}", comparison.json())?;
            continue;
        }
        if header != comparison.header() {
            header = comparison.header();
            writeln!(stdout(), "{header}")?;
        }
        writeln!(stdout(), "{comparison}")?;
    }
    Ok(())
}
