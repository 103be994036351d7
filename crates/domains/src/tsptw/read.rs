//! Reading the travel times and the windows of a file.

use std::str::FromStr;

use input::{Decimal, Error, Header, Role, Table, is_number};

use super::space::Tsptw;
use super::times::{MAX_NODES, Times, Written};
use crate::{rounding, text};

/// Solomon's columns after the first, which numbers the nodes.
const COLUMNS: [(Role, usize); 5] = [
    (Role::named(&["x", "xcoord"]), 1),
    (Role::named(&["y", "ycoord"]), 2),
    (Role::named(&["ready", "earliest", "open", "opens"]), 4),
    (Role::named(&["due", "latest", "close", "closes"]), 5),
    (Role::named(&["service"]), 6),
];

/// The number of the row with which Dumas's files end.
const END_MARK: &str = "999";

impl FromStr for Times {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if input::lines(text).take(10).any(|(_, line)| line.starts_with("DIMENSION")) {
            return Err(Error::invalid(
                "this is TSPLIB, whose time windows are not read; save the number of nodes, the \
                 matrix and the windows alone",
            ));
        }
        let mut table = Table::new(text);
        let names_windows =
            |header: &Header| COLUMNS[2..4].iter().all(|(role, _)| header.has(role));
        // A matrix may have such words in a comment.
        let is_matrix =
            table.peek(1).iter().any(|row| row.filled().all(is_number) && row.cells().len() == 1);
        match table.find_header(|header| !is_matrix && names_windows(header)) {
            Some(header) => read_columns(table, &header),
            None => read_matrix(table),
        }
    }
}

/// As [`Times`] does.
impl FromStr for Tsptw {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::with_times(text.parse()?)
    }
}

fn read_matrix(table: Table<'_>) -> Result<Times, Error> {
    let (mut numbers, mut cells) = (table.numbers(), text::words(table));
    let (mut last, first) =
        cells.next().transpose()?.map_or((1, None), |(at, cell)| (at, Some(cell)));
    let nodes = text::count(first.as_deref(), "the number of nodes", MAX_NODES);
    let nodes = nodes.map_err(|error| error.at(last))?;
    let mut read = |what, part, wanted| {
        let one = |found| {
            let cut_short = || format!("the file ends after {found} of the {wanted} {part}");
            let (line, cell) =
                cells.next().ok_or_else(|| Error::invalid(cut_short()).at(last))??;
            last = line;
            Ok((numbers.amount(Some(&cell), what, line)?, line))
        };
        (0..wanted).map(one).collect::<Result<Vec<Written>, Error>>()
    };
    let travel = read("a travel time", "travel times", nodes * nodes)?;
    let windows = read("a window's time", "times of the windows", 2 * nodes)?;
    if let Some((line, cell)) = cells.next().transpose()? {
        let what = format!("the end of the file after the matrix and windows of {nodes} nodes");
        return Err(Error::expected(&what, Some(&cell)).at(line));
    }
    numbers.finish()?;
    Times::rounded(&travel, &windows, &vec![Written::default(); nodes])
}

fn read_columns(table: Table<'_>, header: &Header) -> Result<Times, Error> {
    let (mut numbers, is_spaced) = (table.numbers(), table.separator() == b' ');
    let mut rows = table.take(MAX_NODES + 2).collect::<Result<Vec<_>, _>>()?;
    rows.pop_if(|row| row.get(0) == Some(END_MARK));
    text::check_count("the number of nodes", rows.len(), MAX_NODES)?;
    // Solomon's own headings have spaces in them, as well as between them.
    let is_solomon = is_spaced && header.headings().len() > 7 && rows[0].cells().len() == 7;
    let width = if is_solomon { 7 } else { header.headings().len() };
    let mut columns = Vec::new();
    for (role, place) in &COLUMNS[..4 + usize::from(is_solomon || header.has(&COLUMNS[4].0))] {
        columns.push(if is_solomon { *place } else { header.column_of(role)? });
    }

    let (mut points, mut windows, mut services) = (Vec::new(), Vec::new(), Vec::new());
    for row in &rows {
        let line = row.line();
        text::no_more(row.get(width)).map_err(|error| error.at(line))?;
        let mut axis = |at: usize| numbers.read(row.get(columns[at]), "a coordinate", line);
        points.push((axis(0)?.to_f64(), axis(1)?.to_f64(), line));
        let mut time = |&at: &usize| Ok((numbers.amount(row.get(at), "a time", line)?, line));
        windows.extend([time(&columns[2])?, time(&columns[3])?]);
        services.push(columns.get(4).map_or(Ok((Decimal::default(), line)), time)?);
    }
    numbers.finish()?;
    let from = |&(x, y, line): &(f64, f64, usize)| {
        points.iter().map(move |to| (rounding::measured((x - to.0).hypot(y - to.1)), line))
    };
    let mut times =
        Times::rounded(&Vec::from_iter(points.iter().flat_map(from)), &windows, &services)?;
    times
        .notes
        .push("one vehicle of any capacity goes in straight lines, from the first node".into());
    Ok(times)
}
