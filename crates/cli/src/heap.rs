//! Tuning the C library's allocator for a large input.
//!
//! The first touch of each page of memory is a fault, and on a large input those take up to a third
//! of the time. One huge page saves 511 of them.

use std::sync::Once;

/// Prepares the heap for megabytes of data, where the system allows that. Only the first call counts.
pub fn expect_growth() {
    static ONCE: Once = Once::new();
    ONCE.call_once(use_huge_pages);
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn use_huge_pages() {}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator's settings are a C interface")]
fn use_huge_pages() {
    const HUGE_PAGE: usize = 2 << 20;
    /// The largest block that glibc will serve from its heap. Pages cost nothing until touched.
    const RESERVE: usize = 31 << 20;

    // SAFETY: these only change where later blocks are placed, and when pages are given back.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, (RESERVE + (1 << 20)) as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * RESERVE as i32);
    }
    let mut block = Vec::<u8>::with_capacity(RESERVE);
    let before = block.as_ptr().align_offset(HUGE_PAGE);
    let aligned = &mut block.spare_capacity_mut()[before..];
    // SAFETY: the range is ours, and this advice does not change its contents.
    unsafe { libc::madvise(aligned.as_mut_ptr().cast(), aligned.len(), libc::MADV_HUGEPAGE) };
    // What lies before the first huge page stays taken. The rest is now the top of the heap.
    block.shrink_to(before);
    std::mem::forget(block);
}
