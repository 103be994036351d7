//! Matrix Market's coordinate format, in which the entry in row `i` and column `j` is an arc.

use input::{Decimal, Error, Table};

use crate::network::arcs::Arcs;
use crate::network::graph::{MAX_ARCS, MAX_NODES, Network};
use crate::text;

#[derive(Clone, Copy)]
enum Symmetry {
    General,
    Symmetric,
    Skew,
}

const SYMMETRIES: [(&str, Symmetry); 3] = [
    ("general", Symmetry::General),
    ("symmetric", Symmetry::Symmetric),
    ("skew-symmetric", Symmetry::Skew),
];

/// Whether entries of each type have a value.
const FIELDS: [(&str, bool); 4] =
    [("real", true), ("double", true), ("integer", true), ("pattern", false)];

pub(in crate::network) fn is_declared(text: &str) -> bool {
    banner(text).is_some()
}

/// The first line's number, and its words after the format's name.
fn banner(text: &str) -> Option<(usize, impl Iterator<Item = &str>)> {
    let (number, line) = input::lines(text).next()?;
    let mut words = line.strip_prefix('%')?.trim_start_matches('%').split_whitespace();
    words.next()?.eq_ignore_ascii_case("MatrixMarket").then_some((number, words))
}

fn read_banner(text: &str) -> Result<(bool, Symmetry), Error> {
    let (line, mut words) = banner(text).ok_or_else(|| Error::expected("a banner", None))?;
    let mut next = || words.next().unwrap_or_default();
    let mut read = || {
        text::choice(next(), "a Matrix Market object", &[("matrix", ())])?;
        text::choice(next(), "a Matrix Market format", &[("coordinate", ())])?;
        let has_values = text::choice(next(), "a Matrix Market field", &FIELDS)?;
        Ok((has_values, text::choice(next(), "a Matrix Market symmetry", &SYMMETRIES)?))
    };
    read().map_err(|error: Error| error.at(line))
}

pub(in crate::network) fn read(text: &str, places: Option<u32>) -> Result<Network, Error> {
    let (has_values, symmetry) = read_banner(text)?;
    let mut table = Table::separated_by(text, b' ');
    let mut row = table.next().ok_or_else(|| Error::expected("the matrix's size", None))??;
    let size_line = row.line();
    let read_size = || {
        let nodes = text::count(row.get(0), "the number of rows", MAX_NODES)?;
        if text::count(row.get(1), "the number of columns", MAX_NODES)? != nodes {
            return Err(Error::invalid("the matrix is not square, so its graph is bipartite"));
        }
        Ok((nodes, text::natural(row.get(2), "the number of entries", MAX_ARCS)?))
    };
    let (nodes, count) = read_size().map_err(|error| error.at(size_line))?;
    let mut arcs = Arcs::numbered(nodes, count.min(text.len() / "1 1\n".len()), places)?;
    let mut numbers = table.numbers();
    while table.read(&mut row)? {
        let mut add = || {
            let tail = text::ordinal(row.get(0), "a row", nodes)?;
            let head = text::ordinal(row.get(1), "a column", nodes)?;
            text::no_more(row.get(2 + usize::from(has_values)))?;
            let weight = match row.get(2) {
                _ if !has_values => Some(Decimal::new(1, 0)),
                Some(cell) if input::is_infinite(cell) => None,
                cell => Some(numbers.read(cell, "a number as the weight", row.line())?),
            };
            let backward = match symmetry {
                Symmetry::General => None,
                Symmetry::Symmetric => weight,
                Symmetry::Skew => weight.map(|weight| -weight),
            };
            arcs.add_row([tail, head], [weight, backward])
        };
        add().map_err(|error| error.at(row.line()))?;
    }
    if arcs.rows() != count {
        let cause = format!("the size gives {count} entries, but {} follow", arcs.rows());
        return Err(Error::invalid(cause).at(size_line));
    }
    numbers.finish()?;
    arcs.finish()
}
