//! Which character separates the cells of a table.

use crate::lines::lines;
use crate::numbers::is_number;

/// Stands for any run of spaces and tabs.
pub(crate) const SPACES: u8 = b' ';

/// How much of a text decides its separator.
const SAMPLE_BYTES: usize = 1 << 18;
const SAMPLE_LINES: usize = 100;

/// The one that Excel's `sep=;` declares on the first line.
pub(crate) fn declared(text: &str) -> Option<u8> {
    match text.as_bytes() {
        [b's', b'e', b'p', b'=', separator @ (b'\t' | b',' | b';' | b'|'), b'\r' | b'\n', ..] => {
            Some(*separator)
        }
        _ => None,
    }
}

/// The tab, the semicolon or the comma, whichever is on the most lines, if that is most of them.
pub(crate) fn most_used(text: &str) -> u8 {
    // A plain list would be outlined for nothing.
    let has_mark = |part: &[u8]| {
        part.iter().fold(false, |has, byte| has | matches!(byte, b',' | b';' | b'\t'))
    };
    if !text.as_bytes().chunks(1024).any(has_mark) {
        return SPACES;
    }
    let sample = outline(text);
    let is_mark = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';');
    let rows = lines(&sample).map(|(_, line)| line).filter(|line| line.contains(is_mark));
    let rows: Vec<&str> = rows.take(SAMPLE_LINES).collect();
    let uses = |&mark: &u8| rows.iter().filter(|row| separates(mark, row)).count();
    // The last of those that tie wins: the commas between semicolons are decimal marks.
    let best = b",;\t".iter().copied().max_by_key(uses);
    best.filter(|mark| 2 * uses(mark) > rows.len()).unwrap_or(SPACES)
}

fn separates(mark: u8, row: &str) -> bool {
    let mut words = row.split_whitespace();
    match (mark, row.matches(char::from(mark)).count()) {
        (_, 0) => false,
        // In `a b 0,5` and `a b<tab>3`, spaces separate.
        (b',', _) => {
            words.clone().count() == 1
                || !words.all(|word| !word.contains(',') || has_decimal_comma(word))
        }
        (b'\t', 1) => !words.nth(2).is_some_and(is_number),
        _ => true,
    }
}

fn has_decimal_comma(word: &str) -> bool {
    let is_decimal =
        |(whole, rest): (&str, &str)| !whole.is_empty() && !rest.is_empty() && !rest.contains(',');
    word.split_once(',').is_some_and(is_decimal) && is_number(word)
}

/// The start of `text` without its comments, and with a letter for each cell in quotes or braces.
fn outline(text: &str) -> String {
    let (mut outline, mut letters) = (String::new(), text.chars().peekable());
    let is_line_end = |letter: &char| matches!(letter, '\n' | '\r');
    let mut before = '\n';
    while let Some(letter) = letters.next().filter(|_| outline.len() < SAMPLE_BYTES) {
        let opens_cell = before.is_whitespace() || matches!(before, ',' | ';' | '|');
        let stands_alone = opens_cell && letters.peek().is_none_or(|next| next.is_whitespace());
        match letter {
            '#' | '%' if is_line_end(&before) || stands_alone => {
                while letters.next_if(|next| !is_line_end(next)).is_some() {}
            }
            '{' if opens_cell && matches!(letters.peek(), Some('\'' | '"')) => {
                while letters.next_if(|next| !is_line_end(next)).is_some() {}
                outline.push('x');
            }
            '"' if opens_cell && letters.clone().take(SAMPLE_BYTES).any(|next| next == '"') => {
                while letters.any(|next| next == '"') && letters.next_if_eq(&'"').is_some() {}
                outline.push('x');
            }
            '\n' | '\r' if is_line_end(&before) => {}
            ' ' | '\t' if is_line_end(&before) => continue,
            _ => outline.push(letter),
        }
        before = letter;
    }
    outline
}
