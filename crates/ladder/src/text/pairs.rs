//! Files of queries.

use input::{Role, Row, Table};

use super::entries::entries;
use super::list::check_size;
use crate::Error;
use crate::word::Word;

const ENDS: [Role; 2] = [
    Role::named(&["from", "source", "start", "begin", "first", "word1"]),
    Role::named(&["to", "target", "end", "goal", "last", "word2"]),
];

/// The two ends of a ladder, read from a file, in lower case and NFC.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    line: usize,
    first: String,
    last: String,
}

impl Pair {
    /// The word that the ladder starts from.
    pub fn first(&self) -> &str {
        &self.first
    }

    /// The word that the ladder leads to.
    pub fn last(&self) -> &str {
        &self.last
    }

    /// The line that the pair is on, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

pub(crate) fn read_pairs(text: &str, edits: bool) -> Result<Vec<Pair>, Error> {
    check_size(text.len())?;
    let mut table = Table::new(text);
    // Between spaces, `start end` is as likely to be a pair.
    let least_width = if table.separator() == b' ' { 3 } else { 2 };
    let header = table.find_header(|header| {
        header.headings().len() >= least_width && ENDS.iter().all(|end| header.has(end))
    });
    let columns = header.map(|header| ENDS.each_ref().map(|end| header.column_of(end)));
    let columns = columns.into_iter().flatten().collect::<Result<Vec<usize>, _>>()?;
    let mut pairs = Vec::new();
    for row in table {
        let row = row?;
        pairs.extend(pair(&row, &columns, edits).map_err(|error| error.on_line(row.line()))?);
    }
    Ok(pairs)
}

/// The two words in `columns`, or if there are none, in the whole row.
fn pair(row: &Row<'_>, columns: &[usize], edits: bool) -> Result<Option<Pair>, Error> {
    let words: Vec<_> = match columns {
        [] => row.filled().flat_map(entries).collect(),
        _ => columns.iter().filter_map(|&at| row.get(at)).map(Into::into).collect(),
    };
    match &words[..] {
        [] => Ok(None),
        [from, to] => {
            let [first, last] = Word::ends(from, to, edits)?.map(|word| word.text.into_owned());
            Ok(Some(Pair { line: row.line(), first, last }))
        }
        _ => Err(Error::NotAPair(words.len())),
    }
}
