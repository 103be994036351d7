//! Files of sorted keys, in blocks that each can be found, checked and read alone.
//!
//! A block is a checksum in 8 bytes, the number of its keys in 4, and the keys, each as its
//! difference from the one before. All blocks of a file but the last are padded to one size.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};

use twox_hash::XxHash64;

use super::folder::{Folder, failure, fault};
use super::manifest::{Part, Set};
use crate::model::Halt;

pub(super) const BLOCK: usize = 1 << 15;
const CHECKSUM: usize = 8;
const HEAD: usize = CHECKSUM + 4;
/// The most bytes of a number. Buffers have that many spare, so that it moves as one word.
const NUMBER: usize = 9;

/// The highest word comes first.
pub(super) type Key<const N: usize> = [u64; N];

pub(super) fn blocks_in(set: &[Part]) -> u64 {
    set.iter().map(|part| part.bytes.div_ceil(BLOCK as u64)).sum()
}

/// The seed ties a block to its place, so that one from elsewhere does not pass.
fn checksum(id: u64, number: u64, block: &[u8]) -> [u8; CHECKSUM] {
    XxHash64::oneshot(id.wrapping_add(number), &block[CHECKSUM..]).to_le_bytes()
}

/// Writes 7 bits a byte, after as many zero bits as there are further bytes and a one. A number
/// past 56 bits is a zero byte and all its 8. Unlike LEB128, this is read without a loop.
#[inline(always)]
fn put_number(bytes: &mut [u8], at: &mut usize, number: u64) {
    let len = ((number | 1).ilog2() / 7 + 1) as usize;
    if len < NUMBER {
        bytes[*at..*at + 8].copy_from_slice(&((number << 1 | 1) << (len - 1)).to_le_bytes());
        *at += len;
    } else {
        bytes[*at] = 0;
        bytes[*at + 1..*at + NUMBER].copy_from_slice(&number.to_le_bytes());
        *at += NUMBER;
    }
}

#[inline(always)]
fn take_number(bytes: &[u8], at: &mut usize) -> u64 {
    let word = |at: usize| {
        bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |word| u64::from_le_bytes(*word))
    };
    let first = word(*at);
    if first as u8 == 0 {
        *at += NUMBER;
        return word(*at - 8);
    }
    let len = first.trailing_zeros() as usize + 1;
    *at += len;
    first << (64 - 8 * len) >> (64 - 7 * len)
}

/// Writes rising keys to a new file.
pub(super) struct Writer<'a, const N: usize> {
    folder: &'a Folder,
    /// It is made with the first block, so that no file is empty.
    file: Option<File>,
    part: Part,
    block: Vec<u8>,
    at: usize,
    keys: u32,
    last: Key<N>,
}

impl<'a, const N: usize> Writer<'a, N> {
    pub(super) fn new(folder: &'a Folder) -> Self {
        let (part, block) = (Part { id: 0, bytes: 0, keys: 0 }, vec![0; BLOCK]);
        Self { folder, file: None, part, block, at: HEAD, keys: 0, last: [0; N] }
    }

    /// A key of several words begins with how many it shares with the last. The next is written as
    /// its rise, and the rest as the bits that differ.
    #[inline(always)]
    pub(super) fn push(&mut self, key: Key<N>) -> Result<(), Halt> {
        if self.at + 1 + N * NUMBER > BLOCK {
            self.block[self.at..].fill(0);
            self.write_block(BLOCK)?;
        }
        let shared = (0..N - 1).take_while(|&word| key[word] == self.last[word]).count();
        if N > 1 {
            put_number(&mut self.block, &mut self.at, shared as u64);
        }
        put_number(&mut self.block, &mut self.at, key[shared] - self.last[shared]);
        for (word, last) in key.iter().zip(self.last).skip(shared + 1) {
            put_number(&mut self.block, &mut self.at, word ^ last);
        }
        (self.last, self.keys) = (key, self.keys + 1);
        Ok(())
    }

    #[cold]
    fn write_block(&mut self, len: usize) -> Result<(), Halt> {
        self.folder.reserve(len as u64)?;
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let (file, id) = self.folder.create()?;
                self.part.id = id;
                none.insert(file)
            }
        };
        let (block, Part { id, bytes, keys }) = (&mut self.block[..len], self.part);
        block[CHECKSUM..HEAD].copy_from_slice(&self.keys.to_le_bytes());
        let checksum = checksum(id, bytes / BLOCK as u64, block);
        block[..CHECKSUM].copy_from_slice(&checksum);
        file.write_all(block).map_err(|error| failure(&self.folder.file(id), error))?;
        self.part = Part { id, bytes: bytes + len as u64, keys: keys + u64::from(self.keys) };
        (self.at, self.keys, self.last) = (HEAD, 0, [0; N]);
        Ok(())
    }

    /// What was written. A file that a manifest will name must be `lasting`: on the disk itself.
    pub(super) fn finish(mut self, is_lasting: bool) -> Result<Set, Halt> {
        if self.keys > 0 {
            self.write_block(self.at)?;
        }
        let Some(file) = self.file else { return Ok(Set::new()) };
        if is_lasting {
            file.sync_all().map_err(|error| failure(&self.folder.file(self.part.id), error))?;
        }
        Ok(vec![self.part])
    }
}

/// Reads the keys of a set in order. It holds no file open, so there can be any number.
pub(super) struct Reader<'a, const N: usize> {
    folder: &'a Folder,
    set: &'a [Part],
    /// The blocks that are still to come, numbered through the set.
    blocks: std::ops::Range<u64>,
    block: Vec<u8>,
    at: usize,
    left: u32,
    last: Key<N>,
}

impl<'a, const N: usize> Reader<'a, N> {
    pub(super) fn new(folder: &'a Folder, set: &'a [Part], blocks: std::ops::Range<u64>) -> Self {
        Self { folder, set, blocks, block: Vec::new(), at: 0, left: 0, last: [0; N] }
    }

    /// A reader that has just given the first key from `lowest` on, and that key.
    pub(super) fn seek(
        folder: &'a Folder,
        set: &'a [Part],
        lowest: Key<N>,
    ) -> Result<(Self, Option<Key<N>>), Halt> {
        let (mut low, mut high) = (0, if lowest == [0; N] { 0 } else { blocks_in(set) });
        while high - low > 1 {
            let middle = low.midpoint(high);
            match Self::new(folder, set, middle..high).next()? <= Some(lowest) {
                true => low = middle,
                false => high = middle,
            }
        }
        let mut reader = Self::new(folder, set, low..blocks_in(set));
        loop {
            match reader.next()? {
                Some(key) if key < lowest => {}
                first => return Ok((reader, first)),
            }
        }
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Result<Option<Key<N>>, Halt> {
        if self.left == 0 && !self.read_block()? {
            return Ok(None);
        }
        let mut take = || take_number(&self.block, &mut self.at);
        let shared = if N > 1 { take() as usize % N } else { 0 };
        self.last[shared] = self.last[shared].wrapping_add(take());
        self.last[shared + 1..].iter_mut().for_each(|word| *word ^= take());
        self.left -= 1;
        Ok(Some(self.last))
    }

    #[cold]
    fn read_block(&mut self) -> Result<bool, Halt> {
        let Some(mut number) = self.blocks.next() else { return Ok(false) };
        let Some(part) = self.set.iter().find(|&&part| {
            number.checked_sub(blocks_in(&[part])).map(|later| number = later).is_none()
        }) else {
            return Ok(false);
        };
        let (path, start) = (self.folder.file(part.id), number * BLOCK as u64);
        let len = (part.bytes - start).min(BLOCK as u64) as usize;
        self.block.resize(len + NUMBER, 0);
        let block = &mut self.block[..len];
        let mut file = File::open(&path).map_err(|error| fault(&path, error))?;
        let read = file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(block));
        read.map_err(|error| fault(&path, error))?;
        if len <= HEAD || block[..CHECKSUM] != checksum(part.id, number, block) {
            return Err(fault(&path, format!("it is damaged: block {number} fails its checksum")));
        }
        self.left = u32::from_le(bytemuck::pod_read_unaligned(&block[CHECKSUM..HEAD])).max(1);
        (self.at, self.last) = (HEAD, [0; N]);
        Ok(true)
    }
}
