//! Numbering the names of nodes in the order in which they come.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::hint::black_box;

use foldhash::fast::RandomState;
use unicode_normalization::UnicodeNormalization;

/// `name` with its accents composed, as some systems save them and others do not.
#[inline]
pub(super) fn composed(name: Cow<'_, str>) -> Cow<'_, str> {
    if name.is_ascii() { name } else { name.nfc().collect() }
}

/// A table of our own, because a large graph's time goes to cache misses, which a `HashMap` takes
/// one after another. [`Names::add_all`] overlaps those of a whole batch.
#[derive(Clone, Debug)]
pub(super) struct Names {
    /// Each name, followed by a NUL.
    text: String,
    /// Where each name begins in `text`.
    starts: Vec<u32>,
    /// Open addressing, at most half full. The length is a power of two.
    slots: Vec<Slot>,
    hasher: RandomState,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    /// Zero marks an empty slot.
    hash: u32,
    number: u32,
    start: u32,
}

impl Names {
    pub(super) fn new() -> Self {
        let (text, starts, hasher) = Default::default();
        Self { text, starts, slots: vec![Slot::default(); 16], hasher }
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn get(&self, number: usize) -> &str {
        let rest = self.starts.get(number).map(|&start| &self.text[start as usize..]);
        rest.and_then(|rest| rest.split('\0').next()).unwrap_or_default()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        self.text.split_terminator('\0')
    }

    pub(super) fn find(&self, name: &str) -> Option<u32> {
        self.probe(name, self.hash(name)).ok().filter(|_| !name.contains('\0'))
    }

    /// The numbers of `names`, which are added if they are new. They hold no NUL, and all the
    /// names together have fewer than 2^32 bytes.
    pub(super) fn add_all(&mut self, names: &[impl AsRef<str>]) -> Vec<u32> {
        while self.slots.len() < 2 * (self.len() + names.len()) {
            self.grow();
        }
        let hashes: Vec<u32> = names.iter().map(|name| self.hash(name.as_ref())).collect();
        // These loads do not wait for each other, and leave the probes nothing to wait for.
        let starts: Vec<u32> =
            hashes.iter().map(|&hash| self.slots[self.home(hash)].start).collect();
        let firsts = starts.iter().filter_map(|&start| self.text.as_bytes().get(start as usize));
        black_box(firsts.fold(0, |all, first| all ^ first));
        names.iter().zip(hashes).map(|(name, hash)| self.add(name.as_ref(), hash)).collect()
    }

    #[inline]
    fn add(&mut self, name: &str, hash: u32) -> u32 {
        self.probe(name, hash).unwrap_or_else(|empty| {
            let (number, start) = (self.starts.len() as u32, self.text.len() as u32);
            self.slots[empty] = Slot { hash, number, start };
            self.starts.push(start);
            self.text.extend([name, "\0"]);
            number
        })
    }

    #[inline]
    fn hash(&self, name: &str) -> u32 {
        (self.hasher.hash_one(name) as u32).max(1)
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    /// The number of `name`, or else the empty slot for it.
    #[inline]
    fn probe(&self, name: &str, hash: u32) -> Result<u32, usize> {
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot.hash == hash
                && let rest = &self.text.as_bytes()[slot.start as usize..]
                && let Some([b'\0', ..]) = rest.strip_prefix(name.as_bytes())
            {
                return Ok(slot.number);
            } else if slot.hash == 0 {
                return Err(at);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    fn grow(&mut self) {
        let larger = vec![Slot::default(); 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|s| s.hash != 0) {
            let mut at = self.home(slot.hash);
            while self.slots[at].hash != 0 {
                at = (at + 1) & (self.slots.len() - 1);
            }
            self.slots[at] = slot;
        }
    }
}
