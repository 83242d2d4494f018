//! Tuning the C library's allocator for a large input.
//!
//! The first touch of each page of memory is a fault, and on a large input those take up to a third
//! of the time. One huge page saves 511 of them.

use std::sync::Once;

/// Below this size, clearing a huge page costs about as much as it saves. It costs far more where
/// the host of a virtual machine has taken free memory back.
const LARGE_INPUT: usize = 128 << 10;

/// Prepares the heap for the work on an input of `size` bytes, where the system allows that.
pub fn prepare_for(size: usize) {
    static ONCE: Once = Once::new();
    if size >= LARGE_INPUT {
        ONCE.call_once(use_huge_pages);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn use_huge_pages() {}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator's settings are a C interface")]
fn use_huge_pages() {
    const HUGE_PAGE: usize = 2 << 20;
    /// Pages cost nothing until they are touched.
    const RESERVE: usize = 128 << 20;
    /// The largest block that glibc can be told to serve from its heap, and not from a new mapping.
    const MAX_HEAP_BLOCK: i32 = 32 << 20;
    const DEFAULT_MAPPINGS: i32 = 65536;

    // SAFETY: the settings only change where later blocks are placed, and when pages are given back.
    let set = |setting, value| unsafe { libc::mallopt(setting, value) };
    set(libc::M_MMAP_THRESHOLD, MAX_HEAP_BLOCK);
    set(libc::M_TRIM_THRESHOLD, 2 * RESERVE as i32);
    set(libc::M_MMAP_MAX, 0);
    let mut block = Vec::<u8>::new();
    let reserved = block.try_reserve_exact(RESERVE);
    set(libc::M_MMAP_MAX, DEFAULT_MAPPINGS);
    if reserved.is_err() {
        return;
    }
    let before = block.as_ptr().align_offset(HUGE_PAGE);
    let aligned = &mut block.spare_capacity_mut()[before..];
    // SAFETY: the range is ours, and this advice does not change its contents.
    unsafe { libc::madvise(aligned.as_mut_ptr().cast(), aligned.len(), libc::MADV_HUGEPAGE) };
    // What lies before the first huge page stays taken. The rest is now the top of the heap.
    block.shrink_to(before);
    std::mem::forget(block);
}
