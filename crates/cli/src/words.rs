//! The word list and the rules that `ladder` and `census ladder` share.

use std::path::{Path, PathBuf};

use file_commands::files::note_on;
use lab::Error;
use ladder::{Column, Dictionary, MAX_LIST_BYTES, Query, Rules};

#[derive(clap::Args, Default, PartialEq)]
#[command(about = None, long_about = None)]
#[group(id = "words::Args")]
pub struct Args {
    /// Use the words in a file instead of the built-in English list
    #[arg(long, value_name = "FILE")]
    dict: Option<PathBuf>,
    /// Read only this column of --dict, by heading or by number from 1
    #[arg(long, value_name = "N", requires = "dict", conflicts_with = "words")]
    column: Option<Column>,
    /// Use these words, separated by commas
    #[arg(long, value_name = "LIST", conflicts_with = "dict")]
    words: Option<String>,
    /// Leave out these words, separated by commas
    #[arg(long, value_name = "LIST")]
    avoid: Vec<String>,
    /// Let a step also add or drop one letter
    #[arg(long)]
    edits: bool,
}

pub struct Words {
    dictionary: Dictionary,
    avoided: Dictionary,
    pub rules: Rules,
}

impl Words {
    /// `pasted` is the list that came with the ends, if one did.
    pub fn load(args: &Args, pasted: Option<Dictionary>) -> Result<Self, Error> {
        let (source, dictionary) = match (pasted, &args.dict, &args.words) {
            (Some(pasted), None, None) => (Path::new("wordList"), pasted),
            (Some(_), ..) => {
                return Err(Error::new("the text has its own list: leave out --dict and --words"));
            }
            (None, Some(file), _) => {
                let parse = |text: &str| read_list(text, args.column.as_ref());
                (&**file, lab::read_file(file, MAX_LIST_BYTES, parse)?)
            }
            (None, _, Some(words)) => {
                let flag = Path::new("--words");
                (flag, read_list(words, None).map_err(|cause| Error::in_file(flag, cause))?)
            }
            (None, None, None) => (Path::new(""), Dictionary::english()),
        };
        dictionary.notes().iter().for_each(|note| note_on(source, note));
        if dictionary.has_columns() && args.dict.is_some() {
            note_on(
                source,
                "most lines hold several words, and all are read; --column N takes one",
            );
        }

        let avoided = read_avoided(&args.avoid)?;
        if let Some(word) = avoided.words().find(|word| !dictionary.contains(word)) {
            lab::note(format_args!("note: --avoid: {word:?} is not in the list"));
        }
        let rules = if args.edits { Rules::new().with_edits() } else { Rules::new() };
        Ok(Self { dictionary: dictionary.without(avoided.words()), avoided, rules })
    }

    /// An end need not be listed, so leaving it out of the list would not keep a ladder off it.
    pub fn avoided_end(&self, from: &str, to: &str) -> Option<String> {
        let end = [from, to].into_iter().find(|end| self.avoided.contains(end))?;
        Some(format!("{end:?} is an end of the ladder, and --avoid leaves it out"))
    }

    pub fn query(&self, from: &str, to: &str) -> Result<Query<'_>, Error> {
        let query = self.rules.query(from, to, &self.dictionary).map_err(with_advice);
        self.avoided_end(from, to).map_or(query, Err).map_err(Error::new)
    }
}

fn read_list(text: &str, column: Option<&Column>) -> Result<Dictionary, String> {
    let list = column
        .map_or_else(|| Dictionary::parse(text), |n| Dictionary::parse_column(text, n.clone()));
    list.and_then(Dictionary::require_words).map_err(|error| match (column, error) {
        (Some(column), error) => format!("column {column}: {error}"),
        (None, error) => error.to_string(),
    })
}

fn read_avoided(lists: &[String]) -> Result<Dictionary, Error> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let entries = lists.iter().flat_map(|list| list.split(is_separator));
    let refuse = |cause| Error::new(format_args!("--avoid: {cause}"));
    let avoided =
        Dictionary::from_words(entries.filter(|entry| !entry.is_empty())).map_err(refuse)?;
    match avoided.notes().first() {
        Some(note) => Err(refuse(ladder::Error::NotAWord(note.example().into()))),
        None => Ok(avoided),
    }
}

/// Names the flag that would settle `error`.
pub fn with_advice(error: ladder::Error) -> String {
    let cause = match &error {
        ladder::Error::Line { cause, .. } => cause,
        error => error,
    };
    match cause {
        ladder::Error::DifferentLengths(..) => {
            format!("{error}; --edits lets it add and drop them")
        }
        _ => error.to_string(),
    }
}
