//! The charts of `--plot`: what each one shows.

mod chart;
mod costs;
mod pens;

use self::chart::{Axis, Chart, Form, Scale, Series};
use super::standings::{Curve, Effort, Measure, Run, Standing, Standings};
use crate::{Error, printable};

pub(super) fn draw(standings: &Standings<'_>, repeats: u32) -> Result<String, Error> {
    let unit = if repeats > 1 { "runs" } else { "instances" };
    // Where each first path is a proved optimum, one kind of chart tells all.
    let shows_found = standings
        .runs()
        .any(|run| run.approximates || (run.first_path.is_some() && !run.is_proved));
    let shows_proved = !shows_found || standings.runs().any(|run| run.is_proved);
    let feats = [(Feat::Found, shows_found), (Feat::Proved, shows_proved)];
    let mut charts = Vec::new();
    for measure in [Measure::Time, Measure::CpuTime, Measure::Expansions] {
        let shown = feats.iter().filter(|(_, is_shown)| *is_shown);
        charts.extend(shown.filter_map(|&(feat, _)| coverage(standings, feat, measure, unit)));
    }
    charts.extend(
        [Measure::Time, Measure::Expansions].into_iter().filter_map(|by| duel(standings, by)),
    );
    charts.extend(costs::chart(standings));
    chart::draw(&charts)
}

#[derive(Clone, Copy, PartialEq)]
enum Feat {
    Found,
    Proved,
}

fn effort_axis(measure: Measure, whose: &str) -> Axis {
    let (name, scale) = match measure {
        Measure::Time => ("time", Scale::Seconds),
        Measure::CpuTime => ("CPU time", Scale::Seconds),
        Measure::Expansions => ("expansions", Scale::Powers),
    };
    Axis { title: format!("{name} {whose}"), scale }
}

/// How many instances each engine finds a path for, or proves, if each may take a given effort.
fn coverage(standings: &Standings<'_>, feat: Feat, measure: Measure, unit: &str) -> Option<Chart> {
    if standings.runs().any(|run| run.end.is_some_and(|end| end.by(measure).is_none())) {
        return None;
    }
    let spent = |effort: Option<Effort>| Some(effort?.by(measure)?.max(measure.least()));
    let achieved = |run: &Run| match feat {
        Feat::Found => run.first_path.and(spent(run.first_path).or(spent(run.end))),
        // What needs no search counts from the chart's edge on.
        Feat::Proved => run.is_proved.then(|| spent(run.end).unwrap_or(0.0)),
    };
    let started = |engine| standings.of(engine).filter(|run| run.has_started).count();
    let line = |(engine, name): (usize, &&str)| {
        let mut points =
            Vec::from_iter(standings.of(engine).filter_map(achieved).map(|at| (at, 1.0)));
        add_up(&mut points);
        let (name, count) = (printable(name), points.len());
        let name = match standings.of(engine).count() - started(engine) {
            0 => format!("{name} ({count})"),
            idle => format!("{name} ({count}; {idle} not started)"),
        };
        // An engine that never searched has failed at nothing, and gets no line along the floor.
        match standings.of(engine).filter_map(|run| spent(run.end)).reduce(f64::max) {
            Some(end) => points = [vec![(0.0, 0.0)], points, vec![(end, count as f64)]].concat(),
            None => points.clear(),
        }
        Series { name, engine, form: Form::Steps, points }
    };
    let runs = (0..standings.engines.len()).map(started).max().unwrap_or(0);
    let feat = if feat == Feat::Found { "with a path found" } else { "proved" };
    Some(Chart {
        x: effort_axis(measure, "allowed for an instance"),
        y: Axis { title: format!("{unit} {feat}, of {runs}"), scale: Scale::CountTo(runs) },
        series: standings.engines.iter().enumerate().map(line).collect(),
    })
}

/// Each other engine against the first, with a mark for each instance.
fn duel(standings: &Standings<'_>, measure: Measure) -> Option<Chart> {
    let mut series = Vec::new();
    for (engine, name) in standings.engines.iter().enumerate().skip(1) {
        let place = |on: &Standing| {
            let [x, y] = [0, engine].map(|by| Some(on.effort(by, measure)?.max(measure.least())));
            x.zip(y)
        };
        let is_solved =
            |on: &&Standing| [0, engine].iter().all(|&by| on.always(by, |run| run.is_solved));
        let (solved, stopped): (Vec<_>, Vec<_>) = standings.instances.iter().partition(is_solved);
        for (form, remark, instances) in
            [(Form::Marks, "", solved), (Form::HollowMarks, ", either stopped", stopped)]
        {
            let points = Vec::from_iter(instances.into_iter().filter_map(place));
            let name = format!("{}{remark}", printable(name));
            series.extend((!points.is_empty()).then_some(Series { name, engine, form, points }));
        }
    }
    let other = match standings.engines[1..] {
        [only] => format!("of {}", printable(only)),
        _ => "of each other engine".into(),
    };
    let x = effort_axis(measure, &format!("of {}", printable(standings.engines[0])));
    (!series.is_empty()).then(|| Chart { x, y: effort_axis(measure, &other), series })
}

/// Puts changes in order of time, and replaces each by the sum so far.
fn add_up(changes: &mut Curve) {
    changes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut sum = 0.0;
    for (_, change) in changes {
        sum += *change;
        *change = sum;
    }
}

#[cfg(test)]
mod tests {
    use super::super::dispute::Ranking;
    use super::super::row::{Ending, Row, Seconds, Trial};
    use super::*;

    /// Two engines on one instance: `quick` proves 10 after 1 s, and `slow` is stopped after 8 s.
    fn standings() -> Standings<'static> {
        let row = |status, cost: &str, guarantee: &str, bound: &str, seconds| Row {
            status,
            cost: cost.into(),
            guarantee: guarantee.into(),
            lower_bound: bound.into(),
            seconds: Seconds(seconds),
            ..Row::default()
        };
        let (quick, slow) = (
            row(Ending::Solved, "10", "optimal", "", 1.0),
            row(Ending::Stopped, "12", "none", "9", 8.0),
        );
        let curve = [("15", "5", 2.0), ("12", "7", 4.0)]
            .map(|(cost, bound, seconds)| row(Ending::Stopped, cost, "", bound, seconds).point());
        let bounds = vec![(Seconds(1.0), "3".into()), (Seconds(6.0), "8".into())];
        let trials = [
            Trial { curve: vec![quick.point()], row: quick, ..Trial::default() },
            Trial { curve: curve.into(), bounds, row: slow, ..Trial::default() },
        ];
        let ranking = Ranking { maximises: false, rounds: false };
        let standing = Standing::new((&[0, 1], &trials), None, ranking, &|_, _| false);
        Standings { engines: vec!["quick", "slow"], maximises: false, instances: vec![standing] }
    }

    fn points(chart: Option<Chart>) -> Vec<Curve> {
        chart.unwrap().series.into_iter().map(|series| series.points).collect()
    }

    #[test]
    fn found_and_proved_are_apart_and_end_with_the_runs() {
        let lines = |feat| points(coverage(&standings(), feat, Measure::Time, ""));
        assert_eq!(lines(Feat::Found)[1], [(0.0, 0.0), (2.0, 1.0), (8.0, 1.0)]);
        assert_eq!(
            lines(Feat::Proved),
            [vec![(0.0, 0.0), (1.0, 1.0), (1.0, 1.0)], vec![(0.0, 0.0), (8.0, 0.0)]]
        );
        assert!(coverage(&standings(), Feat::Found, Measure::CpuTime, "").is_none());
    }

    #[test]
    fn a_stopped_run_is_a_hollow_mark() {
        let chart = duel(&standings(), Measure::Time);
        assert!(chart.as_ref().unwrap().series[0].form == Form::HollowMarks);
        assert_eq!(points(chart), [[(1.0, 8.0)]]);
    }

    #[test]
    fn the_bound_rises_beside_the_cost() {
        let lines = points(costs::chart(&standings()));
        assert_eq!(lines[0], [(0.0, 10.0)]);
        assert_eq!(lines[1], [(2.0, 15.0), (4.0, 12.0), (8.0, 12.0)]);
        assert_eq!(lines[2], [(2.0, 5.0), (4.0, 7.0), (6.0, 8.0), (8.0, 9.0), (8.0, 9.0)]);
    }
}
