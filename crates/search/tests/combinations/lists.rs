//! The questions whose answer is many paths, or many states.

use std::collections::BTreeMap;

use search::check::trial::{Exact, Path, Report, Verdict, Way};
use search::check::{Hint, Trial, TrialCost};
use search::{
    Capped, Error, Flood, Guarantee, KBest, Limits, SolveAll, Solver, Status, StopReason,
};

use crate::engines::{Make, Promise};
use crate::setup::{Run, Setup, require};

fn way_of(path: &Path) -> Way {
    Way { cost: path.cost, start: path.states[0], actions: path.actions.clone() }
}

pub fn solve_all<C: TrialCost>(run: &Run<'_, C>) -> Verdict {
    let Make::All(make) = run.entry.make else { return Ok(()) };
    let (mut engine, truth) = (make(run.setup), &run.case.truth);
    if let Some(cap) = run.cap() {
        engine = Box::new(Capped::new(engine, C::of(cap)));
    }
    let (few, space) = (Limits::none().with_expansions(run.setup.slice), run.space());
    let stopped = Report::without_path(&space, &engine.solve_all_with(&space, &few, None));
    run.case.judge(&stopped, run.cap(), run.entry.needs.condition)?;

    let space = run.space();
    let result = engine.solve_all(&space);
    let report = Report::without_path(&space, &result);
    let is_refused = matches!(report.ending, Err(Error::Setting(_)));
    require!(is_refused || !run.case.graph.passes_goals, "it takes paths that pass goals");
    if is_refused && (run.case.graph.passes_goals || C::KIND.peaks) {
        return Ok(());
    }
    run.judge(&report)?;
    let Some(paths) = result.ok().and_then(|outcome| outcome.into_solution()) else {
        return Ok(());
    };
    let (guarantee, listed) = (paths.guarantee(), paths.iter().map(|path| Path::of(&path)));
    let listed: Vec<_> = listed.take(truth.ways.len() + 1).collect();
    run.judge_promise(guarantee)?;
    listed.iter().try_for_each(|path| run.case.judge_path(path, run.cap()))?;
    if !guarantee.condition().is_some_and(|condition| truth.holds(condition)) {
        return Ok(());
    }

    let rank = |way: &Way| match guarantee {
        Guarantee::FewestMoves(_) => Exact(way.actions.len() as i128, 0),
        _ => way.cost,
    };
    let least = truth.ways.iter().map(rank).min();
    let best: Vec<_> = truth.ways.iter().filter(|way| Some(rank(way)) == least).cloned().collect();
    let mut found: Vec<_> = listed.iter().map(way_of).collect();
    found.sort();
    require!(found == best, "it lists {found:?}, but the best are {best:?}");
    require!(paths.cost().exact() == best[0].cost, "it gives the cost {:?}", paths.cost());
    match paths.count() {
        Ok(count) => require!(count == best.len().into(), "it counts {count} of {best:?}"),
        Err(Error::ZeroCostCycle) if truth.has_cycle => return Ok(()),
        Err(error) => return Err(format!("it cannot count: {error}")),
    }
    let last = paths.nth(best.len() - 1).map(|path| path.as_ref().map(Path::of));
    require!(last == Ok(listed.last().cloned()), "`nth` gives {last:?} for the last path");
    Ok(())
}

pub fn k_best<C: TrialCost>(run: &Run<'_, C>) -> Verdict {
    let (Make::KBest, truth) = (&run.entry.make, &run.case.truth) else { return Ok(()) };
    let (space, mut listed) = (run.space(), Vec::new());
    let mut list = KBest::new(&space, Hint::ToGoal);
    if let Some(cap) = run.cap() {
        list = list.with_max_cost(C::of(cap));
    }
    let is_trusted = truth.holds(run.entry.needs.condition);
    let slice = Limits::none().with_expansions(run.setup.slice);
    let is_whole = loop {
        let outcome = match list.take_with(run.setup.width, &slice, None) {
            Ok(outcome) => outcome,
            Err(Error::Setting(_)) if run.case.graph.passes_goals || C::MAXIMISES => break false,
            Err(Error::Model(_)) if space.has_failed() => break false,
            Err(error @ Error::Setting(_)) => return Err(format!("it refuses: {error}")),
            Err(error) => break run.case.judge_error(&error).map(|()| false)?,
        };
        require!(!space.has_failed(), "it hides that the model has failed");
        listed.extend(outcome.best().into_iter().flatten().map(Path::of));
        let next = truth.ways.get(listed.len()).filter(|_| is_trusted);
        require!(
            outcome.lower_bound().zip(next).is_none_or(|(bound, next)| bound.exact() <= next.cost),
            "it proves a bound above the next path, {next:?}"
        );
        require!(listed.len() <= truth.ways.len(), "it lists more paths than there are");
        if !matches!(outcome.status(), Status::Solved | Status::Stopped(StopReason::Expansions)) {
            break true;
        }
    };
    listed.iter().try_for_each(|path| run.case.judge_path(path, run.cap()))?;
    let mut found: Vec<_> = listed.iter().map(way_of).collect();
    let wanted = truth.ways.iter().filter(|way| run.cap().is_none_or(|cap| way.cost <= cap));
    let wanted: Vec<_> = wanted.take(if is_whole { usize::MAX } else { found.len() }).collect();
    require!(
        !is_trusted || found.iter().map(|way| way.cost).eq(wanted.iter().map(|way| way.cost)),
        "it lists {found:?}, but the best are {wanted:?}"
    );
    found.sort();
    require!(found.windows(2).all(|pair| pair[0] != pair[1]), "it lists a path twice");
    require!(found.iter().all(|way| truth.ways.contains(way)), "it lists a path that loops");
    Ok(())
}

/// What `distances_with` gives, as each state's distance and path, and what `explore` lists.
pub struct Flooded {
    ending: Result<Status, Error>,
    settled: Vec<(usize, Exact, Result<Option<Path>, Error>)>,
    explored: Vec<Result<(usize, Exact), Error>>,
}

pub fn flood<C: TrialCost, E: Flood<Trial<C>>>(
    setup: &Setup,
    space: &Trial<C>,
    cap: Option<C>,
    exact: fn(E::Distance) -> Exact,
    make: fn() -> Solver<E>,
) -> Flooded {
    match cap {
        Some(cap) => flood_by(setup, space, exact, &|| Capped::new(make(), cap)),
        None => flood_by(setup, space, exact, &make),
    }
}

fn flood_by<C: TrialCost, E: Flood<Trial<C>>>(
    setup: &Setup,
    space: &Trial<C>,
    exact: fn(E::Distance) -> Exact,
    make: &dyn Fn() -> Solver<E>,
) -> Flooded {
    let (mut engine, mut settled) = (setup.apply(make()), Vec::new());
    let limits = Limits::none().with_expansions(if setup.stages { setup.slice } else { u64::MAX });
    let ending = engine.distances_with(space, &limits, None).map(|outcome| {
        let distances = outcome.best().unwrap();
        for (&state, distance) in distances.iter() {
            let path = distances.path_to(space, &state).map(|path| path.as_ref().map(Path::of));
            assert_eq!(distances.cost_to(&state).map(exact), Some(exact(distance)));
            if let Ok(Some(path)) = &path {
                assert_eq!(distances.states_to(&state).as_ref(), Some(&path.states));
            }
            settled.push((state, exact(distance), path));
        }
        assert_eq!(distances.len(), settled.len());
        outcome.status()
    });
    let explored = engine.explore(space.fresh());
    let explored = explored.map(|item| item.map(|(state, distance)| (state, exact(distance))));
    Flooded { ending, settled, explored: explored.collect() }
}

/// The least cost of each state from the starts, by the moves' own costs or by one for each.
fn nearest<C>(run: &Run<'_, C>, counts_moves: bool) -> BTreeMap<usize, Exact> {
    let graph = &run.case.graph;
    let mut known: BTreeMap<_, _> = graph.starts.iter().map(|&at| (at, Exact::ZERO)).collect();
    for _ in &graph.is_goal {
        let before = known.clone();
        for step in &graph.moves {
            let Some(&near) = known.get(&step.from) else { continue };
            let far =
                if counts_moves { Exact(near.0 + 1, 0) } else { graph.kind.add(near, step.cost) };
            known.entry(step.to).and_modify(|least| *least = far.min(*least)).or_insert(far);
        }
        if known == before {
            break;
        }
    }
    known
}

pub fn distances<C: TrialCost>(run: &Run<'_, C>) -> Verdict {
    let (Some(flood), space) = (run.entry.flood, run.space()) else { return Ok(()) };
    let Flooded { ending, settled, explored } = flood(run.setup, &space, run.cap().map(C::of));
    let counts_moves = run.entry.needs.promise == Promise::FewestMoves;
    let is_trusted = !run.case.truth.has_negative_cost || (counts_moves && !run.setup.is_capped);
    let (distances, costs) = (nearest(run, counts_moves), nearest(run, false));
    let is_within = |state: &usize| run.cap().is_none_or(|cap| costs[state] <= cap);
    let judge = |list: &[(usize, Exact)], ending: Result<bool, &Error>| -> Verdict {
        let found: BTreeMap<_, _> = list.iter().copied().collect();
        require!(found.len() == list.len(), "it lists a state twice");
        let is_right = |(state, distance): &(usize, Exact)| {
            distances.get(state) == Some(distance) && (counts_moves || is_within(state))
        };
        let has_failed = matches!(ending, Err(Error::Model(_)));
        require!(!is_trusted || list.iter().all(is_right), "it gives {list:?} for {distances:?}");
        match ending {
            Err(Error::Setting(_)) if run.must_refuse() => Ok(()),
            Err(_) if has_failed && run.case.graph.failing.is_some() => Ok(()),
            Err(error @ Error::Setting(_)) => Err(format!("it refuses: {error}")),
            Err(error) => run.case.judge_error(error),
            Ok(is_whole) => {
                let missed = distances.keys().find(|at| is_within(at) && !found.contains_key(at));
                require!(!(is_trusted && is_whole) || missed.is_none(), "it misses {missed:?}");
                Ok(())
            }
        }
    };

    let list: Vec<_> = settled.iter().map(|&(state, distance, _)| (state, distance)).collect();
    judge(&list, ending.as_ref().map(|&end| end != Status::Stopped(StopReason::Expansions)))?;
    for (state, distance, path) in &settled {
        match path {
            Ok(Some(path)) => {
                run.case.judge_walk(path)?;
                let length = Exact(path.actions.len() as i128, 0);
                let length = if counts_moves { length } else { path.cost };
                require!(path.states.last() == Some(state) && length == *distance, "{path:?}");
            }
            Err(Error::Overflow) if counts_moves && run.case.truth.may_overflow => {}
            other => return Err(format!("its path to {state} is {other:?}")),
        }
    }
    let list: Vec<_> = explored.iter().flatten().copied().collect();
    require!(list.is_sorted_by_key(|item| item.1), "`explore` is out of order: {list:?}");
    let ending = explored.last().and_then(|last| last.as_ref().err()).map_or(Ok(true), Err);
    judge(&list, ending).map_err(|problem| format!("in `explore`, {problem}"))
}
