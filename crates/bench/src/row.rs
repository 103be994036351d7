//! What the table says of a workload, and the ratios that we aim for.

use anyhow::Result;

use crate::contest::{Data, Role, Run};

pub struct Row {
    pub name: &'static str,
    /// The other contestant or, in a row of growth, what the size counts.
    pub baseline: &'static str,
    /// Our algorithm, where it is not the baseline's.
    pub algorithm: Option<&'static str>,
    /// Whether only our side keeps its states in an array, by their index.
    pub is_dense: bool,
    pub speedup_goal: Option<f64>,
    pub memory_goal: Option<f64>,
    pub needs_data: bool,
    pub has_hand: bool,
    pub run: fn(Role, &Data) -> Result<Run>,
}

impl Row {
    pub const fn new(
        name: &'static str,
        baseline: &'static str,
        run: fn(Role, &Data) -> Result<Run>,
    ) -> Self {
        Self {
            name,
            baseline,
            algorithm: None,
            is_dense: false,
            speedup_goal: None,
            memory_goal: None,
            needs_data: false,
            has_hand: false,
            run,
        }
    }

    pub const fn speedup(self, goal: f64) -> Self {
        Self { speedup_goal: Some(goal), ..self }
    }

    pub const fn memory(self, goal: f64) -> Self {
        Self { memory_goal: Some(goal), ..self }
    }

    pub const fn by(self, algorithm: &'static str) -> Self {
        Self { algorithm: Some(algorithm), ..self }
    }

    pub const fn dense(self) -> Self {
        Self { is_dense: true, ..self }
    }

    pub const fn data(self) -> Self {
        Self { needs_data: true, ..self }
    }

    pub const fn hand(self) -> Self {
        Self { has_hand: true, ..self }
    }

    /// What sets our side apart from the baseline, other than the library.
    pub fn differences(&self) -> String {
        let index = self.is_dense.then_some("an index");
        Vec::from_iter(self.algorithm.into_iter().chain(index)).join("; ")
    }

    pub fn is_growth(&self) -> bool {
        self.name.starts_with("growth-")
    }
}
