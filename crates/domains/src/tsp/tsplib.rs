//! Reading a TSPLIB file.

use std::iter::Peekable;

use input::{Decimal, Numbers};

use super::roads::{MAX_CITIES, MAX_DISTANCE, Roads};
use super::weights::{LAYOUTS, Layout, Metric, Point, WEIGHTS, Weights};
use crate::{Error, rounding, text};

/// The distances as they were written, or `None` for a missing road.
type Matrix = Vec<Vec<Option<Decimal>>>;

type Line<'a> = (usize, &'a str);

/// Where a city is, by how many coordinates, and on which line.
#[derive(Clone, Copy)]
struct Place {
    point: Point,
    axes: usize,
    line: usize,
}

#[derive(Clone, Copy)]
enum Key {
    Type,
    Dimension,
    WeightType,
    WeightFormat,
    Coordinates,
    Matrix,
    Display,
    Remark,
    End,
}

/// Any other key, such as `FIXED_EDGES_SECTION`, may change the problem and so is refused.
const KEYS: [(&str, Key); 12] = [
    ("NAME", Key::Remark),
    ("COMMENT", Key::Remark),
    ("TYPE", Key::Type),
    ("DIMENSION", Key::Dimension),
    ("EDGE_WEIGHT_TYPE", Key::WeightType),
    ("EDGE_WEIGHT_FORMAT", Key::WeightFormat),
    ("NODE_COORD_TYPE", Key::Remark),
    ("DISPLAY_DATA_TYPE", Key::Remark),
    ("NODE_COORD_SECTION", Key::Coordinates),
    ("EDGE_WEIGHT_SECTION", Key::Matrix),
    ("DISPLAY_DATA_SECTION", Key::Display),
    ("EOF", Key::End),
];

/// Whether one of the first lines has a keyword that a table's header would not.
pub(super) fn is_declared(text: &str) -> bool {
    let is_key = |line: &str| {
        let (key, _) = line.split_once([':', ' ', '\t']).unwrap_or((line, ""));
        ["DIMENSION", "EDGE_WEIGHT_TYPE", "NODE_COORD_SECTION"]
            .iter()
            .any(|k| key.eq_ignore_ascii_case(k))
    };
    input::lines(text).take(100).any(|(_, line)| is_key(line))
}

pub(super) fn read(text: &str) -> Result<Roads, Error> {
    File::default().parse(text)
}

/// What has been read so far.
#[derive(Default)]
struct File {
    cities: Option<usize>,
    weights: Option<Weights>,
    layout: Option<Option<Layout>>,
    places: Option<Vec<Place>>,
    matrix: Option<Matrix>,
}

impl File {
    fn parse(mut self, text: &str) -> Result<Roads, Error> {
        let mut lines = input::lines(text).peekable();
        while let Some((number, line)) = lines.next() {
            // A fault within a section has its own line already.
            let locate = |error: Error| {
                let line = error.line().unwrap_or(number);
                error.at(line)
            };
            let is_gap = |letter: char| letter == ':' || letter.is_whitespace();
            let (key, value) = line.split_once(is_gap).unwrap_or((line, ""));
            let value = value.trim_start_matches(is_gap);
            match text::choice(key, "a keyword", &KEYS).map_err(locate)? {
                Key::End => break,
                key => self.read(key, (number, value), &mut lines).map_err(locate)?,
            }
        }
        self.finish()
    }

    fn read<'a>(
        &mut self,
        key: Key,
        (number, value): Line<'a>,
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    ) -> Result<(), Error> {
        // Only the first word counts: some files add a remark, as in `TSP (M.~Hofmeister)`.
        let word = text::fields(value).next().unwrap_or_default();
        let is_data = |(_, line): &Line| {
            !line.starts_with(char::is_alphabetic)
                || text::fields(line).next().is_some_and(input::is_infinite)
        };
        let beside_key = (!value.is_empty()).then_some((number, value));
        let section = beside_key.into_iter().chain(std::iter::from_fn(|| lines.next_if(is_data)));
        let comes_first = |key| Error::invalid(format!("{key} must come before this section"));
        let cities = self.cities.ok_or_else(|| comes_first("DIMENSION"));
        match key {
            Key::Type => text::choice(word, "a TYPE", &[("TSP", ()), ("ATSP", ())]),
            Key::Dimension => {
                set_once(&mut self.cities, text::count(Some(value), "the DIMENSION", MAX_CITIES)?)
            }
            Key::WeightType => {
                set_once(&mut self.weights, text::choice(word, "an EDGE_WEIGHT_TYPE", &WEIGHTS)?)
            }
            Key::WeightFormat => {
                set_once(&mut self.layout, text::choice(word, "an EDGE_WEIGHT_FORMAT", &LAYOUTS)?)
            }
            Key::Coordinates => set_once(&mut self.places, read_points(section, cities?)?),
            Key::Matrix => {
                let layout = self.layout.flatten();
                let layout = layout.ok_or_else(|| comes_first("a matrix's EDGE_WEIGHT_FORMAT"))?;
                set_once(&mut self.matrix, read_matrix(section, cities?, layout)?)
            }
            Key::Display => {
                section.for_each(drop);
                Ok(())
            }
            Key::Remark | Key::End => Ok(()),
        }
    }

    fn finish(self) -> Result<Roads, Error> {
        let missing = |key| Error::invalid(format!("there is no {key}"));
        self.cities.ok_or_else(|| missing("DIMENSION"))?;
        match (self.weights.ok_or_else(|| missing("EDGE_WEIGHT_TYPE"))?, self.matrix) {
            (Weights::Explicit, matrix) => {
                Roads::rounded(&matrix.ok_or_else(|| missing("EDGE_WEIGHT_SECTION"))?)
            }
            (Weights::Measured(..), Some(_)) => {
                let cause = "there is an EDGE_WEIGHT_SECTION, but the weights are not EXPLICIT";
                Err(Error::invalid(cause))
            }
            (Weights::Measured(metric, axes), None) => {
                let places = self.places.ok_or_else(|| missing("NODE_COORD_SECTION"))?;
                measure(&places, metric, axes)
            }
        }
    }
}

fn measure(places: &[Place], metric: Metric, axes: usize) -> Result<Roads, Error> {
    if let Some(odd) = places.iter().find(|place| place.axes != axes) {
        let cause =
            format!("the EDGE_WEIGHT_TYPE needs {axes} coordinates, but there are {}", odd.axes);
        return Err(Error::invalid(cause).at(odd.line));
    }
    let (mut distances, mut note) = (Vec::new(), None);
    for (a, from) in (1..).zip(places) {
        for (b, to) in (1..).zip(places) {
            let distance =
                metric.distance(from.point, to.point).map_err(|error| error.at(to.line))?;
            if distance == 0 && from.point != to.point && note.is_none() {
                note = Some(format!(
                    "TSPLIB rounds each distance to a whole number, which puts cities {a} and {b} \
                     at 0 from each other; scale the coordinates up to tell them apart"
                ));
            }
            distances.push(distance);
        }
    }
    let distance = |from: usize, to: usize| Some(distances[(from - 1) * places.len() + to - 1]);
    let mut roads = Roads::new(places.len(), distance)?;
    roads.notes.extend(note);
    Ok(roads)
}

fn read_matrix<'a>(
    section: impl Iterator<Item = Line<'a>>,
    cities: usize,
    layout: Layout,
) -> Result<Matrix, Error> {
    let (wanted, mut numbers) = (layout.entries(cities).count(), Numbers::default());
    let mut fields =
        section.flat_map(|(number, line)| text::fields(line).map(move |field| (number, field)));
    let mut matrix = vec![vec![Some(Decimal::default()); cities]; cities];
    for (found, (row, column)) in layout.entries(cities).enumerate() {
        let (number, field) = fields.next().ok_or_else(|| {
            Error::invalid(format!("the section has {found} weights, but needs {wanted}"))
        })?;
        // No tour uses the diagonal, and files put any number there.
        if row == column && input::is_number(field) {
            continue;
        }
        let weight =
            (!input::is_infinite(field)).then(|| numbers.amount(Some(field), "a weight", number));
        matrix[row][column] = weight.transpose()?;
        if matrix[row][column]
            .is_some_and(|weight| rounding::units(weight, 0) > MAX_DISTANCE.into())
        {
            return Err(Error::limit("a weight", input::quote(field), MAX_DISTANCE).at(number));
        } else if layout != Layout::Full {
            matrix[column][row] = matrix[row][column];
        }
    }
    if let Some((number, _)) = fields.next() {
        let cause = format!("there are more weights than the {wanted} that the section needs");
        return Err(Error::invalid(cause).at(number));
    }
    Ok(matrix)
}

fn set_once<T>(field: &mut Option<T>, value: T) -> Result<(), Error> {
    match field.replace(value) {
        Some(_) => Err(Error::invalid("this keyword appears twice")),
        None => Ok(()),
    }
}

fn read_points<'a>(
    section: impl Iterator<Item = Line<'a>>,
    cities: usize,
) -> Result<Vec<Place>, Error> {
    let mut points = vec![None; cities];
    for (number, line) in section {
        let (city, place) = read_point((number, line), cities).map_err(|error| error.at(number))?;
        if points[city].replace(place).is_some() {
            return Err(Error::invalid(format!("city {} appears twice", city + 1)).at(number));
        }
    }
    let absent = |city| Error::invalid(format!("the section has no city {city} of {cities}"));
    (1..).zip(points).map(|(city, point)| point.ok_or_else(|| absent(city))).collect()
}

fn read_point((number, line): Line<'_>, cities: usize) -> Result<(usize, Place), Error> {
    let mut fields = text::fields(line);
    let city = text::ordinal(fields.next(), "a city's number", cities)?;
    let (x, y) = (text::real(fields.next(), "its x")?, text::real(fields.next(), "its y")?);
    let z =
        fields.next().map(|z| text::real(Some(z), "its z or the end of the line")).transpose()?;
    text::no_more(fields.next())?;
    let axes = 2 + usize::from(z.is_some());
    Ok((city, Place { point: [x, y, z.unwrap_or(0.0)], axes, line: number }))
}
