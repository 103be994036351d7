//! The ways in which TSPLIB gives distances, as Reinelt's TSPLIB95 defines them.

use super::roads::MAX_DISTANCE;
use crate::Error;

pub(super) type Point = [f64; 3];

/// An `EDGE_WEIGHT_TYPE`.
#[derive(Clone, Copy)]
pub(super) enum Weights {
    Explicit,
    /// With the number of coordinates.
    Measured(Metric, usize),
}

#[derive(Clone, Copy)]
pub(super) enum Metric {
    Rounded,
    RoundedUp,
    Manhattan,
    Maximum,
    PseudoEuclidean,
    Geographic,
}

pub(super) const WEIGHTS: [(&str, Weights); 10] = [
    ("EXPLICIT", Weights::Explicit),
    ("EUC_2D", Weights::Measured(Metric::Rounded, 2)),
    ("EUC_3D", Weights::Measured(Metric::Rounded, 3)),
    ("MAN_2D", Weights::Measured(Metric::Manhattan, 2)),
    ("MAN_3D", Weights::Measured(Metric::Manhattan, 3)),
    ("MAX_2D", Weights::Measured(Metric::Maximum, 2)),
    ("MAX_3D", Weights::Measured(Metric::Maximum, 3)),
    ("CEIL_2D", Weights::Measured(Metric::RoundedUp, 2)),
    ("ATT", Weights::Measured(Metric::PseudoEuclidean, 2)),
    ("GEO", Weights::Measured(Metric::Geographic, 2)),
];

impl Metric {
    pub(super) fn distance(self, a: Point, b: Point) -> Result<u32, Error> {
        let [x, y, z] = [0, 1, 2].map(|axis| (a[axis] - b[axis]).abs());
        let squared = x * x + y * y + z * z;
        let distance = match self {
            Self::Rounded => squared.sqrt().round(),
            Self::RoundedUp => squared.sqrt().ceil(),
            Self::Manhattan => (x + y + z).round(),
            Self::Maximum => x.max(y).max(z).round(),
            Self::PseudoEuclidean => (squared / 10.0).sqrt().ceil(),
            Self::Geographic => kilometres(a.map(radians), b.map(radians)),
        };
        if distance <= f64::from(MAX_DISTANCE) {
            Ok(distance as u32)
        } else {
            Err(Error::limit("a distance", format_args!("{distance:e}"), MAX_DISTANCE))
        }
    }
}

/// Converts degrees and minutes, written as `DDD.MM`.
fn radians(angle: f64) -> f64 {
    #[expect(clippy::approx_constant, reason = "the published optima depend on this value")]
    const PI: f64 = 3.141592;
    PI * (angle.trunc() + 5.0 * angle.fract() / 3.0) / 180.0
}

fn kilometres([latitude_a, longitude_a, _]: Point, [latitude_b, longitude_b, _]: Point) -> f64 {
    const EARTH_RADIUS: f64 = 6378.388;
    let across = (longitude_a - longitude_b).cos();
    let (apart, together) = ((latitude_a - latitude_b).cos(), (latitude_a + latitude_b).cos());
    let cosine = 0.5 * ((1.0 + across) * apart - (1.0 - across) * together);
    (EARTH_RADIUS * cosine.clamp(-1.0, 1.0).acos() + 1.0).trunc()
}

/// An `EDGE_WEIGHT_FORMAT`: which entries of the matrix are listed, row by row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Full,
    Upper,
    Lower,
    UpperAndDiagonal,
    LowerAndDiagonal,
}

/// One triangle by columns lists the same weights as the other by rows.
pub(super) const LAYOUTS: [(&str, Option<Layout>); 10] = [
    ("FUNCTION", None),
    ("FULL_MATRIX", Some(Layout::Full)),
    ("UPPER_ROW", Some(Layout::Upper)),
    ("LOWER_ROW", Some(Layout::Lower)),
    ("UPPER_DIAG_ROW", Some(Layout::UpperAndDiagonal)),
    ("LOWER_DIAG_ROW", Some(Layout::LowerAndDiagonal)),
    ("UPPER_COL", Some(Layout::Lower)),
    ("LOWER_COL", Some(Layout::Upper)),
    ("UPPER_DIAG_COL", Some(Layout::LowerAndDiagonal)),
    ("LOWER_DIAG_COL", Some(Layout::UpperAndDiagonal)),
];

impl Layout {
    /// The row and column of each weight, in the order of the file.
    pub(super) fn entries(self, cities: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..cities).flat_map(move |row| {
            let columns = match self {
                Self::Full => 0..cities,
                Self::Upper => row + 1..cities,
                Self::Lower => 0..row,
                Self::UpperAndDiagonal => row..cities,
                Self::LowerAndDiagonal => 0..row + 1,
            };
            columns.map(move |column| (row, column))
        })
    }
}
