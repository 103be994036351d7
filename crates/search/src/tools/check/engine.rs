//! The test of an engine against brute force.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::trial::{
    Case, Exact, Graph, Hint, Kind, Move, Report, Sketch, Trial, TrialCost, Verdict, judge_slices,
    survive,
};
use crate::engines::Capped;
use crate::model::{Error, StopReason, text};
use crate::run::{Condition, Engine, Limits, Status};

const SPACES: u64 = 2000;
/// The moves of the space on which limits are tried: enough for a budget to look at them.
const LINE: usize = 1000;

type Make<'a, C> = &'a dyn Fn() -> Box<dyn Engine<Trial<C>> + 'a>;

/// Tests the engine that `make` builds from a heuristic, on 2,000 small spaces with costs `C`.
///
/// The spaces have several starts and goals, parallel moves, cycles of no cost, sums that overflow
/// and heuristics that are admissible but inconsistent. No cost is negative unless it is a gain.
///
/// - Brute force must confirm each path, guarantee, bound and "unsolvable", also under a
///   [cap](crate::Capped) and after a stop.
/// - The engine must end, count its expansions and obey every limit.
/// - A second search must repeat the first, and so must slices if it can [resume](Engine::resume).
///
/// It may refuse some spaces with [`Error::Setting`], or stop with [`StopReason::Pruned`].
///
/// ```
/// use search::{AStar, check};
///
/// check::engine::<u16, _>(AStar::new).unwrap();
/// ```
///
/// # Errors
///
/// The first flaw, on a space that has been shrunk as far as it still shows one.
pub fn engine<C: TrialCost, E: Engine<Trial<C>>>(make: impl Fn(Hint) -> E) -> Result<(), Flaw> {
    run(&|| Box::new(make(Hint::ToGoal)))
}

fn run<C: TrialCost>(make: Make<'_, C>) -> Result<(), Flaw> {
    let mut has_solved = false;
    let mut test = |case: &Case| match case.truth.has_negative_cycle {
        true => Ok(()),
        false => survive(&mut || try_case(make, case, &mut has_solved)),
    };
    let mut sketches = (0..SPACES).map(|seed| Sketch::new(C::KIND, seed, false));
    if let Some((case, problem)) = sketches.find_map(|sketch| sketch.shrink(&mut test)) {
        return Err(Flaw { problem, space: text(&Trial::<C>::new(&case.graph)) });
    }
    if !has_solved {
        let space = format!("there were {SPACES} spaces");
        return Err(Flaw { problem: "it never finds a path that has a move".into(), space });
    }
    survive(&mut || try_limits(make))
        .map_err(|problem| Flaw { problem, space: format!("the space is a line of {LINE} moves") })
}

fn try_case<C: TrialCost>(make: Make<'_, C>, case: &Case, has_solved: &mut bool) -> Verdict {
    let solve = |engine: &mut dyn Engine<Trial<C>>, limits: Limits| {
        let space = Trial::new(&case.graph);
        Report::of(&space, &engine.solve_with(&space, &limits, None))
    };
    let mut engine = make();
    let whole = solve(&mut engine, Limits::none());
    // Without a guarantee to go by, bounds are judged only where any engine's would hold.
    let condition = whole.path.as_ref().and_then(|path| path.guarantee.condition());
    let condition = condition.unwrap_or(Condition::Consistent);
    case.judge(&whole, None, condition)?;
    let moves = whole.path.as_ref().map_or(0, |path| path.actions.len() as u64);
    *has_solved |= moves > 0;
    if whole.expanded < moves {
        return Err("it counts fewer expansions than its path has moves: call `Budget::expand` \
                    before each"
            .into());
    }

    solve(&mut engine, Limits::none()).repeats(&whole, "when it is used again")?;
    for limit in [0, 1, whole.expanded / 2, whole.expanded.saturating_sub(1)] {
        let stopped = solve(&mut engine, Limits::none().with_expansions(limit));
        let verdict = case.judge(&stopped, None, condition);
        verdict.map_err(|problem| format!("with a limit of {limit} expansions, {problem}"))?;
        if limit < whole.expanded && stopped.ending == whole.ending {
            return Err(format!(
                "it passes a limit of {limit} expansions: pass the stop of `Budget::expand` up"
            ));
        }
    }
    solve(&mut engine, Limits::none()).repeats(&whole, "after a stop")?;

    let cap = C::of(case.cap);
    let capped = solve(&mut Capped::new(make(), cap), Limits::none());
    let verdict = case.judge(&capped, Some(case.cap), condition);
    verdict.map_err(|problem| format!("under a cap of {cap:?}, {problem}"))?;

    // A search that fails has no statistics to go by.
    let most = if whole.ending.is_ok() { 2 * whole.expanded as usize + 2 } else { 5000 };
    let one = [Limits::none().with_expansions(1)];
    let slices = Report::of_slices(&mut make(), &Trial::new(&case.graph), &one, most);
    match &slices[..] {
        [_, Report { ending: Err(Error::Setting(_)), .. }] | [] => Ok(()),
        [.., last] => judge_slices(&slices, 1, &|slice| case.judge(slice, None, condition))
            .and_then(|()| last.repeats(&whole, "in slices")),
    }
}

fn line(kind: Kind) -> Graph {
    let moves = (0..LINE).map(|from| Move { from, to: from + 1, cost: Exact::ZERO });
    let is_goal = (0..=LINE).map(|state| state == LINE);
    let mut line = Graph::new(kind, vec![0], is_goal.collect(), moves.collect());
    line.stage_size = Some(1);
    line
}

fn try_limits<C: TrialCost>(make: Make<'_, C>) -> Verdict {
    let (line, none) = (Arc::new(line(C::KIND)), Limits::none);
    let limits = [
        (StopReason::Expansions, none().with_expansions(10)),
        (StopReason::Time, none().with_time(Duration::ZERO)),
        (StopReason::Memory, none().with_memory(64)),
        (StopReason::Cancelled, none().with_cancel(Arc::new(AtomicBool::new(true)))),
    ];
    for (reason, limits) in limits {
        let status = make().solve_with(&Trial::new(&line), &limits, None).map(|end| end.status());
        if status != Ok(Status::Stopped(reason)) {
            let ending = status.map_or_else(|error| error.to_string(), |status| status.to_string());
            return Err(format!(
                "it should stop because {reason}, but gives \"{ending}\": tell `Budget::expand` \
                 what the engine holds, and pass its stop up"
            ));
        }
    }
    Ok(())
}

/// What an engine did wrong, and the space on which it did.
///
/// `Debug` prints the same words as `Display`, so that `unwrap` in a test is readable.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("the engine is at fault: {problem}\n{space}")]
pub struct Flaw {
    problem: String,
    space: String,
}

impl fmt::Debug for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
