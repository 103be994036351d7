//! The entries of a table, and the memory that holds them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};

use crate::model::{Cost, Halt, StopReason};

/// The cost type of an abstract space, which is also an entry of its table: `u8`, `u16` or `u32`.
/// A distance that does not fit is stored as a smaller one. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a pattern database cannot hold costs of type `{Self}`",
    note = "give the abstract space `u8`, `u16` or `u32` as its `Cost`"
)]
pub trait TableCost: Cost + Send + Sync + Entry {}

/// Other crates cannot name this trait, which seals [`TableCost`].
pub trait Entry: bytemuck::Pod + Ord {
    type Atomic: Send + Sync;
    const UNREACHED: Self;

    /// The entries, for several threads to lower at once.
    fn share(entries: &mut [Self]) -> &[Self::Atomic];
    fn load(cell: &Self::Atomic) -> Self;
    /// Lowers the cell to `self` if it is higher, and returns what it held.
    fn lower(self, cell: &Self::Atomic) -> Self;
    /// The sum, or the largest value that is not `UNREACHED`.
    fn capped_add(self, other: Self) -> Self;
    /// Swaps between this machine's byte order and that of a file.
    fn little_endian(self) -> Self;
}

macro_rules! table_costs {
    ($($int:ty: $atomic:ty),*) => {$(
        impl TableCost for $int {}

        impl Entry for $int {
            type Atomic = $atomic;
            const UNREACHED: Self = <$int>::MAX;

            #[allow(unsafe_code, reason = "a scan of plain integers is vectorised, of atomics not")]
            fn share(entries: &mut [Self]) -> &[$atomic] {
                const { assert!(align_of::<$int>() == align_of::<$atomic>()) };
                // SAFETY: an atomic has the size and the valid bits of its integer, the alignments
                // are equal, and the exclusive borrow rules out any other access while it lasts.
                unsafe { &*(std::ptr::from_mut(entries) as *const [$atomic]) }
            }

            #[inline]
            fn load(cell: &$atomic) -> Self {
                cell.load(Relaxed)
            }

            #[inline]
            fn lower(self, cell: &$atomic) -> Self {
                cell.fetch_min(self, Relaxed)
            }

            #[inline]
            fn capped_add(self, other: Self) -> Self {
                self.saturating_add(other).min(Self::UNREACHED - 1)
            }

            #[inline]
            fn little_endian(self) -> Self {
                self.to_le()
            }
        }
    )*};
}

table_costs!(u8: AtomicU8, u16: AtomicU16, u32: AtomicU32);

/// The size of a table of `count` entries, or a stop if `u32` cannot number them.
pub(super) fn table_bytes<C>(count: usize) -> Result<usize, Halt> {
    match u32::try_from(count.saturating_sub(1)) {
        Ok(_) => Ok(count.saturating_mul(size_of::<C>())),
        Err(_) => Err(StopReason::NodeIds.into()),
    }
}

/// A table of zeros, whose memory is not resident until it is written.
pub(super) fn zeroed<C: Entry>(count: usize) -> Result<Vec<C>, Halt> {
    let mut table = bytemuck::try_zeroed_vec(count).map_err(|()| StopReason::Allocation)?;
    prefer_huge_pages(bytemuck::cast_slice_mut(&mut table));
    Ok(table)
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "with small pages, each look-up in a large table misses the TLB")]
fn prefer_huge_pages(bytes: &mut [u8]) {
    const HUGE_PAGE: usize = 2 << 20;
    if let Some(pages) = bytes.get_mut(bytes.as_ptr().align_offset(HUGE_PAGE)..) {
        let length = pages.len() / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range lies within `bytes`, and this advice changes no content. If it is
        // refused, the pages stay small.
        unsafe { libc::madvise(pages.as_mut_ptr().cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages(_: &mut [u8]) {}
