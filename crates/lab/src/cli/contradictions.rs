//! The flags of a search that cannot be given together, and why.

use super::Solve;
use crate::Error;

/// A flag, those that contradict it, and the reason.
const CONTRADICTIONS: [(&str, &[&str], &str); 10] = [
    ("one", &["all", "count", "limit", "best"], "it asks for one path only"),
    ("count", &["limit"], "it lists no path; --limit alone counts as well"),
    ("best", &["all", "count"], "it ranks paths of any cost, and does not gather the optimal ones"),
    ("best", &["limit"], "its K is already the number of paths to list"),
    ("best", &["closest"], "it ranks only paths that reach a goal"),
    ("check", &["best", "max-cost", "closest"], "it looks for mistakes, and not for a path"),
    ("check", &["dot", "trace", "svg"], "it runs no search that could be drawn"),
    ("check", &["disk"], "it explores in memory"),
    (
        "disk",
        &["all", "count", "limit", "best", "max-cost", "closest"],
        "it finds one path of the fewest moves",
    ),
    ("disk", &["dot", "trace"], "it does not show the states that it explores"),
];

impl Solve {
    pub(crate) fn refuse_contradictions(&self) -> Result<(), Error> {
        let flags = [
            ("one", self.one),
            ("all", self.all),
            ("count", self.count),
            ("limit", self.limit.is_some()),
            ("best", self.best.is_some()),
            ("max-cost", self.max_cost.is_some()),
            ("closest", self.closest),
            ("disk", self.disk.is_some()),
            ("check", self.check),
            ("dot", self.dot.is_some()),
            ("trace", self.trace.is_some()),
            ("svg", self.svg.is_some()),
        ];
        let is_given = |flag: &str| flags.contains(&(flag, true));
        for (flag, others, why) in CONTRADICTIONS {
            if let Some(other) = others.iter().find(|other| is_given(flag) && is_given(other)) {
                return Err(Error::new(format!("--{flag} cannot be used with --{other}: {why}")));
            }
        }
        Ok(())
    }
}
