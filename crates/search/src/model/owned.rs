//! What a value owns on the heap, judged by what it hashes.

use std::hash::{Hash, Hasher};

/// What the allocator adds to a block, or the vector's own three words inside another block.
const BLOCK: usize = 24;

/// An estimate of the heap memory behind `value`. For a vector or a string it takes constant time.
#[inline]
pub(crate) fn owned_bytes<T: Hash>(value: &T) -> usize {
    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut counter = Counter(BLOCK);
    value.hash(&mut counter);
    counter.0
}

struct Counter(usize);

macro_rules! count_numbers {
    ($($write:ident: $number:ty),*) => {$(
        #[inline]
        fn $write(&mut self, _: $number) {
            self.0 += size_of::<$number>();
        }
    )*};
}

impl Hasher for Counter {
    fn finish(&self) -> u64 {
        self.0 as u64
    }

    /// A slice is most often a block of its own.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 += BLOCK + bytes.len();
    }

    count_numbers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);
}
