//! Scenario files: queries on a map, with their published lengths.

use super::{Cell, MAX_SIDE, Map, Route};
use crate::{Error, text};

/// One query of a scenario file.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    line: usize,
    bucket: usize,
    map_name: String,
    map_size: (usize, usize),
    start: Cell,
    goal: Cell,
    length: f64,
}

/// Reads a `.scen` file: perhaps a `version` line, and then on each line a bucket, a map's name,
/// its width and height, the start's x and y, the goal's x and y, and the length. A size of `0 0`
/// fits any map.
///
/// ```
/// use domains::grid::{Map, parse_scenarios};
///
/// let map: Map = "type octile\nheight 1\nwidth 3\nmap\n...".parse()?;
/// let scenarios = parse_scenarios("version 1\n0 hall.map 3 1 0 0 2 0 2.00")?;
/// assert_eq!(scenarios[0].route(&map)?.goal().to_string(), "2,0");
/// # Ok::<(), domains::Error>(())
/// ```
///
/// # Errors
///
/// At the first line that is malformed, or if the text is empty.
pub fn parse_scenarios(text: &str) -> Result<Vec<Scenario>, Error> {
    let mut lines = input::lines(text).peekable();
    lines.peek().ok_or_else(|| Error::expected(VERSION, None))?;
    let is_header =
        |(_, line): &(usize, &str)| !line.starts_with(|first: char| first.is_ascii_digit());
    if let Some((number, header)) = lines.next_if(is_header) {
        check_version(header).map_err(|error| error.at(number))?;
    }
    lines
        .map(|(number, line)| Scenario::read(number, line).map_err(|error| error.at(number)))
        .collect()
}

const VERSION: &str = "the line `version 1`, or a scenario";

fn check_version(line: &str) -> Result<(), Error> {
    let mut fields = text::fields(line);
    let is_named = fields.next().is_some_and(|key| key.eq_ignore_ascii_case("version"));
    if !is_named || text::real(fields.next(), VERSION) != Ok(1.0) {
        return Err(Error::expected(VERSION, Some(line)));
    }
    text::no_more(fields.next())
}

impl Scenario {
    fn read(line: usize, content: &str) -> Result<Self, Error> {
        let mut fields = text::fields(content);
        let bucket = text::natural(fields.next(), "the bucket", usize::MAX)?;
        // A map's name may hold spaces, so the numbers are counted from the end.
        let [length, goal_y, goal_x, start_y, start_x, height, width] =
            std::array::from_fn(|_| fields.next_back());
        let mut map_name = String::from(fields.next().ok_or_else(|| {
            let count = text::fields(content).count();
            Error::invalid(format!("a scenario has 9 fields, not {count}"))
        })?);
        map_name.extend(fields.flat_map(|word| [" ", word]));
        Ok(Self {
            line,
            bucket,
            map_name,
            map_size: (
                text::natural(width, "the map's width", MAX_SIDE)?,
                text::natural(height, "the map's height", MAX_SIDE)?,
            ),
            start: Cell::read(start_x, start_y)?,
            goal: Cell::read(goal_x, goal_y)?,
            length: text::real(length, "the length")?,
        })
    }

    /// The query as a space on `map`.
    ///
    /// # Errors
    ///
    /// If the scenario is for a map of another size, or an end is off the map.
    pub fn route<'a>(&self, map: &'a Map) -> Result<Route<'a>, Error> {
        let (width, height) = self.map_size;
        if ![(0, 0), (map.width().into(), map.height().into())].contains(&self.map_size) {
            let cause = format!(
                "the scenario is for a map {width} wide and {height} high, not {} and {}",
                map.width(),
                map.height()
            );
            return Err(Error::invalid(cause).at(self.line));
        }
        Route::new(map, self.start, self.goal).map_err(|error| error.at(self.line))
    }

    /// The line that it stands on, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The group of queries of about its length.
    pub fn bucket(&self) -> usize {
        self.bucket
    }

    /// The map's name or path, as its author had it.
    pub fn map_name(&self) -> &str {
        &self.map_name
    }

    /// The cell to begin in.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The cell to reach.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// The published length of a shortest walk, which may be rounded to two decimals.
    pub fn length(&self) -> f64 {
        self.length
    }
}
