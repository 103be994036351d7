//! Rows that are more than names and numbers: arrows, and the dictionaries of networkx.

use std::borrow::Cow;

use input::{Error, Row, Table, is_number, quote};

const ARROWS: [&str; 5] = ["<->", "-->", "->", "→", "--"];

pub(super) fn has_arrow(row: &Row<'_>) -> bool {
    let mut cells = row.filled().take_while(|cell| !cell.contains([',', ';']));
    cells.clone().skip(1).any(|cell| ARROWS.contains(&cell))
        || cells.next().is_some_and(|cell| cell.contains("->") || cell.contains('→'))
}

pub(super) fn has_dictionaries(table: &Table<'_>) -> bool {
    table.peek(1).iter().any(|row| row.get(2).is_some_and(|cell| cell.starts_with('{')))
}

/// The value of `key` in a dictionary such as `{'weight': 4}`.
pub(super) fn entry<'a>(dictionary: &'a str, key: &str) -> Result<Option<&'a str>, Error> {
    let inside = dictionary.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    let inside =
        inside.ok_or_else(|| Error::expected("a dictionary in braces", Some(dictionary)))?;
    let mut entries = inside.split(',').filter_map(|entry| {
        let (key, value) = entry.split_once(':')?;
        // NumPy prints `np.float64(4.0)`.
        let value = value.trim().trim_end_matches(')').rsplit('(').next()?;
        Some((key.trim().trim_matches(['\'', '"']), value.trim_matches(['\'', '"'])))
    });
    let found = entries.clone().find(|entry| entry.0 == key);
    match (found, entries.find(|(_, value)| is_number(value))) {
        (None, Some((other, _))) => {
            Err(Error::columns(format!("the edge has no {}, but has {}", quote(key), quote(other))))
        }
        _ => Ok(found.map(|(_, value)| value)),
    }
}

/// The names, the ways and the weight in a row such as `a -> b 4` or `a->b: 4`.
pub(super) fn arrow<'a, 'r>(
    row: &'r Row<'a>,
) -> Result<([Cow<'a, str>; 2], [bool; 2], Option<&'r str>), Error> {
    let mut cells = row.filled().filter(|cell| !matches!(*cell, ":" | "="));
    let first = cells.next().unwrap_or("");
    let attached = || {
        let split = |arrow| first.split_once(arrow).map(|(tail, head)| (tail, arrow, head));
        ARROWS.into_iter().find_map(split)
    };
    let parts = match row.get(1).filter(|cell| ARROWS.contains(cell)) {
        Some(arrow) => cells.nth(1).map(|head| (first, arrow, head)),
        None => attached(),
    };
    let is_name =
        |name: &str| !name.is_empty() && !name.contains([',', ':']) && !name.contains("->");
    // After a number, a comma may as well lead to another node.
    let bare = |head: &'r str| match head.strip_suffix(',') {
        Some(name) if !is_number(name) && row.filled().last().is_some_and(is_number) => name,
        _ => head.trim_end_matches([':', ';']),
    };
    let parts = parts.map(|(tail, arrow, head)| (tail, arrow, bare(head)));
    match (parts, cells.next(), cells.next()) {
        (Some((tail, arrow, head)), weight, None) if is_name(tail) && is_name(head) => {
            let names = [tail, head].map(|name| name.to_owned().into());
            Ok((names, [true, matches!(arrow, "<->" | "--")], weight))
        }
        _ => Err(Error::expected(
            "`a -> b` and perhaps a weight, with quotes around a name that has spaces",
            Some(&row.cells().join(" ")),
        )),
    }
}
