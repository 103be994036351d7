//! The chart of the best cost and of the bound over time, for the engines that are not optimal.

use super::super::standings::{Curve, Measure, Run, Standing, Standings, mean};
use super::add_up;
use super::chart::{Axis, Chart, Form, Scale, Series};
use crate::printable;

/// The means are over the instances on which each of these engines found a path in each run.
pub(super) fn chart(standings: &Standings<'_>) -> Option<Chart> {
    let approximates = |&engine: &usize| standings.of(engine).any(|run| run.approximates);
    let shown = Vec::from_iter((0..standings.engines.len()).filter(approximates));
    let has_paths = |on: &&Standing| {
        !shown.is_empty()
            && shown.iter().all(|&engine| on.always(engine, |run| run.cost().is_some()))
    };
    let common = Vec::from_iter(standings.instances.iter().filter(has_paths));
    let points = vec![(0.0, mean(common.iter().filter_map(|on| on.best))?)];
    let mut series =
        vec![Series { name: "best known".into(), engine: 0, form: Form::Level, points }];
    for engine in shown {
        let runs = Vec::from_iter(common.iter().flat_map(|on| on.of(engine)));
        let end = runs.iter().filter_map(|run| run.end?.by(Measure::Time)).fold(0.0, f64::max);
        let line = |of: fn(&Run) -> &Curve, from: f64| {
            let mut points = mean_curve(&Vec::from_iter(runs.iter().map(|run| of(run))), from)?;
            points.extend(points.last().map(|&(time, level)| (time.max(end), level)));
            Some(points)
        };
        let (name, costs) = (printable(standings.engines[engine]), line(|run| &run.costs, 0.0)?);
        let bounds = line(|run| &run.bounds, costs[0].0);
        series.push(Series { name: name.to_string(), engine, form: Form::Steps, points: costs });
        let (name, form) = (format!("{name}, bound"), Form::ThinSteps);
        series.extend(bounds.map(|points| Series { name, engine, form, points }));
    }
    let title = match common.len() {
        1 => standings.objective().into(),
        count => format!("mean {} of {count} instances", standings.objective()),
    };
    let x = super::effort_axis(Measure::Time, "allowed for an instance");
    let levels = series.iter().flat_map(|line| &line.points).map(|point| point.1.abs());
    // Beyond this, the width of an axis is no number.
    let can_be_drawn = levels.into_iter().all(|level| level < 1e300);
    can_be_drawn.then_some(Chart { x, y: Axis { title, scale: Scale::Linear }, series })
}

/// The mean of curves that are not empty, from when the last of them begins, or else `from` on.
fn mean_curve(curves: &[&Curve], from: f64) -> Option<Curve> {
    let (mut begins, mut changes) = (from.max(Measure::Time.least()), Vec::new());
    for curve in curves {
        begins = begins.max(curve.first()?.0);
        changes.push(curve[0]);
        changes.extend(curve.windows(2).map(|pair| (pair[1].0, pair[1].1 - pair[0].1)));
    }
    add_up(&mut changes);
    let whole = changes.partition_point(|&(time, _)| time <= begins).checked_sub(1)?;
    let count = curves.len() as f64;
    Some(changes[whole..].iter().map(|&(time, sum)| (time.max(begins), sum / count)).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_mean_begins_when_every_run_has_a_path() {
        let (early, late) =
            (vec![(1.0, 30.0), (2.0, 20.0), (5.0, 10.0)], vec![(3.0, 8.0), (4.0, 6.0)]);
        let mean = super::mean_curve(&[&early, &late], 0.0);
        assert_eq!(mean.unwrap(), [(3.0, 14.0), (4.0, 13.0), (5.0, 8.0)]);
    }
}
