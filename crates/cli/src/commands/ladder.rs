//! `statewalk ladder`.

use std::path::PathBuf;

use lab::{Error, Exit, Instance, Lab, PathStyle, Task};
use ladder::{Dictionary, Hamming, MAX_LIST_BYTES, Query, WordId};

use super::MAX_FILE_BYTES;

pub const HELP: &str = "\
Each step changes one letter, and each word between the ends is in the list. The default engine is
bidirectional-bfs, and the heuristic is hamming.

Examples:
  statewalk ladder cold warm
  statewalk ladder hit cog --words hot,dot,dog,lot,log
  statewalk ladder word game --count
  statewalk ladder --pairs pairs.txt --dict words.txt --one --json";

#[derive(clap::Args)]
pub struct Args {
    /// The first word
    #[arg(required_unless_present = "pairs")]
    from: Option<String>,
    /// The last word
    #[arg(required_unless_present = "pairs")]
    to: Option<String>,
    /// Solve the two words on each line of a file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,
    /// Use the words in a file instead of the built-in English list
    #[arg(long, value_name = "FILE")]
    dict: Option<PathBuf>,
    /// Use these words, separated by commas
    #[arg(long, value_name = "LIST", conflicts_with = "dict")]
    words: Option<String>,
    /// Demand that the last word be in the list
    #[arg(long)]
    end_in_dict: bool,
}

pub fn run(args: Args, task: &Task) -> Result<Exit, Error> {
    let dictionary = match (&args.dict, &args.words) {
        (Some(file), _) => lab::read_file(file, MAX_LIST_BYTES, Dictionary::parse)?,
        (_, Some(words)) => Dictionary::parse(words).map_err(Error::new)?,
        _ => Dictionary::english(),
    };
    let source = args.dict.as_deref().unwrap_or("--words".as_ref()).display();
    dictionary.notes().iter().for_each(|note| lab::note(format_args!("note: {source}: {note}")));

    let instance = |from: &str, to: &str| {
        let query = Query::new(from, to, &dictionary).map_err(Error::new)?;
        let query = if args.end_in_dict { query.require_last_word() } else { query };
        Ok(Instance::new(format_args!("{from} {to}"), query))
    };
    let word = |query: &Query<'_>, id: &WordId| query.word(*id).to_owned();
    let lab = Lab::dense()
        .reversible()
        .undirected()
        .parallel()
        .check(|checker| checker.enumerable())
        .heuristic("hamming", Hamming::ToLast)
        .heuristic_from_start("hamming", |_| Hamming::ToFirst)
        .default_engines(&["bidirectional-bfs"])
        .all_paths_by_default()
        .without_empty_paths()
        .show_states(word)
        .show_actions(word)
        .path_style(PathStyle::States)
        .explain_unsolvable(|query| Some(query.why_unreachable().to_string()));
    match &args.pairs {
        Some(file) => {
            let pairs = lab::read_file(file, MAX_FILE_BYTES, ladder::parse_pairs)?;
            if pairs.is_empty() {
                return Err(Error::in_file(file, "there is no pair of words"));
            }
            lab.run_each(task, pairs.iter().map(|pair| instance(pair.first(), pair.last())))
        }
        None => lab
            .run_one(task, instance(&args.from.unwrap_or_default(), &args.to.unwrap_or_default())?),
    }
}
