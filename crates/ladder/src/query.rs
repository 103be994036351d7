//! The ladders between two words, as a state space.

use std::fmt;

use search::{Enumerable, Indexed, Reversible, StateSpace, Undirected};

use crate::neighbours::Neighbourhood;
use crate::word::Word;
use crate::{Dictionary, Error, Unreachable};

/// A word as a state of one [`Query`], whose [`word`](Query::word) gives its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WordId(u32);

/// The state space of ladders from one word to another.
///
/// A move changes one letter and costs 1; its action is the word that it leads to. Moves come in
/// the order of those words' code points, so an engine lists ladders sorted. Neither end has to be
/// in the dictionary. [`Rules::query`](crate::Rules::query) makes one by other rules.
///
/// ```
/// use ladder::{Dictionary, Query};
/// use search::BidirectionalBfs;
///
/// let dictionary = Dictionary::parse("hot dot dog")?;
/// let query = Query::new("hit", "cog", &dictionary)?;
/// let outcome = BidirectionalBfs::new().dense().solve(&query)?;
/// let words = query.words(outcome.solution().unwrap().states());
/// assert_eq!(words, ["hit", "hot", "dot", "dog", "cog"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Query<'a> {
    words: Neighbourhood<'a>,
    first: WordId,
    last: WordId,
    /// The last word is demanded of the list, and missing from it.
    lacks_last: bool,
}

impl<'a> Query<'a> {
    /// The ladders that lead from `from` to `to` through the words of `dictionary`.
    ///
    /// The first query of each word length indexes the words of that length. After that, a query
    /// costs two binary searches, and some more for an end that is not in the dictionary.
    ///
    /// # Errors
    ///
    /// If an end is not a word or has more than [`MAX_WORD_LETTERS`](crate::MAX_WORD_LETTERS), or
    /// if the two differ in length.
    pub fn new(from: &str, to: &str, dictionary: &'a Dictionary) -> Result<Self, Error> {
        Self::between(from, to, dictionary, false)
    }

    pub(crate) fn between(
        from: &str,
        to: &str,
        dictionary: &'a Dictionary,
        edits: bool,
    ) -> Result<Self, Error> {
        let ends = Word::ends(from, to, edits)?;
        let mut words = Neighbourhood::new(dictionary, ends[0].length, edits);
        let [first, last] = ends.map(|end| WordId(words.include(&end.text)));
        Ok(Self { words, first, last, lacks_last: false })
    }

    /// Demands that the last word be in the dictionary: if it is not, no move leads to it.
    #[must_use]
    pub fn require_last_word(mut self) -> Self {
        self.lacks_last = self.last.0 >= self.words.listed_count();
        if self.lacks_last {
            self.words.cut_off(self.last.0);
        }
        self
    }

    /// The word that ladders start from.
    #[inline]
    pub fn first(&self) -> WordId {
        self.first
    }

    /// The word that ladders lead to.
    #[inline]
    pub fn last(&self) -> WordId {
        self.last
    }

    /// Whether the two ends are one word.
    ///
    /// An engine then finds the path of no moves. That is no ladder, as there is nothing to
    /// change, and yet the word is not unreachable.
    pub fn has_equal_ends(&self) -> bool {
        self.first == self.last
    }

    /// The text of a state, in lower case and NFC. An id from another query gives a meaningless
    /// text, which may be empty.
    #[inline]
    pub fn word(&self, id: WordId) -> &str {
        self.words.text(id.0)
    }

    /// The texts of a path's states.
    pub fn words<'s>(&self, ids: impl IntoIterator<Item = &'s WordId>) -> Vec<&str> {
        ids.into_iter().map(|&id| self.word(id)).collect()
    }

    pub(crate) fn owned_words(&self, ids: &[WordId]) -> Vec<String> {
        ids.iter().map(|&id| self.word(id).to_owned()).collect()
    }

    #[inline]
    pub(crate) fn has_edits(&self) -> bool {
        self.words.edits
    }

    /// The most useful reason that there is no ladder, for when a search has proved so.
    ///
    /// This does not search: if it sees no plainer reason, it takes the proof on trust and says
    /// [`Unreachable::DifferentGroups`].
    pub fn why_unreachable(&self) -> Unreachable {
        let text = |id| self.word(id).to_owned();
        let is_alone = |end: &WordId| {
            let mut alone = true;
            self.words.for_each(end.0, |_| alone = false);
            alone
        };
        if self.words.listed_count() == 0 {
            Unreachable::NoWordsOfLength(self.word(self.first).chars().count())
        } else if self.lacks_last {
            Unreachable::LastWordNotListed(text(self.last))
        } else if let Some(end) = [self.first, self.last].into_iter().find(is_alone) {
            Unreachable::NoNeighbours(text(end))
        } else {
            Unreachable::DifferentGroups(text(self.first), text(self.last))
        }
    }
}

impl StateSpace for Query<'_> {
    type State = WordId;
    type Action = WordId;
    type Cost = u32;

    #[inline]
    fn starts(&self) -> impl IntoIterator<Item = WordId> {
        [self.first]
    }

    #[inline]
    fn is_goal(&self, state: &WordId) -> bool {
        *state == self.last
    }

    #[inline]
    fn successors(&self, state: &WordId, mut emit: impl FnMut(WordId, WordId, u32)) {
        self.words.for_each(state.0, |next| emit(WordId(next), WordId(next), 1));
    }
}

impl Reversible for Query<'_> {
    #[inline]
    fn goals(&self) -> impl IntoIterator<Item = WordId> {
        [self.last]
    }

    #[inline]
    fn predecessors(&self, state: &WordId, mut emit: impl FnMut(WordId, u32)) {
        self.words.for_each(state.0, |previous| emit(WordId(previous), 1));
    }
}

impl Undirected for Query<'_> {}

/// One index for each word of the query's length, or with edits for each word.
impl Indexed for Query<'_> {
    #[inline]
    fn index_count(&self) -> usize {
        self.words.count() as usize
    }

    #[inline]
    fn index(&self, state: &WordId) -> usize {
        state.0 as usize
    }
}

impl Enumerable for Query<'_> {
    #[inline]
    fn state_at(&self, index: usize) -> WordId {
        WordId(index as u32)
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query")
            .field("first", &self.word(self.first))
            .field("last", &self.word(self.last))
            .finish_non_exhaustive()
    }
}
