//! The form in which a state is written to disk.

use bytemuck::{CheckedBitPattern, NoUninit};

/// A state that has a form of a fixed size in bytes, which a search on [`Disk`](crate::Disk) needs.
///
/// Integers and arrays of them have one. A struct or an enum gets one from bytemuck's derives:
///
/// ```
/// #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
/// #[repr(C)]
/// struct Robot { place: [u8; 2], is_loaded: bool }
///
/// assert_eq!(<Robot as search::Packed>::BYTES, 3);
/// ```
///
/// Write it by hand for any other type, or to take less room. Two states must have the same bytes
/// exactly if they are equal. A search fails on a state that does not come back from its bytes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no form of a fixed size in bytes, which a search on disk needs",
    note = "use an integer or an array, derive bytemuck's `NoUninit` and `CheckedBitPattern`, or implement `search::Packed`"
)]
pub trait Packed: Sized {
    /// The size of the form, up to 256.
    const BYTES: usize;

    /// Writes the state to `bytes`, which are [`BYTES`](Self::BYTES) zeros.
    fn pack(&self, bytes: &mut [u8]);

    /// The state that [`pack`](Self::pack) wrote to `bytes`.
    fn unpack(bytes: &[u8]) -> Self;
}

impl<T: NoUninit + CheckedBitPattern> Packed for T {
    const BYTES: usize = size_of::<T>();

    #[inline]
    fn pack(&self, bytes: &mut [u8]) {
        bytes.copy_from_slice(bytemuck::bytes_of(self));
    }

    #[inline]
    fn unpack(bytes: &[u8]) -> Self {
        bytemuck::checked::pod_read_unaligned(bytes)
    }
}

pub(super) const MAX_BYTES: usize = 256;

/// The words of a state's key. Few widths keep the copies of the sort few.
pub(super) const fn words<T: Packed>() -> usize {
    T::BYTES.div_ceil(8).next_power_of_two()
}

/// Adds the key of `state` to `keys`: its bytes as one little-endian number, highest word first.
/// It returns whether the state comes back from them.
#[inline]
pub(super) fn push_key<T: Packed + PartialEq>(state: &T, keys: &mut Vec<u64>) -> bool {
    let mut bytes = [[0; 8]; MAX_BYTES / 8];
    state.pack(&mut bytes.as_flattened_mut()[..T::BYTES]);
    for word in (0..words::<T>()).rev() {
        keys.push(u64::from_le_bytes(bytes[word]));
    }
    T::unpack(&bytes.as_flattened()[..T::BYTES]) == *state
}

#[inline]
pub(super) fn state_of<T: Packed>(key: &[u64]) -> T {
    let mut bytes = [[0; 8]; MAX_BYTES / 8];
    for word in 0..words::<T>() {
        bytes[word] = key[words::<T>() - 1 - word].to_le_bytes();
    }
    T::unpack(&bytes.as_flattened()[..T::BYTES])
}
