//! Reading a TSPLIB file.

use std::iter::Peekable;
use std::str::FromStr;

use super::weights::{LAYOUTS, Layout, Point, WEIGHTS, Weights};
use super::{MAX_CITIES, MAX_DISTANCE, Tsp};
use crate::{Error, text};

type Line<'a> = (usize, &'a str);
type Matrix = Vec<Vec<u32>>;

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

impl FromStr for Tsp {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut file, mut lines) = (File::default(), text::lines(text).peekable());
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
                key => file.read(key, (number, value), &mut lines).map_err(locate)?,
            }
        }
        file.finish()
    }
}

/// What has been read so far.
#[derive(Default)]
struct File {
    cities: Option<usize>,
    weights: Option<Weights>,
    layout: Option<Option<Layout>>,
    /// Each city's place, and its line.
    points: Option<Vec<(Point, usize)>>,
    matrix: Option<Matrix>,
}

impl File {
    fn read<'a>(
        &mut self,
        key: Key,
        (number, value): Line<'a>,
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    ) -> Result<(), Error> {
        // Only the first word counts: some files add a remark, as in `TSP (M.~Hofmeister)`.
        let word = text::fields(value).next().unwrap_or_default();
        let is_data = |(_, line): &Line| !line.starts_with(char::is_alphabetic);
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
            Key::Coordinates => set_once(&mut self.points, read_points(section, cities?)?),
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

    fn finish(self) -> Result<Tsp, Error> {
        let missing = |key| Error::invalid(format!("there is no {key}"));
        let cities = self.cities.ok_or_else(|| missing("DIMENSION"))?;
        let matrix = match (self.weights.ok_or_else(|| missing("EDGE_WEIGHT_TYPE"))?, self.matrix) {
            (Weights::Explicit, matrix) => matrix.ok_or_else(|| missing("EDGE_WEIGHT_SECTION"))?,
            (Weights::Measured(_), Some(_)) => {
                let cause = "there is an EDGE_WEIGHT_SECTION, but the weights are not EXPLICIT";
                return Err(Error::invalid(cause));
            }
            (Weights::Measured(metric), None) => {
                let points = self.points.ok_or_else(|| missing("NODE_COORD_SECTION"))?;
                let row = |&(from, _): &(Point, usize)| {
                    let measure = |&(to, line)| metric.distance(from, to).map_err(|e| e.at(line));
                    points.iter().map(measure).collect()
                };
                points.iter().map(row).collect::<Result<Matrix, Error>>()?
            }
        };
        Tsp::new(cities, |from, to| matrix[from - 1][to - 1])
    }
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
) -> Result<Vec<(Point, usize)>, Error> {
    let mut points = vec![None; cities];
    for (number, line) in section {
        let (city, point) = read_point(line, cities).map_err(|error| error.at(number))?;
        if points[city].replace((point, number)).is_some() {
            return Err(Error::invalid(format!("city {} appears twice", city + 1)).at(number));
        }
    }
    let absent = |city| Error::invalid(format!("the section has no city {city} of {cities}"));
    (1..).zip(points).map(|(city, point)| point.ok_or_else(|| absent(city))).collect()
}

fn read_point(line: &str, cities: usize) -> Result<(usize, Point), Error> {
    let mut fields = text::fields(line);
    let city = text::ordinal(fields.next(), "a city's number", cities)?;
    let point = [text::real(fields.next(), "its x")?, text::real(fields.next(), "its y")?];
    text::no_more(fields.next())?;
    Ok((city, point))
}

fn read_matrix<'a>(
    section: impl Iterator<Item = Line<'a>>,
    cities: usize,
    layout: Layout,
) -> Result<Matrix, Error> {
    let wanted = layout.entries(cities).count();
    let mut fields =
        section.flat_map(|(number, line)| text::fields(line).map(move |field| (number, field)));
    let mut matrix = vec![vec![0; cities]; cities];
    for (found, (row, column)) in layout.entries(cities).enumerate() {
        let (number, field) = fields.next().ok_or_else(|| {
            Error::invalid(format!("the section has {found} weights, but needs {wanted}"))
        })?;
        let weight = read_weight(field, row == column).map_err(|error| error.at(number))?;
        matrix[row][column] = weight;
        if layout != Layout::Full {
            matrix[column][row] = weight;
        }
    }
    if let Some((number, _)) = fields.next() {
        let cause = format!("there are more weights than the {wanted} that the section needs");
        return Err(Error::invalid(cause).at(number));
    }
    Ok(matrix)
}

fn read_weight(field: &str, is_on_diagonal: bool) -> Result<u32, Error> {
    let weight = text::real(Some(field), "a weight")?;
    if is_on_diagonal {
        // No tour uses it, and files put anything there.
        Ok(0)
    } else if weight < 0.0 || weight.fract() != 0.0 {
        Err(text::expected("a whole weight that is not negative", Some(field)))
    } else if weight > f64::from(MAX_DISTANCE) {
        Err(Error::limit("a weight", text::quote(field), MAX_DISTANCE))
    } else {
        Ok(weight as u32)
    }
}
