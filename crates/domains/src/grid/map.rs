//! A map: its file, its terrain, and the moves out of each cell.

use std::fmt;
use std::str::FromStr;

use super::cell::{Cell, Direction, MAX_SIDE};
use crate::{Error, text};

/// What covers a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// `.`, `G` or `E`, which can be walked.
    Ground,
    /// `S`, which can be walked.
    Swamp,
    /// `W`, which leads only to more water.
    Water,
    /// `T`, which blocks.
    Trees,
    /// `@` or `O`, which blocks.
    Wall,
}

impl Terrain {
    /// Whether no path may touch it.
    pub fn is_blocked(self) -> bool {
        matches!(self, Self::Trees | Self::Wall)
    }

    fn leads_to(self, next: Self) -> bool {
        !self.is_blocked() && !next.is_blocked() && (next == Self::Water) == (self == Self::Water)
    }

    fn read(symbol: char) -> Result<Self, Error> {
        match symbol.to_ascii_uppercase() {
            '.' | 'G' | 'E' => Ok(Self::Ground),
            'S' => Ok(Self::Swamp),
            'W' => Ok(Self::Water),
            'T' => Ok(Self::Trees),
            '@' | 'O' => Ok(Self::Wall),
            _ => Err(text::expected("a terrain (one of .GESWT@O)", Some(&symbol.to_string()))),
        }
    }
}

/// A Moving AI map. It parses from the lines `type octile`, `height H`, `width W` and `map`, and
/// then its rows.
///
/// A diagonal step needs both cells beside it to be ones that could be entered as well.
#[derive(Clone, PartialEq, Eq)]
pub struct Map {
    width: u16,
    height: u16,
    terrain: Vec<Terrain>,
    /// For each cell, a bit for each direction that a move leaves in. Every move can be undone.
    exits: Vec<u8>,
}

impl Map {
    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u16 {
        self.height
    }

    /// What covers `cell`, or `None` if it is off the map.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        (cell.x() < self.width && cell.y() < self.height).then(|| self.terrain[self.index(cell)])
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Terrain]> {
        self.terrain.chunks_exact(self.width.into())
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y()) * usize::from(self.width) + usize::from(cell.x())
    }

    #[inline]
    pub(super) fn cell_at(&self, index: usize) -> Cell {
        let (index, width) = (index as u32, u32::from(self.width));
        Cell::new((index % width) as u16, (index / width) as u16)
    }

    #[inline]
    pub(super) fn exits(&self, cell: Cell) -> u8 {
        self.exits.get(self.index(cell)).copied().unwrap_or(0)
    }

    /// The exits of each cell, by its index.
    pub(super) fn all_exits(&self) -> &[u8] {
        &self.exits
    }

    fn new(width: usize, height: usize, terrain: Vec<Terrain>) -> Self {
        let mut map = Self {
            width: width as u16,
            height: height as u16,
            exits: vec![0; terrain.len()],
            terrain,
        };
        for index in 0..map.terrain.len() {
            let cell = map.cell_at(index);
            map.exits[index] = map.find_exits(cell, map.terrain[index]);
        }
        map
    }

    fn find_exits(&self, cell: Cell, here: Terrain) -> u8 {
        let is_open =
            |&way: &Direction| self.terrain(cell.step(way)).is_some_and(|next| here.leads_to(next));
        let open: u8 = Direction::ALL.into_iter().filter(is_open).map(Direction::bit).sum();
        let straight = open & 0xf;
        let clear_corners = straight & (straight >> 1 | straight << 3);
        open & (clear_corners << 4 | 0xf)
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}

impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut lines = text::lines(text);
        let mut header = Header::default();
        let (mut last_line, (width, height)) = loop {
            let (number, line) =
                lines.next().ok_or_else(|| text::expected("the line `map`", None))?;
            if let Some(size) = header.read(line).map_err(|error| error.at(number))? {
                break (number, size);
            }
        };

        // It grows with the rows that are there, whatever the header claims.
        let mut terrain = Vec::new();
        for (number, line) in lines {
            if terrain.len() == width * height {
                let cause = format!("there are more rows than the height of {height}");
                return Err(Error::invalid(cause).at(number));
            }
            read_row(line, width, &mut terrain).map_err(|error| error.at(number))?;
            last_line = number;
        }
        let rows = terrain.len() / width;
        if rows < height {
            let cause = format!("the map ends after {rows} rows, but its height is {height}");
            return Err(Error::invalid(cause).at(last_line));
        }
        Ok(Self::new(width, height, terrain))
    }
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
                return Err(text::expected("`type`, `height`, `width` or `map`", Some(line)));
            }
        }
        text::no_more(fields.next())?;
        Ok(size)
    }
}

fn read_row(line: &str, width: usize, terrain: &mut Vec<Terrain>) -> Result<(), Error> {
    let symbols = || line.chars().filter(|&symbol| !text::is_separator(symbol));
    let cells = symbols().count();
    if cells != width {
        return Err(Error::invalid(format!("the row has {cells} cells, but the width is {width}")));
    }
    for symbol in symbols() {
        terrain.push(Terrain::read(symbol)?);
    }
    Ok(())
}
