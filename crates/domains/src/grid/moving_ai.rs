//! Reading a map of the Moving AI Lab.

use std::str::FromStr;

use super::cell::{Cell, MAX_SIDE};
use super::map::{Map, Terrain};
use crate::{Error, text};

impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read(text, |_, _| {}).map(|(width, terrain)| Self::new(width, terrain))
    }
}

pub(super) fn is_declared(text: &str) -> bool {
    let key = input::lines(text).next().and_then(|(_, line)| text::fields(line).next());
    key.is_some_and(|key| ["type", "height", "width"].iter().any(|k| key.eq_ignore_ascii_case(k)))
}

/// The width and the cells. It calls `mark` with each cell's letter.
pub(super) fn read(
    text: &str,
    mut mark: impl FnMut(Cell, char),
) -> Result<(usize, Vec<Terrain>), Error> {
    let mut lines = input::untrimmed_lines(text).filter(|(_, line)| !line.trim().is_empty());
    let mut header = Header::default();
    let (mut last_line, (width, height)) = loop {
        let (number, line) = lines.next().ok_or_else(|| Error::expected("the line `map`", None))?;
        if let Some(size) = header.read(line.trim()).map_err(|error| error.at(number))? {
            break (number, size);
        }
    };

    // It grows with the rows that are there, whatever the header claims.
    let mut terrain = Vec::new();
    for (y, (number, line)) in lines.enumerate() {
        if y == height {
            let cause = format!("there are more rows than the height of {height}");
            return Err(Error::invalid(cause).at(number));
        }
        for (x, symbol) in row(line, width).map_err(|error| error.at(number))?.enumerate() {
            terrain.push(read_terrain(symbol).map_err(|error| error.at(number))?);
            mark(Cell::new(x as u16, y as u16), symbol);
        }
        last_line = number;
    }
    let rows = terrain.len() / width;
    if rows < height {
        let cause = format!("the map ends after {rows} rows, but its height is {height}");
        return Err(Error::invalid(cause).at(last_line));
    }
    Ok((width, terrain))
}

#[derive(Default)]
struct Header {
    width: Option<usize>,
    height: Option<usize>,
}

impl Header {
    /// Takes in one line, and gives the width and the height if it is the last.
    fn read(&mut self, line: &str) -> Result<Option<(usize, usize)>, Error> {
        let mut fields = text::fields(line);
        let is_key = |key: &&str| key.len() <= "height".len();
        let key = fields.next().filter(is_key).unwrap_or_default();
        let mut size = None;
        match key.to_ascii_lowercase().as_str() {
            "type" => text::choice(fields.next().unwrap_or_default(), "a type", &[("octile", ())])?,
            "width" => self.width = Some(text::count(fields.next(), "the width", MAX_SIDE)?),
            "height" => self.height = Some(text::count(fields.next(), "the height", MAX_SIDE)?),
            "map" => {
                let unsized_map = || Error::invalid("`height` and `width` must come before `map`");
                size = Some(self.width.zip(self.height).ok_or_else(unsized_map)?);
            }
            _ => {
                return Err(Error::expected("`type`, `height`, `width` or `map`", Some(line)));
            }
        }
        text::no_more(fields.next())?;
        Ok(size)
    }
}

/// The letters of a row. Spaces stand between its cells, unless it needs them to have its width.
fn row(line: &str, width: usize) -> Result<impl Iterator<Item = char>, Error> {
    let letters = line.chars().filter(|&letter| !text::is_separator(letter)).count();
    let has_spaces = letters < width && line.contains('#') && line.chars().count() >= width;
    let cells = if has_spaces { line.trim_end().chars().count().max(width) } else { letters };
    if cells != width {
        return Err(Error::invalid(format!("the row has {cells} cells, but the width is {width}")));
    }
    Ok(line.chars().filter(move |&letter| has_spaces || !text::is_separator(letter)).take(width))
}

fn read_terrain(symbol: char) -> Result<Terrain, Error> {
    match symbol.to_ascii_uppercase() {
        '.' | ' ' | 'G' | 'E' => Ok(Terrain::Ground),
        'S' => Ok(Terrain::Swamp),
        'W' => Ok(Terrain::Water),
        'T' => Ok(Terrain::Trees),
        '@' | 'O' | '#' => Ok(Terrain::Wall),
        _ => Err(Error::expected("a terrain (one of .GESWT@O#)", Some(&symbol.to_string()))),
    }
}
