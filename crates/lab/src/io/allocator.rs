//! Keeping the process near its memory limit over many searches.

/// Makes glibc give large blocks back to the system. By default it stops doing so once one has been
/// freed, and later searches then leave holes in its heap, of up to the size of their tables.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "no safe call tunes the system's allocator")]
pub(crate) fn return_large_blocks() {
    for (setting, bytes) in [(libc::M_MMAP_THRESHOLD, 1 << 20), (libc::M_TRIM_THRESHOLD, 8 << 20)] {
        // SAFETY: the call takes two numbers, and changes no block that is in use.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn return_large_blocks() {}
