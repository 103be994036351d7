//! Lists every shortest word ladder.
//!
//! `cargo run --example ladder`, or with your own: `cargo run --example ladder -- FROM TO [WORD]...`
//! Two words alone are joined through the built-in English list. With `-p statewalk-ladder`, cargo
//! builds only what this example needs.

use std::process::ExitCode;

use ladder::{Dictionary, Error};

fn ladders(from: &str, to: &str, words: &[&str], show: impl FnMut(String)) -> Result<(), Error> {
    let dictionary = match words {
        [] => Dictionary::english(),
        _ => Dictionary::from_words(words)?,
    };
    dictionary.notes().iter().for_each(|note| eprintln!("{note}"));
    let ladders = ladder::all(from, to, &dictionary)?;
    ladders.iter().map(|words| words.join(" ")).for_each(show);
    Ok(())
}

const WORDS: &[&str] = &["hot", "dot", "dog", "lot", "log"];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let (from, to, words) = match &arguments[..] {
        [] => ("hit", "cog", WORDS),
        [from, to, words @ ..] => (*from, *to, words),
        [_] => {
            eprintln!("usage: ladder [FROM TO [WORD]...]");
            return ExitCode::FAILURE;
        }
    };
    if let Err(error) = ladders(from, to, words, |ladder| println!("{ladder}")) {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

#[test]
fn two_ladders_lead_from_hit_to_cog() {
    let mut found = Vec::new();
    ladders("hit", "cog", WORDS, |ladder| found.push(ladder)).unwrap();
    assert_eq!(found, ["hit hot dot dog cog", "hit hot lot log cog"]);
}
