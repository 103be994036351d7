//! Cities in a table: a matrix of distances, or a row of coordinates each.

use input::{Column, Decimal, Error, Header, Numbers, Role, Row, Table, is_infinite, is_number};

use super::roads::{MAX_CITIES, Roads};
use crate::{rounding, text};

const X: Role = Role::named(&["x", "xcoord", "xcoordinate", "easting"]);
const Y: Role = Role::named(&["y", "ycoord", "ycoordinate", "northing"]);
const Z: Role = Role::named(&["z", "zcoord", "zcoordinate"]);
const LATITUDE: Role = Role::named(&["latitude", "lat"]);
const LONGITUDE: Role = Role::named(&["longitude", "lon", "lng", "long"]);

/// The mean radius, in kilometres.
const EARTH: f64 = 6371.0088;

pub(super) fn read(text: &str, columns: &[Column]) -> Result<Roads, Error> {
    let mut table = Table::new(text);
    let is_count = |row: &Row<'_>| row.cells().len() == 1 && row.filled().all(is_number);
    let count = table.peek(1).pop().filter(is_count);
    if count.is_some() {
        table.next();
    }
    // The cities of a matrix may be called x and y.
    let is_labelled = Matrix::find(&table.peek(MAX_CITIES + 2))
        .is_some_and(|matrix| matrix.header.is_some() && matrix.first == 1);
    let has_axes = |header: &Header| {
        let has_both = |axes: &[Role; 2]| axes.iter().all(|axis| header.has(axis));
        !is_labelled && [[X, Y], [LATITUDE, LONGITUDE]].iter().any(has_both)
    };
    let (header, chosen) = table.choose(columns, has_axes)?;
    let mut numbers = table.numbers();
    let rows = table.take(MAX_CITIES + 2).collect::<Result<Vec<_>, _>>()?;
    if rows.len() > MAX_CITIES + 1 {
        return Err(Error::limit(
            "the number of cities",
            format!("at least {}", rows.len() - 1),
            MAX_CITIES,
        ));
    } else if let Some(total) = rows.last().filter(|row| row.is_total()) {
        return Err(Error::invalid("this row looks like a total, not a city").at(total.line()));
    }
    let roads = match (&header, Matrix::find(&rows).filter(|_| chosen.is_empty())) {
        (None, Some(matrix)) => matrix.read(&mut numbers)?,
        _ => read_places(header, &rows, chosen, &mut numbers)?,
    };
    numbers.finish()?;
    match count {
        Some(row) if row.get(0).and_then(|count| count.parse().ok()) != Some(roads.cities()) => {
            let what = format!("the count of the {} cities that follow", roads.cities());
            Err(Error::expected(&what, row.get(0)).at(row.line()))
        }
        _ => Ok(roads),
    }
}

/// A square of numbers, perhaps with the cities' names above it and to its left.
struct Matrix<'r, 'a> {
    header: Option<&'r Row<'a>>,
    rows: &'r [Row<'a>],
    /// The column of the first distance.
    first: usize,
}

impl<'r, 'a> Matrix<'r, 'a> {
    fn find(all: &'r [Row<'a>]) -> Option<Self> {
        let (top, below) = all.split_first()?;
        let shapes = [(Some(top), below, 1), (Some(top), below, 0), (None, all, 0), (None, all, 1)];
        let mut shapes =
            shapes.into_iter().map(|(header, rows, first)| Self { header, rows, first });
        shapes.find(Self::fits)
    }

    fn fits(&self) -> bool {
        let (side, first) = (self.rows.len(), self.first);
        // The last cell of the diagonal may be empty.
        let is_row = |(at, row): (usize, &Row<'_>)| {
            row.cells().len() == first + side || (at + 1 == side && row.cells().len() == first + at)
        };
        if side == 0 || !self.rows.iter().enumerate().all(is_row) {
            return false;
        }
        let labels = || self.rows.iter().map(|row| row.get(0).unwrap_or(""));
        let diagonal = |at: usize| self.rows[at].get(first + at);
        let is_idle = |cell: Option<&str>| {
            cell.is_none_or(|cell| cell.parse() == Ok(0.0) || !is_number(cell) || is_infinite(cell))
        };
        // Other squares of numbers may be coordinates and the like.
        let is_uniform = side > 2 && (1..side).all(|at| diagonal(at) == diagonal(0));
        let is_square = (0..side).all(|at| is_idle(diagonal(at)))
            || (is_uniform && !text::counts_rows(labels().map(Some)));
        let is_flat = side == 2 && (0..2).any(|at| is_idle(self.rows[at].get(first + 1 - at)));
        match (self.header.map(Row::cells), first) {
            (Some(names), 1) => {
                let (corner, names) = names.split_at(names.len().saturating_sub(side));
                !corner.iter().any(|cell| is_number(cell))
                    && names.iter().map(|name| &**name).eq(labels())
            }
            (Some(names), _) => {
                is_square && names.len() == side && !names.iter().any(|name| is_number(name))
            }
            (None, 1) => is_square && !is_flat && !labels().any(is_number),
            (None, _) => is_square && !is_flat && labels().skip(1).all(is_number),
        }
    }

    fn read(&self, numbers: &mut Numbers) -> Result<Roads, Error> {
        let mut matrix = vec![Vec::new(); self.rows.len()];
        for (from, row) in self.rows.iter().enumerate() {
            for to in 0..self.rows.len() {
                matrix[from].push(match row.get(self.first + to) {
                    // No tour uses it, and files put anything there.
                    _ if from == to => Some(Decimal::default()),
                    Some(cell) if is_infinite(cell) => None,
                    cell => Some(numbers.amount(cell, "a distance", row.line())?),
                });
            }
        }
        let mut roads = Roads::rounded(&matrix)?;
        roads.names = match (self.first, self.header) {
            (0, Some(header)) => header.filled().map(String::from).collect(),
            _ => names(self.rows, 0..self.first),
        };
        Ok(roads)
    }
}

/// The first of `columns` that has words, and another in each row.
fn names(rows: &[Row<'_>], mut columns: impl Iterator<Item = usize>) -> Vec<String> {
    let words = |column| {
        let cells = rows.iter().map(|row| row.get(column).filter(|cell| !is_number(cell)));
        let cells: Vec<String> = cells.map(|cell| cell.map(String::from)).collect::<Option<_>>()?;
        (0..cells.len()).all(|at| !cells[..at].contains(&cells[at])).then_some(cells)
    };
    columns.find_map(words).unwrap_or_default()
}

fn read_places(
    header: Option<Header>,
    mut rows: &[Row<'_>],
    chosen: Vec<usize>,
    numbers: &mut Numbers,
) -> Result<Roads, Error> {
    let is_header = |row: &&Row<'_>| !chosen.is_empty() && !row.filled().any(is_number);
    let header = header.or_else(|| {
        let header = Header::of(rows.first().filter(is_header)?);
        rows = &rows[1..];
        Some(header)
    });
    let first = rows.first().ok_or_else(|| Error::invalid("there is no city"))?;
    let axes = match &header {
        _ if !chosen.is_empty() => chosen,
        Some(header) if header.has(&X) && header.has(&Y) => {
            let axes = [X, Y, Z].into_iter().filter(|axis| header.has(axis));
            axes.map(|axis| header.column_of(&axis)).collect::<Result<_, _>>()?
        }
        Some(header) => vec![header.column_of(&LATITUDE)?, header.column_of(&LONGITUDE)?],
        None => bare_axes(rows)?,
    };
    let holding =
        |role| axes.iter().position(|&at| header.as_ref().is_some_and(|h| h.mentions(at, role)));
    let degrees = holding(&LATITUDE).zip(holding(&LONGITUDE));

    let width = header.as_ref().map_or(first.cells().len(), |header| header.headings().len());
    let mut points = Vec::new();
    for row in rows {
        text::no_more(row.cells().get(width).map(|cell| &**cell))
            .map_err(|error| error.at(row.line()))?;
        let read =
            |&axis: &usize| Ok(numbers.read(row.get(axis), "a coordinate", row.line())?.to_f64());
        let point = axes.iter().map(read).collect::<Result<Vec<f64>, Error>>()?;
        points.push(match degrees {
            Some((north, _)) if point[north].abs() > 90.0 => {
                return Err(Error::expected("a latitude", row.get(axes[north])).at(row.line()));
            }
            Some((north, east)) => on_the_globe(point[north], point[east]),
            None => point,
        });
    }
    let distance = |from: &[f64], to: &[f64]| {
        let line = from.iter().zip(to).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt();
        let length =
            if degrees.is_some() { 2.0 * EARTH * (line / 2.0).min(1.0).asin() } else { line };
        Some(rounding::measured(length))
    };
    let matrix = points.iter().map(|from| points.iter().map(|to| distance(from, to)).collect());
    let mut roads = Roads::rounded(&Vec::from_iter(matrix))?;
    roads.names = names(rows, 0..width);
    let labels =
        (0..width).filter(|&at| roads.name(1).is_some_and(|name| first.get(at) == Some(name)));
    let used = Vec::from_iter(labels.take(1).chain(axes));
    roads.notes.extend(header.and_then(|header| header.note_on_unused(&used)));
    roads.notes.extend(degrees.map(|_| "distances are kilometres along great circles".into()));
    Ok(roads)
}

/// The only two columns of numbers, but for a first one that counts the rows.
fn bare_axes(rows: &[Row<'_>]) -> Result<Vec<usize>, Error> {
    let width = rows[0].cells().len();
    let axes = Vec::from_iter((0..width).filter(|&at| rows[0].get(at).is_some_and(is_number)));
    match axes[..] {
        [_, _] => Ok(axes),
        [first, x, y] if text::counts_rows(rows.iter().map(|row| row.get(first))) => Ok(vec![x, y]),
        _ => {
            let cause =
                "this is no square matrix, and it is unclear which two columns are coordinates";
            Err(Error::columns(cause).at(rows[0].line()))
        }
    }
}

/// The point on a sphere of radius 1.
fn on_the_globe(latitude: f64, longitude: f64) -> Vec<f64> {
    let [(up, out), (east, ahead)] =
        [latitude, longitude].map(|angle| angle.to_radians().sin_cos());
    vec![out * ahead, out * east, up]
}
