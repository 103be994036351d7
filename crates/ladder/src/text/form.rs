//! The forms of list that have one entry a line, with more on the line than the word.

use super::entries::{entries, lines};

/// The first lines that are not blank or `#` comments. They decide a list's form.
fn sample(text: &str) -> Vec<&str> {
    let trimmed = lines(text).map(|line| line.text.trim());
    trimmed.filter(|line| !line.is_empty() && !line.starts_with('#')).take(500).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Plain,
    /// `CAT a pet`, as Scrabble lists have it.
    Defined,
    /// `cat/SM`.
    Hunspell,
    /// `cat*3,1` or `cot+`, as in the Stanford GraphBase.
    Knuth,
}

impl Form {
    pub(super) fn of(text: &str) -> Self {
        let sample = sample(text);
        let count = |test: fn(&str) -> bool| sample.iter().filter(|line| test(line)).count();
        let most = |count: usize| 2 * count > sample.len();
        let first = sample.first().copied().unwrap_or_default();
        let defined = count(|line| headword(line).is_some());
        let capitals = count(|line| line.chars().all(char::is_uppercase));
        let flagged = count(is_flagged);
        let marked = count(|line| unmarked(line).is_some());
        // A title such as `TWL word list` looks like a definition, so the first line has no say.
        let later = defined - usize::from(headword(first).is_some());
        if most(defined + capitals) && (most(defined) || 10 * later > sample.len()) {
            Self::Defined
        } else if most(flagged) || (first.parse::<u64>().is_ok() && has_flags(text)) {
            Self::Hunspell
        } else if most(marked) || (marked > 0 && first.starts_with('*')) {
            Self::Knuth
        } else {
            Self::Plain
        }
    }

    /// The part of `line` that holds its word.
    pub(super) fn cut(self, line: &str) -> &str {
        match self {
            Self::Plain => line,
            Self::Defined => headword(line.trim()).unwrap_or(line),
            Self::Hunspell => line.trim().split(['/', '\t']).next().unwrap_or_default(),
            Self::Knuth if line.trim_start().starts_with('*') => "",
            Self::Knuth => unmarked(line.trim()).unwrap_or(line),
        }
    }
}

/// Whether any line has affix flags. Thousands of names may come before the first.
fn has_flags(text: &str) -> bool {
    text.contains('/') && lines(text).any(|line| is_flagged(line.text.trim()))
}

fn is_flagged(line: &str) -> bool {
    line.split_once('/').is_some_and(|(stem, _)| is_entry(stem))
}

fn is_entry(text: &str) -> bool {
    !text.is_empty() && entries(text).next().is_some_and(|entry| entry == text)
}

/// The upper-case word that `line` begins with, if text with a lower-case letter follows it.
fn headword(line: &str) -> Option<&str> {
    let end = line.find(|c: char| c.is_whitespace() || matches!(c, ':' | ',' | ';'))?;
    let (word, definition) = line.split_at(end);
    // Some lists flag their new words with a sign.
    let word = word.trim_end_matches(['*', '+', '#', '$']);
    let is_upper_case = word.starts_with(char::is_uppercase) && !word.contains(char::is_lowercase);
    (is_upper_case && definition.contains(char::is_lowercase)).then_some(word)
}

/// The word of a line that ends in `*` or `+` and perhaps some counts.
fn unmarked(line: &str) -> Option<&str> {
    let marked = line.trim_end_matches(|c: char| c.is_ascii_digit() || c == ',');
    marked.strip_suffix(['*', '+']).filter(|word| word.ends_with(char::is_alphabetic))
}
