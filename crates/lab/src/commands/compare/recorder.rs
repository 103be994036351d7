//! Watching one run, and making its row.

use std::time::Duration;

use search::{Stats, Status};
use serde_json::json;

use super::jobs::cpu_time;
use super::row::{Ending, Point, Row, Seconds, Trial};
use crate::commands::watch::Commentary;
use crate::instance::Published;
use crate::report::{Amount, AnyCost, Notation, Report};

pub(super) struct Recorder<'a> {
    /// The run so far.
    row: Row,
    curve: Vec<Point>,
    bounds: Vec<(Seconds, String)>,
    notation: Notation,
    published: Option<Published>,
    wants_json: bool,
    /// What a line of progress begins with, if there are to be any.
    prefix: Option<&'a str>,
    cpu_at_start: Option<Duration>,
}

impl<'a> Recorder<'a> {
    pub(super) fn start(
        row: Row,
        notation: Notation,
        published: Option<Published>,
        wants_json: bool,
        prefix: Option<&'a str>,
    ) -> Self {
        Self {
            row,
            curve: Vec::new(),
            bounds: Vec::new(),
            notation,
            published,
            wants_json,
            prefix,
            cpu_at_start: cpu_time(),
        }
    }

    pub(super) fn note_progress(&mut self, stats: &Stats, bound: Option<&dyn AnyCost>) {
        self.set_stats(stats);
        let text = bound.map(|bound| self.notation.amount(bound).to_string());
        let news = text.filter(|text| self.bounds.last().is_none_or(|last| last.1 != *text));
        self.bounds.extend(news.map(|text| (self.row.seconds, text)));
        if let Some(prefix) = &self.prefix {
            let notation = self.notation;
            Commentary { prefix, notation, known: None, reports_improvements: false }
                .progress(stats, bound);
        }
    }

    /// The statistics are those of the progress, which an engine reports just before.
    pub(super) fn note_solution(&mut self, cost: &dyn AnyCost, bound: Option<&dyn AnyCost>) {
        let [cost, bound] =
            [Some(cost), bound].map(|cost| cost.map(|cost| self.notation.amount(cost)));
        self.set_amounts(cost.as_ref(), bound.as_ref());
        let mut point = self.row.point();
        point.cpu_seconds = self.cpu_seconds();
        self.curve.push(point);
    }

    fn cpu_seconds(&self) -> Option<Seconds> {
        Some(Seconds(cpu_time()?.saturating_sub(self.cpu_at_start?).as_secs_f64()))
    }

    fn set_stats(&mut self, stats: &Stats) {
        let row = &mut self.row;
        (row.expanded, row.generated, row.stored) =
            (stats.expanded(), stats.generated(), stats.stored());
        (row.peak_bytes, row.seconds) =
            (stats.peak_bytes() as u64, Seconds(stats.elapsed().as_secs_f64()));
    }

    fn set_amounts(&mut self, cost: Option<&Amount>, bound: Option<&Amount>) {
        let [cost, bound] =
            [cost, bound].map(|amount| amount.map_or_else(String::new, Amount::to_string));
        let row = &mut self.row;
        row.cost = cost;
        *(if self.notation.is_gain { &mut row.upper_bound } else { &mut row.lower_bound }) = bound;
    }

    pub(super) fn finish(mut self, report: Result<Report, search::Error>) -> Trial {
        let cpu_seconds = self.cpu_seconds();
        let mut report = match report {
            Ok(report) => report,
            Err(fault) => {
                // What a faulty run had found is no claim.
                self.set_amounts(None, None);
                self.set_stats(&Stats::default());
                return Trial::failed(self.row, fault);
            }
        };
        if !self.row.note.is_empty() {
            report.add_note(&self.row.note);
        }
        self.set_stats(&report.stats);
        self.set_amounts(report.cost.as_ref(), report.lower_bound.as_ref());
        let row = Row {
            status: match report.status {
                Status::Solved => Ending::Solved,
                Status::Unsolvable => Ending::Unsolvable,
                Status::Stopped(_) => Ending::Stopped,
            },
            reason: report.reason_name().unwrap_or_default().into(),
            guarantee: report.guarantee_name().unwrap_or_default().into(),
            cpu_seconds,
            factor: report.factor(),
            condition: report.condition_name().unwrap_or_default().into(),
            note: report.note.clone().unwrap_or_default(),
            ..self.row
        };
        // An engine that finds one path tells no observer of it.
        if !row.cost.is_empty() && self.curve.last().is_none_or(|last| last.cost != row.cost) {
            self.curve.push(row.point());
        }
        let remark = self.published.and_then(|published| published.contradiction(&report));
        let json = self.wants_json.then(|| json_line(&mut report, &row));
        Trial { row, curve: self.curve, bounds: self.bounds, json, remark, typed: None }
    }
}

fn json_line(report: &mut Report, row: &Row) -> String {
    report.extra = vec![
        ("engine", json!(row.engine)),
        ("heuristic", json!(Some(&row.heuristic).filter(|name| !name.is_empty()))),
        ("repeat", json!(row.repeat)),
        ("cpu_seconds", json!(row.cpu_seconds)),
    ];
    let mut line = Vec::new();
    report.write_json(&mut line, Some(&row.instance), None).expect("memory takes any write");
    String::from_utf8_lossy(&line).into_owned()
}
