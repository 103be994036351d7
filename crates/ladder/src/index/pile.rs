//! Words of one length while their list is being read.

use std::cmp::Ordering;

/// Words in the order in which they came, separated by line feeds.
#[derive(Default)]
pub(crate) struct Pile {
    text: String,
    last_start: usize,
    /// Most lists are saved in order, and then need no sorting.
    out_of_order: bool,
}

impl Pile {
    #[inline]
    pub(crate) fn push(&mut self, word: &str) {
        if !self.text.is_empty() {
            match self.text.as_bytes()[self.last_start..].cmp(word.as_bytes()) {
                Ordering::Less => {}
                Ordering::Equal => return,
                Ordering::Greater => self.out_of_order = true,
            }
            self.text.push('\n');
        }
        self.last_start = self.text.len();
        self.text.push_str(word);
    }

    /// The words sorted and without repeats, separated by line feeds.
    pub(crate) fn into_sorted(mut self) -> String {
        if self.out_of_order {
            let mut words: Vec<_> = self.text.split('\n').map(|word| (head(word), word)).collect();
            words.sort_unstable();
            words.dedup();
            let words: Vec<&str> = words.into_iter().map(|(_, word)| word).collect();
            return words.join("\n");
        }
        self.text.shrink_to_fit();
        self.text
    }
}

/// The first bytes as a number, which settles most comparisons without a visit to the text.
fn head(word: &str) -> u64 {
    let places = (0..8).rev().zip(word.bytes());
    places.fold(0, |head, (place, byte)| head | u64::from(byte) << (8 * place))
}
