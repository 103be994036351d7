//! Each word's neighbours, in sorted order.

use std::ops::Range;

use super::buckets::{Buckets, Letter};
use super::rows::{Rows, RowsView};

/// Neighbours are written out in full if they come to no more than this many for each letter of
/// the words, plus [`FREE_NEIGHBOURS`]. Beyond that, spans take less room.
const NEIGHBOURS_PER_LETTER: u64 = 4;
const FREE_NEIGHBOURS: u64 = 1 << 18;

/// The neighbours of every word of one length.
#[derive(Clone)]
pub(crate) enum Graph {
    /// Each word's neighbours, written out.
    Listed(Rows<u32>),
    /// Each word's neighbours as non-empty spans of `members`. Writing out a bucket of thousands
    /// of words, as Chinese has, would take the square of its size.
    Spanned { spans: Rows<(u32, u32)>, members: Vec<u32> },
}

impl Graph {
    /// `letters` holds sorted words of `length` letters, with one separator between each two.
    pub(super) fn new<L: Letter>(letters: &[L], length: usize) -> Self {
        let buckets = Buckets::find(letters, length);
        let mut sizes = vec![0; letters.len().div_ceil(length + 1)];
        let pairs = |bucket: Range<u32>| bucket.len() as u64 * (bucket.len() as u64 - 1);
        let neighbours: u64 = buckets.spans().map(pairs).sum();

        if neighbours <= NEIGHBOURS_PER_LETTER * letters.len() as u64 + FREE_NEIGHBOURS {
            each_span(&buckets, |word, span| sizes[word as usize] += span.end - span.start);
            let mut rows = Rows::with_sizes(sizes.into_iter());
            each_span(&buckets, |word, span| {
                span.for_each(|at| rows.push(word, buckets.members[at as usize]));
            });
            Self::Listed(rows.finish())
        } else {
            each_span(&buckets, |word, _| sizes[word as usize] += 1);
            let mut rows = Rows::with_sizes(sizes.into_iter());
            each_span(&buckets, |word, span| rows.push(word, (span.start, span.end)));
            Self::Spanned { spans: rows.finish(), members: buckets.members }
        }
    }

    /// Each word's neighbours as one slice, or no rows if they are not kept so.
    pub(crate) fn listed(&self) -> RowsView<'_, u32> {
        match self {
            Self::Listed(rows) => rows.view(),
            Self::Spanned { .. } => RowsView::default(),
        }
    }

    /// The neighbours of `word`; none if there is no such word.
    pub(crate) fn runs(&self, word: u32) -> Runs<'_> {
        match self {
            Self::Listed(rows) => Runs::one(rows.view().get(word).unwrap_or_default()),
            Self::Spanned { spans, members } => {
                Runs { current: &[], spans: spans.view().get(word).unwrap_or_default(), members }
            }
        }
    }
}

/// Visits the spans of `members` that hold each word's neighbours, in sorted order for that word.
///
/// No merging is needed. Of two smaller neighbours, the one that differs earlier sorts first; of
/// two larger ones, the one that differs later.
fn each_span(buckets: &Buckets, mut visit: impl FnMut(u32, Range<u32>)) {
    for bucket in buckets.spans() {
        for at in bucket.start + 1..bucket.end {
            visit(buckets.members[at as usize], bucket.start..at);
        }
    }
    for bucket in buckets.spans().rev() {
        for at in bucket.start..bucket.end - 1 {
            visit(buckets.members[at as usize], at + 1..bucket.end);
        }
    }
}

/// Rising word numbers, handed out a slice at a time.
pub(crate) struct Runs<'a> {
    current: &'a [u32],
    spans: &'a [(u32, u32)],
    members: &'a [u32],
}

impl<'a> Runs<'a> {
    pub(crate) fn one(run: &'a [u32]) -> Self {
        Self { current: run, spans: &[], members: &[] }
    }

    /// The next slice of numbers below `bound`, if any are left.
    pub(crate) fn next_below(&mut self, bound: u32) -> Option<&'a [u32]> {
        if self.current.is_empty() {
            let &(start, end) = self.spans.split_off_first()?;
            self.current = &self.members[start as usize..end as usize];
        }
        let below = self.current.partition_point(|&word| word < bound);
        self.current.split_off(..below).filter(|run| !run.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The numbers stored for `count` words that are all neighbours of each other.
    fn stored_for_one_bucket(count: usize) -> usize {
        let letters: Vec<char> =
            ('一'..).take(count).flat_map(|c| ['\n', '大', c]).skip(1).collect();
        let Graph::Spanned { spans, members } = Graph::new(&letters, 2) else {
            panic!("the neighbours were written out");
        };
        let rows = (0..).map_while(|word| spans.view().get(word));
        members.len() + rows.map(|row| 2 * row.len()).sum::<usize>()
    }

    #[test]
    fn a_crowded_bucket_takes_linear_room() {
        for count in [2_000, 20_000] {
            assert!(stored_for_one_bucket(count) <= 5 * count);
        }
    }
}
