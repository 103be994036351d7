//! Asking the processor for memory before it is needed.

/// Starts fetching `items[at]` into the cache. Any `at` is harmless.
#[inline(always)]
#[allow(unsafe_code, reason = "stable Rust has no safe prefetch, and it doubles large searches")]
pub(crate) fn prefetch<T>(items: &[T], at: usize) {
    let address = items.as_ptr().wrapping_add(at);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that reads nothing and cannot fault, whatever the address, and
    // every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
