//! The terms on which a run is made: the flags that define it, and its limits. Each row holds them,
//! so that `--resume` can tell which rows still stand.

use std::collections::BTreeMap;

use super::row::Row;
use crate::Compare;
use crate::io::argument_words;

/// The share by which a limit may have changed on its way through text.
const ROUNDING: f64 = 1e-12;

/// A row that holds only the terms of this comparison.
pub(super) fn of(options: &Compare) -> Row {
    let (limits, mut words) = (options.settings.limits(), vec!["compare".into()]);
    words.extend(argument_words());
    words.extend(options.tuning.switches().map(String::from));
    Row {
        setup: words.join(" "),
        timeout: limits.time().map(|time| time.as_secs_f64()),
        max_expansions: limits.expansions().map(|expansions| expansions as f64),
        max_memory: limits.memory().map(|bytes| bytes as f64),
        ..Row::default()
    }
}

/// One limit of a row.
struct Limit {
    flag: &'static str,
    /// The reason of a run that it stops.
    reason: &'static str,
    allowed: f64,
    used: f64,
}

impl Limit {
    fn is_below(&self, other: &Self) -> bool {
        self.allowed * (1.0 + ROUNDING) < other.allowed
    }
}

impl Row {
    /// Whether it holds its terms. A file of 13 or 19 columns has none.
    pub(super) fn has_terms(&self) -> bool {
        !self.setup.is_empty()
    }

    fn limits(&self) -> impl Iterator<Item = Limit> {
        let limits = [
            ("--timeout", "time", self.timeout, self.seconds.0),
            ("--max-expansions", "expansions", self.max_expansions, self.expanded as f64),
            ("--max-memory", "memory", self.max_memory, self.peak_bytes as f64),
        ];
        limits.into_iter().filter(|_| self.has_terms()).map(|(flag, reason, allowed, used)| Limit {
            flag,
            reason,
            allowed: allowed.unwrap_or(f64::INFINITY),
            used,
        })
    }

    /// Whether the limit that stopped it is higher in `terms`.
    pub(super) fn could_go_further(&self, terms: &Self) -> bool {
        let mut limits = self.limits().zip(terms.limits());
        limits.any(|(then, now)| then.reason == self.reason && then.is_below(&now))
    }

    /// The flag of a limit that is lower in `terms`, and that this run went past.
    pub(super) fn limit_passed(&self, terms: &Self) -> Option<&'static str> {
        let is_passed = |(then, now): &(Limit, Limit)| {
            now.is_below(then) && (then.used > now.allowed || then.reason == self.reason)
        };
        self.limits().zip(terms.limits()).find(is_passed).map(|(then, _)| then.flag)
    }
}

/// How the setup `now` differs from `then`, in words.
pub(super) fn difference(then: &str, now: &str) -> Option<String> {
    fn values(setup: &str) -> BTreeMap<&str, &str> {
        setup.split(' ').map(|word| word.split_once('=').unwrap_or((word, ""))).collect()
    }
    if then == now {
        return None;
    }
    let (old, new) = (values(then), values(now));
    let changed = old.iter().filter_map(|(name, was)| match new.get(name) {
        None => Some(format!("{name} was given, and is not now")),
        Some(is) if is == was => None,
        Some(is) if is.contains('#') || was.contains('#') => {
            Some(format!("what {name} holds has changed"))
        }
        Some(is) => Some(format!("{name} was {was}, and is now {is}")),
    });
    let added = new.keys().filter(|name| !old.contains_key(*name));
    let added = added.map(|name| format!("{name} is given now, and was not"));
    let differences = Vec::from_iter(changed.chain(added));
    (!differences.is_empty()).then(|| differences.join("; "))
}
