//! What is kept of a run: its row, and the better solutions that it found on the way.

use serde::{Deserialize, Serialize};

use super::stored::{Line, inert};
use crate::Exit;

/// One run, as the CSV has it. A cost is text, which keeps every kind exact, and is empty for none.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Row {
    pub(super) instance: String,
    pub(super) engine: String,
    pub(super) heuristic: String,
    pub(super) status: Ending,
    pub(super) reason: String,
    pub(super) cost: String,
    pub(super) guarantee: String,
    pub(super) lower_bound: String,
    pub(super) expanded: u64,
    pub(super) generated: u64,
    pub(super) stored: u64,
    pub(super) peak_bytes: u64,
    pub(super) seconds: Seconds,
    #[serde(default = "first")]
    pub(super) repeat: u32,
    pub(super) cpu_seconds: Option<Seconds>,
    pub(super) factor: Option<f64>,
    pub(super) condition: String,
    pub(super) upper_bound: String,
    pub(super) note: String,
    pub(super) setup: String,
    pub(super) fingerprint: String,
    pub(super) timeout: Option<f64>,
    pub(super) max_expansions: Option<f64>,
    pub(super) max_memory: Option<f64>,
}

fn first() -> u32 {
    1
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Ending {
    Solved,
    Unsolvable,
    Stopped,
    #[default]
    Error,
}

impl Ending {
    pub(super) fn name(self) -> &'static str {
        ["solved", "unsolvable", "stopped", "error"][self as usize]
    }
}

/// A time that can be added up and drawn, whatever a file held.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub(super) struct Seconds(pub(super) f64);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        (0.0..1e10).contains(&seconds).then_some(Self(seconds)).ok_or("expected a time in seconds")
    }
}

/// What tells one run from another: the instance, the engine, the heuristic and the repeat.
pub(super) type Key = ([String; 3], u32);

impl Row {
    pub(super) fn key(&self) -> Key {
        ([&self.instance, &self.engine, &self.heuristic].map(|name| inert(name)), self.repeat)
    }

    /// The bound that a stopped run proved, on whichever side the optimum lies.
    pub(super) fn bound(&self) -> &str {
        if self.upper_bound.is_empty() { &self.lower_bound } else { &self.upper_bound }
    }

    pub(super) fn is_answered(&self) -> bool {
        matches!(self.status, Ending::Solved | Ending::Unsolvable)
    }

    /// Whether a limit stopped the building of its tables, so that there was no search.
    pub(super) fn never_started(&self) -> bool {
        self.status == Ending::Stopped && !self.has_searched()
    }

    pub(super) fn has_searched(&self) -> bool {
        self.seconds.0 > 0.0 || self.expanded > 0
    }

    /// Whether it says how the engine does, so that it need not be run again.
    pub(super) fn is_finished(&self) -> bool {
        self.status != Ending::Error && self.reason != "cancelled" && !self.never_started()
    }

    pub(super) fn exit(&self) -> Exit {
        match self.status {
            Ending::Solved | Ending::Unsolvable => Exit::Success,
            Ending::Stopped => Exit::Stopped,
            Ending::Error => Exit::Fault,
        }
    }

    /// The end of this run as a point of its curve.
    pub(super) fn point(&self) -> Point {
        let Self { instance, engine, heuristic, cost, lower_bound, upper_bound, .. } = self.clone();
        let Self { seconds, expanded, repeat, cpu_seconds, .. } = *self;
        Point {
            instance,
            engine,
            seconds,
            expanded,
            cost,
            lower_bound,
            heuristic,
            repeat,
            upper_bound,
            cpu_seconds,
        }
    }
}

impl Line for Row {
    #[rustfmt::skip]
    const COLUMNS: &[&str] = &[
        "instance", "engine", "heuristic", "status", "reason", "cost", "guarantee", "lower_bound",
        "expanded", "generated", "stored", "peak_bytes", "seconds",
        "repeat", "cpu_seconds", "factor", "condition", "upper_bound", "note",
        "setup", "fingerprint", "timeout", "max_expansions", "max_memory",
    ];
    const SHORTER_FORMS: &[usize] = &[13, 19];

    fn cells(&self) -> Vec<String> {
        vec![
            inert(&self.instance),
            inert(&self.engine),
            inert(&self.heuristic),
            self.status.name().into(),
            self.reason.clone(),
            self.cost.clone(),
            self.guarantee.clone(),
            self.lower_bound.clone(),
            self.expanded.to_string(),
            self.generated.to_string(),
            self.stored.to_string(),
            self.peak_bytes.to_string(),
            self.seconds.0.to_string(),
            self.repeat.to_string(),
            optional(self.cpu_seconds.map(|seconds| seconds.0)),
            optional(self.factor),
            self.condition.clone(),
            self.upper_bound.clone(),
            inert(&self.note),
            self.setup.clone(),
            self.fingerprint.clone(),
            optional(self.timeout),
            optional(self.max_expansions),
            optional(self.max_memory),
        ]
    }
}

fn optional(number: Option<f64>) -> String {
    number.map_or_else(String::new, |number| number.to_string())
}

/// A solution that was better than those before it in its run, as `--curves` has it.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Point {
    instance: String,
    engine: String,
    pub(super) seconds: Seconds,
    pub(super) expanded: u64,
    pub(super) cost: String,
    lower_bound: String,
    heuristic: String,
    repeat: u32,
    upper_bound: String,
    #[serde(default)]
    pub(super) cpu_seconds: Option<Seconds>,
}

impl Point {
    pub(super) fn bound(&self) -> &str {
        if self.upper_bound.is_empty() { &self.lower_bound } else { &self.upper_bound }
    }

    pub(super) fn key(&self) -> Key {
        ([&self.instance, &self.engine, &self.heuristic].map(|name| inert(name)), self.repeat)
    }
}

impl Line for Point {
    #[rustfmt::skip]
    const COLUMNS: &[&str] = &[
        "instance", "engine", "seconds", "expanded", "cost", "lower_bound",
        "heuristic", "repeat", "upper_bound", "cpu_seconds",
    ];
    const SHORTER_FORMS: &[usize] = &[9];

    fn cells(&self) -> Vec<String> {
        vec![
            inert(&self.instance),
            inert(&self.engine),
            self.seconds.0.to_string(),
            self.expanded.to_string(),
            self.cost.clone(),
            self.lower_bound.clone(),
            inert(&self.heuristic),
            self.repeat.to_string(),
            self.upper_bound.clone(),
            optional(self.cpu_seconds.map(|seconds| seconds.0)),
        ]
    }
}

/// An engine as it was spelled, and the heuristic that it follows, which may be empty.
pub(super) struct Entrant {
    pub(super) name: String,
    pub(super) heuristic: String,
}

/// The places of a run's instance and engine in their lists.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) instance: usize,
    pub(super) engine: usize,
}

/// All that a run gives.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Trial {
    pub(super) row: Row,
    pub(super) curve: Vec<Point>,
    /// Each change of its bound between solutions. No file keeps these.
    pub(super) bounds: Vec<(Seconds, String)>,
    /// Its line for `--json`, if that was asked for and it did not end in an error.
    pub(super) json: Option<String>,
    /// What the puzzle has to say of the answer.
    pub(super) remark: Option<String>,
    /// Where its cost is kept in its own type, if it was made in this process.
    #[serde(skip)]
    pub(super) typed: Option<usize>,
}

impl Trial {
    pub(super) fn failed(row: Row, fault: impl ToString) -> Self {
        let row = Row { status: Ending::Error, note: fault.to_string(), ..row };
        Self { row, ..Self::default() }
    }
}
