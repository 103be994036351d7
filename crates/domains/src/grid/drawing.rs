//! Maps as people draw them: mazes of letters, and grids of numbers.

use input::{Decimal, Error, Table};

use super::cell::{Cell, MAX_SIDE};
use super::map::Terrain;
use crate::text::check_count;

/// The greatest cost of entering a cell.
const MAX_COST: usize = u16::MAX as usize;

const WALLS: &str = "#█+-|";
const STARTS: &str = "SA";
const GOALS: &str = "EGB";

/// The cells that have been read so far.
#[derive(Default)]
pub(super) struct Cells {
    pub(super) width: usize,
    pub(super) terrain: Vec<Terrain>,
    /// The number in each cell, if any has one.
    pub(super) numbers: Vec<Option<u16>>,
    pub(super) marks: [Vec<Cell>; 2],
    pub(super) note: Option<&'static str>,
}

impl Cells {
    /// Reads the rows, perhaps below a line with their size.
    pub(super) fn read(&mut self, text: &str) -> Result<(), Error> {
        let lines = || input::untrimmed_lines(text).filter(|(_, line)| !line.starts_with("```"));
        let first = lines().find(|(_, line)| !line.trim().is_empty());
        let (line, first) = first.ok_or_else(|| Error::expected("a map", None))?;
        // Where open cells are spaces, a whole row may be.
        let is_blank = !text.contains(|letter: char| letter == '.' || letter.is_ascii_digit());
        let is_row = |row: &str| !row.trim().is_empty() || (is_blank && row.len() == first.len());
        let drawn = || lines().filter(|(_, row)| is_row(row));
        let size: Option<Vec<usize>> =
            crate::text::fields(first).take(3).map(|n| n.parse().ok()).collect();
        // A first row of numbers is like the second, and a size is not.
        let shape = |row: &str| match crate::text::fields(row).count() {
            1 => (1, row.trim().len()),
            count => (count, 0),
        };
        let is_unlike = drawn().nth(1).is_some_and(|(_, second)| shape(second) != shape(first));
        let size = size.filter(|size| size.len() <= 2 && is_unlike);
        let rows = || drawn().skip(size.iter().len());

        let is_list = |(_, row): (usize, &str)| row.trim().contains([',', ';', '\t', '[']);
        let is_spaced = |(_, row): (usize, &str)| {
            let mut words = row.split_whitespace();
            words.clone().nth(1).is_some()
                && words.all(|word| word.len() == 1 || input::is_number(word))
        };
        // In a drawing, spaces are cells, and rows differ in how many others they have.
        let count = |(_, row): (usize, &str)| row.split_whitespace().count();
        let first_count = rows().next().map(count);
        let is_even = rows().all(|row| Some(count(row)) == first_count);
        let has_digits =
            rows().any(|(_, row)| row.contains(|letter: char| letter.is_ascii_digit()));
        let has_dots = rows().any(|(_, row)| row.contains('.'));
        if rows().any(is_list) || (rows().all(is_spaced) && (has_digits || (is_even && has_dots))) {
            rows()
                .try_for_each(|(line, row)| self.add_listed(row).map_err(|error| error.at(line)))?;
        } else {
            self.add_drawn(&rows, has_digits || has_dots)?;
        }
        check_count("the number of cells", self.terrain.len(), usize::MAX)?;
        let (width, height) = (self.width, self.terrain.len() / self.width);
        if size.is_some_and(|size| {
            ![&[height][..], &[height, width], &[width, height]].contains(&&size[..])
        }) {
            let cause =
                format!("this is neither a row nor the size of the {height} rows of {width} cells");
            return Err(Error::invalid(cause).at(line));
        }
        Ok(())
    }

    /// Adds a line whose cells are apart. Brackets may make several rows of it.
    fn add_listed(&mut self, line: &str) -> Result<(), Error> {
        let line = line.split_once('=').map_or(line, |(_, list)| list);
        for row in line.split(']').map(|row| row.rsplit('[').next().unwrap_or(row)) {
            let separator = b",;\t".iter().find(|&&mark| row.trim().as_bytes().contains(&mark));
            // A table would take a wall for a comment.
            let row = row.trim().replace('#', "█").replace('\'', "\"");
            let Some(row) = Table::separated_by(&row, *separator.unwrap_or(&b' ')).next() else {
                continue;
            };
            let row = row?;
            match row.cells() {
                [word] if word.len() > 1 && line.contains('[') && word.parse::<u16>().is_err() => {
                    let letters = Vec::from_iter(word.chars().map(String::from));
                    self.add_row(letters.len(), letters.iter().map(String::as_str))?;
                }
                cells => self.add_row(cells.len(), cells.iter().map(|cell| &**cell))?,
            }
        }
        Ok(())
    }

    /// Adds rows with a letter for each cell. If open cells are spaces, an editor may have cut them
    /// from the end of a row; if they `are_shown`, a short row is a fault.
    fn add_drawn<'a, R: Iterator<Item = (usize, &'a str)>>(
        &mut self,
        rows: &dyn Fn() -> R,
        are_shown: bool,
    ) -> Result<(), Error> {
        // A margin is no corridor, but the spaces along an uneven edge are cells.
        let margins = |(_, row): (usize, &str)| {
            (row.len() - row.trim_start().len(), row.trim_end().chars().count())
        };
        let first = rows().next().map(margins);
        let is_even = are_shown || rows().all(|row| Some(margins(row)) == first);
        let bare = |row: &'a str| if is_even { row.trim() } else { row };
        let widest = rows().map(|(_, row)| bare(row).chars().count()).max().unwrap_or(0);
        for (line, row) in rows().map(|(line, row)| (line, bare(row))) {
            let missing = if are_shown { 0 } else { widest - row.chars().count() };
            if missing > 0 {
                self.note = Some("some rows are short, and are taken to end in open cells");
            }
            let letters = row.char_indices().map(|(at, letter)| &row[at..at + letter.len_utf8()]);
            let cells = letters.chain(std::iter::repeat_n(" ", missing));
            self.add_row(row.chars().count() + missing, cells).map_err(|error| error.at(line))?;
        }
        Ok(())
    }

    fn add_row<'a>(
        &mut self,
        width: usize,
        cells: impl Iterator<Item = &'a str>,
    ) -> Result<(), Error> {
        if self.terrain.is_empty() {
            self.width = check_count("the width", width, MAX_SIDE)?;
        } else if width != self.width {
            let cause = format!("the row has {width} cells, but the first has {}", self.width);
            return Err(Error::invalid(cause));
        }
        let y = check_count("the height", self.terrain.len() / width + 1, MAX_SIDE)? - 1;
        for (x, cell) in cells.enumerate() {
            let symbol = cell.parse().unwrap_or('0').to_ascii_uppercase();
            let is_open = |symbols: &&str| symbols.contains(symbol);
            if cell.starts_with(|first: char| first.is_ascii_digit()) {
                // NumPy saves 1 as `1.000000000000000000e+00`.
                let plain = (cell.len() > 1)
                    .then(|| cell.parse::<Decimal>().ok())
                    .flatten()
                    .map(|n| n.to_string());
                let number = crate::text::natural(
                    plain.as_deref().or(Some(cell)),
                    "a whole cost",
                    MAX_COST,
                )?;
                self.numbers.resize(self.terrain.len(), None);
                self.numbers.push(Some(number as u16));
            } else if !WALLS.contains(symbol) && ![". ", STARTS, GOALS].iter().any(is_open) {
                let what = "a wall (#), an open cell (. or a space), S, E, G or a number";
                return Err(Error::expected(what, Some(cell)));
            }
            self.mark(Cell::new(x as u16, y as u16), symbol);
            self.terrain.push(if WALLS.contains(symbol) { Terrain::Wall } else { Terrain::Ground });
        }
        Ok(())
    }

    pub(super) fn mark(&mut self, cell: Cell, symbol: char) {
        for (marks, symbols) in self.marks.iter_mut().zip([STARTS, GOALS]) {
            if symbol.is_ascii_uppercase() && marks.len() < 2 && symbols.contains(symbol) {
                marks.push(cell);
            }
        }
    }
}
