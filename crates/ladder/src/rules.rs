//! What a ladder may do, and the answers in one call.

use search::{BidirectionalBfs, BigUint};

use crate::solve::{Ladders, answer};
use crate::{Census, Dictionary, Error, Pair, Query, text};

/// The rules of the game. By default a step changes one letter, and neither end has to be listed.
///
/// ```
/// use ladder::{Dictionary, Rules};
///
/// let dictionary = Dictionary::parse("cat coat boat")?;
/// let words = Rules::new().with_edits().one("at", "boat", &dictionary)?;
/// assert_eq!(words.unwrap(), ["at", "cat", "coat", "boat"]);
/// assert!(Rules::new().require_last_word().one("cat", "cot", &dictionary).is_err());
/// # Ok::<(), ladder::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub(crate) edits: bool,
    needs_last_word: bool,
}

impl Rules {
    /// The default rules, which [`all`](crate::all), [`one`](crate::one) and [`Query::new`] follow.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets a step add or drop one letter too, so the ends may differ in length.
    ///
    /// The first such query indexes the whole dictionary.
    #[must_use]
    pub fn with_edits(self) -> Self {
        Self { edits: true, ..self }
    }

    /// Demands that the last word be in the dictionary, as LeetCode does.
    #[must_use]
    pub fn require_last_word(self) -> Self {
        Self { needs_last_word: true, ..self }
    }

    /// The state space of the ladders from `from` to `to`.
    ///
    /// # Errors
    ///
    /// Those of [`Query::new`].
    pub fn query<'a>(
        self,
        from: &str,
        to: &str,
        dictionary: &'a Dictionary,
    ) -> Result<Query<'a>, Error> {
        let query = Query::between(from, to, dictionary, self.edits)?;
        Ok(if self.needs_last_word { query.require_last_word() } else { query })
    }

    /// Reads one pair of words from each line that has any.
    ///
    /// Line ends, separators, quotes, letter case, numbers and comments are treated as in
    /// [`Dictionary::parse`](crate::Dictionary::parse), but no entry is ever skipped. Under a header
    /// such as `from,to`, other columns are ignored. Only with edits may the words differ in length.
    ///
    /// ```
    /// let rules = ladder::Rules::new();
    /// let pairs = rules.parse_pairs("# Carroll's own\nHEAD, TAIL\n\npig sty\n")?;
    /// assert_eq!((pairs[0].first(), pairs[0].last(), pairs[1].line()), ("head", "tail", 4));
    ///
    /// let error = rules.parse_pairs("pig sty\npig").unwrap_err();
    /// assert_eq!(error.to_string(), "line 2: expected two words, found 1");
    /// # Ok::<(), ladder::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Line`] for the first line that is not a pair of words, or if the text has more
    /// than [`MAX_LIST_BYTES`](crate::MAX_LIST_BYTES), [`Error::ListTooLarge`].
    pub fn parse_pairs(self, text: &str) -> Result<Vec<Pair>, Error> {
        text::read_pairs(text, self.edits)
    }

    /// As [`all`](crate::all), by these rules.
    ///
    /// # Errors
    ///
    /// Those of [`all`](crate::all).
    pub fn all<'a>(
        self,
        from: &str,
        to: &str,
        dictionary: &'a Dictionary,
    ) -> Result<Ladders<'a>, Error> {
        let query = self.query(from, to, dictionary)?;
        let paths =
            answer(&query, || BidirectionalBfs::new().dense().solve_all(&query)?.finished())?;
        Ladders::new(query, paths)
    }

    /// As [`one`](crate::one), by these rules.
    ///
    /// # Errors
    ///
    /// Those of [`all`](crate::all).
    pub fn one(
        self,
        from: &str,
        to: &str,
        dictionary: &Dictionary,
    ) -> Result<Option<Vec<String>>, Error> {
        let query = self.query(from, to, dictionary)?;
        let path = answer(&query, || BidirectionalBfs::new().dense().solve(&query)?.finished())?;
        Ok(path.map(|path| query.owned_words(path.states())))
    }

    /// As [`count`](crate::count), by these rules.
    ///
    /// # Errors
    ///
    /// Those of [`all`](crate::all).
    pub fn count(self, from: &str, to: &str, dictionary: &Dictionary) -> Result<BigUint, Error> {
        self.all(from, to, dictionary).map(|ladders| ladders.count().clone())
    }

    /// As [`census`](crate::census), by these rules.
    ///
    /// # Errors
    ///
    /// Those of [`census`](crate::census).
    pub fn census(self, word: &str, dictionary: &Dictionary) -> Result<Census, Error> {
        Census::of(&Query::between(word, word, dictionary, self.edits)?)
    }
}
