//! Fields and whole numbers: what all the parsers share.

use std::fmt::{self, Display};
use std::num::IntErrorKind;
use std::str::FromStr;

use input::{Error, Table, quote};

pub(crate) fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';')
}

/// The parts of `line` between spaces, tabs, commas and semicolons.
pub(crate) fn fields(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// As [`fields`], for a list that may have been pasted with its brackets.
pub(crate) fn items(line: &str) -> impl Iterator<Item = &str> {
    line.split(['[', ']', '(', ')']).flat_map(fields)
}

/// Refuses a field where the line should have ended.
pub(crate) fn no_more(field: Option<&str>) -> Result<(), Error> {
    field.map_or(Ok(()), |_| Err(Error::expected("the end of the line", field)))
}

/// Reads a whole number from 0 to `limit`.
#[inline]
pub(crate) fn natural(field: Option<&str>, what: &str, limit: usize) -> Result<usize, Error> {
    let text = field.ok_or_else(|| Error::expected(what, None))?;
    match text.parse() {
        Ok(number) if number > limit => Err(Error::limit(what, number, limit)),
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            Err(Error::limit(what, quote(text), limit))
        }
        Err(_) => Err(Error::expected(what, field)),
    }
}

/// Refuses a `count` of zero or one past `limit`.
pub(crate) fn check_count(what: &str, count: usize, limit: usize) -> Result<usize, Error> {
    match count {
        0 => Err(Error::invalid(format!("{what} must be at least 1"))),
        _ if count > limit => Err(Error::limit(what, count, limit)),
        _ => Ok(count),
    }
}

/// Whether `cells` number their rows, from 0 or from 1.
pub(crate) fn counts_rows<'a>(cells: impl Iterator<Item = Option<&'a str>> + Clone) -> bool {
    let numbers = cells.map(|cell| cell.and_then(|cell| cell.parse::<usize>().ok()));
    (0..2).any(|first| numbers.clone().zip(first..).all(|(number, row)| number == Some(row)))
}

/// The words in a table's cells, each with its line, for a format in which rows do not matter.
pub(crate) fn words(table: Table<'_>) -> impl Iterator<Item = Result<(usize, String), Error>> {
    table.flat_map(|row| match row {
        Ok(row) => {
            let words = row.filled().flat_map(str::split_ascii_whitespace);
            words.map(|word| Ok((row.line(), word.into()))).collect()
        }
        Err(error) => vec![Err(error)],
    })
}

/// Reads a whole number from 1 to `limit`.
pub(crate) fn count(field: Option<&str>, what: &str, limit: usize) -> Result<usize, Error> {
    check_count(what, natural(field, what, limit)?, limit)
}

/// Reads the number of one of `count` things, from 1, and gives its index from 0.
#[inline]
pub(crate) fn ordinal(field: Option<&str>, what: &str, count: usize) -> Result<usize, Error> {
    match field.map(usize::from_str) {
        Some(Ok(number)) if (1..=count).contains(&number) => Ok(number - 1),
        Some(Ok(_)) => Err(Error::expected(&format!("{what} from 1 to {count}"), field)),
        _ => Err(Error::expected(what, field)),
    }
}

/// Reads a finite real number.
pub(crate) fn real(field: Option<&str>, what: &str) -> Result<f64, Error> {
    let number = field.and_then(|text| f64::from_str(text).ok());
    number.filter(|number| number.is_finite()).ok_or_else(|| Error::expected(what, field))
}

/// Looks `name` up among `choices`, in any letter case.
pub(crate) fn choice<T: Copy>(name: &str, what: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(known, _)| known).collect();
        Error::expected(&format!("{what} (one of {})", names.join(", ")), Some(name))
    })
}

pub(crate) fn write_spaced(
    f: &mut fmt::Formatter<'_>,
    values: impl IntoIterator<Item = impl Display>,
) -> fmt::Result {
    for (at, value) in values.into_iter().enumerate() {
        write!(f, "{}{value}", if at == 0 { "" } else { " " })?;
    }
    Ok(())
}
