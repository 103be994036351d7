//! Drawing charts side by side on one page.

use std::collections::BTreeSet;
use std::ops::Range;

use plotters::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::pens::{Area, Drawn, INK, Pen, Pixel};
use crate::Error;

/// The size of a chart without its legend.
const SIZE: (u32, u32) = (560, 400);
const LEGEND_LINE: u32 = 24;
/// The pixels from one mark on a line to the next.
const MARK_SPACING: usize = 90;

pub(super) struct Chart {
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) series: Vec<Series>,
}

pub(super) struct Axis {
    pub(super) title: String,
    pub(super) scale: Scale,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    /// Logarithmic, with units of time.
    Seconds,
    /// Logarithmic.
    Powers,
    CountTo(usize),
    Linear,
}

pub(super) struct Series {
    pub(super) name: String,
    pub(super) engine: usize,
    pub(super) form: Form,
    /// On a logarithmic scale, zero is the chart's edge.
    pub(super) points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A staircase that ends at its last point.
    Steps,
    ThinSteps,
    Marks,
    HollowMarks,
    /// A grey line across the chart.
    Level,
}

pub(super) fn draw(charts: &[Chart]) -> Result<String, Error> {
    let names = charts.iter().flat_map(|chart| &chart.series).map(|series| series.name.width());
    let width = SIZE.0 + 70 + 8 * names.max().unwrap_or(0) as u32;
    let lines = charts.iter().map(|chart| chart.series.len() as u32).max().unwrap_or(0);
    let height = SIZE.1.max(40 + LEGEND_LINE * lines);
    let (rows, mut svg) = (charts.len().div_ceil(2), String::new());
    let page = SVGBackend::with_string(&mut svg, (2 * width, rows as u32 * height));
    let page = page.into_drawing_area();
    let areas = page.split_evenly((rows, 2));
    (charts.iter().zip(areas).try_for_each(|(chart, area)| chart.draw(&page, &area)))
        .and_then(|()| page.present())
        .map_err(|cause| Error::new(format_args!("cannot draw the plot: {cause}")))?;
    drop(page);
    Ok(svg)
}

impl Scale {
    fn is_logarithmic(self) -> bool {
        matches!(self, Self::Seconds | Self::Powers)
    }

    /// Where `value` lies along the axis.
    fn place(self, value: f64) -> f64 {
        if self.is_logarithmic() { value.log10() } else { value }
    }

    fn range(self, values: &[f64]) -> Range<f64> {
        let places = || values.iter().map(|&value| self.place(value)).filter(|at| at.is_finite());
        let [low, high] = [f64::min, f64::max].map(|pick| places().reduce(pick).unwrap_or(0.0));
        match self {
            Self::Seconds | Self::Powers => low.floor()..high.floor() + 1.0,
            Self::CountTo(most) => -0.03 * most.max(1) as f64..1.03 * most.max(1) as f64,
            Self::Linear => {
                let margin = 0.05 * (high - low).max(1e-4 * high.abs()).max(1e-9);
                low - margin..high + margin
            }
        }
    }

    /// The most ticks, which is few enough to keep those of a count or a power whole.
    fn ticks(self, range: &Range<f64>) -> usize {
        if self == Self::Linear { 8 } else { ((range.end - range.start) as usize + 1).min(8) }
    }

    fn label(self, place: f64) -> String {
        let power = place.round() as i32;
        let in_units = |units: &[&str], lowest: i32| {
            let unit = ((power - lowest) / 3).clamp(0, units.len() as i32 - 1);
            format!("{}{}", 10_f64.powi(power - lowest - 3 * unit), units[unit as usize])
        };
        match self {
            // Ticks are sums of floats, whose last digits are noise.
            Self::Linear => format!("{place:.11e}").parse().unwrap_or(place).to_string(),
            _ if (place - place.round()).abs() > 1e-6 => String::new(),
            Self::CountTo(_) => power.to_string(),
            Self::Seconds => in_units(&[" µs", " ms", " s"], -6),
            Self::Powers => in_units(&["", " k", " M", " G"], 0),
        }
    }
}

impl Chart {
    /// Draws in `area`, which is a part of `page`.
    fn draw(&self, page: &Area<'_>, area: &Area<'_>) -> Drawn {
        let points = self.series.iter().flat_map(|series| series.points.iter().copied());
        let (mut xs, mut ys): (Vec<_>, Vec<_>) = points.unzip();
        // Axes of one kind get one range, so that the diagonal is where both are equal.
        let has_diagonal = self.x.scale == self.y.scale;
        if has_diagonal {
            xs.append(&mut ys);
            ys.clone_from(&xs);
        }
        let (across, up) = (self.x.scale.range(&xs), self.y.scale.range(&ys));
        let (left, legend) = area.split_horizontally(SIZE.0);
        let font = |size: u32| ("sans-serif", size).into_font().color(&INK);
        let mut frame = ChartBuilder::on(&left)
            .margin(20)
            .x_label_area_size(45)
            .y_label_area_size(80)
            .build_cartesian_2d(across.clone(), up.clone())?;
        frame
            .configure_mesh()
            .x_desc(&self.x.title)
            .y_desc(&self.y.title)
            .x_label_formatter(&|&place| self.x.scale.label(place))
            .y_label_formatter(&|&place| self.y.scale.label(place))
            .x_labels(self.x.scale.ticks(&across))
            .y_labels(self.y.scale.ticks(&up))
            .label_style(font(16))
            .axis_desc_style(font(17))
            .axis_style(INK)
            .bold_line_style(INK.mix(0.25))
            .max_light_lines(0)
            .draw()?;
        if has_diagonal {
            let ends = [across.start, across.end].map(|at| frame.backend_coord(&(at, at)));
            page.draw(&PathElement::new(ends, INK))?;
        }

        let edge = frame.backend_coord(&(across.end, up.end)).0;
        let pixel = |&(x, y): &(f64, f64)| {
            frame.backend_coord(&(self.x.scale.place(x).max(across.start), self.y.scale.place(y)))
        };
        for (row, series) in self.series.iter().enumerate() {
            let y = 30 + (LEGEND_LINE as usize * row) as i32;
            legend.draw(&Text::new(series.name.as_str(), (48, y - 6), font(17)))?;
            series.draw_sample(&legend, y)?;
            let first_mark = MARK_SPACING * (row + 1) / (self.series.len() + 1);
            series.draw(
                page,
                series.points.iter().map(pixel).collect(),
                first_mark as i32,
                edge,
            )?;
        }
        Ok(())
    }
}

impl Series {
    fn pen(&self) -> Pen {
        let is_light = matches!(self.form, Form::ThinSteps | Form::HollowMarks);
        Pen { engine: self.engine, is_light }
    }

    fn draw_sample(&self, legend: &Area<'_>, y: i32) -> Drawn {
        let line = vec![(0, y), (42, y)];
        match self.form {
            Form::Level => return legend.draw(&PathElement::new(line, INK)),
            Form::Steps | Form::ThinSteps => self.pen().line(legend, line)?,
            Form::Marks | Form::HollowMarks => {}
        }
        self.pen().mark(legend, (28, y))
    }

    /// Each line has its marks in other places, so that one which is drawn over still shows.
    fn draw(&self, page: &Area<'_>, pixels: Vec<Pixel>, first_mark: i32, edge: i32) -> Drawn {
        let (Some(&first), Some(&last)) = (pixels.first(), pixels.last()) else { return Ok(()) };
        let marks: BTreeSet<Pixel> = match self.form {
            Form::Level => return page.draw(&PathElement::new([first, (edge, first.1)], INK)),
            Form::Marks | Form::HollowMarks => pixels.into_iter().collect(),
            Form::Steps | Form::ThinSteps => {
                let stairs = pixels.windows(2).flat_map(|pair| [(pair[1].0, pair[0].1), pair[1]]);
                let mut corners = Vec::from_iter([first].into_iter().chain(stairs));
                corners.dedup();
                self.pen().line(page, corners)?;
                let on_line = |x| (x, pixels[pixels.partition_point(|at| at.0 <= x) - 1].1);
                let places = (first.0 + first_mark..last.0 - 14).step_by(MARK_SPACING);
                places.map(on_line).chain([last]).collect()
            }
        };
        marks.into_iter().try_for_each(|at| self.pen().mark(page, at))
    }
}
