//! Reading the files of knapsacks.

use std::str::FromStr;

use input::{Column, Decimal, Error, ErrorKind, Header, Numbers, Role, Row, Table, is_number};

use super::lead::Lead;
use super::space::{Knapsack, MAX_ITEMS};
use crate::{rounding, text};

const VALUE: Role =
    Role::named(&["value", "values", "profit", "profits", "price", "benefit", "worth", "v", "p"]);
const WEIGHT: Role = Role::named(&["weight", "weights", "size", "mass", "wt", "w"]);
const COPIES: Role = Role::named(&["quantity", "qty", "count", "pieces", "copies"]);

/// Reads knapsacks, with choices that their file leaves open.
///
/// ```
/// let reader = domains::knapsack::Reader::new().with_capacity("7.5".parse()?);
/// let packs = reader.read("item,weight,value\ntent,4,40\nstove,6,30")?;
/// assert_eq!(packs[0].items(), 2);
/// # Ok::<(), domains::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    columns: Vec<Column>,
    capacity: Option<Decimal>,
}

/// What a file says of one knapsack.
#[derive(Default)]
struct Written {
    capacity: Option<Decimal>,
    /// Each value and weight, and their line.
    items: Vec<(Decimal, Decimal, usize)>,
    notes: Vec<String>,
}

impl Reader {
    /// A reader that goes by the file alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the values and the weights from these two columns.
    #[must_use]
    pub fn with_columns(self, columns: Vec<Column>) -> Self {
        Self { columns, ..self }
    }

    /// Gives each knapsack this capacity, whatever its file says.
    #[must_use]
    pub fn with_capacity(self, capacity: Decimal) -> Self {
        Self { capacity: Some(capacity), ..self }
    }

    /// Reads Pisinger's CSV, which may hold many knapsacks; or else a table with a row for each
    /// item. The number of items and the capacity may lead the table, and the capacity may end it.
    /// Without a header, a row has the value and then the weight, perhaps after the item's number.
    ///
    /// Decimals are exact if their sums fit 64 bits. If not, they are rounded, and one of the
    /// [`notes`](Knapsack::notes) says so.
    ///
    /// # Errors
    ///
    /// If the file is malformed, unclear or past a limit.
    pub fn read(&self, text: &str) -> Result<Vec<Knapsack>, Error> {
        let mut keys = input::lines(text).map(|(_, line)| text::fields(line).next());
        let is_pisinger = keys.nth(1) == Some(Some("n")) && keys.next() == Some(Some("c"));
        let all = match self.columns.len() {
            0 if is_pisinger => read_pisinger(text)?,
            0 | 2 => vec![self.read_table(Table::new(text))?],
            _ => {
                return Err(Error::columns(
                    "an item has two columns, for its value and its weight",
                ));
            }
        };
        all.into_iter().map(|written| written.fitted(self.capacity)).collect()
    }

    fn read_table(&self, mut table: Table<'_>) -> Result<Written, Error> {
        let (mut written, mut numbers) = (Written::default(), table.numbers());
        let lead = Lead::read(&mut table, self.capacity.is_some())?;
        if let Some((capacity, line)) = &lead.capacity {
            written.capacity = Some(numbers.amount(Some(capacity), "the capacity", *line)?);
        }
        if lead.capacity.is_some() && self.capacity.is_some() {
            written
                .notes
                .push(format!("line {} is no item, and its capacity is replaced", lead.line));
        }
        let (header, chosen) = table.choose(&self.columns, names_columns)?;
        let is_words = table.peek(1).iter().any(|row| !row.filled().any(is_number));
        let header = header.or_else(|| is_words.then(|| table.take_header())?);
        let (columns, width) = match &header {
            Some(header) if chosen.is_empty() => (headed_columns(header)?, header.headings().len()),
            Some(header) => (chosen, header.headings().len()),
            None if chosen.is_empty() => bare_columns(&table, lead.count),
            None => (chosen, usize::MAX),
        };
        written.notes.extend(header.as_ref().and_then(|header| header.note_on_unused(&columns)));

        let (mut row, mut last) = (Row::default(), lead.line);
        while Some(written.items.len()) != lead.count && table.read(&mut row)? {
            last = row.line();
            if row.is_total() {
                return Err(Error::invalid("this row looks like a total, not an item").at(last));
            }
            written.add(&row, &columns, &mut numbers)?;
            text::no_more(row.cells().get(width).map(|cell| &**cell))
                .map_err(|error| error.at(last))?;
        }
        let found = written.items.len();
        match lead.count {
            Some(count) if count > found => {
                let hint =
                    if lead.capacity.is_none() { ", or begins with the capacity" } else { "" };
                let cause = format!("the file ends after {found} of {count} items{hint}");
                return Err(Error::invalid(cause).at(last));
            }
            None if found == 0 => return Err(Error::invalid("there is no item")),
            _ => {}
        }
        if written.capacity.is_none() && table.peek(1).iter().any(|row| row.filled().count() == 1) {
            table.read(&mut row)?;
            written.capacity =
                Some(numbers.amount(row.filled().next(), "the capacity", row.line())?);
        }
        skip_packing(table, found)?;
        numbers.finish().map(|()| written)
    }
}

/// As [`Reader::read`], for a file of one knapsack.
impl FromStr for Knapsack {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let all = <[Self; 1]>::try_from(Reader::new().read(text)?);
        all.map(|[one]| one)
            .map_err(|all| Error::invalid(format!("there are {} knapsacks", all.len())))
    }
}

fn names_columns(header: &Header) -> bool {
    header.has(&VALUE) && header.has(&WEIGHT)
}

fn headed_columns(header: &Header) -> Result<Vec<usize>, Error> {
    if header.has(&COPIES) {
        return Err(
            Error::columns("items seem to have copies, but each row is one item").at(header.line())
        );
    }
    Ok(vec![header.column_of(&VALUE)?, header.column_of(&WEIGHT)?])
}

/// The columns of the value and the weight, and the width. A first column may name or number the items.
fn bare_columns(table: &Table<'_>, count: Option<usize>) -> (Vec<usize>, usize) {
    let rows = table.peek(count.unwrap_or(usize::MAX).min(100));
    let labels = || rows.iter().map(|row| row.get(0));
    let is_labelled = rows.iter().all(|row| row.cells().len() == 3)
        && (text::counts_rows(labels()) || !labels().flatten().any(is_number));
    if is_labelled { (vec![1, 2], 3) } else { (vec![0, 1], 2) }
}

/// Anything but a whole packing may be items that the first line did not count.
fn skip_packing(table: Table<'_>, count: usize) -> Result<(), Error> {
    let mut words = text::words(table).peekable();
    let Some(first) = words.peek().cloned().transpose()? else { return Ok(()) };
    let is_bit = |word: &Result<(usize, String), Error>| {
        word.as_ref().is_ok_and(|(_, bit)| bit == "0" || bit == "1")
    };
    if words.by_ref().take(count).take_while(is_bit).count() == count && words.next().is_none() {
        return Ok(());
    }
    let cause = format!("after the {count} items, expected nothing, or a 0 or 1 for each of them");
    Err(Error::invalid(cause).at(first.0))
}

/// Each knapsack has a name, lines such as `n 50` and `c 995`, its items, and a line of dashes.
fn read_pisinger(text: &str) -> Result<Vec<Written>, Error> {
    let (mut all, mut table) = (Vec::new(), Table::separated_by(text, b','));
    let mut numbers = table.numbers();
    while let Some(name) = table.next().transpose()? {
        let (mut written, mut count) = (Written::default(), None);
        for row in table.by_ref() {
            let row = row?;
            let mut words = row.filled().flat_map(str::split_whitespace);
            match words.next().unwrap_or("") {
                "n" => count = words.next().and_then(|count| count.parse().ok()),
                "c" => {
                    written.capacity =
                        Some(numbers.amount(words.next(), "the capacity", row.line())?)
                }
                "z" | "time" => {}
                word if word.starts_with("--") => break,
                _ => written.add(&row, &[1, 2], &mut numbers)?,
            }
        }
        if count != Some(written.items.len()) {
            let cause = format!(
                "this knapsack has {} items, which its `n` does not give",
                written.items.len()
            );
            return Err(Error::invalid(cause).at(name.line()));
        }
        all.push(written);
    }
    numbers.finish().map(|()| all)
}

impl Written {
    fn add(
        &mut self,
        row: &Row<'_>,
        columns: &[usize],
        numbers: &mut Numbers,
    ) -> Result<(), Error> {
        let line = row.line();
        if self.items.len() == MAX_ITEMS {
            return Err(Error::limit("the number of items", MAX_ITEMS + 1, MAX_ITEMS).at(line));
        }
        let value = numbers.amount(row.get(columns[0]), "a profit", line)?;
        self.items.push((value, numbers.amount(row.get(columns[1]), "a weight", line)?, line));
        Ok(())
    }

    fn fitted(self, capacity: Option<Decimal>) -> Result<Knapsack, Error> {
        let Self { items, mut notes, .. } = self;
        let capacity = capacity.or(self.capacity);
        let capacity =
            capacity.ok_or_else(|| Error::new(ErrorKind::Missing, "there is no capacity"))?;
        let fits = |number: Decimal, places| {
            number.rounded(places).is_some_and(|n| u64::try_from(n).is_ok())
        };
        if !fits(capacity, 0) {
            return Err(Error::invalid(format!("the capacity must be from 0 to {}", u64::MAX)));
        }
        for &(value, weight, line) in &items {
            if let Some((what, number)) =
                [("a profit", value), ("a weight", weight)].into_iter().find(|one| !fits(one.1, 0))
            {
                return Err(Error::limit(what, number, u64::MAX).at(line));
            }
        }
        let (values, weights) = (
            || items.iter().map(|item| item.0),
            || items.iter().map(|item| item.1).chain([capacity]),
        );
        let written = [rounding::written(values()), rounding::written(weights())];
        let sum = |places| {
            values().map(|value| rounding::units(value, places)).fold(0, u64::saturating_add)
        };
        let value_places = rounding::most_places(written[0], |places| sum(places) < u64::MAX);
        let weight_places =
            rounding::most_places(written[1], |places| weights().all(|one| fits(one, places)));
        notes.extend(rounding::note("values", written[0], value_places));
        notes.extend(rounding::note("weights", written[1], weight_places));
        let units = |&(value, weight, _): &_| {
            (rounding::units(value, value_places), rounding::units(weight, weight_places))
        };
        let mut knapsack = Knapsack::new(
            rounding::units(capacity, weight_places),
            &Vec::from_iter(items.iter().map(units)),
        )?;
        (knapsack.profit_places, knapsack.weight_places, knapsack.notes) =
            (value_places, weight_places, notes);
        Ok(knapsack)
    }
}
