//! The puzzle that most tests share, since each type of space compiles every engine again.

use lab::{Exit, Lab};
use search::{Abstraction, Enumerable, Indexed, Reversible, StateSpace};
use serde_json::Value;

/// A walk to place 0 along a road that it borrows, with a toll for entering each place.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub tolls: &'a [u32],
    pub from: usize,
}

impl Walk<'_> {
    fn near(&self, at: usize) -> impl Iterator<Item = usize> {
        (at.saturating_sub(2)..self.tolls.len().min(at + 3)).filter(move |&next| next != at)
    }
}

impl StateSpace for Walk<'_> {
    type State = usize;
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        [self.from]
    }

    fn is_goal(&self, at: &usize) -> bool {
        *at == 0
    }

    fn successors(&self, at: &usize, mut emit: impl FnMut(usize, usize, u32)) {
        self.near(*at).for_each(|next| emit(next, next, self.tolls[next]));
    }
}

impl Reversible for Walk<'_> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        [0]
    }

    fn predecessors(&self, at: &usize, mut emit: impl FnMut(usize, u32)) {
        self.near(*at).for_each(|previous| emit(previous, self.tolls[*at]));
    }
}

impl Indexed for Walk<'_> {
    fn index_count(&self) -> usize {
        self.tolls.len()
    }

    fn index(&self, at: &usize) -> usize {
        *at
    }
}

impl Enumerable for Walk<'_> {
    fn state_at(&self, index: usize) -> usize {
        index
    }
}

impl Abstraction<Self> for Walk<'_> {
    fn project(&self, at: &usize) -> usize {
        *at
    }
}

pub const TOLLS: &[u32] = &[1, 1, 9, 1, 1];
pub const FAR: [(&str, Walk<'_>); 1] = [("far", Walk { tolls: TOLLS, from: 4 })];

pub fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The exit code, and the values of `keys` in the report of `space`.
#[track_caller]
pub fn values<S: StateSpace, K, const E: u64>(
    lab: Lab<'_, S, K, E>,
    space: S,
    arguments: &str,
    keys: &[&str],
) -> (Exit, Value) {
    let (exit, text) = lab.capture(&format!("{arguments} --json"), [("only", space)]).unwrap();
    let report = &lines(&text)[0];
    (
        exit,
        keys.iter()
            .map(|key| report.pointer(&format!("/{key}")).cloned().unwrap_or_default())
            .collect(),
    )
}
