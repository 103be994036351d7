//! The two tables that end a comparison: what each engine achieved, and the work that it took.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount};

use super::standings::{Measure, Run, Standing, Standings, mean};
use crate::printable;

const UNKNOWN: &str = "-";

pub(super) fn summary(standings: &Standings<'_>) -> String {
    format!("{}\n{}", achievements(standings), efforts(standings))
}

fn achievements(standings: &Standings<'_>) -> String {
    let cost = format!("mean {}", standings.objective());
    let header = ["found", "proved", "best", &cost, "best known", "gap", ""];
    table(standings, &header, &|engine| {
        let count = |test: fn(&Run) -> bool| standings.of(engine).filter(|run| test(run)).count();
        let share = |test| format!("{} of {}", count(test), count(|run| run.has_started));
        let beside_best =
            |on: &Standing| Vec::from_iter(on.of(engine).filter_map(|run| run.cost().zip(on.best)));
        let costs = Vec::from_iter(standings.instances.iter().flat_map(beside_best));
        let mean_of = |figure: fn(f64, f64) -> f64| {
            mean(costs.iter().map(|&(cost, best)| figure(cost, best))).filter(|n| n.is_finite())
        };
        let gap = mean_of(|cost, best| if cost == best { 0.0 } else { (cost / best - 1.0).abs() });
        vec![
            share(|run| run.first_path.is_some()),
            share(|run| run.is_proved),
            share(|run| run.is_best),
            mean_of(|cost, _| cost).map_or(UNKNOWN.into(), rounded),
            mean_of(|_, best| best).map_or(UNKNOWN.into(), rounded),
            gap.map_or(UNKNOWN.into(), |gap| format!("{:.2}%", 100.0 * gap)),
            match count(|run| !run.has_started) {
                0 => String::new(),
                idle => format!("{idle} not started"),
            },
        ]
    })
}

/// A stopped run shows only its limit, so its instance is left out for every engine.
fn efforts(standings: &Standings<'_>) -> String {
    let is_common = |on: &&Standing| {
        let has_solved = |engine| on.always(engine, |run| run.is_solved && run.end.is_some());
        (0..standings.engines.len()).all(has_solved)
    };
    let common = Vec::from_iter(standings.instances.iter().filter(is_common));
    if common.is_empty() {
        return "There are no totals, since no instance was searched and solved by every engine.\n"
            .into();
    }
    let each = "geom. mean";
    let header = ["expanded", each, "time", each, "CPU time", each, "memory"];
    let table = table(standings, &header, &|engine| {
        let mut cells = Vec::new();
        for measure in [Measure::Expansions, Measure::Time, Measure::CpuTime] {
            let efforts: Option<Vec<_>> =
                common.iter().map(|on| on.effort(engine, measure)).collect();
            let total = efforts.as_ref().map(|efforts| efforts.iter().sum());
            let logarithms = efforts.iter().flatten().map(|n| n.max(measure.least()).ln());
            cells.extend([total, mean(logarithms).map(f64::exp)].map(|figure| match figure {
                None => UNKNOWN.into(),
                Some(count) if measure == Measure::Expansions => {
                    HumanCount(count.round() as u64).to_string()
                }
                Some(seconds) => time(seconds),
            }));
        }
        let peak = common.iter().flat_map(|on| on.of(engine)).map(|run| run.peak_bytes).max();
        cells.push(HumanBytes(peak.unwrap_or(0)).to_string());
        cells
    });
    let (count, all) = (common.len(), standings.instances.len());
    format!(
        "Totals over the instances that every engine searched and solved ({count} of {all}):\n{table}"
    )
}

/// A line for each engine, under `header`.
fn table(
    standings: &Standings<'_>,
    header: &[&str],
    cells: &dyn Fn(usize) -> Vec<String>,
) -> String {
    let mut lines = vec![("engine".into(), Vec::from_iter(header.iter().map(|&name| name.into())))];
    lines.extend(
        standings.engines.iter().enumerate().map(|(at, name)| (printable(name), cells(at))),
    );
    let length = |text: &str| text.chars().count();
    let name_width = lines.iter().map(|(name, _)| length(name)).max().unwrap_or(0).min(80);
    let mut text = String::new();
    for (name, cells) in &lines {
        let mut line = format!("{name:<name_width$}");
        for (at, cell) in cells.iter().enumerate() {
            let width = lines.iter().map(|(_, cells)| length(&cells[at])).max().unwrap_or(0);
            let _ = write!(line, "   {cell:>width$}");
        }
        let _ = writeln!(text, "{}", line.trim_end());
    }
    text
}

/// To two decimal places, or to six digits if that is finer.
fn rounded(number: f64) -> String {
    let text = if number.abs() < 1e4 { format!("{number:.5e}") } else { format!("{number:.2}") };
    text.parse().unwrap_or(number).to_string()
}

pub(super) fn time(seconds: f64) -> String {
    format!("{:.2?}", Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
