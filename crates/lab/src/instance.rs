//! One problem to solve.

use std::fmt::Display;

use search::{Guarantee, Status, StopReason};

use crate::report::Report;

/// A space with a name, by which reports refer to it.
///
/// ```
/// use lab::{Exit, Instance, Lab, Task};
///
/// let halves = |n: u32| search::space(n, |&n| [("halve", n / 2, 1)], |&n| n == 1);
/// let instance = |n| match n {
///     0 => Instance::unsolvable(n, "half of nothing is nothing"),
///     _ => Instance::new(n, halves(n)),
/// };
/// assert_eq!(Lab::new().run_one(&Task::default(), instance(0))?, Exit::Unsolvable);
/// # Ok::<(), lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Instance<S> {
    pub(crate) name: String,
    /// The space, or how the instance ended without one and why.
    pub(crate) space: Result<S, (Status, String)>,
    pub(crate) note: Option<String>,
    pub(crate) published: Option<Published>,
}

impl<S> Instance<S> {
    /// An instance to be searched.
    pub fn new(name: impl Display, space: S) -> Self {
        Self { name: name.to_string(), space: Ok(space), note: None, published: None }
    }

    /// An instance that was proved unsolvable before a space could be made of it.
    pub fn unsolvable(name: impl Display, why: impl Display) -> Self {
        Self {
            name: name.to_string(),
            space: Err((Status::Unsolvable, why.to_string())),
            note: None,
            published: None,
        }
    }

    /// An instance whose space was still being built when one of [`Task::limits`](crate::Task::limits)
    /// was reached.
    pub fn stopped(name: impl Display, reason: StopReason) -> Self {
        let ending = (Status::Stopped(reason), "the model was still being built".into());
        Self { name: name.to_string(), space: Err(ending), note: None, published: None }
    }

    /// Adds a sentence to the report of this instance, however its search ends.
    #[must_use]
    pub fn with_note(self, note: impl Display) -> Self {
        Self { note: Some(note.to_string()), ..self }
    }

    /// Gives the optimal cost as others have published it, to within `tolerance`. A result that
    /// contradicts it gets a note on stderr.
    #[must_use]
    pub fn with_published_cost(self, cost: f64, tolerance: f64) -> Self {
        Self { published: Some(Published { cost, tolerance }), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Published {
    cost: f64,
    tolerance: f64,
}

impl Published {
    /// The published cost, if it beats `found` by more than the tolerance.
    pub(crate) fn if_better_than(self, found: f64, maximises: bool) -> Option<f64> {
        let lead = if maximises { self.cost - found } else { found - self.cost };
        (lead > self.tolerance).then_some(self.cost)
    }

    /// How `report` contradicts it. A worse path does so only if it claims to be the best.
    pub(crate) fn contradiction(self, report: &Report) -> Option<String> {
        let (measure, published) = (report.notation.names()[0], self.cost);
        let found = match &report.cost {
            None if report.status == Status::Unsolvable => "there is no path".into(),
            None => return None,
            Some(cost) => {
                let excess = cost.to_string().parse::<f64>().ok()? - published;
                let is_better = (excess > 0.0) == report.notation.is_gain;
                let is_optimal = matches!(report.guarantee, Some(Guarantee::Optimal(_)));
                let differs = excess.abs() > self.tolerance && (is_better || is_optimal);
                differs.then(|| format!("the {measure} is {cost}"))?
            }
        };
        Some(format!("{found}, but the published {measure} is {published}"))
    }
}
