//! Which paths a depth-first search follows.

use crate::model::{Cost, beats};

pub(crate) trait Policy<C> {
    /// Whether the bound tightens as solutions are found. Children are then searched best first,
    /// and each is judged again when its turn comes.
    const IMPROVES: bool;

    /// Whether to follow a path of this g + h.
    fn admits(&mut self, total: C) -> bool;
}

/// The limit of one pass of IDA*, and what it has cut off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threshold<C> {
    pub(crate) limit: C,
    /// The least total that was over the limit, if there was `any`.
    least: C,
    any: bool,
}

impl<C: Cost> Threshold<C> {
    pub(crate) fn new(limit: C) -> Self {
        Self { limit, least: limit, any: false }
    }

    /// The limit of the next pass, unless this one has cut nothing off.
    pub(crate) fn next(&self) -> Option<C> {
        self.any.then_some(self.least)
    }

    /// Notes that a path of this total was cut off.
    pub(crate) fn cut(&mut self, total: C) {
        if !self.any || total < self.least {
            (self.least, self.any) = (total, true);
        }
    }
}

impl<C: Cost> Policy<C> for Threshold<C> {
    const IMPROVES: bool = false;

    #[inline(always)]
    fn admits(&mut self, total: C) -> bool {
        // Each total is compared with the one limit, so near-ties cannot add up.
        if !beats(self.limit, total) {
            return true;
        }
        if total < self.least || !self.any {
            std::hint::cold_path();
            self.cut(total);
        }
        false
    }
}

/// The cost to beat in branch and bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Incumbent<C> {
    pub(crate) cost: Option<C>,
    /// What takes its place until there is a solution, and the least total that it has cut off.
    pub(crate) cap: Option<Threshold<C>>,
}

impl<C: Cost> Policy<C> for Incumbent<C> {
    const IMPROVES: bool = true;

    #[inline(always)]
    fn admits(&mut self, total: C) -> bool {
        match self.cost {
            Some(best) => beats(total, best),
            None => self.cap.as_mut().is_none_or(|cap| cap.admits(total)),
        }
    }
}
