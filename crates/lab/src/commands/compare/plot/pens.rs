//! The colour, dashes and mark of each engine. The last two tell it apart in black and white.

use std::f64::consts::TAU;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
pub(super) type Pixel = (i32, i32);

/// A grey that can be read on a light page and on a dark one.
pub(super) const INK: RGBColor = RGBColor(0x78, 0x82, 0x8e);
const COLOURS: [RGBColor; 8] = [
    RGBColor(0x2f, 0x74, 0xd8),
    RGBColor(0xdd, 0x5a, 0x1c),
    RGBColor(0x1f, 0x9d, 0x62),
    RGBColor(0xa0, 0x62, 0xe0),
    RGBColor(0xc2, 0x96, 0x00),
    RGBColor(0xdc, 0x4a, 0x94),
    RGBColor(0x14, 0xa3, 0xb4),
    RGBColor(0x8a, 0x5a, 0x44),
];
/// The lengths of a dash and of a gap. With five of these and eight marks, no
/// two of forty engines share both.
const DASHES: [Option<(u32, u32)>; 5] =
    [None, Some((9, 4)), Some((2, 3)), Some((16, 4)), Some((5, 6))];
/// A mark's corners, the turn of its first one, and the radii that its corners take in turn.
const MARKS: [(usize, f64, [f64; 2]); 8] = [
    (16, 0.0, [5.0, 5.0]),
    (3, 0.0, [7.0, 7.0]),
    (4, 0.125, [6.0, 6.0]),
    (10, 0.0, [8.0, 3.0]),
    (3, 0.5, [7.0, 7.0]),
    (4, 0.0, [7.0, 7.0]),
    (8, 0.125, [8.0, 2.0]),
    (3, 0.25, [7.0, 7.0]),
];

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) engine: usize,
    /// Whether its lines are thin and its marks hollow.
    pub(super) is_light: bool,
}

impl Pen {
    fn colour(self) -> RGBColor {
        COLOURS[self.engine % COLOURS.len()]
    }

    pub(super) fn line(self, area: &Area<'_>, corners: Vec<Pixel>) -> Drawn {
        let style = self.colour().stroke_width(if self.is_light { 1 } else { 2 });
        match DASHES[self.engine % DASHES.len()] {
            None => area.draw(&PathElement::new(corners, style)),
            Some((dash, gap)) => area.draw(&DashedPathElement::new(corners, dash, gap, style)),
        }
    }

    pub(super) fn mark(self, area: &Area<'_>, (x, y): Pixel) -> Drawn {
        let (count, turn, radii) = MARKS[self.engine % MARKS.len()];
        let corner = |at: usize| {
            let (sin, cos) = (TAU * (turn + at as f64 / count as f64)).sin_cos();
            let radius = radii[at % 2];
            (x + (radius * sin).round() as i32, y - (radius * cos).round() as i32)
        };
        let outline = Vec::from_iter((0..=count).map(corner));
        match self.is_light {
            true => area.draw(&PathElement::new(outline, self.colour())),
            false => area.draw(&Polygon::new(outline, self.colour().mix(0.85))),
        }
    }
}
