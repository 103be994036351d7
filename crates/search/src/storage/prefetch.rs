//! Asking the processor for memory before it is needed.

/// Starts fetching `items[at]` into the cache. Any `at` is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], at: usize) {
    prefetch_at(items.as_ptr().wrapping_add(at));
}

#[inline(always)]
#[allow(unsafe_code, reason = "stable Rust has no safe prefetch, and it doubles large searches")]
pub(super) fn prefetch_at<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that reads nothing and cannot fault, whatever the address, and
    // every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}
