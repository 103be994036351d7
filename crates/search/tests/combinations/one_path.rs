//! The questions whose answer is one path.

use search::check::trial::{Exact, Path, Report, Verdict, judge_slices};
use search::check::{Trial, TrialCost};
use search::{Condition, Engine, Error, Limits, Status, StopReason, estimate};

use crate::engines::Closest;
use crate::setup::{Run, require};

fn ask<C: TrialCost>(engine: &mut dyn Engine<Trial<C>>, space: &Trial<C>, most: u64) -> Report {
    Report::of(space, &engine.solve_with(space, &Limits::none().with_expansions(most), None))
}

fn repeats<C>(run: &Run<'_, C>, again: &Report, first: &Report, how: &str) -> Verdict {
    // Threads may race to a state that fails.
    let is_racy = run.entry.needs.has_threads && again.has_failed != first.has_failed;
    if is_racy || (run.entry.needs.varies && again.agrees(first)) {
        return Ok(());
    }
    again.repeats(first, how)
}

/// One run, then a stopped one, and then the first again with an engine that has been elsewhere.
pub fn solve<C: TrialCost>(run: &Run<'_, C>) -> Verdict {
    let (Some(mut engine), space) = (run.engine(), run.space()) else { return Ok(()) };
    let whole = Report::of(&space, &engine.solve(&space));
    run.judge(&whole)?;
    if let Some(condition) = whole.path.as_ref().and_then(|path| path.guarantee.condition()) {
        let rules = [Condition::Dominance, Condition::Symmetry];
        for (rule, is_used) in rules.into_iter().zip(space.rules_used()) {
            let has_moved = whole.expanded > 0;
            require!(condition.includes(rule) || !(is_used && has_moved), "it omits \"{rule}\"");
        }
    }
    require!(whole.ending != Ok(Status::Stopped(StopReason::Expansions)), "it has no such limit");

    let most = whole.expanded * run.setup.slice / 4;
    let stopped = ask(&mut engine, &run.space(), most);
    run.judge(&stopped).map_err(|problem| format!("within {most} expansions, {problem}"))?;
    require!(stopped.expanded <= most, "it passes a limit of {most} expansions");

    ask(&mut engine, &Trial::new(&run.other.graph), run.setup.slice.pow(3));
    let space = run.space();
    repeats(run, &Report::of(&space, &engine.solve(&space)), &whole, "when it is used again")
}

pub fn slices<C: TrialCost>(run: &Run<'_, C>) -> Verdict {
    let (Some(mut engine), space) = (run.engine(), run.space()) else { return Ok(()) };
    let whole = Report::of(&space, &engine.solve(&space));
    let limits = run.setup.slices(run.setup.slice);
    // However short its time, a slice on one thread gets some work done.
    let is_all_timed = run.setup.pause == StopReason::Time && !run.entry.needs.has_threads;
    let most = 200 + if whole.ending.is_ok() { 4 * whole.expanded as usize } else { 5000 };
    let slices =
        Report::of_slices(&mut engine, &run.space(), &limits[usize::from(is_all_timed)..], most);
    judge_slices(&slices, run.setup.slice, &|slice| run.judge(slice))?;
    repeats(run, slices.last().unwrap(), &whole, "in slices")
}

pub fn closest<C: TrialCost>(run: &Run<'_, C>) -> Verdict {
    let (Some(mut engine), space) = (run.engine(), run.space()) else { return Ok(()) };
    let report = ask(&mut engine, &space, run.setup.slice.pow(3));
    if report.ending.is_err() || run.case.truth.has_negative_cycle {
        return Ok(());
    }
    let rank = |&state: &usize| (state / 2 * 3 + 4) % 5;
    let expanded = (0..run.case.graph.is_goal.len()).filter(|&state| space.was_expanded(state));
    let nearest = expanded.map(|state| rank(&state)).min();
    let distance = estimate(&space, |state| C::of(Exact(rank(state) as i128, 0)));
    let among = run.entry.needs.closest;
    let path = match engine.closest(&space, &distance) {
        Ok(path) => path.as_ref().map(Path::of),
        Err(Error::Model(_)) if space.has_failed() => return Ok(()),
        Err(Error::Setting(_)) if among == Closest::Refused => return Ok(()),
        Err(Error::Setting(_)) if among == Closest::OnOnePath && C::MAXIMISES => return Ok(()),
        Err(Error::Overflow) if run.case.truth.may_overflow => return Ok(()),
        Err(error) => return Err(format!("it fails: {error}")),
    };
    require!(!space.has_failed(), "it hides that the model has failed");
    path.as_ref().map_or(Ok(()), |path| run.case.judge_walk(path))?;
    // A cap looks ahead, and a path is replayed, through states that need not be stored.
    if among == Closest::Stored && !run.setup.is_capped && report.path.is_none() {
        let found = path.and_then(|path| path.states.last().map(rank));
        require!(
            nearest.is_none_or(|nearest| found.is_some_and(|found| found <= nearest)),
            "it passes over a state that it has expanded"
        );
    }
    Ok(())
}
