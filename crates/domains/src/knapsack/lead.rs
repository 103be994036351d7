//! The count and the capacity that may lead a table of items.

use input::{Error, Row, Table, is_number};

use super::space::MAX_ITEMS;
use crate::text;

/// The numbers above the items.
#[derive(Default)]
pub(super) struct Lead {
    pub(super) count: Option<usize>,
    pub(super) capacity: Option<(String, usize)>,
    pub(super) line: usize,
}

impl Lead {
    /// If the table `may_be_bare`, two numbers lead it only if one of them counts the items.
    pub(super) fn read(table: &mut Table<'_>, may_be_bare: bool) -> Result<Self, Error> {
        let rows = table.peek(2);
        let words = |at: usize| {
            let cells = rows.get(at).into_iter().flat_map(Row::filled);
            Vec::from_iter(cells.flat_map(str::split_whitespace).take(3))
        };
        let line = rows.first().map_or(1, Row::line);
        let is_key =
            |word: &str| word.trim_end_matches([':', '=']).eq_ignore_ascii_case("capacity");
        let (count, capacity, taken) = match (&words(0)[..], &words(1)[..]) {
            (&[key, capacity], _) if is_key(key) && is_number(capacity) => {
                (None, Some(capacity), 1)
            }
            (&[count], &[capacity]) if is_number(count) => (Some(count), Some(capacity), 2),
            (&[count], _) if is_number(count) => (Some(count), None, 1),
            (&[count, capacity], _) if is_number(count) => (Some(count), Some(capacity), 1),
            _ => return Ok(Self { line, ..Self::default() }),
        };
        let below = table.clone().skip(taken).map_while(Result::ok);
        let items =
            below.filter(|row| row.filled().count() > 1 && row.filled().any(is_number)).count();
        let counts = |cell: Option<&str>| cell.is_some_and(|cell| cell.parse() == Ok(items));
        let has_packing = count.is_some_and(|count| {
            count.parse::<usize>().is_ok_and(|n| n > 2 && n == items.saturating_sub(1))
        });
        if count.is_some() && !counts(count) && !has_packing {
            if may_be_bare && taken == 1 && capacity.is_some() {
                return Ok(Self { line, ..Self::default() });
            } else if counts(capacity) {
                let cause = "the capacity seems to come first: put the number of items before it, \
                             and each item's value before its weight";
                return Err(Error::invalid(cause).at(line));
            }
        }
        let count = count.map(|count| text::natural(Some(count), "the number of items", MAX_ITEMS));
        let capacity = capacity.map(|capacity| (capacity.to_owned(), rows[taken - 1].line()));
        table.nth(taken - 1);
        Ok(Self { count: count.transpose().map_err(|error| error.at(line))?, capacity, line })
    }
}
