//! Medians of the rounds, as a Markdown table or JSON.

use std::fmt;

use serde_json::{Value, json};

use crate::contest::Run;
use crate::measure::Round;
use crate::row::Row;

pub struct Comparison {
    row: &'static Row,
    rounds: Vec<Round>,
}

impl Comparison {
    pub fn new(row: &'static Row, rounds: Vec<Round>) -> Self {
        Self { row, rounds }
    }

    fn median(&self, figure: impl Fn(&Round) -> Option<f64>) -> Option<f64> {
        let mut figures: Vec<f64> = self.rounds.iter().map(figure).collect::<Option<_>>()?;
        figures.sort_by(f64::total_cmp);
        Some((figures[(figures.len() - 1) / 2] + figures[figures.len() / 2]) / 2.0)
    }

    fn speedup(&self) -> Option<f64> {
        self.median(|round| Some(round.baseline.seconds / round.ours.seconds))
    }

    fn memory_ratio(&self) -> Option<f64> {
        self.median(|round| Some(round.ours.peak_bytes? / round.baseline.peak_bytes?))
    }

    fn over_hand(&self) -> Option<f64> {
        self.median(|round| Some(round.ours.seconds / round.hand.as_ref()?.seconds))
    }

    /// The size, the nanoseconds and the bytes for each unit of it. In a row of growth, a run's
    /// answer is its size.
    fn per_unit(&self, run: impl Fn(&Round) -> &Run) -> [Option<f64>; 3] {
        let size = |round: &Round| run(round).answer.parse::<f64>().ok();
        [
            self.median(size),
            self.median(|round| Some(run(round).seconds * 1e9 / size(round)?)),
            self.median(|round| Some(run(round).peak_bytes? / size(round)?)),
        ]
    }

    pub fn json(&self) -> Value {
        if self.row.is_growth() {
            let side = |[size, time, bytes]: [Option<f64>; 3]| json!({"size": size, "nanoseconds_each": time, "bytes_each": bytes});
            let (small, large) =
                (self.per_unit(|round| &round.baseline), self.per_unit(|round| &round.ours));
            return json!({"workload": self.row.name, "small": side(small), "large": side(large)});
        }
        json!({
            "workload": self.row.name,
            "baseline": self.row.baseline,
            "only_ours": self.row.differences(),
            "speedup": self.speedup(),
            "memory_ratio": self.memory_ratio(),
            "over_hand_written": self.over_hand(),
            "seconds": self.median(|round| Some(round.ours.seconds)),
            "baseline_seconds": self.median(|round| Some(round.baseline.seconds)),
        })
    }

    pub fn header(&self) -> &'static str {
        if self.row.is_growth() {
            "| Row | Unit | Units | ns each | Bytes each |\n|---|---|---|---|---|"
        } else {
            "| Row | Baseline | Only our side has | Ours | Theirs | Speedup | Goal | Our MiB | Memory ratio | Goal | Over a hand loop |\n\
             |---|---|---|---|---|---|---|---|---|---|---|"
        }
    }
}

fn cell(figure: Option<f64>, decimals: usize, unit: &str) -> String {
    figure.map_or(String::new(), |figure| format!("{figure:.decimals$}{unit}"))
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Row { name, baseline, speedup_goal, memory_goal, .. } = *self.row;
        let cells = if self.row.is_growth() {
            let (small, large) =
                (self.per_unit(|round| &round.baseline), self.per_unit(|round| &round.ours));
            small
                .into_iter()
                .zip(large)
                .map(|(small, large)| format!("{} → {}", cell(small, 0, ""), cell(large, 0, "")))
                .collect()
        } else {
            vec![
                self.row.differences(),
                cell(self.median(|round| Some(round.ours.seconds * 1e3)), 0, " ms"),
                cell(self.median(|round| Some(round.baseline.seconds * 1e3)), 0, " ms"),
                cell(self.speedup(), 2, "x"),
                speedup_goal.map_or(String::new(), |goal| format!("{goal}x")),
                cell(self.median(|round| Some(round.ours.peak_bytes? / f64::from(1 << 20))), 0, ""),
                cell(self.memory_ratio(), 2, ""),
                cell(memory_goal, 1, ""),
                cell(self.over_hand(), 2, "x"),
            ]
        };
        write!(f, "| `{name}` | {baseline} | {} |", cells.join(" | "))
    }
}
