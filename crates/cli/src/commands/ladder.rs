//! `statewalk ladder`.

use std::path::PathBuf;

use file_commands::files::MAX_FILE_BYTES;
use lab::{Error, Exit, Instance, Lab, PathStyle, Task};
use ladder::{Hamming, Input, Query, WordId};
use search::Condition;

use crate::words::{self, Words};

pub const HELP: &str = "\
Each step changes one letter, and each word between the ends is in the list. The default engine is
bidirectional-bfs, and the heuristic is hamming.

Examples:
  statewalk ladder cold warm
  statewalk ladder hit cog --words hot,dot,dog,lot,log
  statewalk ladder tea coffee --edits --avoid toffee --best 3
  statewalk ladder 'beginWord = \"hit\", endWord = \"dot\", wordList = [\"hot\",\"dot\"]'
  statewalk ladder --pairs pairs.txt --dict words.txt --one --json";

#[derive(clap::Args)]
pub struct Args {
    /// The first word, or LeetCode's whole text
    #[arg(required_unless_present = "pairs")]
    from: Option<String>,
    /// The last word
    to: Option<String>,
    /// Solve the two words on each line of a file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,
    #[command(flatten)]
    words: words::Args,
    /// Demand that the last word be in the list
    #[arg(long)]
    end_in_dict: bool,
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let (ends, pasted) = match (args.from, args.to) {
        (Some(from), Some(to)) => (Some((from, to)), None),
        (Some(text), None) if text.contains('=') => {
            let input = Input::parse(&text).map_err(Error::new)?;
            (Some((input.first().into(), input.last().into())), Some(input.dictionary().clone()))
        }
        (Some(_), None) => return Err(Error::new("the last word is missing: give FROM and TO")),
        (None, _) => (None, None),
    };
    let needs_last_word = args.end_in_dict || pasted.is_some();
    let mut words = Words::load(&args.words, pasted)?;
    if needs_last_word {
        words.rules = words.rules.require_last_word();
    }

    let word = |query: &Query<'_>, id: &WordId| query.word(*id).to_owned();
    let lab = Lab::dense()
        .reversible()
        .undirected()
        .parallel()
        .transpositions(super::TRANSPOSITIONS)
        .check(|checker| checker.enumerable())
        .heuristic("hamming", Hamming::ToLast)
        .heuristic_from_start("hamming", |_| Hamming::ToFirst)
        .heuristics_are(Condition::Consistent)
        .default_engines(&["bidirectional-bfs"])
        .all_paths_by_default()
        .without_empty_paths()
        .show_states(word)
        .show_actions(word)
        .path_style(PathStyle::States)
        .explain_unsolvable(|query| Some(query.why_unreachable().to_string()));
    let Some(file) = &args.pairs else {
        let (from, to) = ends.unwrap_or_default();
        let query = words.query(&from, &to)?;
        return lab.run_one(task, Instance::new(format_args!("{from} {to}"), query));
    };
    let pairs = lab::read_file(file, MAX_FILE_BYTES, |text| {
        words.rules.parse_pairs(text).map_err(words::with_advice)
    })?;
    if pairs.is_empty() {
        return Err(Error::in_file(file, "there is no pair of words"));
    }
    let instances = pairs.iter().map(|pair| {
        let (from, to) = (pair.first(), pair.last());
        let name = format!("{from} {to}");
        Ok(match words.avoided_end(from, to) {
            Some(why) => Instance::unsolvable(name, why),
            None => Instance::new(name, words.query(from, to)?),
        })
    });
    lab.run_each(task, instances)
}
