//! LeetCode's statement of a ladder.

use super::entries::entries;
use crate::{Dictionary, Error};

/// The ends and the list of a ladder, as LeetCode states them.
///
/// ```
/// let text = r#"beginWord = "hit", endWord = "cog", wordList = ["hot","dot","dog","cog"]"#;
/// let input = ladder::Input::parse(text)?;
/// let rules = ladder::Rules::new().require_last_word();
/// assert_eq!(rules.all(input.first(), input.last(), input.dictionary())?.steps(), 4);
/// # Ok::<(), ladder::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Input {
    first: String,
    last: String,
    dictionary: Dictionary,
}

impl Input {
    /// Reads `beginWord = "…", endWord = "…", wordList = […]`, and ignores what is around it.
    ///
    /// # Errors
    ///
    /// [`Error::MissingValue`] if it lacks one of the three, and those of [`Dictionary::parse`].
    pub fn parse(text: &str) -> Result<Self, Error> {
        let word = |name| {
            let entry = assigned(text, name).and_then(|value| entries(value).next());
            entry.map(String::from).ok_or(Error::MissingValue(name))
        };
        let (first, last) = (word("beginWord")?, word("endWord")?);
        let list = word_list(text).ok_or(Error::MissingValue("wordList"))?;
        Ok(Self { first, last, dictionary: Dictionary::parse(list)? })
    }

    /// The word that ladders start from.
    pub fn first(&self) -> &str {
        &self.first
    }

    /// The word that ladders lead to. LeetCode demands that the list hold it.
    pub fn last(&self) -> &str {
        &self.last
    }

    /// The list.
    pub fn dictionary(&self) -> &Dictionary {
        &self.dictionary
    }
}

/// The array in `wordList = […]`.
pub(super) fn word_list(text: &str) -> Option<&str> {
    let list = assigned(text, "wordList")?;
    list.starts_with('[').then_some(&list[..=list.find(']')?])
}

/// The text after `name =`.
fn assigned<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let mut signs = text.match_indices('=').map(|(at, _)| at);
    signs.find(|&at| text[..at].trim_end().ends_with(name)).map(|at| text[at + 1..].trim_start())
}
