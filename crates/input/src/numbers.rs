//! Cells as numbers, with a decimal point or a decimal comma.

use std::borrow::Cow;

use crate::decimal::Decimal;
use crate::error::{Error, ErrorKind, quote};

/// Whether `cell` is `inf`, `Infinity` or `∞`.
pub fn is_infinite(cell: &str) -> bool {
    let cell = cell.strip_prefix('+').unwrap_or(cell);
    ["inf", "infinity", "∞"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Whether `cell` is a number as [`Numbers`] reads one, or is infinite.
pub fn is_number(cell: &str) -> bool {
    let is_decimal = |text: &str| text.parse::<Decimal>().err().is_none_or(is_too_large);
    is_infinite(cell) || spelling(cell).is_some_and(|(text, _)| is_decimal(&text))
}

fn is_too_large(error: Error) -> bool {
    error.kind() == ErrorKind::Limit
}

/// Reads the numbers of one file.
///
/// The mark in `1.300` and `1,300` may be a decimal mark or may group thousands. It is read as the
/// first, and [`finish`](Self::finish) refuses it unless the rest of the file bears that out.
#[derive(Clone, Debug, Default)]
pub struct Numbers {
    /// Semicolons separate cells where the comma is the decimal mark.
    expects_commas: bool,
    /// Whether a number was seen whose decimal mark is surely the point, and the comma.
    is_decimal: [bool; 2],
    /// The first number in doubt with each mark, and its line.
    doubts: [Option<(String, usize)>; 2],
}

const POINT: usize = 0;
const COMMA: usize = 1;

/// What a number's spelling tells of the decimal mark.
enum Mark {
    None,
    Sure(usize),
    Doubtful(usize),
}

impl Numbers {
    pub(crate) fn between(separator: u8) -> Self {
        Self { expects_commas: separator == b';', ..Self::default() }
    }

    /// The number in `cell`, which stands on `line`. `what` names it in an error, as in `a weight`.
    ///
    /// # Errors
    ///
    /// If there is no cell, it is no number, or it has more than 38 whole digits.
    #[inline]
    pub fn read(&mut self, cell: Option<&str>, what: &str, line: usize) -> Result<Decimal, Error> {
        match cell.map(str::parse::<i64>) {
            Some(Ok(whole)) => Ok(Decimal::new(whole, 0)),
            _ => self.read_marked(cell, what, line).map_err(|error| error.at(line)),
        }
    }

    /// As [`read`](Self::read), for a number that may not be negative.
    ///
    /// # Errors
    ///
    /// Those of [`read`](Self::read), and if it is negative.
    pub fn amount(
        &mut self,
        cell: Option<&str>,
        what: &str,
        line: usize,
    ) -> Result<Decimal, Error> {
        match self.read(cell, what, line)? {
            number if !number.is_negative() => Ok(number),
            _ => Err(Error::expected(&format!("{what} that is not negative"), cell).at(line)),
        }
    }

    fn read_marked(
        &mut self,
        cell: Option<&str>,
        what: &str,
        line: usize,
    ) -> Result<Decimal, Error> {
        let malformed = || Error::expected(what, cell);
        let (cell, (text, mark)) = cell.zip(cell.and_then(spelling)).ok_or_else(malformed)?;
        let number = text.parse().map_err(|error: Error| match error.kind() {
            ErrorKind::Limit => error,
            _ => malformed(),
        })?;
        match mark {
            Mark::None => {}
            Mark::Sure(mark) => self.is_decimal[mark] = true,
            Mark::Doubtful(mark) => {
                _ = self.doubts[mark].get_or_insert_with(|| (cell.into(), line))
            }
        }
        Ok(number)
    }

    /// Ends the file.
    ///
    /// # Errors
    ///
    /// If a mark that was read as a decimal one may group thousands.
    pub fn finish(self) -> Result<(), Error> {
        let Self { expects_commas, is_decimal: [points, commas], doubts: [point, comma] } = self;
        let point = point.filter(|_| commas || (expects_commas && !points));
        let Some((cell, line)) = point.or(comma.filter(|_| points || !commas)) else {
            return Ok(());
        };
        let (whole, cell, decimal) = (cell.replace([',', '.'], ""), quote(&cell), &cell);
        let cause = format!(
            "the mark in {cell} may be for thousands or decimals: write {whole} or {decimal}0"
        );
        Err(Error::invalid(cause).at(line))
    }
}

/// `cell` with a decimal point and no grouping, or `None` if its groups are not thousands.
fn spelling(cell: &str) -> Option<(Cow<'_, str>, Mark)> {
    let is_gap = |letter| matches!(letter, '\u{a0}' | '\u{202f}' | '\'');
    let is_mark = |letter| matches!(letter, '.' | ',') || is_gap(letter);
    let Some(last) = cell.rfind(is_mark) else { return Some((cell.into(), Mark::None)) };
    let (before, after) = cell.split_at(last);
    let mark = after.chars().next()?;
    let which = if mark == ',' { COMMA } else { POINT };
    if !is_gap(mark) && !before.contains(is_mark) {
        let text = if mark == ',' { cell.replace(',', ".").into() } else { cell.into() };
        return Some((
            text,
            if is_grouped(cell, mark) { Mark::Doubtful } else { Mark::Sure }(which),
        ));
    }
    let group = before.chars().find(|&letter| is_mark(letter)).unwrap_or(mark);
    if group == mark {
        let mark = if is_gap(mark) { Mark::None } else { Mark::Sure(COMMA - which) };
        return is_grouped(cell, group).then(|| (cell.replace(group, "").into(), mark));
    }
    let text = || cell.replace(group, "").replace(',', ".").into();
    is_grouped(before, group).then(|| (text(), Mark::Sure(which)))
}

/// Whether `text` is a whole number with `mark` between its thousands.
fn is_grouped(text: &str, mark: char) -> bool {
    if text.len() < "1,000".len()
        || !text[..text.ceil_char_boundary(text.len() - 3)].ends_with(mark)
    {
        return false;
    }
    let mut groups = text.trim_start_matches(['+', '-']).split(mark);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = |first: &str| (1..=3).contains(&first.len()) && !first.starts_with('0');
    groups.next().is_some_and(|first| leads(first) && is_digits(first))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}
