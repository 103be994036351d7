//! `--check`: the model checker, on each instance.

use std::io::Write;

use search::check::{Checker, Counterexample, Coverage};
use search::{Cost, StateSpace};
use serde_json::{Value, json};

use super::Batch;
use super::batch::Turn;
use super::clock::Clock;
use crate::catalog::{Menu, Puzzle, Resources};
use crate::io::{printable_lines, write_json_line};
use crate::{Error, Exit, Solve, printable, progress};

pub(crate) fn check<S: StateSpace>(
    puzzle: &Puzzle<'_, S>,
    options: &Solve,
    batch: &mut Batch<'_, S>,
    out: &mut dyn Write,
) -> Result<Exit, Error> {
    let catalog = &puzzle.catalog;
    batch.for_each(&mut |instance, turn| {
        let check = |heuristic: Option<usize>, resources: &Resources, clock: &Clock| {
            let space = match &instance.space {
                Ok(space) => space,
                Err((search::Status::Stopped(why), _)) => return Err(search::Error::Stopped(*why)),
                Err((_, why)) => {
                    return Ok(Verdict::Passed { states: 0, is_complete: true, text: why.clone() });
                }
            };
            let prepared;
            let mut checker = Checker::new(space).with_max_states(options.check_states);
            for add in &puzzle.checks {
                checker = add(checker);
            }
            if let Some(place) = heuristic {
                prepared = catalog.prepare(place, space, resources)?;
                checker = prepared.check(checker);
                // No engine searches backward for a gain, and zero would be no bound on it.
                if !S::Cost::MAXIMISES {
                    checker = checker.heuristic_from_start(catalog.backward(place, space));
                }
            }
            Ok(Verdict::of(checker.run_with(&clock.left())))
        };
        check_each(&catalog.menu, options, &instance.name, turn, &check, out)
    })
}

/// Checks the model, and then each heuristic, so that the model's mistakes are not laid to one.
fn check_each(
    menu: &Menu,
    options: &Solve,
    instance: &str,
    turn: &Turn<'_>,
    check: &dyn Fn(Option<usize>, &Resources, &Clock) -> Result<Verdict, search::Error>,
    out: &mut dyn Write,
) -> Result<Exit, Error> {
    let heuristics = match options.heuristic.as_deref() {
        None => 0..menu.heuristics.len(),
        name => menu.heuristic(name).map(|place| place..place + 1)?,
    };
    let (mut exit, resources) = (Exit::Success, options.settings.resources(&options.tuning));
    let clock = Clock::start(resources.limits.clone());
    for heuristic in std::iter::once(None).chain(heuristics.map(Some)) {
        let name = heuristic.map(|place| menu.heuristics[place].as_str());
        let subject = name.map_or("the model".into(), |name| format!("the heuristic {name}"));
        progress(format_args!("{turn}checking {subject}"));
        let verdict = match check(heuristic, &resources, &clock) {
            Err(search::Error::Stopped(why)) => Verdict::Stopped(why.to_string()),
            verdict => verdict.map_err(|fault| turn.blame(fault))?,
        };
        turn.make_way();
        let written = match options.settings.json {
            true => write_json_line(out, &verdict.json(instance, name)),
            false => writeln!(out, "{}", verdict.text(turn.name, &subject)),
        };
        written.and_then(|()| out.flush()).map_err(Error::of_stdout)?;
        exit = exit.worse(verdict.parts().0);
        if (exit == Exit::Fault && heuristic.is_none())
            || (exit == Exit::Stopped && clock.stop().is_some())
        {
            break;
        }
    }
    Ok(exit)
}

enum Verdict {
    Passed { states: usize, is_complete: bool, text: String },
    Failed(String),
    Stopped(String),
}

impl Verdict {
    fn of(result: Result<Coverage, Counterexample>) -> Self {
        match result {
            Ok(seen) if seen.stop_reason().is_some() => Self::Stopped(seen.to_string()),
            Ok(seen) => Self::Passed {
                states: seen.states(),
                is_complete: seen.is_complete(),
                text: seen.to_string(),
            },
            Err(counterexample) => Self::Failed(counterexample.to_string()),
        }
    }

    fn parts(&self) -> (Exit, &'static str, &str) {
        match self {
            Self::Passed { text, .. } => (Exit::Success, "passed", text),
            Self::Failed(text) => (Exit::Fault, "failed", text),
            Self::Stopped(text) => (Exit::Stopped, "stopped", text),
        }
    }

    fn text(&self, instance: Option<&str>, subject: &str) -> String {
        let prefix = instance.map_or_else(String::new, |name| format!("{}: ", printable(name)));
        let (_, status, text) = self.parts();
        printable_lines(&format!("{prefix}{subject} {status}: {text}"))
    }

    fn json(&self, instance: &str, heuristic: Option<&str>) -> Value {
        let (_, status, note) = self.parts();
        let (states, complete) = match *self {
            Self::Passed { states, is_complete, .. } => (Some(states), is_complete),
            _ => (None, false),
        };
        json!({
            "instance": instance,
            "heuristic": heuristic,
            "status": status,
            "states": states,
            "complete": complete,
            "note": note,
        })
    }
}
